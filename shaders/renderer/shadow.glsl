// Sunlight past the shadow maps: for each sun that casts, a layer to each cascade.
#include "frame.glsl"

#if defined(SHADOWS)
uniform sampler2DArrayShadow shadow_map;

#if defined(SQUALL_FLAT_UNIFORMS) && QUALITY == 0 // There is no room for more.
flat in Cascade cascades[2];
#else
#define cascades stored_cascades
#endif

const int CASCADES = QUALITY + 2;
const int SHADOW_TAPS = QUALITY == 0 ? 1 : QUALITY == 1 ? 4 : 10;

float past_shadow_map(int sun, vec3 position, vec3 normal)
{
    float noise = grain(gl_FragCoord.xy);
    float metres = length(position) * (QUALITY == 0 ? 1.0 : 1.0 + 0.15 * noise);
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
    float spread = SHADOW_TAPS == 1 ? 0.0 : max(1.2 * texel, 0.035);
    vec3 lifted = position + normal * (1.3 * texel + spread) + frame.sun_direction[sun] * texel;
    vec3 place = vec4(lifted, 1.0) * to_map;
    vec2 turn =
        vec2(cos(noise * TURN), sin(noise * TURN)) * spread / (texel * float(textureSize(shadow_map, 0).x));
    float lit = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 offset = turn * sqrt((float(tap) + 0.5) / float(SHADOW_TAPS));
        lit += texture(shadow_map, vec4(place.xy + offset, layer, place.z));
        turn = GOLDEN_TURN * turn;
    }
    return mix(lit / float(SHADOW_TAPS), 1.0, saturate(metres / cascades[CASCADES - 1].reach * 5.0 - 4.0));
}
#endif

// `open_sky` stands in where a light has no shadow map.
float sunlit(int sun, vec3 position, vec3 normal, float open_sky)
{
#if defined(SECOND_SHADOW)
    if (sun < 2)
        return past_shadow_map(sun, position, normal);
#elif defined(SHADOWS)
    if (sun < 1)
        return past_shadow_map(sun, position, normal);
#endif
    return open_sky;
}
