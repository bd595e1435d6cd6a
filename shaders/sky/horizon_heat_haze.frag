#version 330 core
// Rising warm air bends the view of what is far away, in three bands.
#include "horizon.glsl"

uniform sampler2D scenery_color;

const float BEND_RADIANS = 0.017, NEAREST_METRES = 15.0, FULL_METRES = 90.0;
const float RISE_SECONDS = 8.0, SHIMMER_HERTZ = 0.75;

float farness(vec2 uv)
{
    return smoothstep(NEAREST_METRES, FULL_METRES, scenery_distance(unprojection, uv));
}

void main()
{
    vec2 uv = view_uv(gl_FragCoord);
    float up = (slope - slopes.x) / (slopes.y - slopes.x);
    float bands = sin(PI * up) * (0.7 - 0.3 * cos(3.0 * TAU * up));
    vec2 ripple =
        textureLod(cloud_noise, vec2(turns * 9.0, slope * 7.0 - seconds / RISE_SECONDS), 0.0).ba - 0.5;
    ripple.y += 0.2 * sin(slope * 420.0 + ripple.x * 14.0 - TAU * seconds * SHIMMER_HERTZ);
    float amount = bands * sqrt(strength) * daylight * farness(uv);
    vec2 bent = uv + ripple * vec2(0.7, 1.0) * amount * BEND_RADIANS / pixel_angle / view_size;
    bent = clamp(bent, 0.5 / view_size, 1.0 - 0.5 / view_size);
    // What is near must not be dragged into the distance.
    float alpha = min(amount * 8.0, 1.0) * farness(bent);
    result = vec4(textureLod(scenery_color, bent, 0.0).rgb, 1.0) * alpha;
}
