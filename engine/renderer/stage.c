#include "renderer/stage.h"

#include "renderer/passes.h"

#include <string.h>

static const float LARGEST_RENDER_SCALE = 4;
static const float WIDEST_FIELD_OF_VIEW = 170;

struct squall_renderer {
    squall_device device;
    squall_gl *environment;
    bool anisotropic;
    int largest_side;
    uint64_t takes;
    squall_programs programs;
    squall_passes passes;
    squall_canvas captured;
};

static void learn_driver(squall_renderer *stage)
{
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const GladGLContext *gl = &stage->device.gl;
    for (size_t i = 0; i < SQUALL_COUNT(software); i++)
        stage->programs.software |= strstr((const char *)gl->GetString(GL_RENDERER), software[i]) != NULL;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &stage->largest_side);

    /* A software renderer offers it too, at many times the cost. */
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count && !stage->programs.software; i++)
        stage->anisotropic |=
            strstr((const char *)gl->GetStringi(GL_EXTENSIONS, i), "texture_filter_anisotropic") != NULL;
}

squall_renderer *squall_renderer_create(const squall_host *host, squall_gl_function (*load)(const char *name),
                                        squall_error *error)
{
    squall_host adopted = squall_host_adopt(host);
    squall_renderer *stage = squall_alloc(&adopted, 1, sizeof *stage);
    if (!stage) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    if (squall_device_open(&stage->device, &adopted, load, error)) {
        squall_free(&adopted, stage);
        return NULL;
    }
    learn_driver(stage);
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &adopted;
    desc.load = load;
    stage->environment = squall_gl_create(&desc, error);
    if (!stage->environment || squall_renderer_set_scene(stage, NULL, error)) {
        squall_renderer_destroy(stage);
        return NULL;
    }
    return stage;
}

void squall_renderer_destroy(squall_renderer *stage)
{
    if (!stage)
        return;
    squall_canvas_free(&stage->captured, &stage->device);
    squall_passes_free(&stage->passes, &stage->device);
    squall_programs_free(&stage->programs, &stage->device);
    squall_gl_destroy(stage->environment);
    squall_device_close(&stage->device);
    squall_host host = stage->device.host;
    squall_free(&host, stage);
}

static squall_status settle_set(squall_renderer *stage, bool built, squall_error *error)
{
    squall_passes_forget_maps(&stage->passes, &stage->device);
    if (built)
        return SQUALL_OK;
    squall_set_free(&stage->passes.set);
    squall_set_init(&stage->passes.set, &stage->device, NULL);
    return squall_fail_memory(error);
}

squall_status squall_renderer_set_scene(squall_renderer *stage, const squall_scene *scene,
                                        squall_error *error)
{
    squall_set_free(&stage->passes.set);
    return settle_set(stage, squall_set_init(&stage->passes.set, &stage->device, scene), error);
}

squall_status squall_renderer_rearrange(squall_renderer *stage, const squall_scene *scene,
                                        squall_error *error)
{
    return settle_set(stage, squall_set_rearrange(&stage->passes.set, scene), error);
}

void squall_renderer_doubt_pictures(squall_renderer *stage)
{
    squall_set_doubt_pictures(&stage->passes.set);
    squall_passes_forget_maps(&stage->passes, &stage->device);
    squall_gl_forget_pictures(stage->environment);
}

static squall_status check_shot(const squall_shot *shot, squall_error *error)
{
    if (shot->width < 1 || shot->height < 1)
        return squall_fail(error, SQUALL_BAD_VALUE, "a picture cannot be %dx%d pixels", shot->width,
                           shot->height);
    if ((unsigned)shot->quality > SQUALL_QUALITY_HIGH)
        return squall_fail(error, SQUALL_BAD_VALUE, "there is no quality %d", (int)shot->quality);
    if (!(shot->render_scale >= 0 && shot->render_scale <= LARGEST_RENDER_SCALE))
        return squall_fail(error, SQUALL_BAD_VALUE, "the render scale must be above 0 and at most %d",
                           (int)LARGEST_RENDER_SCALE);
    if (!(shot->field_of_view >= 0 && shot->field_of_view <= WIDEST_FIELD_OF_VIEW))
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "the field of view must be above 0 and at most %d degrees",
                           (int)WIDEST_FIELD_OF_VIEW);
    return SQUALL_OK;
}

static squall_status check_size(const squall_renderer *stage, int width, int height, squall_error *error)
{
    if (width <= stage->largest_side && height <= stage->largest_side)
        return SQUALL_OK;
    return squall_fail(error, SQUALL_TOO_BIG, "cannot draw %dx%d pixels: OpenGL here stops at %d to a side",
                       width, height, stage->largest_side);
}

/* A shot that cannot be taken leaves the reason in the take. */
static void begin_take(squall_take *take, squall_renderer *stage, const squall_frame *frame,
                       const squall_shot *shot)
{
    const squall_set *set = &stage->passes.set;
    *take = (squall_take){.device = &stage->device,
                          .gl = &stage->device.gl,
                          .environment = stage->environment,
                          .programs = &stage->programs,
                          .serial = ++stage->takes,
                          .anisotropic = stage->anisotropic,
                          .outdoors = set->scene ? set->contents->outdoors : frame->outdoors};
    if (check_shot(shot, &take->error) || check_size(stage, shot->width, shot->height, &take->error))
        return;
    squall_take_compose(take, frame, shot);
    (void)check_size(stage, take->view.width, take->view.height, &take->error);
}

static squall_status end_take(const squall_take *take, squall_error *error)
{
    if (error && take->error.status)
        *error = take->error;
    return take->error.status;
}

squall_status squall_renderer_draw(squall_renderer *stage, const squall_frame *frame, const squall_shot *shot,
                                   squall_error *error)
{
    squall_take take;
    begin_take(&take, stage, frame, shot);
    squall_passes_run(&stage->passes, &take);
    return end_take(&take, error);
}

squall_status squall_renderer_capture(squall_renderer *stage, const squall_frame *frame,
                                      const squall_shot *shot, unsigned char *pixels, squall_error *error)
{
    squall_shot own = *shot;
    squall_take take;
    begin_take(&take, stage, frame, &own);
    if (!take.error.status)
        squall_canvas_enter(&stage->captured, &take, GL_RGBA8, own.width, own.height);
    own.framebuffer = stage->captured.framebuffer;
    squall_passes_run(&stage->passes, &take);
    for (int row = 0; row < own.height && !take.error.status; row++)
        take.gl->ReadPixels(0, own.height - 1 - row, own.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                            pixels + 3 * (size_t)row * (size_t)own.width);
    return end_take(&take, error);
}

bool squall_renderer_is_software(const squall_renderer *stage)
{
    return stage->programs.software;
}
