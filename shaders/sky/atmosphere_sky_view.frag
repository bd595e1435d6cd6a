#version 330 core
// A panorama of the cloudless sky, lit by each sun and moon.
#include "atmosphere.glsl"
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform int light_count;
uniform vec4 light_directions[4], light_colors[4];

const int STEPS = 14;
const float EYE_HEIGHT = 0.4;
// A camera's sky: brighter beside the sunlit ground than the true one, and a little more vivid.
const float BRIGHTNESS = 0.8;
const float VIVIDNESS = 1.1;
const vec3 GOLD = vec3(0.66, 0.37, 0.08);
const vec3 AFTERGLOW = vec3(0.62, 0.13, 0.0);
const vec3 BLUE_HOUR = vec3(0.003, 0.017, 0.034);
// The lowest degrees of a real sky are brown, which would make all distant land so.
const float LOWEST_RISE = 0.022;

// The golden hour is drawn out: it begins while the sun is still well up.
float golden_hour(float rise)
{
    return fade_out(0.12, 0.48, rise) * smoothstep(-0.03, 0.11, rise);
}

// Dust whitens the horizon and the sky near a high sun, and turns gold toward a low one.
vec3 dust_phase(float cosine, float rise)
{
    float high = smoothstep(0.1, 0.6, rise);
    float golden = golden_hour(rise);
    return phase(cosine, 0.72) * (1.0 + 2.5 * high) * mix(vec3(1.0), vec3(1.0, 0.66, 0.4), golden) +
           vec3(1.7, 1.1, 0.8) * high + vec3(2.6, 0.75, 0.1) * golden * (0.3 + phase(cosine, 0.5));
}

vec3 scatter(vec3 direction, vec3 sun)
{
    float cosine = dot(direction, sun);
    float rayleigh_phase = 0.75 * (1.0 + cosine * cosine);
    vec3 mie_phase = dust_phase(cosine, sun.y);
    float span = distance_to_space(EYE_HEIGHT, direction.y);
    vec3 through = vec3(1.0);
    vec3 light = vec3(0.0);
    for (float share = 0.5 / STEPS; share < 1.0; share += 1.0 / STEPS) {
        vec3 place = vec3(0.0, GROUND_RADIUS + EYE_HEIGHT, 0.0) + direction * span * share * share;
        float radius = length(place);
        Air air = air_at(radius - GROUND_RADIUS);
        vec2 entry = table_place(radius - GROUND_RADIUS, dot(place, sun) / radius);
        vec3 once = textureLod(transmittance_lut, entry, 0.0).rgb *
                    (air.rayleigh * rayleigh_phase + air.mie * mie_phase);
        vec3 again = textureLod(multiscattering_lut, entry, 0.0).rgb * (air.rayleigh + air.mie);
        vec3 kept = exp(-air.extinction * span * 2.0 * share / STEPS);
        light += through * (once + again) * (1.0 - kept) / air.extinction;
        through *= kept;
    }
    float gold = golden_hour(sun.y) * exp(2.0 * (cosine - 1.0) - 4.6 * direction.y);
    light += gold * (GOLD - light * vec3(0.0, 0.35, 0.65));
    // The afterglow reaches high enough to show over trees and hills.
    float afterglow = fade_out(0.02, 0.14, sun.y) * exp(min(sun.y, 0.0) * 38.0);
    afterglow *= exp(1.4 * (cosine - 1.0) - 6.0 * direction.y);
    light += afterglow * (AFTERGLOW - light * vec3(0.0, 0.5, 0.4));
    // Three wavelengths make a purple twilight; the whole spectrum makes a blue one.
    return light + BLUE_HOUR * exp(min(sun.y, 0.0) * 31.0) * fade_out(-0.02, 0.14, sun.y);
}

void main()
{
    vec3 direction = panorama_direction(uv);
    vec3 light = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 sun = light_directions[i].xyz;
        float lowest = LOWEST_RISE * (1.0 + 2.0 * smoothstep(0.05, 0.4, sun.y));
        vec3 lifted = normalize(vec3(direction.x, length(vec2(direction.y, lowest)), direction.z));
        light += scatter(lifted, sun) * light_colors[i].rgb;
    }
    light *= BRIGHTNESS;
    // The glare around a low sun is held back, so that it keeps its colour.
    light /= 1.0 + 0.15 * luminance(light) + 0.2 * light.r;
    result = vec4(max(mix(vec3(luminance(light)), light, VIVIDNESS), 0.0), 1.0);
}
