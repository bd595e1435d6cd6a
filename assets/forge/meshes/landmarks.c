/* What one steers by: the barn, the well, the windmill, and the jetty with its boat. */
#include "parts.h"

/* Along X, and pinched by its two cords. */
static void draw_bale(forge_pen pen)
{
    pen = forge_turned(forge_at(pen, 0, 0.26, 0), 0, 0, 90);
    FORGE_LATHE(forge_of(pen, FORGE_THATCH, FORGE_UNSTAINED), 8, {0, -0.58}, {0.3, -0.54}, {0.34, -0.42},
                {0.29, -0.28}, {0.34, 0}, {0.29, 0.28}, {0.34, 0.42}, {0.3, 0.54}, {0, 0.58});
    for (int side = -1; side <= 1; side += 2)
        FORGE_LATHE(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), 8, {0.305, side * 0.28 - 0.015},
                    {0.305, side * 0.28 + 0.015});
}

static void draw_barn_stores(forge_pen pen)
{
    forge_pen hay = forge_of(pen, FORGE_THATCH, FORGE_UNSTAINED);
    int sides = pen.detail ? 6 : 14;
    forge_lump(forge_at(hay, -3, 0, -1.5), xyz(1.6, 1.7, 1.4), 0.2, sides, 6);
    forge_lump(forge_at(hay, -1.7, -0.1, -1.1), xyz(1.5, 0.6, 1.5), 0.3, sides, 7);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(-3, 0, -1.5), 2.4, 1.4, 2.2);
    if (pen.detail > 0)
        return;
    static const double bales[][4] = {
        {3.8, 0, 1.9, 3}, {3.85, 0, 1.25, -4}, {3.8, 0.5, 1.57, 2}, {2.4, 0, 2.1, 35}, {3.9, 0, -2.3, 0}};
    for (size_t i = 0; i < SQUALL_COUNT(bales); i++)
        draw_bale(forge_turned(forge_at(pen, bales[i][0], bales[i][1], bales[i][2]), 0, bales[i][3], 0));
    forge_draw_barrel(forge_at(pen, -3.9, 0, 2.3));
    forge_draw_crate(forge_turned(forge_at(pen, -3.1, 0, 2.4), 0, 15, 0));
    forge_draw_lantern(forge_at(pen, -1.1, 2.62, 3), forge_always_lit);
}

/* Open along its front, so that one can watch the rain from the dry. */
static void barn(forge_pen pen)
{
    static const forge_roof roof = {FORGE_ROOF_TILES, 9.4, 6, 3, 0.7};
    const double height = 3.2;
    const double x = roof.width / 2;
    const double z = roof.depth / 2;
    forge_pen oak = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    forge_pen boards = forge_of(pen, FORGE_PLANKS, 0xe09870);
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    forge_draw_roof(forge_at(pen, 0, height + 0.08, 0), &roof);
    for (int side = 1; side < 4; side++) {
        double length = side % 2 ? roof.depth : roof.width;
        double out = side % 2 ? x : z;
        forge_box(forge_turned(stone, 0, 90 * side, 0), xyz(0, -0.6, out), length, side % 2 ? 1.3 : 1.32,
                  0.36);
        forge_solid_box(forge_turned(boards, 0, 90 * side, 0), xyz(0, 0, out), length, height, 0.1);
        for (int face = 0; side % 2 && face < 2; face++)
            forge_draw_gable(forge_turned(forge_at(boards, 0, height, 0), 0, 90 * side + 180 * face, 0),
                             &roof, face ? 0.05 - x : 0.05 + x);
    }
    for (int frame = 0; frame < 4; frame++) {
        double at = roof.width * frame / 3 - x;
        forge_beam(oak, xyz(at, height - 0.14, -z - 0.3), xyz(at, height - 0.14, z + 0.3), 0.22, 0.22);
        forge_beam(oak, xyz(at, height, 0), xyz(at, height + roof.rise - 0.25, 0), 0.18, 0.18);
        for (int row = -1; row <= 1; row += 2) {
            forge_beam(oak, xyz(at, 0, row * z), xyz(at, height, row * z), 0.26, 0.26);
            forge_box(stone, xyz(at, -0.6, row * z), 0.46, 0.95, 0.46);
            forge_box(forge_as(pen, FORGE_COLLIDER), xyz(at, 0, row * z), 0.3, height, 0.3);
            for (int side = -1; pen.detail < 2 && side <= 1; side += 2)
                if (fabs(at + side) < x)
                    forge_beam(oak, xyz(at, height - 1, row * z), xyz(at + side * 0.9, height - 0.1, row * z),
                               0.14, 0.15);
        }
    }
    for (int row = -1; row <= 1; row += 2)
        forge_beam(oak, xyz(-x - 0.3, height - 0.1, row * z), xyz(x + 0.3, height - 0.1, row * z), 0.24, 0.2);
    draw_barn_stores(pen);
}

static void well(forge_pen pen)
{
    int sides = pen.detail ? 8 : 14;
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    FORGE_LATHE(stone, sides, {0.92, -0.3}, {0.88, 0.3}, {0.86, 0.72}, {0.86, 0.72}, {0.95, 0.73},
                {0.95, 0.86}, {0.95, 0.86}, {0.62, 0.87}, {0.62, 0.87}, {0.62, 0.15});
    FORGE_LATHE(forge_of(pen, FORGE_GLASS, 0x101c24), sides, {0.63, 0.2}, {0, 0.2});
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 8, {0.95, 0}, {0.95, 0.87}, {0, 0.87});
    forge_pen oak = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    for (int side = -1; side <= 1; side += 2) {
        forge_beam(oak, xyz(side * 0.78, 0.8, 0), xyz(side * 0.78, 2.8, 0), 0.13, 0.15);
        forge_beam(oak, xyz(side * 0.78, 2.14, -0.75), xyz(side * 0.78, 2.14, 0.75), 0.1, 0.1);
    }
    forge_draw_roof(forge_at(pen, 0, 2.18, 0), &(forge_roof){FORGE_ROOF_TILES, 1.7, 1.5, 0.72, 0.3});
    forge_draw_log(forge_turned(forge_at(pen, 0, 1.65, 0), 0, 90, 0), 1.9, 0.07);
    forge_beam(oak, xyz(0.97, 1.68, 0), xyz(0.97, 1.38, 0.1), 0.04, 0.05);
    forge_beam(oak, xyz(0.97, 1.4, 0.1), xyz(1.2, 1.4, 0.1), 0.04, 0.04);
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_PINE), xyz(0, 1.1, 0.07), xyz(0, 1.68, 0.07), 0.025, 0.025);
    FORGE_LATHE(forge_at(forge_of(pen, FORGE_TIMBER, FORGE_OAK), 0, 1, 0.07), 8, {0, 0}, {0.12, 0}, {0.12, 0},
                {0.16, 0.26}, {0.16, 0.26}, {0, 0.1});
}

/* One sail, along +Y from the hub: a lattice with canvas over most of it. */
static void draw_sail(forge_pen pen)
{
    const double length = 7.2;
    forge_pen oak = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    forge_beam(oak, xyz(0, 0, 0), xyz(0, length, 0), 0.2, 0.2);
    forge_beam(oak, xyz(1.6, 1.4, 0), xyz(1.6, length, 0), 0.09, 0.09);
    for (int rung = 0; rung < 8; rung++) {
        double y = 1.45 + (length - 1.55) * rung / 7;
        forge_beam(oak, xyz(-0.35, y, -0.02), xyz(1.7, y, -0.02), 0.08, 0.07);
    }
    forge_box(forge_of(pen, FORGE_PLASTER, 0xfff4e0), xyz(0.85, 1.9, 0.06), 1.4, length - 2.1, 0.02);
}

static void windmill(forge_pen pen)
{
    static const forge_house look = {.roof.cover = FORGE_SLATES};
    int sides = pen.detail ? 10 : 16;
    FORGE_LATHE(forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED), sides, {3.3, -1.5}, {3.2, 0.5}, {3.05, 3},
                {2.9, 3.1});
    FORGE_LATHE(forge_of(pen, FORGE_PLASTER, 0xfff4e0), sides, {2.95, 3}, {2.65, 5}, {2.35, 7.5}, {2.15, 9.3},
                {2.12, 10});
    FORGE_LATHE(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), sides, {2.1, 9.4}, {2.4, 9.6}, {2.4, 9.9},
                {2.75, 9.9});
    FORGE_LATHE(forge_of(pen, FORGE_ROOF_TILES, FORGE_UNSTAINED), sides, {2.8, 9.85}, {2.2, 10.7}, {1.4, 12},
                {0.5, 13.2}, {0, 14.2});
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 8, {3.4, -1}, {2.2, 10}, {0, 14});
    forge_draw_door(forge_at(pen, 0, 0, 3.2), 0xc85840);
    forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(-0.8, 2.15, 3.1), xyz(0.8, 2.15, 3.1), 0.22,
               0.4);
    static const double windows[][3] = {{0, 4.6, 2.7}, {72, 7, 2.4}, {-72, 6.4, 2.47}, {180, 5, 2.65}};
    for (size_t i = 0; i < SQUALL_COUNT(windows); i++)
        forge_draw_window(
            forge_turned(forge_at(forge_turned(pen, 0, windows[i][0], 0), 0, windows[i][1], windows[i][2]),
                         -7, 0, 0),
            &look, 0.7, 0.95);
    forge_pen hub = forge_turned(forge_at(pen, 0, 10.5, 3.2), -8, 0, 0);
    forge_draw_log(forge_at(hub, 0, 0, -0.7), 2, 0.3);
    pen.mesh->hub = hub.origin;
    pen.mesh->axle = hub.basis.z;
    hub.role = FORGE_TURNING;
    for (int sail = 0; sail < 4; sail++)
        draw_sail(forge_turned(forge_at(hub, 0, 0, 0.02 * sail), 0, 0, 28 + 90 * sail));
}

/* It runs out along +Z from its root, and its deck is at y = 0. A lantern burns at (0.95, 1.75, 7.4). */
static void jetty(forge_pen pen)
{
    const double length = 8;
    pen = forge_of(pen, FORGE_TIMBER, FORGE_WEATHERED);
    for (int i = 0; i < 29; i++) {
        double z = 0.14 + 0.275 * i;
        forge_beam(pen, xyz(forge_vary(i, 1, -0.98, -0.85), -0.03, z),
                   xyz(forge_vary(i, 2, 0.85, 0.98), forge_vary(i, 3, -0.04, -0.02), z), 0.06, 0.25);
    }
    for (int side = -1; side <= 1; side += 2) {
        forge_beam(forge_dimmed(pen, 0.6), xyz(side * 0.7, -0.15, 0), xyz(side * 0.7, -0.15, length), 0.12,
                   0.18);
        for (int i = 0; i < 4; i++) {
            double top = i == 3 && side > 0 ? 2.2 : forge_vary(i, side, 0.4, 0.65);
            FORGE_LATHE(forge_dimmed(forge_at(pen, side * 0.95, 0, 0.9 + 2.3 * i), 0.6), pen.detail ? 5 : 8,
                        {0.12, -5.5}, {0.11, -0.6}, {0.09, top}, {0.09, top}, {0, top + 0.02});
        }
    }
    forge_beam(forge_dimmed(pen, 0.6), xyz(0.95, 2.1, 7.9), xyz(0.95, 2.1, 7.3), 0.06, 0.06);
    forge_box(forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED), xyz(0, -1, 0), 2, 0.9, 0.9);
    forge_draw_lantern(forge_at(pen, 0.95, 1.75, 7.4), forge_lit_by_night);
    forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, -0.2, length / 2), 1.9, 0.2, length);
}

/* A strake of a hull whose bow is at +Z, between two heights given as shares of the side. */
static void draw_strake(forge_pen pen, double low, double high, double side, bool inside)
{
    enum { STATIONS = 9 };
    squall_vec3 points[2 * STATIONS];
    for (int i = 0; i < 2 * STATIONS; i++) {
        int station = i / 2;
        double along_keel = 2.0 * station / (STATIONS - 1) - 1;
        double up = i % 2 == (side > 0) ? high : low;
        up = inside ? low + high - up : up;
        double beam = 0.66 * (1 - pow(fabs(along_keel), 2.6)) * pow(up, 0.4) +
                      (up == low && !inside && low > 0 ? 0.015 : 0);
        points[i] = xyz(side * beam, -0.16 + up * (0.52 + 0.2 * along_keel * along_keel),
                        along_keel * (1.55 + 0.3 * up));
    }
    forge_sheet(pen, points, 2, STATIONS);
}

/* It floats with y = 0 at the water line; its boards lie above that, so it shows no water inside. */
static void boat(forge_pen pen)
{
    static const uint32_t paint[] = {0x905848, 0x5890b0, 0x5890b0, 0xffffff};
    for (int side = -1; side <= 1; side += 2) {
        for (int strake = 0; strake < 4; strake++) {
            draw_strake(forge_of(pen, FORGE_TIMBER, paint[strake]), strake / 4.0, (strake + 1) / 4.0, side,
                        false);
            draw_strake(forge_of(pen, FORGE_TIMBER, FORGE_OAK), strake / 4.0, (strake + 1) / 4.0, side, true);
        }
        forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_PINE), xyz(-0.54, 0.25, side * 0.6),
                   xyz(0.54, 0.25, side * 0.6), 0.04, 0.26);
        forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK), xyz(0, -0.16, side * 1.55),
                   xyz(0, 0.66, side * 1.89), 0.07, 0.07);
        forge_beam(forge_of(pen, FORGE_TIMBER, FORGE_PINE), xyz(side * 0.3, 0.3, -1.1),
                   xyz(side * 0.12, 0.3, 1.2), 0.04, 0.04);
    }
    forge_lump(forge_of(forge_at(pen, 0, 0.05, 0), FORGE_TIMBER, FORGE_OAK), xyz(0.48, 0.02, 1.68), 0, 12, 0);
}

const forge_design forge_landmarks[] = {
    {"barn", barn, 3, .shade_reach = 1.2, .crookedness = 1},
    {"well", well, 2, .shade_reach = 0.6, .crookedness = 1},
    {"windmill", windmill, 2, .shade_reach = 1.2, .crookedness = 0.5},
    {"jetty", jetty, 2, .shade_reach = 0},
    {"boat", boat, 1, .shade_reach = 0},
    {0},
};
