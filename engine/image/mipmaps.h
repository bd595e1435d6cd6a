/* Getting a picture's pixels ready to be a texture. */
#pragma once

#include "base/maths.h"
#include "image/picture.h"

/* Spreads the colour of what shows into what is clear, so that filtering leaves no dark fringe. */
void squall_mipmap_bleed(squall_picture *picture);

/* Halves it in place. When `srgb`, colours are averaged as linear light. When `by_alpha`, clear pixels lend
 * no colour. */
void squall_mipmap_halve(squall_picture *picture, bool srgb, bool by_alpha);

/* The share of it whose alpha reaches `cutoff`. */
float squall_mipmap_coverage(const squall_picture *picture, float cutoff);

/* Scales its alpha until a cut-out shows that share, so that leaves do not thin out with distance. */
void squall_mipmap_keep_coverage(squall_picture *picture, float cutoff, float coverage);

/* So many channels, counted from red as 0, each times its factor. */
typedef struct squall_channel_copy {
    int from, to, count;
    float factors[3];
} squall_channel_copy;

/* Fills channels of `to`, whatever its size, from a tiling picture. */
void squall_mipmap_stretch(const squall_picture *from, squall_picture *to, squall_channel_copy copy);

/* What the sky asks of a sprite or a sphere, once its pixels are on the GPU. */
typedef struct squall_picture_summary {
    bool has_alpha;
    float lit_height;     /* The share of its height, about the middle, outside which it is black or clear. */
    squall_color low_sky; /* As a sphere, its mean some way above the horizon. */
    float low_sky_alpha;
} squall_picture_summary;

squall_picture_summary squall_picture_summarize(const squall_picture *picture);
