#version 330 core
#include "uniforms.glsl"
in vec2 local;
flat in vec3 light;
flat in float seed;
flat in Unprojection unprojection;
out vec4 result;

const vec3 TINT = 0.5 * vec3(1.0, 0.86, 0.6);        // Warm, or the blue behind would turn them grey.
const float NEAREST_METRES = 3.0, AIR_METRES = 30.0; // A shaft shows as the air before the scenery deepens.

void main()
{
    float across = local.y / max(local.x, 1e-4);
    float profile = square(max(1.0 - across * across, 0.0));
    float strands = 0.72 + 0.28 * sin(across * 7.0 + seed * 40.0) * sin(across * 3.1 + seed * 17.0);
    float fading = square(1.0 - local.x) / (1.0 + 3.0 * local.x) * smoothstep(0.0, 0.14, local.x);
    float air = smoothstep(NEAREST_METRES, AIR_METRES, scenery_behind(unprojection, gl_FragCoord));
    result = vec4(present_glow(light * TINT * (profile * strands * fading * air), ambient), 0.0);
}
