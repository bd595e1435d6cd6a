#version 330 core
// Stretches or shrinks the finished picture to the output, and dithers it unless tone mapping has. With no
// dithering it is a bare texture(), which llvmpipe runs on a path of its own, three times as fast.
#include "frame.glsl"

uniform sampler2D source_map;
in vec2 uv;
out vec4 result;

void main()
{
    result = texture(source_map, uv);
#if QUALITY > 0
    result.rgb += dither(gl_FragCoord.xy);
#endif
}
