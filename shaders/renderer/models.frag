#version 330 core
// A model's opaque surfaces, and the overlays that fade over them.
#include "gbuffer_write.glsl"
#include "material.glsl"

void main()
{
    vec3 detailed = normal_at_pixel();
    float roughening = roughening_at_pixel();
    Material material = solid_material_at_pixel();
    write_gbuffer(material.color.rgb, roughened(material.roughness, roughening), detailed, material.occlusion,
                  material.foliage > 0.0 ? FOLIAGE_KIND : solid_kind(facing(normal).y, material.metalness));
#if defined(OVERLAY)
    albedo_out.a = material.color.a * presence;
#endif
}
