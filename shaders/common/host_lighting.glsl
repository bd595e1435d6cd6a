// The part of a host's snippet that lights its surfaces.
#include "light.glsl"

uniform vec4 squall_lights[35]; // It mirrors squall_host_lights in C.

#define squall_sky_light squall_lights[0].rgb
#define squall_enclosure squall_lights[0].a // How far what is under cover is taken to be in a room.
#define squall_ground_light squall_lights[1].rgb
#define squall_lamp_count squall_lights[1].a
#define squall_room_light squall_lights[2].rgb
#define squall_outdoors squall_lights[2].a

// Four of them: the last is the default light, with the lightning's. `w` is the share that can be mirrored.
vec4 squall_toward_sun(int sun)
{
    return squall_lights[3 + 2 * sun];
}

vec3 squall_sun_light(int sun)
{
    return squall_lights[4 + 2 * sun].rgb;
}

// The light that falls on a surface from the lamps. Some comes from all around, as if it had bounced.
vec3 squall_lamplight(vec3 position, vec3 normal)
{
    const float bounce = 0.14;
    vec3 light = vec3(0.0);
    for (int at = 11; at < 11 + 3 * int(squall_lamp_count); at += 3) {
        vec3 offset = squall_lights[at].xyz - position;
        float metres_squared = dot(offset, offset) + 1e-4;
        vec3 toward = offset * inversesqrt(metres_squared);
        light += squall_lights[at + 1].rgb * (max(dot(normal, toward), 0.0) + bounce) *
                 squall_lamp_attenuation(squall_lights[at + 2], toward, metres_squared * squall_lights[at].w);
    }
    return light;
}

// The strongest sun's glint, before any shadow.
vec3 squall_glint(squall_surface surface, vec3 to_eye)
{
    vec4 sun = squall_toward_sun(0);
    return squall_sun_light(0) * sun.w * max(dot(surface.normal, sun.xyz), 0.0) *
           squall_specular_ggx(surface.normal, to_eye, sun.xyz, surface.roughness);
}

// `covered` is the shelter there, and `sunlit` the share of the suns' light that no scenery stops.
vec3 squall_lit_surface(squall_surface surface, float covered, float sunlit)
{
    const float sheltered_share = 0.55; // Of the light from all around.
    vec3 around = mix(squall_ground_light, squall_sky_light, 0.5 + 0.5 * surface.normal.y) *
                  mix(1.0, sheltered_share, covered);
    float indoors = max(covered * squall_enclosure, 1.0 - squall_outdoors);
    vec3 light = mix(around, squall_room_light, indoors) + squall_lamplight(surface.position, surface.normal);
    sunlit *= squall_cloud_shadow(surface.position);
    for (int sun = 0; sun < 4; sun++)
        light += squall_sun_light(sun) * max(dot(surface.normal, squall_toward_sun(sun).xyz), 0.0) *
                 (sun < 3 ? sunlit : 1.0 - covered * squall_outdoors);
    vec3 to_eye = -surface.position / max(length(surface.position), 1e-6);
    return max(surface.albedo * light + squall_glint(surface, to_eye) * sunlit, 0.0);
}

vec3 squall_apply_light(vec3 albedo, vec3 position, vec3 normal, float sunlit)
{
    return squall_lit_surface(squall_surface_of(position, normal, albedo, 1.0),
                              squall_shelter_on(position, normal), sunlit);
}

vec3 squall_apply_light(vec3 albedo, vec3 position, vec3 normal)
{
    float covered = squall_shelter_on(position, normal);
    return squall_lit_surface(squall_surface_of(position, normal, albedo, 1.0), covered, 1.0 - covered);
}

vec3 squall_shade_under(vec3 albedo, vec3 position, vec3 normal, float covered, float sunlit)
{
    vec2 lying = squall_ground_at(position) * (1.0 - covered);
    squall_surface surface = squall_plain_wet_surface(albedo, normal, lying.x);
    squall_snow_surface(surface, lying.y, 1.0, vec4(0.5), 0.0);
    surface.position = position;
    vec3 color = squall_lit_surface(surface, covered, sunlit) + squall_sheen(surface);
    return squall_present(squall_apply_fog(color, position));
}

vec3 squall_shade(vec3 albedo, vec3 position, vec3 normal, float sunlit)
{
    return squall_shade_under(albedo, position, normal, squall_shelter_on(position, normal), sunlit);
}

vec3 squall_shade(vec3 albedo, vec3 position, vec3 normal)
{
    float covered = squall_shelter_on(position, normal);
    return squall_shade_under(albedo, position, normal, covered, 1.0 - covered);
}
