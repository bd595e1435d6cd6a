#include "renderer/materials.h"

#include <string.h>

enum {
    ALL_LAYERS = SQUALL_WITH_FIRST_LAYER | SQUALL_WITH_FIRST_COMBINED | SQUALL_WITH_SECOND_LAYER |
                 SQUALL_WITH_THIRD_LAYER
};

static const float FLUTTER_METRES = 0.05F;

static const struct {
    squall_program_kind program;
    unsigned features; /* Those of a dressing that matter. */
} passes[] = {
    [SQUALL_PASS_SHADOW] = {SQUALL_PROGRAM_MODEL_SHADOW, SQUALL_WITH_CUT_OUT},
    [SQUALL_PASS_LAMP_SHADOW] = {SQUALL_PROGRAM_MODEL_SHADOW, SQUALL_WITH_CUT_OUT},
    [SQUALL_PASS_COVER] = {SQUALL_PROGRAM_MODEL_COVER, 0},
    [SQUALL_PASS_OPAQUE] = {SQUALL_PROGRAM_MODEL, ALL_LAYERS | SQUALL_WITH_SWAY | SQUALL_WITH_NORMAL_MAP},
    [SQUALL_PASS_CUT_OUT] = {SQUALL_PROGRAM_MODEL,
                             ALL_LAYERS | SQUALL_WITH_CUT_OUT | SQUALL_WITH_SWAY | SQUALL_WITH_NORMAL_MAP},
    [SQUALL_PASS_OVERLAY] = {SQUALL_PROGRAM_MODEL, ALL_LAYERS | SQUALL_WITH_OVERLAY | SQUALL_WITH_SWAY},
    [SQUALL_PASS_UNLIT] = {SQUALL_PROGRAM_MODEL_BLEND,
                           ALL_LAYERS | SQUALL_WITH_CUT_OUT | SQUALL_WITH_SWAY | SQUALL_WITH_LIT},
    [SQUALL_PASS_GLOW] = {SQUALL_PROGRAM_MODEL_BLEND, ALL_LAYERS | SQUALL_WITH_CUT_OUT | SQUALL_WITH_SWAY},
    [SQUALL_PASS_BLEND] = {SQUALL_PROGRAM_MODEL_BLEND, ALL_LAYERS | SQUALL_WITH_SWAY | SQUALL_WITH_LIT},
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

bool squall_material_is_watertight(const squall_material *material)
{
    return material->sway == 0 && material->blend != SQUALL_BLEND_CUT_OUT;
}

bool squall_material_is_solid(const squall_material *material)
{
    return material->blend == SQUALL_BLEND_OPAQUE && material->sway == 0;
}

static unsigned passes_of(const squall_material *material)
{
    bool opaque = is_opaque(material);
    bool glows = squall_color_luminance(material->emissive) > 0;
    bool special = material->unlit || material->unfogged;
    bool overlay = material->blend == SQUALL_BLEND_OVERLAY && !special;
    const bool takes[] = {
        [SQUALL_PASS_SHADOW] = opaque,
        [SQUALL_PASS_LAMP_SHADOW] = opaque && !glows && !material->unlit,
        [SQUALL_PASS_COVER] = opaque || material->blend == SQUALL_BLEND_ALPHA,
        [SQUALL_PASS_OPAQUE] = material->blend == SQUALL_BLEND_OPAQUE,
        [SQUALL_PASS_CUT_OUT] = material->blend == SQUALL_BLEND_CUT_OUT,
        [SQUALL_PASS_OVERLAY] = overlay,
        [SQUALL_PASS_UNLIT] = opaque && special,
        [SQUALL_PASS_GLOW] = glows,
        [SQUALL_PASS_BLEND] = !opaque && !overlay,
    };
    unsigned bits = 0;
    for (size_t pass = 0; pass < SQUALL_COUNT(takes); pass++)
        bits |= (unsigned)takes[pass] << pass;
    return bits;
}

static void map_layer(squall_dressing *dressing, int slot, const squall_material_layer *layer)
{
    float cosine = cosf(layer->rotation);
    float sine = sinf(layer->rotation);
    int set = layer->second_uv ? 2 : 0;
    dressing->layer_maps[slot][0][set] = cosine * layer->scale[0];
    dressing->layer_maps[slot][0][set + 1] = -sine * layer->scale[1];
    dressing->layer_maps[slot][1][set] = sine * layer->scale[0];
    dressing->layer_maps[slot][1][set + 1] = cosine * layer->scale[1];
    memcpy(dressing->layer_offsets[slot], layer->offset, sizeof layer->offset);
    memcpy(dressing->layer_combines[slot], combines[layer->combine], sizeof combines[0]);
}

squall_dressing squall_material_dress(const squall_material *material, squall_skins *skins)
{
    bool cut_out = material->blend == SQUALL_BLEND_CUT_OUT;
    squall_dressing dressing = {
        .layer_maps = {{{1, 0, 0, 0}, {0, 1, 0, 0}}},
        .features = (cut_out ? SQUALL_WITH_CUT_OUT : 0U) | (material->sway > 0 ? SQUALL_WITH_SWAY : 0U) |
                    (material->blend == SQUALL_BLEND_OVERLAY ? SQUALL_WITH_OVERLAY : 0U) |
                    (material->unlit || material->blend == SQUALL_BLEND_MULTIPLY ? 0U : SQUALL_WITH_LIT),
        .passes = passes_of(material),
    };
    /* A layer whose picture cannot be had is left out. */
    int slot = 0;
    for (size_t i = 0; i < material->layer_count; i++) {
        const squall_material_layer *layer = &material->layers[i];
        dressing.layers[slot] = squall_skins_get(skins, &layer->texture,
                                                 cut_out && i == 0 ? SQUALL_SKIN_CUT_OUT : SQUALL_SKIN_COLOR);
        if (!dressing.layers[slot])
            continue;
        memset(dressing.layer_maps[slot], 0, sizeof dressing.layer_maps[slot]);
        map_layer(&dressing, slot, layer);
        if (slot == 0 && layer->combine != SQUALL_COMBINE_MULTIPLY)
            dressing.features |= SQUALL_WITH_FIRST_COMBINED;
        dressing.features |= (unsigned)SQUALL_WITH_FIRST_LAYER << slot++;
    }
    if (skins->quality->level > SQUALL_QUALITY_LOW)
        dressing.normal_map = squall_skins_get(skins, &material->normal_map, SQUALL_SKIN_NORMALS);
    dressing.features |= dressing.normal_map ? SQUALL_WITH_NORMAL_MAP : 0U;
    return dressing;
}

static unsigned features_for(const squall_take *take, squall_model_pass pass, const squall_dressing *dressing,
                             bool fading)
{
    unsigned features = dressing->features & passes[pass].features;
    if (fading && (pass == SQUALL_PASS_OPAQUE || pass == SQUALL_PASS_CUT_OUT))
        features |= SQUALL_WITH_FADING;
    if (features & SQUALL_WITH_CUT_OUT)
        features |= dressing->features & ALL_LAYERS;
    if (features & SQUALL_WITH_LIT)
        features |= take->lighting_features | SQUALL_WITH_LAMPS;
    return features;
}

static void set_blending(const squall_take *take, GLuint program, squall_model_pass pass,
                         const squall_material *material)
{
    bool glow = pass == SQUALL_PASS_GLOW;
    bool multiply = !glow && material->blend == SQUALL_BLEND_MULTIPLY;
    const float blending[] = {!is_opaque(material), !glow && material->blend != SQUALL_BLEND_ADD,
                              !material->unfogged, multiply};
    squall_uniform_vec4s(take->device, program, "blending", blending, 1);
    /* What glows or is unlit keeps its colour at any hour, and is not burnt out by the night's exposure. */
    float unlit = material->unlit;
    squall_uniform_color(take->device, program, "own_light",
                         squall_color_scale(glow ? material->emissive : (squall_color){unlit, unlit, unlit},
                                            1 / take->exposure));
    take->gl->BlendFunc(multiply ? GL_DST_COLOR : GL_ONE, multiply ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA);
}

static void set_look(const squall_take *take, GLuint program, squall_model_pass pass,
                     const squall_material *material, const squall_dressing *dressing)
{
    const squall_device *device = take->device;
    squall_color color =
        pass == SQUALL_PASS_GLOW ? (squall_color){1, 1, 1} : squall_color_to_srgb(material->color);
    squall_uniform_vec4s(device, program, "material_color",
                         (float[]){color.r, color.g, color.b, material->alpha}, 1);
    squall_uniform_float(device, program, "material_roughness", material->roughness);
    squall_uniform_float(device, program, "material_foliage", is_foliage(material));

    squall_uniform_vec4s(device, program, "layer_maps", dressing->layer_maps, 2 * SQUALL_MAX_LAYERS);
    squall_uniform_vec4s(device, program, "layer_offsets", dressing->layer_offsets, SQUALL_MAX_LAYERS);
    squall_uniform_vec4s(device, program, "layer_combines", dressing->layer_combines, SQUALL_MAX_LAYERS);
    for (int i = 0; i < SQUALL_MAX_LAYERS && dressing->layers[i]; i++)
        squall_device_bind_texture(device, SQUALL_UNIT_FIRST_LAYER + i, dressing->layers[i]);
    if (dressing->normal_map)
        squall_device_bind_texture(device, SQUALL_UNIT_NORMAL_MAP, dressing->normal_map);
}

GLuint squall_material_use(squall_take *take, const squall_lens *lens, squall_model_pass pass,
                           const squall_model *model, const squall_material *material,
                           const squall_dressing *dressing, bool fading)
{
    unsigned features = features_for(take, pass, dressing, fading);
    GLuint program = squall_take_use(take, passes[pass].program, features, lens);
    if (!program)
        return 0;
    if (features || lens->purpose == SQUALL_LENS_CAMERA)
        set_look(take, program, pass, material, dressing);
    if (features & SQUALL_WITH_SWAY) {
        const float sway[] = {material->sway, model->bounds.min.y,
                              1 / fmaxf(model->bounds.max.y - model->bounds.min.y, 0.01F),
                              is_foliage(material) ? fminf(FLUTTER_METRES, material->sway / 5) : 0};
        squall_uniform_vec4s(take->device, program, "sway", sway, 1);
    }
    if (passes[pass].program == SQUALL_PROGRAM_MODEL_BLEND)
        set_blending(take, program, pass, material);
    /* From either side, a one-sided roof stops light and rain. */
    (material->two_sided || lens->purpose != SQUALL_LENS_CAMERA ? take->gl->Disable
                                                                : take->gl->Enable)(GL_CULL_FACE);
    return program;
}
