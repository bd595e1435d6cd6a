#version 330 core
// One element of a lens flare, on the line from the sun through the centre of the view.
#include "billboard.glsl"
#include "sun_visibility.glsl"
out vec2 uv;
flat out vec3 light, behind;
flat out float level;

uniform float size, offset;
uniform float lit_height; // A streak is mostly black, which need not be drawn.
uniform vec3 color;
uniform sampler2D picture;

void main()
{
    vec2 sun = sun_on_screen();
    float clouds = clear_of_clouds();
    float open = within_view(sun) * clear_of_scenery(sun) * clouds * clouds;
    // The ghosts of a low sun take its colour but not its weakness, or the bright sky would drown them.
    vec3 tint = sqrt(sunlight_at(1.2, max(toward.y, 0.0) + 0.02));
    light = color * open * tint * (offset == 0.0 ? 1.0 : 1.0 + 1.3 * fade_out(0.12, 0.35, toward.y));
    behind = ambient * 0.5;
    level = max(log2(textureSize(picture, 0).y / max(size * view_screen.y, 1.0)), 0.0);

    vec2 corner = (quad_corner() * 2.0 - 1.0) * vec2(1.0, lit_height);
    uv = 0.5 + vec2(0.5, -0.5) * corner;
    vec2 half_size = open > 0.0 ? size * vec2(view_screen.y / view_screen.x, 1.0) : vec2(0.0);
    gl_Position = vec4(sun * (1.0 - offset) + corner * half_size, 0.5, 1.0);
}
