#version 330 core
// Light that has scattered more than once. It is taken to come evenly from all sides, so each further
// bounce passes on the same share, and all of them sum as a geometric series.
#include "atmosphere.glsl"
in vec2 uv;
out vec4 result;

const int DIRECTIONS = 48;
const int STEPS = 12;
const float GROUND_ALBEDO = 0.12;
const float GOLDEN_ANGLE = 2.39996323;

void main()
{
    float height, rise;
    table_inputs(uv, height, rise);
    vec3 sun = vec3(sqrt(1.0 - rise * rise), rise, 0.0);
    vec3 start = vec3(0.0, GROUND_RADIUS + height, 0.0);
    vec3 second_bounce = vec3(0.0);
    vec3 passed_on = vec3(0.0);
    for (int i = 0; i < DIRECTIONS; i++) {
        float up = 1.0 - (2.0 * i + 1.0) / DIRECTIONS;
        float level = sqrt(1.0 - up * up);
        vec3 direction = vec3(cos(i * GOLDEN_ANGLE) * level, up, sin(i * GOLDEN_ANGLE) * level);
        bool grounded = up < horizon_rise(height);
        float span = grounded ? height / -up : distance_to_space(height, up);
        vec3 through = vec3(1.0);
        for (float share = 0.5 / STEPS; share < 1.0; share += 1.0 / STEPS) {
            vec3 place = start + direction * span * share * share;
            float radius = length(place);
            Air air = air_at(radius - GROUND_RADIUS);
            vec3 kept = exp(-air.extinction * span * 2.0 * share / STEPS);
            vec3 scattered = through * (air.rayleigh + air.mie) * (1.0 - kept) / air.extinction;
            second_bounce += scattered * sunlight_at(radius - GROUND_RADIUS, dot(place, sun) / radius);
            passed_on += scattered;
            through *= kept;
        }
        if (grounded)
            second_bounce += through * 4.0 * GROUND_ALBEDO * max(rise, 0.0);
    }
    result = vec4(second_bounce / (DIRECTIONS - passed_on), 1.0);
}
