#version 330 core
// The froxels for a host, of whose scenery nothing is known but a shadow map that it may lend.
#define SQUALL_FROXELS
#include "../common/froxels.glsl"

uniform sampler2D lent_shadow_map;
uniform mat4 lent_shadow_matrix;
uniform float
    lent_shadow_sunward; // 1 if its depths grow toward the sun, -1 if they shrink, and 0 with no map.

float scenery_metres(vec2 screen)
{
    return 1e9;
}

float enclosure_of_air(vec3 position)
{
    return 0.0;
}

float sunlit_air(int sun, vec3 position, float enclosed)
{
    const float EDGE = 20.0; // Shadows fade out over the map's outer twentieth.
    if (sun > 0 || lent_shadow_sunward == 0.0)
        return 1.0;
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
