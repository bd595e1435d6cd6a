#version 330 core
// Rain that is too far away to be drawn as drops: sheets of it that grey the distance and sweep past on
// the wind, with a grain of fine streaks. The band leans with the rain, so its columns are the paths.
#include "uniforms.glsl"
#include "random.glsl"
in vec3 ray;
in vec2 place;
flat in Gauge gauge;
out vec4 result;

uniform sampler2D cloud_noise;
uniform vec2 slopes, lean;
uniform float strength, streak_alpha;
uniform vec2 sheet_offset;  // In repeats of the noise.
uniform float clear_metres; // Nearer than this, drops are particles.

const float SHEET_METRES = 300.0;   // To a repeat of the noise.
const float VEIL_METRES = 210.0;    // Over which the heaviest rain hides most of the view.
const float FINEST_COLUMN = 0.0021; // Radians.

// Each column has dashes of its own pace and weight, which are brightest at the head.
float streaks()
{
    float columns = floor(2.0 * PI / max(FINEST_COLUMN, 1.7 * view_screen.z));
    float along = place.x * columns;
    vec3 random = cell_random(ivec3(along, 0, 0));
    float pace = floor(14.0 + 16.0 * random.x) / 8.0;
    float behind = fract(place.y * (3.0 + 6.0 * random.y) + seconds * pace + 37.0 * random.x);
    float dash = clamp(min(behind * 14.0, 1.0 - behind * 2.4), 0.0, 1.0);
    return dash * (1.0 - abs(2.0 * fract(along) - 1.0)) * (0.25 + 0.9 * random.z * random.z);
}

void main()
{
    float metres = clamp(scenery_behind(gauge, gl_FragCoord) - clear_metres, 0.0, 170.0);
    // Far things are seen through other sheets than near ones, which gives the sheets their depth.
    vec2 ground = (ray.xz + lean * place.y) * (30.0 + 0.25 * metres);
    float sheet = textureLod(cloud_noise, sheet_offset + ground / SHEET_METRES + place.y * 0.012, 0.0).b;
    float thickness = strength * (0.55 + 1.4 * smoothstep(0.32, 0.7, sheet));

    float ends = smoothstep(slopes.x, 0.4 * slopes.x, place.y) * fade_out(0.4 * slopes.y, slopes.y, place.y);
    float depth = thickness * metres / VEIL_METRES / (1.0 + 9.0 * place.y * max(place.y, 0.0));
    float veil = depth / (1.0 + depth);
    float grain =
        streaks() * min(0.45 * (strength + thickness), 1.2) * metres / (metres + 6.0) * streak_alpha;

    vec3 lightning = FLASH_COLOR * flash.w;
    vec3 light =
        present(deck_color * 1.2 + 0.05 * lightning) * veil * (1.0 - grain) +
        present(deck_color * (2.6 + 3.0 * max(place.y, 0.0)) + 0.3 * ambient + 0.3 * lightning) * grain;
    result = vec4(light, veil + grain - veil * grain) * ends;
}
