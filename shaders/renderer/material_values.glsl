// A material's numbers. It mirrors squall_material_values.
uniform vec4 material_values[23];

#define material_color material_values[0]  // sRGB. A cut-out's alpha is scaled for a cut-off of one half.
#define material_finish material_values[1] // Roughness, metalness, and 1 for foliage.
#define material_transmission material_values[1].w
#define material_specular material_values[2] // In alpha, 1 if it takes the place of metalness.
#define material_emissive material_values[3].rgb
#define material_glow material_values[3].a
// The weights of: multiplying, adding, mixing by alpha, and multiplying alphas.
#define layer_combine(layer) material_values[4 + (layer)]

// Pictures 0 to 2 are the layers.
const int NORMAL_PICTURE = 3, OCCLUSION_PICTURE = 4, FINISH_PICTURE = 5, TRANSMISSION_PICTURE = 6;
const int EMISSIVE_PICTURE = 7;

// From a vertex's two sets of coordinates.
vec2 picture_uv(int picture, vec4 uvs)
{
    vec4 turn = material_values[7 + 2 * picture], place = material_values[8 + 2 * picture];
    return mat2(turn.xy, turn.zw) * (place.z > 0.0 ? uvs.zw : uvs.xy) + place.xy;
}

// How far a map counts: 0 for one that is absent.
float picture_weight(int picture)
{
    return material_values[8 + 2 * picture].w;
}
