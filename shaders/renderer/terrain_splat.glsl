// However many materials a terrain has, only the two strongest at a pixel are fetched. Above low quality a
// turned copy hides their repeats. terrain_pictures.h describes the textures.
#include "pictures.glsl"
#include "terrain.glsl"

uniform sampler2DArray material_weights, material_colors, material_finishes, material_glows;

in vec2 ground, map_uv, noise_ground;
flat in float coarseness; // Of the weights: 0 unless the paint's pixels are over a metre wide.
flat in float sharpness;
flat in vec4 materials[MATERIAL_COUNT];

const float HEIGHT_BLEND = 6.0, NEAR_CONTRAST = 1.2;
const float CONTRAST_METRES = 60.0, BLOTCH_METRES = 128.0; // The last is a repeat.
const float COARSE_CONTRAST = 2.5, COARSE_RAGGEDNESS = 4.0, FAINTEST_SHARE = 0.01;

struct Texel {
    vec3 color, glow;
    vec2 slope;
    vec3 finish; // Roughness, metalness and occlusion.
};

Texel fetch(float layer, vec2 uv, vec2 across, vec2 along)
{
    vec4 color = as_srgb(textureGrad(material_colors, vec3(uv, layer), across, along));
    Texel texel = Texel(color.rgb, vec3(0.0), vec2(0.0), vec3(1.0, 0.0, 1.0));
#if defined(MAPS)
    vec4 finish = textureGrad(material_finishes, vec3(uv, layer), across, along);
    texel.slope = (finish.xy - 0.5) * vec2(2.0, -2.0);
    texel.finish = vec3(finish.b, color.a, finish.a);
#endif
#if defined(EMISSIVE)
    texel.glow = as_linear(textureGrad(material_glows, vec3(uv, layer), across, along));
#endif
    return texel;
}

// The brighter of two pictures is taken to stand higher, and so to show first.
Texel height_blend(Texel one, Texel other, float share, float contrast)
{
    float lead = (other.color.g - one.color.g) * HEIGHT_BLEND * share * (1.0 - share);
    share = saturate((share + lead - 0.5) * contrast + 0.5);
    return Texel(mix(one.color, other.color, share), mix(one.glow, other.glow, share),
                 mix(one.slope, other.slope, share), mix(one.finish, other.finish, share));
}

// `pixel` is the ground's derivatives.
Texel material_at(float layer, vec4 material, vec4 pixel, float turned_share)
{
    vec2 uv = material.xy + ground * material.z;
    vec2 across = pixel.xy * material.z, along = pixel.zw * material.z;
    Texel texel = fetch(layer, uv, across, along);
#if QUALITY > 0
    // In fifths, because the coordinates wrap at five repeats.
    const mat2 TURNED = mat2(0.6, 0.4, -0.4, 0.6);
    Texel turned = fetch(layer, TURNED * uv, TURNED * across, TURNED * along);
    turned.slope = turned.slope * TURNED * 1.39;
    texel = height_blend(texel, turned, turned_share, 2.0);
#endif
    texel.finish.x *= material.w;
    return texel;
}

vec4 blotches_at_pixel()
{
#if QUALITY == 0 && defined(FIRST_LAYER)
    return vec4(0.5); // The stretched picture does their job.
#else
    return texture(noise_map, noise_ground / BLOTCH_METRES);
#endif
}

// `blotch` is a noise, 0..1.
Texel splat(float blotch)
{
    float turned_share = saturate(blotch * 3.0 - 1.0), noise = blotch - 0.5;
    vec4 weights[2];
    weights[0] = textureLod(material_weights, vec3(map_uv, 0.0), 0.0);
    weights[1] = vec4(0.0);
#if defined(MANY_MATERIALS)
    weights[1] = textureLod(material_weights, vec3(map_uv, 1.0), 0.0);
#endif
    vec3 best = vec3(0.0); // The three greatest weights.
    vec2 layers = vec2(0.0);
    vec4 first = materials[0], second = materials[0];
    for (int index = 0; index < MATERIAL_COUNT; index++) {
        float weight = weights[index / 4][index % 4];
        second = weight > best.x ? first : weight > best.y ? materials[index] : second;
        first = weight > best.x ? materials[index] : first;
        layers = weight > best.x ? vec2(index, layers.x) : weight > best.y ? vec2(layers.x, index) : layers;
        best = max(best, min(vec3(weight), vec3(1.0, best.xy)));
    }
    // Measured from the third, the second has faded out by the time that they change places.
    float share = (best.y - best.z + 1e-5) / (best.x + best.y - 2.0 * best.z + 2e-5);
    float contrast = 1.0 + NEAR_CONTRAST * saturate(1.0 - dot(ground, ground) * (1.0 / square(CONTRAST_METRES)));
    // Coarse weights would smear one material into the next, so their edges are made crisp and ragged.
    share += coarseness * COARSE_RAGGEDNESS * noise * sign(layers.y - layers.x) * share * (1.0 - share);
    contrast += coarseness * COARSE_CONTRAST;
    // Most ground has one material. Only a loop lets a software renderer skip the other.
    vec4 pixel = vec4(dFdx(ground), dFdy(ground)) * sharpness;
    Texel texel = Texel(vec3(0.0), vec3(0.0), vec2(0.0), vec3(0.0));
    float weight = 1.0;
    do {
        texel = height_blend(texel, material_at(layers.x, first, pixel, turned_share), weight, contrast);
        weight = share, layers.x = layers.y, first = second, share = 0.0;
    } while (weight > FAINTEST_SHARE);
    return texel;
}
