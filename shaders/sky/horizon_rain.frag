#version 330 core
// Rain that is too far away to be drawn as drops: sheets of it that grey the distance and sweep past on
// the wind, with a grain of fine streaks. The band leans with the rain, so its columns are the paths.
#include "../common/hash.glsl"
#include "horizon.glsl"

uniform vec2 alphas;        // Of the sheets, and of the streaks.
uniform vec2 sheet_offset;  // In repeats of the noise.
uniform float clear_metres; // Nearer than this, drops are particles.

const float SHEET_METRES = 300.0;                        // To a repeat of the noise.
const float VEIL_METRES = 210.0, DEEPEST_METRES = 170.0; // Over the first, rain hides half the view.
const float FINEST_COLUMN_RADIANS = 0.0021, FINEST_COLUMN_PIXELS = 1.7;
const float SHEET_BRIGHTNESS = 1.2, STREAK_BRIGHTNESS = 2.6; // Multiples of the overcast sky's.

// Each column has dashes of its own pace and weight, which are brightest at the head.
float streaks()
{
    float along = turns * floor(TAU / max(FINEST_COLUMN_RADIANS, FINEST_COLUMN_PIXELS * pixel_angle));
    vec3 random = hash3(ivec3(along, 0, 0));
    float hertz = floor(14.0 + 16.0 * random.x) / 8.0;
    float behind = fract(slope * (3.0 + 6.0 * random.y) + seconds * hertz + 37.0 * random.x);
    float dash = saturate(min(behind * 14.0, 1.0 - behind * 2.4));
    // Rain that leans far, as from a car, squeezes columns under a pixel, where they would only shimmer.
    dash *= fade_out(0.65, 1.0, length(vec2(dFdx(along), dFdy(along))));
    return dash * (1.0 - abs(2.0 * fract(along) - 1.0)) * (0.25 + 0.9 * random.z * random.z);
}

void main()
{
    float metres = clamp(scenery_behind(unprojection, gl_FragCoord) - clear_metres, 0.0, DEEPEST_METRES);
    // Far things are seen through other sheets than near ones, which gives the sheets their depth.
    vec2 ground = (ray.xz + lean * slope) * (30.0 + 0.25 * metres);
    float sheet = textureLod(cloud_noise, sheet_offset + ground / SHEET_METRES + slope * 0.012, 0.0).b;
    float thickness = strength * (0.55 + 1.4 * smoothstep(0.32, 0.7, sheet));

    float ends = smoothstep(slopes.x, 0.4 * slopes.x, slope) * fade_out(0.4 * slopes.y, slopes.y, slope);
    float depth = thickness * metres / VEIL_METRES / (1.0 + 9.0 * slope * max(slope, 0.0));
    float grain = streaks() * min(0.45 * (strength + thickness), 1.2) * metres / (metres + 6.0) * alphas.y;

    vec3 lightning = FLASH_COLOR * flash.w;
    vec3 sheet_light = deck_color * SHEET_BRIGHTNESS + 0.05 * lightning;
    vec3 streak_light =
        deck_color * (STREAK_BRIGHTNESS + 3.0 * max(slope, 0.0)) + 0.3 * (ambient + lightning);
    vec4 sheets = vec4(present(sheet_light), 1.0) * (alphas.x * depth / (1.0 + depth));
    result = mix(sheets, vec4(present(streak_light), 1.0), grain) * ends;
}
