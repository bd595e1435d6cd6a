#version 330 core
// Anti-aliasing after Lottes's FXAA: blurs along an edge, and never across it. Away from edges it
// sharpens instead, against the softening of the stretch that follows.
#include "frame.glsl"

uniform sampler2D source_map;
uniform float sharpening;
in vec2 uv;
out vec4 result;

vec3 tap(vec2 offset)
{
    return textureLod(source_map, uv + offset * pixel, 0.0).rgb;
}

void main()
{
    vec3 centre = texelFetch(source_map, ivec2(gl_FragCoord.xy), 0).rgb;
    vec4 corners = vec4(tap(vec2(-0.5, -0.5)).g, tap(vec2(0.5, -0.5)).g, tap(vec2(-0.5, 0.5)).g, tap(vec2(0.5, 0.5)).g);
    vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    float edge = saturate(length(along) * 9.0 - 0.35);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -4.0, 4.0) * 0.3;
    float detail = clamp(centre.g - dot(corners, vec4(0.25)), -0.04, 0.04);
    result = vec4(mix(centre + detail * sharpening, 0.5 * (tap(along) + tap(-along)), edge), 1.0);
}
