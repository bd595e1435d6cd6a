#version 330 core
#include "optics.glsl"

uniform sampler2D sunlit_rain;

const float BRIGHTNESS = 0.4;

void main()
{
    vec3 direction = normalize(ray);
    vec3 rain = textureLod(sunlit_rain, ring_uv(direction), 0.0).xyz;
    float mean = rain.y / max(rain.x, 1e-4),
          deviation = sqrt(max(rain.z / max(rain.x, 1e-4) - mean * mean, 1e-4));
    // Scenery hides the rain that is behind it, unless it is lost in the fog.
    float scenery = scenery_behind(unprojection, gl_FragCoord, ray);
    float before = max(smoothstep(max(mean - 2.0 * deviation, 0.0), mean + 1.5 * deviation, 1e-3 * scenery),
                       smoothstep(0.7, 1.0, (scenery - squall_fog_near) * squall_fog_per_metre));
    // A little sunlit rain is enough for a bow, and more adds less.
    float amount = rain.x * before;
    amount *= 1.5 / (0.5 + amount);
    vec3 color = as_seen(profile(RAINBOW, degrees(angle_from_axis(direction))));
    glow_over(color * amount * BRIGHTNESS, squall_sky_color(direction));
}
