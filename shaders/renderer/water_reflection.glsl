// What water mirrors: the sky, the scenery, and particles.
#include "../common/snippet.glsl"
#include "ssr.glsl"

uniform sampler2D mirror_map; // Premultiplied. At low quality it holds only particles.
uniform mat4 mirror_clip;

// Waves that are too small to see spread a reflection over so many radians, mostly up and down.
vec3 mirrored_sky(vec3 direction, float spread)
{
#if defined(WAVES)
    const int TAPS = QUALITY == 0 ? 3 : QUALITY == 1 ? 7 : 10;
    vec3 aside = vec3(-direction.z, 0.0, direction.x);
    vec3 sky = vec3(0.0);
    vec2 spoke = vec2(0.0, 1.4 * spread);
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke) {
        vec2 offset = spoke * vogel_radius(tap, TAPS);
        vec3 ray = direction + 0.7 * offset.x * aside;
        sky += squall_sky_color(vec3(ray.x, abs(ray.y + offset.y), ray.z)) / float(TAPS);
    }
#else
    vec3 sky = squall_sky_color(direction);
#endif
    return mix(sky, frame.ambient_room * 0.3, frame.all_indoors);
}

// The screen has a sharper sky than the panorama, where it shows any.
vec3 sharpened_sky(vec3 sky, vec3 direction, float sharpness)
{
    vec2 at = screen_uv(view_projection * vec4(direction, 0.0), 1e-3);
    float shown =
        saturate(21.0 - 40.0 * abs(at.x - 0.5)) * saturate(6.0 - 6.0 * at.y) * step(1.0, depth_at(at));
    return mix(sky, scene_color(at), sharpness * shown);
}

// The mirrored camera saw what lies along a ray from still water. A ray that a wave has turned is taken to
// end about as far on as it has come.
vec4 mirror_along(vec3 position, vec3 direction, float spread)
{
    const float REACH = 0.6;
    const int TAPS = QUALITY == 0 ? 1 : 4;
    float metres = max(REACH * length(position), 1.0);
    vec4 seen = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        vec3 ray = direction + vec3(0.0, spread * ((2.0 * float(tap) + 1.0) / float(TAPS) - 1.0), 0.0);
        seen +=
            textureLod(mirror_map, screen_uv(mirror_clip * vec4(position + ray * metres, 1.0), 1e-3), 0.0);
    }
    return seen / float(TAPS);
}

vec3 reflection_along(vec3 position, vec3 direction, float spread)
{
    const float SHARP_SPREAD = 0.01, BLURRED_SPREAD = 0.09; // Radians.
    vec3 seen = mirrored_sky(direction, spread);
    float sharpness = fade_out(SHARP_SPREAD, BLURRED_SPREAD, spread);
#if defined(MIRROR) && QUALITY > 0
    seen = sharpened_sky(seen, direction, sharpness);
#else
    seen = trace_ssr(position, direction, seen, sharpness);
#endif
#if defined(MIRROR)
    vec4 mirror = mirror_along(position, direction, 0.5 * spread);
    seen = seen * (1.0 - mirror.a) + mirror.rgb;
#endif
    return seen;
}
