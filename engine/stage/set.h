/* The set: all of one scene's solid things, in OpenGL. */
#ifndef SQUALL_STAGE_SET_H
#define SQUALL_STAGE_SET_H

#include "stage/ground.h"
#include "stage/models.h"

typedef struct squall_set {
    const squall_device *device;
    const squall_scene *scene; /* May be NULL. */
    const squall_contents *contents;
    squall_skins skins;
    squall_models models;
    squall_ground *grounds;
    GLuint noise;
} squall_set;

/* It must not move afterward. @return false when out of memory; free it either way. */
bool squall_set_init(squall_set *set, const squall_device *device, const squall_scene *scene);
void squall_set_free(squall_set *set);
/* Takes a scene that has the same terrain and media, and keeps what it has made of those.
 * @return false when out of memory; free it then. */
bool squall_set_rearrange(squall_set *set, const squall_scene *scene);

/* Loads its pictures, unless they are already as the take's quality needs them. */
void squall_set_dress(squall_set *set, squall_take *take);

/* Draws its opaque surfaces for whatever purpose the lens has, the dearest last. */
void squall_set_draw(squall_set *set, squall_take *take, const squall_lens *lens);

#endif
