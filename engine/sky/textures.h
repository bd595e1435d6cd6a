/* The pictures that a frame names, as textures that are loaded when first asked for. */
#ifndef SQUALL_SKY_TEXTURES_H
#define SQUALL_SKY_TEXTURES_H

#include "sky/device.h"

/* What shows in place of a picture that is missing or damaged. */
typedef enum squall_stand_in {
    SQUALL_STAND_IN_SPOT,  /* A soft white spot, for sprites. */
    SQUALL_STAND_IN_WHITE, /* For surfaces. */
    SQUALL_STAND_IN_COUNT,
} squall_stand_in;

/* Sampling gives linear colour and straight alpha. It has mipmaps, and v is 0 at its top row. */
typedef struct squall_texture {
    GLuint id;
    bool has_alpha;
    bool is_stand_in;
    float lit_height; /* The share of its height, about the middle, outside which it is black or clear. */
    struct squall_low_sky {
        squall_color color;
        float alpha;
    } low_sky; /* As a sphere, its mean some way above the horizon. */
} squall_texture;

/* Start one as zeros. */
typedef struct squall_textures {
    struct squall_texture_entry *entries;
    size_t count, capacity;
    uint64_t requests;
    GLuint stand_ins[SQUALL_STAND_IN_COUNT];
} squall_textures;

/* A picture that cannot be loaded is one warning and the stand-in; one with no name is the stand-in
 * alone. `wrap` is GL_REPEAT or GL_CLAMP_TO_EDGE. Loading changes the active unit's 2D texture. */
squall_texture squall_textures_get(squall_textures *textures, const squall_device *device, squall_media media,
                                   GLenum wrap, squall_stand_in stand_in);
void squall_textures_free(squall_textures *textures, const squall_device *device);

/* Makes the library read its pictures again, and redraw what it has made of them. */
void squall_gl_forget_pictures(squall_gl *gl);

#endif
