#version 330 core
#define VARYING out
#include "particles.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 color; // Its red is the particle's seed.

uniform float distortion; // Metres.
flat out vec3 bend;       // In the view's uv, and then the seed.

const float MOST_BEND = 0.03; // Of the view's height.

void main()
{
    gl_Position = clip_from_world * vec4(position, 1.0);
    uv = corner_uv;
    from_eye = position;
    unprojection = view_unprojection();
    float pixels = min(distortion / (length(position) * pixel_angle), MOST_BEND * view_size.y);
    bend = vec3(pixels * color.a * (1.0 - squall_fog_at(position).a) / view_size, color.r);
}
