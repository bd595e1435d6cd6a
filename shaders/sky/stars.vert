#version 330 core
#include "spheres.glsl"
#include "random.glsl"
layout(location = 0) in vec3 catalogue_entry; // Right ascension, declination and magnitude, in tenths.
flat out vec3 light, behind;
// The point's centre in the framebuffer, one over its radius in pixels, and that radius in widths of the
// star's core. A compatibility context may leave gl_PointCoord at zero.
flat out vec4 sprite;

uniform mat3 catalogue_turn;
uniform int catalogued;
uniform float strength; // Of the `stars` layer.

// Faint stars crowd toward the Milky Way.
vec3 scattered_direction(vec3 random)
{
    float up = (random.y * 2.0 - 1.0) * mix(1.0, abs(random.y * 2.0 - 1.0), step(0.5, random.z));
    float around = 2.0 * PI * random.x;
    return (vec3(sin(around), 0.0, cos(around)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0)) *
           galaxy_from_world;
}

void main()
{
    vec2 angles = radians(catalogue_entry.xy * 0.1);
    vec3 direction =
        catalogue_turn * vec3(cos(angles.y) * sin(angles.x), sin(angles.y), cos(angles.y) * cos(angles.x));
    float magnitude = catalogue_entry.z * 0.1;
    if (gl_VertexID >= catalogued) {
        direction = scattered_direction(cell_random(ivec3(gl_VertexID, 0, 0)));
        // Each magnitude has three times the stars of the one before.
        magnitude = 4.0 + log(float(gl_VertexID) / catalogued) / log(3.0);
    }
    gl_Position = clip_at_far_plane(direction);

    vec3 random = cell_random(ivec3(gl_VertexID, 1, 0));
    float beat = 2.0 * PI * (seconds * floor(40.0 + 60.0 * random.x) / 60.0 + random.y);
    float twinkle =
        1.0 + (0.2 + 0.3 * strength + 0.3 * (1.0 - direction.y)) * sin(beat) * sin(beat * 0.35 + 2.0);
    float out_now = starlight * starlight + strength * 1.3;
    vec2 uv = gl_Position.xy / gl_Position.w * 0.5 + 0.5;
    float opening = sky_opening(direction, uv, behind);
    float brightness = exp2((4.0 - magnitude) * 0.95) * 0.25 * twinkle * out_now * opening * opening *
                       star_clearness(direction);

    // A star's core is never narrower than a pixel, or it would flicker as the camera turns.
    float wanted = 0.00095 * (1.0 + 0.17 * max(4.0 - magnitude, 0.0)) / view_screen.z;
    float core = max(wanted, 0.62);
    light =
        mix(vec3(0.68, 0.82, 1.25), vec3(1.25, 0.92, 0.66), random.z * random.z) * brightness * wanted / core;
    gl_PointSize = ceil(core * (magnitude < 2.5 ? 9.0 : 4.0));
    sprite = vec4(view_corner + uv * view_screen.xy, 2.0 / gl_PointSize, 0.5 * gl_PointSize / core);
    if (brightness < 1e-3)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
