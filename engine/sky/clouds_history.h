/* What a live view keeps of its clouds, from frame to frame. A march is noisy, so its frames are blended.
 * Slices are not, so only one texel of every four is traced in a frame, after Schneider's first Nubis talk.
 */
#pragma once

#include "gpu/gpu.h"

typedef struct squall_cloud_maps {
    squall_gpu_texture light, distances;
} squall_cloud_maps;

/* A view has one for its background, and one for what lies in front of its scenery. */
enum { SQUALL_CLOUD_HISTORIES = 2 * 8 };

typedef struct squall_cloud_history {
    uint64_t id, frames, last_used;
    bool overlay;
    squall_cloud_maps maps[2]; /* They take turns. */
    float clip_from_world[16];
    squall_point eye; /* Less the clouds' drift. */
    double age;       /* The field's. */
} squall_cloud_history;

/* What to trace in one frame. */
typedef struct squall_cloud_sample {
    int width, height;
    float window[4]; /* From its texture's coordinates to the view's: a scale, and an offset. */
    float jitter;    /* Of a march's steps, 0..1. */
    bool interleaved;
    bool clipped; /* To what is above the horizon. The tracing says. */
} squall_cloud_sample;

static inline squall_cloud_sample squall_cloud_sample_all(int width, int height)
{
    return (squall_cloud_sample){width, height, .window = {1, 1, 0, 0}};
}

struct squall_sky_context;

/* The view's own, or else the one that has gone longest unused; or NULL if it is to keep none. */
squall_cloud_history *squall_cloud_history_of(const struct squall_sky_context *context, bool overlay);
/* For a map of this size. */
squall_cloud_sample squall_cloud_history_sample(const struct squall_sky_context *context,
                                                squall_cloud_history *history, int width, int height);
/* Takes in that sample, and returns the whole map. What is left in `fresh` is of no use. */
const squall_cloud_maps *squall_cloud_history_add(struct squall_sky_context *context,
                                                  squall_cloud_history *history,
                                                  const squall_cloud_sample *sample,
                                                  squall_cloud_maps *fresh);
void squall_cloud_history_free(squall_cloud_history *history, squall_gpu *gpu);
