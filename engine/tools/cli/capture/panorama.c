/* It is put together from the six faces of a cube. They overlap and fade into each other, because effects
 * that work on the screen differ a little from one view to the next. */
#include "tools/cli/capture/capture.h"

#include "base/memory.h"
#include "image/panorama.h"

#include <string.h>

enum { FACES = 6, SMALLEST_FACE = 256 }; /* Pixels. Fewer would miss a sun. */

static const float OVERLAP = 1.1F;      /* A face reaches this far, where the cube's edge is 1. */
static const float OVERSAMPLING = 1.3F; /* Makes up for the blur of resampling. */

static const float aims[FACES][2] = {{0, 0}, {90, 0}, {180, 0}, {270, 0}, {0, 90}, {0, -90}};

typedef struct face {
    squall_vec3 forward, right, up;
    int side;
    float *pixels;
} face;

/* Of the face that looks along one axis, for a direction with these components. The six sum to 1. */
static float weight_of(float along, float across, float other)
{
    float longest = squall_max(along, squall_max(across, other));
    float weights[] = {OVERLAP * along - longest, OVERLAP * across - longest, OVERLAP * other - longest};
    return weights[0] / (weights[0] + squall_max(weights[1], 0) + squall_max(weights[2], 0));
}

static void add_sample(const face *from, squall_vec3 direction, float share, float *pixel)
{
    float depth = squall_vec3_dot(direction, from->forward);
    float across = squall_vec3_dot(direction, from->right), up = squall_vec3_dot(direction, from->up);
    if (OVERLAP * depth <= squall_max(fabsf(across), fabsf(up)))
        return;
    share *= weight_of(depth, fabsf(across), fabsf(up));
    float last = (float)from->side - 1, scale = (float)from->side / (2 * OVERLAP * depth);
    float x = squall_clamp(last / 2 + across * scale, 0, last - 0.01F);
    float y = squall_clamp(last / 2 - up * scale, 0, last - 0.01F);
    size_t pitch = 3 * (size_t)from->side;
    const float *corner = from->pixels + pitch * (size_t)y + 3 * (size_t)x;
    x -= floorf(x);
    y -= floorf(y);
    for (size_t i = 0; i < 3; i++)
        pixel[i] += share * squall_mix(squall_mix(corner[i], corner[i + 3], x),
                                       squall_mix(corner[pitch + i], corner[pitch + i + 3], x), y);
}

/* A small panorama takes several samples to a pixel, so that it loses no light. */
static void add_face(const face *from, int width, int height, float *pixels)
{
    float fitting = 1.2F * SQUALL_PI * (float)from->side / OVERLAP;
    int across = (int)ceilf(fitting / (float)width), down = (int)ceilf(fitting / 2 / (float)height);
    for (int y = 0; y < height * down; y++) {
        float *row = pixels + 3 * (size_t)width * (size_t)(y / down);
        for (squall_panorama_walk walk = squall_panorama_row(width * across, height * down, y);
             walk.x < width * across; squall_panorama_step(&walk))
            add_sample(from, walk.direction, 1 / (float)(across * down), row + 3 * (size_t)(walk.x / across));
    }
}

squall_status squall_panorama_shoot(const squall_offscreen *offscreen, const squall_frame *frame,
                                    const squall_shot *shot, float *pixels, squall_error *error)
{
    squall_shot square = *shot;
    square.width = square.height =
        (int)fmaxf(OVERSAMPLING * OVERLAP * (float)shot->width / SQUALL_PI, SMALLEST_FACE);
    square.field_of_view = 2 * squall_degrees(atanf(OVERLAP));
    face seen = {.side = square.width};
    seen.pixels = squall_alloc(offscreen->host, (size_t)seen.side * (size_t)seen.side, sizeof(float[3]));
    squall_status status = seen.pixels ? SQUALL_OK : squall_fail_memory(error);
    memset(pixels, 0, (size_t)shot->width * (size_t)shot->height * sizeof(float[3]));
    squall_frame turned = *frame;
    for (size_t i = 0; i < FACES && !status; i++) {
        turned.camera.heading = aims[i][0];
        turned.camera.pitch = aims[i][1];
        seen.forward = squall_direction(aims[i][0], aims[i][1]);
        seen.right = squall_direction(aims[i][0] + 90, 0);
        seen.up = squall_vec3_cross(seen.right, seen.forward);
        status = squall_shot_capture_floats(&square, offscreen->renderer, &turned, seen.pixels, error);
        if (!status)
            add_face(&seen, shot->width, shot->height, pixels);
    }
    squall_free(offscreen->host, seen.pixels);
    return status;
}
