#version 330 core
// The transmittance LUT: the share of a sun's light that reaches each height, at each elevation.
#include "atmosphere.glsl"
in vec2 uv;
out vec4 result;

const float STEPS = 32.0;
const float PENUMBRA_BELOW = 0.012, PENUMBRA_ABOVE = 0.004; // Of the planet's shadow, in mu.

void main()
{
    float height, mu;
    lut_parameters(uv, height, mu);
    float horizon = horizon_mu(height);
    float unshadowed = smoothstep(horizon - PENUMBRA_BELOW, horizon + PENUMBRA_ABOVE, mu);
    mu = max(mu, horizon);

    vec2 start = vec2(0.0, GROUND_RADIUS + height);
    vec2 path = vec2(sqrt(1.0 - mu * mu), mu) * distance_to_space(height, mu);
    vec3 optical_depth = vec3(0.0);
    for (float t = 0.5 / STEPS; t < 1.0; t += 1.0 / STEPS)
        optical_depth += medium_at(length(start + path * t * t) - GROUND_RADIUS).extinction * 2.0 * t;
    result = vec4(exp(-optical_depth * length(path) / STEPS) * unshadowed, 1.0);
}
