#version 330 core
// All procedural cloud, premultiplied: cirrus, the main layer, and in foul weather scud and veils of
// rain. They lie at three heights and drift at three speeds.
#include "cumulus.glsl"
in vec3 ray;
in vec2 uv;
flat in vec3 low_sunlight, high_sunlight, skylight;
out vec4 result;

uniform bool panorama;
uniform sampler2D haze_lut;
uniform float cumulus_alpha, cirrus, scud;

const float CIRRUS_HEIGHT = 7000.0;
const float SCUD_HEIGHT = 420.0;
const float CLEAR_DISTANCE = 24e3; // Metres over which air hides most of a cloud.

vec4 over(vec4 front, vec4 back)
{
    return front + back * (1.0 - front.a);
}

// Fibres, combed one way and bent by a broader noise that also says where there are any.
vec4 cirrus_layer(vec3 direction, vec3 haze)
{
    vec2 place = cloud_offsets[1].zw + direction.xz * distance_to_height(direction, CIRRUS_HEIGHT) / 64e3;
    vec4 broad = textureLod(cloud_noise, place, 0.0);
    vec2 combed = vec2(place.x + place.y, 7.0 * (place.y - place.x)) + vec2(0.06, 0.3) * broad.b;
    vec4 fine = textureLod(cloud_noise, combed, 0.0);
    float fibres = max(fine.b + 0.35 * fine.g - 0.45, 0.0);
    float amount = max(broad.a + 0.25 * fine.b - 0.72 + 0.22 * cirrus, 0.0) * (0.12 + 6.0 * fibres * fibres);
    float alpha = (1.0 - exp(-3.4 * amount)) * (0.7 - 0.35 * starlight) * min(cirrus * 3.0, 1.0);
    vec3 color = high_sunlight * (0.6 + 0.22 * phase(dot(direction, key_light.xyz), 0.6)) + 0.5 * skylight;
    alpha *= smoothstep(0.0, 0.16, direction.y) * (1.0 - overcast) * (1.0 - veil(direction));
    return vec4(mix(haze, color, air_share * 0.3 + 0.7), 1.0) * alpha;
}

vec4 heap_layer(vec3 direction, vec3 haze)
{
    Sighting seen = sight_heaps(direction, pixel_noise(gl_FragCoord.xy));
    vec3 from_sky = mix(skylight, vec3(luminance(skylight)), 0.35) * mix(0.5, 1.1, seen.open);
    vec3 from_ground = low_sunlight * max(key_light.y, 0.0) * 0.07;
    vec3 sunlit = (low_sunlight * seen.direct * 1.35 + from_sky + from_ground) * (1.0 - 0.62 * gloom);

    float contrast = mix(0.95, 2.5, gloom);
    vec3 deck = haze * exp((seen.open - mix(0.64, 0.54, gloom)) * contrast * vec3(1.05, 1.0, 0.93));
    vec3 color = mix(sunlit, deck + low_sunlight * seen.direct * 0.12 * (1.0 - murk), overcast);
    color += FLASH_COLOR * flash.w * seen.open * seen.open *
             (0.06 + 0.9 * exp(40.0 * (dot(direction, flash.xyz) - 1.0)));

    float far = seen.metres / CLEAR_DISTANCE;
    float clearness = exp(-far * (0.6 + 0.7 * far)) * (1.0 - veil(direction));
    float alpha = seen.alpha * cumulus_alpha * smoothstep(0.01, 0.07, direction.y);
    return vec4(mix(haze, color, clearness), 1.0) * alpha;
}

// Ragged shreds that race below the main layer, in its shadow.
vec4 scud_layer(vec3 direction, vec3 haze)
{
    vec2 place = cloud_offsets[1].xy + direction.xz / (direction.y + 0.12) * SCUD_HEIGHT / 6e3;
    vec4 map = textureLod(cloud_noise, place, 0.0);
    float amount = max(map.a + 0.3 * map.g - 0.86 + 0.14 * scud, 0.0);
    float alpha =
        (1.0 - exp(-50.0 * amount * amount)) * min(scud * 2.0, 0.8) * smoothstep(0.02, 0.2, direction.y);
    vec3 sunlit = (low_sunlight * mix(0.75, 0.25, alpha) + skylight) * (1.0 - 0.72 * gloom);
    return vec4(mix(sunlit, haze * mix(0.75, 0.42, gloom), overcast), 1.0) * alpha * (1.0 - veil(direction));
}

// Slanting curtains that hang from the cloud base to the horizon.
vec4 rain_veils(vec3 direction, vec3 haze)
{
    float around = squall_panorama_place(direction).x + direction.y * 0.045 + cloud_offsets[0].x;
    float curtain =
        textureLod(cloud_noise, vec2(around * 2.0, cloud_offsets[0].y + direction.y * 0.012), 0.0).b;
    float alpha = rain * smoothstep(0.42, 0.66, curtain) * smoothstep(0.0, 0.05, direction.y) *
                  (1.0 - smoothstep(0.07, 0.3, direction.y));
    return vec4(haze * 0.6, 1.0) * alpha * 0.9;
}

void main()
{
    vec3 direction = panorama ? panorama_direction(uv) : normalize(ray);
    direction.y = max(direction.y, 0.0);
    vec3 haze = textureLod(haze_lut, squall_panorama_place(direction), 0.0).rgb;
    result = vec4(0.0);
#ifdef CIRRUS
    result = cirrus_layer(direction, haze);
#endif
#ifdef CUMULUS
    result = over(heap_layer(direction, haze), result);
#endif
#ifdef SCUD
    result = over(rain_veils(direction, haze), over(scud_layer(direction, haze), result));
#endif
}
