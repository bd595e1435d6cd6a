#version 330 core
// Heights from above. Blending keeps the greatest, and a colour mask picks the channels.
#include "outline.glsl"

in vec3 position;
out vec4 result;

void main()
{
    result = vec4(position.y);
#if defined(OUTLINE)
    if (is_beyond_outline(position.xz))
        discard;
#endif
}
