#version 330 core
// What goes over the lit scenery, premultiplied: unlit surfaces, those that blend, and glass.
#define FEW_SAMPLERS // The material takes the rest.
#include "glass.glsl"
#include "shade.glsl"

out vec4 result;

void main()
{
    float uses_alpha = blending.x, covers = blending.y, fogged = blending.z, multiplies = blending.w;
    vec3 detailed = normal_at_pixel();
    float roughening = roughening_at_pixel();
    Material material = material_at_pixel();
    vec3 albedo = squall_linear_from_srgb(material.color.rgb);
    float alpha = mix(1.0, saturate(material.color.a), uses_alpha) * blended_presence() *
                  mix(1.0, scenery_alpha(position), fogged);
#if defined(LIT)
    squall_surface surface =
        squall_surface_of(position, detailed, min(albedo, 1.0), roughened(material.roughness, roughening));
    make_metallic(surface, material.metalness);
    surface.foliage = material.foliage;
    surface.occlusion = material.occlusion;
#if defined(GLASS)
    // Its opaque parts, if it has any, are drawn already.
    alpha *= max(step(FAINTEST_GLASS, material.clear), uses_alpha);
    surface.albedo *= 1.0 - material.clear / max(1.0 - material.metalness, 1e-3);
    surface.clear = material.clear;
#endif
    vec3 light = shade(surface, 1.0, 1.0);
    covers *= 1.0 - surface.clear * (1.0 - reflectance(surface, -normalize(position)));
#else
    vec3 light = albedo / frame.exposure; // It keeps its colour at any hour.
#endif
    vec4 fog = squall_fog_at(position);
    fog.a *= fogged;
    vec4 over = vec4(mix(light, fog.rgb * covers, fog.a), covers) * alpha;
#if defined(GLASS) // Its tint fell on the air in front of it too.
    vec4 tint = glass_tint(material);
    over.rgb += fog.rgb * fog.a * (tint.a - tint.rgb) * (1.0 - over.a);
#endif
    result = mix(over, vec4(mix(vec3(1.0), albedo, alpha * (1.0 - fog.a)), 1.0), multiplies);
}
