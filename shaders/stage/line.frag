#version 330 core
// Lines go over the finished picture, so they test themselves against the scenery's depth. One that
// lies on a surface shows.
#include "frame.glsl"

uniform sampler2D depth_buffer;
in vec4 line_color;
in vec4 clip;
flat in float on_top;
out vec4 result;

void main()
{
    float scenery = metres_from_depth(textureLod(depth_buffer, clip.xy / clip.w * 0.5 + 0.5, 0.0).r);
    if (on_top == 0.0 && clip.w * 0.97 > scenery)
        discard;
    result = line_color;
}
