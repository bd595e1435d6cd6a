/* A B3D file's textures and brushes, as materials. */
#pragma once

#include "scene/b3d.h"

/* Start one as `{.builder = builder}`. */
typedef struct squall_b3d_brushes {
    squall_builder *builder;
    struct squall_b3d_texture *textures;
    size_t texture_count, texture_capacity;
    struct squall_b3d_brush *brushes;
    size_t brush_count, brush_capacity;
} squall_b3d_brushes;

/* Reads every TEXS and BRUS among `chunks`, whose bytes must outlive `brushes`. False for damage. */
bool squall_b3d_brushes_read(squall_b3d_brushes *brushes, squall_cursor chunks);
void squall_b3d_brushes_free(squall_b3d_brushes *brushes);

/* A number that names no brush gives a plain white one. `effects` gets its effect bits. */
squall_material squall_b3d_material(squall_b3d_brushes *brushes, int number, int *effects);
