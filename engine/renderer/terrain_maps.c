#include "renderer/terrain_maps.h"

#include <string.h>

enum { MOST_TEXELS = 2048, WEIGHTS_TO_A_LAYER = 4, SAMPLE_RUN = 128 };
/* Ground is seen at a slant, which blurs it unless the filter allows for that. So other filters are told
 * that a pixel is smaller. */
static const float SLANT_SHARPNESS = 0.45F;

/* Materials' coordinates wrap at this many repeats, which terrain.frag's turned copy needs. */
static const double WRAP_REPEATS = 5;

static bool lay_axis(squall_terrain_axis *axis, const squall_host *host, const float *lines,
                     size_t line_count, float size, float paint_pixels)
{
    float from = fmaxf(-size / 2, lines[0]);
    float to = fminf(size / 2, lines[line_count - 1]);
    size_t even = 0;
    for (size_t i = 0; i < line_count; i++)
        even += lines[i] >= from && lines[i] <= to;
    even = (size_t)squall_clamp(fmaxf((float)even, paint_pixels), 2, MOST_TEXELS);
    axis->places = squall_alloc(host, line_count + even, sizeof *axis->places);
    if (!axis->places)
        return false;
    for (size_t i = 0; lines[i] < from; i++)
        axis->places[axis->count++] = lines[i];
    for (size_t i = 0; i < even; i++)
        axis->places[axis->count++] = fminf(squall_mix(from, to, (float)i / (float)(even - 1)), to);
    for (size_t i = 0; i < line_count; i++)
        if (lines[i] > to)
            axis->places[axis->count++] = lines[i];
    return true;
}

float squall_terrain_axis_coordinate(const squall_terrain_axis *axis, float place)
{
    size_t low = 0;
    size_t high = axis->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(axis->places[middle] <= place ? &low : &high) = middle;
    }
    float share = (place - axis->places[low]) / fmaxf(axis->places[high] - axis->places[low], 1e-6F);
    return ((float)low + share + 0.5F) / (float)axis->count;
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(share * 255 + 0.5F);
}

typedef struct bake_job {
    const squall_terrain_maps *maps;
    const squall_terrain *terrain;
    squall_rectangle part;
    uint8_t *texels; /* The first plane takes the normals, and the rest the weights. */
} bake_job;

static void bake_rows(void *data, size_t first, size_t end)
{
    const bake_job *job = data;
    const squall_terrain *terrain = job->terrain;
    size_t width = (size_t)job->part.width, plane = 4 * width * (size_t)job->part.height;
    const float *x = job->maps->x.places + job->part.x, *z = job->maps->z.places + job->part.y;
    uint8_t *texel = job->texels + 4 * width * first;
    squall_terrain_sample samples[SAMPLE_RUN];
    for (size_t row = first; row < end; row++) {
        for (size_t column = 0; column < width; column++, texel += 4) {
            if (column % SAMPLE_RUN == 0)
                squall_terrain_sample_row(terrain, x + column,
                                          width - column < SAMPLE_RUN ? width - column : SAMPLE_RUN, z[row],
                                          samples);
            const squall_terrain_sample *sample = &samples[column % SAMPLE_RUN];
            squall_vec3 normal = squall_basis_apply(&terrain->pose.basis, sample->normal);
            texel[0] = to_byte(0.5F + 0.5F * normal.x);
            texel[1] = to_byte(0.5F + 0.5F * normal.y);
            texel[2] = to_byte(0.5F + 0.5F * normal.z);
            for (size_t i = 0; i < terrain->material_count; i++)
                texel[(1 + i / WEIGHTS_TO_A_LAYER) * plane + i % WEIGHTS_TO_A_LAYER] =
                    to_byte(sample->weights[i]);
        }
    }
}

static size_t layer_count(const squall_terrain *terrain)
{
    return (terrain->material_count + WEIGHTS_TO_A_LAYER - 1) / WEIGHTS_TO_A_LAYER;
}

static bool bake(squall_terrain_maps *maps, squall_gpu *gpu, const squall_terrain *terrain,
                 squall_rectangle part)
{
    size_t layers = layer_count(terrain), plane = 4 * (size_t)part.width * (size_t)part.height;
    bake_job job = {maps, terrain, part, squall_alloc(&gpu->host, 1 + layers, plane)};
    if (!job.texels)
        return false;
    squall_run_jobs(&gpu->host, bake_rows, &job, (size_t)part.height);
    squall_gpu_texture_write_part(gpu, &maps->normals, 0, part, job.texels);
    for (size_t layer = 0; layer < layers; layer++)
        squall_gpu_texture_write_part(gpu, &maps->weights, (int)layer, part,
                                      job.texels + (1 + layer) * plane);
    squall_free(&gpu->host, job.texels);
    return true;
}

/* The nearest. */
static int texel_at(const squall_terrain_axis *axis, float place)
{
    float count = (float)axis->count;
    return (int)squall_clamp(squall_terrain_axis_coordinate(axis, place) * count, 0, count - 1);
}

bool squall_terrain_maps_update(squall_terrain_maps *maps, squall_gpu *gpu, const squall_terrain *terrain,
                                const squall_box *box)
{
    int x = texel_at(&maps->x, box->min.x), y = texel_at(&maps->z, box->min.z);
    return bake(maps, gpu, terrain,
                (squall_rectangle){x, y, texel_at(&maps->x, box->max.x) + 1 - x,
                                   texel_at(&maps->z, box->max.z) + 1 - y});
}

bool squall_terrain_maps_init(squall_terrain_maps *maps, squall_gpu *gpu, const squall_terrain *terrain)
{
    if (!lay_axis(&maps->x, &gpu->host, terrain->x, terrain->columns, terrain->size.x,
                  fmaxf((float)terrain->paint.width, (float)terrain->path_columns)) ||
        !lay_axis(&maps->z, &gpu->host, terrain->z, terrain->rows, terrain->size.z,
                  fmaxf((float)terrain->paint.height, (float)terrain->path_rows)))
        return false;
    squall_gpu_texture_desc desc = {.width = (int)maps->x.count, .height = (int)maps->z.count};
    squall_gpu_texture_make(gpu, &maps->normals, desc);
    desc.kind = SQUALL_TEXTURE_ARRAY;
    desc.layers = (int)layer_count(terrain);
    if (desc.layers)
        squall_gpu_texture_make(gpu, &maps->weights, desc);
    return bake(maps, gpu, terrain, (squall_rectangle){0, 0, desc.width, desc.height});
}

bool squall_terrain_maps_load_textures(squall_terrain_maps *maps, const squall_terrain *terrain,
                                       squall_texture_cache *textures, const squall_render_quality *quality)
{
    maps->layers[0] = squall_texture_cache_get(textures, &terrain->texture, SQUALL_USE_COLOR).texture;
    maps->layers[1] = squall_texture_cache_get(textures, &terrain->detail, SQUALL_USE_COLOR).texture;
    return squall_terrain_pictures_load(&maps->materials, terrain, textures, quality);
}

void squall_terrain_maps_free(squall_terrain_maps *maps, squall_gpu *gpu)
{
    squall_gpu_texture_free(gpu, &maps->normals);
    squall_gpu_texture_free(gpu, &maps->weights);
    squall_terrain_pictures_free(&maps->materials, gpu);
    squall_free(&gpu->host, maps->x.places);
    squall_free(&gpu->host, maps->z.places);
    *maps = (squall_terrain_maps){0};
}

void squall_terrain_maps_add_to_pass(const squall_terrain_maps *maps, const squall_terrain *terrain,
                                     const squall_render_quality *quality, squall_point eye,
                                     squall_terrain_uniforms *uniforms, squall_gpu_pass *pass)
{
    squall_vec3 size = terrain->size;
    const float *tile = terrain->detail_tile;
    *uniforms = (squall_terrain_uniforms){
        .layer_places = {{(float)(eye.x / size.x + 0.5), (float)(eye.z / size.z + 0.5), 1 / size.x,
                          1 / size.z},
                         {(float)squall_wrap((eye.x + size.x / 2) / tile[0], 1),
                          (float)squall_wrap((eye.z + size.z / 2) / tile[1], 1), 1 / tile[0], 1 / tile[1]}},
        .terrain_color = squall_color_to_srgb(terrain->color),
        .slant_sharpness = quality->texture_filter == SQUALL_FILTER_ANISOTROPIC ? 1 : SLANT_SHARPNESS,
        .map_coarseness =
            squall_smoothstep(1, 5, terrain->paint.pixels ? size.x / (float)terrain->paint.width : 0),
    };
    for (size_t i = 0; i < terrain->material_count; i++) {
        const squall_terrain_material *material = terrain->materials[i];
        const float place[] = {(float)squall_wrap(eye.x / material->tile, WRAP_REPEATS),
                               (float)squall_wrap(eye.z / material->tile, WRAP_REPEATS), 1 / material->tile,
                               material->roughness};
        memcpy(uniforms->material_places[i], place, sizeof place);
    }
    pass->variant |= (maps->layers[0].id ? SQUALL_WITH_FIRST_LAYER : 0U) |
                     (maps->layers[1].id ? SQUALL_WITH_SECOND_LAYER : 0U) |
                     (maps->materials.finishes.id ? SQUALL_WITH_MAPS : 0U) |
                     (terrain->material_count ? SQUALL_WITH_MATERIALS : 0U) |
                     (terrain->material_count > WEIGHTS_TO_A_LAYER ? SQUALL_WITH_MANY_MATERIALS : 0U);
#define UNIFORM(name) SQUALL_VALUE(#name, uniforms->name)
    SQUALL_PASS_ADD(
        pass, UNIFORM(layer_places), UNIFORM(material_places), UNIFORM(terrain_color),
        UNIFORM(slant_sharpness), UNIFORM(map_coarseness), SQUALL_TEXTURE("first_layer", &maps->layers[0]),
        SQUALL_TEXTURE("second_layer", &maps->layers[1]), SQUALL_TEXTURE("normal_map", &maps->normals),
        SQUALL_TEXTURE("material_weights", &maps->weights),
        SQUALL_TEXTURE("material_colors", &maps->materials.colors),
        SQUALL_TEXTURE("material_finishes", &maps->materials.finishes),
        SQUALL_TEXTURE("material_glows", &maps->materials.glows),
        SQUALL_VALUE("brightest_glow", maps->materials.brightest_glow));
}
