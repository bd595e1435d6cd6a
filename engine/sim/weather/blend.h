/* The weather that shows is a weighted sum of weather files. A change sends one weight to 1 and the
 * rest to 0 over the same time, from wherever they are, so the weights always sum to 1 and any change
 * can interrupt any other. */
#pragma once

#include "sim/save/archive.h"
#include "sim/weather/columns.h"

#define SQUALL_LOOP_FADE_SECONDS 0.6F

enum { SQUALL_MAX_WEATHERS = 256 };

/* A weather's weights at the camera, where fronts and cells lie over the blend. */
typedef struct squall_presence {
    float sky, air;          /* For its sky effects, and for what is nearer. */
    float drifting;          /* For particles that do not fall, which end with its fog. */
    float falling;           /* For its rain or snow. */
    float heard;             /* For its sounds. */
    float ambience_falling;  /* The share of its rain or snow that falls, when it is an ambience. */
    float ambience_drifting; /* Likewise, of its other particles. */
    float strength;
    bool needed; /* A front that is yet to come keeps its entry. */
    bool prevails;
} squall_presence;

typedef struct squall_blend_entry {
    const squall_weather *weather;
    squall_fade weight;
    squall_fade loudness; /* Follows what is heard, but never faster than a loop may fade. */
    squall_fade ambience; /* Its weight as the zone's or a region's ambience. */
    squall_fade latch;    /* That of its layers which are `from_day`. */
    int track;            /* Picks among its continuous sounds. */
    squall_presence here; /* Not saved. */
} squall_blend_entry;

/* Only the weathers that show, or are about to. */
typedef struct squall_blend {
    squall_blend_entry items[SQUALL_MAX_WEATHERS];
    size_t count;
    squall_fade strength, ambience_strength; /* 0..1. */
} squall_blend;

/* Finds a weather's entry, adding one of no weight if need be. A world has no more weathers
 * than a blend has room for. */
squall_blend_entry *squall_blend_entry_of(squall_blend *blend, const squall_weather *weather);
void squall_blend_change(squall_blend *blend, const squall_weather *weather, float seconds);
/* The entry that the weights are on their way to; NULL while there is none. */
const squall_blend_entry *squall_blend_destination(const squall_blend *blend);
void squall_blend_advance(squall_blend *blend, float seconds);
/* Once `here` is known: moves the loudness toward it, and forgets the weathers that have gone. */
void squall_blend_follow_presence(squall_blend *blend, float seconds);
/* Likewise, with no fade. */
void squall_blend_settle_loudness(squall_blend *blend);
/* Takes from `leader` all that is the same wherever one stands. */
void squall_blend_follow(squall_blend *blend, const squall_blend *leader);
void squall_blend_archive(squall_blend *blend, squall_archive *archive);

/* How much of a layer, or of a sound, comes from the weather and how much from the ambience. Of two
 * alike, the stronger shows. */
typedef struct squall_shares {
    float weather, ambience;
} squall_shares;

static inline void squall_shares_add(squall_shares *sum, squall_shares added, float scale)
{
    sum->weather += scale * added.weather;
    sum->ambience += scale * added.ambience;
}

/* At the camera. `night` runs 0..1. */
squall_shares squall_blend_layer(const squall_blend *blend, const squall_blend_entry *entry,
                                 const squall_layer *layer, float night);
