/* A track is a ring of stereo samples: what runs off its end comes in at its start, filters and echoes
 * included, so a loop has no seam to hide. A sample is a complex number, left + right i. Panning is
 * then a rotation, and one Fourier transform filters both channels. */
#pragma once

#include "forge.h"

#include <complex.h>

enum { FORGE_RATE = 44100 };

/* Powers of two, for the transform. */
typedef enum forge_length {
    FORGE_1_SECOND = 1 << 16,
    FORGE_12_SECONDS = 1 << 19,
    FORGE_24_SECONDS = 1 << 20,
} forge_length;

typedef struct forge_track {
    size_t length;
    float complex *samples;
    squall_random random;
} forge_track;

/* Silence, with a stream of chance that its name seeds. */
forge_track forge_track_create(const char *name, forge_length length);
/* Silence as long as `whole`, to be mixed into it. */
forge_track forge_layer(forge_track *whole);
/* Adds the layer, scaled so that its RMS level is `decibels`, and frees it. */
void forge_mix(forge_track *whole, forge_track layer, float decibels);

float forge_rms(const forge_track *track);
void forge_scale(forge_track *track, float by);

/* Filters by a curve through these points, which rise in pitch and end with zeros. */
typedef struct forge_tone {
    float hertz, decibels;
} forge_tone;
#define TONE(...) ((const forge_tone[]){__VA_ARGS__, {0, 0}})
void forge_shape(forge_track *track, const forge_tone *curve);

typedef struct forge_space {
    float seconds;  /* For the echoes to fall by 60 dB. */
    float decibels; /* Their energy against the direct sound's. */
    float hertz;    /* Above this the early ones are dull; later ones are duller still. */
    float lumps;    /* 0 for a smooth tail; 1 where hills send it back in waves. */
} forge_space;
void forge_reverberate(forge_track *track, forge_space space);

static inline float forge_seconds(const forge_track *track)
{
    return (float)track->length / FORGE_RATE;
}

static inline size_t forge_samples(float seconds)
{
    return (size_t)(seconds * FORGE_RATE);
}

static inline float complex *forge_at(const forge_track *track, size_t index)
{
    return &track->samples[index & (track->length - 1)];
}

static inline float forge_gain(float decibels)
{
    return powf(10, decibels / 20);
}

static inline float forge_between(forge_track *track, float low, float high)
{
    return squall_random_between(&track->random, low, high);
}

/* Evenly spread in octaves. */
static inline float forge_between_pitches(forge_track *track, float low, float high)
{
    return low * powf(high / low, forge_between(track, 0, 1));
}

/* Seconds until the next of some things that happen at random, `per_second` on average. */
static inline float forge_wait(forge_track *track, float per_second)
{
    return -logf(1 - forge_between(track, 0, 1)) / per_second;
}

/* A unit of sound from somewhere between left and right. */
static inline float complex forge_anywhere(forge_track *track)
{
    return cexpf(I * forge_between(track, 0.08F, 0.92F) * SQUALL_PI / 2);
}

/* One sample of white noise, different in each ear. */
static inline float complex forge_white(forge_track *track)
{
    float left = forge_between(track, -1, 1);
    return left + I * forge_between(track, -1, 1);
}

/* A smooth curve, about -1..1, that turns `turns` times as `phase` goes from 0 to 1, and repeats. */
float forge_wander(float phase, int turns, uint32_t seed);
