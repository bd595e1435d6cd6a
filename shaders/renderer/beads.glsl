// Rain stands in beads on what does not soak it up, and runs down it where it is steep.
#include "../common/hash.glsl"
#include "frame.glsl"

// The slope of the beads in a grid of unit cells, of which `share` have one.
vec2 beads_in_cells(vec2 at, float share)
{
    const float SMALLEST = 0.12, LARGEST = 0.4, RIM = 5.0;
    vec3 chance = hash3(ivec3(floor(at), 0));
    float radius = mix(SMALLEST, LARGEST, square(chance.z));
    vec2 from_centre = (fract(at) - mix(vec2(radius), vec2(1.0 - radius), chance.xy)) / radius;
    return from_centre * saturate(RIM - RIM * length(from_centre)) * step(fract(chance.z * 37.0), share);
}

// Beads that would be finer than the pixels are left out.
vec3 beaded_normal(vec3 position, vec3 normal, float wet)
{
    const float CELLS = 80.0, STEEPNESS = 0.7, SMALLEST_PIXELS = 3.0; // Cells to a metre.
    const vec2 RUNNELS = vec2(40.0, 8.0);
    const float RUNNING = 0.1, FASTEST = 4.0; // A share of those cells; and cells a second.
    vec3 size = abs(normal), place = frame.wrapped_eye + position;
    bool steep = size.y < max(size.x, size.z);
    vec3 across = steep && size.x > size.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    vec3 along = steep ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    vec2 at = vec2(dot(place, across), dot(place, along));
    float speed = ceil(FASTEST * hash3(ivec3(floor(at.x * RUNNELS.x), 0, 1)).x);
    vec2 slope = beads_in_cells(at * CELLS, 0.6 * wet) +
                 beads_in_cells(at * RUNNELS + vec2(0.0, speed * frame.wrapped_seconds),
                                steep ? RUNNING * wet * saturate(8.0 * frame.rain) : -1.0);
    float pixels = screen_size.y / (2.0 * length(frame.ray_up) * length(position) * CELLS);
    slope *= STEEPNESS * saturate(pixels / SMALLEST_PIXELS - 1.0) * saturate(8.0 * wet);
    return normalize(normal + across * slope.x + along * slope.y);
}
