// What a model's vertex shader hands to material.glsl.
#include "material_values.glsl"

out vec4 color, finish, tangent, map_uvs;
out vec2 first_uv, second_uv, third_uv;
flat out vec3 instance_color;
flat out float presence;

// `tint` is the instance's sRGB, and how much is left of one that is fading out. The tangent is the world's.
void pass_material(vec4 vertex_color, vec4 uvs, vec4 vertex_tangent, vec4 tint)
{
    color = vertex_color * material_color * vec4(tint.rgb, 1.0);
    finish = material_finish;
    tangent = vertex_tangent;
    map_uvs = uvs;
    first_uv = picture_uv(0, uvs);
    second_uv = picture_uv(1, uvs);
    third_uv = picture_uv(2, uvs);
    instance_color = tint.rgb;
    presence = tint.a;
}
