#version 330 core
// What goes over the lit scenery, premultiplied: glows, unlit surfaces, and those that blend.
#include "material.glsl"
#include "shade.glsl"

uniform vec3 own_light;
uniform vec4 blending; // 1 or 0 for each of: using alpha, hiding what is behind, taking fog, multiplying.
out vec4 result;

void main()
{
    vec4 material = material_at_pixel();
    vec3 albedo = linear_from_srgb(material.rgb);
    vec3 light = albedo * own_light;
#if defined(LIT)
    light += shade(Surface(position, facing_normal(), min(albedo, 1.0), roughness, foliage, 0.0), vec2(1.0));
#endif
    float alpha =
        mix(1.0, saturate(material.a), blending.x) * presence * mix(1.0, solidity(position), blending.z);
    vec4 fog = squall_fog_at(position);
    fog.a *= blending.z;
    vec4 over = vec4(mix(light, fog.rgb * blending.y, fog.a), blending.y) * alpha;
    result = mix(over, vec4(mix(vec3(1.0), albedo, alpha * (1.0 - fog.a)), 1.0), blending.w);
}
