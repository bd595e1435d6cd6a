/* The small things that show that someone lives here. */
#include "parts.h"

void forge_draw_lantern(forge_pen pen, forge_glazier *glaze)
{
    forge_pen iron = forge_iron(pen);
    for (int side = 0; side < 4; side++) {
        glaze(forge_turned(pen, 0, 90 * side, 0), xyz(-0.075, -0.14, 0.075), xyz(0.075, -0.14, 0.075),
              xyz(0.11, 0.12, 0.11), xyz(-0.11, 0.12, 0.11));
        if (pen.detail == 0)
            forge_beam(forge_turned(iron, 0, 90 * side, 0), xyz(0.075, -0.14, 0.075), xyz(0.11, 0.12, 0.11),
                       0.02, 0.02);
    }
    FORGE_LATHE(iron, 4, {0, 0.12}, {0.2, 0.11}, {0.2, 0.11}, {0.04, 0.24}, {0.015, 0.34});
    FORGE_LATHE(iron, 4, {0, -0.2}, {0.125, -0.14}, {0, -0.13});
}

void forge_draw_barrel(forge_pen pen)
{
    int sides = pen.detail ? 7 : 12;
    FORGE_LATHE(forge_of(pen, FORGE_PLANKS, FORGE_OAK), sides, {0.27, -0.05}, {0.335, 0.25}, {0.35, 0.45},
                {0.335, 0.65}, {0.28, 0.9}, {0.28, 0.9}, {0.25, 0.9}, {0.25, 0.85}, {0.25, 0.85}, {0, 0.85});
    forge_pen iron = forge_iron(pen);
    FORGE_LATHE(iron, sides, {0.328, 0.16}, {0.343, 0.23});
    FORGE_LATHE(iron, sides, {0.343, 0.67}, {0.328, 0.74});
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 6, {0.35, 0}, {0.35, 0.9}, {0, 0.9});
}

void forge_draw_crate(forge_pen pen)
{
    forge_solid_box(forge_of(pen, FORGE_PLANKS, FORGE_PINE), xyz(0, -0.04, 0), 0.62, 0.64, 0.62);
    for (int side = 0; pen.detail == 0 && side < 4; side++) {
        forge_pen face = forge_of(forge_turned(pen, 0, 90 * side, 0), FORGE_TIMBER, FORGE_OAK);
        forge_beam(face, xyz(0.29, -0.04, 0.29), xyz(0.29, 0.62, 0.29), 0.09, 0.09);
        forge_beam(face, xyz(-0.26, 0.57, 0.3), xyz(0.26, 0.57, 0.3), 0.08, 0.05);
        forge_beam(face, xyz(-0.27, 0.03, 0.3), xyz(0.27, 0.54, 0.3), 0.08, 0.04);
    }
}

void forge_draw_log(forge_pen pen, double length, double radius)
{
    int sides = pen.detail ? 4 : 6;
    pen = forge_turned(pen, 90, 0, 0);
    FORGE_LATHE(forge_of(pen, FORGE_BARK, FORGE_UNSTAINED), sides, {radius, -length / 2},
                {radius, length / 2});
    pen = forge_of(pen, FORGE_TIMBER, 0xffd8a0);
    FORGE_LATHE(pen, sides, {0, -length / 2}, {radius, -length / 2});
    FORGE_LATHE(pen, sides, {radius, length / 2}, {0, length / 2});
}

static void draw_sack(forge_pen pen, int seed)
{
    pen = forge_of(pen, FORGE_PLASTER, 0xd0b484);
    forge_lump(forge_at(pen, 0, 0.24, 0), xyz(0.26, 0.32, 0.22), 0.16, pen.detail ? 5 : 8, seed);
    FORGE_LATHE(pen, 5, {0.09, 0.48}, {0.04, 0.57}, {0.1, 0.66}, {0, 0.62});
}

static void stores(forge_pen pen)
{
    forge_draw_barrel(forge_at(pen, -0.75, 0, 0));
    forge_draw_crate(forge_turned(forge_at(pen, 0.05, 0, -0.05), 0, 8, 0));
    forge_draw_crate(forge_turned(forge_at(pen, 0.8, 0, 0.05), 0, -12, 0));
    forge_draw_crate(forge_turned(forge_at(pen, 0.4, 0.65, 0), 0, 30, 0));
    draw_sack(forge_turned(forge_at(pen, -0.25, 0, 0.55), -10, 0, 0), 1);
    draw_sack(forge_turned(forge_at(pen, 0.25, 0, 0.58), -14, 40, 0), 2);
}

static void woodpile(forge_pen pen)
{
    for (int row = 0; row < 5; row++)
        for (int i = 0; i < 8 - row; i++)
            forge_draw_log(forge_at(pen, 0.23 * (i + row / 2.0 - 3.5), 0.08 + 0.19 * row,
                                    forge_vary(i, row, -0.07, 0.07)),
                           0.7, forge_vary(row, i, 0.1, 0.135));
    forge_draw_log(forge_turned(forge_at(pen, 1.45, 0.15, 0.6), 90, 0, 0), 0.55, 0.26);
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_PINE), xyz(1.42, 0.5, 0.6), xyz(1.95, 0.85, 0.6), 0.04,
               0.03);
    forge_beam(forge_of(pen, FORGE_TIMBER, 0x787c88), xyz(1.52, 0.39, 0.6), xyz(1.42, 0.57, 0.6), 0.1, 0.04);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), 1.7, 0.9, 0.7);
}

static void bench(forge_pen pen)
{
    forge_draw_bench(pen, 1.6);
    pen = forge_of(pen, FORGE_TIMBER, FORGE_OAK);
    for (int side = -1; side <= 1; side += 2)
        forge_beam(pen, xyz(side * 0.62, 0.4, -0.16), xyz(side * 0.62, 0.92, -0.28), 0.06, 0.05);
    forge_beam(pen, xyz(-0.8, 0.8, -0.21), xyz(0.8, 0.82, -0.21), 0.18, 0.04);
}

static void table(forge_pen pen)
{
    forge_draw_table(pen, 1.9);
    for (int side = -1; side <= 1; side += 2)
        forge_draw_bench(forge_at(pen, 0, 0, side * 0.75), 1.8);
    forge_draw_jug(forge_at(pen, 0.3, 0.78, 0.1), 0.26, FORGE_CLAY);
}

/* Its flame is at (0.62, 2.25, 0). */
static void lantern_post(forge_pen pen)
{
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    forge_beam(wood, xyz(0, -0.4, 0), xyz(0, 2.85, 0), 0.14, 0.14);
    forge_beam(wood, xyz(-0.2, 2.62, 0), xyz(0.8, 2.62, 0), 0.1, 0.09);
    forge_beam(wood, xyz(0, 2.15, 0), xyz(0.4, 2.6, 0), 0.06, 0.06);
    forge_draw_lantern(forge_at(pen, 0.62, 2.25, 0), forge_lit_by_night);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), 0.16, 2.8, 0.16);
}

static void signpost(forge_pen pen)
{
    static const double headings[] = {15, 160, -65};
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(0, -0.4, 0), xyz(0.03, 2.25, 0), 0.12, 0.12);
    for (int i = 0; i < 3; i++) {
        forge_pen arm = forge_turned(forge_at(forge_of(pen, FORGE_TIMBER, FORGE_PINE), 0.02, 2 - 0.27 * i, 0),
                                     0, headings[i], 4 - 4 * i);
        forge_beam(arm, xyz(-0.16, 0, 0.075), xyz(0.66, 0, 0.075), 0.19, 0.04);
        forge_beam(arm, xyz(0.61, -0.05, 0.075), xyz(0.71, 0.05, 0.075), 0.135, 0.032);
        for (int word = 0; pen.detail == 0 && word < 5; word++)
            forge_box(forge_dimmed(arm, 0.15), xyz(0.1 + 0.1 * word, -0.035, 0.075),
                      forge_vary(word, i, 0.03, 0.08), 0.07, 0.05);
    }
}

/* Six metres along X. Its posts go deep, for sloping ground. */
static void fence(forge_pen pen)
{
    pen = forge_of(pen, FORGE_TIMBER, FORGE_WEATHERED);
    for (int post = 0; post < 4; post++) {
        double x = 1.96 * post - 2.94;
        forge_beam(pen, xyz(x, -0.7, 0),
                   xyz(x + forge_vary(post, 1, -0.06, 0.06), forge_vary(post, 2, 1.05, 1.22),
                       forge_vary(post, 3, -0.04, 0.04)),
                   0.13, 0.12);
        for (int rail = 0; post < 3 && rail < 2; rail++) {
            double y = 0.42 + 0.42 * rail;
            double z = post % 2 ? 0.07 : -0.07;
            forge_beam(pen, xyz(x - 0.12, y + forge_vary(post, rail + 4, -0.06, 0.06), z),
                       xyz(x + 2.08, y + forge_vary(post, rail + 6, -0.06, 0.06), z), 0.11, 0.05);
        }
    }
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, -0.5, 0), 6, 1.55, 0.15);
}

/* Dry stone, five metres along X. */
static void garden_wall(forge_pen pen)
{
    pen = forge_of(pen, FORGE_STONE_WALL, 0xe8e8dc);
    forge_solid_box(pen, xyz(0, -0.6, 0), 5, 1.25, 0.45);
    for (int i = 0; pen.detail == 0 && i < 11; i++)
        forge_lump(forge_of(forge_at(pen, 0.46 * (i - 5), 0.65, 0), FORGE_ROCK, FORGE_UNSTAINED),
                   xyz(0.3, forge_vary(i, 7, 0.07, 0.12), 0.32), 0.15, 6, i);
}

/* Its axle is along Z. */
static void draw_wheel(forge_pen pen, double radius)
{
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    double inner = radius - 0.08;
    FORGE_LATHE(forge_turned(wood, 90, 0, 0), pen.detail ? 9 : 16, {inner, -0.04}, {radius, -0.04},
                {radius, 0.04}, {inner, 0.04}, {inner, -0.04});
    for (int spoke = 0; spoke < 4; spoke++)
        forge_beam(forge_turned(wood, 0, 0, 45 * spoke + 10), xyz(-inner, 0, 0), xyz(inner, 0, 0), 0.04,
                   0.04);
    forge_draw_log(pen, 0.2, 0.09);
}

static void cart(forge_pen pen)
{
    forge_pen bed = forge_turned(forge_at(forge_of(pen, FORGE_TIMBER, FORGE_OAK), 0, 0.56, 0), 0, 0, -13.5);
    forge_box(bed, xyz(0, 0.05, 0), 2, 0.06, 1.15);
    forge_beam(bed, xyz(0, 0, -0.7), xyz(0, 0, 0.7), 0.09, 0.09);
    for (int side = -1; side <= 1; side += 2) {
        draw_wheel(forge_at(pen, 0, 0.55, side * 0.72), 0.58);
        forge_beam(bed, xyz(-1, 0.02, side * 0.45), xyz(2.4, 0.02, side * 0.38), 0.08, 0.07);
        for (int i = 0; i < 3; i++) {
            forge_beam(forge_of(bed, FORGE_TIMBER, 0x7098b0),
                       xyz(-1.03, 0.19 + 0.16 * i, side * (0.56 + 0.015 * i)),
                       xyz(1.03, 0.19 + 0.16 * i, side * (0.56 + 0.015 * i)), 0.13, 0.03);
            forge_beam(bed, xyz(0.85 * (i - 1), 0.05, side * 0.59), xyz(0.85 * (i - 1), 0.68, side * 0.63),
                       0.06, 0.05);
        }
    }
    forge_lump(forge_of(forge_at(bed, -0.05, 0.5, 0), FORGE_THATCH, FORGE_UNSTAINED), xyz(0.95, 0.48, 0.54),
               0.2, pen.detail ? 6 : 12, 4);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), 2, 1.2, 1.5);
}

static void haystack(forge_pen pen)
{
    FORGE_LATHE(forge_of(pen, FORGE_THATCH, FORGE_UNSTAINED), pen.detail ? 7 : 12, {1.05, -0.4}, {1.25, 0.5},
                {1.2, 1.1}, {0.85, 1.8}, {0.35, 2.3}, {0, 2.45});
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(0, 2.2, 0), xyz(0.06, 3, 0), 0.07, 0.07);
}

static void fire_ring(forge_pen pen)
{
    for (int i = 0; i < 10; i++)
        forge_lump(forge_at(forge_turned(forge_of(pen, FORGE_ROCK, 0xd0d0d0), 0, 36 * i, 0), 0, 0.05, 0.58),
                   xyz(0.19, forge_vary(i, 8, 0.1, 0.16), 0.14), 0.3, pen.detail ? 4 : 6, i);
    forge_lump(forge_of(pen, FORGE_EMBERS, 0x605048), xyz(0.42, 0.07, 0.42), 0.3, 8, 5);
    for (int i = 0; i < 5; i++)
        forge_draw_log(
            forge_dimmed(forge_turned(forge_at(forge_turned(pen, 0, 72 * i, 0), 0, 0.2, 0.2), 40, 0, 0), 0.4),
            0.55, 0.05);
    for (int i = 0; i < 2; i++)
        forge_draw_log(forge_at(forge_turned(pen, 0, 20 + 105 * i, 0), 1.9, 0.16, 0), 1.8, 0.22);
}

static void washing_line(forge_pen pen)
{
    static const uint32_t dyes[] = {0xffffff, 0x88a8d8, 0xfff0d0, 0xd87860};
    forge_pen wood = forge_of(pen, FORGE_TIMBER, FORGE_WEATHERED);
    for (int side = -1; side <= 1; side += 2) {
        forge_beam(wood, xyz(side * 2.3, -0.5, 0), xyz(side * 2.2, 2.1, 0), 0.09, 0.09);
        forge_beam(wood, xyz(side * 2.2, 2, 0), xyz(0, 1.85, 0), 0.015, 0.015);
    }
    for (int i = 0; i < 8; i++) {
        int cloth = i / 2;
        double facing = i % 2 ? -1 : 1;
        squall_vec3 points[16];
        for (int point = 0; point < 16; point++) {
            int row = point / 4;
            double down = 1 - row / 3.0;
            double x = 0.95 * (cloth - 1.5) + facing * (point % 4 - 1.5) * 0.26;
            points[point] = xyz(x, 1.85 + fabs(x) * 0.068 - down * forge_vary(cloth, 9, 0.6, 1.15),
                                down * (0.18 * down + 0.07 * sin(x * 9)));
        }
        forge_sheet(forge_of(pen, FORGE_PLASTER, dyes[cloth]), points, 4, 4);
    }
}

const forge_design forge_props[] = {
    {"barrel", forge_draw_barrel, 2, .shade_reach = 0.4},
    {"crate", forge_draw_crate, 2, .shade_reach = 0.4},
    {"stores", stores, 2, .shade_reach = 0.5},
    {"woodpile", woodpile, 2, .shade_reach = 0.3},
    {"bench", bench, 2, .shade_reach = 0.3},
    {"table", table, 2, .shade_reach = 0.4},
    {"lantern_post", lantern_post, 2, .shade_reach = 0.3},
    {"signpost", signpost, 2, .shade_reach = 0.2},
    {"fence", fence, 2, .shade_reach = 0.25},
    {"garden_wall", garden_wall, 2, .shade_reach = 0.3},
    {"cart", cart, 2, .shade_reach = 0.5},
    {"haystack", haystack, 2, .shade_reach = 0.8, .crookedness = 2},
    {"fire_ring", fire_ring, 2, .shade_reach = 0.25},
    {"washing_line", washing_line, 1, .shade_reach = 0.1},
    {0},
};
