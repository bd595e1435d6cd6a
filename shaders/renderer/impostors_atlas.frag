#version 330 core
// One view of a model, for its impostors.
#include "gbuffer_write.glsl"
#include "material.glsl"

void main()
{
    // Coverage takes the place of roughness.
    Material material = material_at_pixel();
    write_gbuffer(material.color.rgb, 1.0, facing(normal), 1.0, material.foliage);
}
