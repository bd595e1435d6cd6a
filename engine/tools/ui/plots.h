/* Curves, gradients and ramps that are edited by their keys, and a timeline. They are controls of a form:
 * each is named by its scope, and its parts by that and "key.0", "plot" or "ruler". */
#pragma once

#include "tools/ui/ui.h"

enum { SQUALL_UI_MOST_KEYS = 16 };

typedef struct squall_ui_key {
    float at; /* 0..1. */
    float value;
    float spread; /* Of a ramp: how far its range reaches either side of the value. */
    squall_color srgb;
} squall_ui_key;

/* In order. A ramp has one at each end, and if it is stepped a third, after those, where it jumps. */
typedef struct squall_ui_keys {
    squall_ui_key items[SQUALL_UI_MOST_KEYS];
    size_t count;
} squall_ui_keys;

typedef enum squall_ui_axis {
    SQUALL_UI_SHARES,
    SQUALL_UI_HOURS,     /* It goes round, from the last key to the first. */
    SQUALL_UI_INTENSITY, /* That of a ramp. */
} squall_ui_axis;

typedef struct squall_ui_plot {
    squall_ui_axis axis;
    bool of_colors;
    float min, max; /* That a value may be. */
} squall_ui_plot;

/* Click to add a key, drag one to move it, and right-click one to delete it. A line marks `now`, unless that
 * is negative. */
SQUALL_API bool squall_ui_edit_keys(const squall_ui_plot *plot, squall_ui_keys *keys, float now);
/* The one that was last pressed, in this scope's plot. */
SQUALL_API size_t squall_ui_chosen_key(size_t count);
/* Goes under a plot. Returns whether the user has moved `now`, which they cannot if it is negative. */
SQUALL_API bool squall_ui_ruler(squall_ui_axis axis, float *now);
/* The least that two keys lie apart, and the last place for one. */
SQUALL_API float squall_ui_key_gap(squall_ui_axis axis);
SQUALL_API float squall_ui_last_place(squall_ui_axis axis);

typedef struct squall_ui_timeline {
    float length;        /* Seconds. */
    const float *counts; /* Drawn as a graph: `steps` + 1 of them, from 0 to the length. */
    size_t steps, known; /* Only the first `known` are there yet. */
} squall_ui_timeline;

/* Returns whether the user has moved `seconds`. */
SQUALL_API bool squall_ui_scrub(const squall_ui_timeline *timeline, float *seconds);
