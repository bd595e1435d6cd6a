/* Choosing what a lens sees of a scene's scenery and scatter, and in how much detail. */
#ifndef SQUALL_RENDERER_CULLING_H
#define SQUALL_RENDERER_CULLING_H

#include "base/bvh.h"
#include "renderer/lens.h"
#include "renderer/quality.h"
#include <squall/scene.h>

/* One copy of a model, as model.vert takes it. */
typedef struct squall_placement {
    float rows[3][4];
    squall_color tint; /* sRGB. */
    float presence;
} squall_placement;

/* What copies must share to be drawn by one call. */
typedef struct squall_batch_key {
    size_t model;
    int detail;
    bool mirrored, fading;
    bool catches_rain; /* Set for a cover lens alone. */
} squall_batch_key;

typedef struct squall_sighting {
    squall_placement placement;
    float distance;
    uint32_t batch, rank; /* Which batch it is in, and its place there. */
} squall_sighting;

typedef struct squall_batch {
    squall_batch_key key;
    uint32_t first, count; /* Its place, were the sightings sorted by batch. */
} squall_batch;

typedef struct squall_culling {
    const squall_host *host;
    const squall_contents *contents;
    squall_point origin;
    squall_bvh bvh;
    struct squall_culling_leaf *leaves; /* By their ids in it. */
    float *draw_ranges;                 /* The longest within each of its nodes. */
    uint32_t *batch_of_key;             /* Plus one; 0 for a key that has not been seen. */

    /* What the latest lens saw. Both lists run roughly from near to far. */
    squall_sighting *sightings;
    size_t sighting_count, sighting_capacity;
    squall_batch *batches;
    size_t batch_count;
} squall_culling;

/* Each returns false when out of memory. Free it either way. */
bool squall_culling_init(squall_culling *culling, const squall_host *host, const squall_contents *contents);
bool squall_culling_look(squall_culling *culling, const squall_lens *lens,
                         const squall_renderer_quality *quality);
void squall_culling_free(squall_culling *culling);

#endif
