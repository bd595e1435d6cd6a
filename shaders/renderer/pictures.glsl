// Above low quality, pictures of colour are filtered as linear light. A software renderer is much faster at
// filtering them as they are stored, so at low only their mipmaps are made in linear light.
#include "frame.glsl"

vec4 as_srgb(vec4 texel)
{
#if QUALITY > 0
    texel.rgb = squall_srgb_from_linear(texel.rgb);
#endif
    return texel;
}

vec3 as_linear(vec4 texel)
{
    return QUALITY > 0 ? texel.rgb : squall_linear_from_srgb(texel.rgb);
}
