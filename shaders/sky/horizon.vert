#version 330 core
// A band around the horizon, at the far plane.
#include "billboard.glsl"
#include "uniforms.glsl"
out vec3 ray;
out vec2 place; // Turns around the horizon, and the slope above it.
flat out Gauge gauge;

uniform vec2 slopes; // Of its bottom and top.
uniform vec2 lean;   // How far east and south it runs for each unit down.

const int PANELS = 24;

void main()
{
    vec2 corner = quad_corner();
    place = vec2((gl_VertexID / 6 + corner.x) / PANELS, mix(slopes.x, slopes.y, corner.y));
    float azimuth = 2.0 * PI * fract(place.x);
    ray = vec3(sin(azimuth), place.y, -cos(azimuth));
    ray.xz -= lean * place.y;
    gauge = view_gauge();
    gl_Position = clip_at_far_plane(ray);
}
