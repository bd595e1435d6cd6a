/* What grows low. Upright cards are lit as the ground is, from above, so that a meadow is one soft
 * surface and not a crowd of little walls. */
#include "parts.h"

/* A part of a picture. It stops short of the top and bottom, or the far edge would filter in. */
typedef struct window {
    double left, top, width, height;
} window;

static const window WHOLE = {0, 0.01, 1, 0.98};

static void draw_upright(forge_pen pen, double width, double height, window part)
{
    uint32_t last = 0;
    for (int i = 0; i < 4; i++) {
        int right = i % 2;
        int high = i >= 2;
        last = forge_vertex(pen, xyz(width * (right - 0.5), high * height - 0.04, 0), xyz(0, 1, 0),
                            part.left + part.width * right, part.top + part.height * !high);
    }
    forge_stitch(pen, last, 2, 2);
}

void forge_draw_flowers(forge_pen pen, forge_flower flower, double size)
{
    draw_upright(forge_of(pen, FORGE_FLOWERS, FORGE_UNSTAINED), size, size,
                 (window){flower % 2 ? 0.5 : 0, flower / 2 ? 0.51 : 0.01, 0.5, 0.48});
}

/* A pen for the `index`th card of a clump. The first few are spread through it, for far levels. */
static forge_pen in_clump(forge_pen pen, int index, double radius)
{
    pen = forge_at(forge_turned(pen, 0, 137.5 * index, 0), 0, 0, radius * sqrt(fmod(0.2 + 0.618 * index, 1)));
    return forge_turned(pen, forge_vary(index, 20, 5, 22), forge_vary(index, 21, -50, 50), 0);
}

static void meadow_grass(forge_pen pen)
{
    pen = forge_of(pen, FORGE_GRASS_BLADES, FORGE_UNSTAINED);
    for (int i = 0; i < (pen.detail ? 3 : 6); i++)
        draw_upright(in_clump(pen, i, 0.62), 0.66, forge_vary(i, 22, 0.26, 0.46), WHOLE);
}

static void draw_flower_clump(forge_pen pen, forge_flower most, forge_flower few, double size)
{
    for (int i = 0; i < (pen.detail ? 3 : 6); i++)
        forge_draw_flowers(in_clump(pen, i, 0.5), i % 3 == 2 ? few : most,
                           size * forge_vary(i, 23, 0.8, 1.1));
}

static void daisies(forge_pen pen)
{
    draw_flower_clump(pen, FORGE_DAISIES, FORGE_BUTTERCUPS, 0.55);
}

static void poppies(forge_pen pen)
{
    draw_flower_clump(pen, FORGE_POPPIES, FORGE_DAISIES, 0.65);
}

static void lupins(forge_pen pen)
{
    draw_flower_clump(pen, FORGE_LUPINS, FORGE_LUPINS, 0.95);
}

static void reeds(forge_pen pen)
{
    pen = forge_of(pen, FORGE_REEDS, FORGE_UNSTAINED);
    for (int i = 0; i < (pen.detail ? 3 : 5); i++)
        draw_upright(forge_turned(in_clump(pen, i, 0.4), -8, 0, 0), 1.3, forge_vary(i, 24, 1.3, 1.9), WHOLE);
}

/* A willow's withies, upside down. */
static void pondweed(forge_pen pen)
{
    pen = forge_of(pen, FORGE_WILLOW_WITHIES, 0xd0e8c8);
    for (int i = 0; i < 3; i++) {
        double height = forge_vary(i, 29, 1.1, 1.9);
        draw_upright(forge_turned(in_clump(pen, i, 0.25), -10, 0, 0), 0.9, height,
                     (window){0, 0.99, 1, -0.98});
    }
}

static void draw_bush(forge_pen pen)
{
    static const double balls[][4] = {
        {0, 0.7, 0, 0.72}, {0.65, 0.4, 0.2, 0.55}, {-0.55, 0.42, 0.3, 0.55}, {-0.1, 0.38, -0.6, 0.52}};
    static const int cards[] = {13, 7, 4};
    for (size_t i = 0; i < SQUALL_COUNT(balls); i++) {
        const double *ball = balls[i];
        forge_draw_leaves(forge_at(pen, ball[0], ball[1], ball[2]), ball[3], cards[pen.detail],
                          xyz(-ball[0], 0.2 - ball[1], -ball[2]), 1.05);
    }
}

static void bush(forge_pen pen)
{
    draw_bush(forge_of(pen, FORGE_OAK_LEAVES, FORGE_UNSTAINED));
}

static void rose_bush(forge_pen pen)
{
    bush(pen);
    for (int i = 0; i < (pen.detail ? 8 : 22); i++) {
        squall_vec3 at = squall_direction(137.5F * (float)i, (float)forge_vary(i, 25, 10, 75));
        forge_draw_leaves(forge_of(forge_at(pen, at.x * 0.85, 0.25 + at.y * 1.05, at.z * 0.8),
                                   FORGE_PALE_LEAVES, i % 3 ? 0xff7c98 : 0xffd0d8),
                          0.1, 3, squall_vec3_scale(at, -1), 0.7);
    }
}

/* They float at y = 0. */
static void lily_pads(forge_pen pen)
{
    for (int i = 0; i < 11; i++) {
        forge_pen pad = forge_at(forge_turned(pen, 0, 137.5 * i, 0), 0, 0.015 + 0.002 * i,
                                 0.42 * sqrt(i) + forge_vary(i, 26, 0, 0.2));
        pad = forge_turned(forge_of(pad, FORGE_PLASTER, i % 3 ? 0x5c9440 : 0x8cac48), 0,
                           forge_vary(i, 27, 0, 360), 0);
        /* Its rim stops short of a full turn, which leaves the notch. */
        squall_vec3 points[2 * 10] = {0};
        for (int corner = 0; corner < 10; corner++)
            points[corner] = squall_vec3_scale(squall_direction(-37.0F * (float)corner, 0),
                                               (float)forge_vary(i, 28, 0.16, 0.3));
        forge_sheet(pad, points, 10, 2);
        for (int point = 0; point < 10; point++)
            points[point] = (squall_vec3){-points[point].x, -0.004F, points[point].z};
        forge_sheet(pad, points, 10, 2);
        for (int petal = 0; i % 4 == 1 && petal < 9; petal++)
            FORGE_LATHE(forge_turned(forge_of(pad, FORGE_PLASTER, 0xffd0e0), petal < 6 ? 58 : 25,
                                     petal < 6 ? 60 * petal : 120 * petal, 0),
                        3, {0, 0}, {0.03, 0.07}, {0, 0.14});
    }
}

/* Rows of cabbages in a plot four metres by three. */
static void vegetables(forge_pen pen)
{
    for (int row = 0; row < 4; row++) {
        forge_pen ridge = forge_at(pen, 0, 0, 0.8 * (row - 1.5));
        forge_lump(forge_of(ridge, FORGE_BARK, 0xd8c8c0), xyz(2.2, 0.14, 0.36), 0.15, 8, row);
        for (int i = 0; i < 6; i++)
            forge_draw_leaves(forge_of(forge_at(ridge, 0.62 * (i - 2.5), 0.24, 0), FORGE_PALE_LEAVES,
                                       row % 2 ? 0x88b870 : 0x78a898),
                              forge_vary(i, row, 0.17, 0.25), pen.detail ? 3 : 6, xyz(0.01 * i, -0.2, 0),
                              0.3);
    }
}

const forge_design forge_plants[] = {
    {"meadow_grass", meadow_grass, 2, .sway = 0.12},
    {"daisies", daisies, 2, .sway = 0.1},
    {"poppies", poppies, 2, .sway = 0.12},
    {"lupins", lupins, 2, .sway = 0.12},
    {"reeds", reeds, 2, .sway = 0.25},
    {"pondweed", pondweed, 1, .sway = 0.2},
    {"bush", bush, 3, .sway = 0.06},
    {"rose_bush", rose_bush, 3, .sway = 0.06},
    {"lily_pads", lily_pads, 1, .sway = 0},
    {"vegetables", vegetables, 2, .sway = 0},
    {0},
};
