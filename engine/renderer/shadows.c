/* Cascaded shadow maps for the strongest suns. Each cascade surrounds the eye, so turning never changes it.
 * Its centre and its sun move in steps, and it is redrawn only at a step: what it holds depends on the frame
 * alone, and not on the frames before. Its texels lie on a grid that is fixed in the world, so walking makes
 * no edge crawl. */
#include "renderer/passes.h"
#include "renderer/shadow_layers.h"

#include <string.h>

/* The centre's step, as a share of a cascade's reach. */
static const float CENTRE_STEP = 0.3F;
/* Things whose radius is under this many texels cast no shadow. */
static const float SMALLEST_TEXELS = 3;

/* Its z points at the sun, to the nearest step. */
static squall_basis axes_toward(squall_vec3 sun, float step)
{
    float heading = roundf(squall_azimuth(sun) / step) * step;
    float pitch = roundf(squall_degrees(asinf(squall_clamp(sun.y, -1, 1))) / step) * step;
    squall_basis axes = {.x = squall_direction(heading - 90, 0), .z = squall_direction(heading, pitch)};
    axes.y = squall_vec3_cross(axes.z, axes.x);
    return axes;
}

static squall_point onto_texels(squall_point centre, squall_vec3 axis, double texel)
{
    double along = centre.x * axis.x + centre.y * axis.y + centre.z * axis.z;
    return squall_point_add(centre, squall_vec3_scale(axis, (float)-remainder(along, texel)));
}

/* From metres from the eye to the map's coordinates and depth, each 0..1. */
static void set_rows(float rows[3][4], const squall_frustum *frustum, squall_point eye)
{
    squall_vec3 offset = squall_point_from(eye, frustum->origin);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            rows[row][column] = frustum->clip[4 * column + row] / 2;
        rows[row][3] = 0.5F + rows[row][0] * offset.x + rows[row][1] * offset.y + rows[row][2] * offset.z;
    }
}

static void update_layer(squall_render_context *context, int layer)
{
    int index = layer % context->quality.cascade_count;
    const squall_cascade *cascade = &context->quality.cascades[index];
    float half_side = cascade->reach * (1 + 0.87F * CENTRE_STEP);
    float texel = 2 * half_side / (float)context->quality.shadow_side;
    squall_basis axes =
        axes_toward(context->suns[layer / context->quality.cascade_count].direction, cascade->sun_step);
    squall_point centre = squall_frustum_snap(context->view.eye, cascade->reach * CENTRE_STEP);
    centre = onto_texels(onto_texels(centre, axes.x, texel), axes.y, texel);

    squall_frustum frustum =
        squall_frustum_orthographic(SQUALL_FRUSTUM_SUN, centre, &axes, half_side, context->view.zero_to_one);
    frustum.smallest = SMALLEST_TEXELS * texel;
    frustum.nearest = index ? context->quality.cascades[index - 1].reach : 0;
    uint64_t key = squall_render_key(context, &frustum);
    squall_shadow_layer held = {&context->textures->shadow_map, &context->textures->shadow_patches, layer,
                                &context->keys->cascade_patches[layer]};
    squall_shadow_layer_update(context, held, frustum, key != context->keys->cascades[layer]);
    context->keys->cascades[layer] = key;

    context->block.cascades[layer].reach = cascade->reach;
    context->block.cascades[layer].texel = texel;
    set_rows(context->block.cascades[layer].to_map, &frustum, context->view.eye);
}

/* For particles. */
static void lend_to_sky(squall_render_context *context)
{
    _Static_assert((int)SQUALL_MAX_CASCADES <= (int)SQUALL_SKY_CASCADES,
                   "the sky has room for every cascade");
    squall_sun_shadows *lent = &context->sky.sun_shadows;
    *lent = (squall_sun_shadows){context->quality.cascade_count, context->quality.shadowed_weather,
                                 .toward_sun = context->suns[0].direction};
    for (int i = 0; i < lent->cascade_count; i++) {
        lent->reaches[i] = context->block.cascades[i].reach;
        memcpy(lent->rows[i], context->block.cascades[i].to_map, sizeof lent->rows[i]);
    }
}

void squall_sun_shadows_update(squall_render_context *context)
{
    squall_gpu_texture *maps = &context->textures->shadow_map;
    int side = context->quality.shadow_side, layers = context->shadowed_suns * context->quality.cascade_count;
    if (layers && (maps->desc.width != side || maps->desc.layers < layers)) {
        squall_gpu_texture_make(context->gpu, maps,
                                (squall_gpu_texture_desc){SQUALL_TEXTURE_ARRAY, SQUALL_FORMAT_DEPTH16, side,
                                                          side, layers, .filter = SQUALL_FILTER_SHADOW});
        memset(context->keys->cascades, 0, sizeof context->keys->cascades);
    }
    for (int layer = 0; layer < layers; layer++)
        update_layer(context, layer);
    if (layers)
        lend_to_sky(context);
}
