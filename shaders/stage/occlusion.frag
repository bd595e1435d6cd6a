#version 330 core
// How open each pixel is to ambient light, judged from the depths around it. The taps differ within
// each block of four by four pixels, and the lighting takes the block's mean.
#include "frame.glsl"

uniform sampler2D normal_buffer;
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 1 ? 6 : 10;

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec3 position = position_at(uv);
    vec3 normal = normalize(texelFetch(normal_buffer, here, 0).xyz - 0.5);
    float depth = dot(position, ray_forward);
    float radius = 0.7 + 0.025 * depth;
    float on_screen = min(0.5 * radius / (depth * length(ray_up)), 0.2);

    float order = float((here.x & 3) * 4 + (here.y & 3));
    vec2 turn = vec2(cos(order * TURN / 16.0), sin(order * TURN / 16.0));
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float out_to = (float(tap) + fract(order * 0.618 + 0.3)) / float(TAPS);
        vec2 offset = turn * vec2(screen.y * pixel.x, 1.0) * on_screen * out_to * (0.3 + 0.7 * out_to);
        vec3 to_tap = position_at(uv + round(offset * screen) * pixel) - position;
        float metres = length(to_tap) + 1e-4;
        float rise = (dot(to_tap, normal) - 0.002 * depth) / metres;
        hidden += saturate(rise - 0.12) * saturate(2.0 - 1.3 * metres / radius);
        turn = GOLDEN_TURN * turn;
    }
    result = vec4(max(1.0 - 2.1 * hidden / float(TAPS), 0.15));
}
