#version 330 core
#include "outlook.glsl"
in vec2 place;
flat in vec3 light;
flat in float seed;
out vec4 result;

const float AIR_METRES = 45.0; // A shaft shows once there is this much air before the scenery.

void main()
{
    float across = place.y / max(place.x, 1e-4);
    float profile = max(1.0 - across * across, 0.0);
    float strands = 0.8 + 0.2 * sin(across * 7.0 + seed * 40.0) * sin(across * 3.1 + seed * 17.0);
    float fading = (1.0 - place.x) * (1.0 - place.x) / (1.0 + 3.0 * place.x) * smoothstep(0.0, 0.14, place.x);
    float air = smoothstep(3.0, AIR_METRES, scenery_distance(gl_FragCoord.xy / view_screen.xy));
    result = vec4(
        present_glow(light * (0.26 * profile * profile * profile * strands * fading * air), ambient), 0.0);
}
