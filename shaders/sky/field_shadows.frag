#version 330 core
// The share of the key light that passes the convective, the low and the higher clouds, on its way to each
// place at the eye's height. squall_cloud_shadow() reads it.
#include "field.glsl"
in vec2 uv;
out vec4 result;

uniform vec4 families[4]; // Those that have any cloud: which one, and the height at which to look for it.
uniform int family_count;

void main()
{
    const float CASTING_HEIGHT = 0.2; // A share of a layer's thickness.
    vec2 place = squall_shadow_knee * (uv * 2.0 - 1.0) / (1.0 - abs(uv * 2.0 - 1.0));
    result = vec4(1.0);
    for (int i = 0; i < family_count; i++) {
        vec2 listed = families[no_unroll(i)].xy;
        int family = int(listed.x);
        vec4 layer = field_at(family, place + squall_shadow_slant * (listed.y - eye_height));
        float rise = mix(base_of(layer), top_of(layer), CASTING_HEIGHT) - eye_height;
        vec4 traits = cloud_traits[family];
        float body = cloud_body(cloud_mappings[family], traits, layer, place + squall_shadow_slant * rise).x;
        float shade = mix(traits.z, traits.w, form_of(layer)) * smoothstep(0.0, PENUMBRA, body);
        result *= 1.0 - shade * vec4(family == CONVECTIVE, family == LOW, family > LOW, false);
    }
}
