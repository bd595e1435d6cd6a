// Rings that raindrops make, on puddles and on water, and the light that waves focus beneath them.
#include "frame.glsl"

// The slope of the rings in a grid of unit cells, each of which has one drop at a time.
vec2 ripples_in_cells(vec2 at)
{
    const float DROPS_PER_SECOND = 1.3, WIDEST = 0.28, SHARPNESS = 14.0, DRIZZLE_SHARE = 0.3; // Of the cells.
    vec2 cell = mod(floor(at), 64.0);
    vec3 chance = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yzz) * chance.zyx);
    vec2 from_drop = fract(at) - 0.35 - 0.3 * chance.xy;
    float age = fract(frame.wrapped_seconds * DROPS_PER_SECOND + chance.z);
    float radius = length(from_drop) + 1e-4;
    float wave = clamp((radius - WIDEST * age) * SHARPNESS, -1.0, 1.0);
    float falling = step(fract(chance.x * 37.0), DRIZZLE_SHARE + frame.rain);
    return from_drop / radius * (wave * square(1.0 - wave * wave) * (1.0 - age) * falling);
}

// Rings that would be finer than the pixels are left out.
vec2 rain_ripples(vec3 position)
{
    vec2 ground = wrapped_ground(position);
    vec2 slope = ripples_in_cells(ground * 2.0);
#if QUALITY > 0
    slope += ripples_in_cells(ground.yx * 3.0 + 0.37).yx + ripples_in_cells(ground * 1.5 + 17.61);
#endif
    return slope * saturate(frame.rain * 8.0) * saturate(1.3 - length(position) * frame.pixel.y * 40.0);
}

// About 1 on average.
float caustics(vec3 position)
{
    const float REPEAT_METRES = 8.0, DARKEST = 0.6, BRIGHT_LINES = 2.0, SHARPNESS = 4.0;
    vec2 at = wrapped_ground(position) / REPEAT_METRES;
    float one = textureLod(noise_map, at + frame.wrapped_seconds * vec2(0.017, 0.009), 0.0).a;
    float other = textureLod(noise_map, at.yx - frame.wrapped_seconds * vec2(0.013, 0.019), 0.0).a;
    return DARKEST + BRIGHT_LINES * square(square(saturate(1.0 - abs(one - other) * SHARPNESS)));
}
