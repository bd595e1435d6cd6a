// Reads back what gbuffer_write.glsl stored.
#include "shade.glsl"

uniform sampler2D albedo_buffer, normal_buffer;

squall_surface read_gbuffer(vec2 uv)
{
    vec4 albedo = textureLod(albedo_buffer, uv, 0.0);
    vec4 normal = textureLod(normal_buffer, uv, 0.0);

    squall_surface surface;
    surface.position = position_at(uv);
    surface.normal = normalize(normal.xyz - 0.5);
    surface.albedo = squall_linear_from_srgb(albedo.rgb);
    surface.roughness = albedo.a;
    surface.foliage = step(0.75, normal.a);
    surface.level = 2.0 * normal.a * (1.0 - surface.foliage);
    return surface;
}
