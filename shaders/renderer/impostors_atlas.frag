#version 330 core
// One view of a model, for its impostors.
#include "gbuffer_write.glsl"
#include "material.glsl"

void main()
{
    // Coverage takes the place of roughness.
    write_gbuffer(material_at_pixel().rgb, 1.0, facing_normal(), 0.0, foliage > 0.0);
}
