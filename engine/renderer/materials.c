#include "renderer/materials.h"

#include <string.h>

enum {
    ALL_LAYERS = SQUALL_WITH_FIRST_LAYER | SQUALL_WITH_FIRST_COMBINED | SQUALL_WITH_SECOND_LAYER |
                 SQUALL_WITH_THIRD_LAYER
};

static const float FLUTTER_METRES = 0.05F;

#define WRITES_DEPTH .depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .depth_write = true
#define ON_TOP(mode) .blend = (mode), .depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .decal = true
enum {
    SURFACE = ALL_LAYERS | SQUALL_WITH_SWAY,
    OPAQUE = SURFACE | SQUALL_WITH_NORMAL_MAP | SQUALL_WITH_FADING
};

static const struct {
    const char *fragment;
    unsigned variant; /* Those bits of a material's that matter. */
    squall_gpu_state state;
} passes[] = {
    /* What lies toward the sun beyond a map's depth is flattened onto its near side. */
    [SQUALL_PASS_SUN_SHADOW] = {"renderer/shadows.frag",
                                SQUALL_WITH_CUT_OUT,
                                {WRITES_DEPTH, .depth_clamp = true}},
    [SQUALL_PASS_LAMP_SHADOW] = {"renderer/shadows.frag", SQUALL_WITH_CUT_OUT, {WRITES_DEPTH}},
    [SQUALL_PASS_COVER] = {"renderer/cover_map.frag", 0, {.blend = SQUALL_GPU_MAX}},
    [SQUALL_PASS_OPAQUE] = {"renderer/models.frag", OPAQUE, {WRITES_DEPTH}},
    [SQUALL_PASS_CUT_OUT] = {"renderer/models.frag", OPAQUE | SQUALL_WITH_CUT_OUT, {WRITES_DEPTH}},
    [SQUALL_PASS_OVERLAY] = {"renderer/models.frag", SURFACE | SQUALL_WITH_OVERLAY, {ON_TOP(SQUALL_GPU_MIX)}},
    [SQUALL_PASS_UNLIT] = {"renderer/models_forward.frag",
                           SURFACE | SQUALL_WITH_CUT_OUT | SQUALL_WITH_LIT,
                           {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_EMISSIVE] = {"renderer/models_forward.frag",
                              SURFACE | SQUALL_WITH_CUT_OUT,
                              {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_BLEND] = {"renderer/models_forward.frag",
                           SURFACE | SQUALL_WITH_LIT,
                           {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_IMPOSTOR] = {"renderer/impostors_atlas.frag",
                              ALL_LAYERS | SQUALL_WITH_CUT_OUT,
                              {WRITES_DEPTH}},
};

/* As material.glsl weighs them. */
static const float combines[][4] = {
    [SQUALL_COMBINE_MULTIPLY] = {1, 0, 0, 1},
    [SQUALL_COMBINE_DOUBLE] = {2, 0, 0, 1},
    [SQUALL_COMBINE_ADD] = {0, 1, 0, 1},
    [SQUALL_COMBINE_MIX] = {0, 0, 1, 0},
};

static bool is_opaque(const squall_material *material)
{
    return material->blend == SQUALL_BLEND_OPAQUE || material->blend == SQUALL_BLEND_CUT_OUT;
}

static bool is_foliage(const squall_material *material)
{
    return (material->blend == SQUALL_BLEND_CUT_OUT) + material->two_sided + (material->sway > 0) >= 2;
}

static unsigned passes_of(const squall_material *material)
{
    bool opaque = is_opaque(material);
    bool glows = squall_color_luminance(material->emissive) > 0;
    bool special = material->unlit || material->unfogged;
    bool overlay = material->blend == SQUALL_BLEND_OVERLAY && !special;
    const bool takes[] = {
        [SQUALL_PASS_SUN_SHADOW] = opaque,
        [SQUALL_PASS_LAMP_SHADOW] = opaque && !glows && !material->unlit,
        [SQUALL_PASS_COVER] = opaque || material->blend == SQUALL_BLEND_ALPHA,
        [SQUALL_PASS_OPAQUE] = material->blend == SQUALL_BLEND_OPAQUE,
        [SQUALL_PASS_CUT_OUT] = material->blend == SQUALL_BLEND_CUT_OUT,
        [SQUALL_PASS_OVERLAY] = overlay,
        [SQUALL_PASS_UNLIT] = opaque && special,
        [SQUALL_PASS_EMISSIVE] = glows,
        [SQUALL_PASS_BLEND] = !opaque && !overlay,
        [SQUALL_PASS_IMPOSTOR] = opaque,
    };
    unsigned bits = 0;
    for (size_t pass = 0; pass < SQUALL_COUNT(takes); pass++)
        bits |= (unsigned)takes[pass] << pass;
    return bits;
}

static void map_layer(squall_gpu_material *material, int slot, const squall_material_layer *layer)
{
    float cosine = cosf(layer->rotation);
    float sine = sinf(layer->rotation);
    int set = layer->second_uv ? 2 : 0;
    material->layer_maps[slot][0][set] = cosine * layer->scale[0];
    material->layer_maps[slot][0][set + 1] = -sine * layer->scale[1];
    material->layer_maps[slot][1][set] = sine * layer->scale[0];
    material->layer_maps[slot][1][set + 1] = cosine * layer->scale[1];
    memcpy(material->layer_offsets[slot], layer->offset, sizeof layer->offset);
    memcpy(material->layer_combines[slot], combines[layer->combine], sizeof combines[0]);
}

squall_gpu_material squall_gpu_material_load(const squall_model *model, const squall_material *source,
                                             squall_texture_cache *textures,
                                             const squall_render_quality *quality)
{
    bool cut_out = source->blend == SQUALL_BLEND_CUT_OUT;
    squall_color color = squall_color_to_srgb(source->color);
    squall_gpu_material material = {
        .source = source,
        .color = {color.r, color.g, color.b, source->alpha},
        .sway = {source->sway, model->bounds.min.y,
                 1 / fmaxf(model->bounds.max.y - model->bounds.min.y, 0.01F),
                 is_foliage(source) ? fminf(FLUTTER_METRES, source->sway / 5) : 0},
        .layer_maps = {{{1, 0, 0, 0}, {0, 1, 0, 0}}},
        .variant = (cut_out ? SQUALL_WITH_CUT_OUT : 0U) | (source->sway > 0 ? SQUALL_WITH_SWAY : 0U) |
                   (source->blend == SQUALL_BLEND_OVERLAY ? SQUALL_WITH_OVERLAY : 0U) |
                   (source->unlit || source->blend == SQUALL_BLEND_MULTIPLY ? 0U : SQUALL_WITH_LIT),
        .passes = passes_of(source),
    };
    /* A layer whose picture cannot be had is left out. */
    int slot = 0;
    for (size_t i = 0; i < source->layer_count; i++) {
        const squall_material_layer *layer = &source->layers[i];
        squall_texture_use use = cut_out && i == 0 ? SQUALL_USE_CUT_OUT : SQUALL_USE_COLOR;
        material.layers[slot] = squall_texture_cache_get(textures, &layer->texture, use).texture;
        if (!material.layers[slot].id)
            continue;
        memset(material.layer_maps[slot], 0, sizeof material.layer_maps[slot]);
        map_layer(&material, slot, layer);
        if (slot == 0 && layer->combine != SQUALL_COMBINE_MULTIPLY)
            material.variant |= SQUALL_WITH_FIRST_COMBINED;
        material.variant |= (unsigned)SQUALL_WITH_FIRST_LAYER << slot++;
    }
    if (quality->normal_maps)
        material.normal_map =
            squall_texture_cache_get(textures, &source->maps[SQUALL_MAP_NORMAL].texture, SQUALL_USE_NORMALS)
                .texture;
    material.variant |= material.normal_map.id ? SQUALL_WITH_NORMAL_MAP : 0U;
    return material;
}

static squall_gpu_state state_for(const squall_material *source, squall_model_pass pass,
                                  const squall_batch_key *batch)
{
    squall_gpu_state state = passes[pass].state;
    state.clockwise = batch->mirrored;
    /* From either side, a one-sided roof stops light and rain. */
    state.cull = source->two_sided || pass < SQUALL_PASS_OPAQUE ? SQUALL_CULL_NONE : SQUALL_CULL_BACK;
    if (pass == SQUALL_PASS_BLEND && source->blend == SQUALL_BLEND_MULTIPLY)
        state.blend = SQUALL_GPU_MULTIPLY;
    if (pass == SQUALL_PASS_COVER) {
        /* The map holds what keeps the ground dry, what bounds a room, and what hides the sky. Leaves and
         * branches do only the last. */
        state.keep_channels[0] =
            !batch->catch_rain || source->sway > 0 || source->blend == SQUALL_BLEND_CUT_OUT;
        state.keep_channels[1] = source->blend != SQUALL_BLEND_OPAQUE || source->sway > 0;
        state.keep_channels[2] = source->blend == SQUALL_BLEND_ALPHA;
        state.keep_channels[3] = true;
    }
    return state;
}

void squall_gpu_material_bind(squall_render_context *context, const squall_gpu_material *material,
                              squall_model_pass kind, const squall_batch_key *batch,
                              const squall_frustum *frustum, squall_gpu_target target)
{
    const squall_material *source = material->source;
    squall_gpu_pass pass = squall_render_pass(context, "renderer/models.vert", passes[kind].fragment, target);
    pass.state = state_for(source, kind, batch);
    pass.variant |= (material->variant | (batch->fading ? SQUALL_WITH_FADING : 0U)) & passes[kind].variant;
    if (pass.variant & SQUALL_WITH_CUT_OUT)
        pass.variant |= material->variant & ALL_LAYERS;
    if (pass.variant & SQUALL_WITH_LIT) {
        pass.variant |= context->lighting | SQUALL_WITH_LAMPS;
        squall_lamps_add_to_pass(&context->lamps, &pass);
    }
    /* What glows or is unlit keeps its colour at any hour, and is not burnt out by the night's exposure. */
    bool glow = kind == SQUALL_PASS_EMISSIVE;
    float unlit = source->unlit;
    squall_color own_light = squall_color_scale(glow ? source->emissive : (squall_color){unlit, unlit, unlit},
                                                1 / context->exposure);
    const float white[] = {1, 1, 1, source->alpha};
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", frustum->drawn_clip),
                    SQUALL_ARRAY("material_color", glow ? white : material->color, 4),
                    SQUALL_VALUE("material_roughness", source->roughness),
                    SQUALL_FLOATS("material_foliage", is_foliage(source)),
                    SQUALL_VALUE("sway", material->sway), SQUALL_VALUE("layer_maps", material->layer_maps),
                    SQUALL_VALUE("layer_offsets", material->layer_offsets),
                    SQUALL_VALUE("layer_combines", material->layer_combines),
                    SQUALL_TEXTURE("first_layer", &material->layers[0]),
                    SQUALL_TEXTURE("second_layer", &material->layers[1]),
                    SQUALL_TEXTURE("third_layer", &material->layers[2]),
                    SQUALL_TEXTURE("normal_map", &material->normal_map), SQUALL_VALUE("own_light", own_light),
                    SQUALL_FLOATS("blending", !is_opaque(source), !glow && source->blend != SQUALL_BLEND_ADD,
                                  !source->unfogged, !glow && source->blend == SQUALL_BLEND_MULTIPLY));
    squall_gpu_bind(context->gpu, &pass);
}
