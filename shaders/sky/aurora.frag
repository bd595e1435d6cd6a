#version 330 core
// Oxygen's green has a sharp lower edge and thins upward into red and violet, in upright rays.
#include "spheres.glsl"
in vec3 ray;
in vec2 place;
flat in float ribbon;
out vec4 result;

uniform sampler2D cloud_noise;
uniform float strength;

void main()
{
    vec4 noise = textureLod(cloud_noise, vec2(place.x * 2.2, seconds / 400.0 + ribbon * 0.37), 0.0);
    float height = place.y - 0.05 * noise.a;
    float rays = 0.3 + 2.0 * noise.g * noise.g;
    float edge = smoothstep(0.0, 0.075, height);
    vec3 light = vec3(0.06, 1.0, 0.36) * exp(-height * (9.0 - 7.0 * noise.b)) * rays +
                 vec3(0.42, 0.1, 0.62) * smoothstep(0.1, 0.5, height) * (1.0 - place.y) * rays * 0.42;
    float ends = smoothstep(0.0, 0.22, min(place.x, 1.0 - place.x)) * fade_out(0.6, 1.0, place.y);
    float surge = 0.65 + 0.35 * sin(place.x * 19.0 + 2.0 * PI * seconds / 18.0 + ribbon);

    vec3 behind;
    float opening = sky_opening(normalize(ray), view_uv(gl_FragCoord), behind);
    result = vec4(present_glow(light * edge * ends * surge * opening * 0.2 * sqrt(strength), behind), 0.0);
}
