#include "renderer/material_look.h"

#include <string.h>

/* Both as in material.glsl. */
static const float SHADERS_CUTOFF = 0.5F, FAINTEST_GLASS = 0.1F;

/* What is smoother has no shape but that of its reflections, so it keeps its normal map at any quality. */
static const float POLISHED_ROUGHNESS = 0.35F;

static const float combines[][4] = {
    [SQUALL_COMBINE_MULTIPLY] = {1, 0, 0, 1},
    [SQUALL_COMBINE_DOUBLE] = {2, 0, 0, 1},
    [SQUALL_COMBINE_ADD] = {0, 1, 0, 1},
    [SQUALL_COMBINE_MIX] = {0, 0, 1, 0},
};

bool squall_material_is_glass(const squall_material *material)
{
    float least_metalness = material->maps[SQUALL_MAP_METALNESS].texture.path ? 0 : material->metalness;
    return material->transmission * (1 - least_metalness) >= FAINTEST_GLASS && !material->unlit &&
           (material->blend <= SQUALL_BLEND_CUT_OUT || material->blend == SQUALL_BLEND_ALPHA);
}

/* A wire fence is cut out and two-sided too. */
bool squall_material_is_foliage(const squall_material *material)
{
    bool cut_out = material->blend == SQUALL_BLEND_CUT_OUT;
    bool matt = material->metalness == 0 && !material->specular_glossiness && material->transmission == 0;
    return material->sway > 0 ? cut_out || material->two_sided : cut_out && material->two_sided && matt;
}

bool squall_material_emits(const squall_material *material)
{
    return material->glow > 0 || squall_color_luminance(material->emissive) > 0;
}

/* A picture that cannot be had is left out. */
static bool place(squall_material_look *look, int picture, const squall_material_layer *layer, float weight,
                  squall_cached_texture cached)
{
    if (!cached.texture.id)
        return false;
    float cosine = cosf(layer->rotation), sine = sinf(layer->rotation);
    look->pictures[picture] = cached.texture;
    look->values.places[picture] = (struct squall_picture_place){
        {cosine * layer->scale[0], sine * layer->scale[0], -sine * layer->scale[1], cosine * layer->scale[1]},
        {layer->offset[0], layer->offset[1]},
        layer->second_uv,
        weight};
    return true;
}

static bool load_map(squall_material_look *look, int picture, const squall_material_layer *map, float weight,
                     squall_texture_cache *textures)
{
    squall_texture_use use = picture == SQUALL_EMISSIVE_PICTURE ? SQUALL_USE_COLOR : SQUALL_USE_DATA;
    return place(look, picture, map, weight, squall_texture_cache_get(textures, &map->texture, use));
}

static void load_layers(squall_material_look *look, const squall_material *source,
                        squall_texture_cache *textures)
{
    int slot = 0, slots = SQUALL_MAX_LAYERS - (look->variant & SQUALL_WITH_GLASS ? 1 : 0);
    for (size_t i = 0; i < source->layer_count && slot < slots; i++) {
        const squall_material_layer *layer = &source->layers[i];
        squall_texture_request request = {&layer->texture, .use = SQUALL_USE_COLOR};
        if (i == 0 && look->variant & SQUALL_WITH_CUT_OUT)
            request.cutoff = source->alpha_cutoff / fmaxf(source->alpha, source->alpha_cutoff);
        if (!place(look, slot, layer, 1, squall_texture_cache_request(textures, &request)))
            continue;
        memcpy(look->values.combines[slot], combines[layer->combine], sizeof combines[0]);
        if (slot == 0 && layer->combine != SQUALL_COMBINE_MULTIPLY)
            look->variant |= SQUALL_WITH_FIRST_COMBINED;
        look->variant |= (unsigned)SQUALL_WITH_FIRST_LAYER << slot++;
    }
}

/* Roughness and metalness share a texture, which glTF's files hold ready. */
static bool load_finish(squall_material_look *look, const squall_material *source,
                        squall_texture_cache *textures)
{
    const squall_material_layer *roughness = &source->maps[SQUALL_MAP_ROUGHNESS];
    const squall_material_layer *metalness = &source->maps[SQUALL_MAP_METALNESS];
    const char *green = roughness->texture.path, *blue = metalness->texture.path;
    if (source->specular_glossiness || (green && blue && strcmp(green, blue) == 0))
        return load_map(look, SQUALL_FINISH_PICTURE, roughness, 1, textures);
    squall_texture_request request = {&roughness->texture, SQUALL_USE_DATA, .blue = &metalness->texture};
    return place(look, SQUALL_FINISH_PICTURE, green ? roughness : metalness, 1,
                 squall_texture_cache_request(textures, &request));
}

squall_material_look squall_material_look_load(const squall_material *source, squall_texture_cache *textures,
                                               const squall_render_quality *quality)
{
    const squall_material_layer *maps = source->maps;
    bool cut_out = source->blend == SQUALL_BLEND_CUT_OUT && source->alpha_cutoff > 0;
    bool glass = squall_material_is_glass(source);
    squall_material_look look = {
        .values = {squall_color_to_srgb(source->color),
                   source->alpha * (cut_out ? SHADERS_CUTOFF / source->alpha_cutoff : 1), source->roughness,
                   source->metalness, squall_material_is_foliage(source), source->transmission,
                   source->specular, source->specular_glossiness, source->emissive, .glow = source->glow},
        .variant = (cut_out ? SQUALL_WITH_CUT_OUT : 0U) | (glass ? SQUALL_WITH_GLASS : 0U)};
    load_layers(&look, source, textures);
    bool finish = load_finish(&look, source, textures);
    bool occlusion = load_map(&look, SQUALL_OCCLUSION_PICTURE, &maps[SQUALL_MAP_OCCLUSION],
                              source->occlusion_strength, textures);
    if (finish || occlusion || source->specular_glossiness)
        look.variant |= SQUALL_WITH_MAPS;
    if ((quality->normal_maps || finish || source->roughness < POLISHED_ROUGHNESS) &&
        load_map(&look, SQUALL_NORMAL_PICTURE, &maps[SQUALL_MAP_NORMAL], source->normal_scale, textures))
        look.variant |= SQUALL_WITH_NORMAL_MAP;
    if (glass)
        load_map(&look, SQUALL_TRANSMISSION_PICTURE, &maps[SQUALL_MAP_TRANSMISSION], 1, textures);
    if (squall_material_emits(source))
        load_map(&look, SQUALL_EMISSIVE_PICTURE, &maps[SQUALL_MAP_EMISSIVE], 1, textures);
    return look;
}

void squall_material_look_add_to_pass(const squall_material_look *look, const squall_gpu_texture *stand_in,
                                      squall_gpu_pass *pass)
{
    static const struct {
        const char *sampler;
        unsigned variant; /* The bit that reads it. */
    } samplers[SQUALL_MATERIAL_PICTURES] = {
        {"first_layer", SQUALL_WITH_FIRST_LAYER}, {"second_layer", SQUALL_WITH_SECOND_LAYER},
        {"third_layer", SQUALL_WITH_THIRD_LAYER}, {"normal_map", SQUALL_WITH_NORMAL_MAP},
        {"occlusion_map", SQUALL_WITH_MAPS},      {"finish_map", SQUALL_WITH_MAPS},
        {"third_layer", SQUALL_WITH_GLASS},       {"emissive_map", SQUALL_WITH_EMISSIVE},
    };
    SQUALL_PASS_ADD(pass, SQUALL_VALUE("material_values", look->values));
    for (size_t i = 0; i < SQUALL_COUNT(samplers); i++)
        if (pass->variant & samplers[i].variant)
            SQUALL_PASS_ADD(pass, SQUALL_TEXTURE(samplers[i].sampler,
                                                 look->pictures[i].id ? &look->pictures[i] : stand_in));
}
