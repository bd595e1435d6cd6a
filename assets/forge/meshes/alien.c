/* What stands on the shore under two suns: shapes that no earthly coast has, but that wind, water and
 * growth might have made. */
#include "noise.h"
#include "parts.h"

/* One bed of sandstone, with a ragged, undercut edge. A stack of them is a weathered rock. */
static void draw_bed(forge_pen pen, double length, double width, double thickness, int index)
{
    enum { SIDES = 9 };
    static const uint32_t ochres[] = {0xffc8b0, 0xf0a898, 0xffe0c8, 0xe8a8a8, 0xffc0a0};
    pen = forge_of(pen, FORGE_ROCK, ochres[(int)forge_vary(index, 32, 0, 5)]);
    double hardness = forge_vary(index, 33, 0.86, 1.1);
    squall_vec3 low[SIDES];
    squall_vec3 high[SIDES];
    for (int i = 0; i < SIDES; i++) {
        squall_vec3 out =
            squall_direction(-360.0F / SIDES * ((float)i + (float)forge_vary(i, index, -0.25, 0.25)), 0);
        double reach = hardness * (1 + 0.4 * forge_noise(along(out, xyz(0, 0.17, 0), index), 100));
        double undercut = forge_vary(index, i + 40, 0.82, 1.05);
        high[i] = xyz(out.x * length * reach, thickness, out.z * width * reach);
        low[i] = xyz(high[i].x * undercut, -0.05, high[i].z * undercut);
    }
    for (int i = 0; i < SIDES; i++) {
        int next = (i + 1) % SIDES;
        forge_quad(pen, low[i], low[next], high[next], high[i]);
        forge_quad(pen, high[i], high[next], xyz(0, thickness * 1.3, 0), xyz(0, thickness * 1.3, 0));
        forge_quad(pen, low[next], low[i], xyz(0, -0.3, 0), xyz(0, -0.3, 0));
    }
}

/* These two are drawn at a quarter of their size, which makes the rock's picture and faces larger. */
static const double ROCK_SCALE = 4;

static void spire(forge_pen pen)
{
    enum { BEDS = 17 };
    pen = forge_scaled(pen, ROCK_SCALE);
    for (int i = 0; i < BEDS; i++) {
        double up = (double)i / BEDS;
        double radius = 0.1 + 0.62 * (1 - up) + 0.5 * pow(1 - up, 4);
        draw_bed(forge_turned(forge_at(pen, 0.9 * up * up, 0.3 * i - 0.8, 0), 0, 0, -6), radius,
                 radius * 0.75, 0.3, i);
    }
}

/* It spans X. */
static void sea_arch(forge_pen pen)
{
    enum { BEDS = 13 };
    pen = forge_turned(forge_scaled(pen, ROCK_SCALE), 0, 0, 4);
    for (int i = 0; i < 2 * BEDS; i++) {
        int bed = i % BEDS;
        double up = (double)bed / BEDS;
        double side = i < BEDS ? -1 : 0.85;
        double opening = 1.75 * sqrt(1 - up * up * up);
        double outside = 3.9 - 1.5 * sqrt(up);
        double half = fabs(side) * (outside - opening) / 2 + 0.1;
        draw_bed(forge_at(pen, side * (outside + opening) / 2, 0.3 * bed - 1.2 + 0.01 * side, 0), half,
                 0.95 - 0.4 * up, 0.3, i);
    }
    for (int i = 0; i < 3; i++)
        draw_bed(forge_at(pen, -0.2 - 0.35 * i, 0.3 * (BEDS + i) - 1.22, 0), 2.3 - 0.6 * i, 0.62 - 0.06 * i,
                 0.3, 30 + i);
}

static void crystals(forge_pen pen)
{
    forge_lump(forge_of(pen, FORGE_ROCK, 0x908098), xyz(0.75, 0.3, 0.65), 0.3, 8, 1);
    for (int i = 0; i < 8; i++) {
        double length = i ? forge_vary(i, 30, 0.5, 1.3) : 1.9;
        double girth = 0.05 + 0.07 * length;
        forge_pen shaft =
            forge_turned(forge_at(forge_turned(pen, 0, 137.5 * i, 0), 0, 0, i ? 0.2 : 0), 8 + 6 * i, 0, 0);
        for (int side = 0; side < 6; side++) {
            forge_pen facet = forge_turned(
                forge_dimmed(forge_of(shaft, FORGE_CRYSTAL, 0x80d0d8), forge_vary(side, i, 0.4, 1)), 0,
                60 * side, 0);
            squall_vec3 left = xyz(-girth * tan(M_PI / 6), length * 0.82, girth);
            squall_vec3 right = xyz(-left.x, left.y, girth);
            forge_quad(facet, xyz(left.x * 0.7, 0, girth * 0.7), xyz(right.x * 0.7, 0, girth * 0.7), right,
                       left);
            forge_quad(facet, left, right, xyz(0, length, 0), xyz(0, length, 0));
        }
    }
}

/* A leaning stem under a wide cap, from whose rim hang glowing seeds. */
static void draw_parasol(forge_pen pen, double height, double width)
{
    forge_knot stem[7];
    for (int i = 0; i < 7; i++) {
        double up = i / 6.0;
        stem[i] = (forge_knot){xyz(0, height * up - 0.4, 0.3 * height * sin(up * M_PI / 2)),
                               height * (0.018 + 0.05 * pow(1 - up, 4))};
    }
    forge_tube(forge_of(pen, FORGE_BIRCH_BARK, 0xc8b0e0), stem, 7, pen.detail ? 4 : 7);
    pen = forge_scaled(forge_turned(forge_at(pen, 0, stem[6].at.y, stem[6].at.z), 7, 0, 0), width);
    int sides = pen.detail ? 9 : 18;
    FORGE_LATHE(forge_of(pen, FORGE_TIMBER, 0xffc0a0), sides, {0.03, -0.22}, {0.16, -0.02}, {0.6, 0.04},
                {1, -0.06});
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, 0xc04078), sides, {1, -0.06}, {0.96, 0.04}, {0.7, 0.2},
                {0.3, 0.31}, {0, 0.33});
    for (int i = 0; pen.detail == 0 && i < 9; i++) {
        forge_pen seed = forge_at(forge_turned(pen, 0, 40 * i, 0), 0, 0, 0.9);
        double drop = forge_vary(i, 31, 0.2, 0.65);
        FORGE_LATHE(forge_of(seed, FORGE_CRYSTAL, 0x80d0d8), 4, {0, -drop - 0.04}, {0.028, -drop},
                    {0.004, 0.07 - drop}, {0.004, 0});
    }
}

static void parasol_tree(forge_pen pen)
{
    draw_parasol(pen, 7.5, 2.9);
    draw_parasol(forge_turned(pen, 0, 140, 0), 4.8, 1.8);
    draw_parasol(forge_turned(pen, 0, 250, 0), 2.8, 1.1);
}

static void coral_bush(forge_pen pen)
{
    for (int i = 0; i < 3; i++)
        forge_draw_leaves(forge_of(forge_at(forge_turned(pen, 0, 120 * i, 0), 0, 0.3 + 0.1 * i, 0.35),
                                   FORGE_PALE_LEAVES, i ? 0x48b0b0 : 0x78d0c0),
                          0.5, pen.detail ? 4 : 10, xyz(0, -0.3, -0.35), 0.8);
}

const forge_design forge_aliens[] = {
    {"spire", spire, 1, .shade_reach = 2},         {"sea_arch", sea_arch, 1, .shade_reach = 2},
    {"crystals", crystals, 1, .shade_reach = 0.4}, {"parasol_tree", parasol_tree, 2, .shade_reach = 0.6},
    {"coral_bush", coral_bush, 2, .sway = 0.06},   {0},
};
