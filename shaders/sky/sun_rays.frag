#version 330 core
#include "uniforms.glsl"
in vec2 place;
flat in vec3 light;
flat in float seed;
flat in Gauge gauge;
out vec4 result;

const vec3 WARMTH = vec3(1.0, 0.86, 0.6); // Or the blue behind would turn them grey.
const float AIR_METRES = 30.0;            // A shaft shows once there is this much air before the scenery.

void main()
{
    float across = place.y / max(place.x, 1e-4);
    float profile = max(1.0 - across * across, 0.0);
    float strands = 0.72 + 0.28 * sin(across * 7.0 + seed * 40.0) * sin(across * 3.1 + seed * 17.0);
    float fading = (1.0 - place.x) * (1.0 - place.x) / (1.0 + 3.0 * place.x) * smoothstep(0.0, 0.14, place.x);
    float air = smoothstep(3.0, AIR_METRES, scenery_behind(gauge, gl_FragCoord));
    result =
        vec4(present_glow(light * WARMTH * (0.5 * profile * profile * strands * fading * air), ambient), 0.0);
}
