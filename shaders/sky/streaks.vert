#version 330 core
#include "backdrop.glsl"
#include "corner.glsl"
out vec2 place; // Along the streak from its start, and across it, in widths.
flat out float span;
flat out vec3 light, behind;

uniform vec4 ends[128]; // For each streak: a direction and its width, a direction and its brightness.
uniform vec3 color;
uniform bool behind_clouds;

const float MARGIN = 2.4; // Widths beyond which there is no light.

void main()
{
    vec4 from = ends[gl_VertexID / 6 * 2];
    vec4 to = ends[gl_VertexID / 6 * 2 + 1];
    float width = max(from.w, 0.6 * view_screen.z);
    vec3 run = to.xyz - from.xyz + 1e-9;
    vec3 along = normalize(run);
    span = length(run) / width;
    place = mix(vec2(-MARGIN), vec2(span + MARGIN, MARGIN), quad_corner());
    gl_Position = clip_at_far_plane(from.xyz + (along * place.x + cross(along, from.xyz) * place.y) * width);

    vec4 start = clip_at_far_plane(from.xyz);
    float opening = sky_opening(from.xyz, start.xy / max(start.w, 1e-6) * 0.5 + 0.5, behind);
    light = color * to.w * from.w / width * (behind_clouds ? opening : smoothstep(-0.004, 0.004, from.y));
}
