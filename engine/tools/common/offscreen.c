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

squall_status squall_offscreen_prepare(squall_offscreen *studio, const squall_scene *scene,
                                       squall_error *error)
{
    if (!studio->load && !studio->headless.context && squall_headless_open(&studio->headless, error))
        return error->status;
    squall_gl_desc desc = {sizeof desc, studio->host, studio->load ? studio->load : squall_headless_load};
    if (!studio->stage)
        studio->stage = squall_renderer_create(&desc, error);
    if (!studio->stage)
        return error->status;
    if (!scene || studio->scene == scene)
        return SQUALL_OK;
    squall_status status = squall_renderer_set_scene(studio->stage, scene, error);
    studio->scene = status ? NULL : scene;
    return status;
}

void squall_offscreen_drop_scene(squall_offscreen *studio)
{
    if (studio->stage)
        squall_renderer_set_scene(studio->stage, NULL, NULL);
    studio->scene = NULL;
}

/* After a failure the next picture starts afresh, and reports it if it comes again. */
void squall_offscreen_rearrange(squall_offscreen *studio, const squall_scene *scene)
{
    studio->scene = squall_renderer_update_scene(studio->stage, scene, NULL) ? NULL : scene;
}

squall_status squall_offscreen_shoot(squall_offscreen *studio, const squall_scene *scene,
                                     const squall_frame *frame, const squall_shot *shot, squall_error *error)
{
    if (squall_offscreen_prepare(studio, scene, error))
        return error->status;
    size_t bytes = (size_t)shot->width * (size_t)shot->height * 3;
    if (!squall_reserve(studio->host, &studio->pixels, &studio->capacity, bytes, 1))
        return squall_fail_memory(error);
    return squall_shot_draw(shot, studio->stage, frame, studio->pixels, error);
}

static squall_status draw_snapshot(void *user, squall_world *world, const squall_scene *scene,
                                   const squall_snapshot *snapshot, squall_error *error)
{
    squall_offscreen *studio = user;
    bool borrowed = scene != studio->scene;
    squall_shot shot = {.width = snapshot->width, .height = snapshot->height, .quality = studio->quality};
    bool failed = squall_offscreen_prepare(studio, scene, error) ||
                  squall_shot_draw(&shot, studio->stage, squall_world_frame(world), snapshot->pixels, error);
    /* A script may destroy its scene at any time, and the next may have the same address. */
    if (borrowed)
        squall_offscreen_drop_scene(studio);
    return failed ? error->status : SQUALL_OK;
}

static squall_status write_snapshot(void *user, const char *path, const squall_snapshot *snapshot,
                                    squall_error *error)
{
    (void)user;
    return squall_write_png(path, (squall_size){snapshot->width, snapshot->height}, snapshot->pixels, error);
}

squall_script_services squall_offscreen_services(squall_offscreen *studio)
{
    return (squall_script_services){studio->host, studio, draw_snapshot, write_snapshot};
}

void squall_offscreen_close(squall_offscreen *studio)
{
    if (studio->stage)
        squall_renderer_destroy(studio->stage);
    squall_headless_close(&studio->headless);
    squall_free(studio->host, studio->pixels);
    *studio = (squall_offscreen){0};
}
