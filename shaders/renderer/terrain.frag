#version 330 core
// Splat-mapped terrain. Broad blotches of light and hue hide its materials' repeats.
#include "gbuffer_write.glsl"
#include "terrain_splat.glsl"

uniform sampler2D normal_map, first_layer, second_layer;
uniform mat3 terrain_rotation;

in vec2 first_uv, second_uv;
flat in vec3 tint;

const float PLAIN_ROUGHNESS = 0.9, GRAIN_METRES = 4.0; // A repeat.
const vec3 BROAD_VARIATION = vec3(0.3, 0.18, 0.1);
const float FINE_VARIATION = 0.13, GRAIN_VARIATION = 0.18, GRAIN_SLOPE = 0.25;

void main()
{
    vec4 blotches = blotches_at_pixel();
#if defined(MATERIALS)
    Texel texel = splat(blotches.a);
#else
    Texel texel = Texel(vec3(1.0), vec3(0.0), vec2(0.0), vec3(PLAIN_ROUGHNESS, 0.0, 1.0));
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
    write_gbuffer(texel.color, texel.finish.x, normal, texel.finish.z,
                  solid_kind(normalize(plain).y, texel.finish.y));
}
