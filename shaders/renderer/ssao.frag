#version 330 core
// How open each pixel is, judged from the depths around it: in red to ambient light, and in green to the
// strongest sun, past blades and pebbles that are too fine for its shadow maps. The taps differ within
// each block of four by four pixels, and the lighting takes the block's mean.
#include "frame.glsl"

uniform sampler2D normal_buffer;
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 1 ? 6 : 10;

float open_to_sun(vec3 position, vec3 normal, float depth, float start)
{
    const float REACH = 0.45, THICKNESS = 0.25; // Metres.
    vec3 from = position + normal * (0.01 + 0.002 * depth);
    float blocked = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float gone = (float(tap) + start) / float(TAPS);
        vec4 clip = view_projection * vec4(from + frame.sun_direction[0] * (REACH * gone), 1.0);
        float behind = clip.w - metres_from_depth(depth_at(clip.xy / clip.w * 0.5 + 0.5));
        if (behind > 0.01 + 0.003 * depth && behind < THICKNESS)
            blocked = max(blocked, 1.0 - gone * gone);
    }
    return 1.0 - 0.6 * blocked * saturate(2.0 - depth / 20.0);
}

void main()
{
    ivec2 here = ivec2(gl_FragCoord.xy);
    vec3 position = position_at(uv);
    vec3 normal = normalize(textureLod(normal_buffer, uv, 0.0).xyz - 0.5);
    float depth = dot(position, frame.ray_forward);
    float radius = 0.7 + 0.025 * depth;
    float on_screen = min(0.5 * radius / (depth * length(frame.ray_up)), 0.2);

    float order = float((here.x & 3) * 4 + (here.y & 3));
    vec2 turn = vec2(cos(order * TURN / 16.0), sin(order * TURN / 16.0));
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float out_to = (float(tap) + fract(order * 0.618 + 0.3)) / float(TAPS);
        vec2 offset =
            turn * vec2(frame.screen.y * frame.pixel.x, 1.0) * on_screen * out_to * (0.3 + 0.7 * out_to);
        vec3 to_tap = position_at(uv + round(offset * frame.screen) * frame.pixel) - position;
        float metres = length(to_tap) + 1e-4;
        float rise = (dot(to_tap, normal) - 0.002 * depth) / metres;
        hidden += saturate(rise - 0.12) * saturate(2.0 - 1.3 * metres / radius);
        turn = GOLDEN_TURN * turn;
    }
    float open_to_sky = max(1.0 - 2.7 * hidden / float(TAPS), 0.15);
    result = vec4(open_to_sky, open_to_sun(position, normal, depth, fract(order * 0.618 + 0.3)), 0.0, 1.0);
}
