/* The stage's shaders. A software renderer runs both sides of every branch, so each choice is made
 * when a shader is compiled, and a variant is compiled when it is first needed. */
#ifndef SQUALL_RENDERER_PROGRAMS_H
#define SQUALL_RENDERER_PROGRAMS_H

#include "sky/program.h"

extern const squall_shader_file squall_renderer_shader_files[];

typedef enum squall_program_kind {
    SQUALL_PROGRAM_MODEL,
    SQUALL_PROGRAM_MODEL_SHADOW,
    SQUALL_PROGRAM_MODEL_COVER,
    SQUALL_PROGRAM_MODEL_BLEND,
    SQUALL_PROGRAM_LAND,
    SQUALL_PROGRAM_LAND_SHADOW,
    SQUALL_PROGRAM_LAND_COVER,
    SQUALL_PROGRAM_SHEET_COVER,
    SQUALL_PROGRAM_COVER_FILTER,
    SQUALL_PROGRAM_OCCLUSION,
    SQUALL_PROGRAM_HORIZON,
    SQUALL_PROGRAM_LIGHTING,
    SQUALL_PROGRAM_PUDDLES,
    SQUALL_PROGRAM_WATER,
    SQUALL_PROGRAM_SHAFTS,
    SQUALL_PROGRAM_BEAM,
    SQUALL_PROGRAM_BLOOM,
    SQUALL_PROGRAM_TONE,
    SQUALL_PROGRAM_SMOOTH,
    SQUALL_PROGRAM_PRESENT,
    SQUALL_PROGRAM_LINE,
} squall_program_kind;

/* Each is a macro of the same name in the shaders. */
enum {
    SQUALL_WITH_FIRST_LAYER = 1 << 0,
    SQUALL_WITH_SECOND_LAYER = 1 << 1,
    SQUALL_WITH_THIRD_LAYER = 1 << 2,
    SQUALL_WITH_NORMAL_MAP = 1 << 3,
    SQUALL_WITH_CUT_OUT = 1 << 4,
    SQUALL_WITH_OVERLAY = 1 << 5,
    SQUALL_WITH_SWAY = 1 << 6,
    SQUALL_WITH_LIT = 1 << 7,
    SQUALL_WITH_MATERIALS = 1 << 8,
    SQUALL_WITH_MANY_MATERIALS = 1 << 9,
    SQUALL_WITH_SHADOWS = 1 << 10,
    SQUALL_WITH_SECOND_SHADOW = 1 << 11,
    SQUALL_WITH_WET = 1 << 12,
    SQUALL_WITH_SNOW = 1 << 13,
    SQUALL_WITH_UNDERWATER = 1 << 14,
    SQUALL_WITH_SPOT = 1 << 15,
    SQUALL_WITH_LAMPS = 1 << 16,
    SQUALL_WITH_FADING = 1 << 17,
    SQUALL_WITH_FIRST_COMBINED = 1 << 18, /* Otherwise than by multiplying. */
};

/* Each sampler has the same texture unit in every shader. */
typedef enum squall_unit {
    SQUALL_UNIT_SOURCE,
    SQUALL_UNIT_FIRST_LAYER,
    SQUALL_UNIT_SECOND_LAYER,
    SQUALL_UNIT_THIRD_LAYER,
    SQUALL_UNIT_NORMAL_MAP,
    SQUALL_UNIT_MATERIAL_WEIGHTS,
    SQUALL_UNIT_MATERIAL_PICTURES,
    SQUALL_UNIT_NOISE,
    SQUALL_UNIT_COVER,
    SQUALL_UNIT_SHADOW,
    SQUALL_UNIT_LAMP_SHADOW,
    SQUALL_UNIT_ALBEDO,
    SQUALL_UNIT_NORMAL,
    SQUALL_UNIT_DEPTH,
    SQUALL_UNIT_OCCLUSION,
    SQUALL_UNIT_BLOOM,
    SQUALL_UNIT_UNFILTERED,
    SQUALL_UNIT_SNIPPET, /* The first of SQUALL_GL_SNIPPET_UNITS. */
} squall_unit;

typedef struct squall_variant {
    squall_program_kind kind;
    squall_quality quality;
    unsigned features;
    GLuint id;
    bool needs_snippet;
    uint64_t snippet_serial; /* Of the picture for which the snippet's uniforms were last set. */
} squall_variant;

/* Start one as zeros. */
typedef struct squall_programs {
    squall_variant *variants;
    size_t count, capacity;
    bool software; /* The renderer is. Set it before the first is made. */
} squall_programs;

/* The variant lasts until the next call. @return NULL on failure. */
squall_variant *squall_programs_get(squall_programs *programs, const squall_device *device,
                                    squall_program_kind kind, squall_quality quality, unsigned features,
                                    squall_error *error);
void squall_programs_free(squall_programs *programs, const squall_device *device);

#endif
