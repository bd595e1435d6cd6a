// A model's material at a pixel, by glTF's metallic-roughness model. Layers combine as sRGB, as they did in
// the engines that had layers.
#include "../common/water.glsl"
#include "material_values.glsl"
#include "pictures.glsl"

// Samplers are scarce, so in glass the third layer holds the transmission map.
uniform sampler2D first_layer, second_layer, third_layer;
uniform sampler2D normal_map, occlusion_map, finish_map; // The last has roughness and metalness.
uniform vec4 blending; // Each 0 or 1: whether it uses its alpha, covers, is fogged, and multiplies.

in vec3 position, normal;
in vec4 color, tangent, map_uvs;
in vec4 finish; // As a uniform it would be slower; see flat_uniforms.glsl.
in vec2 first_uv, second_uv, third_uv;
flat in float presence;

struct Material {
    vec4 color; // sRGB.
    float roughness, metalness, occlusion, foliage;
    float clear; // The share of it that is glass.
};

const float ALPHA_CUTOFF = 0.5;
const float FAINTEST_GLASS = 0.1; // Where it is less clear than this, a material is drawn as opaque.

vec4 combined(vec4 under, vec4 layer, vec4 weights)
{
    vec3 mixed = mix(under.rgb, layer.rgb, layer.a);
    return vec4(under.rgb * layer.rgb * weights.x + (under.rgb + layer.rgb) * weights.y + mixed * weights.z,
                under.a * mix(1.0, layer.a, weights.w));
}

vec4 layered_color()
{
    vec4 result = color;
#if defined(FIRST_COMBINED)
    result = combined(result, as_srgb(texture(first_layer, first_uv)), layer_combine(0));
#elif defined(FIRST_LAYER)
    result *= as_srgb(texture(first_layer, first_uv));
#endif
#if defined(SECOND_LAYER)
    result = combined(result, as_srgb(texture(second_layer, second_uv)), layer_combine(1));
#endif
#if defined(THIRD_LAYER)
    result = combined(result, as_srgb(texture(third_layer, third_uv)), layer_combine(2));
#endif
    return result;
}

vec4 map_texel(sampler2D map, int picture)
{
    return mix(vec4(1.0), texture(map, picture_uv(picture, map_uvs)), picture_weight(picture));
}

// Finds the metalness and the colour that reflect as much, both ways, as the diffuse and specular colours do.
// After the appendix of KHR_materials_pbrSpecularGlossiness.
void convert_specular(inout Material material, vec3 specular)
{
    const float DIELECTRIC = 0.04;
    vec3 diffuse = squall_linear_from_srgb(material.color.rgb) *
                   (1.0 - max(specular.r, max(specular.g, specular.b))) / (1.0 - DIELECTRIC);
    float excess = max(squall_luminance(specular) - DIELECTRIC, 0.0);
    float slope = squall_luminance(diffuse) + excess - DIELECTRIC;
    material.metalness =
        saturate((sqrt(slope * slope + 4.0 * DIELECTRIC * excess) - slope) / (2.0 * DIELECTRIC));
    material.metalness *= step(1e-4, excess);
    vec3 whole = diffuse + max(specular - DIELECTRIC * (1.0 - material.metalness), 0.0);
    material.color.rgb = squall_srgb_from_linear(min(whole, 1.0));
}

Material material_at_pixel()
{
    Material material = Material(layered_color(), finish.x, finish.y, 1.0, finish.z, 0.0);
#if defined(MAPS)
    vec4 texel = map_texel(finish_map, FINISH_PICTURE);
    material.roughness *= texel.g;
    material.metalness *= texel.b;
    if (material_specular.a > 0.0) {
        material.roughness = 1.0 - (1.0 - finish.x) * texel.a;
        convert_specular(material, material_specular.rgb * squall_linear_from_srgb(texel.rgb));
    }
    material.occlusion = map_texel(occlusion_map, OCCLUSION_PICTURE).r;
#endif
#if defined(GLASS)
    material.clear =
        material_transmission * map_texel(third_layer, TRANSMISSION_PICTURE).r * (1.0 - material.metalness);
#endif
#if defined(CUT_OUT)
    if (material.color.a < ALPHA_CUTOFF)
        discard;
#endif
#if defined(FADING)
    if (presence < interleaved_gradient_noise(gl_FragCoord.xy))
        discard;
#endif
    return material;
}

// For the passes that draw what is opaque.
Material solid_material_at_pixel()
{
    Material material = material_at_pixel();
#if defined(GLASS)
    if (material.clear >= FAINTEST_GLASS)
        discard;
#endif
    return material;
}

// To the right in the normal map, and up it. For a mesh with no tangents they are found from how the picture
// runs across the screen. After Schueler, "Normal Mapping Without Precomputed Tangents" (2013).
mat3 tangent_frame(vec3 plain, vec2 uv)
{
    vec3 across = cross(dFdy(position), plain), along = cross(plain, dFdx(position));
    float side = sign(dot(across, dFdx(position)));
    vec3 right = side * (across * dFdx(uv.x) + along * dFdy(uv.x));
    vec3 up = -side * (across * dFdx(uv.y) + along * dFdy(uv.y));
    bool given = abs(tangent.w) > 0.5;
    return mat3(safe_normalize(given ? tangent.xyz : right),
                safe_normalize(given ? cross(plain, tangent.xyz) * tangent.w : up), plain);
}

// Foliage keeps the normals that it was given, which are those of the whole crown.
vec3 facing(vec3 outward)
{
    return safe_normalize(gl_FrontFacing || finish.z > 0.0 ? outward : -outward);
}

vec3 normal_at_pixel()
{
#if defined(NORMAL_MAP)
    vec2 uv = picture_uv(NORMAL_PICTURE, map_uvs);
    vec3 bump = texture(normal_map, uv).xyz * (255.0 / 127.0) - 128.0 / 127.0;
    return facing(tangent_frame(safe_normalize(normal), uv) *
                  vec3(bump.xy * picture_weight(NORMAL_PICTURE), max(bump.z, 0.1)));
#else
    return facing(normal);
#endif
}

// Where the normal turns much within a pixel, a sharp highlight would flicker, so it is spread instead. After
// Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing" (2019).
float roughening_at_pixel()
{
#if QUALITY > 0
    const float GAIN = 0.3, MOST = 0.1; // Of the fourth power of roughness.
    vec3 plain = safe_normalize(normal);
    return min(GAIN * (dot(dFdx(plain), dFdx(plain)) + dot(dFdy(plain), dFdy(plain))), MOST);
#else
    return 0.0;
#endif
}

float roughened(float roughness, float roughening)
{
    return QUALITY > 0 ? sqrt(sqrt(min(square(square(roughness)) + roughening, 1.0))) : roughness;
}

// What blends is drawn twice where it lies in water: once as usual, and once through the finished surface.
uniform vec3 sunk_in; // That water's level and opacity, and 1 for that second time.

float blended_presence()
{
    float sunken = step(position.y, sunk_in.x) * through_water(position, sunk_in.xy).g;
    return presence * mix(1.0, sunken, sunk_in.z);
}
