#version 330 core
// Two ribbons. Waves of three lengths run along each, and carry it sideways as well, which folds it.
#include "../common/vertices.glsl"
#include "uniforms.glsl"
out vec3 ray;
out vec2 uv; // Along the ribbon and up it.
flat out float ribbon;

const int PANELS = 192;
const float BOTTOM = 78.0, TOP = 270.0, FAR_RIBBON = 400.0, NEAR_RIBBON = 235.0; // Kilometres.
const float SPAN = 4.4;                                                          // Radians.
const vec3 WAVE_RADIANS = vec3(13.0, 31.0, 67.0), WAVE_SECONDS = vec3(90.0, -45.0, 24.0);
const vec3 FOLD_RADIANS = vec3(0.13, 0.07, 0.022), FOLD_DEPTHS = vec3(0.22, 0.1, 0.03);

void main()
{
    int panel = gl_VertexID / 6;
    ribbon = float(panel / PANELS);
    uv = vec2((float(panel % PANELS) + quad_corner().x) / float(PANELS), quad_corner().y);

    vec3 waves = uv.x * WAVE_RADIANS + ribbon * 2.1 + TAU * seconds / WAVE_SECONDS;
    float azimuth = mix(-0.2, 0.55, ribbon) + (uv.x - 0.5) * SPAN + dot(cos(waves), FOLD_RADIANS);
    float away = mix(FAR_RIBBON, NEAR_RIBBON, ribbon) * (1.0 + dot(sin(waves), FOLD_DEPTHS));
    away *= 1.0 + mix(-0.5, 0.9, ribbon) * (0.5 - uv.x);
    ray = vec3(sin(azimuth) * away, mix(BOTTOM, TOP, uv.y), -cos(azimuth) * away);
    gl_Position = clip_at_far_plane(ray);
}
