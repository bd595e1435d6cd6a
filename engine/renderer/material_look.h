/* What material.glsl needs of a material: its numbers, its pictures, and the variant that reads them. */
#pragma once

#include "renderer/context.h"

/* The first are the layers. */
enum {
    SQUALL_NORMAL_PICTURE = SQUALL_MAX_LAYERS,
    SQUALL_OCCLUSION_PICTURE,
    SQUALL_FINISH_PICTURE, /* Roughness and metalness. */
    SQUALL_TRANSMISSION_PICTURE,
    SQUALL_EMISSIVE_PICTURE,
    SQUALL_MATERIAL_PICTURES
};

/* material_values.glsl describes them. */
typedef struct squall_material_values {
    squall_color color;
    float alpha;
    float roughness, metalness, foliage, transmission;
    squall_color specular;
    float specular_glossiness;
    squall_color emissive;
    float glow;
    float combines[SQUALL_MAX_LAYERS][4];
    struct squall_picture_place {
        float turn[4], offset[2], second_uv, weight;
    } places[SQUALL_MATERIAL_PICTURES];
} squall_material_values;

typedef struct squall_material_look {
    squall_material_values values;
    squall_gpu_texture pictures[SQUALL_MATERIAL_PICTURES]; /* They belong to the cache. */
    unsigned variant;
} squall_material_look;

/* In any part. */
bool squall_material_is_glass(const squall_material *material);
bool squall_material_is_foliage(const squall_material *material);
bool squall_material_emits(const squall_material *material);

squall_material_look squall_material_look_load(const squall_material *source, squall_texture_cache *textures,
                                               const squall_render_quality *quality);
/* Adds what the pass's variant reads, pointing into `look`. Any texture will do as the stand-in for an absent
 * map. */
void squall_material_look_add_to_pass(const squall_material_look *look, const squall_gpu_texture *stand_in,
                                      squall_gpu_pass *pass);
