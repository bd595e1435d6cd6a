#include "tools/common/offscreen.h"

#include "tools/common/outfile.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

squall_shot squall_call_shot(const squall_call *call)
{
    const squall_shared_flags *flags = &call->shared;
    return (squall_shot){
        .width = flags->size.width ? flags->size.width : DEFAULT_WIDTH,
        .height = flags->size.height ? flags->size.height : DEFAULT_HEIGHT,
        .quality = flags->quality < 0 ? SQUALL_QUALITY_HIGH : (squall_quality)flags->quality,
        .render_scale = (float)flags->render_scale,
    };
}

squall_status squall_offscreen_prepare(squall_offscreen *offscreen, const squall_scene *scene,
                                       squall_error *error)
{
    if (!offscreen->load && !offscreen->headless.context && squall_headless_open(&offscreen->headless, error))
        return error->status;
    squall_gl_desc desc = {sizeof desc, offscreen->host,
                           offscreen->load ? offscreen->load : squall_headless_load};
    if (!offscreen->renderer)
        offscreen->renderer = squall_renderer_create(&desc, error);
    if (!offscreen->renderer)
        return error->status;
    if (!scene || offscreen->scene == scene)
        return SQUALL_OK;
    squall_status status = squall_renderer_set_scene(offscreen->renderer, scene, error);
    offscreen->scene = status ? NULL : scene;
    return status;
}

void squall_offscreen_drop_scene(squall_offscreen *offscreen)
{
    if (offscreen->renderer)
        squall_renderer_set_scene(offscreen->renderer, NULL, NULL);
    offscreen->scene = NULL;
}

squall_status squall_offscreen_shoot(squall_offscreen *offscreen, const squall_scene *scene,
                                     const squall_frame *frame, const squall_shot *shot, squall_error *error)
{
    if (squall_offscreen_prepare(offscreen, scene, error))
        return error->status;
    size_t bytes = (size_t)shot->width * (size_t)shot->height * 3;
    if (!SQUALL_RESERVE(offscreen->host, offscreen->pixels, offscreen->capacity, bytes))
        return squall_fail_memory(error);
    return squall_shot_draw(shot, offscreen->renderer, frame, offscreen->pixels, error);
}

static squall_status draw_snapshot(void *user, squall_world *world, const squall_scene *scene,
                                   const squall_snapshot *snapshot, squall_error *error)
{
    squall_offscreen *offscreen = user;
    bool borrowed = scene != offscreen->scene;
    squall_shot shot = {.width = snapshot->width, .height = snapshot->height, .quality = offscreen->quality};
    bool failed =
        squall_offscreen_prepare(offscreen, scene, error) ||
        squall_shot_draw(&shot, offscreen->renderer, squall_world_frame(world), snapshot->pixels, error);
    /* A script may destroy its scene at any time, and the next may have the same address. */
    if (borrowed)
        squall_offscreen_drop_scene(offscreen);
    return failed ? error->status : SQUALL_OK;
}

static squall_status write_snapshot(void *user, const char *path, const squall_snapshot *snapshot,
                                    squall_error *error)
{
    (void)user;
    return squall_write_png(path, (squall_size){snapshot->width, snapshot->height}, snapshot->pixels, error);
}

squall_script_services squall_offscreen_services(squall_offscreen *offscreen)
{
    return (squall_script_services){offscreen->host, offscreen, draw_snapshot, write_snapshot};
}

void squall_offscreen_close(squall_offscreen *offscreen)
{
    squall_renderer_destroy(offscreen->renderer);
    squall_headless_close(&offscreen->headless);
    squall_free(offscreen->host, offscreen->pixels);
    *offscreen = (squall_offscreen){0};
}
