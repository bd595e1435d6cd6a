// What thin glass does to all that is behind it, before models_forward.frag adds its reflections.
#include "../common/snippet.glsl"
#include "material.glsl"

// Premultiplied by the share of the pixel that it covers.
vec4 glass_tint(Material material)
{
    float share = mix(1.0, saturate(material.color.a), blending.x) * blended_presence() *
                  scenery_alpha(position) * step(FAINTEST_GLASS, material.clear);
    return vec4(squall_linear_from_srgb(material.color.rgb), 1.0) * share;
}
