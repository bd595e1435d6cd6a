#version 330 core
// Anti-aliasing after Lottes's FXAA: blurs along an edge, and never across it. Away from edges it
// sharpens instead, against the softening of the stretch that follows.
#include "frame.glsl"

uniform sampler2D source_map, unfiltered_source;
uniform float sharpening;
in vec2 uv;
out vec4 result;

vec3 tap(vec2 offset)
{
    return textureLod(source_map, uv + offset * frame.pixel, 0.0).rgb;
}

float corner(int x, int y)
{
#if QUALITY == 0
    return textureLod(unfiltered_source, uv + vec2(x, y) * frame.pixel, 0.0).g;
#else
    return tap(0.5 * vec2(x, y)).g;
#endif
}

void main()
{
    vec4 corners = vec4(corner(-1, -1), corner(1, -1), corner(-1, 1), corner(1, 1));
    vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    float edge = saturate(length(along) * (QUALITY == 0 ? 5.0 : 9.0) - 0.4);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -3.5, 3.5) * (0.36 * edge);
    vec3 color = 0.5 * (tap(along) + tap(-along));
    float detail = clamp(color.g - dot(corners, vec4(0.25)), -0.05, 0.05);
    // A lone dark pixel is the tip of something finer than the pixels, and would show as a speck.
    float speck = max(min(min(corners.x, corners.y), min(corners.z, corners.w)) - color.g - 0.08, 0.0);
    result = vec4(color + 0.7 * speck + detail * sharpening * 0.5 * (1.0 - edge), 1.0);
}
