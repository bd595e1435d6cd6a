/* What brushes do to a canvas that is laid over a terrain. Places are x and z in the terrain's own space. */
#pragma once

#include "base/random.h"
#include "tools/authoring/canvas.h"

typedef enum squall_brush_kind {
    SQUALL_BRUSH_RAISE,
    SQUALL_BRUSH_LOWER,
    SQUALL_BRUSH_SMOOTH,
    SQUALL_BRUSH_FLATTEN,
    SQUALL_BRUSH_ERODE,
    SQUALL_BRUSH_PAINT,
} squall_brush_kind;

/* A wider brush would slow the frame. */
enum { SQUALL_WIDEST_BRUSH_PIXELS = 64 };

typedef struct squall_brush {
    squall_brush_kind kind;
    float radius;   /* Metres. */
    float strength; /* 0..1. */
    /* For paint, a bit to each channel, red lowest: those that it lays on, and those that it takes off. */
    unsigned adds, removes;
} squall_brush;

/* From a press to its release. Give it a canvas, a size and a brush, and zeros for the rest. */
typedef struct squall_stroke {
    squall_canvas canvas;
    squall_vec3 size; /* The terrain's. */
    squall_brush brush;

    bool begun;
    float x, z;
    float first_level; /* What it flattens to. */
    squall_random random;
    squall_pixel_area swept; /* By the latest move. */
    float *before;           /* The levels that were in that area, row by row. */
    size_t before_capacity;
} squall_stroke;

/* Moves the brush in a straight line, over `seconds`. Returns false when out of memory. */
bool squall_stroke_move(squall_stroke *stroke, float x, float z, float seconds);
void squall_stroke_free(squall_stroke *stroke);

/* Fills a heightmap with hills, around a level floor at 0 in the middle. They stay under 1. */
void squall_canvas_make_hills(squall_canvas *canvas, uint64_t seed);
