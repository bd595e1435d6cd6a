#version 330 core
// Depth alone, for the shadow maps.
#if defined(CUT_OUT) || defined(GLASS)
#include "material.glsl"
#endif

void main()
{
#if defined(CUT_OUT) || defined(GLASS)
    solid_material_at_pixel();
#endif
}
