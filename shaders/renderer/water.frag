#version 330 core
// Water, over a copy of the finished scenery and sky. It reflects what it can find in that copy, and
// the snippet's sky elsewhere.
#include "ssr.glsl"
#include "shade.glsl"

uniform sampler2D first_layer;
uniform float height;
uniform vec3 water_color, deep_color;
uniform float opacity;
uniform vec4 picture_place; // The picture's coordinates at the eye, and its repeats to a metre.
out vec4 result;

vec2 wave_slope(vec3 position)
{
    vec2 place = frame.wrapped_eye.xz + position.xz;
    vec2 slope = texture(noise_map, place / 16.0 + frame.wrapped_seconds * vec2(0.011, 0.006)).rg - 0.5;
    slope +=
        (texture(noise_map, place.yx * 0.171875 - frame.wrapped_seconds * vec2(0.023, 0.014)).gr - 0.5) * 0.8;
#if QUALITY > 0
    slope +=
        (texture(noise_map, place * 0.53125 + frame.wrapped_seconds * vec2(-0.041, 0.052)).rg - 0.5) * 0.5;
#endif
    // Wind ruffles some patches and leaves others glassy.
    float gust = texture(noise_map, place / 128.0 - frame.wrapped_seconds * vec2(0.003, 0.001)).b;
    slope *= (0.07 + 0.16 * min(length(frame.wind), 1.5) + 0.05 * frame.rain) * (0.3 + 1.4 * gust);
#if defined(WET)
    slope += rain_rings(position) * 0.7 * shelter_at(position, vec3(0.0, 1.0, 0.0)).exposed;
#endif
    return slope;
}

vec3 own_color(vec3 position, vec2 slope)
{
#if defined(FIRST_LAYER)
    vec2 place = picture_place.xy + position.xz * picture_place.z + 0.1 * slope;
    return water_color * texture(first_layer, place).rgb;
#else
    return water_color;
#endif
}

vec3 glints(vec3 position, vec3 normal, vec3 to_eye, float sunlit_share)
{
    // Waves too small to see from afar spread the glitter instead.
    float roughness = min(0.1 + 0.0012 * length(position), 0.26);
    vec3 light = vec3(0.0);
    for (int sun = 0; sun < 2; sun++) {
        vec3 to_sun = frame.sun_direction[sun];
        light += max(frame.sun_color[sun], 0.0) * saturate(dot(normal, to_sun)) *
                 highlight(normal, to_eye, to_sun, roughness);
    }
    Surface film = Surface(position, normal, vec3(0.01), 0.18, 0.0, 0.0);
    return min(light * sunlit_share * frame.glitter +
                   lamplight(film, to_eye, Shelter(1.0, frame.all_indoors, 1.0)),
               12.0 / frame.exposure);
}

vec3 from_above(vec3 position, vec2 slope, vec3 daylight, float sunlit_share)
{
    vec2 here = gl_FragCoord.xy * frame.pixel;
    vec3 to_eye = -normalize(position);
    float surface_depth = dot(position, frame.ray_forward);
    float bank = saturate((metres_from_depth(depth_at(here)) / surface_depth - 1.0) * -position.y * 7.0);

    vec2 bent = here + slope * bank * min(0.6 / surface_depth, 0.15);
    float beyond = metres_from_depth(depth_at(bent)) / surface_depth - 1.0;
    bent = beyond > 0.0 ? bent : here;
    float depth = beyond > 0.0 ? min(beyond * -position.y, 100.0) : 0.6 * bank;
    float path = depth * (1.0 + 1.0 / (to_eye.y * 0.6 + 0.4));
    vec3 clear =
        exp2(-path * vec3(1.5, 0.95, 0.9) * (0.1 + 0.32 * opacity / (1.03 - opacity) / (1.0 + opacity)));

    vec3 bed = seen_at(bent);
#if QUALITY > 0
    bed *= mix(1.0, caustics(position * (1.0 + clamp(beyond, 0.0, 1.0))),
               0.45 * bank * sunlit_share * saturate(frame.sun_color[0].g));
#endif
    vec3 body = mix(own_color(position, slope), deep_color, 0.6 * saturate(depth * 0.25)) * daylight;

    vec3 normal = normalize(vec3(slope.x, 1.0, slope.y));
    // Waves hide each other at a glancing angle, which steadies the far reflection.
    vec3 mirror = reflect(-to_eye, normalize(vec3(slope * (0.15 + 1.5 * to_eye.y), 1.0).xzy));
    // From afar only the sides of waves that face the eye show, and they mirror the sky higher up.
    mirror.y = max(mirror.y, max(0.6 * to_eye.y, 0.08 * saturate(surface_depth / 150.0)));
    vec3 sky = mix(squall_sky_color(mirror), frame.ambient_room * 0.3, frame.all_indoors);
    float glancing = 1.0 - saturate(dot(normal, to_eye));
    float fresnel = bank * (0.05 + 0.8 * glancing * glancing * glancing);

    // The bed and the reflection come from the picture, and are fogged already.
    vec4 fog = squall_fog_at(position);
    vec3 below = mix(mix(body, fog.rgb, fog.a), bed, clear);
    vec3 above = mix(mirrored(position, mirror, sky), fog.rgb, fog.a);
    return mix(below, above, fresnel) + glints(position, normal, to_eye, sunlit_share) * bank * (1.0 - fog.a);
}

// The whole sky shows through a window overhead; around it the surface mirrors what is below.
vec3 from_below(vec3 position, vec2 slope, vec3 daylight)
{
    slope *= min(2.0, 0.15 / max(length(slope), 1e-6));
    vec3 normal = normalize(vec3(slope.x * 2.0, -1.0, slope.y * 2.0));
    vec3 ray = normalize(position);
    float window =
        smoothstep(0.48, 0.6, -dot(ray, normal)) * 0.7 + 0.3 * smoothstep(0.2, 0.9, -dot(ray, normal));
    float toward_sun = saturate(dot(normalize(ray + vec3(slope.x, 0.0, slope.y) * 2.0),
                                    normalize(frame.sun_direction[0] + vec3(0.0, 0.6, 0.0))));
    vec3 sky = luminance(frame.ambient_sky * 1.6 + daylight * 0.3) * vec3(0.55, 1.0, 1.2) +
               max(frame.sun_color[0], 0.0) * (0.5 * pow(toward_sun, 12.0) + 5.0 * pow(toward_sun, 220.0));
    vec4 fog = squall_fog_at(position);
    vec3 murk =
        fog.rgb * 1.2 + own_color(position, slope) * daylight * 0.5 * saturate(0.2 - dot(ray, normal));
    vec3 mirror = reflect(ray, normalize(vec3(slope.x * 0.6, -1.0, slope.y * 0.6)));
    mirror.y = min(mirror.y, -0.02);
    // What is mirrored comes from the picture, and is fogged already.
    vec3 below = mix(mix(murk, fog.rgb, fog.a), 1.15 * mirrored(position, mirror, murk), 0.45);
    return mix(below, mix(sky, fog.rgb, fog.a), window);
}

void main()
{
    // Found from the ray, because interpolating across a whole sea would be too coarse.
    vec3 ray = ray_through(gl_FragCoord.xy * frame.pixel);
    vec3 position = ray * (abs(height) / max(abs(ray.y), 1e-5));
    vec2 slope = wave_slope(position);
    float sunlit_share = sunlit(0, position, vec3(0.0, 1.0, 0.0), 1.0) * squall_cloud_shadow(position);
    vec3 daylight = mix(frame.ambient_sky, frame.ambient_room, frame.all_indoors) +
                    max(frame.sun_color[0] * frame.sun_direction[0].y, 0.0) * (0.3 + 0.4 * sunlit_share);
#if defined(UNDERWATER)
    result = vec4(from_below(position, slope, daylight), 1.0);
#else
    result = vec4(from_above(position, slope, daylight, sunlit_share), 1.0);
#endif
}
