#version 330 core
// Shafts of sunlit air are parallel, so in perspective each is a wedge with its point on the sun.
#include "sun_visibility.glsl"
#include "random.glsl"
out vec2 place; // Out from the sun, 0..1; and across the wedge, as far to either side.
flat out vec3 light;
flat out float seed;
flat out Gauge gauge;

uniform float count;
uniform vec3 color;

const float REACH = 2.2; // The tangent of the angle from the sun at which a shaft ends.

void main()
{
    int shaft = gl_VertexID / 3;
    vec3 random = cell_random(ivec3(shaft, 2, 0));
    float slow = 2.0 * PI * seconds / 120.0;
    float angle =
        (fract(0.55 + shaft * 0.382) - 0.5) * 2.4 + 0.14 * sin(slow * (1 + shaft % 2) + 6.0 * random.x);
    place = vec2(min(gl_VertexID % 3, 1), (gl_VertexID + 1) % 3 - 1);

    vec3 right = normalize(cross(toward, vec3(0.0, 1.0, 1e-4)));
    vec3 down = cross(toward, right);
    vec3 along = down * cos(angle) + right * sin(angle);
    vec3 across = cross(toward, along) * mix(0.12, 0.3, random.y);
    gl_Position = clip_at_far_plane(toward + (along * place.x + across * place.y) * REACH);

    vec2 sun = sun_on_screen();
    float open =
        mix(1.0, 0.25 + 0.75 * clear_of_scenery(sun), within_view(sun)) * (0.4 + 0.6 * clear_of_clouds());
    float breath = 0.75 + 0.25 * sin(slow * 9.0 + 6.0 * random.z);
    light = color * open * breath * clamp(count - shaft, 0.0, 1.0) * (1.0 - overcast);
    seed = random.x;
    gauge = view_gauge();
}
