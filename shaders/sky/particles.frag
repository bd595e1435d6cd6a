#version 330 core
#include "view.glsl"
#include "../common/snippet.glsl"

uniform vec4 look;
uniform sampler2D picture;
uniform float softness; // Metres.

in vec2 uv;
flat in vec4 paint;
#ifdef SOFT
in vec3 from_eye;
flat in Gauge gauge;
#endif

out vec4 result;

void main()
{
#ifdef PICTURED
    vec4 texel = texture(picture, uv);
    result = paint * vec4(mix(texel.rgb, sqrt(texel.rgb), look.w), 1.0) * texel.a;
#else
    float inside = clamp(1.08 * (1.0 - dot(uv, uv)), 0.0, 1.0);
    result = paint * inside * inside;
#endif
#ifdef SOFT
    float gap = scenery_behind(gauge, gl_FragCoord) - length(from_eye);
    result *= smoothstep(0.0, softness, gap);
#endif
#ifdef SCREENED
    // Light cannot simply be added to a finished sRGB picture. It is tone-mapped and screened over it
    // instead, and squared where faint, or many faint edges would add up to a hard one.
    vec3 shown = squall_present(result.rgb);
    result.rgb = shown * min(vec3(1.0), 0.2 + 1.5 * shown);
#endif
}
