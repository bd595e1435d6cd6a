#version 330 core
// All procedural cloud, premultiplied: cirrus, cumulus, and in foul weather scud and shafts of rain.
// They lie at three heights and drift at three speeds.
#include "cumulus.glsl"
in vec3 ray;
in vec2 uv;
flat in vec3 low_sunlight, high_sunlight, skylight;
out vec4 result;

uniform bool panorama;
uniform sampler2D haze_lut;
uniform float cumulus_alpha, cirrus, scud;

vec4 over(vec4 front, vec4 back)
{
    return front + back * (1.0 - front.a);
}

// Fibres, combed one way and bent by a broader noise that also says where there are any.
vec4 cirrus_layer(vec3 direction, vec3 haze)
{
    const float HEIGHT = 7000.0, REPEAT = 64e3; // Metres.
    const float COMBING = 7.0, DENSITY = 3.4, DAY_ALPHA = 0.7, NIGHT_ALPHA = 0.35, ICE_G = 0.6;
    vec2 at = cirrus_offset + direction.xz * distance_to_height(direction, HEIGHT) / REPEAT;
    vec4 broad = textureLod(cloud_noise, at, 0.0);
    vec2 combed = vec2(at.x + at.y, COMBING * (at.y - at.x)) + vec2(0.06, 0.3) * broad.b;
    vec4 fine = textureLod(cloud_noise, combed, 0.0);
    float fibres = max(fine.b + 0.35 * fine.g - 0.45, 0.0);
    float amount = max(broad.a + 0.25 * fine.b - 0.72 + 0.22 * cirrus, 0.0) * (0.12 + 6.0 * fibres * fibres);
    float alpha =
        (1.0 - exp(-DENSITY * amount)) * mix(DAY_ALPHA, NIGHT_ALPHA, starlight) * min(cirrus * 3.0, 1.0);
    float phase = 0.6 + 0.22 * henyey_greenstein(dot(direction, key_light.xyz), ICE_G);
    alpha *= smoothstep(0.0, 0.16, direction.y) * (1.0 - overcast) * (1.0 - veil(direction));
    return vec4(mix(haze, high_sunlight * phase + 0.5 * skylight, air_share * 0.3 + 0.7), 1.0) * alpha;
}

vec4 cumulus_layer(vec3 direction, vec3 haze)
{
    const float SUN_GAIN = 1.35, GROUND_BOUNCE = 0.07, SKY_GREYING = 0.35, STORM_DARKENING = 0.62;
    const float DECK_CONTRAST = 0.95, STORM_CONTRAST = 2.5, DECK_SUNLIGHT = 0.12;
    const float FLASH_EVERYWHERE = 0.06, FLASH_GLOW = 0.9, FLASH_SHARPNESS = 40.0;
    const float CLEAR_DISTANCE = 24e3; // Metres over which aerial perspective hides most of a cloud.
    CloudSample cloud = trace_cumulus(direction, interleaved_gradient_noise(gl_FragCoord.xy));
    vec3 from_sky =
        mix(skylight, vec3(squall_luminance(skylight)), SKY_GREYING) * mix(0.5, 1.1, cloud.ambient);
    vec3 from_ground = low_sunlight * max(key_light.y, 0.0) * GROUND_BOUNCE;
    vec3 sunlit =
        (low_sunlight * cloud.direct * SUN_GAIN + from_sky + from_ground) * (1.0 - STORM_DARKENING * gloom);

    float contrast = mix(DECK_CONTRAST, STORM_CONTRAST, gloom);
    vec3 deck = haze * exp((cloud.ambient - mix(0.64, 0.54, gloom)) * contrast * vec3(1.05, 1.0, 0.93));
    vec3 color = mix(sunlit, deck + low_sunlight * cloud.direct * DECK_SUNLIGHT * (1.0 - murk), overcast);
    color += FLASH_COLOR * flash.w * square(cloud.ambient) *
             (FLASH_EVERYWHERE + FLASH_GLOW * spherical_gaussian(direction, flash.xyz, FLASH_SHARPNESS));

    float far = cloud.metres / CLEAR_DISTANCE;
    float transmittance = exp(-far * (0.6 + 0.7 * far)) * (1.0 - veil(direction));
    float alpha = cloud.alpha * cumulus_alpha * smoothstep(0.01, 0.07, direction.y);
    return vec4(mix(haze, color, transmittance), 1.0) * alpha;
}

// Ragged shreds that race below the cumulus, in its shadow.
vec4 scud_layer(vec3 direction, vec3 haze)
{
    const float HEIGHT = 420.0, REPEAT = 6e3; // Metres.
    const float DENSITY = 50.0, MAX_ALPHA = 0.8, DARKENING = 0.72, DECK_SHADE = 0.75, STORM_SHADE = 0.42;
    vec4 map =
        textureLod(cloud_noise, scud_offset + direction.xz / (direction.y + 0.12) * HEIGHT / REPEAT, 0.0);
    float amount = max(map.a + 0.3 * map.g - 0.86 + 0.14 * scud, 0.0);
    float alpha = (1.0 - exp(-DENSITY * amount * amount)) * min(scud * 2.0, MAX_ALPHA) *
                  smoothstep(0.02, 0.2, direction.y);
    vec3 sunlit = (low_sunlight * mix(0.75, 0.25, alpha) + skylight) * (1.0 - DARKENING * gloom);
    vec3 color = mix(sunlit, haze * mix(DECK_SHADE, STORM_SHADE, gloom), overcast);
    return vec4(color, 1.0) * alpha * (1.0 - veil(direction));
}

// Slanting curtains that hang from the cloud base to the horizon.
vec4 rain_shafts(vec3 direction, vec3 haze)
{
    const float SLANT = 0.045, SHADE = 0.6, MAX_ALPHA = 0.9; // The slant is in turns per unit of y.
    float around = squall_panorama_uv(direction).x + direction.y * SLANT + cumulus_offset.x;
    float shaft = textureLod(cloud_noise, vec2(around * 2.0, cumulus_offset.y + direction.y * 0.012), 0.0).b;
    float band = smoothstep(0.0, 0.05, direction.y) * fade_out(0.07, 0.3, direction.y);
    return vec4(haze * SHADE, 1.0) * (rain * smoothstep(0.42, 0.66, shaft) * band * MAX_ALPHA);
}

void main()
{
    vec3 direction = panorama ? panorama_direction(uv) : normalize(ray);
    direction.y = max(direction.y, 0.0);
    vec3 haze = textureLod(haze_lut, squall_panorama_uv(direction), 0.0).rgb;
    result = vec4(0.0);
#ifdef CIRRUS
    result = cirrus_layer(direction, haze);
#endif
#ifdef CUMULUS
    result = over(cumulus_layer(direction, haze), result);
#endif
#ifdef SCUD
    result = over(rain_shafts(direction, haze), over(scud_layer(direction, haze), result));
#endif
}
