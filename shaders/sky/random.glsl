// Steady random numbers for the cells of a lattice, after Jarzynski and Olano's PCG hash.
vec3 cell_random(ivec3 cell)
{
    uvec3 bits = uvec3(cell) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> 16u;
    bits.x += bits.y * bits.z;
    bits.y += bits.z * bits.x;
    bits.z += bits.x * bits.y;
    return vec3(ivec3(bits >> 8u)) / 16777216.0;
}
