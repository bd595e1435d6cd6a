#version 330 core
// The sky-view LUT: a panorama of the cloudless sky, lit by each sun and moon.
#include "atmosphere_scattering.glsl"
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform vec4 air_directions[4], air_colors[4];
uniform float sky_steps;

// The lowest degree of a real sky is brown, which would make all distant terrain so. Below this mu the sky
// eases toward its colour at half of it.
const float HORIZON_BAND = 0.044;

void main()
{
    vec3 direction = panorama_direction(uv);
    direction.y += square(max(HORIZON_BAND - direction.y, 0.0)) / (2.0 * HORIZON_BAND);
    direction = normalize(direction);
    float span = distance_to_space(eye_altitude, direction.y);
    result = vec4(0.0, 0.0, 0.0, 1.0);
    for (int i = 0; i < light_count; i++) {
        vec4 transmittance;
        vec4 light = in_scattering(eye_altitude, direction, air_directions[no_unroll(i)].xyz, span, sky_steps, MIE_G,
                                   transmittance);
        result.rgb += rgb_from_spectrum(light) * air_colors[no_unroll(i)].rgb;
    }
}
