#version 330 core
// The sky as a rough mirror sees it. Each layer is a paraboloid map of the upper half, blurred by GGX at one
// roughness. After Karis, "Real Shading in Unreal Engine 4" (2013).
#include "../common/snippet.glsl"
#include "frame.glsl"

uniform float roughness;
in vec2 uv;
out vec4 result;

const int TAPS = QUALITY == 0 ? 24 : 96;
const float BRIGHTEST = 8.0; // After exposure. A sun in a picture of the sky would come out as blotches.

void main()
{
    vec2 disc = 2.0 * uv - 1.0;
    vec3 ray = normalize(vec3(2.0 * disc.x, max(1.0 - dot(disc, disc), 0.0), 2.0 * disc.y));
    vec3 right = normalize(cross(ray, vec3(0.0, -1.0, 1e-3))), up = cross(right, ray);
    vec2 spoke = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke) {
        float share = (float(tap) + 0.5) / float(TAPS);
        vec2 slope = spoke * square(roughness) * sqrt(share / (1.0 - share));
        vec3 from = reflect(-ray, normalize(ray + right * slope.x + up * slope.y));
        vec3 sky = min(squall_sky_color(vec3(from.x, abs(from.y), from.z)), BRIGHTEST / frame.exposure);
        sum += vec4(sky, 1.0) * max(dot(from, ray), 0.0);
    }
    result = sum / sum.a;
}
