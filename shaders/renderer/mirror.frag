#version 330 core
// Lights the G-buffer that the mirrored camera drew.
#include "gbuffer_read.glsl"

uniform mat4 scene_from_mirror;
in vec2 uv;
out vec4 result;

void main()
{
    squall_surface surface = read_gbuffer(uv);
    vec4 position = scene_from_mirror * vec4(vec3(uv, depth_at(uv)) * 2.0 - 1.0, 1.0);
    surface.position = position.xyz / max(position.w, 1e-9);
    result = vec4(squall_apply_fog(shade(surface, 1.0, 1.0), surface.position), 1.0) *
             scenery_alpha(surface.position);
}
