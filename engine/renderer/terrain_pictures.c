#include "renderer/terrain_pictures.h"

#include "base/random.h"

enum { LARGEST_SIDE = 1024, RED = 0, GREEN, BLUE, ALPHA };

/* One layer, as it is put together. */
typedef struct packing {
    squall_texture_cache *textures;
    squall_picture layer;
} packing;

/* Fills channels of the layer from a picture. Without the picture they take `absent`. */
static void pack(packing *work, const squall_texture_source *source, squall_texture_use use, uint8_t absent,
                 squall_channel_copy copy)
{
    uint8_t plain[] = {absent, absent, absent, absent};
    squall_picture picture;
    bool decoded = squall_texture_cache_decode(work->textures, source, &picture);
    if (!decoded)
        picture = (squall_picture){1, 1, false, plain};
    while (picture.width >= 2 * work->layer.width && picture.height >= 2 * work->layer.height)
        squall_mipmap_halve(&picture, use == SQUALL_USE_COLOR, false);
    squall_mipmap_stretch(&picture, &work->layer, copy);
    if (decoded)
        squall_free(&work->textures->gpu->host, picture.pixels);
}

static void pack_color(packing *work, const squall_texture_source *source, squall_color tint)
{
    tint = squall_color_to_srgb(tint);
    pack(work, source, SQUALL_USE_COLOR, UINT8_MAX,
         (squall_channel_copy){RED, RED, 3, {tint.r, tint.g, tint.b}});
}

static void pack_number(packing *work, const squall_texture_source *source, int from, int to, float factor)
{
    pack(work, source, SQUALL_USE_DATA, UINT8_MAX, (squall_channel_copy){from, to, 1, {factor}});
}

static void upload(const packing *work, squall_gpu_texture *array, squall_texture_use use, size_t layer,
                   size_t layers)
{
    squall_gpu_texture_desc desc = {SQUALL_TEXTURE_ARRAY, .layers = (int)layers, .repeat_u = true,
                                    .repeat_v = true};
    squall_texture_cache_upload(work->textures, array, desc, (int)layer, work->layer, use, 0);
}

static void add_material(packing *work, squall_terrain_pictures *pictures, const squall_terrain *terrain,
                         size_t index, bool finished)
{
    const squall_terrain_material *material = terrain->materials[index];
    const squall_texture_source *maps = material->maps;
    pack_color(work, &material->texture, material->color);
    if (finished)
        pack_number(work, &maps[SQUALL_MAP_METALNESS], BLUE, ALPHA, material->metalness);
    upload(work, &pictures->colors, SQUALL_USE_COLOR, index, terrain->material_count);
    if (finished) {
        pack(work, &maps[SQUALL_MAP_NORMAL], SQUALL_USE_DATA, 128,
             (squall_channel_copy){RED, RED, 2, {1, 1}});
        pack_number(work, &maps[SQUALL_MAP_ROUGHNESS], GREEN, BLUE, 1);
        pack_number(work, &maps[SQUALL_MAP_OCCLUSION], RED, ALPHA, 1);
        upload(work, &pictures->finishes, SQUALL_USE_DATA, index, terrain->material_count);
    }
    if (pictures->brightest_glow > 0) {
        bool mapped = maps[SQUALL_MAP_EMISSIVE].path;
        pack_color(work, mapped ? &maps[SQUALL_MAP_EMISSIVE] : &material->texture,
                   squall_color_scale(mapped ? (squall_color){1, 1, 1} : material->color,
                                      material->glow / pictures->brightest_glow));
        upload(work, &pictures->glows, SQUALL_USE_COLOR, index, terrain->material_count);
    }
}

bool squall_terrain_pictures_load(squall_terrain_pictures *pictures, const squall_terrain *terrain,
                                  squall_texture_cache *textures, const squall_render_quality *quality)
{
    bool finished = quality->normal_maps;
    float brightest = 0;
    uint64_t key = quality->level;
    for (size_t i = 0; i < terrain->material_count; i++) {
        const squall_terrain_material *material = terrain->materials[i];
        const float numbers[] = {material->metalness, material->glow};
        key += squall_texture_cache_digest(textures, &material->texture);
        key = squall_hash_bytes(key, &material->color, sizeof material->color);
        key = squall_hash_bytes(key, numbers, sizeof numbers);
        for (int map = 0; map < SQUALL_MAP_COUNT; map++)
            key = squall_hash(key + squall_texture_cache_digest(textures, &material->maps[map]));
        finished |= material->metalness > 0 || material->maps[SQUALL_MAP_ROUGHNESS].path ||
                    material->maps[SQUALL_MAP_OCCLUSION].path;
        brightest = fmaxf(brightest, material->glow);
    }
    if (!terrain->material_count)
        squall_terrain_pictures_free(pictures, textures->gpu);
    if (!terrain->material_count || key == pictures->key)
        return true;
    int side = quality->texture_side < LARGEST_SIDE ? quality->texture_side : LARGEST_SIDE;
    packing work = {textures,
                    {side, side, false, squall_alloc(&textures->gpu->host, (size_t)side * (size_t)side, 4)}};
    if (!work.layer.pixels)
        return false;
    squall_terrain_pictures_free(pictures, textures->gpu);
    *pictures = (squall_terrain_pictures){.brightest_glow = brightest, .key = key};
    for (size_t i = 0; i < terrain->material_count; i++)
        add_material(&work, pictures, terrain, i, finished);
    squall_free(&textures->gpu->host, work.layer.pixels);
    return true;
}

void squall_terrain_pictures_free(squall_terrain_pictures *pictures, squall_gpu *gpu)
{
    squall_gpu_texture_free(gpu, &pictures->colors);
    squall_gpu_texture_free(gpu, &pictures->finishes);
    squall_gpu_texture_free(gpu, &pictures->glows);
    *pictures = (squall_terrain_pictures){0};
}
