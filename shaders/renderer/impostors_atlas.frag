#version 330 core
// One view of a model, for its impostors.
#include "gbuffer_write.glsl"
#include "material.glsl"

uniform bool cut_out; // As a variant, bark and leaves would each be compiled.

void main()
{
    Material material = material_at_pixel();
    if (cut_out && material.color.a < ALPHA_CUTOFF)
        discard;
    // Coverage takes the place of roughness.
    write_gbuffer(material.color.rgb, 1.0, facing(normal), 1.0, material.foliage);
}
