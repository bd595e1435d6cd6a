#version 330 core
// Gives each froxel the sum of its column from the eye up to it, in two steps. The first adds along each row
// of eight tiles, and blends two by two columns. The second adds the totals of the rows before.
in vec2 uv;
out vec4 result;

uniform sampler2D froxels;
uniform vec2 tiles; // Across and up.
uniform bool along_rows;

void main()
{
    vec2 tile = floor(uv * tiles), size = vec2(textureSize(froxels, 0));
    vec2 at = along_rows ? uv + 0.5 / size : uv;
    vec2 earlier = along_rows ? at : vec2(at.x + (tiles.x - 1.0 - tile.x) / tiles.x, at.y);
    vec2 back = (along_rows ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) / tiles;
    result = textureLod(froxels, at, 0.0);
    for (float left = along_rows ? tile.x : tile.y; left > 0.0; left--)
        result += textureLod(froxels, earlier - back * left, 0.0);
}
