#version 330 core
// From linear light, with its bloom, to sRGB.
#include "../common/snippet.glsl"
#include "frame.glsl"

uniform sampler2D unfiltered_source, bloom_map;
in vec2 uv, off_centre;
flat in vec3 gain;
flat in float nightfall;
out vec4 result;

const float BLOOM_SHARE = 0.3;
const float BRIGHTEST = 6e4; // Past this, a half float may hold infinity, which would turn black.
// The Purkinje shift: by night the eye's rods take over in the shadows, and see a bluish grey.
const vec3 ROD_RESPONSE = vec3(0.25, 0.55, 0.2), ROD_TINT = vec3(0.55, 0.9, 1.7);
const float ROD_SHARE = 0.55, ROD_FALLOFF = 9.0; // The falloff is per unit of exposed light.

// A rational fit to squall_tone_map(), within half a level and at half its cost.
vec3 quick_tone_map(vec3 color)
{
    const float WHITE = 4.0;
    color = min(squall_crosstalk(color), WHITE);
    return color * (14.150189 + color * (186.547131 + color * (1.194205 * color - 35.587463))) /
           (1.0 + color * (65.270653 + color * (143.2672 - 23.188188 * color)));
}

void main()
{
    vec3 color = textureLod(unfiltered_source, uv, 0.0).rgb;
#if defined(BLOOM)
    color += BLOOM_SHARE * textureLod(bloom_map, uv, 0.0).rgb;
#endif
    color = min(color, BRIGHTEST) * gain;
#if defined(NIGHT)
    float grey = dot(color, ROD_RESPONSE);
    float rods = ROD_SHARE * nightfall * saturate(1.0 - ROD_FALLOFF * max(grey, 1.6 * color.r));
    color = mix(color, grey * ROD_TINT, rods);
#endif
    color *= 1.0 - dot(off_centre, off_centre);
    result = vec4(QUALITY == 0 ? quick_tone_map(color) + dither(gl_FragCoord.xy) : squall_tone_map(color), 1.0);
}
