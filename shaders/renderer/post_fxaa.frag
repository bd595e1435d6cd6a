#version 330 core
// Anti-aliasing after Lottes, "FXAA" (2009): blurs along an edge, and never across it. Away from edges it
// sharpens instead, against the softening of the stretch that follows.
#include "frame.glsl"

uniform sampler2D source_map; // Unfiltered at low.
uniform float sharpening;
in vec2 uv;
out vec4 result;

const float EDGE_GAIN = 9.0, EDGE_THRESHOLD = 0.4;
const float MAX_SHARPENING = 0.05, SPECK_THRESHOLD = 0.08, SPECK_FILL = 0.7; // In the range of a colour.

vec3 tap(float x, float y)
{
    return textureLod(source_map, uv + vec2(x, y) * frame.pixel, 0.0).rgb;
}

// Also gives the green of four neighbours, and how far this is an edge.
vec3 blurred_along_edge(out vec4 around, out float edge)
{
#if QUALITY == 0 // A software renderer reads five texels in half the time of two filtered taps and four texels.
    const float MOST_BLUR = 0.64;
    vec3 west = tap(-1.0, 0.0), east = tap(1.0, 0.0), south = tap(0.0, -1.0), north = tap(0.0, 1.0);
    around = vec4(west.g, east.g, south.g, north.g);
    vec2 slopes = abs(around.yw - around.xz);
    edge = saturate((slopes.x + slopes.y) * EDGE_GAIN - EDGE_THRESHOLD);
    vec3 along = 0.5 * mix(west + east, south + north, slopes.x / (slopes.x + slopes.y + 1e-6));
    return mix(tap(0.0, 0.0), along, MOST_BLUR * edge);
#else
    const float SPAN_MAX = 3.5, SPAN_PIXELS = 0.36;
    around = vec4(tap(-0.5, -0.5).g, tap(0.5, -0.5).g, tap(-0.5, 0.5).g, tap(0.5, 0.5).g);
    vec2 along = vec2(dot(around, vec4(-1.0, -1.0, 1.0, 1.0)), dot(around, vec4(1.0, -1.0, 1.0, -1.0)));
    edge = saturate(length(along) * EDGE_GAIN - EDGE_THRESHOLD);
    along =
        clamp(along / (min(abs(along.x), abs(along.y)) + 0.03), -SPAN_MAX, SPAN_MAX) * (SPAN_PIXELS * edge);
    return 0.5 * (tap(along.x, along.y) + tap(-along.x, -along.y));
#endif
}

void main()
{
    vec4 around;
    float edge;
    vec3 color = blurred_along_edge(around, edge);
    float detail = clamp(color.g - dot(around, vec4(0.25)), -MAX_SHARPENING, MAX_SHARPENING);
    // A lone dark pixel is the tip of something finer than the pixels, and would show as a speck.
    float speck = max(min(min(around.x, around.y), min(around.z, around.w)) - color.g - SPECK_THRESHOLD, 0.0);
    result = vec4(color + SPECK_FILL * speck + detail * sharpening * 0.5 * (1.0 - edge), 1.0);
}
