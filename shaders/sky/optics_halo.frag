#version 330 core
// The 22 degree halo, from crystals that tumble, and the sun dogs, from plates that lie level.
#include "clouds_rays.glsl"
#include "optics.glsl"
#include "spheres.glsl"

uniform float cirrus_height;

const float HALO_LIGHT = 0.36, DOG_LIGHT = 2.2, DOG_HEIGHT = 1.1; // The last in degrees, either way.
const float ICE_INDEX = 1.311;

// A ray that slants through a level plate is bent as if by denser ice, so the dogs stand off as the sun
// climbs.
vec3 sun_dogs(vec3 direction)
{
    float level = max(length(axis.xz), 0.1), index = sqrt(square(ICE_INDEX) - square(axis.y)) / level;
    float aside =
        degrees(acos(clamp(dot(direction.xz, axis.xz) / (level * length(direction.xz) + 1e-6), -1.0, 1.0)));
    float angle = aside - least_deviation(index) + least_deviation(ICE_INDEX);
    float above = degrees(direction.y - axis.y) / level;
    return profile(HALO, angle) * exp(-square(above / DOG_HEIGHT)) * fade_out(0.3, 0.8, axis.y) *
           (0.3 + 0.7 * fade_out(22.5, 26.0, angle));
}

void main()
{
    vec3 direction = normalize(ray), behind;
    float clear = sky_transmittance(direction, view_uv(gl_FragCoord), behind);
    // A veil too thin to see reaches a little beyond the wisps, and an anvil is too thick.
    vec2 place = direction.xz * crossings(direction, cirrus_height).y;
    vec4 layer = field_at(HIGH, place);
    float ice = smoothstep(-1.4, 0.5, cloud_body(cloud_mappings[HIGH], cloud_traits[HIGH], layer, place).x) *
                saturate(5.0 * cover_of(layer)) * (1.0 - form_of(layer)) * smoothstep(0.0, 0.1, direction.y);
    vec3 color =
        HALO_LIGHT * profile(HALO, degrees(angle_from_axis(direction))) + DOG_LIGHT * sun_dogs(direction);
    glow_over(as_seen(color) * ice * sqrt(clear) * smoothstep(0.0, 0.25, clear), behind);
}
