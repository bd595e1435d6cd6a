// The Earth's air, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique" (2020). Lengths are in kilometres.
const float GROUND_RADIUS = 6360.0;
const float AIR_DEPTH = 80.0;
const vec3 RAYLEIGH = vec3(5.8e-3, 13.5e-3, 33.1e-3);
const float MIE = 3.0e-3;
// More red is absorbed than at the paper's three wavelengths: ozone is what makes twilight blue.
const vec3 OZONE = vec3(2.5e-3, 2.1e-3, 0.085e-3);

uniform sampler2D transmittance_lut, multiscattering_lut;

struct Air {
    vec3 rayleigh;
    float mie;
    vec3 extinction;
};

Air air_at(float height)
{
    vec3 rayleigh = RAYLEIGH * exp(-height / 8.0);
    float mie = MIE * exp(-height / 1.2);
    return Air(rayleigh, mie, rayleigh + 1.11 * mie + OZONE * max(1.0 - abs(height - 25.0) / 15.0, 0.0));
}

// Both tables are indexed by height and by `rise`, the sine of the sun's elevation there.
vec2 table_place(float height, float rise)
{
    return vec2(0.5 + 0.5 * sign(rise) * sqrt(abs(rise)), sqrt(max(height, 0.0) / AIR_DEPTH));
}

void table_inputs(vec2 place, out float height, out float rise)
{
    float root = place.x * 2.0 - 1.0;
    rise = root * abs(root);
    height = place.y * place.y * AIR_DEPTH;
}

vec3 sunlight_at(float height, float rise)
{
    return textureLod(transmittance_lut, table_place(height, rise), 0.0).rgb;
}

// The sine of the elevation at which the planet's edge is seen.
float horizon_rise(float height)
{
    return -sqrt(height * (2.0 * GROUND_RADIUS + height)) / (GROUND_RADIUS + height);
}

// How far a ray runs before it leaves the air.
float distance_to_space(float height, float rise)
{
    float along = (GROUND_RADIUS + height) * rise;
    return sqrt(along * along + (AIR_DEPTH - height) * (2.0 * GROUND_RADIUS + AIR_DEPTH + height)) - along;
}
