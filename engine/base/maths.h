/* The little arithmetic that the core needs: blends, vectors, colours and poses. */
#pragma once

#include "base/elementary.h"
#include "platform/compiler.h"

#include <squall/host.h>

#define SQUALL_PI 3.14159265358979323846F

/* No coordinate may be farther from the origin than this, in metres. */
#define SQUALL_WORLD_LIMIT 1e7

static inline float squall_radians(float degrees)
{
    return degrees * (SQUALL_PI / 180);
}

static inline float squall_degrees(float radians)
{
    return radians * (180 / SQUALL_PI);
}

/* Unlike fminf() and fmaxf(), these make no case of what is not a number, and are one instruction. */
static inline float squall_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float squall_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float squall_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float squall_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float squall_smoothstep(float from, float to, float value)
{
    float t = squall_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/* From 0 up to `period`, for negative values too. */
static inline double squall_wrap(double value, double period)
{
    return value - floor(value / period) * period;
}

/* Division that rounds down, so that times before day 0 fall in the right day. */
static inline int64_t squall_floor_divide(int64_t value, int64_t by)
{
    return value / by - (value % by < 0);
}

static inline squall_vec3 squall_vec3_add(squall_vec3 a, squall_vec3 b)
{
    return (squall_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline squall_vec3 squall_vec3_subtract(squall_vec3 a, squall_vec3 b)
{
    return (squall_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline squall_vec3 squall_vec3_scale(squall_vec3 v, float by)
{
    return (squall_vec3){v.x * by, v.y * by, v.z * by};
}

static inline squall_vec3 squall_vec3_mix(squall_vec3 from, squall_vec3 to, float share)
{
    return squall_vec3_add(from, squall_vec3_scale(squall_vec3_subtract(to, from), share));
}

static inline float squall_vec3_dot(squall_vec3 a, squall_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline squall_vec3 squall_vec3_cross(squall_vec3 a, squall_vec3 b)
{
    return (squall_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float squall_vec3_length(squall_vec3 v)
{
    return sqrtf(squall_vec3_dot(v, v));
}

/* The zero vector stays zero. */
static inline squall_vec3 squall_vec3_normalize(squall_vec3 v)
{
    float length = squall_vec3_length(v);
    return length > 0 ? squall_vec3_scale(v, 1 / length) : v;
}

/* The unit vector for degrees clockwise from north and above the horizon. */
static inline squall_vec3 squall_direction(float heading, float pitch)
{
    float level = cosf(squall_radians(pitch));
    return (squall_vec3){sinf(squall_radians(heading)) * level, sinf(squall_radians(pitch)),
                         -cosf(squall_radians(heading)) * level};
}

/* The reverse: degrees clockwise from north, from -180 to 180. */
static inline float squall_azimuth(squall_vec3 v)
{
    return squall_degrees(atan2f(v.x, -v.z));
}

static inline squall_point squall_point_add(squall_point point, squall_vec3 offset)
{
    return (squall_point){point.x + offset.x, point.y + offset.y, point.z + offset.z};
}

/* Where `point` lies as seen from `origin`. */
static inline squall_vec3 squall_point_from(squall_point point, squall_point origin)
{
    return (squall_vec3){(float)(point.x - origin.x), (float)(point.y - origin.y),
                         (float)(point.z - origin.z)};
}

static inline squall_point squall_point_mix(squall_point from, squall_point to, double share)
{
    return (squall_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                          from.z + (to.z - from.z) * share};
}

/* False too for what is not a number. */
static inline bool squall_point_in_world(squall_point point)
{
    return fabs(point.x) <= SQUALL_WORLD_LIMIT && fabs(point.y) <= SQUALL_WORLD_LIMIT &&
           fabs(point.z) <= SQUALL_WORLD_LIMIT;
}

static inline squall_color squall_color_add(squall_color a, squall_color b)
{
    return (squall_color){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline squall_color squall_color_scale(squall_color color, float by)
{
    return (squall_color){color.r * by, color.g * by, color.b * by};
}

static inline squall_color squall_color_multiply(squall_color a, squall_color b)
{
    return (squall_color){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline squall_color squall_color_mix(squall_color from, squall_color to, float share)
{
    return (squall_color){squall_mix(from.r, to.r, share), squall_mix(from.g, to.g, share),
                          squall_mix(from.b, to.b, share)};
}

static inline float squall_color_luminance(squall_color color)
{
    return 0.2126F * color.r + 0.7152F * color.g + 0.0722F * color.b;
}

/* Both keep the sign, because a light may be negative. */
float squall_linear_from_srgb(float value);
float squall_srgb_from_linear(float value);
squall_color squall_color_from_srgb(squall_color color);
squall_color squall_color_to_srgb(squall_color color);

#define SQUALL_IDENTITY_BASIS ((squall_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

/* Degrees about X, Y and Z, applied Z, X, Y. */
squall_basis squall_basis_from_rotation(squall_vec3 degrees);
/* `inner` first, then `outer`. */
squall_basis squall_basis_compose(const squall_basis *outer, const squall_basis *inner);

static inline squall_vec3 squall_basis_apply(const squall_basis *basis, squall_vec3 v)
{
    return squall_vec3_add(
        squall_vec3_add(squall_vec3_scale(basis->x, v.x), squall_vec3_scale(basis->y, v.y)),
        squall_vec3_scale(basis->z, v.z));
}
