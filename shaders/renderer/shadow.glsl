// Cascaded shadow maps, with percentage-closer filtering: for each sun that casts, a layer to each cascade.
#include "frame.glsl"
#include "terrain_shadow.glsl"

#if defined(SHADOWS)
uniform sampler2DArrayShadow shadow_map;

#if defined(SQUALL_FLAT_UNIFORMS) && QUALITY == 0 // There is no room for more.
flat in Cascade cascades[2];
#else
#define cascades stored_cascades
#endif

const int CASCADES = QUALITY + 2;
const int SHADOW_TAPS = QUALITY == 0 ? 1 : QUALITY == 1 ? 4 : 10;
const float PENUMBRA_METRES = 0.035, PENUMBRA_TEXELS = 1.2, NORMAL_BIAS_TEXELS = 1.3;
const float CASCADE_BLEND = 0.15, SHADOW_FADE = 0.2; // Shares of a cascade's reach.

float cascaded_shadow(int sun, vec3 position, vec3 normal)
{
    float noise = interleaved_gradient_noise(gl_FragCoord.xy);
    float metres = length(position) * (QUALITY == 0 ? 1.0 : 1.0 + CASCADE_BLEND * noise);
    float texel = cascades[0].texel;
    float layer = float(sun * CASCADES);
    mat3x4 to_map = cascades[sun * CASCADES].to_map;
    for (int cascade = 1; cascade < CASCADES; cascade++) {
        if (metres > cascades[cascade - 1].reach) {
            texel = cascades[cascade].texel;
            layer = float(sun * CASCADES + cascade);
            to_map = cascades[sun * CASCADES + cascade].to_map;
        }
    }
    // The taps spread over a penumbra, and start far enough off the surface to clear it.
    float spread = SHADOW_TAPS == 1 ? 0.0 : max(PENUMBRA_TEXELS * texel, PENUMBRA_METRES);
    vec3 lifted =
        position + normal * (NORMAL_BIAS_TEXELS * texel + spread) + frame.sun_direction[sun] * texel;
    vec3 at = vec4(lifted, 1.0) * to_map;
    vec2 spoke = on_circle(noise * TAU) * spread / (texel * float(textureSize(shadow_map, 0).x));
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++, spoke = GOLDEN_ROTATION * spoke)
        lit += texture(shadow_map, vec4(at.xy + spoke * vogel_radius(tap, SHADOW_TAPS), layer, at.z));
    float faded = metres / cascades[CASCADES - 1].reach / SHADOW_FADE + (1.0 - 1.0 / SHADOW_FADE);
    return mix(lit / float(SHADOW_TAPS), sun == 0 ? terrain_shadow(position) : 1.0, saturate(faded));
}
#endif

// 1 in full sun. `open_sky` stands in where a light has no shadow map.
float sun_shadow(int sun, vec3 position, vec3 normal, float open_sky)
{
#if defined(SECOND_SHADOW)
    if (sun < 2)
        return cascaded_shadow(sun, position, normal);
#elif defined(SHADOWS)
    if (sun < 1)
        return cascaded_shadow(sun, position, normal);
#endif
    return open_sky;
}
