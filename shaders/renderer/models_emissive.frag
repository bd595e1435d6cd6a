#version 330 core
// A surface's own light, to add. It keeps its colour at any hour, and the night's exposure does not burn it
// out.
#include "../common/snippet.glsl"
#include "material.glsl"

uniform sampler2D emissive_map;
flat in vec3 instance_color;
out vec4 result;

void main()
{
    float uses_alpha = blending.x, fogged = blending.z;
    vec3 emitted = material_emissive * squall_linear_from_srgb(instance_color) *
                   as_linear(map_texel(emissive_map, EMISSIVE_PICTURE));
    vec4 own = material_at_pixel().color;
    emitted += material_glow * squall_linear_from_srgb(own.rgb);
    float seen = mix(1.0, scenery_alpha(position) * (1.0 - squall_fog_at(position).a), fogged);
    result = vec4(emitted / frame.exposure * mix(1.0, saturate(own.a), uses_alpha) * presence * seen, 0.0);
}
