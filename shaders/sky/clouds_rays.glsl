// A ray through the weather, over a curved Earth.
#include "field.glsl"

uniform sampler2D cloud_noise;
uniform float jitter_shift; // Another in each frame of a live view, and otherwise 0.

const float EXTINCTION = 0.034; // Per metre.
const float OPAQUE = 0.99;

struct Ray {
    vec3 direction, haze;
    float cosine; // With the key light.
    float jitter; // 0..1.
};

// Premultiplied light, and the mean distance to it, times its alpha.
struct Seen {
    vec4 color;
    float metres;
};

// Metres along a ray at which it comes down to a height, and comes up to it again; both negative if never.
vec2 crossings(vec3 direction, float height)
{
    float curve = max(1.0 - square(direction.y), 1e-6) / (2.0 * EARTH_RADIUS), above = eye_height - height;
    float discriminant = square(direction.y) - 4.0 * curve * above;
    float root = -0.5 * (direction.y + (direction.y < 0.0 ? -1.0 : 1.0) * sqrt(max(discriminant, 1e-12)));
    vec2 both = vec2(root / curve, above / root);
    return discriminant < 0.0 ? vec2(-1.0) : vec2(min(both.x, both.y), max(both.x, both.y));
}

// The stretch of a ray between two heights and within a circle, which is (east, south, radius).
vec2 span_within(vec3 direction, vec2 heights, vec3 circle)
{
    vec2 low = crossings(direction, heights.x), span = crossings(direction, heights.y);
    span =
        eye_height < heights.x ? vec2(low.y, span.y) : vec2(max(span.x, 0.0), low.x > 0.0 ? low.x : span.y);
    float level = max(dot(direction.xz, direction.xz), 1e-9), nearest = dot(circle.xy, direction.xz) / level;
    float half_chord =
        sqrt(max(square(nearest) + (square(circle.z) - dot(circle.xy, circle.xy)) / level, 0.0));
    return vec2(max(span.x, nearest - half_chord), min(span.y, nearest + half_chord));
}
