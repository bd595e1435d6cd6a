#version 330 core
// Rain that is too far away to be drawn as drops: sheets of it that grey the distance and sweep past on
// the wind, with a grain of fine streaks. The band leans with the rain, so its columns are the paths.
#include "../common/hash.glsl"
#include "horizon.glsl"
in vec2 level_ray;
in float column;
flat in vec4 sheet_light, streak_light, ends_and_offset;
flat in vec3 high_streak_light, strength_clearing_seconds;

uniform sampler2D sheet_noise; // The clouds', and at low unfiltered.

const float SHEETS_PER_METRE = 1.0 / 300.0; // Repeats of the noise.
const float VEIL_PER_METRE = 1.0 / 210.0;   // Over one veil, rain hides half the view.
const float DEEPEST_METRES = 170.0;

// Each column has dashes of its own pace and weight, which are brightest at the head.
float streaks(float now)
{
    vec3 random = hash3(ivec3(column, 0, 0));
    float hertz = floor(14.0 + 16.0 * random.x) / 8.0;
    float behind = fract(slope * (3.0 + 6.0 * random.y) + now * hertz + 37.0 * random.x);
    float dash = saturate(min(behind * 14.0, 1.0 - behind * 2.4));
    // Rain that leans far, as from a car, squeezes columns under a pixel, where they would only shimmer.
    dash *= saturate(1.75 * (1.0 - square(dFdx(column)) - square(dFdy(column))));
    return dash * (1.0 - abs(2.0 * fract(column) - 1.0)) * (0.25 + 0.9 * random.z * random.z);
}

void main()
{
    float rain = strength_clearing_seconds.x, clear_metres = strength_clearing_seconds.y;
    float metres = clamp(scenery_behind(unprojection, gl_FragCoord, ray) - clear_metres, 0.0, DEEPEST_METRES);
    // Far things are seen through other sheets than near ones, which gives the sheets their depth.
    vec2 ground = level_ray * (30.0 + 0.25 * metres);
    vec2 in_noise = fract(ends_and_offset.zw + ground * SHEETS_PER_METRE + slope * 0.012);
    float thickness = rain * (0.55 + 1.4 * smoothstep01(2.63 * (textureLod(sheet_noise, in_noise, 0.0).b - 0.32)));

    float ends = smoothstep01(1.67 * (1.0 - max(slope * ends_and_offset.x, slope * ends_and_offset.y)));
    float depth = thickness * metres * VEIL_PER_METRE;
    depth /= depth + 1.0 + 9.0 * slope * max(slope, 0.0);
    float grain = streaks(strength_clearing_seconds.z) * min(0.45 * (rain + thickness), 1.2) * metres / (metres + 6.0);
    vec4 sheets = vec4(sheet_light.rgb, 1.0) * (sheet_light.a * depth);
    vec3 streak = streak_light.rgb + high_streak_light * max(slope, 0.0);
    result = mix(sheets, vec4(streak, 1.0), grain * streak_light.a) * ends;
}
