#version 330 core
// Finds where each ray lay in the last frame, had it ended on the nearest layer of cloud.
#include "../common/vertices.glsl"
#include "clouds_horizon.glsl"
out vec2 fresh_uv;
out vec4 earlier_clip;
flat out vec2 turn;
flat out float softening;

uniform mat4 earlier_clip_from_world;
uniform vec3 parallax; // The eye's travel through the drifting clouds, over the height of that layer.
uniform vec4 window;   // As clouds.vert was given it.
uniform vec2 fresh_texel;

// Old texels blur as the view turns, and a fresh one among them would show as a dot.
const float MOST_SOFTENING = 0.55, SOFTENING_PER_SHIFT = 150.0;

void main()
{
    vec2 uv = fullscreen_uv();
    vec3 ray = view_ray(uv * 2.0 - 1.0);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    clip_at_horizon(ray);
    earlier_clip = earlier_clip_from_world * vec4(ray + parallax * ray.y, 0.0);
    fresh_uv = (uv - window.zw) / window.xy;
    turn = fresh_texel;
    vec4 middle = earlier_clip_from_world * vec4(view_ray(vec2(0.0)), 0.0);
    softening = min(SOFTENING_PER_SHIFT * length(middle.xy) / max(middle.w, 1e-9), MOST_SOFTENING);
}
