#version 330 core
#include "../snippet.glsl"
in vec3 ray;
out vec4 result;

void main()
{
    result = vec4(squall_present(squall_sky_color(normalize(ray))), 1.0);
}
