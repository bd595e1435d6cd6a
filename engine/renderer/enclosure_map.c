/* The enclosure map: an enclosure grid as a 3D texture, which shelter.glsl reads. It moves with the eye in
 * steps, and is made again only at a step. */
#include "base/random.h"
#include "renderer/enclosure_grid.h"
#include "renderer/passes.h"

enum { SIDE = SQUALL_ENCLOSURE_SIDE, HEIGHT = SQUALL_ENCLOSURE_HEIGHT };

static const double STEP_METRES = 8, RISE_METRES = 4;
static const double OFF_GRID =
    0.137; /* Metres, so that no wall at a round number runs through cells' centres. */

static double first_centre(double eye, double step, int cells)
{
    return round(eye / step) * step - cells / 2.0 * SQUALL_ENCLOSURE_CELL + OFF_GRID;
}

/* Returns whether there is any room in it. */
static bool remake(squall_render_context *context, squall_point corner)
{
    squall_gpu_scene *scene = context->scene;
    if (!scene->enclosure)
        scene->enclosure = squall_alloc(&context->gpu->host, 1, sizeof *scene->enclosure);
    if (!scene->enclosure) {
        squall_gpu_fail_memory(context->gpu);
        return false;
    }
    if (!squall_enclosure_grid_cut(scene->enclosure, scene->source, corner))
        return false;
    squall_enclosure_grid_sweep(scene->enclosure);
    squall_gpu_texture *map = &context->textures->enclosure_map;
    squall_gpu_texture_make(context->gpu, map,
                            (squall_gpu_texture_desc){SQUALL_TEXTURE_3D, .width = HEIGHT, SIDE, SIDE});
    for (int layer = 0; layer < SIDE; layer++)
        squall_gpu_texture_write(context->gpu, map, 0, layer,
                                 scene->enclosure->texels[(size_t)layer * SIDE * HEIGHT]);
    return true;
}

/* A lamp under a wide roof was taken to be indoors. In a porch it must light what shelter.glsl calls
 * outdoors. */
static void let_lamps_out(squall_render_context *context)
{
    const float ROOM_AIR = 0.06F, PORCH_AIR = 0.4F; /* As there. */
    for (size_t i = 0; i < context->lamps.count; i++) {
        squall_lamp *lamp = &context->lamps.items[i].lamp;
        squall_vec3 at = squall_vec3_scale(squall_vec3_add(context->block.eye_in_rooms, lamp->position),
                                           1 / SQUALL_ENCLOSURE_CELL);
        if (!(at.x >= 0 && at.x < SIDE - 1 && at.y >= 0 && at.y < HEIGHT - 1 && at.z >= 0 && at.z < SIDE - 1))
            continue;
        float air = 1; /* The least around it, for it may hang on a wall. */
        for (int corner = 0; corner < 4; corner++) {
            int column = ((int)at.z + corner / 2) * SIDE + (int)at.x + corner % 2;
            air = squall_min(
                air, (float)context->scene->enclosure->texels[column * HEIGHT + (int)at.y][SQUALL_AIR] /
                         UINT8_MAX);
        }
        lamp->indoors *= 1 - context->block.rooms_weight * squall_smoothstep(ROOM_AIR, PORCH_AIR, air);
    }
}

void squall_enclosure_map_update(squall_render_context *context)
{
    const squall_frame *frame = context->frame;
    squall_point eye = context->view.eye;
    bool at_camera = squall_vec3_length(squall_point_from(frame->camera.position, eye)) < 1;
    float enclosure = at_camera ? frame->camera_enclosure.share : 0;
    float weight = context->quality.rooms_from_outside ? 1 : squall_smoothstep(0, 0.15F, enclosure);
    if (weight == 0 || !context->outdoors || !context->scene->source)
        return;

    squall_point corner = {first_centre(eye.x, STEP_METRES, SIDE), first_centre(eye.y, RISE_METRES, HEIGHT),
                           first_centre(eye.z, STEP_METRES, SIDE)};
    uint64_t key = squall_hash_bytes(1, &corner, sizeof corner);
    if (key != context->keys->enclosure)
        context->keys->has_rooms = corner.y < context->scene->top && remake(context, corner);
    context->keys->enclosure = key;
    if (!context->keys->has_rooms)
        return;
    context->lighting |= SQUALL_WITH_ROOMS;
    context->block.eye_in_rooms = squall_point_from(eye, corner);
    context->block.rooms_weight = weight;
    context->block.eye_indoors = squall_smoothstep(0.3F, 0.75F, enclosure);
    let_lamps_out(context);
}
