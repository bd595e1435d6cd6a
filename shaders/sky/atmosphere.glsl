// The Earth's air, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique" (2020). Lengths are in kilometres, and `mu` is the sine of an elevation.
#include "../common/maths.glsl"

const float GROUND_RADIUS = 6360.0, AIR_DEPTH = 80.0;
const float RAYLEIGH_SCALE_HEIGHT = 8.0, MIE_SCALE_HEIGHT = 1.2, OZONE_HEIGHT = 25.0, OZONE_HALF_WIDTH = 15.0;
const vec3 RAYLEIGH_SCATTERING = vec3(5.8e-3, 13.5e-3, 33.1e-3); // Per kilometre, as are the next.
const float MIE_SCATTERING = 3.0e-3, MIE_EXTINCTION = 1.11 * MIE_SCATTERING;
// More red is absorbed than at the paper's three wavelengths: ozone is what makes twilight blue.
const vec3 OZONE_ABSORPTION = vec3(2.5e-3, 2.1e-3, 0.085e-3);
const float TINT_HEIGHT = 1.2; // From which the colour of a sun's disc and flare is judged.

uniform sampler2D transmittance_lut, multiscattering_lut;

struct Medium {
    vec3 rayleigh;
    float mie;
    vec3 extinction;
};

Medium medium_at(float height)
{
    vec3 rayleigh = RAYLEIGH_SCATTERING * exp(-height / RAYLEIGH_SCALE_HEIGHT);
    float dust = exp(-height / MIE_SCALE_HEIGHT);
    float ozone = max(1.0 - abs(height - OZONE_HEIGHT) / OZONE_HALF_WIDTH, 0.0);
    return Medium(rayleigh, MIE_SCATTERING * dust,
                  rayleigh + MIE_EXTINCTION * dust + OZONE_ABSORPTION * ozone);
}

// Both LUTs are indexed by height and by the sun's elevation there.
vec2 lut_uv(float height, float mu)
{
    return vec2(0.5 + 0.5 * sign(mu) * sqrt(abs(mu)), sqrt(max(height, 0.0) / AIR_DEPTH));
}

void lut_parameters(vec2 uv, out float height, out float mu)
{
    float root = uv.x * 2.0 - 1.0;
    mu = root * abs(root);
    height = uv.y * uv.y * AIR_DEPTH;
}

vec3 transmittance_to_sun(float height, float mu)
{
    return textureLod(transmittance_lut, lut_uv(height, mu), 0.0).rgb;
}

// Where the planet's edge is seen.
float horizon_mu(float height)
{
    return -sqrt(height * (2.0 * GROUND_RADIUS + height)) / (GROUND_RADIUS + height);
}

// How far a ray runs before it leaves the air.
float distance_to_space(float height, float mu)
{
    float along = (GROUND_RADIUS + height) * mu;
    return sqrt(along * along + (AIR_DEPTH - height) * (2.0 * GROUND_RADIUS + AIR_DEPTH + height)) - along;
}
