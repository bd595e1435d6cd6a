#version 330 core
// The sky-view LUT: a panorama of the cloudless sky, lit by each sun and moon.
#include "atmosphere.glsl"
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform int light_count;
uniform vec4 light_directions[4], light_colors[4];

const float STEPS = 14.0;
uniform float eye_altitude;        // Kilometres above ground level,
const float GROUND_ALTITUDE = 0.4; // which is this far above the sea.
#define EYE_HEIGHT (GROUND_ALTITUDE + eye_altitude)
// A camera's sky: brighter beside the sunlit ground than the true one, and a little more vivid.
const float BRIGHTNESS = 0.8, SATURATION = 1.1;
// The lowest degrees of a real sky are brown, which would make all distant terrain so.
const float LOWEST_MU = 0.022;

// The golden hour is drawn out: it begins while the sun is still well up.
float golden_hour(float mu)
{
    const float BEGINS = 0.48, FULL = 0.12, WANES = 0.11, ENDS = -0.03; // The sun's mu.
    return fade_out(FULL, BEGINS, mu) * smoothstep(ENDS, WANES, mu);
}

// Dust whitens the horizon and the sky near a high sun, and turns gold toward a low one.
vec3 dust_phase(float cosine, float mu)
{
    const float MIE_G = 0.72, GOLD_G = 0.5, HIGH_SUN_GAIN = 2.5;
    const vec3 LOW_SUN_TINT = vec3(1.0, 0.66, 0.4), WHITE = vec3(1.7, 1.1, 0.8), GOLD = vec3(2.6, 0.75, 0.1);
    float high = smoothstep(0.1, 0.6, mu), golden = golden_hour(mu);
    float forward = henyey_greenstein(cosine, MIE_G) * (1.0 + HIGH_SUN_GAIN * high);
    return forward * mix(vec3(1.0), LOW_SUN_TINT, golden) + WHITE * high +
           GOLD * golden * (0.3 + henyey_greenstein(cosine, GOLD_G));
}

vec3 in_scattering(vec3 direction, vec3 sun)
{
    float cosine = dot(direction, sun);
    float rayleigh_phase = 0.75 * (1.0 + cosine * cosine);
    vec3 mie_phase = dust_phase(cosine, sun.y);
    float span = distance_to_space(EYE_HEIGHT, direction.y);
    vec3 transmittance = vec3(1.0), light = vec3(0.0);
    for (float t = 0.5 / STEPS; t < 1.0; t += 1.0 / STEPS) {
        vec3 position = vec3(0.0, GROUND_RADIUS + EYE_HEIGHT, 0.0) + direction * span * t * t;
        float radius = length(position);
        Medium air = medium_at(radius - GROUND_RADIUS);
        vec2 entry = lut_uv(radius - GROUND_RADIUS, dot(position, sun) / radius);
        vec3 single = textureLod(transmittance_lut, entry, 0.0).rgb *
                      (air.rayleigh * rayleigh_phase + air.mie * mie_phase);
        vec3 multiple = textureLod(multiscattering_lut, entry, 0.0).rgb * (air.rayleigh + air.mie);
        vec3 kept = exp(-air.extinction * span * 2.0 * t / STEPS);
        light += transmittance * (single + multiple) * (1.0 - kept) / air.extinction;
        transmittance *= kept;
    }
    return light;
}

// Three wavelengths make a purple twilight; the whole spectrum makes a gold, then red, then blue one. The
// afterglow reaches high enough to show over trees and hills.
vec3 with_twilight(vec3 light, vec3 direction, vec3 sun)
{
    const vec3 GOLD = vec3(0.66, 0.37, 0.08), GOLD_ABSORBS = vec3(0.0, 0.35, 0.65);
    const vec3 AFTERGLOW = vec3(0.62, 0.13, 0.0), AFTERGLOW_ABSORBS = vec3(0.0, 0.5, 0.4);
    const vec3 BLUE_HOUR = vec3(0.003, 0.017, 0.034);
    const vec2 GOLD_FALLOFF = vec2(2.0, 4.6), AFTERGLOW_FALLOFF = vec2(1.4, 6.0); // From the sun, and upward.
    const float AFTERGLOW_DECAY = 38.0, BLUE_HOUR_DECAY = 31.0; // Per unit of the sun's mu below the horizon.
    vec2 away = vec2(1.0 - dot(direction, sun), direction.y);
    light += golden_hour(sun.y) * exp(-dot(GOLD_FALLOFF, away)) * (GOLD - light * GOLD_ABSORBS);
    float afterglow = fade_out(0.02, 0.14, sun.y) * exp(min(sun.y, 0.0) * AFTERGLOW_DECAY);
    light += afterglow * exp(-dot(AFTERGLOW_FALLOFF, away)) * (AFTERGLOW - light * AFTERGLOW_ABSORBS);
    return light + BLUE_HOUR * exp(min(sun.y, 0.0) * BLUE_HOUR_DECAY) * fade_out(-0.02, 0.14, sun.y);
}

void main()
{
    vec3 direction = panorama_direction(uv);
    vec3 light = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 sun = light_directions[i].xyz;
        float lowest = LOWEST_MU * (1.0 + 2.0 * smoothstep(0.05, 0.4, sun.y));
        vec3 lifted = normalize(vec3(direction.x, length(vec2(direction.y, lowest)), direction.z));
        light += with_twilight(in_scattering(lifted, sun), lifted, sun) * light_colors[i].rgb;
    }
    light *= BRIGHTNESS;
    // The glare around a low sun is held back, so that it keeps its colour.
    const float GLARE_COMPRESSION = 0.15, RED_COMPRESSION = 0.2;
    light /= 1.0 + GLARE_COMPRESSION * squall_luminance(light) + RED_COMPRESSION * light.r;
    result = vec4(max(mix(vec3(squall_luminance(light)), light, SATURATION), 0.0), 1.0);
}
