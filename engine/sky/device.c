#include "sky/device.h"

#include "base/memory.h"

squall_status squall_device_open(squall_device *device, const squall_host *host,
                                 squall_gl_function (*load)(const char *name), squall_error *error)
{
    *device = (squall_device){.host = squall_host_adopt(host)};
    if (!load)
        return squall_fail(error, SQUALL_BAD_VALUE, "no function was given that loads OpenGL's functions");
    int version = gladLoadGLContext(&device->gl, load);
    if (!version)
        return squall_fail(error, SQUALL_UNAVAILABLE, "no OpenGL context is current on this thread");
    if (!device->gl.VERSION_3_3)
        return squall_fail(error, SQUALL_UNAVAILABLE, "OpenGL 3.3 is needed, and this context has %d.%d",
                           GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    device->gl.GenVertexArrays(1, &device->no_vertices);
    return SQUALL_OK;
}

void squall_device_close(squall_device *device)
{
    if (device->no_vertices)
        device->gl.DeleteVertexArrays(1, &device->no_vertices);
    device->no_vertices = 0;
}

void squall_device_cover_viewport(const squall_device *device)
{
    device->gl.BindVertexArray(device->no_vertices);
    device->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

void squall_device_bind_texture(const squall_device *device, int unit, GLuint texture)
{
    device->gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    device->gl.BindTexture(GL_TEXTURE_2D, texture);
}
