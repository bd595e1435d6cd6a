#include "maths.glsl"

// The slope of the rings in a grid of unit cells, each of which has one drop at a time.
vec2 ripples_in_cells(vec2 at, float seconds, float rain)
{
    const float DROPS_PER_SECOND = 1.3, WIDEST = 0.28, SHARPNESS = 14.0, DRIZZLE_SHARE = 0.3; // Of the cells.
    vec2 cell = mod(floor(at), 64.0);
    vec3 chance = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    chance += dot(chance, chance.yxz + 33.33);
    chance = fract((chance.xxy + chance.yzz) * chance.zyx);
    vec2 from_drop = fract(at) - 0.35 - 0.3 * chance.xy;
    float age = fract(seconds * DROPS_PER_SECOND + chance.z);
    float radius = length(from_drop) + 1e-4;
    float wave = clamp((radius - WIDEST * age) * SHARPNESS, -1.0, 1.0);
    float falling = step(fract(chance.x * 37.0), DRIZZLE_SHARE + rain);
    return from_drop * (wave * square(1.0 - wave * wave) * (1.0 - age) * falling / radius);
}
