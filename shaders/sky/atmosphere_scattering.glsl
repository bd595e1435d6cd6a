// The light that the air sends along a ray, after Hillaire, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique" (2020). A white surface that faces the sun above the air shows 1.
//
// That paper takes light that has scattered already to come evenly from all sides. In twilight nearly all of
// it comes from the glow over the sun, and it is all that lights the Earth's shadow. So a second LUT holds
// its moments, which are all that Rayleigh's phase function asks of it.
#include "atmosphere.glsl"

// By the sun's elevation and by height. The first holds the fourth root of the mean radiance, which halves
// with each degree of twilight. The second holds the means of xx, yy, xy and x over the directions from which
// it comes, where x is level and toward the sun, and y is up.
uniform sampler2D multiscattering_lut, anisotropy_lut;

const float DARKEST_ROOT = -0.48; // The signed root of the lowest mu in those LUTs.
const float MIE_G = 0.8;

vec2 multiscattering_uv(float height, float mu)
{
    return vec2((sign(mu) * sqrt(abs(mu)) - DARKEST_ROOT) / (1.0 - DARKEST_ROOT), sqrt(height / AIR_DEPTH));
}

vec4 mean_skylight(vec2 uv)
{
    vec4 root = textureLod(multiscattering_lut, uv, 0.0);
    return (root * root) * (root * root);
}

// Even scattering is 1. With no anisotropy it is Rayleigh's phase function.
float cornette_shanks(float cosine, float g)
{
    return 1.5 * (1.0 + cosine * cosine) / (2.0 + g * g) * henyey_greenstein(cosine, g);
}

// Over `span` kilometres from a height. `mie_g` is the haze's anisotropy for sunlight.
vec4 in_scattering(float height, vec3 direction, vec3 sun, float span, float steps, float mie_g,
                   out vec4 transmittance)
{
    // Of the phase functions' Legendre series. The haze's is damped, as it is cut short.
    const float RAYLEIGH_QUADRUPOLE = 0.5, MIE_DIPOLE = 1.8, MIE_QUADRUPOLE = 1.8, MIE_LEAST = 0.15;
    float cosine = dot(direction, sun);
    vec2 phases = 0.25 * vec2(cornette_shanks(cosine, 0.0), cornette_shanks(cosine, mie_g));
    float x = dot(direction, safe_normalize(vec3(sun.x, 0.0, sun.z))), y = direction.y;
    float zz = 1.0 - x * x - y * y;

    vec4 light = vec4(0.0);
    transmittance = vec4(1.0);
    for (float t = 0.5 / steps; t < 1.0; t += 1.0 / steps) {
        vec3 position = vec3(0.0, GROUND_RADIUS + height, 0.0) + direction * span * t * t;
        float radius = length(position), up = max(radius - GROUND_RADIUS, 0.0);
        float mu = dot(position, sun) / radius;
        Medium air = medium_at(up);
        vec4 single = spectrum_of_sun(up, mu) * (air.rayleigh * phases.x + air.mie * phases.y);

        vec2 uv = multiscattering_uv(up, mu);
        vec4 moments = textureLod(anisotropy_lut, uv, 0.0);
        float quadrupole = 1.5 * (zz + dot(moments.xyz, vec3(x * x - zz, y * y - zz, 2.0 * x * y))) - 0.5;
        float mie_phase = max(1.0 + MIE_DIPOLE * moments.w * x + MIE_QUADRUPOLE * quadrupole, MIE_LEAST);
        vec4 multiple = mean_skylight(uv) *
                        (air.rayleigh * (1.0 + RAYLEIGH_QUADRUPOLE * quadrupole) + air.mie * mie_phase);

        vec4 depth = air.extinction * span * 2.0 * t / steps, kept = exp(-depth);
        light += transmittance * (single + multiple) * (1.0 - kept) / air.extinction;
        transmittance *= kept;
    }
    return light;
}
