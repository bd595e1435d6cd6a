/* The oasis's own things, and the gate that leads from one zone to another. */
#include "parts.h"

/* An arch of old stones that one walks through along Z. */
static void stone_gate(forge_pen pen)
{
    forge_pen stone = forge_of(pen, FORGE_ROCK, FORGE_UNSTAINED);
    const double radius = 1.45;
    const double spring = 1.9;
    for (int side = -1; side <= 1; side += 2) {
        for (int course = 0; course < 4; course++) {
            double size = course ? forge_vary(course, side, 0.52, 0.66) : 0.85;
            forge_beam(stone, xyz(side * radius, 0.6 * course - 0.5, 0),
                       xyz(side * radius, 0.6 * course + 0.08, 0), size, size + 0.1);
        }
        forge_box(forge_as(pen, FORGE_COLLIDER), xyz(side * radius, 0, 0), 0.65, spring, 0.75);
    }
    for (int i = 0; i < 9; i++)
        forge_beam(forge_turned(forge_at(stone, 0, spring, 0), 0, 0, 20 * i - 80), xyz(0, radius - 0.26, 0),
                   xyz(0, radius + (i == 4 ? 0.5 : forge_vary(i, 2, 0.2, 0.32)), 0), 0.5,
                   0.6 + 0.06 * (i % 2) + 0.16 * (i == 4));
    FORGE_LATHE(forge_of(forge_at(pen, 0, spring + radius + 0.1, 0), FORGE_CRYSTAL, 0x80d0d8), 4, {0, -0.75},
                {0.16, -0.45}, {0, -0.2});
}

/* It arches out along +Z and hangs at its tip, folded down its rib. */
static void draw_frond(forge_pen pen, double length, double pitch)
{
    int rows = pen.detail ? 4 : 6;
    squall_vec3 rib = {0, 0, 0};
    uint32_t last = 0;

    for (int row = 0; row < rows; row++) {
        double out = row / (rows - 1.0);
        for (int side = -1; side <= 1; side++) {
            last = forge_vertex(forge_dimmed(pen, 0.6 + 0.45 * out),
                                along(rib, xyz(-side * 0.17, -0.08 * side * side, 0), length),
                                xyz(-0.4 * side, 1, 0.7 * out), 0.5 + 0.5 * side, 1 - out);
        }
        rib = along(rib, squall_direction(180, (float)(pitch - 85 * out)), length / (rows - 1));
    }
    forge_stitch(pen, last, 3, rows);
}

static void palm(forge_pen pen)
{
    forge_knot trunk[7];
    for (int i = 0; i < 7; i++) {
        double up = i / 6.0;
        trunk[i] = (forge_knot){xyz(1.7 * up * (2 - up), 7.6 * up - 0.5, 0), 0.15 + 0.2 * pow(1 - up, 3)};
    }
    forge_tube(forge_of(pen, FORGE_PALM_BARK, FORGE_UNSTAINED), trunk, 7, pen.detail ? 4 : 7);
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 4, {0.4, -0.5}, {0.4, 1.8});
    pen = forge_at(pen, trunk[6].at.x, trunk[6].at.y, 0);
    forge_lump(forge_of(pen, FORGE_PALM_BARK, 0xc0a080), xyz(0.32, 0.45, 0.32), 0.3, 6, 1);
    for (int i = 0; i < 20; i++)
        draw_frond(forge_turned(forge_of(pen, FORGE_PALM_FROND, i > 16 ? 0xffc890 : FORGE_UNSTAINED), 0,
                                137.5 * i, 0),
                   forge_vary(i, 40, 2.9, 3.8), 78 - 4.6 * i);
}

/* Striped cloth on poles, open toward +Z. */
static void tent(forge_pen pen)
{
    enum { STRIPES = 9, ROWS = 6 };
    static const double section[ROWS][2] = {{2.1, 2.2}, {2.2, 1.1}, {2.75, 0},
                                            {1.95, -1}, {1.5, -2},  {-0.3, -2.6}};
    for (int i = 0; i < 2 * STRIPES; i++) {
        int stripe = i / 2;
        squall_vec3 points[2 * ROWS];
        for (int point = 0; point < 2 * ROWS; point++) {
            double x = 0.5 * (stripe + (point + i) % 2 - STRIPES / 2.0);
            points[point] = xyz(x, section[point / 2][0] - 0.05 * (5 - x * x), section[point / 2][1]);
        }
        forge_sheet(forge_of(pen, FORGE_PLASTER, stripe % 2 ? 0xfff0d8 : 0xc04838), points, 2, ROWS);
    }
    for (int pole = 0; pole < 6; pole++) {
        const double *top = section[pole / 2 * 2];
        double x = pole % 2 ? 2.25 : -2.25;
        forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(x * 0.96, -0.4, top[1]),
                   xyz(x, top[0] + 0.2, top[1]), 0.07, 0.07);
    }
    forge_box(forge_of(pen, FORGE_PLASTER, 0x386880), xyz(0, -0.3, 0), 3.4, 0.33, 2.8);
    for (int i = 0; i < 3; i++) {
        forge_lump(forge_of(forge_at(pen, i - 1, 0.17, -0.9), FORGE_PLASTER, i % 2 ? 0xe0a840 : 0xa83850),
                   xyz(0.42, 0.17, 0.32), 0.1, 8, i);
        forge_draw_jug(forge_at(pen, 2.6 + 0.4 * i, -0.03, 1.6 + 0.5 * (i % 2)), 0.9 - 0.2 * i, FORGE_CLAY);
    }
    forge_draw_lantern(forge_at(pen, 0, 2.15, 0), forge_lit_by_night);
}

const forge_design forge_wilds[] = {
    {"stone_gate", stone_gate, 1, .shade_reach = 0.4, .crookedness = 2},
    {"palm", palm, 2, .sway = 0.35},
    {"tent", tent, 1, .shade_reach = 0.6},
    {0},
};
