// The sky in one direction, in two parts: what lies behind the suns and stars, and the clouds before them.
#include "uniforms.glsl"

uniform sampler2D cloud_map, galaxy_map;
uniform sampler2D day_picture, star_picture, cloud_picture, storm_picture;
uniform vec4 cloud_tint;   // The light on picture clouds, and the turns that they have made.
uniform float day_ceiling; // Only the sun and the lamps of an HDR picture are brighter.
uniform mat3 star_turn, galaxy_from_world;
uniform float milky_way; // How far it is out.

const float GALAXY_REACH = 0.6; // The sine of the greatest galactic latitude in the Milky Way's map.
const float GALAXY_LIGHT = 0.07, STAR_PICTURE_LIGHT = 0.6, RAIN_GREYING = 0.65;
const float PICTURES_CLEAR_ABOVE = 0.17, HDR_CLEAR_ABOVE = 0.025,
            STARS_CLEAR_ABOVE = 0.33; // Sines of the elevation.

// Reflections leave out the sun of an HDR picture, for that is one of the scene's lights.
#ifdef PANORAMA
const bool FOR_REFLECTIONS = true;
#else
const bool FOR_REFLECTIONS = false;
#endif

vec4 equirectangular(sampler2D picture, vec3 direction, float turns)
{
    float margin = 0.5 / float(max(textureSize(picture, 0).y, 1)); // An absent picture may have no rows.
    float down = clamp(acos(clamp(direction.y, -1.0, 1.0)) / PI, margin, 1.0 - margin);
    return textureLod(picture, vec2(squall_panorama_uv(direction).x - turns, down), 0.0);
}

// Pictures melt into the fog at the horizon, as the terrain does.
float horizon_fade(vec3 direction)
{
    return smoothstep(-0.02, PICTURES_CLEAR_ABOVE, direction.y) * smoothstep(0.0, 0.04, direction.y);
}

// The light of stars is lost in the long path through the air near the horizon.
float star_transmittance(vec3 direction)
{
    return smoothstep(0.0, STARS_CLEAR_ABOVE, direction.y);
}

// Alpha is how clearly suns and stars show.
vec4 open_sky(vec3 direction)
{
    vec2 uv = squall_panorama_uv(direction);
    vec4 sky = textureLod(haze_lut, uv, 0.0);
#ifdef PICTURES
    vec4 day = equirectangular(day_picture, direction, 0.0);
    vec4 night = equirectangular(star_picture, direction * star_turn, 0.0);
    const vec3 DUSK_TINT = vec3(1.2, -0.2, -0.65); // A picture is painted for noon, and a low sun warms it.
    float toward_sun = 0.5 + 0.5 * dot(direction, dusk_glow.xyz);
    day.rgb *= 1.0 + DUSK_TINT * dusk_glow.w * toward_sun * toward_sun * (1.0 - abs(direction.y));
#ifdef HDR_DAY
    day.rgb *= FOR_REFLECTIONS ? min(day_ceiling / max(squall_luminance(day.rgb), 1e-9), 1.0) : 1.0;
    vec3 by_day = (mix(fog_color, day.rgb * dimming, day.a) - textureLod(smooth_day_lut, uv, 0.0).rgb) *
                  smoothstep(0.0, HDR_CLEAR_ABOVE, direction.y);
#else
    vec3 by_day = (day.rgb * dimming - fog_color) * day.a * horizon_fade(direction);
#endif
    vec3 by_night = (night.rgb * STAR_PICTURE_LIGHT - fog_color) * night.a * horizon_fade(direction);
    sky.rgb =
        max(sky.rgb + (by_day * picture_shares[DAY_SPHERE] + by_night * picture_shares[STAR_SPHERE]) * sky.a,
            0.0);
#endif
#ifdef GALAXY
    vec3 galactic = galaxy_from_world * direction;
    vec2 at = vec2(squall_panorama_uv(galactic).x, 0.5 + 0.5 * galactic.y / GALAXY_REACH);
    vec3 root = textureLod(galaxy_map, at, 0.0).rgb;
    sky.rgb += root * root * GALAXY_LIGHT * milky_way * sky.a * star_transmittance(direction);
#endif
    return sky;
}

// Premultiplied. `uv` is where the direction lies in the cloud map.
vec4 clouds(vec3 direction, vec2 uv)
{
    vec4 cloud = vec4(0.0);
#ifdef CLOUDS
    cloud = textureLod(cloud_map, uv, 0.0);
#endif
#ifdef PICTURES
    const float FLASH_EVERYWHERE = 0.4, FLASH_GLOW = 1.8, FLASH_SHARPNESS = 6.0;
    vec4 fair = equirectangular(cloud_picture, direction, cloud_tint.w);
    vec4 foul = equirectangular(storm_picture, direction, cloud_tint.w);
    vec4 picture = vec4(fair.rgb, 1.0) * fair.a * picture_shares[CLOUD_SPHERE] +
                   vec4(foul.rgb, 1.0) * foul.a * picture_shares[STORM_SPHERE];
    picture.rgb = mix(picture.rgb, vec3(squall_luminance(picture.rgb)), RAIN_GREYING * murk);
    float lightning =
        FLASH_EVERYWHERE + FLASH_GLOW * spherical_gaussian(direction, flash.xyz, FLASH_SHARPNESS);
    picture.rgb *= cloud_tint.rgb + FLASH_COLOR * flash.w * lightning;
    cloud += picture * (horizon_fade(direction) * (1.0 - veil(direction))) * (1.0 - cloud.a);
#endif
    return cloud;
}

// The share of a light in the sky that is not hidden, and in `behind` the sky's own light there.
float sky_transmittance(vec3 direction, vec2 uv, out vec3 behind)
{
    vec4 sky = open_sky(direction);
    vec4 cloud = clouds(direction, uv);
    behind = cloud.rgb + sky.rgb * (1.0 - cloud.a);
    return sky.a * (1.0 - cloud.a);
}
