/* The desert's and the swamp's own things, and the gate that leads to each. */
#include "noise.h"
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
    forge_tube(forge_of(pen, FORGE_BIRCH_BARK, 0xb89068), trunk, 7, pen.detail ? 4 : 7);
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 4, {0.4, -0.5}, {0.4, 1.8});
    pen = forge_at(pen, trunk[6].at.x, trunk[6].at.y, 0);
    forge_lump(forge_of(pen, FORGE_BIRCH_BARK, 0x906838), xyz(0.32, 0.45, 0.32), 0.3, 6, 1);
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

/* The cave's cross-sections: from the back of the chamber out to the mouth, which faces +Z, and then
 * back over the outside of the crag. */
static const struct section {
    double x, z, half, height;
} cave_sections[] = {
    {2, -31, 0, 0},   {2, -29.5, 5, 4},  {1, -25, 8.5, 7},   {0, -19, 9.5, 8}, {-1, -13, 7.5, 6.5},
    {-1, -8, 5, 4.8}, {0, -3, 4.6, 4.6}, {0, 0, 5.2, 5.2},   {0, 1.2, 7, 7},   {0, -1, 11, 10},
    {0, -7, 16, 13},  {0, -16, 20, 16},  {0, -27, 18, 14.5}, {1, -36, 12, 9},  {1, -42, 0, 0},
};

enum { CAVE_SECTIONS = SQUALL_COUNT(cave_sections) };

/* `run` counts sections, and `around` is 0..1 from one foot over the top to the other. */
static squall_vec3 cave_point(double run, double around)
{
    int first = (int)fmin(run, CAVE_SECTIONS - 2);
    const struct section *from = &cave_sections[first];
    double angle = M_PI * (1.16 * around - 0.08);
    squall_vec3 ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = xyz(from[i].x + from[i].half * cos(angle), from[i].height * sin(angle), from[i].z);
    squall_vec3 at = squall_vec3_mix(ends[0], ends[1], (float)(run - first));
    squall_vec3 place = xyz(at.x * 0.2, at.y * 0.42, at.z * 0.2);
    return along(at,
                 xyz(forge_fractal(place, 3, 110), 0.5 * forge_fractal(place, 3, 111),
                     0.7 * forge_fractal(place, 3, 112)),
                 1.1);
}

static void draw_dripstone(forge_pen pen, double length)
{
    FORGE_LATHE(pen, 6, {0.34 * length, -0.6}, {0.2 * length, 0.1 * length}, {0.11 * length, 0.4 * length},
                {0.07 * length, 0.75 * length}, {0, length});
}

static void cavern(forge_pen pen)
{
    enum { COLUMNS = 41, STEPS = 4, ROWS = STEPS * (CAVE_SECTIONS - 1) + 1 };
    const double picture_scale = 2;
    squall_vec3 points[COLUMNS * ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            points[row * COLUMNS + column] = squall_vec3_scale(
                cave_point((double)row / STEPS, 1 - column / (COLUMNS - 1.0)), (float)(1 / picture_scale));
    pen = forge_of(pen, FORGE_ROCK, 0xd0d0c8);
    forge_sheet(forge_scaled(pen, picture_scale), points, COLUMNS, ROWS);
    for (int i = 0; i < 60; i++) {
        squall_vec3 root = cave_point(forge_vary(i, 41, 1, 7), forge_vary(i, 42, 0.25, 0.75));
        double length = forge_vary(i, 43, 0.1, 0.42) * root.y;
        draw_dripstone(forge_turned(forge_at(pen, root.x, root.y, root.z), 180, 0, 0), length);
        if (fabsf(root.x) > 2.6F)
            draw_dripstone(forge_at(pen, root.x, 0, root.z), 0.9 * length);
    }
}

const forge_design forge_wilds[] = {
    {"stone_gate", stone_gate, 1, .shade_reach = 0.4, .crookedness = 2},
    {"palm", palm, 2, .sway = 0.35},
    {"tent", tent, 1, .shade_reach = 0.6},
    {"cavern", cavern, 1, .shade_reach = 2},
    {0},
};
