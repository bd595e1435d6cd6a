#version 330 core
// Shafts of sunlit air are parallel, so in perspective each is a wedge with its point on the sun.
#include "../common/hash.glsl"
#include "sun_visibility.glsl"
out vec2 local; // Out from the sun, 0..1; and across the wedge, as far to either side.
flat out vec3 light;
flat out float seed;
flat out Unprojection unprojection;

uniform float count;
uniform vec3 color;

const float REACH = 2.2; // The tangent of the angle from the sun at which a shaft ends.
const float FAN = 2.4, SWAY = 0.14, NARROWEST = 0.12, WIDEST = 0.3;           // Radians.
const float SWAY_SECONDS = 120.0, BEHIND_SCENERY = 0.25, BEHIND_CLOUDS = 0.4; // The shares of light left.

void main()
{
    float shaft = float(gl_VertexID / 3);
    vec3 random = hash3(ivec3(shaft, 2, 0));
    float slow = TAU * seconds / SWAY_SECONDS;
    float sway = SWAY * sin(slow * (1.0 + mod(shaft, 2.0)) + 6.0 * random.x);
    float angle = (fract(0.55 + shaft * 0.382) - 0.5) * FAN + sway;
    local = vec2(min(gl_VertexID % 3, 1), (gl_VertexID + 1) % 3 - 1);

    vec3 right = right_of(toward);
    vec3 along = cross(toward, right) * cos(angle) + right * sin(angle);
    vec3 across = cross(toward, along) * mix(NARROWEST, WIDEST, random.y);
    gl_Position = clip_at_far_plane(toward + (along * local.x + across * local.y) * REACH);

    vec2 sun = sun_on_screen();
    float visible = mix(1.0, mix(BEHIND_SCENERY, 1.0, clear_of_scenery(sun)), within_view(sun)) *
                    mix(BEHIND_CLOUDS, 1.0, clear_of_clouds());
    float breath = 0.75 + 0.25 * sin(slow * 9.0 + 6.0 * random.z);
    light = color * visible * breath * saturate(count - shaft) * (1.0 - overcast);
    seed = random.x;
    unprojection = view_unprojection();
}
