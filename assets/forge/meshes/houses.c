/* The village's houses. Each has a silhouette and a colour of its own, so that it can be told from
 * the others across the valley. */
#include "parts.h"

enum { TEAL = 0x58a8a8, RED = 0xc85840, BLUE = 0x6890d0, GREEN = 0x78a860 };

/* A window in a slope that faces +Z. The pen is at the foot of its front wall, and it runs back for `length`,
 * which must end short of the ridge. */
static void dormer(forge_pen pen, const forge_house *house, double length)
{
    forge_house small = *house;
    small.roof = (forge_roof){house->roof.cover, length, 1.4, 0.75, 0.25};
    small.storeys[0] = (forge_storey){1.15, .walls = {"-", "-", "-", "-"}};
    small.storeys[1].height = 0;
    small.dormer = true;
    small.hollow = false;
    forge_draw_house(forge_turned(forge_at(pen, 0, 0, -length / 2), 0, 90, 0), &small);
    forge_draw_window(forge_at(pen, 0, 0.62, 0), &small, 0.75, 0.65);
}

/* What thatch has in place of a dormer: it lifts in a wave over an attic window. */
static void eyebrow(forge_pen pen, const forge_house *house)
{
    enum { COLUMNS = 9, ROWS = 4 };
    static const double section[ROWS][2] = {{0, -0.1}, {0.05, 0.25}, {0.36, 0.12}, {0.95, -1.5}};
    forge_draw_window(forge_at(pen, 0, 0.22, 0.03), house, 0.7, 0.5);
    forge_panel(forge_of(pen, FORGE_PLASTER, house->plaster), -0.95, -0.4, 0.95, 0.5, 0);
    squall_vec3 points[ROWS * COLUMNS];
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        int row = i / COLUMNS;
        double x = 0.45 * (i % COLUMNS - 4);
        double wave = (1 + cos(x * M_PI / 1.8)) / 2;
        points[i] = xyz(x, 1.05 * pow(wave, 0.6) - 0.4 + section[row][0] * (row < ROWS - 1 ? wave : 1),
                        section[row][1]);
    }
    forge_sheet(forge_of(pen, FORGE_THATCH, FORGE_UNSTAINED), points, COLUMNS, ROWS);
}

/* It climbs a wall that faces +Z, thinning as it goes. */
static void ivy(forge_pen pen, double width, double height)
{
    int tufts = (int)(width * height * (pen.detail ? 2.5 : 6));
    for (int i = 0; pen.detail < 2 && i < tufts; i++) {
        double up = pow((double)i / tufts, 1.4);
        double x = width * (fmod(0.618 * i, 1) - 0.5) * (1 - 0.7 * up) + 0.15 * sin(5 * up);
        forge_pen tuft = forge_of(forge_at(pen, x, 0.2 + up * height, 0.08), FORGE_OAK_LEAVES,
                                  i % 3 ? 0xe0f0e0 : FORGE_UNSTAINED);
        tuft.basis.z = squall_vec3_scale(tuft.basis.z, 0.45F);
        forge_draw_leaves(tuft, (pen.detail ? 0.6 : 0.45) * (1 - 0.35 * up), 4, xyz(0.01 * i, 0, -0.9), 1);
    }
}

static void wall_lantern(forge_pen pen)
{
    forge_beam(forge_iron(pen), xyz(0, 0.34, 0), xyz(0, 0.34, 0.45), 0.04, 0.04);
    forge_draw_lantern(forge_at(pen, 0, 0, 0.38), forge_lit_by_night);
}

/* The one that can be entered. Its door is in the middle of the front, and its hearth at the -X end. */
static void cottage(forge_pen pen)
{
    static const forge_house house = {
        {FORGE_ROOF_TILES, 8.5, 5.8, 3.3, 0.55},
        {{2.9, .walls = {"/WOW\\", "/W\\", "/w.w\\", "/.\\"}}},
        .plaster = 0xfff4dc,
        .paint = TEAL,
        .hollow = true,
    };
    forge_draw_house(pen, &house);
    forge_draw_chimney(forge_at(pen, -4.35, 3.2, 0), 4.5);
    forge_solid_box(forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED), xyz(-4.55, -0.5, 0), 0.8, 3.75, 1.7);
    wall_lantern(forge_at(pen, 0.88, 2, 2.95));
    ivy(forge_turned(forge_at(pen, 4.25, 0, 1.9), 0, 90, 0), 1.9, 3.4);
    forge_draw_room(forge_at(pen, 0, FORGE_FLOOR, 0), &house.roof, house.storeys[0].height);
}

static void inn(forge_pen pen)
{
    static const forge_house house = {
        {FORGE_ROOF_TILES, 10, 6, 3.7, 0.55},
        {{3, .walls = {"wWDW.", ".w.", ".w.w.", ".w."}, .stone = true},
         {2.4, .walls = {"/WwWx.", "/ww\\", "/w..w\\", "/Wx\\"}, .jetty = 0.4}},
        .plaster = 0xffe8b8,
        .paint = GREEN,
    };
    static const forge_house wing = {
        {FORGE_ROOF_TILES, 5, 3.8, 2.7, 0.45},
        {{3, .walls = {".w.", ".", "...", "W"}, .stone = true},
         {2.7, .walls = {"/w\\", ".", "/.\\", "WW"}, .jetty = 0.15}},
        .plaster = 0xffe8b8,
        .paint = GREEN,
    };
    forge_draw_house(pen, &house);
    forge_draw_house(forge_turned(forge_at(pen, 3.7, -0.02, 2.6), 0, 90, 0), &wing);
    dormer(forge_at(pen, -2.8, 6.05, 2.7), &house, 2.4);
    dormer(forge_at(pen, -0.2, 6.05, 2.7), &house, 2.4);
    forge_draw_chimney(forge_at(pen, -4, 7.5, -0.6), 3.1);
    forge_draw_chimney(forge_at(pen, 2, 7, -1.2), 3);
    wall_lantern(forge_at(pen, -1, 2.1, 3));
    ivy(forge_at(pen, 5.1, 0, 5.1), 1.3, 3.3);

    forge_pen sign = forge_at(pen, -4.7, 2.85, 3);
    forge_beam(forge_iron(sign), xyz(0, 0, 0), xyz(0, 0, 1.5), 0.06, 0.06);
    forge_box(forge_of(sign, FORGE_PLANKS, RED), xyz(0, -0.7, 1), 0.06, 0.68, 0.8);
    FORGE_LATHE(forge_turned(forge_of(forge_at(sign, 0, -0.36, 1), FORGE_PLASTER, 0xffcc50), 0, 0, 90), 10,
                {0, -0.06}, {0.22, -0.035}, {0.22, 0.035}, {0, 0.06});
}

static void thatched_cottage(forge_pen pen)
{
    static const forge_house house = {
        {FORGE_THATCH, 7.6, 5, 2.7, 0.55},
        {{3.15, .walls = {"W/DW", "/W\\", "/w.\\", "/w\\"}}},
        .plaster = 0xffffff,
        .paint = BLUE,
    };
    forge_draw_house(pen, &house);
    forge_draw_chimney(forge_at(pen, 2.4, 5, 0), 2.8);
    eyebrow(forge_at(pen, -1, 4.35, 2.35), &house);
}

/* Tall and narrow, with its gable to the street. */
static void gabled_house(forge_pen pen)
{
    static const forge_house house = {
        {FORGE_SLATES, 7, 5.1, 3.9, 0.5},
        {{3, .walls = {"/ww\\", "...", "/W.\\", "WDw"}},
         {2.3, .walls = {"xWWx", "/w\\", "xwwx", "WxW"}, .jetty = 0.35}},
        .plaster = 0xffd8c0,
        .paint = RED,
    };
    forge_draw_house(forge_turned(pen, 0, 90, 0), &house);
    forge_draw_chimney(forge_at(pen, 1.1, 6.5, -1.6), 3.6);
}

static void stone_cottage(forge_pen pen)
{
    static const forge_house house = {
        {FORGE_SLATES, 6.6, 4.8, 2.8, 0.45},
        {{2.95, .walls = {"WDW", ".w.", ".w.", "..."}, .stone = true}},
        .plaster = 0xfff4dc,
        .paint = RED,
    };
    static const forge_house wing = {
        {FORGE_ROOF_TILES, 3.4, 3.6, 1.9, 0.4},
        {{2.3, .walls = {"W\\", ".", "/\\", "/w"}}},
        .plaster = 0xfff4dc,
        .paint = RED,
    };
    forge_draw_house(pen, &house);
    forge_draw_house(forge_at(pen, -4.9, -0.02, -0.2), &wing);
    dormer(forge_at(pen, 1.6, 3.45, 1.95), &house, 1.7);
    forge_draw_chimney(forge_at(pen, -2.7, 4.5, 0), 2.7);
    ivy(forge_turned(forge_at(pen, 3.3, 0, 1.4), 0, 90, 0), 2, 3.6);
}

const forge_design forge_houses[] = {
    {"cottage", cottage, 3, .shade_reach = 1.1, .crookedness = 0.8},
    {"inn", inn, 3, .shade_reach = 1.1, .crookedness = 1},
    {"thatched_cottage", thatched_cottage, 3, .shade_reach = 1.1, .crookedness = 1},
    {"gabled_house", gabled_house, 3, .shade_reach = 1.1, .crookedness = 1.2},
    {"stone_cottage", stone_cottage, 3, .shade_reach = 1.1, .crookedness = 0.9},
    {0},
};
