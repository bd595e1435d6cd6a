/* A strip: moments of one effect, side by side in one picture, each captioned with its time and count. */
#pragma once

#include "tools/common/session.h"

#include <stdio.h>

typedef struct squall_strip {
    squall_size size; /* Of the whole. */
    int moments;      /* No more than its width. */
    double seconds;   /* The last moment; the others are evenly spaced before it. */
    squall_shot shot; /* All but its size. */
    bool overdraw;    /* Paint it over each moment. */
} squall_strip;

/* Writes a PNG file, and each caption to `report` unless that is NULL. */
squall_status squall_strip_write(const squall_strip *strip, squall_session *session,
                                 squall_offscreen *offscreen, const char *path, FILE *report,
                                 squall_error *error);
