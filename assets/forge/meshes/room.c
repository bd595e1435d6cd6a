/* Furniture, and the cottage's one room. */
#include "parts.h"

#include <stdlib.h>

void forge_draw_bench(forge_pen pen, double length)
{
    pen = forge_of(pen, FORGE_TIMBER, FORGE_OAK);
    forge_beam(pen, xyz(-length / 2, 0.43, 0), xyz(length / 2, 0.43, 0), 0.07, 0.36);
    for (int leg = 0; leg < 4; leg++) {
        double x = (leg % 2 ? 1 : -1) * (length / 2 - 0.14);
        double z = leg / 2 ? 0.1 : -0.1;
        forge_beam(pen, xyz(x * 1.06, -0.08, z * 1.8), xyz(x, 0.42, z), 0.06, 0.06);
    }
}

void forge_draw_table(forge_pen pen, double length)
{
    forge_pen top = forge_turned(forge_of(pen, FORGE_PLANKS, FORGE_PINE), 0, 90, 0);
    forge_box(top, xyz(0, 0.71, 0), 0.9, 0.07, length);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), length, 0.78, 0.9);
    pen = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    double x = length / 2 - 0.25;
    forge_beam(pen, xyz(-x - 0.1, 0.35, 0), xyz(x + 0.1, 0.35, 0), 0.06, 0.06);
    for (int leg = 0; leg < 4; leg++) {
        double end = (leg % 2 ? 1 : -1) * (x + (leg / 2 ? 0.02 : 0));
        double z = leg / 2 ? 0.34 : -0.34;
        forge_beam(pen, xyz(end, -0.03, z), xyz(end, 0.72, -z), 0.08, 0.08);
    }
}

void forge_draw_candle(forge_pen pen)
{
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, 0xb08838), 6, {0.06, 0}, {0.015, 0.03}, {0.015, 0.09},
                {0.04, 0.11}, {0, 0.11});
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, FORGE_UNSTAINED), 5, {0.018, 0.1}, {0.018, 0.24}, {0, 0.245});
    FORGE_LATHE(forge_of(pen, FORGE_LAMPLIGHT, FORGE_UNSTAINED), 4, {0, 0.245}, {0.014, 0.27}, {0, 0.32});
}

void forge_draw_jug(forge_pen pen, double size, uint32_t glaze)
{
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, glaze), 8, {0.22 * size, 0}, {0.38 * size, 0.3 * size},
                {0.33 * size, 0.6 * size}, {0.16 * size, 0.82 * size}, {0.22 * size, size}, {0, 0.8 * size});
}

static void draw_dish(forge_pen pen, double radius, uint32_t glaze)
{
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, glaze), 10, {radius * 0.6, 0}, {radius, 0.035}, {radius, 0.035},
                {radius * 0.6, 0.012}, {0, 0.012});
}

void forge_draw_hearth(forge_pen pen, double height)
{
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    forge_box(forge_dimmed(stone, 0.6), xyz(0, 0, 0.62), 2.3, 0.07, 1.24);
    forge_panel(forge_dimmed(stone, 0.06), -0.7, 0, 0.7, 1.3, 0.08);
    for (int side = -1; side <= 1; side += 2)
        forge_box(stone, xyz(side * 0.8, 0, 0.38), 0.4, 1.3, 0.76);
    forge_box(stone, xyz(0, 1.3, 0.36), 1.9, 0.7, 0.72);
    forge_box(stone, xyz(0, 2, 0.28), 1.3, height - 2, 0.56);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0.4), 2, 2, 0.8);
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(-1.15, 1.36, 0.78), xyz(1.15, 1.36, 0.78),
               0.2, 0.32);
    forge_lump(forge_of(forge_at(pen, 0, 0.07, 0.48), FORGE_EMBERS, 0x806050), xyz(0.4, 0.07, 0.26), 0.3, 8,
               1);
    for (int i = 0; i < 3; i++)
        forge_draw_log(forge_turned(forge_at(pen, 0, 0.17 + 0.06 * i, 0.48), 8 * i, 55 + 38 * i, 0), 0.7,
                       0.06);
    forge_draw_candle(forge_at(pen, -0.85, 1.46, 0.84));
    forge_draw_jug(forge_at(pen, 0.8, 1.46, 0.84), 0.26, 0x5880b8);
    forge_draw_jug(forge_at(pen, 0.55, 1.46, 0.84), 0.17, FORGE_CLAY);
    draw_dish(forge_turned(forge_at(pen, -0.1, 1.63, 0.75), 80, 0, 0), 0.17, 0xe0a860);
}

static void draw_bed(forge_pen pen)
{
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_OAK);
    forge_solid_box(wood, xyz(0, 0.18, 0), 2, 0.2, 1.15);
    for (int end = -1; end <= 1; end += 2) {
        double top = end > 0 ? 1.15 : 0.8;
        forge_box(forge_of(pen, FORGE_PLANKS, FORGE_OAK), xyz(end, 0.3, 0), 0.05, top - 0.42, 1.1);
        for (int side = -1; side <= 1; side += 2)
            forge_beam(wood, xyz(end, 0, side * 0.57), xyz(end, top, side * 0.57), 0.09, 0.09);
    }
    forge_box(forge_of(pen, FORGE_PLASTER, FORGE_UNSTAINED), xyz(0, 0.38, 0), 1.9, 0.13, 1.05);
    forge_lump(forge_of(forge_at(pen, 0.7, 0.57, 0), FORGE_PLASTER, FORGE_UNSTAINED), xyz(0.22, 0.1, 0.4),
               0.15, 8, 2);
    /* A patchwork quilt, hanging over both sides. */
    static const uint32_t patches[] = {0xb84838, 0xe8c070, 0x4c7c98, 0xf0e4c8, 0x70905c};
    static const double drape[][2] = {{0.3, 0.62},  {0.54, 0.56},  {0.59, 0.2},
                                      {0.59, -0.2}, {0.54, -0.56}, {0.3, -0.62}};
    for (int i = 0; i < 20; i++) {
        const double *near = drape[i % 5];
        const double *far = drape[i % 5 + 1];
        int row = i / 5;
        double x = -0.95 + 0.34 * row;
        forge_quad(forge_of(pen, FORGE_PLASTER, patches[(i + 2 * row) % 5]), xyz(x, near[0], near[1]),
                   xyz(x + 0.34, near[0], near[1]), xyz(x + 0.34, far[0], far[1]), xyz(x, far[0], far[1]));
    }
}

static void draw_dresser(forge_pen pen)
{
    static const uint32_t glazes[] = {0xffffff, 0x6890c8, FORGE_CLAY, 0x80a070};
    forge_pen wood = forge_of(pen, FORGE_PLANKS, 0x78a8a0);
    forge_solid_box(wood, xyz(0, 0, 0.25), 1.35, 0.85, 0.5);
    forge_box(wood, xyz(0, 0.85, 0.06), 1.3, 1.1, 0.04);
    for (int side = -1; side <= 1; side += 2) {
        forge_box(wood, xyz(side * 0.65, 0.85, 0.15), 0.04, 1.1, 0.26);
        forge_box(forge_dimmed(wood, 0.75), xyz(side * 0.32, 0.12, 0.5), 0.52, 0.62, 0.04);
    }
    for (int shelf = 0; shelf < 4; shelf++) {
        double y = 0.85 + 0.36 * shelf;
        double depth = shelf ? 0.3 : 0.56;
        forge_box(forge_of(pen, FORGE_TIMBER, FORGE_PINE), xyz(0, y, depth / 2), 1.42, 0.04, depth);
        for (int i = 0; i < 4 && shelf < 3; i++) {
            forge_pen place = forge_at(pen, 0.3 * i - 0.45, y + 0.04, 0.17);
            if (shelf == 1)
                draw_dish(forge_turned(forge_at(place, 0, 0.125, -0.05), 76, 0, 0), 0.125, glazes[i % 2]);
            else if (i != shelf)
                forge_draw_jug(place, forge_vary(i, shelf, 0.15, 0.28), glazes[(i + shelf) % 4]);
        }
    }
}

/* Under a wreath, on a wall that faces +Z. It is the first thing seen from the door. */
static void draw_shelf(forge_pen pen)
{
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_OAK);
    forge_box(wood, xyz(0, -0.04, 0.1), 1.2, 0.04, 0.26);
    for (int side = -1; side <= 1; side += 2)
        forge_beam(wood, xyz(side * 0.45, -0.26, -0.02), xyz(side * 0.45, -0.03, 0.18), 0.04, 0.04);
    for (int book = 0; book < 4; book++)
        forge_box(forge_of(pen, FORGE_PLASTER, book % 2 ? 0x506880 : 0x904038),
                  xyz(0.06 * book - 0.5, 0, 0.11), 0.055, forge_vary(book, 6, 0.19, 0.27), 0.16);
    draw_dish(forge_turned(forge_at(pen, 0.05, 0.14, 0.04), 78, 0, 0), 0.14, 0x6890c8);
    forge_draw_jug(forge_at(pen, 0.42, 0, 0.12), 0.24, 0x80a070);
    for (int i = 0; i < 12; i++)
        forge_draw_leaves(
            forge_of(forge_at(forge_turned(forge_at(pen, 0, 0.66, 0.07), 0, 0, 30 * i), 0.2, 0, 0),
                     FORGE_PALE_LEAVES, i % 3 ? 0x80a058 : 0xe87050),
            0.085, 3, xyz(0.02 * i, 0, -0.2), 0.25);
}

static void draw_rug(forge_pen pen)
{
    static const uint32_t yarns[] = {0x984838, 0xc8a878, 0x984838, 0x784038, 0x586c74, 0xd0bc98, 0x586c74};
    enum { STRIPES = 19 };
    for (int i = 0; i < STRIPES; i++) {
        double x = 0.11 * (i - STRIPES / 2.0);
        double edge = forge_vary(i, 5, 0.74, 0.76);
        forge_quad(forge_of(pen, FORGE_PLASTER, yarns[abs(i - STRIPES / 2) % 7]), xyz(x, 0.012, edge),
                   xyz(x + 0.11, 0.012, edge), xyz(x + 0.11, 0.012, -edge), xyz(x, 0.012, -edge));
    }
}

/* Curled up asleep, with its head toward +Z. */
static void draw_cat(forge_pen pen)
{
    pen = forge_of(pen, FORGE_PLASTER, 0x585458);
    forge_lump(forge_at(pen, 0, 0.09, 0), xyz(0.23, 0.12, 0.17), 0.12, 10, 4);
    forge_pen head = forge_turned(forge_at(pen, 0.15, 0.11, 0.14), 12, -15, 0);
    forge_lump(head, xyz(0.085, 0.07, 0.075), 0, 8, 0);
    forge_lump(forge_of(forge_at(head, 0, -0.02, 0.055), FORGE_PLASTER, FORGE_UNSTAINED),
               xyz(0.04, 0.03, 0.03), 0, 6, 0);
    for (int side = -1; side <= 1; side += 2)
        FORGE_LATHE(forge_turned(head, 0, 0, 26 * side), 4, {0.036, 0.04}, {0, 0.125});
    forge_knot tail[6];
    for (int i = 0; i < 6; i++)
        tail[i] = (forge_knot){along(xyz(0, 0.035, 0), squall_direction((float)(280 - 21 * i), 0), 0.23),
                               i < 5 ? 0.032 : 0};
    forge_tube(pen, tail, 6, 5);
}

/* It faces +Z. */
static void draw_rocking_chair(forge_pen pen)
{
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), 0.6, 1, 0.6);
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_OAK);
    forge_box(wood, xyz(0, 0.38, 0), 0.56, 0.04, 0.52);
    forge_lump(forge_of(forge_at(pen, 0, 0.45, 0), FORGE_PLASTER, 0x4c7c98), xyz(0.27, 0.06, 0.25), 0.1, 8,
               5);
    forge_beam(wood, xyz(-0.31, 1.1, -0.4), xyz(0.31, 1.1, -0.4), 0.12, 0.04);
    for (int spindle = -2; spindle <= 2; spindle++)
        forge_beam(wood, xyz(0.08 * spindle, 0.4, -0.23), xyz(0.09 * spindle, 1.08, -0.4), 0.025, 0.025);
    for (int side = -1; side <= 1; side += 2) {
        double x = 0.27 * side;
        forge_knot rocker[5];
        for (int i = 0; i < 5; i++)
            rocker[i] = (forge_knot){xyz(x, 0.025 + 0.024 * (i - 2) * (i - 2), 0.24 * i - 0.52), 0.028};
        forge_tube(wood, rocker, 5, 4);
        forge_beam(wood, xyz(x, 0.03, -0.18), xyz(x, 1.16, -0.41), 0.045, 0.045);
        forge_beam(wood, xyz(x, 0.04, 0.22), xyz(x, 0.66, 0.22), 0.045, 0.045);
        forge_beam(wood, xyz(x, 0.68, -0.31), xyz(x, 0.67, 0.3), 0.06, 0.04);
    }
}

static void draw_supper(forge_pen pen)
{
    forge_draw_table(pen, 1.7);
    for (int side = -1; side <= 1; side += 2) {
        forge_draw_bench(forge_turned(forge_at(pen, 0, 0, side * 0.72), 0, 4 * side + 2, 0), 1.5);
        draw_dish(forge_at(pen, -0.3 * side, 0.78, side * 0.25), 0.13, FORGE_UNSTAINED);
    }
    forge_draw_candle(forge_at(pen, 0, 0.78, 0));
    forge_draw_jug(forge_at(pen, 0.55, 0.78, 0.15), 0.24, FORGE_CLAY);
    forge_lump(forge_of(forge_at(pen, -0.55, 0.83, -0.1), FORGE_PLASTER, 0xd08c40), xyz(0.16, 0.07, 0.09),
               0.1, 8, 3);
    for (int i = 0; i < 3; i++)
        forge_draw_flowers(forge_turned(forge_at(pen, 0.55, 0.95, 0.15), 0, 60 * i, 0), FORGE_DAISIES, 0.3);
}

void forge_draw_room(forge_pen pen, const forge_roof *roof, double height)
{
    double x = roof->width / 2 - FORGE_WALL_THICKNESS;
    double z = roof->depth / 2 - FORGE_WALL_THICKNESS;
    forge_quad(forge_of(pen, FORGE_PLANKS, 0xd0a070), xyz(x, 0.015, z), xyz(x, 0.015, -z), xyz(-x, 0.015, -z),
               xyz(-x, 0.015, z));
    if (pen.detail > 0)
        return;
    forge_pen oak = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    for (int truss = -1; truss <= 2; truss++) {
        double at = 1.7 * truss - 0.85;
        forge_beam(oak, xyz(at, height - 0.2, -z - 0.1), xyz(at, height - 0.2, z + 0.1), 0.18, 0.22);
        forge_beam(oak, xyz(at, height - 0.2, 0), xyz(at, height + roof->rise - 0.3, 0), 0.14, 0.14);
    }
    pen = forge_at(pen, 0, 0.015, 0);
    forge_draw_hearth(forge_turned(forge_at(pen, -x, 0, 0), 0, 90, 0), height + 2.3);
    draw_rug(forge_turned(forge_at(pen, -1.7, 0, 0.1), 0, 84, 0));
    for (int i = 0; i < 8; i++) {
        int bunch = i / 2;
        forge_pen hook =
            forge_turned(forge_at(pen, -2.55, height - 0.32, 1.1 + 0.33 * bunch), 180, 90 * i + 20, 0);
        forge_draw_flowers(hook, bunch % 2 ? FORGE_LUPINS : FORGE_BUTTERCUPS, 0.42);
    }
    draw_rocking_chair(forge_turned(forge_at(pen, -1.9, 0, 1.4), 0, 170, 0));
    draw_cat(forge_turned(forge_at(pen, -1.85, 0.01, -0.2), 0, 70, 0));
    draw_shelf(forge_at(pen, 0, 1.45, -z));
    draw_supper(forge_at(pen, 0.5, 0, -1.3));
    draw_bed(forge_at(pen, x - 1.1, 0, z - 0.7));
    draw_dresser(forge_at(pen, -x + 0.85, 0, -z));
    forge_draw_barrel(forge_at(pen, x - 0.5, 0, -z + 0.5));
    forge_draw_crate(forge_turned(forge_at(pen, x - 1.4, 0, -z + 0.5), 0, 10, 0));
    for (int i = 0; i < 5; i++)
        forge_draw_log(
            forge_turned(forge_at(pen, -x + 0.35, i < 3 ? 0.08 : 0.22, 1.35 + 0.17 * (i < 3 ? i : i - 2.5)),
                         0, 90, 0),
            0.5, 0.08);
    forge_draw_lantern(forge_at(pen, 0.85, height - 0.62, -0.9), forge_always_lit);
}
