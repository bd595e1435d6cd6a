// The weather field, and the shapes of its clouds. It mirrors base/weather_field.c, so that what is drawn
// is what a sample reports. Places are metres east and south of the eye; heights are above ground level.
#include "uniforms.glsl"

const int CONVECTIVE = 0, LOW = 1, MIDDLE = 2, HIGH = 3, AIR = 4;
const float EARTH_RADIUS = 6.36e6; // Metres.
const float MAP_KNEE = 12e3;       // Metres from its centre within which half of the weather map lies.
const float NOISE_RANGE = 6.0;     // Standard deviations across a texel's values.
const float PENUMBRA = 0.35;       // In standard deviations.

uniform sampler2DArray weather_map;
uniform sampler2D cloud_coverage;
uniform vec4 even_field[5];     // In place of the map, where the weather is the same everywhere.
uniform vec4 cloud_mappings[4]; // Repeats at the eye, repeats to a metre, and the share of the second fields.
uniform vec4 cloud_traits[4];   // The share of round cells, and of light stopped, each at forms 0 and 1.
uniform vec2 eye_in_map;
uniform float eye_height;

// A family's layer is (cover, base, top, form). The air's is (precipitation, its top, fog per km, its top).
#define cover_of(layer) layer.x
#define base_of(layer) layer.y
#define top_of(layer) layer.z
#define form_of(layer) layer.w

vec4 field_at(int family, vec2 place)
{
#ifdef VARIED
    place += eye_in_map;
    return textureLod(weather_map, vec3(0.5 + 0.5 * place / (abs(place) + MAP_KNEE), float(family)), 0.0);
#else
    return even_field[family];
#endif
}

// Of a position from the eye. The ground curves away.
float height_of(vec3 position)
{
    return eye_height + position.y + dot(position.xz, position.xz) / (2.0 * EARTH_RADIUS);
}

// In x, positive where there is cloud; in y, the noise alone. Both are in standard deviations.
vec2 cloud_body(vec4 mapping, vec4 traits, vec4 layer, vec2 place)
{
    vec4 noise = (textureLod(cloud_coverage, mapping.xy + place * mapping.z, 0.0) - 0.5) * NOISE_RANGE;
    float cellular = mix(traits.x, traits.y, form_of(layer)), excess = 2.0 * cover_of(layer) - 1.0;
    vec4 weights = vec2(1.0 - mapping.w, mapping.w).xyxy * vec2(cellular, 1.0 - cellular).xxyy;
    float value = dot(noise, weights) * inversesqrt(dot(weights, weights));
    return vec2(value + excess * (1.3 + 1.9 * square(square(excess))), value);
}
