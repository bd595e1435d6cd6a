#version 330 core
// The multiple-scattering LUTs: the sky and the ground as they are seen from each place in the air. Each draw
// reads the last one's, and so adds an order of scattering.
#include "atmosphere_scattering.glsl"
in vec2 uv;
layout(location = 0) out vec4 root_of_mean;
layout(location = 1) out vec4 moments;

const float ELEVATIONS = 10.0, AZIMUTHS = 4.0, STEPS = 10.0;
const float GROUND_ALBEDO = 0.1;
const float BLUNT_MIE_G = 0.4; // So few directions would hit or miss the true aureole.

vec4 radiance(float height, vec3 direction, vec3 sun)
{
    float along = (GROUND_RADIUS + height) * -direction.y;
    float to_ground = along - sqrt(max(along * along - height * (2.0 * GROUND_RADIUS + height), 0.0));
    bool grounded = direction.y < horizon_mu(height);
    float span = grounded ? to_ground : distance_to_space(height, direction.y);
    vec4 transmittance;
    vec4 light = in_scattering(height, direction, sun, span, STEPS, BLUNT_MIE_G, transmittance);
    float mu = dot(normalize(vec3(0.0, GROUND_RADIUS + height, 0.0) + direction * span), sun);
    vec4 on_ground = spectrum_of_sun(0.0, mu) * max(mu, 0.0) + mean_skylight(multiscattering_uv(0.0, mu));
    return light + (grounded ? GROUND_ALBEDO : 0.0) * transmittance * on_ground;
}

void main()
{
    float height = uv.y * uv.y * AIR_DEPTH, root = mix(DARKEST_ROOT, 1.0, uv.x);
    vec3 sun = vec3(sqrt(1.0 - square(root * root)), root * abs(root), 0.0);
    float horizon = horizon_mu(height);
    vec4 mean = vec4(1e-20), sums = vec4(0.0);
    // Directions crowd toward the horizon, where the sky is brightest. Left and right are alike.
    for (float i = 0.0; i < ELEVATIONS * AZIMUTHS; i++) {
        float row = floor((i + 0.5) / AZIMUTHS), column = i - row * AZIMUTHS;
        float from_horizon = (2.0 * row + 1.0) / ELEVATIONS - 1.0, range = sign(from_horizon) - horizon;
        float up = horizon + range * from_horizon * from_horizon;
        vec3 direction = vec3(on_circle(PI * (column + 0.5) / AZIMUTHS) * sqrt(1.0 - up * up), up).xzy;
        vec4 light = radiance(height, direction, sun) * 2.0 * range * from_horizon / (ELEVATIONS * AZIMUTHS);
        mean += light;
        sums += dot(light, vec4(1.0)) * direction.xyxx * vec4(direction.xyy, 1.0);
    }
    root_of_mean = sqrt(sqrt(mean));
    moments = sums / dot(mean, vec4(1.0));
}
