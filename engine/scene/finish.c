#include "scene/finish.h"

#include "scene/builder.h"

#include <string.h>

static float number_of(bool given, float value, const char *map)
{
    return given ? value : map ? 1 : 0;
}

squall_finish squall_finish_of(const squall_finish_desc *desc)
{
    squall_finish finish = {.has_transmission = desc->has_transmission, .transmission = desc->transmission};
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        finish.maps[map] = desc->maps[map].path;
    finish.has_roughness = desc->has_roughness || finish.maps[SQUALL_MAP_ROUGHNESS];
    finish.has_metalness = desc->has_metalness || finish.maps[SQUALL_MAP_METALNESS];
    finish.roughness = number_of(desc->has_roughness, desc->roughness, finish.maps[SQUALL_MAP_ROUGHNESS]);
    finish.metalness = number_of(desc->has_metalness, desc->metalness, finish.maps[SQUALL_MAP_METALNESS]);
    finish.glow = number_of(desc->has_glow, desc->glow, finish.maps[SQUALL_MAP_EMISSIVE]);
    return finish;
}

bool squall_finishes_alike(const squall_finish *a, const squall_finish *b)
{
    for (int map = 0; map < SQUALL_MAP_COUNT; map++)
        if (a->maps[map] && b->maps[map] ? strcmp(a->maps[map], b->maps[map]) != 0
                                         : a->maps[map] != b->maps[map])
            return false;
    return a->has_roughness == b->has_roughness && a->has_metalness == b->has_metalness &&
           a->has_transmission == b->has_transmission && a->roughness == b->roughness &&
           a->metalness == b->metalness && a->transmission == b->transmission && a->glow == b->glow;
}

void squall_finish_apply(const squall_finish *finish, squall_material *material)
{
    const char *const *maps = finish->maps;
    if (material->specular_glossiness && (finish->has_metalness || maps[SQUALL_MAP_ROUGHNESS])) {
        material->specular_glossiness = false;
        material->metalness = 0;
        material->maps[SQUALL_MAP_ROUGHNESS].texture = (squall_texture_source){0};
    }
    /* They lie where the first layer does. */
    squall_material_layer layer =
        material->layer_count ? material->layers[0] : squall_layer_of((squall_texture_source){0});
    for (int map = 0; map < SQUALL_MAP_COUNT; map++) {
        layer.texture = (squall_texture_source){.path = maps[map]};
        if (maps[map])
            material->maps[map] = layer;
    }
    if (finish->has_roughness)
        material->roughness = finish->roughness;
    if (finish->has_metalness)
        material->metalness = finish->metalness;
    if (finish->has_transmission)
        material->transmission = finish->transmission;
    if (maps[SQUALL_MAP_EMISSIVE])
        material->emissive = (squall_color){finish->glow, finish->glow, finish->glow};
    else
        material->glow += finish->glow;
}
