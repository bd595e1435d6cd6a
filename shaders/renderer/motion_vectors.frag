#version 330 core
// Only where the G-buffer holds this very surface, so that cut-outs need no textures.
#include "frame.glsl"

in vec3 way_back;
out vec4 result;

void main()
{
    const float SAME_DISTANCE = 0.003; // As a share of it.
    float metres = metres_from_depth(gl_FragCoord.z);
    if (abs(metres_from_depth(depth_at(gl_FragCoord.xy * frame.pixel)) - metres) > SAME_DISTANCE * metres)
        discard;
    result = vec4(way_back, 0.0);
}
