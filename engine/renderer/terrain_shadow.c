/* One sweep across the map, away from the sun, carries along the height under which the sun is hidden. */
#include "renderer/gpu_scene.h"

#include <string.h>

enum { LARGEST_SIDE = 1024 };

static const float LEAST_RELIEF = 100; /* Metres. */
/* The metres of height over which an edge fades: a share of a texel's width, and of the way from its ridge.
 */
static const float PENUMBRA_TEXELS = 0.3F, PENUMBRA_ANGLE = 0.012F;
static const float BORDER_SHARE = 0.04F; /* Of the map, over which shadows fade toward its edge. */
static const float FADING_DEGREES = 5;   /* Under the highest sun that has a map. */

/* What passes over a place on its way from the sun. */
typedef struct shade {
    float ceiling;
    float travelled; /* Metres from the ridge that casts it. */
} shade;

void squall_terrain_shadow_free(squall_terrain_shadow *shadow, squall_gpu *gpu)
{
    squall_free(&gpu->host, shadow->heights);
    squall_free(&gpu->host, shadow->texels);
    squall_gpu_texture_free(gpu, &shadow->map);
    *shadow = (squall_terrain_shadow){0};
}

static const squall_terrain *most_mountainous(const squall_contents *contents)
{
    const squall_terrain *chosen = NULL;
    float most = LEAST_RELIEF;
    for (size_t i = 0; i < contents->terrain_count; i++) {
        const squall_terrain *terrain = contents->terrains[i];
        float relief = squall_min(terrain->highest - terrain->lowest, terrain->size.y);
        chosen = relief > most ? terrain : chosen;
        most = squall_max(most, relief);
    }
    return chosen;
}

/* The last of the rising lines that is not beyond the middle of each texel. */
static void pick_lines(const float *lines, size_t count, float size, int side, size_t *picked)
{
    for (size_t texel = 0, line = 0; texel < (size_t)side; texel++) {
        while (line + 1 < count && lines[line + 1] <= (((float)texel + 0.501F) / (float)side - 0.5F) * size)
            line++;
        picked[texel] = line;
    }
}

static bool sample_heights(squall_terrain_shadow *shadow, squall_gpu *gpu, const squall_terrain *terrain,
                           int side)
{
    size_t count = (size_t)side * (size_t)side, columns[LARGEST_SIDE], rows[LARGEST_SIDE];
    squall_terrain_shadow_free(shadow, gpu);
    shadow->heights = squall_alloc(&gpu->host, count, sizeof *shadow->heights);
    shadow->texels = squall_alloc(&gpu->host, count, 4);
    if (!shadow->heights || !shadow->texels)
        return false;
    shadow->side = side;
    pick_lines(terrain->x, terrain->columns, terrain->size.x, side, columns);
    pick_lines(terrain->z, terrain->rows, terrain->size.z, side, rows);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            shadow->heights[row * side + column] =
                terrain->heights[rows[row] * terrain->columns + columns[column]];
    return true;
}

/* `sun` is in the terrain's space. Lines of texels are taken in turn along the axis that it is nearer to. */
static void sweep(squall_terrain_shadow *shadow, squall_vec3 size, squall_vec3 sun, float strength)
{
    int side = shadow->side;
    float east = sun.x / size.x * (float)side, south = sun.z / size.z * (float)side; /* Texels to a metre. */
    bool by_columns = fabsf(east) > fabsf(south);
    float ahead = by_columns ? east : south, metres = 1 / squall_max(fabsf(ahead), 1e-9F);
    float aside = (by_columns ? south : east) * metres, drop = sun.y * metres;
    float sharpest = PENUMBRA_TEXELS * size.x / (float)side;

    shade lines[2][LARGEST_SIDE + 2];
    float borders[LARGEST_SIDE];
    for (int i = 0; i < side + 2; i++)
        lines[0][i] = lines[1][i] = (shade){-(float)SQUALL_WORLD_LIMIT, 0};
    for (int i = 0; i < side; i++)
        borders[i] =
            squall_smoothstep(0, BORDER_SHARE * (float)side, (float)(i < side / 2 ? i : side - 1 - i));
    for (int step = 0; step < side; step++) {
        int line = ahead > 0 ? side - 1 - step : step;
        const shade *before = lines[step % 2] + 1;
        shade *here = lines[1 - step % 2] + 1;
        for (int i = 0; i < side; i++) {
            shade straight = before[i], beside = before[aside > 0 ? i + 1 : i - 1];
            float ceiling = squall_mix(straight.ceiling, beside.ceiling, fabsf(aside)) - drop;
            float travelled = squall_mix(straight.travelled, beside.travelled, fabsf(aside)) + metres;
            int texel = by_columns ? i * side + line : line * side + i;
            float height = shadow->heights[texel];
            float hidden = squall_clamp((ceiling - height) / (sharpest + PENUMBRA_ANGLE * travelled), 0, 1);
            shadow->texels[4 * texel] =
                (uint8_t)(255.5F - 255 * hidden * strength * borders[i] * borders[line]);
            here[i] = ceiling > height ? (shade){ceiling, travelled} : (shade){height, 0};
        }
    }
}

static void set_row(float row[4], squall_vec3 axis, float size, squall_vec3 eye)
{
    axis = squall_vec3_scale(axis, 1 / size);
    memcpy(row, (float[]){axis.x, axis.y, axis.z, 0.5F + squall_vec3_dot(axis, eye)}, sizeof(float[4]));
}

void squall_terrain_shadow_update(squall_render_context *context)
{
    const squall_render_quality *quality = &context->quality;
    const squall_terrain *terrain = most_mountainous(context->scene->contents);
    squall_vec3 sun = context->suns[0].direction;
    float step = quality->terrain_shadow_step;
    float elevation = roundf(squall_degrees(asinf(squall_clamp(sun.y, -1, 1))) / step) * step;
    float strength = squall_min((quality->terrain_shadow_sun - elevation) / FADING_DEGREES, 1);
    if (!terrain || !context->shadowed_suns || strength <= 0)
        return;

    squall_terrain_shadow *shadow = &context->scene->terrain_shadow;
    int side = quality->terrain_shadow_side;
    if (shadow->side != side && !sample_heights(shadow, context->gpu, terrain, side)) {
        squall_gpu_fail_memory(context->gpu);
        return;
    }
    sun = squall_direction(roundf(squall_azimuth(sun) / step) * step, elevation);
    if (squall_vec3_length(squall_vec3_subtract(sun, shadow->sun)) > 0) {
        shadow->sun = sun;
        sweep(shadow, terrain->size, squall_basis_apply_transposed(&terrain->pose.basis, sun), strength);
        squall_gpu_texture_make(context->gpu, &shadow->map,
                                (squall_gpu_texture_desc){.width = side, .height = side});
        squall_gpu_texture_write(context->gpu, &shadow->map, 0, 0, shadow->texels);
    }
    squall_vec3 eye = squall_point_from(context->view.eye, terrain->pose.position);
    set_row(shadow->rows[0], terrain->pose.basis.x, terrain->size.x, eye);
    set_row(shadow->rows[1], terrain->pose.basis.z, terrain->size.z, eye);
    const squall_gpu_input inputs[] = {SQUALL_TEXTURE("terrain_shadow_map", &shadow->map),
                                       SQUALL_VALUE("terrain_shadow_rows", shadow->rows)};
    squall_gpu_share(context->gpu, inputs, SQUALL_COUNT(inputs));
    context->lighting |= SQUALL_WITH_TERRAIN_SHADOW;
}
