#version 330 core
// Water, over a copy of the finished scenery and sky. It reflects what SSR finds in that copy, and the
// snippet's sky elsewhere.
#include "shade.glsl"
#include "ssr.glsl"

uniform sampler2D first_layer;
uniform float height;
uniform vec3 water_color, deep_color;
uniform float opacity;
uniform vec4 picture_place; // The picture's coordinates at the eye, and its repeats to a metre.
out vec4 result;

// A layer of the noise. `repeats` is to a metre and `drift` to a second, in steps that wrap with the frame.
vec4 waves(vec2 ground, float repeats, vec2 drift)
{
    return texture(noise_map, ground * repeats + frame.wrapped_seconds * drift);
}

vec2 wave_slope(vec3 position)
{
    const float CALM_SLOPE = 0.07, WIND_SLOPE = 0.16, RAIN_SLOPE = 0.05, RIPPLE_SLOPE = 0.7;
    vec2 ground = wrapped_ground(position);
    vec2 slope = waves(ground, 4.0 / 64.0, vec2(0.011, 0.006)).rg - 0.5;
    slope += (waves(ground.yx, 11.0 / 64.0, vec2(-0.023, -0.014)).gr - 0.5) * 0.8;
#if QUALITY > 0
    slope += (waves(ground, 34.0 / 64.0, vec2(-0.041, 0.052)).rg - 0.5) * 0.5;
#endif
    // Wind ruffles some patches and leaves others glassy.
    float gust = 0.3 + 1.4 * waves(ground, 0.5 / 64.0, vec2(-0.003, -0.001)).b;
    slope *= (CALM_SLOPE + WIND_SLOPE * min(length(frame.wind), 1.5) + RAIN_SLOPE * frame.rain) * gust;
#if defined(WET)
    slope += rain_ripples(position) * RIPPLE_SLOPE * shelter_at(position, vec3(0.0, 1.0, 0.0)).exposed;
#endif
    return slope;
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

vec3 glints(vec3 position, vec3 normal, vec3 to_eye, float sunlit)
{
    // Waves too small to see from afar spread the glitter instead.
    const float NEAR_ROUGHNESS = 0.1, ROUGHNESS_PER_METRE = 0.0012, FAR_ROUGHNESS = 0.26;
    const float LAMP_ROUGHNESS = 0.18, BRIGHTEST = 12.0; // The brightest is after exposure.
    float roughness = min(NEAR_ROUGHNESS + ROUGHNESS_PER_METRE * length(position), FAR_ROUGHNESS);
    vec3 light = vec3(0.0);
    for (int sun = 0; sun < 2; sun++) {
        vec3 to_sun = frame.sun_direction[sun];
        light += max(frame.sun_color[sun], 0.0) * frame.sun_discs[sun] * saturate(dot(normal, to_sun)) *
                 specular_ggx(normal, to_eye, to_sun, roughness);
    }
    squall_surface film = squall_surface_of(position, normal, vec3(0.01), LAMP_ROUGHNESS);
    vec3 from_lamps = lamplight(film, to_eye, Shelter(1.0, frame.all_indoors, 1.0, 1.0));
    // Light that a cloud has scattered still falls on the water, but is no disc to mirror.
    vec3 passed = squall_cloud_transmittances(position);
    sunlit *= smoothstep(0.1, 0.7, passed.x * passed.y * passed.z);
    return min(light * sunlit * frame.glitter + from_lamps, BRIGHTEST / frame.exposure);
}

vec3 from_above(vec3 position, float surface_depth, vec2 slope, vec3 daylight, float sunlit)
{
    const float SHORE_EDGE = 7.0, DEEPENING = 0.25; // Per metre of depth.
    const float REFRACTION_METRES = 0.6, MAX_REFRACTION = 0.15, CAUSTICS = 0.45, DEEP_SHARE = 0.6;
    const float FRESNEL_HEAD_ON = 0.05, FRESNEL_GRAZING = 0.8;
    const vec3 ABSORPTION = vec3(1.5, 0.95, 0.9); // Stops per metre, at a turbidity of 1.
    vec2 here = gl_FragCoord.xy * frame.pixel;
    vec3 to_eye = -normalize(position);
    float bank =
        saturate((metres_from_depth(depth_at(here)) / surface_depth - 1.0) * -position.y * SHORE_EDGE);

    vec2 refracted = here + slope * bank * min(REFRACTION_METRES / surface_depth, MAX_REFRACTION);
    float beyond = metres_from_depth(depth_at(refracted)) / surface_depth - 1.0;
    refracted = beyond > 0.0 ? refracted : here;
    float depth = beyond > 0.0 ? min(beyond * -position.y, 100.0) : 0.6 * bank;
    float path = depth * (1.0 + 1.0 / (to_eye.y * 0.6 + 0.4));
    float turbidity = 0.1 + 0.32 * opacity / (1.03 - opacity) / (1.0 + opacity);

    vec3 bed = scene_color(refracted);
#if QUALITY > 0
    bed *= mix(1.0, caustics(position * (1.0 + saturate(beyond))),
               CAUSTICS * bank * sunlit * saturate(frame.sun_color[0].g));
#endif
    vec3 body =
        mix(own_color(position, slope), deep_color, DEEP_SHARE * saturate(depth * DEEPENING)) * daylight;

    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    // Waves hide each other at a glancing angle, which steadies the far reflection.
    vec3 reflection = reflect(-to_eye, normalize(vec3(slope * (0.15 + 1.5 * to_eye.y), 1.0).xzy));
    // From afar only the sides of waves that face the eye show, and they mirror the sky higher up.
    reflection.y = max(reflection.y, max(0.6 * to_eye.y, 0.08 * saturate(surface_depth / 150.0)));
    vec3 sky = mix(squall_sky_color(reflection), frame.ambient_room * 0.3, frame.all_indoors);
    float grazing = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = bank * (FRESNEL_HEAD_ON + FRESNEL_GRAZING * grazing * grazing * grazing);

    // The bed and the reflection come from the picture, and are fogged already.
    vec4 fog = squall_fog_at(position);
    vec3 below = mix(mix(body, fog.rgb, fog.a), bed, exp2(-path * ABSORPTION * turbidity));
    vec3 above = mix(trace_ssr(position, reflection, sky), fog.rgb, fog.a);
    return mix(below, above, fresnel) + glints(position, normal, to_eye, sunlit) * bank * (1.0 - fog.a);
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
    vec3 below = mix(mix(murk, fog.rgb, fog.a), 1.15 * trace_ssr(position, reflection, murk), MIRRORED_SHARE);
    return mix(below, mix(sky, fog.rgb, fog.a), window);
}

void main()
{
    // Found from the ray, because interpolating across a whole sea would be too coarse.
    vec3 ray = ray_through(gl_FragCoord.xy * frame.pixel);
    float surface_depth = abs(height) / max(abs(ray.y), 1e-5);
    vec3 position = ray * surface_depth;
    vec2 slope = wave_slope(position);
    float sunlit = sun_shadow(0, position, vec3(0.0, 1.0, 0.0), 1.0) * squall_cloud_shadow(position);
    vec3 daylight = mix(frame.ambient_sky, frame.ambient_room, frame.all_indoors) +
                    max(frame.sun_color[0] * frame.sun_direction[0].y, 0.0) * (0.3 + 0.4 * sunlit);
#if defined(UNDERWATER)
    result = vec4(from_below(position, slope, daylight), 1.0);
#else
    result = vec4(from_above(position, surface_depth, slope, daylight, sunlit), 1.0);
#endif
}
