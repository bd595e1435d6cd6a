/* WGL makes a context only for a window, so here is one that is never shown. */
#include "platform/gl_context.h"

#include "platform/windows/win32.h"

const char squall_gl_context_advice[] = "the graphics driver lacks it; install the one from the card's maker";

static HGLRC create_core_context(HDC surface)
{
    enum { MAJOR_VERSION = 0x2091, MINOR_VERSION, PROFILE = 0x9126, CORE = 1 };
    /* Only an old context can ask for the function that makes a new one. */
    HGLRC old = wglCreateContext(surface);
    if (!old)
        return NULL;
    typedef HGLRC WINAPI creator(HDC, HGLRC, const int *);
    creator *create =
        wglMakeCurrent(surface, old) ? (creator *)squall_gl_context_load("wglCreateContextAttribsARB") : NULL;
    HGLRC core =
        create ? create(surface, NULL, (const int[]){MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE, CORE, 0})
               : NULL;
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(old);
    return core;
}

bool squall_gl_context_open(squall_gl_context *opened)
{
    static const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                                 .nVersion = 1,
                                                 .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                                 .cColorBits = 24};
    const WNDCLASSW kind = {.style = CS_OWNDC,
                            .lpfnWndProc = DefWindowProcW,
                            .hInstance = GetModuleHandleW(NULL),
                            .lpszClassName = L"SquallHidden"};
    RegisterClassW(&kind);
    HWND window =
        CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, kind.hInstance, NULL);
    HDC surface = window ? GetDC(window) : NULL;
    *opened = (squall_gl_context){window, NULL};
    if (surface && SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format))
        opened->context = create_core_context(surface);
    if (opened->context && wglMakeCurrent(surface, opened->context))
        return true;
    squall_gl_context_close(opened);
    return false;
}

void squall_gl_context_close(squall_gl_context *opened)
{
    if (opened->context) {
        wglMakeCurrent(NULL, NULL);
        wglDeleteContext(opened->context);
    }
    if (opened->display)
        DestroyWindow(opened->display);
    *opened = (squall_gl_context){0};
}

/* The functions of OpenGL 1.1 come only from the DLL itself. */
squall_gl_entry squall_gl_context_load(const char *name)
{
    PROC found = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return (squall_gl_entry)(found ? found : wglGetProcAddress(name));
}
