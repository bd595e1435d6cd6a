#version 330 core
#include "uniforms.glsl"
flat in vec3 light, behind;
flat in vec4 sprite;
out vec4 result;

const float HALO = 0.03; // A share of the core's light.

void main()
{
    vec2 offset = (gl_FragCoord.xy - sprite.xy) * sprite.z;
    float away = dot(offset, offset);
    float profile = exp(-away * sprite.w * sprite.w) + HALO * square(max(1.0 - sqrt(away), 0.0));
    result = vec4(present_glow(light * profile, behind), 0.0);
}
