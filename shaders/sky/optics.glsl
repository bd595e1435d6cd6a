// What the fragment shaders of the rings share.
#include "optics_profiles.glsl"
#include "optics_ring.glsl"
#include "uniforms.glsl"
in vec3 ray;
flat in Unprojection unprojection;
out vec4 result;

uniform sampler2D profiles;
uniform vec3 light;
uniform float saturation;

// The colour of an effect, so many degrees from its centre. The purest lie outside sRGB, so they may be
// negative.
vec3 profile(int effect, float angle)
{
    return textureLod(profiles, vec2(angle / PROFILE_DEGREES[effect], (float(effect) + 0.5) / 4.0), 0.0).rgb;
}

vec3 as_seen(vec3 color)
{
    return mix(vec3(squall_luminance(color)), color, saturation);
}

void glow_over(vec3 color, vec3 behind)
{
    result = vec4(present_glow(max(color * light, -0.25 * behind), behind), 0.0);
}
