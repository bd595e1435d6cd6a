/* What stands on the shore under two suns: shapes that no earthly coast has, but that might have grown. */
#include "parts.h"

static void draw_cluster(forge_pen pen, forge_stuff gem)
{
    forge_lump(forge_of(pen, FORGE_ROCK, 0xc0b0c0), xyz(0.6, 0.2, 0.5), 0.3, 8, 1);
    for (int i = 0; i < 12; i++) {
        double length = i ? forge_vary(i, 30, 0.6, 1.2) * (1.5 - 0.08 * i) : 1.9;
        double girth = 0.05 + 0.07 * length;
        forge_pen shaft =
            forge_turned(forge_at(forge_turned(pen, 0, 137.5 * i, 0), 0, 0, 0.05 * i), 8 + 3.5 * i, 0, 0);
        for (int side = 0; side < 6; side++) {
            forge_pen facet = forge_turned(
                forge_dimmed(forge_of(shaft, gem, 0xc0d8e8), forge_vary(side, i, 0.4, 1)), 0, 60 * side, 0);
            squall_vec3 left = xyz(-girth * tan(M_PI / 6), length * 0.82, girth);
            squall_vec3 right = xyz(-left.x, left.y, girth);
            forge_quad(facet, xyz(left.x * 0.7, 0, girth * 0.7), xyz(right.x * 0.7, 0, girth * 0.7), right,
                       left);
            forge_quad(facet, left, right, xyz(0, length, 0), xyz(0, length, 0));
        }
    }
}

static void crystals(forge_pen pen)
{
    draw_cluster(pen, FORGE_CRYSTAL);
}

static void amethysts(forge_pen pen)
{
    draw_cluster(pen, FORGE_AMETHYST);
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
    {"crystals", crystals, 1, .shade_reach = 0.4},
    {"amethysts", amethysts, 1, .shade_reach = 0.4},
    {"parasol_tree", parasol_tree, 2, .shade_reach = 0.6},
    {"coral_bush", coral_bush, 2, .sway = 0.06},
    {0},
};
