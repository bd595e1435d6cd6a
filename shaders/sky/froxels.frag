#version 330 core
// The froxels for a host, of whose scenery nothing is known but its roofs, and a shadow map that it may lend.
#define SQUALL_FROXELS
#include "../common/froxels.glsl"
#include "../common/shelter_map.glsl"

uniform vec3 eye_in_shelter; // Metres east and south of the map's corner, and how far the eye is in a room.
uniform sampler2D lent_shadow_map;
uniform mat4 lent_shadow_matrix;
uniform float
    lent_shadow_sunward; // 1 if its depths grow toward the sun, -1 if they shrink, and 0 with no map.

float scenery_metres(vec2 screen)
{
    return 1e9;
}

// From a room, whatever is under a roof is taken for more of it.
float enclosure_of_air(vec3 position)
{
    if (eye_in_shelter.z == 0.0)
        return 0.0;
    float roof = shelter_texel(ivec2(round((eye_in_shelter.xy + position.xz) / SHELTER_SPACING))).x;
    return eye_in_shelter.z * step(position.y, roof);
}

float sunlit_air(int sun, vec3 position, float enclosed)
{
    const float EDGE = 20.0; // Shadows fade out over the map's outer twentieth.
    if (sun > 0 || lent_shadow_sunward == 0.0)
        return 1.0 - enclosed;
    vec3 at = (lent_shadow_matrix * vec4(position, 1.0)).xyz;
    float caster = textureLod(lent_shadow_map, at.xy, 0.0).r;
    vec2 inside = min(at.xy, 1.0 - at.xy);
    bool shaded = (caster - saturate(at.z)) * lent_shadow_sunward > 0.0;
    return shaded ? 1.0 - saturate(min(inside.x, inside.y) * EDGE) : 1.0;
}

vec3 lamplit_air(Stretch stretch, float outdoor_per_metre)
{
    return vec3(0.0);
}
