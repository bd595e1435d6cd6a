#version 330 core
// One step of the bloom, down to a smaller picture or back up to a larger one.
#include "frame.glsl"

uniform sampler2D source_map;
uniform vec4 bloom; // The taps' offset in x and y, the threshold, and the result's weight.
in vec2 uv;
out vec4 result;

const float BRIGHTEST = 10.0; // After exposure. It keeps the sun and single glints from flooding the picture.

vec3 tap(float x, float y)
{
    return clamp(textureLod(source_map, uv + bloom.xy * vec2(x, y), 0.0).rgb, 0.0,
                 BRIGHTEST / frame.exposure);
}

void main()
{
    float threshold = bloom.z, weight = bloom.w;
    vec3 color = 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
    float excess = square(max(max(color.r, max(color.g, color.b)) * frame.exposure - threshold, 0.0)) + 1e-9;
    result = vec4(color * excess / (excess + square(threshold)), weight);
}
