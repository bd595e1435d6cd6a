#version 330 core
// One triangle over the viewport, on the far plane: a depth test then leaves out the sky.
#include "../common/vertices.glsl"
#include "flat_uniforms.glsl"

out vec2 uv;

void main()
{
    uv = fullscreen_uv();
    gl_Position = vec4(uv * 2.0 - 1.0, 1.0, 1.0);
    pass_flat_uniforms();
}
