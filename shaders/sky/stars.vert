#version 330 core
#include "../common/hash.glsl"
#include "spheres.glsl"
layout(location = 0) in vec3 catalogue_entry; // Right ascension, declination and magnitude, in tenths.
flat out vec3 light, behind;
// The point's centre in the framebuffer, one over its radius in pixels, and that radius in widths of the
// star's core. A compatibility context may leave gl_PointCoord at zero.
flat out vec4 sprite;

uniform mat3 catalogue_turn;
uniform int catalogued;
uniform float strength; // Of the `stars` layer.
uniform float limiting_magnitude;

const float FAINTEST_CATALOGUED = 4.0, FAINTEST_WITH_HALO = 2.5; // Magnitudes. The next are at the first.
const float BRIGHTNESS = 0.25, STOPS_PER_MAGNITUDE = 0.95, LAYER_GAIN = 1.3;
const float EMERGING_MAGNITUDES = 1.5; // Above the limit, over which a star comes out.
const float CORE_RADIANS = 0.00095, GROWTH_PER_MAGNITUDE = 0.17, NARROWEST_PIXELS = 0.62;
const float SLOWEST_TWINKLE = 40.0, FASTEST_TWINKLE = 100.0; // Beats a minute.
const vec3 HOT_STAR = vec3(0.68, 0.82, 1.25), COOL_STAR = vec3(1.25, 0.92, 0.66);

// Faint stars crowd toward the Milky Way.
vec3 scattered_direction(vec3 random)
{
    float up = (random.y * 2.0 - 1.0) * mix(1.0, abs(random.y * 2.0 - 1.0), step(0.5, random.z));
    return vec3(on_circle(TAU * random.x) * sqrt(1.0 - up * up), up).yzx * galaxy_from_world;
}

void main()
{
    vec2 angles = radians(catalogue_entry.xy * 0.1);
    vec3 direction = catalogue_turn * vec3(on_circle(angles.x) * cos(angles.y), sin(angles.y)).yzx;
    float magnitude = catalogue_entry.z * 0.1;
    if (gl_VertexID >= catalogued) {
        direction = scattered_direction(hash3(ivec3(gl_VertexID, 0, 0)));
        // Each magnitude has three times the stars of the one before.
        magnitude = FAINTEST_CATALOGUED + log(float(gl_VertexID) / float(catalogued)) / log(3.0);
    }
    gl_Position = clip_at_far_plane(direction);

    vec3 random = hash3(ivec3(gl_VertexID, 1, 0));
    float beat = TAU * (seconds * floor(mix(SLOWEST_TWINKLE, FASTEST_TWINKLE, random.x)) / 60.0 + random.y);
    float twinkle = (0.2 + 0.3 * strength + 0.3 * (1.0 - direction.y)) * sin(beat) * sin(beat * 0.35 + 2.0);
    vec2 uv = gl_Position.xy / gl_Position.w * 0.5 + 0.5;
    float visible = square(sky_transmittance(direction, uv, behind)) * star_transmittance(direction);
    float brightness = exp2((FAINTEST_CATALOGUED - magnitude) * STOPS_PER_MAGNITUDE) * BRIGHTNESS *
                       (1.0 + twinkle) * (sqrt(starlight) + strength * LAYER_GAIN) * visible *
                       saturate((limiting_magnitude - magnitude) / EMERGING_MAGNITUDES);

    // A star's core is never narrower than a pixel, or it would flicker as the camera turns.
    float growth = 1.0 + GROWTH_PER_MAGNITUDE * max(FAINTEST_CATALOGUED - magnitude, 0.0);
    float wanted = CORE_RADIANS * growth / pixel_angle, core = max(wanted, NARROWEST_PIXELS);
    light = mix(HOT_STAR, COOL_STAR, random.z * random.z) * brightness * wanted / core;
    gl_PointSize = ceil(core * (magnitude < FAINTEST_WITH_HALO ? 9.0 : 4.0));
    sprite = vec4(view_corner + uv * view_size, 2.0 / gl_PointSize, 0.5 * gl_PointSize / core);
    if (brightness < 1e-3)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
