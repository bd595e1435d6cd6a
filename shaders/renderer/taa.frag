#version 330 core
// Temporal anti-aliasing, after Karis, "High Quality Temporal Supersampling" (2014): finds where each pixel
// was in the last frame, clips that colour to what the neighbourhood now holds, and blends in the new one.
//
// A twig thinner than a pixel is missing from some frames altogether, and clipping would then wipe it out.
// So the history's alpha is one minus how much the pixel has flickered, and that much is let through.
#include "frame.glsl"

uniform sampler2D source_map, history_map, normal_buffer;
uniform sampler2D motion_map; // Metres back to where scenery that moves was, unless `has_motion` is 0.
uniform float has_motion;
uniform mat4 last_clip;
uniform vec3 eye_moved;     // Metres, since the last frame.
uniform vec2 jitter;        // Pixels by which the scenery is shifted.
uniform float least_weight; // Of this frame.
uniform float sway_pixels;  // How far leaves a metre away may have moved, which depth cannot tell.
in vec2 uv;
layout(location = 0) out vec4 result;
layout(location = 1) out vec4 next_history;

const float BRIGHTEST = 6e4;        // Past this, a half float may hold infinity.
const float FILTER_SHARPNESS = 8.0; // Of a Gaussian, per square pixel.
const float BOX_DEVIATIONS = 1.25;
const float FLICKER_GAIN = 2.0, FLICKER_RATE = 0.1, FAINTEST_FLICKER = 0.002;
const float MOVING_WEIGHT = 0.2, MOVING_PIXELS = 4.0; // Resampling blurs, so less is kept on the move.
const float SWAYING_WEIGHT = 0.7, SWAYING_PIXELS = 0.8;
const float TRAILING_PIXELS = 0.6; // What slides this fast over its background would leave a trail.

// Blending compressed colours keeps one bright sample from outweighing the rest. Luma and chroma are apart
// so that a box fits them closely.
vec3 compress(vec3 light)
{
    vec3 color = clamp(light, 0.0, BRIGHTEST) * frame.exposure;
    color /= 1.0 + max(color.r, max(color.g, color.b));
    return color * mat3(0.25, 0.5, 0.25, 0.5, 0.0, -0.5, -0.25, 0.5, -0.25);
}

vec3 expand(vec3 ycocg)
{
    vec3 color = max(mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0) * ycocg, 0.0);
    return color / (max(1.0 - max(color.r, max(color.g, color.b)), 1e-3) * frame.exposure);
}

// Catmull-Rom, from five bilinear taps.
vec4 history_at(vec2 place)
{
    vec2 centre = floor(place * screen_size - 0.5) + 0.5, t = place * screen_size - centre;
    vec2 before = -0.5 * t * (1.0 - t) * (1.0 - t), after = -0.5 * t * t * (1.0 - t);
    vec2 middle = 1.0 - before - after;
    vec2 at = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) * frame.pixel;
    vec2 low = (centre - 1.0) * frame.pixel, high = (centre + 2.0) * frame.pixel;
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    vec4 sum = textureLod(history_map, at, 0.0) * middle.x * middle.y +
               textureLod(history_map, vec2(low.x, at.y), 0.0) * arms.x +
               textureLod(history_map, vec2(high.x, at.y), 0.0) * arms.y +
               textureLod(history_map, vec2(at.x, low.y), 0.0) * arms.z +
               textureLod(history_map, vec2(at.x, high.y), 0.0) * arms.w;
    return sum / (middle.x * middle.y + dot(arms, vec4(1.0)));
}

struct Neighbourhood {
    vec3 light, filtered, mean, deviation; // The first is the pixel's own, and not compressed.
    float nearest_depth;
    vec2 nearest_uv;
};

Neighbourhood look_around()
{
    Neighbourhood around = Neighbourhood(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0, uv);
    float weights = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3 - 1, i / 3 - 1), at = uv + offset * frame.pixel;
        vec3 light = textureLod(source_map, at, 0.0).rgb, color = compress(light);
        float weight = exp(-FILTER_SHARPNESS * dot(offset - jitter, offset - jitter));
        around.light = i == 4 ? light : around.light;
        around.filtered += weight * color;
        weights += weight;
        around.mean += color / 9.0;
        around.deviation += color * color / 9.0;
    }
    // The middle and the corners meet any edge that comes near.
    for (int i = 0; i < 9; i += 2) {
        vec2 at = uv + vec2(i % 3 - 1, i / 3 - 1) * frame.pixel;
        float depth = depth_at(at);
        around.nearest_uv = depth < around.nearest_depth ? at : around.nearest_uv;
        around.nearest_depth = min(depth, around.nearest_depth);
    }
    around.filtered /= weights;
    around.deviation = sqrt(max(around.deviation - around.mean * around.mean, 0.0));
    return around;
}

// Toward the box's centre, until it is inside.
vec3 clip_to_box(vec3 color, vec3 centre, vec3 extent)
{
    vec3 beyond = abs(color - centre) / (extent + 1e-5);
    return centre + (color - centre) / max(max(beyond.x, 1.0), max(beyond.y, beyond.z));
}

void main()
{
    Neighbourhood around = look_around();
    float scenery = float(around.nearest_depth < 1.0);

    // An edge moves with the nearer of its two sides.
    float metres = metres_from_depth(around.nearest_depth);
    vec3 ray = ray_through(uv + jitter * frame.pixel);
    vec3 way_back = has_motion * textureLod(motion_map, around.nearest_uv, 0.0).xyz;
    vec2 last_uv = screen_uv(last_clip * vec4(ray + (eye_moved + way_back) / metres, 0.0), 1e-6);
    float parallax = length((last_uv - screen_uv(last_clip * vec4(ray, 0.0), 1e-6)) * screen_size);
    bool was_seen = last_uv == clamp(last_uv, 0.0, 1.0);
    vec4 history = history_at(clamp(last_uv, 0.0, 1.0));

    float foliage = scenery * step(0.75, textureLod(normal_buffer, around.nearest_uv, 0.0).a);
    float swaying = saturate(foliage * sway_pixels / (metres * SWAYING_PIXELS));
    float moving = saturate(length((last_uv - uv) * screen_size) / MOVING_PIXELS);
    float weight = was_seen ? max(least_weight, max(MOVING_WEIGHT * moving, SWAYING_WEIGHT * swaying)) : 1.0;
    float flicker = saturate(1.0 - history.a) * (1.0 - weight * weight);

    vec3 now = mix(compress(around.light), around.filtered, scenery);
    vec3 extent = scenery * BOX_DEVIATIONS * around.deviation + FLICKER_GAIN * flicker * vec3(1.0, 0.5, 0.5);
    vec3 before = clip_to_box(compress(history.rgb), mix(now, around.mean, scenery),
                              max(extent, scenery * abs(now - around.mean)));
    flicker = mix(flicker, scenery * abs(now.x - before.x), FLICKER_RATE);
    flicker *= (1.0 - swaying) * fade_out(0.0, TRAILING_PIXELS, parallax);

    bool open_sky = scenery == 0.0 && flicker < FAINTEST_FLICKER;
    result = vec4(open_sky ? around.light : expand(mix(before, now, weight)), 1.0);
    next_history = vec4(min(result.rgb, BRIGHTEST), open_sky ? 1.0 : 1.0 - flicker);
}
