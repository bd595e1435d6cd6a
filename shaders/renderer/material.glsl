// A model's colour at a pixel. Layers combine as sRGB, as they did in the engines that had layers.
#include "frame.glsl"

uniform sampler2D first_layer, second_layer, third_layer;
uniform vec4 layer_combines[3]; // Weights of: multiplying, adding, mixing by alpha, and multiplying alphas.

in vec3 position, normal;
in vec4 color;
in vec2 first_uv, second_uv, third_uv;
in float roughness, foliage; // As uniforms they would be slower; see flat_uniforms.glsl.
flat in float presence;

const float ALPHA_CUTOFF = 0.5;

vec4 combined(vec4 under, vec4 layer, vec4 weights)
{
    vec3 mixed = mix(under.rgb, layer.rgb, layer.a);
    return vec4(under.rgb * layer.rgb * weights.x + (under.rgb + layer.rgb) * weights.y + mixed * weights.z,
                under.a * mix(1.0, layer.a, weights.w));
}

vec4 material_at_pixel()
{
    vec4 result = color;
#if defined(FIRST_COMBINED)
    result = combined(result, texture(first_layer, first_uv), layer_combines[0]);
#elif defined(FIRST_LAYER)
    result *= texture(first_layer, first_uv);
#endif
#if defined(SECOND_LAYER)
    result = combined(result, texture(second_layer, second_uv), layer_combines[1]);
#endif
#if defined(THIRD_LAYER)
    result = combined(result, texture(third_layer, third_uv), layer_combines[2]);
#endif
#if defined(CUT_OUT)
    if (result.a < ALPHA_CUTOFF)
        discard;
#endif
#if defined(FADING)
    if (presence < interleaved_gradient_noise(gl_FragCoord.xy))
        discard;
#endif
    return result;
}

// Foliage keeps the normals that it was given, which are those of the whole crown.
vec3 facing_normal()
{
    return safe_normalize(gl_FrontFacing || foliage > 0.0 ? normal : -normal);
}
