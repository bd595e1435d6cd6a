/* Hands a water's waves to the shaders, and draws the web of cells that they lift. */
#include "renderer/gpu_scene.h"
#include "renderer/waters.h"

static const float BOTTOMLESS = 1e6F; /* Metres. */
static const float FINEST_WEB = 1;    /* Metres. No cell is smaller than it would be this far from the eye. */

static const squall_gpu_texture *seabed_texture(squall_render_context *context, const squall_seabed *bed)
{
    squall_gpu_texture *texture = &context->textures->seabed;
    if (context->keys->seabed == bed->digest)
        return texture;
    squall_gpu_texture_make(
        context->gpu, texture,
        (squall_gpu_texture_desc){.format = SQUALL_FORMAT_RGBA32F, SQUALL_SEABED_SIDE, SQUALL_SEABED_SIDE});
    squall_gpu_texture_write(context->gpu, texture, 0, 0, bed->texels);
    context->keys->seabed = bed->digest;
    return texture;
}

void squall_waves_add_to_pass(squall_render_context *context, const squall_water *water,
                              squall_wave_uniforms *uniforms, squall_gpu_pass *pass)
{
    const squall_seabed *bed = water->waves.seabed;
    const double eye[] = {context->view.eye.x, context->view.eye.z};
    *uniforms = (squall_wave_uniforms){.seabed_level = bed ? (float)water->position.y : BOTTOMLESS};
    squall_wave_train *train = &uniforms->train;
    squall_wave_train_init(train, &water->waves, context->frame->seconds, context->view.eye);
    uniforms->count = (float)train->count;
    uniforms->state[0] = train->height;
    uniforms->state[1] = train->surf_phase;
    for (const squall_wave *wave = train->waves; wave < train->waves + train->count; wave++) {
        uniforms->state[2] += powf(2 * SQUALL_PI * wave->amplitude / wave->length, 2) / 2;
        uniforms->state[3] += powf(wave->amplitude * wave->breaking, 2) / 2;
    }
    for (int axis = 0; bed && axis < 2; axis++) {
        uniforms->seabed_place[axis] = 1 / (bed->cell[axis] * SQUALL_SEABED_SIDE);
        uniforms->seabed_place[2 + axis] =
            (float)((eye[axis] - bed->corner[axis]) / bed->cell[axis] + 0.5) / SQUALL_SEABED_SIDE;
    }
    SQUALL_PASS_ADD(pass, SQUALL_VALUE("waves", train->waves), SQUALL_VALUE("wave_count", uniforms->count),
                    SQUALL_VALUE("sea_state", uniforms->state),
                    SQUALL_TEXTURE("seabed_map", bed ? seabed_texture(context, bed) : &context->scene->noise),
                    SQUALL_VALUE("seabed_place", uniforms->seabed_place),
                    SQUALL_VALUE("seabed_level", uniforms->seabed_level));
}

/* Radians to each side of the camera's heading that the view takes in. */
static float half_of_view(const squall_render_context *context)
{
    squall_vec3 back = context->axes.z;
    float widest = 0;
    for (int i = 0; i < 4; i++) {
        squall_vec3 corner = squall_basis_apply(
            &context->axes, (squall_vec3){i % 2 ? context->spread[0] : -context->spread[0],
                                          i / 2 ? context->spread[1] : -context->spread[1], -1});
        widest = fmaxf(widest, fabsf(atan2f(corner.x * back.z - corner.z * back.x,
                                            -corner.x * back.x - corner.z * back.z)));
    }
    return widest > 0 && widest < SQUALL_PI / 2 ? widest : SQUALL_PI;
}

/* The spokes keep to the world's axes, so that turning the camera moves no vertex. */
void squall_waves_draw(squall_render_context *context, const squall_water *water, squall_gpu_pass pass)
{
    squall_wave_uniforms uniforms;
    squall_waves_add_to_pass(context, water, &uniforms, &pass);
    squall_outline_uniforms outline;
    squall_outline_add_to_pass(water, context->view.eye, &outline, &pass);
    squall_box box = squall_water_box(context, water);
    float above = fmaxf(fmaxf(-box.max.y, box.min.y), FINEST_WEB);
    box.min.y = box.max.y = 0;
    float farthest = hypotf(fmaxf(-box.min.x, box.max.x), fmaxf(-box.min.z, box.max.z));
    float spokes = (float)context->quality.wave_spokes, cell = 2 * SQUALL_PI / spokes;
    float first_ring = floorf(log1pf(squall_box_distance(box) / above) / cell);
    float rings = ceilf(log1pf(farthest / above) / cell) + 2 - first_ring;
    float heading = atan2f(-context->axes.z.z, -context->axes.z.x), half = half_of_view(context);
    float first_spoke = floorf((heading - half) / cell) + spokes;
    size_t sectors = (size_t)fminf(ceilf(2 * half / cell) + 1, spokes);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", context->camera.drawn_clip),
                    SQUALL_FLOATS("web", first_spoke, first_ring, cell, above),
                    SQUALL_FLOATS("edges", box.min.x, box.min.z, box.max.x, box.max.z),
                    SQUALL_FLOATS("height", (float)(water->position.y - context->view.eye.y)));
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){SQUALL_TRIANGLE_STRIP, .count = 2 * (size_t)rings,
                                                         .instance_count = sectors});
    context->triangles += 2 * (size_t)rings * sectors;
}
