/* A world's sound, mixed with no sound card and written as a 16-bit stereo WAV file. */
#pragma once

#include <squall/audio.h>

#include <stdio.h>

typedef struct squall_soundtrack {
    squall_audio *audio;
    FILE *copies[2];     /* Each that is not NULL receives the whole file. */
    int64_t first, last; /* The samples to keep, counted from the world's opening; `last` is left out. */
} squall_soundtrack;

/* Keeps the sound between two times. `copies` must be set, and `audio` is the caller's to destroy. */
squall_status squall_soundtrack_open(squall_soundtrack *track, const squall_host *host, double from_seconds,
                                     double to_seconds, squall_error *error);

/* Mixes what is heard from one time to the next. The caller updates `audio` first. */
void squall_soundtrack_mix(squall_soundtrack *track, double from_seconds, double to_seconds);
