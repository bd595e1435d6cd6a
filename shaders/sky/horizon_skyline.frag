#version 330 core
// Rows of far towers, each row less hazy than the one behind, with windows that light up at dusk.
#include "../common/hash.glsl"
#include "horizon.glsl"

const float ROWS = 3.0, FARTHEST_TOWERS = 181.0, FEWER_PER_ROW = 37.0, DISTRICTS = 3.0;
const float WINDOW_RADIANS = 0.0056, DARK_SHARE = 0.72, WARM_SHARE = 0.88, WINDOW_LIGHT = 0.13;
const vec3 WARM_WINDOW = vec3(1.0, 0.58, 0.22), COOL_WINDOW = vec3(0.75, 0.85, 1.0);

vec3 windows(vec2 on_wall, int tower)
{
    vec2 cell = on_wall / WINDOW_RADIANS;
    vec3 random = hash3(ivec3(floor(cell), tower));
    float twinkle = 0.7 + 0.3 * sin(TAU * (seconds / floor(2.0 + 4.0 * random.y) + random.z));
    vec2 pane = 1.0 - smoothstep(0.15, 0.45, abs(fract(cell) - 0.5));
    // Windows that are finer than the pixels blur into a glow.
    float lit = mix(pane.x * pane.y, 0.3, smoothstep(0.4, 1.0, pixel_angle / WINDOW_RADIANS));
    return mix(WARM_WINDOW, COOL_WINDOW, step(WARM_SHARE, random.y)) * lit * step(DARK_SHARE, random.x) *
           twinkle;
}

void main()
{
    vec3 haze = textureLod(haze_lut, squall_panorama_uv(normalize(ray)), 0.0).rgb;
    vec4 town = vec4(0.0);
    for (float row = 0.0; row < ROWS; row++) {
        float towers = FARTHEST_TOWERS - FEWER_PER_ROW * row, along = turns * towers;
        int tower = int(along) % int(towers) + 256 * int(row);
        vec3 random = hash3(ivec3(tower, 3, 0));
        float district = 0.6 + 0.4 * cos(TAU * DISTRICTS * floor(along) / towers + row * 0.4);
        float height = slopes.y * district * (0.22 + 0.78 * pow(random.x, 3.0)) * (1.0 - 0.14 * row);
        float half_width = (0.3 + 0.2 * random.y) * (slope > height * (0.75 + 0.4 * random.z) ? 0.55 : 1.0);
        float inside = min((half_width - abs(fract(along) - 0.5)) * TAU / towers, height - slope);
        vec3 lights = windows(vec2(fract(along) * TAU / towers, slope), tower) * (1.0 - daylight);
        vec3 wall = haze * (0.72 - 0.19 * row - 0.1 * random.z) + lights * WINDOW_LIGHT * (1.0 + row);
        town = mix(town, vec4(wall, 1.0), saturate(inside / pixel_angle + 0.5));
    }
    float alpha =
        town.a * min(strength * 4.0, 1.0) * smoothstep(0.0, 0.015, slope) * fade_out(0.8, 1.0, murk);
    result = vec4(present(town.rgb / max(town.a, 1e-4)), 1.0) * alpha;
}
