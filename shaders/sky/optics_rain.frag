#version 330 core
// For each direction of a ring: the share of the view that ends on sunlit rain, and that times its mean
// distance and its mean squared distance, in kilometres.
#include "clouds_rays.glsl"
#include "optics_ring.glsl"
in vec2 uv;
out vec4 result;

uniform float floor_height;

const float STEPS = 96.0, FARTHEST = 25e3, HIGHEST = 3000.0, CLEAR_METRES = 20e3;

void main()
{
    vec3 direction = ring_direction(uv);
    vec2 span = span_within(direction, vec2(floor_height, HIGHEST), vec3(0.0, 0.0, FARTHEST));
    float clear = 1.0, before = span.x;
    result = vec4(0.0);
    for (float i = 1.0; i <= STEPS && span.y > span.x; i++) {
        float end = mix(span.x, span.y, square(i / STEPS)), metres = 0.5 * (before + end);
        vec3 position = direction * metres;
        Air here = air_at(position);
        float kept = exp(-here.extinction * (end - before));
        // Light that a cloud has scattered comes from no one direction, and makes no bow.
        vec3 passed = squall_cloud_transmittances(position);
        float sunlit = smoothstep(0.25, 1.0, passed.x * passed.y * passed.z);
        float km = 1e-3 * metres;
        result.xyz +=
            clear * (1.0 - kept) * here.wet * sunlit * exp(-metres / CLEAR_METRES) * vec3(1.0, km, km * km);
        for (int family = CONVECTIVE; family <= LOW; family++)
            kept *= exp(-EXTINCTION * (end - before) * in_cloud(family, position));
        clear *= kept;
        before = end;
    }
}
