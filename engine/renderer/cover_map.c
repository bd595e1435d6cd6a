/* The scene is drawn from above, keeping the greatest heights, and then filtered once. The map moves
 * with the eye in steps of whole texels, and is redrawn only at a step. */
#include "renderer/cover_map.h"

enum { STEPS_ACROSS = 8 };

static const float NOTHING_ABOVE = -1000;
static const float SMALLEST_COVER = 0.4F; /* Metres of radius. */

static uint64_t key_of(const squall_take *take, const squall_lens *lens)
{
    uint64_t key = squall_take_key(take, lens);
    for (size_t i = 0; i < take->frame->water_count; i++) {
        const squall_water *water = take->frame->waters[i];
        key = squall_key_with(key, &water->position, sizeof water->position);
        key = squall_key_with(key, water->size, sizeof water->size);
    }
    return key;
}

static void draw_sheets(squall_take *take, const squall_contents *contents, const squall_lens *lens)
{
    const squall_frame *frame = take->frame;
    size_t plane_count = contents->catch_plane_count;
    GLuint program =
        plane_count + frame->water_count ? squall_take_use(take, SQUALL_PROGRAM_SHEET_COVER, 0, lens) : 0;
    if (!program)
        return;
    take->gl->ColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (size_t i = 0; i < plane_count; i++)
        squall_take_draw_sheet(take, program, lens, contents->catch_planes[i]->position,
                               contents->catch_planes[i]->size);
    for (size_t i = 0; i < frame->water_count; i++)
        squall_take_draw_sheet(take, program, lens, frame->waters[i]->position, frame->waters[i]->size);
}

static void redraw(squall_cover_map *map, squall_take *take, squall_set *set, const squall_lens *lens)
{
    const GladGLContext *gl = take->gl;
    int side = take->quality->cover_side;

    squall_canvas_enter(&map->heights, take, GL_RGBA32F, side, side);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[]){NOTHING_ABOVE, NOTHING_ABOVE, NOTHING_ABOVE, 0});
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_MAX);
    squall_set_draw(set, take, lens);
    draw_sheets(take, set->contents, lens);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->Disable(GL_BLEND);

    squall_canvas_enter(&map->filtered, take, GL_RGBA32F, side, side);
    squall_device_bind_texture(take->device, SQUALL_UNIT_SOURCE, map->heights.texture);
    squall_texture_set_reading(gl, GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    GLuint program = squall_take_use(take, SQUALL_PROGRAM_COVER_FILTER, 0, NULL);
    if (!program)
        return;
    squall_uniform_float(take->device, program, "map_metres", take->quality->cover_metres);
    squall_device_cover_viewport(take->device);
}

void squall_cover_map_update(squall_cover_map *map, squall_take *take, squall_set *set,
                             squall_frame_block *block)
{
    static const squall_basis from_above = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    squall_point centre = squall_lens_snap(take->camera.origin, take->quality->cover_metres / STEPS_ACROSS);
    squall_lens lens =
        squall_lens_parallel(SQUALL_LENS_COVER, centre, &from_above, take->quality->cover_metres / 2);
    lens.smallest = SMALLEST_COVER;
    lens.nearest = take->quality->cover_metres / 4;
    uint64_t key = key_of(take, &lens);
    if (key != map->key)
        redraw(map, take, set, &lens);
    map->key = take->error.status ? 0 : key;
    squall_device_bind_texture(take->device, SQUALL_UNIT_COVER, map->filtered.texture);
    block->eye_in_cover = squall_point_from(take->camera.origin, centre);
    block->cover_side = take->quality->cover_metres;
}

void squall_cover_map_free(squall_cover_map *map, const squall_device *device)
{
    squall_canvas_free(&map->heights, device);
    squall_canvas_free(&map->filtered, device);
    map->key = 0;
}
