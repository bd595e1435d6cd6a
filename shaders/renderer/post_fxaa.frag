#version 330 core
// Anti-aliasing after Lottes, "FXAA" (2009): blurs along an edge, and never across it. Away from edges it
// sharpens instead, against the softening of the stretch that follows.
#include "frame.glsl"

uniform sampler2D source_map, unfiltered_source;
uniform float sharpening;
in vec2 uv;
out vec4 result;

const float EDGE_GAIN = QUALITY == 0 ? 5.0 : 9.0, EDGE_THRESHOLD = 0.4, SPAN_MAX = 3.5, SPAN_PIXELS = 0.36;
const float MAX_SHARPENING = 0.05, SPECK_THRESHOLD = 0.08, SPECK_FILL = 0.7; // In the range of a colour.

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
    float edge = saturate(length(along) * EDGE_GAIN - EDGE_THRESHOLD);
    along =
        clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -SPAN_MAX, SPAN_MAX) * (SPAN_PIXELS * edge);
    vec3 color = 0.5 * (tap(along) + tap(-along));
    float detail = clamp(color.g - dot(corners, vec4(0.25)), -MAX_SHARPENING, MAX_SHARPENING);
    // A lone dark pixel is the tip of something finer than the pixels, and would show as a speck.
    float speck =
        max(min(min(corners.x, corners.y), min(corners.z, corners.w)) - color.g - SPECK_THRESHOLD, 0.0);
    result = vec4(color + SPECK_FILL * speck + detail * sharpening * 0.5 * (1.0 - edge), 1.0);
}
