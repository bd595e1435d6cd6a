/* A sound card or a loopback mixer, with an OpenAL context of its own. */
#ifndef SQUALL_AUDIO_DEVICE_H
#define SQUALL_AUDIO_DEVICE_H

#include "base/error.h"

#include <AL/al.h>
#include <AL/alext.h>

typedef struct squall_device {
    ALCdevice *device; /* NULL while closed. */
    ALCcontext *context;
    ALCcontext *displaced; /* The thread's own, between enter and leave. */
} squall_device;

/* A `loopback_rate` of 0 opens the default sound card. */
squall_status squall_device_open(squall_device *device, int loopback_rate, squall_error *error);
/* Delete its OpenAL objects first. */
void squall_device_close(squall_device *device);

/* Every al...() call belongs between these two. They change the context of this thread only, and put
 * it back, so a host's own use of OpenAL sees nothing. */
void squall_device_enter(squall_device *device);
void squall_device_leave(squall_device *device);

bool squall_device_connected(const squall_device *device);

/* Mixes `count` pairs of loopback samples. */
void squall_device_render(const squall_device *device, int16_t *samples, size_t count);

#endif
