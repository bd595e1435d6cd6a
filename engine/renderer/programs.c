#include "renderer/programs.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static const struct {
    const char *vertex, *fragment;
} sources[] = {
    [SQUALL_PROGRAM_MODEL] = {"stage/model.vert", "stage/model.frag"},
    [SQUALL_PROGRAM_MODEL_SHADOW] = {"stage/model.vert", "stage/caster.frag"},
    [SQUALL_PROGRAM_MODEL_COVER] = {"stage/model.vert", "stage/cover.frag"},
    [SQUALL_PROGRAM_MODEL_BLEND] = {"stage/model.vert", "stage/blend.frag"},
    [SQUALL_PROGRAM_LAND] = {"stage/land.vert", "stage/land.frag"},
    [SQUALL_PROGRAM_LAND_SHADOW] = {"stage/land.vert", "stage/caster.frag"},
    [SQUALL_PROGRAM_LAND_COVER] = {"stage/land.vert", "stage/cover.frag"},
    [SQUALL_PROGRAM_SHEET_COVER] = {"stage/sheet.vert", "stage/cover.frag"},
    [SQUALL_PROGRAM_COVER_FILTER] = {"stage/far.vert", "stage/cover_filter.frag"},
    [SQUALL_PROGRAM_OCCLUSION] = {"stage/far.vert", "stage/occlusion.frag"},
    [SQUALL_PROGRAM_HORIZON] = {"stage/far.vert", "stage/horizon.frag"},
    [SQUALL_PROGRAM_LIGHTING] = {"stage/far.vert", "stage/lighting.frag"},
    [SQUALL_PROGRAM_PUDDLES] = {"stage/far.vert", "stage/puddles.frag"},
    [SQUALL_PROGRAM_WATER] = {"stage/sheet.vert", "stage/water.frag"},
    [SQUALL_PROGRAM_SHAFTS] = {"stage/far.vert", "stage/shafts.frag"},
    [SQUALL_PROGRAM_BEAM] = {"stage/far.vert", "stage/beam.frag"},
    [SQUALL_PROGRAM_BLOOM] = {"stage/far.vert", "stage/bloom.frag"},
    [SQUALL_PROGRAM_TONE] = {"stage/far.vert", "stage/tone.frag"},
    [SQUALL_PROGRAM_SMOOTH] = {"stage/far.vert", "stage/smooth.frag"},
    [SQUALL_PROGRAM_PRESENT] = {"stage/far.vert", "stage/present.frag"},
    [SQUALL_PROGRAM_LINE] = {"stage/line.vert", "stage/line.frag"},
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
    [SQUALL_UNIT_OCCLUSION] = "occlusion_buffer",
    [SQUALL_UNIT_BLOOM] = "bloom_map",
    [SQUALL_UNIT_UNFILTERED] = "unfiltered_source",
};

static bool build(squall_variant *variant, const squall_device *device, bool software, squall_error *error)
{
    char defines[512];
    const char *vertex = squall_shader_text(squall_renderer_shader_files, sources[variant->kind].vertex);
    squall_format(defines, sizeof defines, "#define QUALITY %d\n%s", (int)variant->quality,
                  software && strstr(vertex, "relay();") ? "#define SQUALL_RELAYED\n" : "");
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
