#version 330 core
// The waterline. Each pixel shows the picture from the air or the one from under water, by where its ray
// crosses the lens, which is the near plane. Between them is the meniscus that clings to the glass.
#include "waves.glsl"

uniform sampler2D source_map, under_water_map;
uniform float height;
in vec2 uv;
out vec4 result;

const float MENISCUS_METRES = 0.0016, BENDING = 0.02; // That is a share of the screen.
const float RIPPLE_METRES = 0.006;                    // By which it climbs the glass.
const float SHADE = 0.55, GLEAM = 0.35;

void main()
{
    vec3 lens = ray_through(uv) * NEAR;
    float ripple = textureLod(noise_map, wrapped_ground(lens) * 0.5 + frame.wrapped_seconds * 0.05, 0.0).b;
    float above = (lens.y - height - sea_at(lens.xz, 1e-3).height - RIPPLE_METRES * ripple) / MENISCUS_METRES;
    // It acts as a lens of its own, and draws each side's picture in toward the line.
    vec2 upward = vec2(frame.ray_right.y, frame.ray_up.y);
    vec2 bent = uv + safe_normalize(vec3(upward, 0.0)).xy * BENDING * sign(above) * exp(-abs(above));
    vec3 air = textureLod(source_map, bent, 0.0).rgb, water = textureLod(under_water_map, bent, 0.0).rgb;
    vec3 color = mix(water, air, smoothstep(-0.3, 0.5, above)) * (1.0 - SHADE * exp(-square(1.5 * above)));
    result = vec4(color + GLEAM * frame.ambient_sky * exp(-square(3.0 * above + 3.0)), 1.0);
}
