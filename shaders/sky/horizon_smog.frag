#version 330 core
// Low, dirty streaks that drift along the horizon, and glow with a town's lamps at night.
#include "horizon.glsl"

const vec3 DIRT = vec3(0.72, 0.66, 0.57), LAMPLIGHT = vec3(0.026, 0.018, 0.015);
const float SLOW_SECONDS = 400.0, QUICK_SECONDS = 120.0, CLEAR_METRES = 6.0, THICKENING_METRES = 110.0;

void main()
{
    float slow = textureLod(cloud_noise, vec2(turns * 2.0 + seconds / SLOW_SECONDS, slope * 1.3), 0.0).b;
    float quick =
        textureLod(cloud_noise, vec2(turns * 3.0 + seconds / QUICK_SECONDS, slope * 2.2 + 0.4), 0.0).a;
    float low = fade_out(-0.03, slopes.y, slope) * smoothstep(slopes.x, 0.0, slope);
    float metres = max(scenery_behind(unprojection, gl_FragCoord, ray) - CLEAR_METRES, 0.0);
    float streaks = 0.35 + 0.55 * smoothstep(0.75, 1.25, slow + quick);
    float alpha = low * low * (1.0 - exp(-metres / THICKENING_METRES)) * sqrt(strength) * streaks;
    float light = squall_luminance(textureLod(haze_lut, vec2(fract(turns + 0.5), 0.3), 0.0).rgb);
    vec3 color = DIRT * light * (0.55 + 0.5 * quick) + LAMPLIGHT * (1.0 - daylight);
    result = vec4(present_pixel(color, view_pixel(gl_FragCoord)), 1.0) * alpha;
}
