#include "renderer/programs.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *vertex, *fragment;
} sources[] = {
    [SQUALL_PROGRAM_MODEL] = {"renderer/models.vert", "renderer/models.frag"},
    [SQUALL_PROGRAM_MODEL_SHADOW] = {"renderer/models.vert", "renderer/shadows.frag"},
    [SQUALL_PROGRAM_MODEL_COVER] = {"renderer/models.vert", "renderer/cover_map.frag"},
    [SQUALL_PROGRAM_MODEL_BLEND] = {"renderer/models.vert", "renderer/models_forward.frag"},
    [SQUALL_PROGRAM_LAND] = {"renderer/terrain.vert", "renderer/terrain.frag"},
    [SQUALL_PROGRAM_LAND_SHADOW] = {"renderer/terrain.vert", "renderer/shadows.frag"},
    [SQUALL_PROGRAM_LAND_COVER] = {"renderer/terrain.vert", "renderer/cover_map.frag"},
    [SQUALL_PROGRAM_SHEET_COVER] = {"renderer/rectangle.vert", "renderer/cover_map.frag"},
    [SQUALL_PROGRAM_COVER_FILTER] = {"renderer/fullscreen.vert", "renderer/cover_map_filter.frag"},
    [SQUALL_PROGRAM_OCCLUSION] = {"renderer/fullscreen.vert", "renderer/ssao.frag"},
    [SQUALL_PROGRAM_HORIZON] = {"renderer/fullscreen.vert", "renderer/gbuffer_sky_mask.frag"},
    [SQUALL_PROGRAM_LIGHTING] = {"renderer/fullscreen.vert", "renderer/lighting.frag"},
    [SQUALL_PROGRAM_PUDDLES] = {"renderer/fullscreen.vert", "renderer/water_puddles.frag"},
    [SQUALL_PROGRAM_WATER] = {"renderer/rectangle.vert", "renderer/water.frag"},
    [SQUALL_PROGRAM_SHAFTS] = {"renderer/fullscreen.vert", "renderer/water_shafts.frag"},
    [SQUALL_PROGRAM_BEAM] = {"renderer/fullscreen.vert", "renderer/lighting_beam.frag"},
    [SQUALL_PROGRAM_BLOOM] = {"renderer/fullscreen.vert", "renderer/post_bloom.frag"},
    [SQUALL_PROGRAM_TONE] = {"renderer/fullscreen.vert", "renderer/post_tone_map.frag"},
    [SQUALL_PROGRAM_SMOOTH] = {"renderer/fullscreen.vert", "renderer/post_fxaa.frag"},
    [SQUALL_PROGRAM_PRESENT] = {"renderer/fullscreen.vert", "renderer/post_present.frag"},
    [SQUALL_PROGRAM_LINE] = {"renderer/lines.vert", "renderer/lines.frag"},
};

/* In the order of their bits. */
static const char *const feature_names[] = {
    "FIRST_LAYER", "SECOND_LAYER", "THIRD_LAYER",    "NORMAL_MAP", "CUT_OUT",        "OVERLAY", "SWAY",
    "LIT",         "MATERIALS",    "MANY_MATERIALS", "SHADOWS",    "SECOND_SHADOW",  "WET",     "SNOW",
    "UNDERWATER",  "SPOT",         "LAMPS",          "FADING",     "FIRST_COMBINED",
};

static const char *const sampler_names[SQUALL_UNIT_SNIPPET] = {
    [SQUALL_UNIT_SOURCE] = "source_map",
    [SQUALL_UNIT_FIRST_LAYER] = "first_layer",
    [SQUALL_UNIT_SECOND_LAYER] = "second_layer",
    [SQUALL_UNIT_THIRD_LAYER] = "third_layer",
    [SQUALL_UNIT_NORMAL_MAP] = "normal_map",
    [SQUALL_UNIT_MATERIAL_WEIGHTS] = "material_weights",
    [SQUALL_UNIT_MATERIAL_PICTURES] = "material_pictures",
    [SQUALL_UNIT_NOISE] = "noise_map",
    [SQUALL_UNIT_COVER] = "cover_map",
    [SQUALL_UNIT_SHADOW] = "shadow_map",
    [SQUALL_UNIT_LAMP_SHADOW] = "lamp_shadow_map",
    [SQUALL_UNIT_ALBEDO] = "albedo_buffer",
    [SQUALL_UNIT_NORMAL] = "normal_buffer",
    [SQUALL_UNIT_DEPTH] = "depth_buffer",
    [SQUALL_UNIT_OCCLUSION] = "ssao_buffer",
    [SQUALL_UNIT_BLOOM] = "bloom_map",
    [SQUALL_UNIT_UNFILTERED] = "unfiltered_source",
};

static bool build(squall_variant *variant, const squall_device *device, bool software, squall_error *error)
{
    char defines[512];
    const char *vertex = squall_shader_text(squall_renderer_shader_files, sources[variant->kind].vertex);
    squall_format(defines, sizeof defines, "#define QUALITY %d\n%s", (int)variant->quality,
                  software && strstr(vertex, "relay();") ? "#define SQUALL_FLAT_UNIFORMS\n" : "");
    for (size_t bit = 0; bit < SQUALL_COUNT(feature_names); bit++) {
        size_t length = strlen(defines);
        if (variant->features >> bit & 1)
            squall_format(defines + length, sizeof defines - length, "#define %s\n", feature_names[bit]);
    }
    squall_program_desc desc = {.vertex = sources[variant->kind].vertex,
                                .fragment = sources[variant->kind].fragment,
                                .defines = defines,
                                .files = squall_renderer_shader_files};
    variant->id = squall_program_build(device, &desc, error);
    if (!variant->id)
        return false;
    variant->needs_snippet = strstr(squall_shader_text(desc.files, desc.fragment), "squall_fog_at") != NULL;
    device->gl.UseProgram(variant->id);
    for (int unit = 0; unit < SQUALL_UNIT_SNIPPET; unit++)
        squall_uniform_int(device, variant->id, sampler_names[unit], unit);
    return true;
}

squall_variant *squall_programs_get(squall_programs *programs, const squall_device *device,
                                    squall_program_kind kind, squall_quality quality, unsigned features,
                                    squall_error *error)
{
    for (size_t i = 0; i < programs->count; i++) {
        squall_variant *variant = &programs->variants[i];
        if (variant->kind == kind && variant->features == features && variant->quality == quality)
            return variant;
    }
    if (!squall_reserve(&device->host, &programs->variants, &programs->capacity, programs->count + 1,
                        sizeof *programs->variants)) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    squall_variant *variant = &programs->variants[programs->count];
    *variant = (squall_variant){.kind = kind, .quality = quality, .features = features};
    if (!build(variant, device, programs->software, error))
        return NULL;
    programs->count++;
    return variant;
}

void squall_programs_free(squall_programs *programs, const squall_device *device)
{
    for (size_t i = 0; i < programs->count; i++)
        device->gl.DeleteProgram(programs->variants[i].id);
    squall_free(&device->host, programs->variants);
    *programs = (squall_programs){0};
}
