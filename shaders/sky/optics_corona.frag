#version 330 core
// Rings round a moon, where the cloud before it is thin. They begin at its edge, however large it is drawn.
#include "optics.glsl"
#include "spheres.glsl"

uniform float disc_radius; // Radians.

const float BRIGHTNESS = 3.2, FROM_RADII = 0.5, BETWEEN_CLOUDS = 0.3;

// The mean alpha of the clouds around a pixel. Those that are small and broken are also thin.
float cloud_around(vec3 direction, vec2 uv)
{
    const int TAPS = 16;
    const float REACH = 0.045; // Radians.
    vec2 spoke = vec2(REACH / pixel_angle, 0.0);
    float sum = 0.0;
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke)
        sum += clouds(direction, uv + spoke * vogel_radius(tap, TAPS) / view_size).a;
    return sum / float(TAPS);
}

void main()
{
    vec3 direction = normalize(ray), behind;
    vec2 uv = view_uv(gl_FragCoord);
    float clear = sky_transmittance(direction, uv, behind);
    float angle = angle_from_axis(direction), around = cloud_around(direction, uv);
    // It takes some cloud to scatter the light, and not so much that it is scattered again.
    float thin = mix(BETWEEN_CLOUDS, 1.0, saturate(3.0 * clouds(direction, uv).a)) *
                 smoothstep(0.0, 0.3, around) * fade_out(0.55, 1.0, around) * open_sky(direction).a;
    vec3 color = profile(CORONA, degrees(max(angle - FROM_RADII * disc_radius, 0.0)));
    float disc =
        fade_out(0.8, 1.05, angle / disc_radius) * mix(0.7, 1.0, clear); // It must not drown the moon's face.
    glow_over(color * thin * BRIGHTNESS * (1.0 - disc), behind);
}
