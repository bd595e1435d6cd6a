#version 330 core
// Depth alone, for the shadow maps.
#if defined(CUT_OUT)
#include "material.glsl"
#endif

void main()
{
#if defined(CUT_OUT)
    material_at_pixel();
#endif
}
