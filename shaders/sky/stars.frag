#version 330 core
#include "uniforms.glsl"
flat in vec3 light, behind;
flat in float widths;
out vec4 result;

void main()
{
    vec2 place = gl_PointCoord * 2.0 - 1.0;
    float away = dot(place, place);
    float halo = max(1.0 - sqrt(away), 0.0);
    result = vec4(present_glow(light * (exp(-away * widths * widths) + 0.03 * halo * halo), behind), 0.0);
}
