#version 330 core
// Particles arrive shaped and lit. Fog and tone mapping are done here too, to leave little for each pixel.
#include "view.glsl"
#include "../common/snippet.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 color;

uniform vec4 look; // Each 0 or 1: fogged, covers what is behind, multiplies, and painted in sRGB.

out vec2 uv;
flat out vec4 paint; // Premultiplied.
#ifdef SOFT
out vec3 from_eye;
flat out Gauge gauge;
#endif

void main()
{
    gl_Position = clip_from_world * vec4(position, 1.0);
    uv = place;
#ifdef SOFT
    from_eye = position;
    gauge = view_gauge();
#endif
    vec3 shown = max(color.rgb, 0.0);
#ifndef SCREENED
    shown = look.z > 0.0 ? mix(shown, sqrt(shown), look.w) : squall_present(shown);
#endif
    // Thinning into the fog, rather than taking its colour, is right for all three blends.
    float alpha = color.a * (1.0 - look.x * squall_fog_at(position).a);
    paint = vec4(shown, look.y) * alpha;
}
