// Light on a surface, and the marks that weather leaves on it. A light of 1 makes white look 1.
#include "../common/snippet.glsl"
#include "lamps.glsl"
#include "ripples.glsl"
#include "shadow.glsl"
#include "shelter.glsl"

struct Surface {
    vec3 position, normal, albedo;
    float roughness;
    float foliage; // 1 for leaves and grass, which let light through.
    float level;   // 1 where water would stand.
};

void soak(inout Surface surface, float exposed, vec4 blotches)
{
    float wet = exposed * saturate(frame.wetness * 3.0 - blotches.a) * (0.7 + 0.3 * surface.normal.y);
    // Water finds bare ground before grass, and the dark cracks of a texture before its stones.
    float green = saturate((surface.albedo.g / (surface.albedo.r + 0.01) - 1.0) * 2.5);
    float ground = blotches.b + 0.25 * blotches.a + 0.3 * green + 0.3 * luminance(surface.albedo) - 0.06;
    float water = exposed * surface.level * sqrt(saturate(frame.wetness * 2.0 - 1.0)) * 0.66;
    float puddle = saturate((water - ground) * 22.0);
    float damp = saturate((water - ground) * 7.0 + 0.8) * saturate(water * 8.0);

    surface.albedo *= mix(vec3(1.0), 0.42 + 0.5 * surface.albedo, wet * (1.0 - 0.45 * surface.foliage));
    surface.albedo *= 1.0 - 0.25 * damp - 0.3 * puddle;
    float wet_roughness = mix(0.26, 0.5, max(green, surface.foliage)) - 0.1 * damp;
    surface.roughness = mix(mix(surface.roughness, min(surface.roughness, wet_roughness), wet), 0.06, puddle);
    vec2 rings = rain_rings(surface.position);
    surface.normal = normalize(mix(surface.normal, vec3(rings.x, 1.0, rings.y), puddle));
    surface.albedo += puddle * 0.5 * dot(rings, rings);
}

void settle_snow(inout Surface surface, float exposed, vec4 blotches)
{
    float hold = smoothstep(0.15, 0.75, surface.normal.y) * (1.0 - 0.35 * surface.foliage);
    // Leaves have one normal for both sides, and from below it is the bare one that shows.
    float metres = length(surface.position);
    hold *=
        1.0 -
        0.8 * saturate(6.0 * min(dot(surface.normal, surface.position), surface.position.y) / metres - 0.3);
    float crumbs = textureLod(noise_map, (frame.wrapped_eye.xz + surface.position.xz) * 0.5, 0.0).a - 0.5;
    float bare = 0.1 + 0.35 * blotches.b + 0.35 * blotches.a - 0.3 * luminance(surface.albedo) +
                 0.5 * crumbs * saturate(1.0 - metres / 30.0);
    float snow = saturate((frame.snow_cover * exposed * hold * 1.15 - max(bare, 0.02)) * 5.0);
    surface.albedo =
        mix(surface.albedo, vec3(0.92, 0.93, 0.94) - vec3(0.2, 0.16, 0.09) * (0.5 * blotches.a + blotches.b),
            snow);
    surface.roughness = mix(surface.roughness, 0.7, snow);
    vec3 drift = vec3(blotches.r - 0.5, 1.0, blotches.g - 0.5);
    surface.normal = normalize(surface.normal + snow * surface.level * drift);
}

void weather(inout Surface surface, float exposed)
{
#if defined(WET) || defined(SNOW)
    vec2 place = frame.wrapped_eye.xz + surface.position.xz;
    vec4 blotches = textureLod(noise_map, place / 16.0, 0.0);
    blotches = mix(blotches, vec4(0.5), saturate(length(surface.position) / 120.0));
#endif
#if defined(WET)
    soak(surface, exposed, blotches);
#endif
#if defined(SNOW)
    settle_snow(surface, exposed, blotches);
#endif
}

// GGX, with Fresnel's term and the visibility term folded into one.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
    vec3 halfway = safe_normalize(to_eye + to_light);
    float width = max(roughness * roughness, 0.012);
    float peak = square(dot(normal, halfway)) * (width * width - 1.0) + 1.00001;
    float facing = max(square(dot(to_light, halfway)), 0.04);
    return 0.035 * width * width / (peak * peak * facing * (4.0 * width + 2.0));
}

// Light wraps around foliage, and shines through it toward the eye; but not from afar, where no shadow
// map keeps that to the rim of a crown.
vec3 diffuse(Surface surface, vec3 to_eye, vec3 to_light)
{
    float facing = dot(surface.normal, to_light);
    float near = saturate(1.0 - length(surface.position) / (90.0 * float(1 + QUALITY * QUALITY)));
    float through = near * square(square(saturate(-dot(to_eye, to_light))));
    vec3 leaf = saturate(facing * 0.55 + 0.42) + through * vec3(0.7, 0.75, 0.25);
    return mix(vec3(max(facing, 0.0)), leaf, surface.foliage);
}

vec3 reflected(Surface surface, vec3 to_eye, vec3 to_light)
{
    float gloss = max(dot(surface.normal, to_light), 0.0) * (1.0 - 0.8 * surface.foliage);
    return surface.albedo * diffuse(surface, to_eye, to_light) +
           gloss * highlight(surface.normal, to_eye, to_light, surface.roughness);
}

vec3 from_sun(int sun, Surface surface, vec3 to_eye, vec3 place, float open_sky)
{
    vec3 to_sun = frame.sun_direction[sun];
    vec3 look = sun <= min(QUALITY, 1) ? reflected(surface, to_eye, to_sun)
                                       : surface.albedo * max(dot(surface.normal, to_sun), 0.0);
    return frame.sun_color[sun] * look * sunlit(sun, place, surface.normal, open_sky);
}

vec3 sunlight(Surface surface, vec3 to_eye, Shelter shelter)
{
    // Leaves look up their shadows nearer the sun, as if the first few let it through.
    vec3 place = surface.position + frame.sun_direction[0] * (0.2 * surface.foliage);
    // Where there is nothing but room, the default light is all that gives things shape.
    float open_sky = max(square(shelter.open_sky) * (1.0 - shelter.indoors), frame.all_indoors);
    // Written out, because a compiler that leaves this a loop reads the shadow maps for every sun.
    vec3 light = from_sun(0, surface, to_eye, place, open_sky);
    light += from_sun(1, surface, to_eye, place, open_sky);
    light += from_sun(2, surface, to_eye, place, open_sky);
    light += from_sun(3, surface, to_eye, place, open_sky);
#if defined(UNDERWATER)
    light *= mix(1.0, 1.4 * caustics(surface.position),
                 saturate((frame.surface_above - surface.position.y) * 2.0));
#endif
#if defined(SHADOWS)
    light *= squall_cloud_shadow(surface.position);
#endif
    return light;
}

// Even without shadow maps, little of a lamp's light passes between indoors and out. A share of it
// comes from all around, as if it had bounced, though a spot light's keeps out of its shadows.
vec3 lamplight(Surface surface, vec3 to_eye, Shelter shelter)
{
    vec3 light = vec3(0.0);
#if defined(LAMPS)
    // llvmpipe runs a loop's body once more after its test has failed, unless the test comes last.
    int index = 0;
    do {
        Lamp lamp = lamp_at(index);
        vec3 offset = lamp.position - surface.position;
        float metres_squared = dot(offset, offset) + 1e-4;
        vec3 to_lamp = offset * inversesqrt(metres_squared);
        float same_side = 1.0 - 0.94 * abs(lamp.indoors - shelter.indoors);
        float seen = same_side;
#if QUALITY > 0
        seen = mix(seen, past_lamp_shadow(lamp, surface.position, surface.normal), lamp.shadowing);
#endif
        float bounced = 0.14 * (lamp.cone_cosine < -1.0 ? same_side : seen);
        light += lamp.color * lamp_reach(lamp, to_lamp, metres_squared) *
                 (reflected(surface, to_eye, to_lamp) * seen + surface.albedo * bounced);
    } while (++index < lamp_count);
#endif
    return light;
}

// The share of its surroundings that a surface mirrors.
float sheen(Surface surface, vec3 to_eye)
{
    float smoothness = 1.0 - surface.roughness;
    float glancing = 1.0 - saturate(dot(surface.normal, to_eye));
    return smoothness * (0.04 + 0.9 * square(smoothness * glancing) * square(smoothness) * glancing) *
           (1.0 - 0.7 * surface.foliage);
}

// What it mirrors, as far as the sky and the cover map can tell.
vec3 surroundings(Surface surface, vec3 to_eye, Shelter shelter)
{
    vec3 mirror = reflect(-to_eye, surface.normal);
#if QUALITY == 0
    // Rain clouds are darker than the light they give.
    vec3 sky = frame.ambient_sky * (1.0 - 0.35 * frame.rain);
#else
    vec3 sky = squall_sky_color(vec3(mirror.x, abs(mirror.y) + 0.4 * surface.roughness, mirror.z));
#endif
    sky *= shelter.open_sky * (0.3 + 0.7 * saturate(mirror.y * 3.0 + 0.3));
    return mix(sky, frame.ambient_room * 0.5, shelter.indoors);
}

vec3 skylight(Surface surface, vec3 to_eye, Shelter shelter)
{
    float upward = surface.normal.y * 0.5 + 0.5;
    // What hides the sky gives back some light of its own, in the colour of the land.
    vec3 outside =
        mix(frame.ambient_ground, frame.ambient_sky, max(upward, 0.6 * surface.foliage) * shelter.open_sky) *
        (0.45 + 0.55 * shelter.open_sky);
    // The sky is brightest around the sun, which gives shape to what is in shade.
    outside *= 1.0 + 0.25 * dot(surface.normal.xz, frame.sun_direction[0].xz) *
                         saturate(4.0 * frame.exposure * frame.sun_color[0].r);
    // The red of a low sun's sky warms the land, and lingers on the peaks.
    float peak = saturate(surface.position.y * 0.003 - 0.25);
    float facing = saturate(dot(surface.normal, frame.toward_afterglow) * (0.7 + peak) + 0.55 - 0.35 * peak);
    outside +=
        mix(vec3(0.36, 0.13, 0.0), vec3(1.1, 0.28, 0.12), peak) * frame.afterglow * facing * shelter.open_sky;
    vec3 inside = frame.ambient_room * (0.85 + 0.15 * surface.normal.y + 0.08 * surface.normal.x);
    vec3 light = surface.albedo * mix(outside, inside, shelter.indoors);
#if defined(WET) || QUALITY > 0
    light += sheen(surface, to_eye) * surroundings(surface, to_eye, shelter);
#endif
    return light;
}

// `open` is as occlusion.frag finds it.
vec3 shade(Surface surface, vec2 open)
{
    vec3 to_eye = -normalize(surface.position);
    Shelter shelter = shelter_at(surface.position, surface.normal);
    weather(surface, shelter.exposed);
    vec3 direct = sunlight(surface, to_eye, shelter) * open.y + lamplight(surface, to_eye, shelter);
    vec3 light = direct * (0.62 + 0.38 * open.x) + skylight(surface, to_eye, shelter) * open.x;
#if defined(UNDERWATER)
    // Water drinks red first, on the way down and on the way to the eye.
    float path = max(frame.surface_above - surface.position.y, 0.0) + 0.4 * length(surface.position);
    light *= 1.8 * exp2(-min(path + 1.5, 12.0) * vec3(0.26, 0.06, 0.02) -
                        2.0 * frame.haze * length(surface.position));
#endif
    return max(light, 0.0);
}
