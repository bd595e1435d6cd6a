#version 330 core
// Rough glass covers what is behind it with a blurred copy.
#include "glass.glsl"

uniform sampler2D source_map;
out vec4 result;

// What stands in front of the glass is left out.
vec3 blurred_behind(float roughness)
{
    const int TAPS = 12 << QUALITY;
    const float SPREAD = 0.35;                     // Of the gap to what is behind, at a roughness of 1.
    const float WIDEST_GAP = 0.3, BRIGHTEST = 4.0; // A share of the distance to it; and after exposure.
    vec2 here = gl_FragCoord.xy * frame.pixel;
    float depth = dot(position, frame.ray_forward);
    float gap = clamp(1.0 - depth / metres_from_depth(depth_at(here)), 0.0, WIDEST_GAP);
    vec2 reach = SPREAD * gap * square(roughness) / vec2(length(frame.ray_right), length(frame.ray_up));
    vec2 spoke = on_circle(TAU * interleaved_gradient_noise(gl_FragCoord.xy));
    vec4 sum = vec4(textureLod(source_map, here, 0.0).rgb, 1.0) * 1e-3;
    for (int tap = 0; tap < TAPS; tap++, spoke = GOLDEN_ROTATION * spoke) {
        vec2 at = here + spoke * reach * vogel_radius(tap, TAPS);
        vec3 light = min(textureLod(source_map, at, 0.0).rgb, BRIGHTEST / frame.exposure);
        sum += vec4(light, 1.0) * step(depth, metres_from_depth(depth_at(at)));
    }
    return sum.rgb / sum.a;
}

void main()
{
    Material material = material_at_pixel();
    result = glass_tint(material) * vec4(blurred_behind(material.roughness), 1.0);
}
