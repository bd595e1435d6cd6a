/* Puts particles, glass and water in order, pixel by pixel. Particles that lie behind the nearest glass or
 * water are drawn first, then the glass, which tints them, and then the other particles. */
#include "renderer/passes.h"
#include "renderer/waters.h"
#include "sky/passes.h"

enum { BATCHES_AT_ONCE = 64 };
/* The depth test is busy with the glass, so it takes softness for the scenery to hide a particle. */
static const float LEAST_SOFTNESS = 0.02F; /* Metres. */

squall_box squall_batch_box(const squall_render_context *context, const squall_particle_batch *batch)
{
    squall_box box = squall_box_empty();
    for (size_t i = 0; i < batch->count; i++)
        box = squall_box_with(box, (squall_vec3){batch->x[i], batch->y[i], batch->z[i]});
    return squall_box_move(box, squall_point_from(batch->origin, context->view.eye));
}

void squall_particles_draw_some(squall_render_context *context, squall_sky_context *sky,
                                squall_batch_chooser *choose, const void *user)
{
    struct {
        squall_particle_batch copies[BATCHES_AT_ONCE];
        const squall_particle_batch *list[BATCHES_AT_ONCE];
    } chosen;
    squall_frame some = *context->frame;
    some.batches = chosen.list;
    sky->frame = &some;
    for (size_t next = 0; next < context->frame->batch_count;) {
        for (some.batch_count = 0; next < context->frame->batch_count && some.batch_count < BATCHES_AT_ONCE;
             next++) {
            chosen.copies[some.batch_count] = *context->frame->batches[next];
            chosen.list[some.batch_count] = &chosen.copies[some.batch_count];
            some.batch_count += choose(context, user, &chosen.copies[some.batch_count]);
        }
        squall_particles_draw(sky);
    }
    sky->frame = context->frame;
    squall_sky_aim(&context->sky, squall_render_light_target(context)); /* Nothing may point into the copy. */
}

static bool looks_into_water(const squall_render_context *context)
{
    return context->water_drawn && !context->frame->camera.underwater;
}

static squall_box volume_of(const squall_render_context *context, const squall_water *water)
{
    squall_box box = squall_water_box(context, water);
    box.min.y -= water->depth;
    return box;
}

/* The water in view that holds any of a batch, or NULL. */
static const squall_water *water_of(const squall_render_context *context, const squall_particle_batch *batch)
{
    if (!looks_into_water(context) || !batch->count || batch->layer || batch->stops_at_cover)
        return NULL;
    squall_box box = squall_batch_box(context, batch);
    for (size_t i = 0; i < context->frame->water_count; i++) {
        const squall_water *water = context->frame->waters[i];
        squall_box volume = volume_of(context, water);
        if (squall_boxes_overlap(&box, &volume) && squall_water_in_view(context, water))
            return water;
    }
    return NULL;
}

static bool is_in(const squall_render_context *context, const void *water, squall_particle_batch *batch)
{
    batch->look.soft = fmaxf(batch->look.soft, LEAST_SOFTNESS);
    return water_of(context, batch) == water;
}

/* Of the batches that are in a water, or in none. */
static void draw_particles_behind(squall_render_context *context, squall_gpu_target target,
                                  const squall_water *water)
{
    squall_sky_context sky = context->sky;
    if (water) {
        sky.view.depth_texture = context->textures->bed_depth.id;
        sky.water[0] = (float)(water->position.y - context->view.eye.y);
        sky.water[1] = water->opacity;
    }
    squall_sky_aim(&sky, target);
    sky.state.depth_test = SQUALL_DEPTH_GREATER;
    squall_particles_draw_some(context, &sky, is_in, water);
}

static void draw_particles_in_waters(squall_render_context *context, squall_gpu_target target)
{
    enum { MOST_WATERS = 16 };
    const squall_water *done[MOST_WATERS];
    size_t count = 0;
    for (size_t i = 0; i < context->frame->batch_count && count < MOST_WATERS; i++) {
        const squall_water *water = water_of(context, context->frame->batches[i]);
        for (size_t j = 0; j < count; j++)
            water = water == done[j] ? NULL : water;
        if (water)
            draw_particles_behind(context, target, done[count++] = water);
    }
}

static void draw_sunken_glass(squall_render_context *context)
{
    squall_gpu_target target = {.colors = {&context->textures->light},
                                .depth = &context->textures->bed_depth};
    for (size_t i = 0; looks_into_water(context) && i < context->frame->water_count; i++) {
        const squall_water *water = context->frame->waters[i];
        squall_box volume = volume_of(context, water);
        context->sunk_in[0] = (float)(water->position.y - context->view.eye.y);
        context->sunk_in[1] = water->opacity;
        context->sunk_in[2] = 1;
        if (squall_water_in_view(context, water))
            squall_models_draw_blended(context, target, &volume);
    }
    context->sunk_in[2] = 0;
}

static bool has_particles(const squall_frame *frame)
{
    for (size_t i = 0; i < frame->batch_count; i++)
        if (frame->batches[i]->count)
            return true;
    return false;
}

/* Particles come after TAA, which would smear them. Where there are none, glass can have its benefit. */
void squall_glass_draw(squall_render_context *context)
{
    if (!squall_models_sort_blended(context))
        return;
    draw_sunken_glass(context);
    context->glass_waits = has_particles(context->frame);
    if (!context->glass_waits)
        squall_models_draw_blended(context, squall_render_light_target(context), NULL);
}

void squall_transparency_draw(squall_render_context *context)
{
    squall_gpu_target target = squall_render_light_target(context), veiled = target;
    if (context->glass_waits) {
        veiled.depth = squall_gpu_duplicate(context->gpu, &context->textures->glass_depth, target.depth);
        squall_models_draw(context, &context->camera, SQUALL_PASS_BLENDED_DEPTH,
                           (squall_gpu_target){.depth = veiled.depth});
    }
    draw_particles_in_waters(context, veiled);
    if (context->glass_waits) {
        draw_particles_behind(context, veiled, NULL);
        squall_models_draw_blended(context, target, NULL);
    }
    squall_sky_aim(&context->sky, veiled);
    squall_particles_draw(&context->sky);
}
