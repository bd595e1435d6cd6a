#version 330 core
// One step of the bloom, down to a smaller picture or back up to a larger one.
#include "frame.glsl"

uniform sampler2D source_map;
// The taps' offset in x and y, the brightness that starts to bloom, and the result's weight.
uniform vec4 bloom;
in vec2 uv;
out vec4 result;

// The limit keeps the sun and single glints from flooding the picture.
vec3 tap(float x, float y)
{
    return clamp(textureLod(source_map, uv + bloom.xy * vec2(x, y), 0.0).rgb, 0.0, 10.0 / frame.exposure);
}

void main()
{
    vec3 color = 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
    float excess = square(max(max(color.r, max(color.g, color.b)) * frame.exposure - bloom.z, 0.0)) + 1e-9;
    result = vec4(color * excess / (excess + square(bloom.z)), bloom.w);
}
