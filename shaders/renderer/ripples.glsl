// Rings that raindrops make, on puddles and on water, and the light that waves focus beneath them.
#include "frame.glsl"

// The slope of the rings in a grid of unit cells, each of which has one drop a second.
vec2 rings_in_cells(vec2 place)
{
    vec2 cell = mod(floor(place), 64.0);
    vec3 chance = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yzz) * chance.zyx);
    vec2 from_drop = fract(place) - 0.35 - 0.3 * chance.xy;
    float age = fract(frame.wrapped_seconds * 1.3 + chance.z);
    float radius = length(from_drop) + 1e-4;
    float wave = clamp((radius - 0.28 * age) * 14.0, -1.0, 1.0);
    float falling = step(fract(chance.x * 37.0), 0.3 + frame.rain);
    return from_drop / radius * (wave * square(1.0 - wave * wave) * (1.0 - age) * falling);
}

// Rings that would be finer than the pixels are left out.
vec2 rain_rings(vec3 position)
{
    vec2 place = frame.wrapped_eye.xz + position.xz;
    vec2 slope = rings_in_cells(place * 2.0);
#if QUALITY > 0
    slope += rings_in_cells(place.yx * 3.0 + 0.37).yx + rings_in_cells(place * 1.5 + 17.61);
#endif
    return slope * saturate(frame.rain * 8.0) * saturate(1.3 - length(position) * frame.pixel.y * 40.0);
}

// About 1 on average.
float caustics(vec3 position)
{
    vec2 place = (frame.wrapped_eye.xz + position.xz) * 0.125;
    float one = textureLod(noise_map, place + frame.wrapped_seconds * vec2(0.017, 0.009), 0.0).a;
    float other = textureLod(noise_map, place.yx - frame.wrapped_seconds * vec2(0.013, 0.019), 0.0).a;
    return 0.6 + 2.0 * square(square(saturate(1.0 - abs(one - other) * 4.0)));
}
