/* The set: all of one scene's solid things, in OpenGL. */
#ifndef SQUALL_RENDERER_SET_H
#define SQUALL_RENDERER_SET_H

#include "renderer/ground.h"
#include "renderer/models.h"

typedef struct squall_set {
    const squall_device *device;
    const squall_scene *scene; /* May be NULL. */
    const squall_contents *contents;
    squall_skins skins;
    squall_models models;
    squall_ground *grounds;
    size_t ground_count;
    GLuint noise;
    bool dressed;
} squall_set;

/* It must not move afterward. @return false when out of memory; free it either way. */
bool squall_set_init(squall_set *set, const squall_device *device, const squall_scene *scene);
void squall_set_free(squall_set *set);
/* Takes another scene, and keeps the pictures and any terrain that is as it was.
 * @return false when out of memory; free it then. */
bool squall_set_rearrange(squall_set *set, const squall_scene *scene);
/* The next dressing looks for pictures that have changed. */
void squall_set_doubt_pictures(squall_set *set);

/* Loads its pictures, unless they are already as the take's quality needs them. */
void squall_set_dress(squall_set *set, squall_take *take);

/* Draws its opaque surfaces for whatever purpose the lens has, the dearest last. */
void squall_set_draw(squall_set *set, squall_take *take, const squall_lens *lens);

#endif
