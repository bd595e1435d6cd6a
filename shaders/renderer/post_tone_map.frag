#version 330 core
// From linear light, with its bloom, to sRGB.
#include "../common/snippet.glsl"
#include "frame.glsl"

uniform sampler2D unfiltered_source, bloom_map;
uniform float vignette;
uniform vec4 exposure_and_nightfall; // The first has the look's exposure and white balance in it.
in vec2 uv;
out vec4 result;

const float BLOOM = 0.3;
const float BRIGHTEST = 6e4; // Past this, a half float may hold infinity, which would turn black.
// The Purkinje shift: by night the eye's rods take over in the shadows, and see a bluish grey.
const vec3 ROD_RESPONSE = vec3(0.25, 0.55, 0.2), ROD_TINT = vec3(0.55, 0.9, 1.7);
const float ROD_SHARE = 0.55, ROD_FALLOFF = 9.0; // The falloff is per unit of exposed light.

void main()
{
    vec3 color = textureLod(unfiltered_source, uv, 0.0).rgb + BLOOM * textureLod(bloom_map, uv, 0.0).rgb;
    color = min(color, BRIGHTEST) * exposure_and_nightfall.rgb;
    float grey = dot(color, ROD_RESPONSE);
    float rods = ROD_SHARE * exposure_and_nightfall.a * saturate(1.0 - ROD_FALLOFF * max(grey, 1.6 * color.r));
    color = mix(color, grey * ROD_TINT, rods);
    color = squall_tone_map(color * (1.0 - vignette * dot(uv - 0.5, uv - 0.5)));
    result = vec4(QUALITY == 0 ? color + dither(gl_FragCoord.xy) : color, 1.0);
}
