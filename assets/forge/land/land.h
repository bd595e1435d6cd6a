/* Land is a function from a place to a height, in metres, sampled into the pictures that a zone's
 * terrain names. The top of each picture is north. */
#pragma once

#include "picture.h"

/* A square centred on the origin. In a zone it is `position: [0, bottom, 0]` and
 * `size: [width, height, width]`. */
typedef struct forge_plot {
    float width, bottom, height;
} forge_plot;

/* Writes a grey PNG of 16 bits. */
void forge_land_save_heights(const char *path, forge_plot plot, int samples,
                             float (*height)(float x, float z));
void forge_land_save_map(const char *path, forge_plot plot, int size, forge_pixel (*paint)(float x, float z));

/* Fractal noise over the ground, about -1..1, whose largest features are `size` metres across. */
float forge_land_noise(float x, float z, float size, int octaves, uint32_t seed);

/* Sharp crests and worn valleys, about 0..1. */
float forge_land_ridges(float x, float z, float size, int octaves, uint32_t seed);

/* 1 at the middle of a round hill, and nearly 0 from `radius` outward. */
float forge_land_mound(float x, float z, float middle_x, float middle_z, float radius);

/* The surface's normal, from heights `step` apart. */
squall_vec3 forge_land_normal(float (*height)(float x, float z), float x, float z, float step);

/* The valley floor and its hills, with nothing built on them; the mountains rise from this. */
float forge_land_wild_valley(float x, float z);
extern const forge_plot forge_valley_plot;

void forge_land_valley(void);
void forge_land_mountains(void);
void forge_land_highlands(void);
void forge_land_lowlands(void);
void forge_land_shore(void);
void forge_land_coast(void);
void forge_land_wilds(void);
