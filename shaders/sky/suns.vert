#version 330 core
// A billboard for a sun or moon and its halo.
#include "../common/vertices.glsl"
#include "view.glsl"
out vec3 ray;
out vec2 local; // From the centre of the disc, in its radii; y is up.
flat out float reach;

uniform vec3 toward, right;
uniform float radius; // The tangent of half its width.

#if defined(MOON) || defined(PICTURES) || defined(ECLIPSED)
const float HALO_RADIANS = 0.16;
#else
const float HALO_RADIANS = 0.05; // Beyond that, the air has a sun's true aureole.
#endif

void main()
{
    reach = 1.0 + HALO_RADIANS / radius;
    local = (quad_corner() * 2.0 - 1.0) * reach;
    ray = toward + (right * local.x + cross(right, toward) * local.y) * radius;
    gl_Position = clip_at_far_plane(ray);
}
