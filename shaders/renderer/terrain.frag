#version 330 core
// Terrain. However many materials it has, only the two strongest at a pixel are fetched. Broad
// blotches of light and hue hide their repeats, and above low quality so does a second, turned copy.
#include "frame.glsl"
#include "gbuffer_write.glsl"

#if defined(MANY_MATERIALS)
const int MATERIAL_COUNT = 8;
#else
const int MATERIAL_COUNT = 4;
#endif

uniform sampler2D normal_map, first_layer, second_layer;
uniform sampler2DArray material_weights, material_pictures;
uniform mat3 terrain_rotation;
uniform float material_count, sharpness;

in vec2 ground, map_uv, first_uv, second_uv, wrapped_place;
flat in vec3 tint;
flat in vec4 materials[MATERIAL_COUNT];

struct Look {
    vec3 color;
    vec2 slope;
    float roughness;
};

// Colours are the first layers of the pictures, and normals follow.
Look picture_at(float layer, vec2 uv, vec2 across, vec2 along)
{
    Look look = Look(textureGrad(material_pictures, vec3(uv, layer), across, along).rgb, vec2(0.0), 0.0);
#if QUALITY > 0
    look.slope = (textureGrad(material_pictures, vec3(uv, layer + material_count), across, along).xy - 0.5) *
                 vec2(2.0, -2.0);
#endif
    return look;
}

// The brighter of two pictures is taken to stand higher, and so to show first.
Look interlocked(Look one, Look other, float share, float contrast)
{
    float lead = (other.color.g - one.color.g) * 6.0 * share * (1.0 - share);
    share = saturate((share + lead - 0.5) * contrast + 0.5);
    return Look(mix(one.color, other.color, share), mix(one.slope, other.slope, share),
                mix(one.roughness, other.roughness, share));
}

Look material_at(float layer, vec4 place, float turned_share)
{
    vec2 uv = place.xy + ground * place.z;
    vec2 across = dFdx(ground) * place.z * sharpness, along = dFdy(ground) * place.z * sharpness;
    Look look = picture_at(layer, uv, across, along);
#if QUALITY > 0
    // In fifths, because the coordinates wrap at five repeats.
    const mat2 TURNED = mat2(0.6, 0.4, -0.4, 0.6);
    Look turned = picture_at(layer, TURNED * uv, TURNED * across, TURNED * along);
    turned.slope = turned.slope * TURNED * 1.39;
    look = interlocked(look, turned, turned_share, 2.0);
#endif
    look.roughness = place.w;
    return look;
}

Look blended(float turned_share)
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
    float contrast = 1.0 + 1.2 * saturate(1.0 - length(ground) / 60.0);
    return interlocked(material_at(layers.x, first, turned_share),
                       material_at(layers.y, second, turned_share), share, contrast);
}

void main()
{
#if QUALITY == 0 && defined(FIRST_LAYER)
    const vec4 blotches = vec4(0.5); // The stretched picture does their job.
#else
    vec4 blotches = texture(noise_map, wrapped_place / 128.0);
#endif
#if defined(MATERIALS)
    Look look = blended(saturate(blotches.a * 3.0 - 1.0));
#else
    Look look = Look(vec3(1.0), vec2(0.0), 0.9);
#endif
#if defined(FIRST_LAYER)
    look.color *= texture(first_layer, first_uv).rgb;
#endif
#if defined(SECOND_LAYER)
    look.color *= texture(second_layer, second_uv).rgb;
#elif !defined(MATERIALS)
    vec4 fine = texture(noise_map, wrapped_place / 4.0);
    look.color *= 0.91 + 0.18 * fine.a;
    look.slope = (fine.rg - 0.5) * 0.25;
#endif
    look.color *= tint * (1.0 + (blotches.b - 0.5) * vec3(0.3, 0.18, 0.1) + (blotches.a - 0.5) * 0.13);

    vec3 plain = textureLod(normal_map, map_uv, 0.0).xyz * 2.0 - 1.0;
    vec3 normal = normalize(plain + terrain_rotation * vec3(look.slope.x, 0.0, look.slope.y));
    store_surface(look.color, look.roughness, normal, normalize(plain).y, false);
}
