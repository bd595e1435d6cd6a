#version 330 core
// A line blurred by a bell curve. Its ends fade by that curve's integral, so that the pieces of a
// longer line add up with no beads at the joints.
#include "uniforms.glsl"
in vec2 place;
flat in float span;
flat in vec3 light, behind;
out vec4 result;

void main()
{
    float along = smoothstep(-1.4, 1.4, place.x) - smoothstep(-1.4, 1.4, place.x - span);
    float across = max(exp(-place.y * place.y) - 0.0032, 0.0);
    result = vec4(present_glow(light * along * across, behind), 0.0);
}
