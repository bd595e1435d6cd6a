#version 330 core
// Low, dirty streaks that drift along the horizon, and glow with a town's lamps at night.
#include "uniforms.glsl"
in vec3 ray;
in vec2 place;
flat in Gauge gauge;
out vec4 result;

uniform sampler2D cloud_noise, haze_lut;
uniform vec2 slopes;
uniform float strength, daylight;

const vec3 DIRT = vec3(0.72, 0.66, 0.57);
const vec3 LAMPLIGHT = vec3(0.026, 0.018, 0.015);

void main()
{
    float slow = textureLod(cloud_noise, vec2(place.x * 2.0 + seconds / 400.0, place.y * 1.3), 0.0).b;
    float quick = textureLod(cloud_noise, vec2(place.x * 3.0 + seconds / 120.0, place.y * 2.2 + 0.4), 0.0).a;
    float low = fade_out(-0.03, slopes.y, place.y) * smoothstep(slopes.x, 0.0, place.y);
    float air = 1.0 - exp(-max(scenery_behind(gauge, gl_FragCoord) - 6.0, 0.0) / 110.0);
    float alpha = low * low * air * sqrt(strength) * (0.35 + 0.55 * smoothstep(0.75, 1.25, slow + quick));
    float light = luminance(textureLod(haze_lut, vec2(fract(place.x + 0.5), 0.3), 0.0).rgb);
    vec3 color = DIRT * light * (0.55 + 0.5 * quick) + LAMPLIGHT * (1.0 - daylight);
    result = vec4(present_pixel(color, view_pixel(gl_FragCoord)), 1.0) * alpha;
}
