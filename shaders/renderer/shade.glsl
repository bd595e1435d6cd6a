// Light on a surface, after the weather has marked it. A light of 1 makes white look 1.
#include "../common/snippet.glsl"
#include "beads.glsl"
#include "environment.glsl"
#include "lamps.glsl"
#include "ripples.glsl"
#include "shadow.glsl"
#include "shelter.glsl"

void make_metallic(inout squall_surface surface, float metalness)
{
    surface.metal = surface.albedo * metalness;
    surface.albedo -= surface.metal;
}

void apply_weather(inout squall_surface surface, float exposed)
{
    const float BLOTCH_REPEAT = 16.0, BLOTCH_RANGE = 120.0, CRUMB_REPEAT = 2.0, CRUMB_RANGE = 30.0; // Metres.
    vec2 ground = wrapped_ground(surface.position);
    float metres = length(surface.position);
    vec4 noise =
        mix(textureLod(noise_map, ground / BLOTCH_REPEAT, 0.0), vec4(0.5), saturate(metres * (1.0 / BLOTCH_RANGE)));
#if defined(UNEVEN_GROUND)
    // A snow line wanders, as hollows keep what ridges lose.
    const float WANDER_METRES = 220.0, WANDER_REPEAT = 1024.0;
    float wander = (textureLod(noise_map, ground / WANDER_REPEAT, 0.0).b - 0.5) * WANDER_METRES;
    vec2 lying = squall_ground_at(surface.position + vec3(0.0, wander, 0.0));
#else
    vec2 lying = vec2(squall_wetness, squall_snow_cover);
#endif
#if defined(WET)
    squall_wet_surface(surface, lying.x, exposed, noise, rain_ripples(surface.position));
#endif
#if defined(WET) && QUALITY > 0
    const float BEADS_BELOW = 0.5, BEADS_EDGE = 5.0; // In, and per unit of, the dry roughness.
    float sealed =
        max(saturate((BEADS_BELOW - surface.metal_roughness) * BEADS_EDGE), saturate(20.0 * surface.metal.g));
    surface.normal =
        beaded_normal(surface.position, surface.normal, lying.x * exposed * sealed * (1.0 - surface.level));
#endif
#if defined(SNOW)
    // Leaves have one normal for both sides, and from below it is the bare one that shows.
    float below =
        saturate(6.0 * min(dot(surface.normal, surface.position), surface.position.y) / metres - 0.3);
    float crumbs = textureLod(noise_map, ground / CRUMB_REPEAT, 0.0).a - 0.5;
    squall_snow_surface(surface, lying.y, exposed * (1.0 - 0.8 * below), noise,
                        crumbs * saturate(1.0 - metres / CRUMB_RANGE));
#endif
}

// Light wraps around foliage, and shines through it toward the eye; but not from afar, where no shadow
// map keeps that to the rim of a crown.
vec3 diffuse(squall_surface surface, vec3 to_eye, vec3 to_light)
{
    const float WRAP_SCALE = 0.55, WRAP_BIAS = 0.42, TRANSLUCENT_METRES = 90.0 * float(1 + QUALITY * QUALITY);
    const vec3 TRANSLUCENCY = vec3(0.7, 0.75, 0.25);
    float facing = dot(surface.normal, to_light);
    float near = saturate(1.0 - length(surface.position) * (1.0 / TRANSLUCENT_METRES));
    float through = near * square(square(saturate(-dot(to_eye, to_light))));
    vec3 leaf = saturate(facing * WRAP_SCALE + WRAP_BIAS) + through * TRANSLUCENCY;
    return mix(vec3(max(facing, 0.0)), leaf, surface.foliage);
}

// GGX in full, for a white metal, with Hammon's fit of Smith's visibility: "PBR Diffuse Lighting for
// GGX+Smith Microsurfaces" (2017).
float metal_ggx(vec3 normal, vec3 to_eye, vec3 to_light, float roughness)
{
    const float MIN_ALPHA = 0.012;
    float alpha = max(roughness * roughness, MIN_ALPHA);
    float peak = square(dot(normal, safe_normalize(to_eye + to_light))) * (alpha * alpha - 1.0) + 1.00001;
    float lit = max(dot(normal, to_light), 0.0), seen = max(dot(normal, to_eye), 0.02);
    return 0.5 * alpha * alpha / (peak * peak * (mix(2.0 * lit * seen, lit + seen, alpha) + 1e-4));
}

const float BREADTH = 0.6; // Of a bright patch of sky, as a roughness.

// With the cosine term. `disc` is 0 for a light that is such a patch.
vec3 brdf(squall_surface surface, vec3 to_eye, vec3 to_light, float disc)
{
    float gloss = max(dot(surface.normal, to_light), 0.0) * (1.0 - 0.8 * surface.foliage);
    float polish = squall_specular_ggx(surface.normal, to_eye, to_light, surface.roughness);
#if defined(MIRRORS)
    float metal =
        metal_ggx(surface.normal, to_eye, to_light, max(surface.metal_roughness, BREADTH * (1.0 - disc)));
#else
    const float METAL_GAIN = 24.0; // One lobe does for both.
    float metal = METAL_GAIN * polish;
#endif
    return surface.albedo * diffuse(surface, to_eye, to_light) +
           gloss * (polish * disc + surface.metal * metal);
}

// The weaker lights stand for broad patches of sky.
vec3 broad_brdf(squall_surface surface, vec3 to_eye, vec3 to_light)
{
#if defined(MIRRORS)
    float metal = metal_ggx(surface.normal, to_eye, to_light, max(surface.metal_roughness, BREADTH));
#else
    const float metal = 0.5;
#endif
    return (surface.albedo + surface.metal * metal) * max(dot(surface.normal, to_light), 0.0);
}

vec3 from_sun(int sun, squall_surface surface, vec3 to_eye, vec3 shadowed_at, float open_sky)
{
    vec3 to_sun = frame.sun_direction[sun];
    vec3 reflected = sun <= min(QUALITY, 1)
                         ? brdf(surface, to_eye, to_sun, frame.sun_discs[min(sun, 1)] * frame.glitter)
                         : broad_brdf(surface, to_eye, to_sun);
    return frame.sun_color[sun] * reflected * sun_shadow(sun, shadowed_at, surface.normal, open_sky);
}

vec3 sunlight(squall_surface surface, vec3 to_eye, Shelter shelter)
{
    // Leaves look up their shadows nearer the sun, as if the first few let it through.
    const float LEAF_BIAS_METRES = 0.2, CAUSTIC_GAIN = 1.4;
    vec3 shadowed_at = surface.position + frame.sun_direction[0] * (LEAF_BIAS_METRES * surface.foliage);
    // Where there is nothing but room, the default light is all that gives things shape.
    float open_sky = max(square(shelter.open_sky) * shelter.daylight, frame.all_indoors);
    // Written out, because a compiler that leaves this a loop reads the shadow maps for every sun.
    vec3 light = from_sun(0, surface, to_eye, shadowed_at, open_sky);
    light += from_sun(1, surface, to_eye, shadowed_at, open_sky);
    light += from_sun(2, surface, to_eye, shadowed_at, open_sky);
    light += from_sun(3, surface, to_eye, shadowed_at, open_sky);
#if defined(UNDERWATER)
    float submerged = saturate((frame.surface_above - surface.position.y) * 2.0);
    light *= mix(1.0, CAUSTIC_GAIN * caustics(surface.position), submerged);
#endif
#if defined(SHADOWS)
    light *= squall_cloud_shadow(surface.position);
#endif
    return light;
}

// Even without shadow maps, little of a lamp's light passes between indoors and out. A share of it
// comes from all around, as if it had bounced, though a spot light's keeps out of its shadows.
vec3 lamplight(squall_surface surface, vec3 to_eye, Shelter shelter)
{
    const float WALL_OPACITY = 0.94, BOUNCE = 0.14;
    vec3 light = vec3(0.0);
#if defined(LAMPS)
    int index = 0;
    do {
        Lamp lamp = lamp_at(index);
        vec3 offset = lamp.position - surface.position;
        float metres_squared = dot(offset, offset) + 1e-4;
        vec3 to_lamp = offset * inversesqrt(metres_squared);
        float same_side = 1.0 - WALL_OPACITY * abs(lamp.indoors - shelter.indoors);
        float seen = same_side;
#if QUALITY > 0
        seen = mix(seen, lamp_shadow(lamp, surface.position, surface.normal), lamp.shadowing);
#endif
        float bounced = BOUNCE * (lamp.cone_cosine < -1.0 ? same_side : seen);
        light += lamp.color * lamp_attenuation(lamp, to_lamp, metres_squared) *
                 (brdf(surface, to_eye, to_lamp, 1.0) * seen + (surface.albedo + surface.metal) * bounced);
    } while (++index < min(lamp_count, MAX_LAMPS));
#endif
    return light;
}

// Glass mirrors at both of its faces.
float reflectance(squall_surface surface, vec3 to_eye)
{
    float once = squall_reflectance(surface, to_eye);
    return mix(once, 2.0 * once / (1.0 + once), surface.clear);
}

// The share of a metal's light that bounces between its facets, and leaves as a matt surface's does.
float rescattered(squall_surface surface)
{
    return 0.45 * square(surface.metal_roughness);
}

vec3 ambient_light(squall_surface surface, vec3 to_eye, Shelter shelter)
{
    const float SHELTERED_SHARE = 0.45, FOLIAGE_SKY_SHARE = 0.6, SUNWARD_GAIN = 0.25, PEAK_PER_METRE = 0.003;
    const vec3 VALLEY_AFTERGLOW = vec3(0.36, 0.13, 0.0), ALPENGLOW = vec3(1.1, 0.28, 0.12);
    // What hides the sky gives back some light of its own, in the colour of the ground.
    float upward = max(surface.normal.y * 0.5 + 0.5, FOLIAGE_SKY_SHARE * surface.foliage);
    vec3 outside = mix(frame.ambient_ground, frame.ambient_sky, upward * shelter.open_sky) *
                   (SHELTERED_SHARE + (1.0 - SHELTERED_SHARE) * shelter.open_sky);
    // The sky is brightest around the sun, which gives shape to what is in shade.
    outside *= 1.0 + SUNWARD_GAIN * dot(surface.normal.xz, frame.sun_direction[0].xz) *
                         saturate(4.0 * frame.exposure * frame.sun_color[0].r);
    // The red of a low sun's sky warms the terrain, and lingers on the peaks.
    float peak = saturate(surface.position.y * PEAK_PER_METRE - 0.25);
    float facing = saturate(dot(surface.normal, frame.toward_afterglow) * (0.7 + peak) + 0.55 - 0.35 * peak);
    outside += mix(VALLEY_AFTERGLOW, ALPENGLOW, peak) * frame.afterglow * facing * shelter.open_sky;
    vec3 inside = frame.ambient_room * (0.85 + 0.15 * surface.normal.y + 0.08 * surface.normal.x);
    vec3 ambient = outside * shelter.daylight + inside * shelter.indoors;
#if defined(MIRRORS)
    vec3 mirrored = surroundings(surface, to_eye, shelter);
#else
    vec3 mirrored = ambient; // No metal is smooth enough to show more.
#endif
    vec3 light = surface.albedo * ambient + surface.metal * (1.0 - rescattered(surface)) * mirrored;
#if defined(WET) || defined(MIRRORS) || defined(GLASS) || QUALITY > 0
    light += reflectance(surface, to_eye) * (1.0 - surface.metal) * environment(surface, to_eye, shelter);
#endif
    return light * surface.occlusion;
}

// `ssao` and `contact_shadow` are 1 in the open, as ssao.frag finds them. The weather's marks stay.
vec3 shade(inout squall_surface surface, float ssao, float contact_shadow)
{
    const float SSAO_ON_DIRECT = 0.38;
    vec3 to_eye = surface.position * (-1.0 / length(surface.position));
    Shelter shelter = shelter_at(surface.position, surface.normal);
    apply_weather(surface, shelter.exposed);
    surface.albedo += surface.metal * rescattered(surface);
    vec3 direct = sunlight(surface, to_eye, shelter) * contact_shadow + lamplight(surface, to_eye, shelter);
    vec3 light = direct * (1.0 - SSAO_ON_DIRECT + SSAO_ON_DIRECT * ssao) +
                 ambient_light(surface, to_eye, shelter) * ssao;
#if defined(UNDERWATER)
    // Water absorbs red first, on the way down and on the way to the eye.
    const vec3 ABSORPTION = vec3(0.26, 0.06, 0.02); // Stops per metre.
    const float SHORTEST_METRES = 1.5, LONGEST_METRES = 12.0, GAIN = 1.8;
    float metres = length(surface.position);
    float path = max(frame.surface_above - surface.position.y, 0.0) + 0.4 * metres + SHORTEST_METRES;
    light *= GAIN * exp2(-min(path, LONGEST_METRES) * ABSORPTION - 2.0 * frame.haze * metres);
#endif
    return max(light, 0.0);
}
