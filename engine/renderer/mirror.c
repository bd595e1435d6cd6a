/* A planar reflection, for the water that fills most of the view and any others at its level. Unlike SSR it
 * has what is off the screen, and particles. At low quality it has only those particles that shine. */
#include "renderer/passes.h"
#include "renderer/waters.h"
#include "sky/passes.h"

#include <cglm/mat4.h>
#include <string.h>

enum { SHRINK = 2 }; /* Of each side of the picture. Ripples hide the rest. */
static const float NEAREST_PLANE =
    0.1F; /* Metres under the eye. Any nearer, its depths would be too coarse. */
static const float SMALLEST_WATER = 0.02F; /* Radians across. */

static const squall_water *largest_water(const squall_render_context *context)
{
    const squall_water *largest = NULL;
    float widest = SMALLEST_WATER;
    for (size_t i = 0; i < context->frame->water_count; i++) {
        const squall_water *water = context->frame->waters[i];
        float distance = squall_box_distance(squall_water_box(context, water));
        float angle = sqrtf(water->size[0] * water->size[1]) / (distance + 1);
        if (angle > widest && distance < context->frame->fog.far && squall_water_in_view(context, water)) {
            largest = water;
            widest = angle;
        }
    }
    return largest;
}

/* ---- Particles ---- */

/* Whether the eye sees a place in the water, which in turn sees that place. */
static bool shows_in_water(const squall_render_context *context, squall_vec3 place)
{
    const squall_water *water = context->mirrored;
    squall_vec3 centre = squall_point_from(water->position, context->view.eye);
    squall_vec3 image = {place.x, 2 * centre.y - place.y, place.z};
    if (place.y <= centre.y || centre.y >= 0)
        return false;
    squall_vec3 foot = squall_vec3_scale(image, centre.y / image.y),
                onward = squall_vec3_subtract(place, foot);
    const squall_scene *scene = context->scene->source;
    return fabsf(foot.x - centre.x) < water->size[0] / 2 && fabsf(foot.z - centre.z) < water->size[1] / 2 &&
           !(scene && squall_scene_cast(scene, squall_point_add(context->view.eye, foot),
                                        squall_vec3_normalize(onward), squall_vec3_length(onward),
                                        SQUALL_RAY_SOLID, NULL));
}

/* Rain would only be noise. With no scenery in the mirror to hide a batch, two rays decide for all of it. */
static bool is_mirrored(const squall_render_context *context, const void *unused,
                        squall_particle_batch *batch)
{
    (void)unused;
    if (context->quality.mirrored_scenery || !batch->count)
        return batch->count && !(batch->layer && batch->stops_at_cover);
    if (batch->layer || batch->look.lit)
        return false;
    squall_box box = squall_batch_box(context, batch);
    squall_vec3 middle = squall_vec3_mix(box.min, box.max, 0.5F);
    return squall_frustum_sees_box(&context->camera, box) &&
           (shows_in_water(context, middle) ||
            shows_in_water(context, (squall_vec3){middle.x, box.max.y, middle.z}));
}

static bool mirrors_any_particles(const squall_render_context *context)
{
    for (size_t i = 0; i < context->frame->batch_count; i++) {
        squall_particle_batch batch = *context->frame->batches[i];
        if (is_mirrored(context, NULL, &batch))
            return true;
    }
    return false;
}

static void draw_particles(squall_render_context *context, squall_gpu_target target)
{
    squall_sky_context sky = context->sky;
    memcpy(sky.clip_from_world, context->camera.drawn_clip, sizeof sky.clip_from_world);
    sky.right.y *= -1;
    sky.up.y *= -1;
    sky.forward.y *= -1;
    sky.pixel_angle *= SHRINK;
    sky.view.width = context->width;
    sky.view.height = context->height;
    sky.view.depth_texture = 0;
    squall_sky_aim(&sky, target);
    squall_particles_draw_some(context, &sky, is_mirrored, NULL);
}

/* ---- Scenery ---- */

static void draw_scenery(squall_render_context *context, squall_gpu_target target)
{
    mat4 clip, inverse;
    memcpy(clip, context->camera.clip, sizeof clip);
    glm_mat4_inv(clip, inverse);
    squall_gbuffer_draw(context);
    squall_gpu_pass pass = squall_render_pass(context, NULL, "renderer/mirror.frag", target);
    pass.variant |= context->lighting;
    pass.state.depth_test = SQUALL_DEPTH_GREATER;
    squall_lamps_add_to_pass(&context->lamps, &pass);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("scene_from_mirror", inverse));
    squall_render_fullscreen(context, &pass);
    squall_models_draw(context, &context->camera, SQUALL_PASS_UNLIT, target);
    squall_models_draw(context, &context->camera, SQUALL_PASS_EMISSIVE, target);
    squall_models_sort_blended(context);
    squall_models_draw_blended(context, target, NULL);
}

/* The mirror's textures and frustum stand in for the camera's, so that the usual passes serve. */
static void change_places(squall_render_context *context)
{
    squall_render_textures *all = context->textures;
    squall_mirror_textures was = all->mirror;
    all->mirror = (squall_mirror_textures){all->albedo,     all->normal, all->depth,
                                           all->depth_copy, all->light,  all->light_copy};
    all->albedo = was.albedo;
    all->normal = was.normal;
    all->depth = was.depth;
    all->depth_copy = was.depth_copy;
    all->light = was.light;
    all->light_copy = was.light_copy;
    squall_frustum camera = context->camera;
    context->camera = context->mirror;
    context->mirror = camera;
}

static void draw_reflection(squall_render_context *context)
{
    squall_render_textures *textures = context->textures;
    squall_render_buffer(context, &textures->light, SQUALL_FORMAT_RGBA16F, SQUALL_FILTER_LINEAR);
    squall_render_buffer(context, &textures->depth, SQUALL_FORMAT_DEPTH24, SQUALL_FILTER_NEAREST);
    squall_gpu_target target = squall_render_light_target(context);
    squall_gpu_clear(context->gpu, &target, (const float[]){0, 0, 0, 0});
    if (context->quality.mirrored_scenery)
        draw_scenery(context, target);
    draw_particles(context, target);
}

void squall_mirror_draw(squall_render_context *context)
{
    context->mirrored = context->frame->camera.underwater ? NULL : largest_water(context);
    if (!context->mirrored)
        return;
    float height = fminf((float)(context->mirrored->position.y - context->view.eye.y), -NEAREST_PLANE);
    context->mirror = squall_frustum_mirrored(&context->camera, height, context->view.zero_to_one);
    context->mirror.detail /= SHRINK;
    context->mirror.smallest_angle *= SHRINK;

    int full_width = context->width, full_height = context->height;
    context->width = full_width / SHRINK + 1;
    context->height = full_height / SHRINK + 1;
    change_places(context);
    if (context->quality.mirrored_scenery || mirrors_any_particles(context))
        draw_reflection(context);
    else
        context->mirrored = NULL;
    change_places(context);
    context->width = full_width;
    context->height = full_height;
    context->sky.view.depth_texture = context->textures->depth_copy.id;
}
