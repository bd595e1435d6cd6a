#version 330 core
// A line's end. It is brought a little nearer, so that a line which lies on a surface shows.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;
uniform mat4 clip_from_scene;
out vec3 line_color;

const float NEARER = 0.98; // A share of its distance.

void main()
{
    line_color = color;
    gl_Position = clip_from_scene * vec4(position * NEARER, 1.0);
    // Further copies thicken it.
    gl_Position.xy += 2.0 * frame.pixel * vec2(gl_InstanceID & 1, gl_InstanceID >> 1) * gl_Position.w;
}
