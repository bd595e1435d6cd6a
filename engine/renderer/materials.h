/* A surface's material, made ready to draw: its textures, and which passes and shaders it takes. */
#ifndef SQUALL_RENDERER_MATERIALS_H
#define SQUALL_RENDERER_MATERIALS_H

#include "renderer/skins.h"
#include "renderer/take.h"

/* The times that a model is drawn. */
typedef enum squall_model_pass {
    SQUALL_PASS_SHADOW,
    SQUALL_PASS_LAMP_SHADOW, /* A lamp shines through what glows, such as its own glass or a lit window. */
    SQUALL_PASS_COVER,
    SQUALL_PASS_OPAQUE,  /* For the lighting to follow. */
    SQUALL_PASS_CUT_OUT, /* The same, once the opaque surfaces have hidden what they can. */
    SQUALL_PASS_OVERLAY, /* The same, over what is opaque. */
    SQUALL_PASS_UNLIT,   /* Opaque surfaces again, if their look is not the lighting's. */
    SQUALL_PASS_GLOW,
    SQUALL_PASS_BLEND,
} squall_model_pass;

typedef struct squall_dressing {
    GLuint layers[SQUALL_MAX_LAYERS], normal_map;
    float layer_maps[SQUALL_MAX_LAYERS][2][4], layer_offsets[SQUALL_MAX_LAYERS][4];
    float layer_combines[SQUALL_MAX_LAYERS][4];
    unsigned features;
    unsigned passes; /* A bit to each squall_model_pass. */
} squall_dressing;

squall_dressing squall_material_dress(const squall_material *material, squall_skins *skins);

/* Sets the program, its uniforms, and the culling and blending, for one pass over a surface of `model`.
 * @return The program, or 0 on failure. */
GLuint squall_material_use(squall_take *take, const squall_lens *lens, squall_model_pass pass,
                           const squall_model *model, const squall_material *material,
                           const squall_dressing *dressing, bool fading);

/* Whether it keeps the ground dry, and whether it bounds a room. Leaves and branches do neither. */
bool squall_material_is_watertight(const squall_material *material);
bool squall_material_is_solid(const squall_material *material);

#endif
