/* The sounds that have been asked for so far, as OpenAL buffers. A file that failed is remembered
 * too, so that it costs one warning and one attempt. */
#pragma once

#include "base/memory.h"

#include <AL/al.h>
#include <AL/alext.h>
#include <squall/frame.h>

/* Start one as `{.arena.host = host}`. */
typedef struct squall_bank {
    squall_arena arena;
    struct squall_banked_sound *sounds;
    size_t samples; /* In all their buffers. */
} squall_bank;

/* Loads a sound when first asked. OpenAL positions only one channel, so a `placed` one is downmixed.
 * Returns 0 for one that cannot be played. */
ALuint squall_bank_buffer(squall_bank *bank, squall_media sound, bool placed);

/* A buffer of the cue's sound with its `cutoff` and `attack` applied, which the caller deletes; or 0. */
ALuint squall_bank_make_dulled(squall_bank *bank, const squall_event *cue);

/* Deletes the buffers, which no source may still hold. They load again when next asked for. */
void squall_bank_unload(squall_bank *bank);
