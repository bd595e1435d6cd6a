// The G-buffer: what the geometry leaves in each pixel for the lighting. Colours stay sRGB until then, which
// keeps their darks in eight bits and spares decoding every texture fetch.
//
//   albedo   colour, roughness
//   normal   the normal; and 0..0.5 for how level the ground is, or 1 for foliage
layout(location = 0) out vec4 albedo_out;
layout(location = 1) out vec4 normal_out;

// `upward` is the y of the normal before any map bends it.
void write_gbuffer(vec3 color, float roughness, vec3 normal, float upward, bool foliage)
{
    const float LEVEL_FROM = 0.97, LEVEL_EDGE = 22.0;
    albedo_out = vec4(color, roughness);
    normal_out =
        vec4(normal * 0.5 + 0.5, foliage ? 1.0 : clamp((upward - LEVEL_FROM) * LEVEL_EDGE, 0.0, 0.5));
}
