#version 330 core
// Sends the depth of scenery that is dissolving in fog to the far plane, so that the sky is drawn there.
#include "frame.glsl"

uniform sampler2D depth_buffer;
in vec2 uv;

void main()
{
    float depth = texelFetch(depth_buffer, ivec2(gl_FragCoord.xy), 0).r;
    if (solidity(ray_through(uv) * metres_from_depth(depth)) == 1.0)
        discard;
}
