#version 330 core
// A model's opaque surfaces, and the overlays that fade over them.
#include "gbuffer_write.glsl"
#include "material.glsl"

uniform sampler2D normal_map;

// Meshes have no tangents, so they are found from how the picture runs across the screen. After Schueler,
// "Normal Mapping Without Precomputed Tangents" (2013).
vec3 normal_mapped(vec3 plain)
{
    vec3 across = cross(dFdy(position), plain), along = cross(plain, dFdx(position));
    vec3 right = across * dFdx(first_uv.x) + along * dFdy(first_uv.x);
    vec3 down = across * dFdx(first_uv.y) + along * dFdy(first_uv.y);
    float scale =
        sign(dot(across, dFdx(position))) * inversesqrt(max(max(dot(right, right), dot(down, down)), 1e-30));
    vec3 bump = texture(normal_map, first_uv).xyz * 2.0 - 1.0;
    return safe_normalize((right * bump.x - down * bump.y) * scale + plain * max(bump.z, 0.1));
}

void main()
{
    vec3 plain = facing_normal();
#if defined(NORMAL_MAP)
    vec3 detailed = normal_mapped(plain);
#else
    vec3 detailed = plain;
#endif
    vec4 material = material_at_pixel();
    write_gbuffer(material.rgb, roughness, detailed, plain.y, foliage > 0.0);
#if defined(OVERLAY)
    albedo_out.a = material.a * presence;
#endif
}
