/* A great hall, made to be seen from inside. It runs along X, with the hearth at the +X end and a
 * great window at the other, through which the evening sun shows. */
#include "parts.h"

enum { BAYS = 5, ARCH_STEPS = 8 };

static const forge_roof ROOF = {FORGE_SLATES, 20, 10, 4.5, 0.8};
static const double HEIGHT = 7.5, THICKNESS = 0.6;
enum { DRESSED_STONE = 0xd8c4a4, CRIMSON = 0xa83430, AZURE = 0x305890 };

typedef struct lancet {
    double half, sill, spring; /* Half its width, and the heights of its foot and of its arch's. */
    int lights;                /* Side by side, between mullions. */
} lancet;

/* On a pointed arch; `across` is -1..1. */
static squall_vec3 arch_point(const lancet *window, double across, double z)
{
    double from_far_side = 1 + fabs(across);
    return xyz(across * window->half,
               window->spring + 0.85 * window->half * sqrt(4 - from_far_side * from_far_side), z);
}

static double arch_step(int step)
{
    return -cos(M_PI * step / ARCH_STEPS);
}

static void draw_pierced_face(forge_pen pen, const lancet *window, double width)
{
    forge_panel(pen, -width / 2, 0, -window->half, HEIGHT, 0);
    forge_panel(pen, window->half, 0, width / 2, HEIGHT, 0);
    forge_panel(pen, -window->half, 0, window->half, window->sill, 0);
    for (int i = 0; i < ARCH_STEPS; i++) {
        squall_vec3 left = arch_point(window, arch_step(i), 0);
        squall_vec3 right = arch_point(window, arch_step(i + 1), 0);
        /* Its top is level, so it is given upside down, to keep the courses level. */
        forge_quad(pen, xyz(right.x, HEIGHT, 0), xyz(left.x, HEIGHT, 0), left, right);
    }
}

/* The pen is on the inner face, and +Z points into the hall. */
static void draw_window_bay(forge_pen pen, const lancet *window, double width)
{
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    forge_pen dressed = forge_of(forge_at(pen, 0, 0, -THICKNESS / 2), FORGE_PLASTER, DRESSED_STONE);
    double depth = THICKNESS + 0.16;
    draw_pierced_face(stone, window, width);
    draw_pierced_face(forge_turned(forge_at(stone, 0, 0, -THICKNESS), 0, 180, 0), window, width);
    forge_box(forge_as(dressed, FORGE_COLLIDER), xyz(0, 0, 0), width, HEIGHT, THICKNESS);
    forge_box(dressed, xyz(0, window->sill - 0.15, 0), 2 * window->half + 0.5, 0.2, depth + 0.2);
    for (int i = 0; i < ARCH_STEPS; i++)
        forge_beam(dressed, arch_point(window, arch_step(i), 0), arch_point(window, arch_step(i + 1), 0),
                   0.26, depth + 0.012 * (i % 2 + 1));
    for (int i = 0; i <= window->lights; i++) {
        squall_vec3 top = arch_point(window, 2.0 * i / window->lights - 1, 0);
        bool jamb = i % window->lights == 0;
        forge_beam(dressed, xyz(top.x, window->sill, 0), top, jamb ? 0.26 : 0.1, jamb ? depth : 0.16);
    }
    for (int bar = 1; window->sill + 0.8 * bar < window->spring + 0.3; bar++) {
        double y = window->sill + 0.8 * bar;
        forge_beam(forge_iron(dressed), xyz(-window->half, y, 0), xyz(window->half, y, 0), 0.03, 0.03);
    }
}

/* A swallow-tailed one, hanging from the pen's origin, with a sun on it. */
static void draw_banner(forge_pen pen, uint32_t dye)
{
    squall_vec3 points[5 * 5];
    for (int i = 0; i < 5 * 5; i++) {
        int row = i / 5;
        double x = 0.26 * (i % 5 - 2);
        points[i] = xyz(x, 0.6 * (row - 4) - (row ? 0 : 0.8 * fabs(x)), 0.012 * (4 - row) * (i % 5 % 2));
    }
    forge_sheet(forge_of(pen, FORGE_PLASTER, dye), points, 5, 5);
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(-0.65, 0, 0), xyz(0.65, 0, 0), 0.06, 0.06);
    forge_pen gold = forge_of(forge_at(pen, 0, -1.1, 0.06), FORGE_PLASTER, 0xf0c060);
    FORGE_LATHE(forge_turned(gold, 90, 0, 0), 12, {0.19, 0}, {0, 0.01});
    for (int ray = 0; ray < 8; ray++)
        forge_quad(forge_turned(gold, 0, 0, 45 * ray), xyz(-0.06, 0.23, 0), xyz(0.06, 0.23, 0),
                   xyz(0, 0.41, 0), xyz(0, 0.41, 0));
}

/* A pier against the wall, and half of the arched truss that springs from it. */
static void draw_pier(forge_pen pen, uint32_t dye)
{
    double span = ROOF.depth / 2;
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, DRESSED_STONE), 10, {0.5, 0}, {0.5, 0.4}, {0.34, 0.55},
                {0.32, 1.5}, {0.31, 3}, {0.3, 4.9}, {0.5, 5.25}, {0.5, 5.4}, {0, 5.4});
    draw_banner(forge_at(pen, 0, 5.05, 0.53), dye);
    forge_pen oak = forge_turned(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), 0, -90, 0);
    forge_knot rib[7];
    for (int i = 0; i < 7; i++)
        rib[i] = (forge_knot){
            xyz(0.2 + (span - 0.2) * (1 - cos(M_PI * i / 12)), 5.3 + 3.6 * sin(M_PI * i / 12), 0), 0.22};
    forge_tube(oak, rib, 7, 4);
    forge_beam(oak, xyz(0, HEIGHT - 0.2, 0), xyz(1.7, HEIGHT - 0.2, 0), 0.3, 0.26);
    forge_beam(oak, xyz(0, HEIGHT - 0.25, 0), xyz(span, HEIGHT + ROOF.rise - 1, 0), 0.3, 0.22);
    forge_beam(oak, xyz(span - 0.1, 8.8, 0), xyz(span - 0.1, HEIGHT + ROOF.rise - 0.6, 0), 0.2, 0.2);
}

static void draw_chandelier(forge_pen pen)
{
    forge_pen iron = forge_iron(pen);
    FORGE_LATHE(iron, 16, {0.85, -0.08}, {0.95, -0.08}, {0.95, 0}, {0.85, 0}, {0.85, -0.08});
    forge_beam(iron, xyz(0, 1.3, 0), xyz(0, 4.8, 0), 0.035, 0.035);
    for (int i = 0; i < 9; i++) {
        forge_draw_candle(forge_at(forge_turned(pen, 0, 40 * i, 0), 0.9, 0, 0));
        if (i % 3 == 0)
            forge_beam(forge_turned(iron, 0, 40 * i + 20, 0), xyz(0.9, 0, 0), xyz(0, 1.35, 0), 0.025, 0.025);
    }
}

static void draw_feast(forge_pen pen, int seed)
{
    static const uint32_t glazes[] = {FORGE_CLAY, 0x6890c8, 0xffffff};
    forge_draw_table(pen, 4.2);
    for (int side = -1; side <= 1; side += 2) {
        forge_draw_bench(forge_turned(forge_at(pen, 0, 0, side * 0.8), 0, forge_vary(seed, side, -2, 2), 0),
                         3.8);
        forge_draw_candle(forge_at(pen, side * 0.9, 0.78, 0));
    }
    for (int i = 0; i < 4; i++)
        forge_draw_jug(forge_at(pen, i - 1.5, 0.78, forge_vary(i, seed, -0.3, 0.3)),
                       forge_vary(seed, i, 0.13, 0.3), glazes[(i + seed) % 3]);
}

static void draw_furnishings(forge_pen pen)
{
    double x = ROOF.width / 2;
    forge_box(forge_of(pen, FORGE_PLASTER, 0xc89c50), xyz(-0.6, 0, 0), 15.3, 0.015, 2.1);
    forge_box(forge_of(pen, FORGE_PLASTER, 0x902c28), xyz(-0.6, 0, 0), 15, 0.03, 1.8);
    for (int i = 0; i < 4; i++)
        draw_feast(forge_at(pen, i / 2 ? 3 : -3, 0, i % 2 ? 2.8 : -2.8), i);
    for (int side = -1; side <= 1; side += 2) {
        draw_chandelier(forge_at(pen, 6 * side, 4.2, 0));
        forge_draw_barrel(forge_at(pen, x - 0.7, 0, side * 4.2));
        forge_draw_jug(forge_at(pen, 0.7 - x, 0, side * 3.4), 1, 0x5880b8);
    }
    forge_draw_crate(forge_turned(forge_at(pen, x - 0.6, 0, 3.3), 0, 12, 0));
    draw_banner(forge_scaled(forge_turned(forge_at(pen, x - 1.05, 8.2, 0), 0, -90, 0), 1.6), CRIMSON);
    forge_draw_hearth(forge_scaled(forge_turned(forge_at(pen, x, 0, 0), 0, -90, 0), 1.7), 6);
}

static void great_hall(forge_pen pen)
{
    double x = ROOF.width / 2;
    double z = ROOF.depth / 2;
    double bay = ROOF.width / BAYS;
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    forge_quad(forge_of(pen, FORGE_FLAGSTONES, FORGE_UNSTAINED), xyz(-x, 0, z), xyz(x, 0, z), xyz(x, 0, -z),
               xyz(-x, 0, -z));
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, -1, 0), ROOF.width, 1, ROOF.depth);
    for (int side = 0; side < 2; side++) {
        forge_pen facing = forge_turned(pen, 0, 180 * side, 0);
        for (int i = 0; i < BAYS; i++) {
            draw_window_bay(forge_at(facing, bay * (i + 0.5) - x, 0, -z), &(lancet){0.85, 1.7, 4.9, 2}, bay);
            if (i > 0)
                draw_pier(forge_at(facing, bay * i - x, 0, -z), i % 2 ? CRIMSON : AZURE);
        }
        forge_draw_gable(forge_turned(forge_at(stone, 0, HEIGHT, 0), 0, 90 + 180 * side, 0), &ROOF, -x);
    }
    draw_window_bay(forge_turned(forge_at(pen, -x, 0, 0), 0, 90, 0), &(lancet){2.1, 1.2, 4.1, 4}, ROOF.depth);
    forge_solid_box(stone, xyz(x + THICKNESS / 2, 0, 0), THICKNESS, HEIGHT, ROOF.depth);
    forge_draw_roof(forge_at(pen, 0, HEIGHT, 0), &ROOF);
    draw_furnishings(pen);
}

const forge_design forge_halls[] = {
    {"great_hall", great_hall, 1, .shade_reach = 1.5},
    {0},
};
