#version 330 core
// Covers the viewport at the far plane. llvmpipe fetches a uniform afresh for every pixel, so it passes on
// those that are read most.
#include "../common/vertices.glsl"
#include "view.glsl"
out vec2 uv;
flat out vec4 squall_flat_values[6];
flat out mat4 world_from_depth; // From a place in the depth texture, and what that holds.
flat out vec4 depth_texel;      // Its size; the depth of the sky; and the radians that it spans.

uniform vec4 squall_values[6];

void main()
{
    uv = fullscreen_uv();
    for (int i = 0; i < 6; i++)
        squall_flat_values[i] = squall_values[i];
    mat4 clip_from_depth = mat4(2.0);
    clip_from_depth[2].z = 1.0 - lowest_depth;
    clip_from_depth[3] = vec4(-1.0, -1.0, lowest_depth, 1.0);
    world_from_depth = world_from_clip * clip_from_depth;
    depth_texel = vec4(1.0 / view_size, float(far_depth == 1.0), pixel_angle);
    gl_Position = vec4(uv * 2.0 - 1.0, far_depth, 1.0);
}
