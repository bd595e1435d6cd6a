#version 330 core
// Splat-mapped terrain. However many materials it has, only the two strongest at a pixel are
// fetched. Broad blotches of light and hue hide their repeats, and above low quality so does a turned copy.
#include "gbuffer_write.glsl"
#include "pictures.glsl"
#include "terrain.glsl"

uniform sampler2D normal_map, first_layer, second_layer;
uniform sampler2DArray material_weights, material_pictures;
uniform mat3 terrain_rotation;
uniform float material_count, sharpness;

in vec2 ground, map_uv, first_uv, second_uv, noise_ground;
flat in vec3 tint;
flat in float coarseness; // Of the weights: 0 unless the paint's pixels are over a metre wide.
flat in vec4 materials[MATERIAL_COUNT];

const float HEIGHT_BLEND = 6.0, NEAR_CONTRAST = 1.2, PLAIN_ROUGHNESS = 0.9;
const float CONTRAST_METRES = 60.0, BLOTCH_METRES = 128.0, GRAIN_METRES = 4.0; // The last two are repeats.
const float COARSE_CONTRAST = 2.5, COARSE_RAGGEDNESS = 4.0;
const vec3 BROAD_VARIATION = vec3(0.3, 0.18, 0.1);
const float FINE_VARIATION = 0.13, GRAIN_VARIATION = 0.18, GRAIN_SLOPE = 0.25;

struct Texel {
    vec3 color;
    vec2 slope;
    float roughness;
};

// Colours are the first layers of the pictures, and normals follow.
Texel fetch(float layer, vec2 uv, vec2 across, vec2 along)
{
    Texel texel = Texel(textureGrad(material_pictures, vec3(uv, layer), across, along).rgb, vec2(0.0), 0.0);
#if QUALITY > 0
    texel.slope = (textureGrad(material_pictures, vec3(uv, layer + material_count), across, along).xy - 0.5) *
                  vec2(2.0, -2.0);
#endif
    return texel;
}

// The brighter of two pictures is taken to stand higher, and so to show first.
Texel height_blend(Texel one, Texel other, float share, float contrast)
{
    float lead = (other.color.g - one.color.g) * HEIGHT_BLEND * share * (1.0 - share);
    share = saturate((share + lead - 0.5) * contrast + 0.5);
    return Texel(mix(one.color, other.color, share), mix(one.slope, other.slope, share),
                 mix(one.roughness, other.roughness, share));
}

Texel material_at(float layer, vec4 material, float turned_share)
{
    vec2 uv = material.xy + ground * material.z;
    vec2 across = dFdx(ground) * material.z * sharpness, along = dFdy(ground) * material.z * sharpness;
    Texel texel = fetch(layer, uv, across, along);
#if QUALITY > 0
    // In fifths, because the coordinates wrap at five repeats.
    const mat2 TURNED = mat2(0.6, 0.4, -0.4, 0.6);
    Texel turned = fetch(layer, TURNED * uv, TURNED * across, TURNED * along);
    turned.slope = turned.slope * TURNED * 1.39;
    texel = height_blend(texel, turned, turned_share, 2.0);
#endif
    texel.roughness = material.w;
    return texel;
}

Texel splat(float turned_share, float noise)
{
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
    float contrast = 1.0 + NEAR_CONTRAST * saturate(1.0 - length(ground) / CONTRAST_METRES);
    // Coarse weights would smear one material into the next, so their edges are made crisp and ragged.
    share += coarseness * COARSE_RAGGEDNESS * noise * sign(layers.y - layers.x) * share * (1.0 - share);
    contrast += coarseness * COARSE_CONTRAST;
    return height_blend(material_at(layers.x, first, turned_share),
                        material_at(layers.y, second, turned_share), share, contrast);
}

void main()
{
#if QUALITY == 0 && defined(FIRST_LAYER)
    const vec4 blotches = vec4(0.5); // The stretched picture does their job.
#else
    vec4 blotches = texture(noise_map, noise_ground / BLOTCH_METRES);
#endif
#if defined(MATERIALS)
    Texel texel = splat(saturate(blotches.a * 3.0 - 1.0), blotches.a - 0.5);
#else
    Texel texel = Texel(vec3(1.0), vec2(0.0), PLAIN_ROUGHNESS);
#endif
#if defined(FIRST_LAYER)
    texel.color *= as_srgb(texture(first_layer, first_uv)).rgb;
#endif
#if defined(SECOND_LAYER)
    texel.color *= as_srgb(texture(second_layer, second_uv)).rgb;
#elif !defined(MATERIALS)
    vec4 fine = texture(noise_map, noise_ground / GRAIN_METRES);
    texel.color *= 1.0 - 0.5 * GRAIN_VARIATION + GRAIN_VARIATION * fine.a;
    texel.slope = (fine.rg - 0.5) * GRAIN_SLOPE;
#endif
    texel.color *= tint * (1.0 + (blotches.b - 0.5) * BROAD_VARIATION + (blotches.a - 0.5) * FINE_VARIATION);

    vec3 plain = textureLod(normal_map, map_uv, 0.0).xyz * 2.0 - 1.0;
    vec3 normal = normalize(plain + terrain_rotation * vec3(texel.slope.x, 0.0, texel.slope.y));
    write_gbuffer(texel.color, texel.roughness, normal, 1.0, solid_kind(normalize(plain).y, 0.0));
}
