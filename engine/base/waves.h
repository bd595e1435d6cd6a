/* The height of water under wind and swell. It is a sum of plane waves whose lengths and axes never change,
 * so that a change of wind alters their heights and moves no crest. No two lengths have a common multiple,
 * so the sum never repeats. shaders/renderer/waves.glsl mirrors squall_waves_surface(). */
#pragma once

#include "base/maths.h"

#include <squall/frame.h>

enum { SQUALL_MAX_WAVES = 68 };

typedef struct squall_wave {
    float east, south; /* Turns to a metre. */
    float phase;       /* Turns, at the train's origin. */
    float meander;     /* The same, of the slow wave that bends its crests. */
    float amplitude;   /* Metres. */
    float length;
    float breaking; /* Its weight in where the sea breaks; negative if it runs against its axis. */
    float padding;
} squall_wave;

/* The waves of one water at one instant, from the longest down, as seen from an origin. */
typedef struct squall_wave_train {
    squall_wave waves[SQUALL_MAX_WAVES];
    size_t count;
    float height;     /* Significant wave height: the mean of the highest third, from trough to crest. */
    float surf_phase; /* Turns. */
} squall_wave_train;

/* The significant wave height in metres, which is 0 where there are only ripples. */
float squall_waves_height(const squall_waves *waves);
/* Metres above or below the level that no crest or trough reaches. */
float squall_waves_reach(const squall_waves *waves);

void squall_wave_train_init(squall_wave_train *train, const squall_waves *waves, double seconds,
                            squall_point origin);

/* The y of the surface over a place, for water that lies at `level` when it is still. */
double squall_waves_surface(const squall_waves *waves, double level, double seconds, squall_point place);
