/* Mesa draws without a display on its surfaceless platform, and NVIDIA on the device platform. Where
 * both are installed but only the second can reach the graphics card, Mesa would fall back on the
 * CPU, so a device that Mesa does not drive is tried first. */
#include "gpu/headless.h"

#include "base/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

#ifdef __SANITIZE_ADDRESS__
/* What Mesa's driver keeps would show as leaks if it were unloaded. */
int dlclose(void *handle);
__attribute__((weak)) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
#endif

static bool open_on(squall_headless *headless, EGLenum platform, void *native)
{
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    headless->display = eglGetPlatformDisplay(platform, native, NULL);
    if (headless->display && eglInitialize(headless->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (headless->context &&
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return true;
    squall_headless_close(headless);
    return false;
}

static bool open_on_nvidia(squall_headless *headless)
{
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_NV_") &&
            open_on(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

squall_status squall_headless_open(squall_headless *headless, squall_error *error)
{
    *headless = (squall_headless){0};
    if (open_on_nvidia(headless) || open_on(headless, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        return SQUALL_OK;
    return squall_fail(error, SQUALL_UNAVAILABLE,
                       "cannot start OpenGL 3.3 without a display: EGL has no driver for it (on Debian, "
                       "install libegl-mesa0 and libgl1-mesa-dri)");
}

void squall_headless_close(squall_headless *headless)
{
    if (headless->context) {
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    if (headless->display)
        eglTerminate(headless->display);
    eglReleaseThread();
    *headless = (squall_headless){0};
}

squall_gl_function squall_headless_load(const char *name)
{
    return eglGetProcAddress(name);
}

void squall_headless_make_screen(int width, int height)
{
    GLuint framebuffer = 0, pixels = 0;
    ((PFNGLGENRENDERBUFFERSPROC)eglGetProcAddress("glGenRenderbuffers"))(1, &pixels);
    ((PFNGLBINDRENDERBUFFERPROC)eglGetProcAddress("glBindRenderbuffer"))(GL_RENDERBUFFER, pixels);
    ((PFNGLRENDERBUFFERSTORAGEPROC)eglGetProcAddress("glRenderbufferStorage"))(GL_RENDERBUFFER, GL_RGBA8,
                                                                               width, height);
    ((PFNGLGENFRAMEBUFFERSPROC)eglGetProcAddress("glGenFramebuffers"))(1, &framebuffer);
    ((PFNGLBINDFRAMEBUFFERPROC)eglGetProcAddress("glBindFramebuffer"))(GL_FRAMEBUFFER, framebuffer);
    ((PFNGLFRAMEBUFFERRENDERBUFFERPROC)eglGetProcAddress("glFramebufferRenderbuffer"))(
        GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
}

void squall_context_finish(squall_gl_function (*load)(const char *name))
{
    load("glFinish")();
}

void squall_context_clear(squall_gl_function (*load)(const char *name))
{
    ((PFNGLCLEARPROC)load("glClear"))(GL_COLOR_BUFFER_BIT);
}
