#version 330 core
// Noise that tiles. The flat kind holds, in turn: the coverage of cumulus, billows, and two unrelated
// fractals. The SOLID kind holds billows in three dimensions, a slice at a time.
#include "../common/hash.glsl"
#include "../common/maths.glsl"
in vec2 uv;
out vec4 result;

uniform float slice;

#ifdef SOLID
const int NEIGHBOURS = 27;
#else
const int NEIGHBOURS = 9;
#endif

// Worley, "A Cellular Texture Basis Function" (1996), as rounded humps with creases between them. Its
// mean is about 0.
float worley(vec3 at, float cells, int seed)
{
    at *= cells;
    float nearest = 9.0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        vec3 cell = floor(at) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        vec3 to = cell + hash3(ivec3(mod(cell, cells)) + ivec3(0, 0, seed * 64)) - at;
#ifndef SOLID
        to.z = 0.0;
#endif
        nearest = min(nearest, dot(to, to));
    }
    return (NEIGHBOURS == 9 ? 0.43 : 0.53) - mix(sqrt(nearest), nearest + 0.23, 0.5);
}

float worley_fbm(vec3 at, float cells, int octaves, float persistence, int seed)
{
    float sum = 0.0;
    for (float weight = 1.0; octaves > 0; octaves--, cells = cells * 2.0 + 1.0, weight *= persistence)
        sum += weight * worley(at, cells, seed + octaves);
    return sum;
}

// Three unrelated fractals of gradient noise.
vec3 perlin_fbm(vec2 at, float cells, int octaves, float persistence)
{
    vec3 sum = vec3(0.0);
    for (float weight = 1.0; octaves > 0; octaves--, cells *= 2.0, weight *= persistence) {
        vec2 inside = fract(at * cells);
        vec2 eased = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
        for (int i = 0; i < 4; i++) {
            vec2 corner = vec2(i & 1, i >> 1);
            vec3 angle = TAU * hash3(ivec3(mod(floor(at * cells) + corner, cells), cells));
            vec2 share = mix(1.0 - eased, eased, corner);
            vec2 from = inside - corner;
            sum += weight * share.x * share.y * (cos(angle) * from.x + sin(angle) * from.y);
        }
    }
    return sum;
}

void main()
{
#ifdef SOLID
    result = vec4(0.5 + 0.8 * worley_fbm(vec3(uv, slice), 4.0, 3, 0.45, 0));
#else
    const float CUMULUS_CELLS = 9.0, BILLOW_CELLS = 12.0, WARP = 0.012; // To a repeat; in repeats.
    vec3 fractal = perlin_fbm(uv, 4.0, 7, 0.56);
    vec3 warped = vec3(uv + fractal.yz * WARP, 0.0);
    float coverage = 0.22 * fractal.x + 0.52 * worley_fbm(warped, CUMULUS_CELLS, 4, 0.5, 0);
    result = 0.5 + vec4(coverage, 0.72 * worley_fbm(warped, BILLOW_CELLS, 4, 0.52, 8), 0.55 * fractal.yz);
#endif
}
