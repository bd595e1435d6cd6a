#version 330 core
// Covers the viewport with three by three rectangles, of which the outer are thin. llvmpipe's own path for a
// bare texture() takes only rectangles, and is quickest where it need not clamp to the texture's edge.
#include "../common/vertices.glsl"

out vec2 uv;

const float MARGIN = 1.0 / 128.0;
const float CUTS[4] = float[](0.0, MARGIN, 1.0 - MARGIN, 1.0);

void main()
{
    // To count as a rectangle, both triangles must wind the same way.
    vec2 corner = gl_VertexID % 6 < 3 ? quad_corner() : quad_corner().yx;
    ivec2 cut = ivec2(gl_VertexID / 6 % 3, gl_VertexID / 18) + ivec2(corner);
    uv = vec2(CUTS[cut.x], CUTS[cut.y]);
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
}
