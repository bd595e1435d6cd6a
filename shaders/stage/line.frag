#version 330 core
// Lines go over the finished picture, so they test themselves against the scenery's depth. One that
// lies on a surface shows.
#include "frame.glsl"

in vec4 line_color;
in vec4 clip;
flat in float on_top;
out vec4 result;

void main()
{
    float scenery = metres_from_depth(depth_at(clip.xy / clip.w * 0.5 + 0.5));
    if (on_top == 0.0 && clip.w * 0.97 > scenery)
        discard;
    result = line_color;
}
