#version 330 core
// A panorama of all that is smooth in the sky: air, overcast, murk, mist and the glow of lightning.
// Distant terrain and distant clouds fade into it, which is why there is no seam. Alpha is how clearly
// suns and stars show through.
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform sampler2D sky_view_lut;
uniform vec4 cloud_mappings[4]; // As in field.glsl.

// A falloff is per unit of a direction's y, and a sharpness is a spherical Gaussian's.
const vec3 NIGHT_ZENITH = vec3(0.0016, 0.0036, 0.0125), NIGHT_HORIZON = vec3(0.0075, 0.0135, 0.031);
const vec3 DUSK_GLOW = vec3(0.6, 0.13, -0.05), DECK_DUSK_TINT = vec3(2.2, 0.6, -0.1);
const float NIGHT_FALLOFF = 4.5, DUSK_FALLOFF = 5.0, STORM_FALLOFF = 7.0, PALLOR_FALLOFF = 3.8;
const float DUSK_SHARPNESS = 1.3, HIDDEN_SUN_SHARPNESS = 9.0, HIDDEN_SUN_GLOW = 0.25, ZENITH_PALLOR = 0.12;
const vec3 HAZE_TINT = vec3(0.9, 1.0, 1.22);
const float ALOFT_HAZE = 0.55;
const float MIST_REACH = 2500.0; // Metres of mist through which the sky is seen.
const float MIST_SKYLIGHT = 0.8, MIST_AMBIENT = 0.35, MIST_GREYING = 0.2, MIST_OPACITY = 0.97;

// Pictures and overcast know nothing of the sun's colour, so dusk is laid over them.
float dusk_toward(vec3 direction)
{
    return dusk_glow.w *
           exp(DUSK_SHARPNESS * (dot(direction, dusk_glow.xyz) - 1.0) - DUSK_FALLOFF * direction.y);
}

vec3 clear_sky(vec2 at)
{
    vec3 night = mix(NIGHT_ZENITH, NIGHT_HORIZON, exp(-NIGHT_FALLOFF * at.y * at.y));
    float glow =
        dusk_toward(panorama_direction(at)) * (picture_shares[DAY_SPHERE] + picture_shares[STAR_SPHERE]);
    vec3 painted = fog_color * (1.0 - air_share);
#ifdef HDR_DAY
    painted += (textureLod(smooth_day_lut, at, 0.0).rgb - fog_color) * picture_shares[DAY_SPHERE];
#endif
    painted = max(painted * (1.0 - 0.5 * glow) + DUSK_GLOW * glow, 0.0);
    // From aloft the horizon also stands for all below it, which is seen through the dusty air near the
    // ground.
    vec3 air = textureLod(sky_view_lut, at, 0.0).rgb;
    air = mix(air, squall_luminance(air) * HAZE_TINT,
              ALOFT_HAZE * smoothstep(0.2, 2.0, eye_altitude) * fade_out(0.0, 0.4, at.y));
    return air * air_share * dimming + night * (night_share + picture_shares[STAR_SPHERE]) + painted;
}

// The CIE's overcast sky, a little brighter around the hidden sun.
vec3 overcast_sky(vec3 direction)
{
    float glow = key_light.w * (1.0 - gloom) * (1.0 - murk) *
                 spherical_gaussian(direction, key_light.xyz, HIDDEN_SUN_SHARPNESS);
    // A storm is dark right down to a pale strip of horizon.
    float up = mix(direction.y, 1.0 - exp(-STORM_FALLOFF * direction.y), gloom);
    vec3 warmth = DECK_DUSK_TINT * dusk_toward(direction) * (1.0 - 0.6 * murk);
    return deck_color * mix(1.0, deck_zenith, up) * (1.0 + HIDDEN_SUN_GLOW * glow + warmth);
}

// Where snow or fog hides the sky, soft billows and the brighter side still show above the horizon.
float mottling(vec3 direction)
{
    vec4 map =
        textureLod(cloud_noise, cloud_mappings[1].xy * 4.0 + direction.xz / (direction.y + 0.45) * 0.16, 0.0);
    float toward_light = dot(direction, key_light.xyz);
    return smoothstep(0.03, 0.3, direction.y) * (map.b - 0.36 + 0.35 * (map.a - 0.5) + 0.15 * toward_light);
}

vec3 lightning_glow(vec3 direction)
{
    const float EVERYWHERE = 0.012, BROAD = 0.05, BROAD_SHARPNESS = 3.0, CORE = 0.1, CORE_SHARPNESS = 18.0;
    float lobes = BROAD * spherical_gaussian(direction, flash.xyz, BROAD_SHARPNESS) +
                  CORE * spherical_gaussian(direction, flash.xyz, CORE_SHARPNESS);
    return FLASH_COLOR * flash.w * (EVERYWHERE + lobes);
}

void main()
{
    vec3 direction = panorama_direction(uv);
    // Mist is lit by the whole sky, and most by the part that lies behind it.
    float mist = 1.0 - exp(-squall_mist_depth(direction * MIST_REACH));
    vec3 low_sky = clear_sky(vec2(uv.x, 0.2));
    low_sky = mix(low_sky, vec3(squall_luminance(low_sky)), MIST_GREYING);
    vec3 color = mix(clear_sky(uv), low_sky * MIST_SKYLIGHT + ambient * MIST_AMBIENT, mist);

    color = mix(color, fog_color, pallor * mix(ZENITH_PALLOR, 1.0, exp(-PALLOR_FALLOFF * direction.y)));
    color = mix(color, overcast_sky(direction), overcast);
    color = mix(color, fog_color, veil(direction));
    color = color * (1.0 + pallor * (1.0 - air_share) * mottling(direction)) + lightning_glow(direction);
    result = vec4(color, (1.0 - overcast) * (1.0 - veil(direction)) * (1.0 - MIST_OPACITY * mist));
}
