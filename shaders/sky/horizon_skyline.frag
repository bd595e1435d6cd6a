#version 330 core
// Rows of far towers, each row less hazy than the one behind, with windows that light up at dusk.
#include "uniforms.glsl"
#include "random.glsl"
in vec3 ray;
in vec2 place;
out vec4 result;

uniform sampler2D haze_lut;
uniform vec2 slopes;
uniform float strength, daylight;

const float WINDOW = 0.0056; // Radians from one to the next.

vec3 windows(vec2 on_wall, int tower)
{
    vec2 cell = on_wall / WINDOW;
    vec3 random = cell_random(ivec3(floor(cell), tower));
    float twinkle = 0.7 + 0.3 * sin(2.0 * PI * (seconds / floor(2.0 + 4.0 * random.y) + random.z));
    vec2 pane = 1.0 - smoothstep(0.15, 0.45, abs(fract(cell) - 0.5));
    // Windows that are finer than the pixels blur into a glow.
    float lit =
        mix(pane.x * pane.y, 0.3, smoothstep(0.4, 1.0, view_screen.z / WINDOW)) * step(0.72, random.x);
    return mix(vec3(1.0, 0.58, 0.22), vec3(0.75, 0.85, 1.0), step(0.88, random.y)) * lit * twinkle;
}

void main()
{
    vec3 haze = textureLod(haze_lut, squall_panorama_place(normalize(ray)), 0.0).rgb;
    vec4 town = vec4(0.0);
    for (int row = 0; row < 3; row++) {
        int towers = 181 - 37 * row;
        float along = place.x * towers;
        int tower = int(along) % towers + 256 * row;
        vec3 random = cell_random(ivec3(tower, 3, 0));
        float district = 0.6 + 0.4 * cos(2.0 * PI * 3.0 * floor(along) / towers + row * 0.4);
        float height = slopes.y * district * (0.22 + 0.78 * pow(random.x, 3.0)) * (1.0 - 0.14 * row);
        float half_width = (0.3 + 0.2 * random.y) * (place.y > height * (0.75 + 0.4 * random.z) ? 0.55 : 1.0);
        float inside = min((half_width - abs(fract(along) - 0.5)) * 2.0 * PI / towers, height - place.y);
        vec3 wall = haze * (0.72 - 0.19 * row - 0.1 * random.z) +
                    windows(vec2(fract(along) * 2.0 * PI / towers, place.y), tower) * (1.0 - daylight) *
                        0.13 * (1 + row);
        town = mix(town, vec4(wall, 1.0), clamp(inside / view_screen.z + 0.5, 0.0, 1.0));
    }
    float alpha =
        town.a * min(strength * 4.0, 1.0) * smoothstep(0.0, 0.015, place.y) * fade_out(0.8, 1.0, murk);
    result = vec4(present(town.rgb / max(town.a, 1e-4)), 1.0) * alpha;
}
