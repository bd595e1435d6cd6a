// The G-buffer: what the geometry leaves in each pixel for the lighting. Colours stay sRGB until then, which
// keeps their darks in eight bits. A third target would cost a software renderer dearly, so channels are
// shared.
//
//   albedo   colour, roughness
//   normal   the normal, whose length falls to a half as it is occluded; and the kind of surface:
//            from 0 for metal, by 0.2 for what is not, to 0.4 for level ground; or 1 for foliage
layout(location = 0) out vec4 albedo_out;
layout(location = 1) out vec4 normal_out;

const float FOLIAGE_KIND = 1.0;

// `upward` is the y of the normal before any map bends it. No puddle stands on metal.
float solid_kind(float upward, float metalness)
{
    const float LEVEL_FROM = 0.97, LEVEL_EDGE = 44.0, METAL_EDGE = 10.0;
    float level = clamp(min((upward - LEVEL_FROM) * LEVEL_EDGE, 1.0 - METAL_EDGE * metalness), 0.0, 1.0);
    return 0.2 + 0.2 * (level - metalness);
}

void write_gbuffer(vec3 color, float roughness, vec3 normal, float occlusion, float kind)
{
    albedo_out = vec4(color, roughness);
    normal_out = vec4(normal * (0.25 + 0.25 * occlusion) + 0.5, kind);
}
