#version 330 core
// A line blurred by a Gaussian. Its ends fade by that curve's integral, so that the pieces of a
// longer line add up with no beads at the joints.
#include "uniforms.glsl"
in vec2 local;
flat in float span;
flat in vec3 light, behind;
out vec4 result;

const float END_BLUR = 1.4, AT_MARGIN = 0.0032; // Widths; and the Gaussian's value at the quad's edge.

void main()
{
    float along = smoothstep(-END_BLUR, END_BLUR, local.x) - smoothstep(-END_BLUR, END_BLUR, local.x - span);
    float across = max(exp(-local.y * local.y) - AT_MARGIN, 0.0);
    result = vec4(present_glow(light * along * across, behind), 0.0);
}
