/* Rocks. A boulder is a ball with slices taken off it, which gives the broad facets of real stone. */
#include "parts.h"

enum { SLICES = 22, MOST_SIDES = 16 };
enum { FIELD_STONE = 0xd4d4cc };

static squall_vec3 boulder_point(squall_vec3 out, squall_vec3 radii, int seed)
{
    double reach = 1.1;
    for (int i = 0; i < SLICES; i++) {
        squall_vec3 slice =
            squall_direction((float)forge_vary(i, seed, 0, 360), (float)forge_vary(i, seed + 50, -30, 85));
        double facing = squall_vec3_dot(slice, out);
        if (facing > 0)
            reach = fmin(reach, forge_vary(i, seed + 100, 0.68, 0.98) / facing);
    }
    return xyz(out.x * reach * radii.x, out.y * reach * radii.y, out.z * reach * radii.z);
}

static void draw_boulder(forge_pen pen, squall_vec3 radii, int seed)
{
    static const int sides_at[] = {MOST_SIDES, 8, 5};
    int sides = sides_at[pen.detail];
    int rows = sides / 2 + 1;
    squall_vec3 points[(MOST_SIDES + 1) * (MOST_SIDES / 2 + 1)];
    for (int row = 0; row < rows; row++)
        for (int side = 0; side <= sides; side++)
            points[row * (sides + 1) + side] =
                boulder_point(squall_direction(-360.0F * (float)(side % sides) / (float)sides,
                                               140.0F * (float)row / (float)(rows - 1) - 50),
                              radii, seed);
    forge_sheet(pen, points, sides + 1, rows);
}

static void boulder(forge_pen pen)
{
    draw_boulder(forge_of(forge_at(pen, 0, 0.15, 0), FORGE_ROCK, FIELD_STONE), xyz(1.1, 0.85, 0.85), 1);
}

static void rocks(forge_pen pen)
{
    pen = forge_of(pen, FORGE_ROCK, FIELD_STONE);
    draw_boulder(forge_at(pen, 0, 0.08, 0), xyz(0.65, 0.5, 0.5), 2);
    pen.detail += pen.detail < 2;
    draw_boulder(forge_at(pen, 0.7, 0.03, 0.3), xyz(0.36, 0.27, 0.3), 3);
    draw_boulder(forge_at(pen, -0.35, 0, 0.6), xyz(0.24, 0.17, 0.2), 4);
}

/* A prism with uneven sides, narrowing to a slanting top: frost splits rock along planes. */
static void draw_block(forge_pen pen, squall_vec3 size, int seed)
{
    enum { SIDES = 6 };
    const double top_share = forge_vary(0, seed, 0.55, 0.8), slant = forge_vary(1, seed, -0.5, 0.5);
    squall_vec3 foot[SIDES], top[SIDES];
    for (int i = 0; i < SIDES; i++) {
        squall_vec3 out = squall_direction((float)(forge_vary(i, seed + 50, -20, 20) - 360.0 * i / SIDES), 0);
        foot[i] = xyz(out.x * size.x, -0.4, out.z * size.z);
        double rise = 1 + slant * out.x, width = 1 - (1 - top_share) * rise;
        top[i] = xyz(foot[i].x * width, (size.y + 0.4) * rise - 0.4, foot[i].z * width);
    }
    for (int i = 0; i < SIDES; i++)
        forge_quad(pen, foot[i], foot[(i + 1) % SIDES], top[(i + 1) % SIDES], top[i]);
    forge_quad(pen, top[0], top[1], top[2], top[3]);
    forge_quad(pen, top[3], top[4], top[5], top[0]);
}

static void talus(forge_pen pen)
{
    pen = forge_of(pen, FORGE_ROCK, 0xd8dce8);
    draw_block(forge_turned(pen, 12, 0, 16), xyz(0.95, 0.55, 0.55), 5);
    for (int i = 0; i < (pen.detail < 2 ? 7 : 2); i++) {
        forge_pen at = forge_at(forge_turned(pen, 0, 137.5 * i, 0), 0.6 + 0.11 * i, 0, 0);
        draw_block(
            forge_scaled(forge_turned(at, forge_vary(i, 6, -25, 25), 70 * i, forge_vary(i, 7, -25, 25)),
                         0.7 - 0.07 * i),
            xyz(0.9, 0.45, 0.6), 8 + i);
    }
}

/* For particles: closed, pale so that they give the colour, and only 24 flat faces. */
static void pebble(forge_pen pen)
{
    enum { SIDES = 6 };
    pen = forge_of(forge_scaled(pen, 0.05), FORGE_PLASTER, FORGE_UNSTAINED);
    squall_vec3 rings[2][SIDES];
    for (int i = 0; i < 2 * SIDES; i++) {
        int upper = i / SIDES, side = i % SIDES;
        double heading = forge_vary(i, 7, -14, 14) - 360.0 * (side + 0.5 * upper) / SIDES;
        double pitch = forge_vary(i, 8, 18, 38) * (upper ? 1 : -1);
        rings[upper][side] = squall_vec3_scale(squall_direction((float)heading, (float)pitch),
                                               (float)forge_vary(i, 9, 0.78, 1.1));
    }
    for (int i = 0; i < SIDES; i++) {
        const squall_vec3 *low = rings[0], *high = rings[1];
        int next = (i + 1) % SIDES;
        const squall_vec3 faces[][3] = {{low[next], low[i], xyz(0.1, -0.75, 0)},
                                        {low[i], low[next], high[i]},
                                        {high[i], low[next], high[next]},
                                        {high[i], high[next], xyz(-0.15, 0.8, 0.1)}};
        for (size_t face = 0; face < sizeof faces / sizeof *faces; face++) {
            const squall_vec3 *at = faces[face];
            squall_vec3 normal =
                squall_vec3_normalize(squall_vec3_cross(along(at[1], at[0], -1), along(at[2], at[0], -1)));
            uint32_t corners[3];
            for (int corner = 0; corner < 3; corner++)
                corners[corner] = forge_vertex(pen, at[corner], normal, at[corner].x, at[corner].y);
            forge_face(pen, corners[0], corners[1], corners[2]);
        }
    }
}

const forge_design forge_rocks[] = {
    {"boulder", boulder, 3, .shade_reach = 0.6},
    {"rocks", rocks, 3, .shade_reach = 0.4},
    {"talus", talus, 3, .shade_reach = 0.5},
    {"pebble", pebble, .levels = 1},
    {0},
};
