#version 330 core
// Billboards arrive shaped and lit. Fog and tone mapping are done here too, to leave little for each pixel.
#include "../common/snippet.glsl"
#include "view.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 color;

uniform vec4 look;

out vec2 uv;
flat out vec4 tint; // Premultiplied.
#ifdef SOFT
out vec3 from_eye;
flat out Unprojection unprojection;
#endif

void main()
{
    float fogged = look.x, covers = look.y, multiplies = look.z, in_srgb = look.w; // Each 0 or 1.
    gl_Position = clip_from_world * vec4(position, 1.0);
    uv = corner_uv;
#ifdef SOFT
    from_eye = position;
    unprojection = view_unprojection();
#endif
    vec3 shown = max(color.rgb, 0.0);
#ifndef SCREENED
    shown = multiplies > 0.0 ? mix(shown, sqrt(shown), in_srgb) : squall_present(shown);
#endif
    // Thinning into the fog, rather than taking its colour, is right for all three blends.
    tint = vec4(shown, covers) * (color.a * (1.0 - fogged * squall_fog_at(position).a));
}
