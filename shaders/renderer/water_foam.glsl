// Foam: whitecaps, the wakes of rollers, and the wash around whatever stands in the water.
#include "waves.glsl"

// How much there is, from 0 to about 1. `depth` is metres to what lies under the surface.
// `whitecaps` is 0 in a gentle breeze, and 1 in a gale.
float foam_amount(Sea sea, float depth, float whitecaps)
{
    // The highest waves break. Their foam starts at the front of the crest, and thins out behind it.
    const float RAREST = 3.3, COMMONEST = 1.55; // The least height of those, in deviations.
    float age = fract(0.09 - atan(sea.crest.y, sea.crest.x + 1e-6) / TAU);
    float excess = length(sea.crest) - mix(RAREST, COMMONEST, whitecaps);
    float breaking = smoothstep(0.0, 0.9, excess) * saturate(whitecaps * 8.0) * saturate(age * 16.0) *
                     (1.0 - age) * (0.3 + 0.9 * exp(-6.0 * age));
    float roller = sea.breaker *
                   (0.2 + saturate(sea.wake * 25.0) * (1.0 - sea.wake) * (0.2 + 0.8 * exp(-5.0 * sea.wake)));
    float wash = 0.8 * square(saturate(1.0 - depth / (0.04 + 0.3 * sea_height)));
    float lively = smoothstep(0.0, 0.4, sea_height);
    return max(breaking + 0.13 * whitecaps * whitecaps,
               max(roller, wash) * (0.55 * lively + 0.45 * saturate(sea_height / 1.5)));
}

// The share of the surface that it covers. As it thins, holes open in it until only a lace is left.
// `footprint` is the metres that a pixel spans.
float foam_cover(Sea sea, float amount, float footprint)
{
    vec2 ground = frame.wrapped_eye.xz + sea.water;
    vec4 broad = texture(noise_map, ground * (27.0 / 1024.0));
    vec4 fine = texture(noise_map, (ground.yx + broad.ba) * (150.0 / 1024.0));
    float lace = 0.4 * abs(broad.a - 0.5) * 4.0 + 0.6 * abs(fine.a - 0.5) * 4.0;
#if QUALITY > 0
    lace += 0.8 * (texture(noise_map, ground * (700.0 / 1024.0)).a - 0.5);
#endif
    amount *= 0.1 + 1.8 * broad.b;
    // From afar the holes blur, and the noise's own average would lose them.
    float near = saturate((amount * 1.3 - lace) * 2.2) * saturate(amount * 2.2);
    return mix(near, smoothstep(0.12, 0.85, amount), smoothstep(0.03, 0.35, footprint));
}
