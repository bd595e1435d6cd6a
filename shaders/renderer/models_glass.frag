#version 330 core
// Clear glass multiplies what is behind it.
#include "glass.glsl"

out vec4 result;

void main()
{
    result = glass_tint(material_at_pixel());
}
