#version 330 core
// One triangle that covers the viewport at the far plane.
#include "view.glsl"
out vec3 ray;
out vec2 uv;

void main()
{
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    ray = view_ray(uv * 2.0 - 1.0);
    gl_Position = vec4(uv * 2.0 - 1.0, far_depth, 1.0);
}
