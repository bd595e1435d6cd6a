#version 330 core
// Screen-space ambient occlusion in red, and in green the strongest sun's contact shadows, of blades and
// pebbles that are too fine for its shadow maps. Both are 1 in the open. The taps differ within each block
// of four by four pixels, and the lighting takes the block's mean.
#include "frame.glsl"

uniform sampler2D normal_buffer;
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 1 ? 6 : 10;
const float RADIUS_METRES = 0.7, WIDEST = 0.2;         // The widest is a share of the screen's height.
const float RADIUS_GROWTH = 0.025, DEPTH_BIAS = 0.002; // Metres per metre of depth.
const float ANGLE_BIAS = 0.12, STRENGTH = 2.7, DARKEST = 0.15;

float contact_shadow(vec3 position, vec3 normal, float depth, float jitter)
{
    const float REACH = 0.45, THICKNESS = 0.25, BIAS = 0.01, FADE_BEYOND = 20.0; // Metres.
    const float OPACITY = 0.6;
    vec3 from = position + normal * (BIAS + DEPTH_BIAS * depth);
    float blocked = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float gone = (float(tap) + jitter) / float(TAPS);
        vec4 clip = view_projection * vec4(from + frame.sun_direction[0] * (REACH * gone), 1.0);
        float behind = clip.w - metres_from_depth(depth_at(clip.xy / clip.w * 0.5 + 0.5));
        if (behind > BIAS + 1.5 * DEPTH_BIAS * depth && behind < THICKNESS)
            blocked = max(blocked, 1.0 - gone * gone);
    }
    return 1.0 - OPACITY * blocked * saturate(2.0 - depth / FADE_BEYOND);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = position_at(uv);
    vec3 normal = normalize(textureLod(normal_buffer, uv, 0.0).xyz - 0.5);
    float depth = dot(position, frame.ray_forward);
    float radius = RADIUS_METRES + RADIUS_GROWTH * depth;
    float on_screen = min(0.5 * radius / (depth * length(frame.ray_up)), WIDEST);

    float order = float((pixel.x & 3) * 4 + (pixel.y & 3)), jitter = fract(order * 0.618 + 0.3);
    vec2 spoke = on_circle(order * TAU / 16.0);
    float occlusion = 0.0;
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke) {
        float gone = (float(tap) + jitter) / float(TAPS);
        vec2 offset =
            spoke * vec2(screen_size.y * frame.pixel.x, 1.0) * on_screen * gone * (0.3 + 0.7 * gone);
        vec3 to_tap = position_at(uv + round(offset * screen_size) * frame.pixel) - position;
        float metres = length(to_tap) + 1e-4;
        float rise = (dot(to_tap, normal) - DEPTH_BIAS * depth) / metres;
        occlusion += saturate(rise - ANGLE_BIAS) * saturate(2.0 - 1.3 * metres / radius);
    }
    float ssao = max(1.0 - STRENGTH * occlusion / float(TAPS), DARKEST);
    result = vec4(ssao, contact_shadow(position, normal, depth, jitter), 0.0, 1.0);
}
