#version 330 core
// A panorama of all that is smooth in the sky: air, overcast, murk, mist and the glow of lightning.
// Distant land and distant clouds fade into it, which is why there is no seam. Alpha is how clearly
// suns and stars show through.
#include "uniforms.glsl"
in vec2 uv;
out vec4 result;

uniform sampler2D sky_view_lut, cloud_noise;
uniform vec4 cloud_offsets[2];

const vec3 NIGHT_ZENITH = vec3(0.0016, 0.0036, 0.0125);
const vec3 NIGHT_HORIZON = vec3(0.0075, 0.0135, 0.031);
const vec3 DUSK_GLOW = vec3(0.6, 0.13, -0.05);
const float MIST_REACH = 2500.0; // Metres of mist through which the sky is seen.

// Pictures and overcast know nothing of the sun's colour, so dusk is laid over them.
float dusk_toward(vec3 direction)
{
    return dusk_glow.w * exp(1.3 * (dot(direction, dusk_glow.xyz) - 1.0) - 5.0 * direction.y);
}

vec3 clear_sky(vec2 place)
{
    vec3 night = mix(NIGHT_ZENITH, NIGHT_HORIZON, exp(-4.5 * place.y * place.y));
    float glow = dusk_toward(panorama_direction(place)) * (picture_shares.x + picture_shares.y);
    vec3 painted = max(fog_color * (1.0 - air_share) * (1.0 - 0.5 * glow) + DUSK_GLOW * glow, 0.0);
    return textureLod(sky_view_lut, place, 0.0).rgb * air_share * dimming +
           night * (night_share + picture_shares.y) + painted;
}

// The CIE's overcast sky, a little brighter around the hidden sun.
vec3 deck(vec3 direction)
{
    float glow =
        key_light.w * (1.0 - gloom) * (1.0 - murk) * exp(9.0 * (dot(direction, key_light.xyz) - 1.0));
    // A storm is dark right down to a pale strip of horizon.
    float rise = mix(direction.y, 1.0 - exp(-7.0 * direction.y), gloom);
    vec3 warmth = vec3(2.2, 0.6, -0.1) * dusk_toward(direction) * (1.0 - 0.6 * murk);
    return deck_color * mix(1.0, deck_zenith, rise) * (1.0 + 0.25 * glow + warmth);
}

// Where snow or fog hides the sky, soft billows and the brighter side still show above the horizon.
float shrouded(vec3 direction)
{
    vec4 map = textureLod(cloud_noise, cloud_offsets[1].xy + direction.xz / (direction.y + 0.45) * 0.16, 0.0);
    float toward_light = dot(direction, key_light.xyz);
    return smoothstep(0.03, 0.3, direction.y) * (map.b - 0.36 + 0.35 * (map.a - 0.5) + 0.15 * toward_light);
}

void main()
{
    vec3 direction = panorama_direction(uv);
    vec3 color = clear_sky(uv);

    // Mist is lit by the whole sky, and most by the part that lies behind it.
    float mist = squall_mist_at(direction * MIST_REACH);
    vec3 low_sky = clear_sky(vec2(uv.x, 0.2));
    color = mix(color, mix(low_sky, vec3(luminance(low_sky)), 0.2) * 0.8 + ambient * 0.35, mist);

    color = mix(color, fog_color, pallor * (0.12 + 0.88 * exp(-3.8 * direction.y)));
    color = mix(color, deck(direction), overcast);
    color = mix(color, fog_color, veil(direction));
    color *= 1.0 + pallor * (1.0 - air_share) * shrouded(direction);
    float nearness = dot(direction, flash.xyz) - 1.0;
    color += FLASH_COLOR * flash.w * (0.012 + 0.05 * exp(3.0 * nearness) + 0.1 * exp(18.0 * nearness));
    result = vec4(color, (1.0 - overcast) * (1.0 - veil(direction)) * (1.0 - 0.97 * mist));
}
