// Three steady random numbers, 0..1, for a cell of a lattice. After pcg3d in Jarzynski and Olano, "Hash
// Functions for GPU Rendering" (2020).
vec3 hash3(ivec3 cell)
{
    uvec3 bits = uvec3(cell) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> 16u;
    bits.x += bits.y * bits.z;
    bits.y += bits.z * bits.x;
    bits.z += bits.x * bits.y;
    return vec3(ivec3(bits >> 8u)) / 16777216.0;
}
