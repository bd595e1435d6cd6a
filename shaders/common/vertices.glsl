// For vertex shaders that need no vertex data.

// This corner of one triangle that covers the viewport, within which the result runs 0..1.
vec2 fullscreen_uv()
{
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
}

// This corner of a billboard or other quad of two triangles, 0 or 1 each way.
vec2 quad_corner()
{
    int corner = gl_VertexID % 6;
    corner = corner < 3 ? corner : corner - 2;
    return vec2(corner & 1, corner >> 1);
}
