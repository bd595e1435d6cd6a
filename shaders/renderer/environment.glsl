// What surfaces mirror, as far as the sky and the cover map can tell.
#include "../common/snippet.glsl"
#include "shelter.glsl"

uniform sampler2DArray environment_map; // See environment.frag.

// For the faint reflection in a polish or a film of water.
vec3 environment(squall_surface surface, vec3 to_eye, Shelter shelter)
{
    const float RAIN_DARKENING = 0.35, GROUND_SHARE = 0.3, ROOM_SHARE = 0.5;
    vec3 ray = reflect(-to_eye, surface.normal);
#if QUALITY == 0 && !defined(MIRRORS)
    // Rain clouds are darker than the light they give.
    vec3 sky = frame.ambient_sky * (1.0 - RAIN_DARKENING * frame.rain);
#else
    vec3 sky = squall_sky_color(vec3(ray.x, abs(ray.y) + 0.4 * surface.roughness, ray.z));
#endif
    sky *= shelter.open_sky * (GROUND_SHARE + (1.0 - GROUND_SHARE) * saturate(ray.y * 3.0 + 0.3));
    return sky * shelter.daylight + frame.ambient_room * (ROOM_SHARE * shelter.indoors);
}

vec3 blurred_sky(vec3 ray, float roughness)
{
    const float LAYERS = 5.0; // Their roughnesses are evenly spaced, up to 1.
    vec2 uv = 0.5 + 0.5 * ray.xz / (1.0 + abs(ray.y));
    float layer = roughness * LAYERS - 1.0, below = floor(layer);
    vec3 sharper = below < 0.0 ? squall_sky_color(vec3(ray.x, abs(ray.y), ray.z))
                               : textureLod(environment_map, vec3(uv, below), 0.0).rgb;
    return mix(sharper, textureLod(environment_map, vec3(uv, below + 1.0), 0.0).rgb, layer - below);
}

// Even ground would make metal look painted. Real ground is patchy, brighter with the sun behind the eye than
// ahead, and darker close below, where things shade it. This is about 1 on average.
float ground_pattern(vec3 ray, float roughness)
{
    const float PATCHES = 0.9, REPEATS = 0.11, OPPOSITION = 0.45, UNDERFOOT = 0.45;
    float down = max(-ray.y, 0.0), sharp = 1.0 - roughness;
    float patches = textureLod(noise_map, ray.xz / (down + 0.4) * REPEATS, 0.0).b - 0.5;
    float sunward = dot(ray.xz, safe_normalize(frame.sun_direction[0] * vec3(1.0, 0.0, 1.0)).xz);
    return exp2(sharp *
                (4.0 * PATCHES * patches * sharp - OPPOSITION * sunward + UNDERFOOT * (1.0 - 3.0 * down)));
}

// For metal, which shows nothing else: the sky, over ground that fades into the haze toward the horizon.
vec3 surroundings(squall_surface surface, vec3 to_eye, Shelter shelter)
{
    const float SHELTERED_SHARE = 0.45, SHARPEST_HORIZON = 0.02, ROOM_CONTRAST = 0.6;
    const float LEAST_AMBIENT = 0.2, HAZE_SHARE = 0.3, HAZE_FALLOFF = 4.0;
    float spread = square(surface.metal_roughness);
    // A rough surface's reflection leans toward its normal.
    vec3 ray = mix(reflect(-to_eye, surface.normal), surface.normal, spread);
    float above = saturate(0.5 + 0.5 * ray.y / (spread + SHARPEST_HORIZON));
    ray = safe_normalize(ray);
    float pattern = ground_pattern(ray, surface.metal_roughness);
    float room = (1.0 - ROOM_CONTRAST + ROOM_CONTRAST * above) * pattern;
    // The ambient light is brighter than a night sky, and metal must not be left out of it.
    vec3 sky = max(blurred_sky(ray, surface.metal_roughness), frame.ambient_sky * LEAST_AMBIENT);
    sky = mix(sky, frame.ambient_sky, 0.5 * spread);
    above = max(above, HAZE_SHARE * square(saturate(1.0 + HAZE_FALLOFF * ray.y)));
    vec3 outside = mix(frame.ambient_ground * pattern, sky, above * shelter.open_sky) *
                   (SHELTERED_SHARE + (1.0 - SHELTERED_SHARE) * shelter.open_sky);
    return outside * shelter.daylight + frame.ambient_room * room * shelter.indoors;
}
