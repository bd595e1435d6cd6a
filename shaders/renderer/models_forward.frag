#version 330 core
// What goes over the lit scenery, premultiplied: glows, unlit surfaces, and those that blend.
#include "material.glsl"
#include "shade.glsl"

uniform vec3 own_light;
uniform vec4 blending;
out vec4 result;

void main()
{
    float uses_alpha = blending.x, covers = blending.y, fogged = blending.z,
          multiplies = blending.w; // 0 or 1.
    vec4 material = material_at_pixel();
    vec3 albedo = squall_linear_from_srgb(material.rgb);
    vec3 light = albedo * own_light;
#if defined(LIT)
    light +=
        shade(squall_surface(position, facing_normal(), min(albedo, 1.0), roughness, foliage, 0.0), 1.0, 1.0);
#endif
    float alpha =
        mix(1.0, saturate(material.a), uses_alpha) * presence * mix(1.0, scenery_alpha(position), fogged);
    vec4 fog = squall_fog_at(position);
    fog.a *= fogged;
    vec4 over = vec4(mix(light, fog.rgb * covers, fog.a), covers) * alpha;
    result = mix(over, vec4(mix(vec3(1.0), albedo, alpha * (1.0 - fog.a)), 1.0), multiplies);
}
