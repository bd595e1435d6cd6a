// The snippet as a host gets it: with no variants, and within two texture units.
#define SQUALL_HOST
#if !defined(SQUALL_FROXELS) && !defined(SQUALL_EVEN_AIR) // Squall's own pass knows when there are none.
#define SQUALL_FROXELS
#endif
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif
#include "snippet.glsl"

// 1 under cover, where no rain or snow falls, and 0 in the open.
float squall_shelter(vec3 position)
{
    const int side = 384;
    const float spacing = 0.25, clearance = 0.06, softness = 0.1; // Metres.
    vec3 at = squall_shelter_values.xyz + position;
    vec2 place = at.xz / spacing, within = fract(place);
    bool mapped = squall_shelter_values.w < 1.0 && place == clamp(place, 0.0, float(side - 1));
    ivec2 size = textureSize(squall_sky_map, 0), square = mapped ? ivec2(place) : ivec2(0);
    int index = square.y * side + square.x, first_row = int(float(size.y) * squall_shelter_values.w + 0.5);
    ivec2 texel = ivec2(index % size.x, min(first_row + index / size.x, size.y - 1));
    vec4 under = clamp((texelFetch(squall_sky_map, texel, 0) - at.y - clearance) / softness, 0.0, 1.0);
    vec2 sides = mix(under.xy, under.zw, within.y);
    return mapped ? mix(sides.x, sides.y, within.x) : 0.0;
}

// Stepping off a surface takes a wall's outside out from under its eaves.
float squall_shelter_on(vec3 position, vec3 normal)
{
    const vec3 step_off = vec3(0.4, 0.1, 0.4); // Metres.
    return squall_shelter(position + normal * step_off);
}

// The wetness and the snow on a surface.
vec2 squall_ground_on(vec3 position, vec3 normal)
{
    return squall_ground_at(position) * (1.0 - squall_shelter_on(position, normal));
}

// A matt surface in the open, with no blotches and no puddles. Its underside stays dry.
squall_surface squall_plain_wet_surface(vec3 albedo, vec3 normal, float wetness)
{
    squall_surface surface = squall_surface_of(vec3(0.0), normal, albedo, 1.0);
    squall_wet_surface(surface, wetness, smoothstep(-0.4, 0.0, normal.y), vec4(0.5), vec2(0.0));
    return surface;
}

// Wetness and snow come in two forms: as open ground is at the camera, and as things are at a position.
vec3 squall_apply_wetness(vec3 albedo, vec3 normal)
{
    return squall_plain_wet_surface(albedo, normal, squall_wetness).albedo;
}

vec3 squall_apply_wetness(vec3 albedo, vec3 position, vec3 normal)
{
    return squall_plain_wet_surface(albedo, normal, squall_ground_on(position, normal).x).albedo;
}

// The sky, as a surface mirrors it.
vec3 squall_sheen(squall_surface surface)
{
    vec3 ray = surface.position / max(length(surface.position), 1e-6);
    return squall_reflectance(surface, -ray) * squall_sky_color(reflect(ray, surface.normal));
}

vec3 squall_apply_sheen(vec3 color, vec3 position, vec3 normal)
{
    squall_surface surface =
        squall_plain_wet_surface(vec3(0.0), normal, squall_ground_on(position, normal).x);
    surface.position = position;
    return color + squall_sheen(surface);
}

vec3 squall_plain_snow(vec3 albedo, vec3 normal, float cover)
{
    squall_surface surface = squall_surface_of(vec3(0.0), normal, albedo, 1.0);
    squall_snow_surface(surface, cover, 1.0, vec4(0.5), 0.0);
    return surface.albedo;
}

vec3 squall_apply_snow(vec3 albedo, vec3 normal)
{
    return squall_plain_snow(albedo, normal, squall_snow_cover);
}

vec3 squall_apply_snow(vec3 albedo, vec3 position, vec3 normal)
{
    return squall_plain_snow(albedo, normal, squall_ground_on(position, normal).y);
}

#include "host_lighting.glsl"
