/* Each cascade surrounds the eye, so turning never changes it. Its centre and its sun move in steps,
 * and it is redrawn only at a step: what it holds depends on the frame alone, and not on the frames
 * before. Its texels lie on a grid that is fixed in the world, so walking makes no edge crawl. */
#include "renderer/shadows.h"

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
static void set_rows(float rows[3][4], const squall_lens *lens, squall_point eye)
{
    squall_vec3 offset = squall_point_from(eye, lens->origin);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            rows[row][column] = lens->clip[4 * column + row] / 2;
        rows[row][3] = 0.5F + rows[row][0] * offset.x + rows[row][1] * offset.y + rows[row][2] * offset.z;
    }
}

static void update_layer(squall_shadows *shadows, squall_take *take, squall_set *set, int layer,
                         squall_frame_block *block)
{
    int index = layer % take->quality->cascade_count;
    const squall_cascade *cascade = &take->quality->cascades[index];
    float half_side = cascade->reach * (1 + 0.87F * CENTRE_STEP);
    float texel = 2 * half_side / (float)take->quality->shadow_side;
    squall_basis axes =
        axes_toward(take->suns[layer / take->quality->cascade_count].direction, cascade->sun_step);
    squall_point centre = squall_lens_snap(take->camera.origin, cascade->reach * CENTRE_STEP);
    centre = onto_texels(onto_texels(centre, axes.x, texel), axes.y, texel);

    squall_lens lens = squall_lens_parallel(SQUALL_LENS_SHADOW, centre, &axes, half_side);
    lens.smallest = SMALLEST_TEXELS * texel;
    lens.nearest = index ? take->quality->cascades[index - 1].reach : 0;
    uint64_t key = squall_take_key(take, &lens);
    if (key != shadows->keys[layer])
        squall_depth_maps_draw(&shadows->maps, take, set, layer, &lens);
    shadows->keys[layer] = take->error.status ? 0 : key;

    block->cascades[layer].reach = cascade->reach;
    block->cascades[layer].texel = texel;
    set_rows(block->cascades[layer].to_map, &lens, take->camera.origin);
}

void squall_shadows_update(squall_shadows *shadows, squall_take *take, squall_set *set,
                           squall_frame_block *block)
{
    int layer_count = take->shadowed_suns * take->quality->cascade_count;
    if (!layer_count)
        return;
    if (squall_depth_maps_bind(&shadows->maps, take->device, SQUALL_UNIT_SHADOW, take->quality->shadow_side,
                               layer_count))
        *shadows = (squall_shadows){.maps = shadows->maps};
    /* What lies toward the sun beyond a map's depth is flattened onto its near side. */
    take->gl->Enable(GL_DEPTH_CLAMP);
    for (int layer = 0; layer < layer_count; layer++)
        update_layer(shadows, take, set, layer, block);
    take->gl->Disable(GL_DEPTH_CLAMP);
}
