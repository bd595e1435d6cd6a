#version 330 core
// From linear light, with its bloom, to sRGB.
#include "../snippet.glsl"
#include "frame.glsl"

uniform sampler2D source_map, bloom_map;
in vec2 uv;
out vec4 result;

const float BLOOM = 0.2;
const float VIGNETTE = 0.3;

void main()
{
    vec3 color = texelFetch(source_map, ivec2(gl_FragCoord.xy), 0).rgb + BLOOM * textureLod(bloom_map, uv, 0.0).rgb;
    color = squall_tone_map(color * exposure * (1.0 - VIGNETTE * dot(uv - 0.5, uv - 0.5)));
    result = vec4(color, 1.0);
}
