#version 330 core
// Covers the viewport, or when clipped the part above the horizon, and works out the light on the clouds,
// which is the same for every pixel.
#include "../common/vertices.glsl"
#include "atmosphere.glsl"
#include "clouds_horizon.glsl"
#include "uniforms.glsl"
out vec3 ray;
out vec2 uv;
flat out vec3 low_sunlight, high_sunlight, skylight;

uniform vec4 window; // From the map to the view: a scale, and an offset.
uniform vec4 light_directions[4], cloud_light_colors[4];

// Low clouds take their light from below themselves until sunset, so that they turn golden early, and
// then from above, so that they stay red for longer.
const float DAY_HEIGHT = 0.5, DUSK_HEIGHT = 4.4; // Kilometres.
const float CIRRUS_HEIGHTS = 2.4;                // As a multiple of those.
// Light from the glowing horizon joins the sun's own last red, and makes it salmon.
const vec3 SALMON = vec3(0.0, 0.07, 0.04), GOLDEN_TINT = vec3(1.25, 0.9, 0.56);

void main()
{
    uv = fullscreen_uv() * window.xy + window.zw;
    ray = view_ray(uv * 2.0 - 1.0);
    gl_Position = vec4(fullscreen_uv() * 2.0 - 1.0, 0.5, 1.0);
    clip_at_horizon(ray);

    low_sunlight = high_sunlight = skylight = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        float mu = light_directions[no_unroll(i)].y;
        vec3 color = dimming * cloud_light_colors[no_unroll(i)].rgb;
        float height = mix(DUSK_HEIGHT, DAY_HEIGHT, smoothstep(-0.03, 0.07, mu));
        low_sunlight += color * transmittance_to_sun(height, mu);
        high_sunlight +=
            color * transmittance_to_sun(CIRRUS_HEIGHTS * height, mu);
    }
    low_sunlight += low_sunlight.r * SALMON * fade_out(0.0, 0.1, key_light.y);
    float golden = fade_out(0.15, 0.45, key_light.y) * smoothstep(0.0, 0.12, key_light.y);
    low_sunlight *= mix(vec3(1.0), GOLDEN_TINT, golden * (1.0 - night_share));
    for (float around = 0.125; around < 1.0; around += 0.25)
        skylight += 0.25 * textureLod(haze_lut, vec2(around, 0.7), 0.0).rgb;
    skylight = max(skylight, ambient * 0.5 * saturate(eye_altitude / 4.0)); // High up, the sky is darker.
}
