/** Plays a frame's loops and sound cues through OpenAL.
 *
 *  Only creating can fail. A sound that cannot be loaded is reported once, through the host's log, and
 *  stays silent. No frame is kept after a call. An object belongs to one thread at a time, and has its
 *  own OpenAL device and context. Units are metres and seconds, as in host.h. */
#ifndef SQUALL_AUDIO_H
#define SQUALL_AUDIO_H

#include "squall.h"

typedef struct squall_audio squall_audio;

typedef struct squall_audio_desc {
    size_t struct_size;
    const squall_host *host; /**< NULL for squall_host_default(). */
    bool loopback;           /**< Use no sound card: the host takes samples with squall_audio_render(). */
    int sample_rate;         /**< Of loopback sound, in hertz; 48000 by default. */
} squall_audio_desc;

SQUALL_API void squall_audio_desc_init(squall_audio_desc *desc, size_t size);
SQUALL_DEFAULT(squall_audio_desc, squall_audio_desc_default)

/** @return NULL on failure: SQUALL_UNAVAILABLE when there is no sound card. Every other call
 *          accepts NULL and does nothing, so a host can go on silently. */
SQUALL_API squall_audio *squall_audio_create(const squall_audio_desc *desc, squall_error *error);

SQUALL_API void squall_audio_destroy(squall_audio *audio);

/** Follows the frame, as heard from its camera. Call it after each update. Sounds load when first
 *  needed, and nothing sounds while the frame is paused. */
SQUALL_API void squall_audio_update(squall_audio *audio, const squall_frame *frame);

/** @param volume 0..1; multiplies every sound's own, from the next update. At 0 nothing is loaded. */
SQUALL_API void squall_audio_set_volume(squall_audio *audio, float volume);

/** Mixes the next `count` pairs of left and right loopback samples. Without loopback they are zeros. */
SQUALL_API void squall_audio_render(squall_audio *audio, int16_t *samples, size_t count);

#endif
