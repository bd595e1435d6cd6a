#version 330 core
// Noise that tiles. The flat kind holds, in turn: where clouds heap up, billows, and two unrelated
// fractals. The SOLID kind holds billows in three dimensions, a slice at a time.
#include "random.glsl"
in vec2 uv;
out vec4 result;

uniform float slice;

#ifdef SOLID
const int NEIGHBOURS = 27;
#else
const int NEIGHBOURS = 9;
#endif

// Worley's noise, as rounded humps with creases between them. Its mean is about 0.
float humps(vec3 place, int cells, int seed)
{
    place *= cells;
    float nearest = 9.0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        vec3 cell = floor(place) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        vec3 to = cell + cell_random(ivec3(mod(cell, float(cells))) + ivec3(0, 0, seed * 64)) - place;
#ifndef SOLID
        to.z = 0.0;
#endif
        nearest = min(nearest, dot(to, to));
    }
    return (NEIGHBOURS == 9 ? 0.43 : 0.53) - mix(sqrt(nearest), nearest + 0.23, 0.5);
}

float billows(vec3 place, int cells, int octaves, float persistence, int seed)
{
    float sum = 0.0;
    for (float weight = 1.0; octaves > 0; octaves--, cells = cells * 2 + 1, weight *= persistence)
        sum += weight * humps(place, cells, seed + octaves);
    return sum;
}

// Three unrelated fractals of gradient noise.
vec3 fractals(vec2 place, int cells, int octaves)
{
    vec3 sum = vec3(0.0);
    for (float weight = 1.0; octaves > 0; octaves--, cells *= 2, weight *= 0.56) {
        vec2 inside = fract(place * cells);
        vec2 eased = inside * inside * inside * (inside * (inside * 6.0 - 15.0) + 10.0);
        for (int i = 0; i < 4; i++) {
            vec2 corner = vec2(i & 1, i >> 1);
            vec3 angle =
                6.2831853 * cell_random(ivec3(mod(floor(place * cells) + corner, float(cells)), cells));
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
    result = vec4(0.5 + 0.8 * billows(vec3(uv, slice), 4, 3, 0.45, 0));
#else
    vec3 fractal = fractals(uv, 4, 7);
    vec3 bent = vec3(uv + fractal.yz * 0.012, 0.0);
    float heaps = 0.22 * fractal.x + 0.52 * billows(bent, 9, 4, 0.5, 0);
    result = 0.5 + vec4(heaps, 0.72 * billows(bent, 12, 4, 0.52, 8), 0.55 * fractal.yz);
#endif
}
