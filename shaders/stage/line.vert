#version 330 core
// A line's end.
#include "frame.glsl"

layout(location = 0) in vec4 place; // In w, 1 for a line that shows through scenery.
layout(location = 1) in vec4 color;
out vec4 line_color;
out vec4 clip;
flat out float on_top;

void main()
{
    line_color = color;
    on_top = place.w;
    clip = view_projection * vec4(place.xyz, 1.0);
    gl_Position = clip;
}
