// The Earth's air, with the figures of Bruneton, "Precomputed Atmospheric Scattering: a New Implementation"
// (2017). Lengths are in kilometres, and `mu` is the sine of an elevation. A vec4 is a spectrum, at 440, 510,
// 570 and 630 nm: red, green and blue alone would make noon cyan and twilight purple.
#include "../common/maths.glsl"

const float GROUND_RADIUS = 6360.0, AIR_DEPTH = 60.0;
const float RAYLEIGH_SCALE_HEIGHT = 8.0, MIE_SCALE_HEIGHT = 1.2, OZONE_HEIGHT = 25.0, OZONE_HALF_WIDTH = 15.0;
const vec4 RAYLEIGH_SCATTERING =
    vec4(33.1e-3, 18.34e-3, 11.75e-3, 7.875e-3);                            // Per kilometre, as are the next.
const vec4 OZONE_ABSORPTION = vec4(0.085e-3, 0.861e-3, 2.511e-3, 1.728e-3); // 300 Dobson units.
const float MIE_EXTINCTION = 4.44e-3, MIE_ALBEDO = 0.9;
const float TINT_HEIGHT = 1.2; // From which the colour of a sun's disc and flare is judged.

uniform float haze; // A multiple of MIE_EXTINCTION.
uniform sampler2D transmittance_lut;

// The weights are a quadrature of the CIE's colour matching functions: by least squares, they give linear
// sRGB for white light that any depth of this air has scattered or absorbed.
vec3 rgb_from_spectrum(vec4 spectrum)
{
    const mat4x3 WEIGHTS = mat4x3(0.0704, -0.1006, 0.8996, -0.3885, 0.5668, 0.2572, 0.5104, 0.589, -0.1386,
                                  0.8077, -0.0552, -0.0182);
    return max(WEIGHTS * spectrum, 0.0);
}

struct Medium {
    vec4 rayleigh;
    float mie;
    vec4 extinction;
};

Medium medium_at(float height)
{
    vec4 rayleigh = RAYLEIGH_SCATTERING * exp(-height / RAYLEIGH_SCALE_HEIGHT);
    float mie = haze * MIE_EXTINCTION * exp(-height / MIE_SCALE_HEIGHT);
    float ozone = max(1.0 - abs(height - OZONE_HEIGHT) / OZONE_HALF_WIDTH, 0.0);
    return Medium(rayleigh, MIE_ALBEDO * mie, rayleigh + mie + OZONE_ABSORPTION * ozone);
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

// The transmittance LUT runs from the planet's edge to the zenith, and from the ground to space. Both are
// square roots, for detail where the light changes fastest.
vec4 spectrum_of_sun(float height, float mu)
{
    const float PENUMBRA = 0.008; // Half its width, in mu.
    height = max(height, 0.0);
    float horizon = horizon_mu(height);
    vec2 uv = sqrt(vec2(max(mu - horizon, 0.0) / (1.0 - horizon), height / AIR_DEPTH));
    return textureLod(transmittance_lut, uv, 0.0) * smoothstep(-PENUMBRA, PENUMBRA, mu - horizon);
}

vec3 transmittance_to_sun(float height, float mu)
{
    return rgb_from_spectrum(spectrum_of_sun(height, mu));
}
