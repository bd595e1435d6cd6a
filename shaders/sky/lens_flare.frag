#version 330 core
#include "uniforms.glsl"
in vec2 uv;
flat in vec3 light, behind;
flat in float level;
out vec4 result;

uniform sampler2D picture;

void main()
{
    vec4 texel = textureLod(picture, uv, floor(level));
    result = vec4(present_glow(texel.rgb * texel.a * light, behind), 0.0);
}
