/* A picture being painted. Its values are what the file will hold, 0..1: sRGB with straight alpha. */
#pragma once

#include "forge.h"

typedef struct forge_pixel {
    float r, g, b, a;
} forge_pixel;

typedef struct forge_picture {
    int width, height;
    forge_pixel *pixels;
} forge_picture;

forge_picture forge_picture_new(int width, int height);

/* Calls `paint` at each pixel's centre; u and v run 0..1 from the top left. */
forge_picture forge_picture_paint(int width, int height, forge_pixel (*paint)(float u, float v));

/* Coordinates wrap, so that what is painted over an edge tiles. */
forge_pixel *forge_picture_at(const forge_picture *picture, int x, int y);

/* Writes a .png with 1, 3 or 4 channels, or a .jpg with 3, and frees the picture. */
void forge_picture_save(forge_picture picture, const char *path, int channels);
