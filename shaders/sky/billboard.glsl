// For shaders that make their own quads: which corner this vertex is, 0 or 1 each way, of two triangles.
vec2 quad_corner()
{
    int corner = gl_VertexID % 6;
    corner = corner < 3 ? corner : corner - 2;
    return vec2(corner & 1, corner >> 1);
}
