/* What temporal anti-aliasing keeps of each live view from one frame to the next. */
#pragma once

#include "gpu/gpu.h"

#include <squall/renderer.h>

typedef struct squall_history {
    uint64_t id;       /* The view's `history`; 0 in a free slot. */
    uint64_t drawn_at; /* By the count of `draws`. */
    uint64_t frames;   /* Since it was last dropped. */
    int width, height;
    squall_quality quality;
    /* The last frame's. */
    squall_gpu_texture light;
    squall_point eye;
    float clip[16], flash;
    double seconds, wind_run;
} squall_history;

typedef struct squall_histories {
    squall_history slots[SQUALL_MAX_HISTORIES];
    uint64_t draws; /* Of live views. */
} squall_histories;
