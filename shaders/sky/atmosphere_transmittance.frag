#version 330 core
// The share of a sun's light that reaches each height, at each elevation.
#include "atmosphere.glsl"
in vec2 uv;
out vec4 result;

const int STEPS = 32;

void main()
{
    float height, rise;
    table_inputs(uv, height, rise);
    float horizon = horizon_rise(height);
    float unshadowed = smoothstep(horizon - 0.012, horizon + 0.004, rise);
    rise = max(rise, horizon);

    vec2 start = vec2(0.0, GROUND_RADIUS + height);
    vec2 path = vec2(sqrt(1.0 - rise * rise), rise) * distance_to_space(height, rise);
    vec3 depth = vec3(0.0);
    for (float share = 0.5 / STEPS; share < 1.0; share += 1.0 / STEPS)
        depth += air_at(length(start + path * share * share) - GROUND_RADIUS).extinction * 2.0 * share;
    result = vec4(exp(-depth * length(path) / STEPS) * unshadowed, 1.0);
}
