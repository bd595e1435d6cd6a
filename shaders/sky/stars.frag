#version 330 core
#include "uniforms.glsl"
flat in vec3 light, behind;
flat in vec4 sprite;
out vec4 result;

void main()
{
    vec2 place = (gl_FragCoord.xy - sprite.xy) * sprite.z;
    float away = dot(place, place);
    float halo = max(1.0 - sqrt(away), 0.0);
    result = vec4(present_glow(light * (exp(-away * sprite.w * sprite.w) + 0.03 * halo * halo), behind), 0.0);
}
