// A ring of directions: those that are between two angles from an axis.
#include "view.glsl"

uniform vec3 axis;
uniform vec2 ring; // Radians.

// `uv` runs round the ring in turns, and across it from the inside.
vec3 ring_direction(vec2 uv)
{
    vec3 right = right_of(axis);
    vec2 spoke = on_circle(TAU * uv.x), tilt = on_circle(mix(ring.x, ring.y, uv.y));
    return axis * tilt.x + (right * spoke.x + cross(right, axis) * spoke.y) * tilt.y;
}

float angle_from_axis(vec3 direction)
{
    return 2.0 * asin(min(0.5 * distance(direction, axis), 1.0));
}

vec2 ring_uv(vec3 direction)
{
    vec3 right = right_of(axis);
    return vec2(atan(dot(direction, cross(right, axis)), dot(direction, right) + 1e-9) / TAU,
                (angle_from_axis(direction) - ring.x) / (ring.y - ring.x));
}
