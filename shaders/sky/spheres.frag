#version 330 core
// The spheres, put together: for the view, or as the panorama that reflections and flares look up.
#include "spheres.glsl"
in vec3 ray;
in vec2 uv;
out vec4 result;

void main()
{
    vec3 color;
    float visible = sky_transmittance(FOR_REFLECTIONS ? panorama_direction(uv) : normalize(ray), uv, color);
#ifdef SQUALL_FROXELS
    color = squall_add_shafts(color, squall_froxel_at(ray, NO_SCENERY).light);
#endif
    result = FOR_REFLECTIONS ? vec4(color, visible) : vec4(present_pixel(color, view_pixel(gl_FragCoord)), 1.0);
}
