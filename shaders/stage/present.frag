#version 330 core
// Stretches or shrinks the finished picture to the shot, and dithers it unless tone.frag has.
#include "frame.glsl"

uniform sampler2D source_map;
in vec2 uv;
out vec4 result;

void main()
{
    vec3 color = textureLod(source_map, uv, 0.0).rgb;
    result = vec4(QUALITY == 0 ? color : dithered(color, gl_FragCoord.xy), 1.0);
}
