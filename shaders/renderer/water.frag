#version 330 core
// Water, over a copy of the finished scenery and sky.
#if defined(SWAY)
#define WAVES
#endif
#if defined(SECOND_LAYER)
#define MIRROR
#endif
#if defined(MATERIALS)
#define RIVER
#endif
#define MAX_LAMPS 16 // The waves take the rest.
#include "../common/water.glsl"
#include "outline.glsl"
#include "shade.glsl"
#include "water_foam.glsl"
#include "water_reflection.glsl"

uniform sampler2D first_layer;
uniform float height;
uniform vec3 water_color, deep_color;
uniform float opacity;
uniform vec4 picture_place; // The picture's coordinates at the eye, and its repeats to a metre.
uniform vec4 edges;         // West, north, east and south.
uniform vec2 sea_look;      // Whitecaps, 0..1; and radians that the finest wave worth drawing spans.
in vec3 position;
#if defined(RIVER)
in vec4 stream; // As water_shapes.vert says.
#endif
out vec4 result;

#if !defined(WAVES)
#undef sea_height
#define sea_height 0.0
#endif

// The surface at one pixel.
struct Water {
    vec3 position;
    vec2 slope;
    float roughness; // The deviation of the slopes that are too fine to see.
    float footprint; // Metres that the finest wave worth drawing spans here.
    vec3 daylight;
    float sunlit;
    Sea sea;
};

// `repeats` is to a metre and `drift` to a second, in steps that wrap with the frame.
vec4 drifting_noise(vec2 ground, float repeats, vec2 drift)
{
    return texture(noise_map, ground * repeats + frame.wrapped_seconds * drift);
}

// They follow the wind at the camera, and ride on the waves.
void add_ripples(inout Water water)
{
    const float CALM_SLOPE = 0.07, WIND_SLOPE = 0.16, RAIN_SLOPE = 0.05, RIPPLE_SLOPE = 0.7;
    const float CAPILLARY_SLOPE = 0.09;
    vec2 ground = frame.wrapped_eye.xz + water.sea.water;
    vec2 slope = drifting_noise(ground, 4.0 / 64.0, vec2(0.011, 0.006)).rg - 0.5;
    slope += (drifting_noise(ground.yx, 11.0 / 64.0, vec2(-0.023, -0.014)).gr - 0.5) * 0.8;
    // Wind ruffles some patches and leaves others glassy.
    float gust = drifting_noise(ground, 0.5 / 64.0, vec2(-0.003, -0.001)).b;
#if QUALITY > 0 || defined(WAVES)
    slope +=
        (drifting_noise(ground, 34.0 / 64.0, vec2(-0.041, 0.052)).rg - 0.5) * (0.5 + saturate(sea_height));
    // A second pattern, askew and far wider, keeps the first from showing its repeats.
    gust +=
        0.8 * (drifting_noise(mat2(1.0, 1.0, -1.0, 1.0) * ground, 1.0 / 1024.0, vec2(0.001, 0.0)).b - 0.5);
#endif
    gust = 0.3 + 1.4 * saturate(gust);
    float steepness =
        (CALM_SLOPE + WIND_SLOPE * min(length(frame.wind), 1.5) + RAIN_SLOPE * frame.rain) * gust;
#if defined(RIVER)
    const float CURRENT_SLOPE = 0.14, RAPIDS_SLOPE = 2.0; // The second is for each unit of the river's own.
    steepness += CURRENT_SLOPE + RAPIDS_SLOPE * min(length(stream.zw), 0.2);
#endif
    water.slope = slope * steepness - water.sea.slope;
    // However near, a breeze leaves capillary waves that no pixel resolves.
    float capillary = CAPILLARY_SLOPE * saturate(length(frame.wind) - 0.25) * saturate(4.0 * sea_height);
    water.roughness = sqrt(0.5 * gust * gust * water.sea.unseen + capillary * capillary) +
                      0.2 * steepness * saturate(water.footprint);
#if defined(WET)
    water.slope +=
        rain_ripples(water.position) * RIPPLE_SLOPE * shelter_at(water.position, vec3(0.0, 1.0, 0.0)).exposed;
#endif
}

vec3 own_color(vec3 position, vec2 slope)
{
#if defined(FIRST_LAYER)
    return water_color *
           texture(first_layer, picture_place.xy + position.xz * picture_place.z + 0.1 * slope).rgb;
#else
    return water_color;
#endif
}

vec3 glints(Water water, vec3 normal, vec3 to_eye)
{
    vec3 position = water.position;
    float sunlit = water.sunlit;
    // Waves too small to see from afar spread the glitter instead.
    const float NEAR_ROUGHNESS = 0.1, ROUGHNESS_PER_METRE = 0.0012, FAR_ROUGHNESS = 0.26;
    const float LAMP_ROUGHNESS = 0.18, BRIGHTEST = 12.0; // The brightest is after exposure.
    float roughness = min(NEAR_ROUGHNESS + ROUGHNESS_PER_METRE * length(position), FAR_ROUGHNESS);
#if defined(WAVES)
    roughness = max(roughness, 0.85 * sqrt(water.roughness));
#endif
    vec3 light = vec3(0.0);
    for (int sun = 0; sun < 2; sun++) {
        vec3 to_sun = frame.sun_direction[sun];
        light += max(frame.sun_color[sun], 0.0) * frame.sun_discs[sun] * saturate(dot(normal, to_sun)) *
                 squall_specular_ggx(normal, to_eye, to_sun, roughness);
    }
    squall_surface film = squall_surface_of(position, normal, vec3(0.01), LAMP_ROUGHNESS);
    vec3 from_lamps = lamplight(film, to_eye, Shelter(1.0, frame.all_indoors, 1.0, 1.0));
    // Light that a cloud has scattered still falls on the water, but is no disc to mirror.
    vec3 passed = squall_cloud_transmittances(position);
    sunlit *= smoothstep(0.1, 0.7, passed.x * passed.y * passed.z);
    return min(light * sunlit * frame.glitter + from_lamps, BRIGHTEST / frame.exposure);
}

// Light that has entered the back of a wave comes out through its crest, turned green.
vec3 crest_glow(Water water, vec3 to_eye)
{
    const vec3 THIN_WATER = vec3(0.7, 1.9, 1.35); // Times the water's colour.
    float crest = saturate(0.15 + 1.1 * water.sea.height / (sea_height + 0.3));
    float facing = saturate(0.15 + 2.5 * dot(water.slope, to_eye.xz)) * square(1.0 - abs(to_eye.y));
    vec3 behind = max(frame.sun_color[0], 0.0) * water.sunlit *
                  square(saturate(0.4 - 0.6 * dot(to_eye, frame.sun_direction[0])));
    return water_color * THIN_WATER * (0.8 * water.daylight + behind) * crest * crest * facing *
           saturate(sea_height * 2.0);
}

// Troughs see less of the sky.
float trough_shade(Water water)
{
    return 1.0 - 0.6 * saturate(sea_height) * saturate(0.55 - water.sea.height / (sea_height + 0.3));
}

// Thin foam takes the water's colour, and the side of a wave that faces the sky's light is the brighter.
vec3 foam_color(Water water, vec3 normal, float cover)
{
    const float ALBEDO = 0.9, WRAP = 0.2, SKY_SHARE = 0.5; // That share is of the sky as it looks.
    vec3 sun =
        max(frame.sun_color[0], 0.0) * water.sunlit * saturate(dot(normal, frame.sun_direction[0]) + WRAP);
    vec3 sky = SKY_SHARE * squall_sky_color(normal + vec3(0.0, -0.5, 0.7)) * (1.0 - frame.all_indoors);
    vec3 albedo = ALBEDO * mix(sqrt(sqrt(water_color)), vec3(1.0), cover);
    float relief =
        (0.4 + 0.6 * trough_shade(water)) * (1.0 + 0.8 * dot(normal.xz, frame.sun_direction[0].xz));
    return albedo * (1.2 * water.daylight + 0.7 * sun + sky) * relief;
}

vec3 mirrored(Water water, vec3 to_eye, out float fresnel)
{
    // At a glancing angle waves hide each other's backs. Of those too fine to see, the faces that show lean
    // toward the eye, and mirror the sky higher up; and the ripples' far reflections grow steady.
    float upward = abs(to_eye.y), roughness = water.roughness;
    vec2 lean = to_eye.xz * (1.2 * roughness * roughness / (roughness + 1.5 * upward + 1e-4));
    vec2 slope = (water.slope + water.sea.slope) * min(0.15 + 1.5 * upward + 2.0 * sea_height, 1.0) -
                 water.sea.slope + lean;
    vec3 direction = reflect(-to_eye, normalize(vec3(slope, 1.0).xzy));
    fresnel = water_fresnel(dot(normalize(vec3(water.slope + lean, 1.0).xzy), to_eye) + 0.15 * roughness);
#if defined(WAVES)
    // A ray that leaves low meets the next wave, which takes some of it and sends the rest higher.
    float skyline = 0.6 * sqrt(sea_slope_variance);
    fresnel *= mix(0.45, 1.0, smoothstep(-skyline, skyline + 1e-3, direction.y));
    direction.y = length(vec2(direction.y, skyline));
#endif
    direction.y = max(abs(direction.y), 0.6 * upward);
    return reflection_along(water.position, direction, 2.0 * roughness);
}

vec3 from_above(Water water)
{
    const float SHORE_EDGE = 7.0, DEEPENING = 0.25; // Per metre of depth.
    const float REFRACTION_METRES = 0.6, MAX_REFRACTION = 0.15, CAUSTICS = 0.45, DEEP_SHARE = 0.6;
    vec3 position = water.position, to_eye = -normalize(position);
    vec2 here = gl_FragCoord.xy * frame.pixel;
    float surface_depth = dot(position, frame.ray_forward);
    // Metres of water, for each time that the ray goes on as far as it has come.
    float sinking = max(-position.y, 0.1 * min(sea_height, 1.0) * length(position));
#if defined(RIVER)
    sinking = max(dot(position.xz, stream.zw) - position.y, 0.05 * length(position));
#endif
    float straight = max(metres_from_depth(depth_at(here)) / surface_depth - 1.0, 0.0) * sinking;
    float bank = saturate(straight * SHORE_EDGE);

    vec2 refracted = here + water.slope * bank * min(REFRACTION_METRES / surface_depth, MAX_REFRACTION);
    float beyond = metres_from_depth(depth_at(refracted)) / surface_depth - 1.0;
    refracted = beyond > 0.0 ? refracted : here;
    float depth = min(beyond > 0.0 ? beyond * sinking : straight, 100.0);

    vec3 bed = scene_color(refracted);
#if QUALITY > 0
    bed *= mix(1.0, caustics(position * (1.0 + saturate(beyond))),
               CAUSTICS * bank * water.sunlit * saturate(frame.sun_color[0].g));
#endif
    vec3 body = mix(own_color(position, water.slope), deep_color, DEEP_SHARE * saturate(depth * DEEPENING)) *
                water.daylight;
#if defined(WAVES)
    const float BUBBLE_GLOW = 0.3;
    float foam = max(whitecaps(water.sea, sea_look.x), shore_foam(water.sea, straight));
    body = body * trough_shade(water) + crest_glow(water, to_eye) +
           BUBBLE_GLOW * foam * foam * sqrt(water_color) * water.daylight;
#endif

    // The bed and the reflection come from pictures, and are fogged already.
    float fresnel;
    vec4 fog = squall_fog_at(position);
    vec3 below = mix(mix(body, fog.rgb, fog.a), bed, water_transmittance(depth, abs(to_eye.y), opacity));
    vec3 above = mix(mirrored(water, to_eye, fresnel), fog.rgb, fog.a);
    vec3 normal = normalize(vec3(water.slope, 1.0).xzy);
    vec3 color = mix(below, above, fresnel * bank) + glints(water, normal, to_eye) * bank * (1.0 - fog.a);
#if defined(WAVES)
    float cover = foam_cover(water.sea, foam, water.footprint) * saturate(straight * 60.0);
    color = mix(color, mix(foam_color(water, normal, cover), fog.rgb, fog.a), cover);
#elif defined(RIVER)
    // Streaks of foam show which way it runs, and whiten it where it falls steeply.
    const float LEAST_FOAM = 0.3, RAPIDS_FOAM = 1.5, SHALLOWS_FOAM = 0.08, SWIRL_METRES = 1.5;
    float churn =
        LEAST_FOAM + RAPIDS_FOAM * min(length(stream.zw), 0.25) + SHALLOWS_FOAM * saturate(1.0 - straight);
    vec2 swirled = stream.xy + SWIRL_METRES * (water.slope + stream.zw);
    float streaks = 0.62 * texture(noise_map, swirled * vec2(0.14, 0.0625)).b +
                    0.38 * texture(noise_map, swirled * vec2(0.6, 0.1875)).a;
    float cover = 0.8 * smoothstep(0.0, 0.3, streaks + churn - 1.0) * bank;
    color = mix(color, mix(foam_color(water, normal, cover), fog.rgb, fog.a), cover);
#endif
    return color;
}

// The whole sky shows through Snell's window overhead; around it the surface mirrors what is below.
vec3 from_below(vec3 position, vec2 slope, vec3 daylight)
{
    const float STEEPEST = 0.15, MIRRORED_SHARE = 0.45;
    const float GLOW = 0.5, GLOW_POWER = 12.0, GLINT = 5.0, GLINT_POWER = 220.0; // Of the sun.
    const vec3 SKY_TINT = vec3(0.55, 1.0, 1.2);
    slope *= min(2.0, STEEPEST / max(length(slope), 1e-6));
    vec3 ray = normalize(position), tilt = vec3(slope.x, 0.0, slope.y), up = vec3(0.0, 1.0, 0.0);
    float facing = -dot(ray, normalize(2.0 * tilt - up));
    float window = 0.7 * smoothstep(0.48, 0.6, facing) + 0.3 * smoothstep(0.2, 0.9, facing);
    float sunward = saturate(dot(normalize(ray + 2.0 * tilt), normalize(frame.sun_direction[0] + 0.6 * up)));
    vec3 sky =
        squall_luminance(frame.ambient_sky * 1.6 + daylight * 0.3) * SKY_TINT +
        max(frame.sun_color[0], 0.0) * (GLOW * pow(sunward, GLOW_POWER) + GLINT * pow(sunward, GLINT_POWER));
    vec4 fog = squall_fog_at(position);
    vec3 murk = fog.rgb * 1.2 + own_color(position, slope) * daylight * 0.5 * saturate(0.2 + facing);
    vec3 reflection = reflect(ray, normalize(0.6 * tilt - up));
    reflection.y = min(reflection.y, -0.02);
    // What is mirrored comes from the picture, and is fogged already.
    vec3 below =
        mix(mix(murk, fog.rgb, fog.a), 1.15 * trace_ssr(position, reflection, murk, 1.0), MIRRORED_SHARE);
    return mix(mix(below, fog.rgb, fog.a * fog.a), mix(sky, fog.rgb, fog.a), window);
}

void main()
{
    Water water;
#if defined(WAVES) || defined(RIVER)
    water.position = position;
#else
    // Found from the ray, because interpolating across a whole sea would be too coarse.
    vec3 ray = ray_through(gl_FragCoord.xy * frame.pixel);
    water.position = ray * abs(height) / max(abs(ray.y), 1e-5);
#endif
    // However low the eye, the faces of waves stand up toward it.
    float metres = length(water.position);
    water.footprint = sea_look.y * metres / (0.12 + 0.88 * abs(water.position.y) / metres);
#if defined(WAVES)
    water.sea = sea_at(position.xz, water.footprint);
#elif defined(RIVER)
    water.sea = Sea(0.0, stream.zw, stream.xy - frame.wrapped_eye.xz, 0.0, vec2(0.0), 0.0, 0.0);
#else
    water.sea = Sea(0.0, vec2(0.0), water.position.xz, 0.0, vec2(0.0), 0.0, 0.0);
#endif
    add_ripples(water);
    water.sunlit =
        sun_shadow(0, water.position, vec3(0.0, 1.0, 0.0), 1.0) * squall_cloud_shadow(water.position);
    water.daylight = mix(frame.ambient_sky, frame.ambient_room, frame.all_indoors) +
                     max(frame.sun_color[0] * frame.sun_direction[0].y, 0.0) * (0.3 + 0.4 * water.sunlit);
#if defined(UNDERWATER)
    result = vec4(from_below(water.position, water.slope, water.daylight), 1.0);
#else
    result = vec4(from_above(water), 1.0);
#endif
#if defined(WAVES)
    if (position.xz != clamp(position.xz, edges.xy, edges.zw))
        discard;
#endif
#if defined(OUTLINE)
    if (is_beyond_outline(water.position.xz))
        discard;
#endif
#if defined(CUT_OUT)
    if (is_in_hull(water.position))
        discard;
#endif
}
