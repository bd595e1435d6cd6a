#version 330 core
// A far tree. Its colours are premultiplied by their coverage, and its normals are along the card's axes.
#include "gbuffer_write.glsl"
#include "impostors.glsl"

uniform sampler2D albedo_atlas, normal_atlas;

in vec2 card_uv;
flat in vec3 right, up, tint;
flat in vec2 tile, row_stretch;
flat in float mipmap, mesh_presence;

const float NEAR_CUTOFF = 0.5, CUTOFF_PER_MIPMAP = 0.05; // Or a thin crown would waste away with distance.
const float ROUGHNESS = 0.9;
const vec3 BLANK_NORMAL = vec3(0.0, 0.01, 0.01);

// A crown's normals turn slowly, so at low one coarse texel does. That may lie beside the tree, and be blank.
vec4 normal_texel(vec2 uv)
{
#if QUALITY == 0
    const int MIPMAP = 1;
    return texelFetch(normal_atlas, ivec2(uv * vec2(textureSize(normal_atlas, MIPMAP))), MIPMAP);
#else
    return textureLod(normal_atlas, uv, mipmap);
#endif
}

void main()
{
    // This takes the pixels that the fading mesh leaves.
    float noise = interleaved_gradient_noise(gl_FragCoord.xy);
    float view_noise = interleaved_gradient_noise(gl_FragCoord.yx);
    vec2 view = floor(tile + 0.5 + VIEW_BLEND * (view_noise - 0.5));
    vec2 in_tile = card_uv * vec2(1.0, view.y > tile.y ? row_stretch.y : row_stretch.x);
    vec2 uv = fract((view + in_tile + 0.5) * (1.0 / TILES));
    vec4 albedo = textureLod(albedo_atlas, uv, mipmap);
    if (albedo.a < NEAR_CUTOFF - CUTOFF_PER_MIPMAP * mipmap || noise < mesh_presence ||
        max(abs(in_tile.x), abs(in_tile.y)) > 0.5)
        discard;
    vec4 stored = normal_texel(uv);
    vec3 normal = mat3(right, up, cross(right, up)) * (stored.xyz - 0.5 + BLANK_NORMAL);
    write_gbuffer(albedo.rgb * tint * (1.0 / albedo.a), ROUGHNESS, safe_normalize(normal), 1.0,
                  stored.a > 0.5 ? FOLIAGE_KIND : solid_kind(0.0, 0.0));
}
