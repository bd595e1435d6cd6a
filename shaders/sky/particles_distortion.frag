#version 330 core
// Hot air: each particle shows the scenery behind it, shifted by ripples that travel with it.
#define VARYING in
#include "particles.glsl"

uniform sampler2D scenery_color;
uniform float seconds;
flat in vec3 bend;
out vec4 result;

const float RIPPLES = 5.0, SHIMMER_HERTZ = 2.0;
const float SOFT_METRES = 0.1;

float behind(vec2 screen)
{
    return saturate((scenery_distance(unprojection, screen) - length(from_eye)) / SOFT_METRES);
}

void main()
{
#ifdef PICTURED
    float share = texture(picture, uv).a;
    vec2 across = 2.0 * uv * atlas;
#else
    float share = dot_alpha(uv);
    vec2 across = uv;
#endif
    vec2 phase = across * RIPPLES + bend.z * vec2(97.0, 53.0);
    float beat = TAU * fract(seconds * SHIMMER_HERTZ);
    vec2 ripple = sin(phase.yx + 1.3 * sin(1.4 * phase + beat) - beat);
    vec2 screen = view_uv(gl_FragCoord);
    vec2 bent = clamp(screen + ripple * bend.xy * share, 0.5 / view_size, 1.0 - 0.5 / view_size);
    // It hides what other particles have bent only as far as it bends, and never drags what is in front of
    // it.
    float alpha = saturate(2.0 * share * bend.y * view_size.y) * saturate(3.0 * share) * behind(bent);
    result = vec4(textureLod(scenery_color, bent, 0.0).rgb, 1.0) * alpha;
}
