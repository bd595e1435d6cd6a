#version 330 core
// The multiple-scattering LUT. Light that has scattered more than once is taken to come evenly from all
// sides, so each further bounce passes on the same share, and all of them sum as a geometric series.
#include "atmosphere.glsl"
in vec2 uv;
out vec4 result;

const float DIRECTIONS = 48.0, STEPS = 12.0;
const float GROUND_ALBEDO = 0.12;

void main()
{
    float height, mu;
    lut_parameters(uv, height, mu);
    vec3 sun = vec3(sqrt(1.0 - mu * mu), mu, 0.0);
    vec3 start = vec3(0.0, GROUND_RADIUS + height, 0.0);
    vec3 second_order = vec3(0.0), transfer = vec3(0.0);
    for (float i = 0.0; i < DIRECTIONS; i++) {
        float up = 1.0 - (2.0 * i + 1.0) / DIRECTIONS;
        vec3 direction = vec3(on_circle(i * GOLDEN_ANGLE) * sqrt(1.0 - up * up), up).xzy;
        bool grounded = up < horizon_mu(height);
        float span = grounded ? height / -up : distance_to_space(height, up);
        vec3 transmittance = vec3(1.0);
        for (float t = 0.5 / STEPS; t < 1.0; t += 1.0 / STEPS) {
            vec3 position = start + direction * span * t * t;
            float radius = length(position);
            Medium air = medium_at(radius - GROUND_RADIUS);
            vec3 kept = exp(-air.extinction * span * 2.0 * t / STEPS);
            vec3 scattered = transmittance * (air.rayleigh + air.mie) * (1.0 - kept) / air.extinction;
            second_order +=
                scattered * transmittance_to_sun(radius - GROUND_RADIUS, dot(position, sun) / radius);
            transfer += scattered;
            transmittance *= kept;
        }
        if (grounded)
            second_order += transmittance * 4.0 * GROUND_ALBEDO * max(mu, 0.0);
    }
    result = vec4(second_order / (DIRECTIONS - transfer), 1.0);
}
