#version 330 core
#include "../common/vertices.glsl"
#include "spheres.glsl"
out vec2 local; // Along the streak from its start, and across it, in widths.
flat out float span;
flat out vec3 light, behind;

uniform vec4 ends[128]; // For each streak: a direction and its width, a direction and its brightness.
uniform vec3 color;
uniform float metres; // From the eye; 0 for beyond the clouds.

const float MARGIN = 2.4, NARROWEST_PIXELS = 0.6; // The margin is in widths; beyond it there is no light.

void main()
{
    vec4 from = ends[gl_VertexID / 6 * 2];
    vec4 to = ends[gl_VertexID / 6 * 2 + 1];
    float width = max(from.w, NARROWEST_PIXELS * pixel_angle);
    vec3 run = to.xyz - from.xyz + 1e-9;
    vec3 along = normalize(run);
    span = length(run) / width;
    local = mix(vec2(-MARGIN), vec2(span + MARGIN, MARGIN), quad_corner());
    vec3 corner = from.xyz + (along * local.x + cross(along, from.xyz) * local.y) * width;
    gl_Position = clip_at_far_plane(corner);
    if (metres > 0.0) {
        // A host's far plane may be nearer than the strike.
        vec4 there = clip_from_world * vec4(corner * metres, 1.0);
        gl_Position.z = clamp(there.z / there.w, lowest_depth + 1e-6, 1.0 - 1e-6) * gl_Position.w;
    }

    float visible = sky_transmittance(from.xyz, screen_uv(clip_at_far_plane(from.xyz), 1e-6), behind);
    light = color * to.w * from.w / width * (metres > 0.0 ? 1.0 : visible);
}
