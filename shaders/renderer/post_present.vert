#version 330 core
// Covers the viewport with three by three rectangles, of which the outer are thin. llvmpipe's own path for a
// bare texture() takes only rectangles, and is quickest where it need not clamp to the texture's edge.
#include "../common/vertices.glsl"

out vec2 uv;

const float MARGIN = 1.0 / 128.0;

void main()
{
    // To count as a rectangle, both triangles must wind the same way.
    vec2 corner = gl_VertexID % 6 < 3 ? quad_corner() : quad_corner().yx;
    vec2 cut = vec2(gl_VertexID / 6 % 3, gl_VertexID / 18) + corner;
    uv = cut * MARGIN + step(1.5, cut) * (1.0 - 3.0 * MARGIN);
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
