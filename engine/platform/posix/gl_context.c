/* Mesa draws without a display on its surfaceless platform, and NVIDIA on the device platform. Where
 * both are installed but only the second can reach the graphics card, Mesa would fall back on the
 * CPU, so a device that Mesa does not drive is tried first. */
#include "platform/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

const char squall_gl_context_advice[] =
    "EGL has no driver for it (on Debian, install libegl-mesa0 and libgl1-mesa-dri)";

#ifdef __SANITIZE_ADDRESS__
/* What Mesa's driver keeps would show as leaks if it were unloaded. */
int dlclose(void *handle);
__attribute__((weak)) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
#endif

static bool open_on(squall_gl_context *opened, EGLenum platform, void *native)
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
    opened->display = eglGetPlatformDisplay(platform, native, NULL);
    if (opened->display && eglInitialize(opened->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        opened->context = eglCreateContext(opened->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (opened->context && eglMakeCurrent(opened->display, EGL_NO_SURFACE, EGL_NO_SURFACE, opened->context))
        return true;
    squall_gl_context_close(opened);
    return false;
}

static bool open_on_nvidia(squall_gl_context *opened)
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
            open_on(opened, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

bool squall_gl_context_open(squall_gl_context *opened)
{
    *opened = (squall_gl_context){0};
    return open_on_nvidia(opened) || open_on(opened, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

void squall_gl_context_close(squall_gl_context *opened)
{
    if (opened->context) {
        eglMakeCurrent(opened->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(opened->display, opened->context);
    }
    if (opened->display)
        eglTerminate(opened->display);
    eglReleaseThread();
    *opened = (squall_gl_context){0};
}

squall_gl_entry squall_gl_context_load(const char *name)
{
    return eglGetProcAddress(name);
}
