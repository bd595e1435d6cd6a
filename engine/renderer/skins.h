/* Skins: the pictures on a scene's surfaces, as textures. Unlike the library's textures they are read
 * as they are stored, with no decoding of sRGB, and only as large as the quality needs. */
#ifndef SQUALL_RENDERER_SKINS_H
#define SQUALL_RENDERER_SKINS_H

#include "image/picture.h"
#include "renderer/quality.h"
#include "sky/device.h"
#include <squall/scene.h>

typedef enum squall_skin_use { SQUALL_SKIN_COLOR, SQUALL_SKIN_CUT_OUT, SQUALL_SKIN_NORMALS } squall_skin_use;

/* Start one as zeros but for the first three members. Unload it before changing those. */
typedef struct squall_skins {
    const squall_device *device;
    const squall_renderer_quality *quality;
    bool anisotropic;

    struct squall_skin *items;
    size_t count, capacity;
    size_t pixels;      /* In all of those. */
    uint64_t *failures; /* Hashes of the paths that have been warned of. */
    size_t failure_count, failure_capacity;
} squall_skins;

/* Loads it if need be.
 * @return 0 for none. A picture that cannot be loaded is one warning, and none. */
GLuint squall_skins_get(squall_skins *skins, const squall_texture_source *source, squall_skin_use use);

/* A hash of the bytes that it has now; 0 when it has none. */
uint64_t squall_skins_digest(const squall_skins *skins, const squall_texture_source *source);

/* From now on, each is loaded again when next asked for, if its bytes have changed. */
void squall_skins_doubt(squall_skins *skins);

/* Decodes one for the caller to free, no larger than the quality needs. It warns in the same way. */
bool squall_skins_decode(squall_skins *skins, const squall_texture_source *source, squall_picture *picture);

/* Uploads a picture and its mipmaps, spoiling its pixels, to the 2D texture that is bound or, unless
 * `layer` is negative, to that layer of the array that is bound. Layer 0 must come first. */
void squall_skins_upload(const squall_skins *skins, squall_picture picture, squall_skin_use use, int layer,
                         int layer_count);

/* Forgets every texture, but not what it has warned of. */
void squall_skins_unload(squall_skins *skins);
void squall_skins_free(squall_skins *skins);

#endif
