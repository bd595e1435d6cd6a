#version 330 core
// Lights each pixel of the opaque scenery once.
#include "gbuffer_read.glsl"

uniform sampler2D ssao_buffer;
in vec2 uv;
out vec4 result;

// The mean of four by four pixels, which is the size of the occlusion's pattern.
vec2 openness()
{
#if QUALITY > 0
    vec4 corners = uv.xyxy + vec4(-1.5, -1.5, 0.5, 0.5) * frame.pixel.xyxy;
    return 0.25 * (textureLod(ssao_buffer, corners.xy, 0.0).rg +
                   textureLod(ssao_buffer, corners.zy, 0.0).rg +
                   textureLod(ssao_buffer, corners.xw, 0.0).rg +
                   textureLod(ssao_buffer, corners.zw, 0.0).rg);
#else
    return vec2(1.0);
#endif
}

void main()
{
    Surface surface = stored_surface(uv);
    vec2 open = openness();
    open.x = mix(open.x, 1.0, 0.35 * surface.foliage);
    result = vec4(squall_apply_fog(shade(surface, open), surface.position), 1.0) * solidity(surface.position);
}
