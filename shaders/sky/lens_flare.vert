#version 330 core
// One element of a lens flare, on the line from the sun through the centre of the view.
#include "../common/vertices.glsl"
#include "sun_visibility.glsl"
out vec2 uv;
flat out vec3 light, behind;
flat out float level;

uniform float size, offset;
uniform float lit_height; // A streak is mostly black, which need not be drawn.
uniform vec3 color;
uniform sampler2D picture;

// The ghosts of a low sun take its colour but not its weakness, or the bright sky would drown them.
const float LOW_SUN_GAIN = 1.3;

void main()
{
    vec2 sun = sun_on_screen();
    float visible = within_view(sun) * clear_of_scenery(sun) * square(clear_of_clouds());
    vec3 tint = sqrt(transmittance_to_sun(TINT_HEIGHT, max(toward.y, 0.0) + 0.02));
    light =
        color * visible * tint * (offset == 0.0 ? 1.0 : 1.0 + LOW_SUN_GAIN * fade_out(0.12, 0.35, toward.y));
    behind = ambient * 0.5;
    level = log2(max(float(textureSize(picture, 0).y) / max(size * view_size.y, 1.0), 1.0));

    vec2 corner = (quad_corner() * 2.0 - 1.0) * vec2(1.0, lit_height);
    uv = 0.5 + vec2(0.5, -0.5) * corner;
    vec2 half_size = visible > 0.0 ? size * vec2(view_size.y / view_size.x, 1.0) : vec2(0.0);
    gl_Position = vec4(sun * (1.0 - offset) + corner * half_size, 0.5, 1.0);
}
