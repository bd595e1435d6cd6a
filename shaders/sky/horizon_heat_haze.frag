#version 330 core
// Rising warm air bends the view of what is far away, in three bands.
#include "uniforms.glsl"
in vec3 ray;
in vec2 place;
flat in Gauge gauge;
out vec4 result;

uniform sampler2D cloud_noise, scenery_color;
uniform vec2 slopes;
uniform float strength, daylight;

const float BEND = 0.017; // Radians.

float farness(vec2 uv)
{
    return smoothstep(15.0, 90.0, scenery_distance(gauge, uv));
}

void main()
{
    vec2 uv = view_uv(gl_FragCoord);
    float up = (place.y - slopes.x) / (slopes.y - slopes.x);
    float bands = sin(PI * up) * (0.7 - 0.3 * cos(6.0 * PI * up));
    vec2 ripple = textureLod(cloud_noise, vec2(place.x * 9.0, place.y * 7.0 - seconds / 8.0), 0.0).ba - 0.5;
    ripple.y += 0.2 * sin(place.y * 420.0 + ripple.x * 14.0 - 2.0 * PI * seconds * 0.75);
    float amount = bands * sqrt(strength) * daylight * farness(uv);
    vec2 bent = uv + ripple * vec2(0.7, 1.0) * amount * BEND / view_screen.z / view_screen.xy;
    bent = clamp(bent, 0.5 / view_screen.xy, 1.0 - 0.5 / view_screen.xy);
    // What is near must not be dragged into the distance.
    float alpha = min(amount * 8.0, 1.0) * farness(bent);
    result = vec4(textureLod(scenery_color, bent, 0.0).rgb, 1.0) * alpha;
}
