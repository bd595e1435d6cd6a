#version 330 core
#include "view.glsl"
#include "billboard.glsl"
out vec3 ray;
out vec2 place; // From the centre of the disc, in its radii; y is up.
flat out float reach;

uniform vec3 toward;
uniform float radius; // The tangent of half its width.

const float HALO_RADIUS = 0.16;

void main()
{
    vec3 right = normalize(cross(toward, vec3(0.0, 1.0, 1e-4)));
    reach = 1.0 + HALO_RADIUS / radius;
    place = (quad_corner() * 2.0 - 1.0) * reach;
    ray = toward + (right * place.x + cross(right, toward) * place.y) * radius;
    gl_Position = clip_at_far_plane(ray);
}
