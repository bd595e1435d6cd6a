/* What the context at hand can do. Desktop OpenGL 3.3 has it all. OpenGL ES 3.0 and WebGL 2 have some of it
 * as extensions, and the rest is either done another way or done without. */
#include "gpu/driver.h"

#include <string.h>

/* WebGL's names lack the prefix, though Emscripten lists each both ways. */
static bool has_extension(const GladGLContext *gl, const char *ending)
{
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    size_t wanted = strlen(ending);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        const char *name = (const char *)gl->GetStringi(GL_EXTENSIONS, i);
        size_t length = strlen(name);
        if (length >= wanted && strcmp(name + length - wanted, ending) == 0)
            return true;
    }
    return false;
}

static squall_gpu_features find_features(const GladGLContext *gl, const char *version)
{
    if (!gl->ES_VERSION_3_0)
        return (squall_gpu_features){
            .depth_clamp = true, .srgb_switch = true, .mapping = true, .half_targets = true, .floats = true};
    bool float_targets = gl->ES_VERSION_3_2 || has_extension(gl, "EXT_color_buffer_float");
    return (squall_gpu_features){
        .es = true,
        .depth_clamp = has_extension(gl, "EXT_depth_clamp"),
        .srgb_switch = has_extension(gl, "EXT_sRGB_write_control"),
        .mapping = !strstr(version, "WebGL"),
        .half_targets = float_targets || has_extension(gl, "EXT_color_buffer_half_float"),
        .floats = float_targets && has_extension(gl, "OES_texture_float_linear") &&
                  has_extension(gl, "EXT_float_blend"),
    };
}

squall_status squall_gpu_load(GladGLContext *gl, squall_gpu_features *features,
                              squall_gl_function (*load)(const char *name), squall_error *error)
{
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version)
        return squall_fail(error, SQUALL_UNAVAILABLE, "no OpenGL context is current on this thread");
    bool es = strncmp(version, "OpenGL ES", strlen("OpenGL ES")) == 0;
    (es ? gladLoadGLES2Context : gladLoadGLContext)(gl, load);
    if (!gl->VERSION_3_3 && !gl->ES_VERSION_3_0)
        return squall_fail(error, SQUALL_UNAVAILABLE,
                           "OpenGL 3.3 is needed, or OpenGL ES 3.0, and this context has %s", version);
    *features = find_features(gl, version);
    features->parallel_compiling = has_extension(gl, "_parallel_shader_compile");
    if (!features->half_targets)
        return squall_fail(error, SQUALL_UNAVAILABLE,
                           "the sky needs EXT_color_buffer_float or EXT_color_buffer_half_float, and this "
                           "context has neither");
    return SQUALL_OK;
}

squall_gpu_capabilities squall_gpu_find_capabilities(const squall_gpu_driver *driver)
{
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const GladGLContext *gl = &driver->gl;
    squall_gpu_capabilities found = {.anisotropic = has_extension(gl, "filter_anisotropic"),
                                     .wide_varyings = !driver->features.es};
    for (size_t i = 0; i < SQUALL_COUNT(software); i++)
        found.software |= strstr((const char *)gl->GetString(GL_RENDERER), software[i]) != NULL;
    found.cheap_reads = found.software && !driver->features.es;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &found.largest_side);
    return found;
}

void squall_gpu_go_without(squall_gpu *gpu, enum squall_gpu_loss loss)
{
    static const char *const losses[] = {
        [SQUALL_LOSS_FLOATS] = ("full precision in maps of heights and in HDR captures: that needs "
                                "EXT_color_buffer_float, EXT_float_blend and OES_texture_float_linear"),
        [SQUALL_LOSS_TIMER] = "the GPU's times: OpenGL ES 3.0 has no timer",
        [SQUALL_LOSS_FETCHES] = "a count of texture fetches: OpenGL ES 3.0 cannot count pixels",
    };
    if (!(gpu->driver->reported_losses >> loss & 1))
        squall_log(&gpu->host, SQUALL_LOG_WARNING, "going on without %s", losses[loss]);
    gpu->driver->reported_losses |= 1U << loss;
}
