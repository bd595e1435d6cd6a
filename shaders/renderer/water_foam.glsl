// Foam: whitecaps, the wakes of rollers, and the wash around whatever stands in the water.
// An amount of it runs from 0 to about 1, where it covers all.
#include "waves.glsl"

// It starts at the front of a crest, and thins out behind. `age` is the turns since then.
float foam_trail(float age)
{
    return smoothstep(0.0, 0.08, age) * (1.0 - age * age) * (0.42 + 0.85 * exp(-7.0 * age));
}

// The highest waves break. `gale` is 0 in a gentle breeze, and 1 in a gale.
float whitecaps(Sea sea, float gale)
{
    const float RAREST = 2.6, COMMONEST = 1.1; // The least height of those, in deviations.
    float age = fract(0.1 - atan(sea.crest.y, sea.crest.x + 1e-6) / TAU);
    // Gusts pick among them, or the few long waves that show from afar would break in rows.
    vec2 ground = frame.wrapped_eye.xz + sea.water;
    float gust = textureLod(noise_map, ground / 1024.0 + frame.wrapped_seconds * 0.002, 0.0).a;
    float excess = length(sea.crest) * (0.35 + 1.25 * gust) - mix(RAREST, COMMONEST, gale);
    return smoothstep(-0.3, 1.0, excess) * saturate(gale * 8.0) * foam_trail(age) + 0.08 * gale * gale;
}

// `depth` is metres to what lies under the surface.
float shore_foam(Sea sea, float depth)
{
    float roller = sea.breaker * (0.08 + 0.75 * foam_trail(sea.wake));
    float wash = 0.7 * square(saturate(1.0 - depth / (0.05 + 0.12 * sea_height)));
    return max(roller, wash) * (0.6 * smoothstep(0.0, 0.4, sea_height) + 0.4 * saturate(sea_height / 1.5));
}

// Thin lines, which are 0, around holes. From afar they blur to their mean.
float lace_at(vec2 ground, float repeats, float footprint)
{
    const float MEAN = 0.55;
    float mipmap = log2(0.3 * footprint * repeats * float(textureSize(noise_map, 0).x));
    float noise = textureLod(noise_map, ground * repeats, mipmap).a;
    return mix(abs(noise - 0.5) * 4.0, MEAN, smoothstep(0.5, 3.0, mipmap));
}

// The share of the surface that it covers. As it thins, holes open in it until only a lace is left.
float foam_cover(Sea sea, float amount, float footprint)
{
    vec2 ground = frame.wrapped_eye.xz + sea.water;
    vec4 patches = textureLod(noise_map, ground * (13.0 / 1024.0), log2(footprint));
    float lace = 0.38 * lace_at(ground, 29.0 / 1024.0, footprint) +
                 0.4 * lace_at(ground.yx + patches.ba, 110.0 / 1024.0, footprint);
#if QUALITY > 0
    lace += 0.32 * lace_at(ground + patches.ab, 470.0 / 1024.0, footprint);
#else
    lace += 0.18;
#endif
    amount *= saturate(0.9 * patches.b + 1.1 * patches.a - 0.3) * 1.5;
    float cover = saturate((1.1 * amount + 0.14 - lace) * 1.7) * saturate(amount * 3.0);
    return mix(cover, 1.0, 0.25 * saturate(amount * amount)) * (1.0 - 0.2 * lace);
}
