#version 330 core
#include "../common/vertices.glsl"
out vec2 uv;

void main()
{
    uv = fullscreen_uv();
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
