/* A sound card or a loopback mixer, with an OpenAL context of its own. */
#pragma once

#include "base/error.h"

#include <AL/al.h>
#include <AL/alext.h>

typedef struct squall_mixer {
    ALCdevice *device; /* NULL while closed. */
    ALCcontext *context;
    ALCcontext *displaced; /* The thread's own, between enter and leave. */
} squall_mixer;

/* A `loopback_rate` of 0 opens the default sound card. */
squall_status squall_mixer_open(squall_mixer *mixer, int loopback_rate, squall_error *error);
/* Delete its OpenAL objects first. */
void squall_mixer_close(squall_mixer *mixer);

/* Every al...() call belongs between these two. They change the context of this thread only, and put
 * it back, so a host's own use of OpenAL sees nothing. */
void squall_mixer_enter(squall_mixer *mixer);
void squall_mixer_leave(squall_mixer *mixer);

bool squall_mixer_connected(const squall_mixer *mixer);

/* Mixes `count` pairs of loopback samples. */
void squall_mixer_render(const squall_mixer *mixer, int16_t *samples, size_t count);
