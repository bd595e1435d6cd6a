/* A swatch is a square of material being painted: a colour and a height at every pixel. A formula
 * lays the ground, and brush strokes go over it, which is what makes it look painted by hand.
 * Everything wraps at the edges, so every swatch tiles. */
#pragma once

#include "picture.h"

typedef struct forge_texel {
    squall_color color; /* sRGB. */
    float height;       /* About 0..1. */
} forge_texel;

typedef struct forge_swatch {
    forge_picture picture;
    float *heights;
    squall_random random;
} forge_swatch;

typedef enum forge_brush {
    FORGE_BRUSH_ROUND, /* An ellipse. */
    FORGE_BRUSH_BLADE, /* Widest at the root, and pointed. */
    FORGE_BRUSH_LEAF,  /* Pointed at both ends, and paler on one side of its rib. */
} forge_brush;

/* Lengths are in tiles, and angles in radians clockwise from straight up. */
typedef struct forge_mark {
    forge_brush brush;
    float u, v; /* Its root. */
    float angle, length, width;
    float bend; /* How far its tip strays to the right, as a share of its length. */
    squall_color root, tip;
    float thinning; /* 0 covers what is under it, and 1 leaves no trace. */
    float relief;   /* Height that it adds. */
} forge_mark;

static inline squall_color forge_rgb(uint32_t hex)
{
    return (squall_color){(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255, (float)(hex & 255) / 255};
}

/* The colour at `share` of the way from `dark` through `middle` to `light`. */
squall_color forge_shades(uint32_t dark, uint32_t middle, uint32_t light, float share);

/* Without `ground` the swatch starts clear. */
forge_swatch forge_swatch_new(int size, forge_texel (*ground)(float u, float v));

/* The next of the swatch's own random numbers. */
float forge_swatch_pick(forge_swatch *swatch, double low, double high);

/* A mark rooted anywhere, at any angle, in the colour that it finds there. */
forge_mark forge_swatch_anywhere(forge_swatch *swatch);

void forge_swatch_mark(forge_swatch *swatch, forge_mark mark);

/* Where a mark's middle line is, at `share` of its length. */
void forge_mark_point(const forge_mark *mark, float share, float *u, float *v);

/* Goes over everything with thin dabs of the colours already there, within `spread` of upright. */
void forge_swatch_scumble(forge_swatch *swatch, int dabs, float length, float width, float spread);

/* Both write into textures/ and free the swatch. A tile is NAME.jpg and NAME_normal.jpg, in which
 * a height of 1 stands `depth` tiles proud. A cut-out is NAME.png. */
void forge_swatch_save_tile(forge_swatch swatch, const char *name, float depth);
void forge_swatch_save_cut_out(forge_swatch swatch, const char *name);
