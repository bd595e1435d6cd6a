#version 330 core
// One element of a lens flare, on the line from the sun through the centre of the view.
#include "../common/vertices.glsl"
#include "atmosphere.glsl"
#include "uniforms.glsl"
out vec2 uv;
flat out vec3 light, behind;
flat out float level;

uniform vec3 toward;
uniform float radius; // Of the sun, in radians.
uniform float size, offset;
uniform float lit_height; // A streak is mostly black, which need not be drawn.
uniform vec3 color;
uniform sampler2D picture;

// The ghosts of a low sun take its colour but not its weakness, or the bright sky would drown them.
const float LOW_SUN_GAIN = 1.3;
const int TAPS = 32;
const float EDGE_FADE = 0.12; // A share of half the screen.

float clear_of_scenery(vec2 screen)
{
    float open = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec2 uv = screen * 0.5 + 0.5 + vogel_spiral(i, TAPS) * radius / pixel_angle / view_size;
        open += step(NO_SCENERY, scenery_distance(view_unprojection(), clamp(uv, 0.0, 0.9999)));
    }
    return open / float(TAPS);
}

void main()
{
    vec4 clip = clip_at_far_plane(toward);
    vec2 sun = clip.xy / max(clip.w, 1e-4);
    // Beyond the edge of the view, nothing is known of the scenery.
    float within_view = smoothstep(0.0, EDGE_FADE, 1.0 - max(abs(sun.x), abs(sun.y)));
    float clear_of_clouds = squall_panorama(toward, 1.0).a * smoothstep(-radius, radius, toward.y);
    float visible = within_view * clear_of_scenery(sun) * square(clear_of_clouds);
    vec3 tint = sqrt(transmittance_to_sun(TINT_HEIGHT, max(toward.y, 0.0) + 0.02));
    light =
        color * visible * tint * (offset == 0.0 ? 1.0 : 1.0 + LOW_SUN_GAIN * fade_out(0.12, 0.35, toward.y));
    behind = ambient * 0.5;
    level = log2(max(float(textureSize(picture, 0).y) / max(size * view_size.y, 1.0), 1.0));

    vec2 corner = (quad_corner() * 2.0 - 1.0) * vec2(1.0, lit_height);
    uv = 0.5 + vec2(0.5, -0.5) * corner;
    vec2 half_size = visible > 0.0 ? size * vec2(view_size.y / view_size.x, 1.0) : vec2(0.0);
    gl_Position = vec4(sun * (1.0 - offset) + corner * half_size, 0.5, 1.0);
}
