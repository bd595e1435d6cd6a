#version 330 core
// Lengths are in kilometres.
#include "billboard.glsl"
#include "uniforms.glsl"
out vec3 ray;
out vec2 place; // Along the ribbon and up it, 0..1.
flat out float ribbon;

const int PANELS = 192;

void main()
{
    int panel = gl_VertexID / 6;
    ribbon = float(panel / PANELS);
    place = vec2((panel % PANELS + quad_corner().x) / PANELS, quad_corner().y);

    // Waves of three lengths run along it, and carry it sideways as well, which folds it.
    vec3 waves =
        place.x * vec3(13.0, 31.0, 67.0) + ribbon * 2.1 + 2.0 * PI * seconds / vec3(90.0, -45.0, 24.0);
    float around = mix(-0.2, 0.55, ribbon) + (place.x - 0.5) * 4.4 + dot(cos(waves), vec3(0.13, 0.07, 0.022));
    float away = mix(400.0, 235.0, ribbon) * (1.0 + dot(sin(waves), vec3(0.22, 0.1, 0.03)));
    away *= 1.0 + mix(-0.5, 0.9, ribbon) * (0.5 - place.x);
    ray = vec3(sin(around) * away, mix(78.0, 270.0, place.y), -cos(around) * away);
    gl_Position = clip_at_far_plane(ray);
}
