#include "renderer/materials.h"

#include "renderer/gpu_scene.h"

#include <string.h>

static const float FLUTTER_METRES = 0.05F;
/* Glass that is rougher than this blurs what is behind it. */
static const float FROSTED_ROUGHNESS = 0.12F;

#define WRITES_DEPTH .depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .depth_write = true
#define ON_TOP(mode) .blend = (mode), .depth_test = SQUALL_DEPTH_LESS_OR_EQUAL, .decal = true
enum {
    LAYERS = SQUALL_WITH_FIRST_LAYER | SQUALL_WITH_FIRST_COMBINED | SQUALL_WITH_SECOND_LAYER |
             SQUALL_WITH_THIRD_LAYER,
    HOLES = SQUALL_WITH_CUT_OUT | SQUALL_WITH_GLASS,
    SURFACE = LAYERS | SQUALL_WITH_SWAY,
    DETAILED = SURFACE | SQUALL_WITH_NORMAL_MAP | SQUALL_WITH_MAPS,
};

static const struct {
    const char *fragment;
    unsigned variant; /* Those bits of a material's that matter. */
    squall_gpu_state state;
} passes[] = {
    /* What lies toward the sun beyond a map's depth is flattened onto its near side. */
    [SQUALL_PASS_SUN_SHADOW] = {"renderer/shadows.frag", HOLES, {WRITES_DEPTH, .depth_clamp = true}},
    [SQUALL_PASS_LAMP_SHADOW] = {"renderer/shadows.frag", HOLES, {WRITES_DEPTH}},
    [SQUALL_PASS_COVER] = {"renderer/cover_map.frag", 0, {.blend = SQUALL_GPU_MAX}},
    [SQUALL_PASS_OPAQUE] = {"renderer/models.frag", DETAILED | SQUALL_WITH_FADING, {WRITES_DEPTH}},
    [SQUALL_PASS_CUT_OUT] = {"renderer/models.frag", DETAILED | SQUALL_WITH_FADING | HOLES, {WRITES_DEPTH}},
    [SQUALL_PASS_OVERLAY] = {"renderer/models.frag", SURFACE | SQUALL_WITH_OVERLAY, {ON_TOP(SQUALL_GPU_MIX)}},
    [SQUALL_PASS_UNLIT] = {"renderer/models_forward.frag",
                           SURFACE | SQUALL_WITH_CUT_OUT | SQUALL_WITH_LIT,
                           {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_EMISSIVE] = {"renderer/models_emissive.frag",
                              SURFACE | SQUALL_WITH_CUT_OUT | SQUALL_WITH_EMISSIVE,
                              {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_FROSTED] = {"renderer/models_frosted.frag",
                             SURFACE | HOLES,
                             {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_TINTED] = {"renderer/models_glass.frag", SURFACE | HOLES, {ON_TOP(SQUALL_GPU_MULTIPLY)}},
    [SQUALL_PASS_BLEND] = {"renderer/models_forward.frag",
                           DETAILED | HOLES | SQUALL_WITH_LIT,
                           {ON_TOP(SQUALL_GPU_PREMULTIPLIED)}},
    [SQUALL_PASS_BLENDED_DEPTH] = {"renderer/shadows.frag", SQUALL_WITH_SWAY, {WRITES_DEPTH}},
    [SQUALL_PASS_IMPOSTOR] = {"renderer/impostors_atlas.frag", LAYERS, {WRITES_DEPTH}},
};

static bool is_unblended(const squall_material *material)
{
    return material->blend == SQUALL_BLEND_OPAQUE || material->blend == SQUALL_BLEND_CUT_OUT;
}

/* A map of its own picks out the parts that glow, such as a dial, and the rest is as solid as ever. */
static bool glows_all_over(const squall_material *material)
{
    const char *map = material->maps[SQUALL_MAP_EMISSIVE].texture.path;
    const char *picture = material->layer_count ? material->layers[0].texture.path : NULL;
    return squall_material_emits(material) &&
           (!map || material->glow > 0 || (picture && strcmp(map, picture) == 0));
}

static unsigned passes_of(const squall_material *material)
{
    const squall_material_layer *maps = material->maps;
    bool glass = squall_material_is_glass(material);
    bool framed = maps[SQUALL_MAP_TRANSMISSION].texture.path || maps[SQUALL_MAP_METALNESS].texture.path;
    bool solid = is_unblended(material) && (!glass || framed); /* In some part. */
    bool holed = glass || material->blend == SQUALL_BLEND_CUT_OUT;
    bool frosted = glass && material->roughness > FROSTED_ROUGHNESS;
    bool special = material->unlit || material->unfogged;
    bool overlay = material->blend == SQUALL_BLEND_OVERLAY && !special;
    const bool takes[] = {
        [SQUALL_PASS_SUN_SHADOW] = solid,
        [SQUALL_PASS_LAMP_SHADOW] = solid && !glows_all_over(material) && !material->unlit,
        [SQUALL_PASS_COVER] = is_unblended(material) || material->blend == SQUALL_BLEND_ALPHA,
        [SQUALL_PASS_OPAQUE] = solid && !holed,
        [SQUALL_PASS_CUT_OUT] = solid && holed,
        [SQUALL_PASS_OVERLAY] = overlay,
        [SQUALL_PASS_UNLIT] = solid && special,
        [SQUALL_PASS_EMISSIVE] = squall_material_emits(material),
        [SQUALL_PASS_FROSTED] = frosted,
        [SQUALL_PASS_TINTED] = glass && !frosted,
        [SQUALL_PASS_BLEND] = glass || (!solid && !overlay),
        [SQUALL_PASS_BLENDED_DEPTH] = glass || (!solid && !overlay),
        [SQUALL_PASS_IMPOSTOR] = solid,
    };
    unsigned bits = 0;
    for (size_t pass = 0; pass < SQUALL_COUNT(takes); pass++)
        bits |= (unsigned)takes[pass] << pass;
    return bits;
}

squall_gpu_material squall_gpu_material_load(const squall_model *model, const squall_material *source,
                                             squall_texture_cache *textures,
                                             const squall_render_quality *quality)
{
    squall_gpu_material material = {
        source,
        squall_material_look_load(source, textures, quality),
        {source->sway, model->bounds.min.y, 1 / fmaxf(model->bounds.max.y - model->bounds.min.y, 0.01F),
         squall_material_is_foliage(source) ? fminf(FLUTTER_METRES, source->sway / 5) : 0},
        passes_of(source),
    };
    material.look.variant |= SQUALL_WITH_EMISSIVE | (source->sway > 0 ? SQUALL_WITH_SWAY : 0U) |
                             (source->blend == SQUALL_BLEND_OVERLAY ? SQUALL_WITH_OVERLAY : 0U) |
                             (source->unlit || source->blend == SQUALL_BLEND_MULTIPLY ? 0U : SQUALL_WITH_LIT);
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
        state.keep_channels[2] = source->blend == SQUALL_BLEND_ALPHA || squall_material_is_glass(source);
        state.keep_channels[3] = true;
    }
    return state;
}

bool squall_gpu_materials_draw_alike(const squall_gpu_material *a, const squall_gpu_material *b,
                                     squall_model_pass pass, const squall_batch_key *batch)
{
    if (pass > SQUALL_PASS_COVER || (a->look.variant | b->look.variant) & passes[pass].variant)
        return false;
    squall_gpu_state first = state_for(a->source, pass, batch), second = state_for(b->source, pass, batch);
    return memcmp(first.keep_channels, second.keep_channels, sizeof first.keep_channels) == 0;
}

void squall_gpu_material_bind(squall_render_context *context, const squall_gpu_material *material,
                              squall_model_pass kind, const squall_batch_key *batch,
                              const squall_gpu_texture *poses, const squall_frustum *frustum,
                              squall_gpu_target target)
{
    const squall_material *source = material->source;
    squall_gpu_pass pass = squall_render_pass(context, "renderer/models.vert", passes[kind].fragment, target);
    pass.state = state_for(source, kind, batch);
    pass.may_lag =
        kind <= SQUALL_PASS_LAMP_SHADOW || kind == SQUALL_PASS_EMISSIVE; /* They come with the hour. */
    pass.deferrable = kind == SQUALL_PASS_EMISSIVE ? !context->frame->lamps_lit : pass.may_lag && poses;
    unsigned own = material->look.variant;
    float cut_out = own & SQUALL_WITH_CUT_OUT ? 1.0F : 0.0F;
    pass.variant |= (own | (batch->fading ? SQUALL_WITH_FADING : 0U)) & passes[kind].variant;
    pass.variant |= (pass.variant & SQUALL_WITH_CUT_OUT ? own & LAYERS : 0U) |
                    (pass.variant & SQUALL_WITH_GLASS ? own & SQUALL_WITH_MAPS : 0U);
    if (target.colors[0] == &context->textures->light)
        pass.variant |= context->lighting & SQUALL_WITH_FROXELS;
    if (pass.variant & SQUALL_WITH_LIT) {
        pass.variant |= context->lighting | SQUALL_WITH_LAMPS;
        squall_lamps_add_to_pass(&context->lamps, &pass);
    }
    if (kind == SQUALL_PASS_FROSTED)
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("source_map", &context->textures->light_copy));
    if (kind == SQUALL_PASS_IMPOSTOR)
        SQUALL_PASS_ADD(&pass, SQUALL_VALUE("cut_out", cut_out));
    if (poses) {
        pass.variant |= SQUALL_WITH_POSES;
        SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("poses", poses));
    }
    pass.state.scissor = frustum->scissor;
    squall_material_look_add_to_pass(&material->look, &context->scene->noise, &pass);
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("clip_from_scene", frustum->drawn_clip),
                    SQUALL_VALUE("sway", material->sway), SQUALL_VALUE("sunk_in", context->sunk_in),
                    SQUALL_FLOATS("blending", !is_unblended(source), source->blend != SQUALL_BLEND_ADD,
                                  !source->unfogged, source->blend == SQUALL_BLEND_MULTIPLY));
    squall_gpu_bind(context->gpu, &pass);
}
