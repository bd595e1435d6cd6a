#version 330 core
// Oxygen's green has a sharp lower edge and thins upward into red and violet, in upright rays.
#include "spheres.glsl"
in vec3 ray;
in vec2 uv;
flat in float ribbon;
out vec4 result;

uniform float strength;

const vec3 GREEN = vec3(0.06, 1.0, 0.36), VIOLET = 0.42 * vec3(0.42, 0.1, 0.62);
const float BRIGHTNESS = 0.2, SURGE = 0.35, SURGE_SECONDS = 18.0, DRIFT_SECONDS = 400.0;

void main()
{
    vec4 noise = textureLod(cloud_noise, vec2(uv.x * 2.2, seconds / DRIFT_SECONDS + ribbon * 0.37), 0.0);
    float height = uv.y - 0.05 * noise.a;
    vec3 light =
        GREEN * exp(-height * (9.0 - 7.0 * noise.b)) + VIOLET * smoothstep(0.1, 0.5, height) * (1.0 - uv.y);
    float rays = (0.3 + 2.0 * noise.g * noise.g) * smoothstep(0.0, 0.075, height);
    float ends = smoothstep(0.0, 0.22, min(uv.x, 1.0 - uv.x)) * fade_out(0.6, 1.0, uv.y);
    float surge = 1.0 - SURGE + SURGE * sin(uv.x * 19.0 + TAU * seconds / SURGE_SECONDS + ribbon);

    vec3 behind;
    float visible = sky_transmittance(normalize(ray), view_uv(gl_FragCoord), behind);
    light *= rays * ends * surge * visible * BRIGHTNESS * sqrt(strength);
    result = vec4(present_glow(light, behind), 0.0);
}
