// Reads back what gbuffer_write.glsl stored.
#include "shade.glsl"

uniform sampler2D albedo_buffer, normal_buffer;

squall_surface read_gbuffer(vec2 uv)
{
    vec4 albedo = textureLod(albedo_buffer, uv, 0.0);
    vec4 stored = textureLod(normal_buffer, uv, 0.0);
    vec3 normal = stored.xyz - 0.5;
    float size = length(normal);

    squall_surface surface = squall_surface_of(position_at(uv), normal * (1.0 / size),
                                               squall_linear_from_srgb(albedo.rgb), albedo.a);
    make_metallic(surface, max(1.0 - 5.0 * stored.a, 0.0));
    surface.occlusion = 4.0 * size - 1.0;
    surface.foliage = step(0.75, stored.a);
    surface.level = max(5.0 * stored.a - 1.0, 0.0) * (1.0 - surface.foliage);
    return surface;
}
