#version 330 core
// A ring of directions, at the far plane.
#include "../common/vertices.glsl"
#include "optics_ring.glsl"
out vec3 ray;
flat out Unprojection unprojection;

const float PANELS = 48.0;

void main()
{
    ray = ring_direction(vec2(fract((float(gl_VertexID / 6) + quad_corner().x) / PANELS), quad_corner().y));
    unprojection = view_unprojection();
    gl_Position = clip_at_far_plane(ray);
}
