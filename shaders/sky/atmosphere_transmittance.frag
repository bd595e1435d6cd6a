#version 330 core
// The transmittance LUT: the share of a sun's light that reaches each height, at each elevation.
#include "atmosphere.glsl"
in vec2 uv;
out vec4 result;

const float STEPS = 32.0;

void main()
{
    float height = uv.y * uv.y * AIR_DEPTH;
    float mu = mix(horizon_mu(height), 1.0, uv.x * uv.x);
    vec2 start = vec2(0.0, GROUND_RADIUS + height);
    vec2 path = vec2(sqrt(1.0 - mu * mu), mu) * distance_to_space(height, mu);
    vec4 optical_depth = vec4(0.0);
    for (float t = 0.5 / STEPS; t < 1.0; t += 1.0 / STEPS)
        optical_depth += medium_at(length(start + path * t * t) - GROUND_RADIUS).extinction * 2.0 * t;
    result = exp(-optical_depth * length(path) / STEPS);
}
