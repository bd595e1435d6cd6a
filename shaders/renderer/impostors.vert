#version 330 core
// A corner of a far tree's card.
#include "impostors.glsl"

layout(location = 0) in vec3 card_position;
layout(location = 1) in vec2 card_shares; // Of the largest scale, and of its chunk's cards; up to 32767.
layout(location = 2) in vec4 card_tint;   // Halved; in alpha, the turns of its heading.

uniform mat4 clip_from_scene;
uniform vec3 forest_origin;
uniform vec3 largest_size; // Half the width, half the height, and the height of the middle above the foot.
uniform vec2 outlines[6];  // For each row of the atlas, as in impostors.c.
uniform vec4 distances;    // Where cards start and finish replacing meshes, start to thin, and end.
uniform vec2 tile_texels_per_pixel; // Were a tile a metre wide and a metre away; and a tile's texels.

out vec2 card_uv; // From its middle.
flat out vec3 right, up, tint;
flat out vec2 tile;        // Between the tiles that show it best.
flat out vec2 row_stretch; // The card's height over that of the tiles below and above.
flat out float mipmap, mesh_presence;

const float SHRINKING_SHARE = 0.12; // Of the draw range, as for meshes.
// In shares of the cards that a thinned forest needs: those from the first rank to the second shrink away.
const float WHOLE_RANK = 1.25, LAST_RANK = 1.5;
const float WIDEST = 3.0, TALLEST = 1.5, SMALLEST_TILE_TEXELS = 4.0;

void main()
{
    vec2 shares = card_shares / 32767.0;
    vec3 size = largest_size * shares.x;
    vec3 middle = forest_origin + card_position, foot = middle - vec3(0.0, size.z, 0.0);
    float metres = length(foot);
    mesh_presence = saturate((distances.y - metres) / (distances.y - distances.x));

    // Those that are left of a thinned forest grow to stand for the rest.
    float thinning = max(metres / distances.z, 1.0);
    float left = saturate((LAST_RANK - shares.y * thinning * thinning) / (LAST_RANK - WHOLE_RANK)) *
                 saturate((1.0 - metres / distances.w) / SHRINKING_SHARE) * float(mesh_presence < 1.0);
    float growth = max(thinning * 0.85, 1.0);
    size *= left * vec3(min(growth, WIDEST), vec2(min(sqrt(growth), TALLEST)));
    middle = foot + vec3(0.0, size.z, 0.0);

    vec3 back = normalize(vec3(1e-3, 0.0, 0.0) - middle);
    right = normalize(vec3(back.z, 0.0, -back.x));
    up = cross(back, right);
    tile = vec2(atan(back.x, back.z) / TAU - card_tint.a + 2.0, asin(saturate(back.y)) * 4.0 / TAU) *
           (TILES - vec2(0.0, 1.0));
    tint = 2.0 * card_tint.rgb;

    vec2 rows = min(floor(tile.y + 0.5 + VIEW_BLEND * vec2(-0.5, 0.5)), TILES.y - 1.0);
    vec2 pitches = rows * TAU / 4.0 / (TILES.y - 1.0);
    vec2 half_heights = size.y * abs(cos(pitches)) + size.x * sin(pitches) + 1e-6;
    vec2 half_sides = vec2(size.x, max(half_heights.x, half_heights.y));
    row_stretch = half_sides.y / half_heights;
    float texels = tile_texels_per_pixel.x * metres / (half_sides.x + half_sides.y + 1e-6);
    mipmap = log2(clamp(texels, 1.0, tile_texels_per_pixel.y / SMALLEST_TILE_TEXELS));
    card_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) - 0.5;
    // It is cut to the outlines of the rows that it shows, which leaves a spruce one triangle.
    vec2 lower = outlines[int(rows.x)], upper = outlines[int(rows.y)], rise = 2.0 * card_uv.y * row_stretch;
    card_uv.x *= max(max(lower.x - lower.y * rise.x, upper.x - upper.y * rise.y), 0.0);
    vec2 corner = 2.0 * card_uv * half_sides;
    // Slid along the line of sight to the tree's near side, where the slope that it stands on cannot cut it.
    float nearer = 1.0 - min(size.x / metres, 0.5);
    gl_Position = clip_from_scene * vec4((middle + right * corner.x + up * corner.y) * nearer, 1.0);
}
