#version 330 core
// Sends the depth of scenery that is dissolving in fog to the far plane, so that the sky is drawn there.
#include "frame.glsl"

in vec2 uv;

void main()
{
    if (scenery_alpha(position_at(uv)) == 1.0)
        discard;
}
