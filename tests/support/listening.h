/* Listening to loopback sound, and making sound files to play. */
#pragma once

#include "support/check.h"

#include <squall/audio.h>

enum { LISTENING_RATE = 48000, SAMPLES_PER_TICK = LISTENING_RATE / SQUALL_TICKS_PER_SECOND };

/* What a stretch of sound was like, with 1 for full scale. Start one as zeros. */
typedef struct heard {
    double left, right;  /* RMS. */
    double treble;       /* The RMS of the step from one left sample to the next. */
    double biggest_step; /* A click shows here. */
    double previous;
    size_t count;
} heard;

squall_audio *open_loopback(test_host *host);

/* Updates with the frame, mixes one tick of sound, and adds it to `sound`. */
void hear_tick(squall_audio *audio, const squall_frame *frame, heard *sound);

/* A WAV file of 16-bit samples at LISTENING_RATE, with the same sine of amplitude 0.5 in each channel. */
squall_media scratch_tone(const char *name, double hertz, double seconds, int channels);
