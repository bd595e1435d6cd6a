#version 330 core
// Stretches or shrinks the finished picture to the shot, and dithers it to eight bits.
#include "frame.glsl"

uniform sampler2D source_map;
in vec2 uv;
out vec4 result;

void main()
{
    result = vec4(textureLod(source_map, uv, 0.0).rgb + (grain(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
