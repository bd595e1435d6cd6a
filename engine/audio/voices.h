/* A fixed set of OpenAL sources that follow a frame's loops and cues, and their reverb.
 * Every call needs their OpenAL context current. */
#pragma once

#include "audio/bank.h"

#include <squall/frame.h>

/* The first ones are for loops, and the rest for cues. */
enum { SQUALL_LOOP_VOICES = 40, SQUALL_MAX_VOICES = 64 };

typedef struct squall_voice {
    ALuint source;
    ALuint buffer; /* 0 while the voice is free. */
    bool looping, placed, owns_buffer;
    bool sheltered; /* It may be in the same room, so a roof does not muffle it. */
    bool ending;    /* No longer wanted; freed once it has fallen silent. */
    uint32_t loop_id;
    float gain;
    squall_point position;
    ALint muted_at; /* Its sample offset when it was told to fall silent; negative while it sounds. */
} squall_voice;

typedef struct squall_voices {
    squall_voice all[SQUALL_MAX_VOICES];
    ALuint low_pass, reverb_slot;
    float refused_gain;   /* Of the loudest loop that found no voice in the last frame. */
    uint64_t last_serial; /* The serial of the latest event dealt with. */
    /* The frame's enclosure, eased. `doorway` is as long as the share of outdoor sound that comes from there.
     */
    float enclosure;
    squall_vec3 doorway;
    double followed_at;
    bool has_followed;
} squall_voices;

void squall_voices_create(squall_voices *voices);
void squall_voices_destroy(squall_voices *voices);
void squall_voices_follow(squall_voices *voices, squall_bank *bank, const squall_frame *frame, float volume);
