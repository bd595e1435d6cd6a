/* The few ways in which nature makes a noise: things that are struck and ring, bubbles, and air or
 * water that rushes. An amplitude is complex, and so says both how loud and where. */
#pragma once

#include "sounds/track.h"

/* A struck thing, whose ringing falls to a third in `decay` seconds. */
void forge_ring(forge_track *track, float when, float complex amplitude, float hertz, float decay);

/* A puff of white noise that dies in the same way. */
void forge_puff(forge_track *track, float when, float complex amplitude, float decay);

/* Air trapped in water. Its size sets its pitch and its damping, and the pitch rises as it surfaces. */
void forge_bubble(forge_track *track, float when, float complex amplitude, float radius_millimetres);

/* A sung or bowed note that swells and dies, bending through `middle`. */
typedef struct forge_note {
    float seconds;
    float from, middle, to; /* Hertz. */
    float overtone;         /* The share of the octave above. */
    float warble;           /* Hertz by which it trembles. */
} forge_note;
void forge_sing(forge_track *track, float when, float complex amplitude, forge_note note);

/* Mixes in steady noise with this spectrum. */
void forge_mix_noise(forge_track *whole, const forge_tone *curve, float decibels);

/* How hard something flows at each moment of a track, with 1 for its usual strength. */
enum { FORGE_FLOW_STEPS = 16384 };
typedef struct forge_flow {
    float strength[FORGE_FLOW_STEPS];
} forge_flow;

/* A flow that gusts `turns` times in a track, by about `depth` of its strength. */
void forge_gusts(forge_flow *flow, int turns, float depth, uint32_t seed);
float forge_flow_at(const forge_flow *flow, const forge_track *track, float when);

/* A band of noise whose pitch and amplitude each follow a power of the flow. */
typedef struct forge_rush {
    float decibels;
    float hertz, sharpness; /* The centre of the band, and its Q. */
    float pitch_power, amplitude_power;
    float lag; /* Seconds by which it hears the flow late. */
    float pan; /* -1 is left, and 1 right. */
} forge_rush;
void forge_mix_rushes(forge_track *whole, const forge_flow *flow, const forge_rush *rushes, size_t count);
