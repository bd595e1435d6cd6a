/* Windows, doors and chimneys. */
#include "parts.h"

static const double PROUD = 0.035; /* Of a pane or a door from its wall, so that the two never flicker. */

void forge_always_lit(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d)
{
    forge_quad(forge_of(pen, FORGE_LAMPLIGHT, FORGE_UNSTAINED), a, b, c, d);
}

static void draw_lamplight(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d)
{
    forge_always_lit(forge_as(pen, FORGE_LIT), a, b, c, d);
}

void forge_lit_by_night(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d)
{
    draw_lamplight(pen, a, b, c, d);
    forge_quad(forge_as(forge_of(pen, FORGE_GLASS, 0x8ca0b4), FORGE_DAYLIT), a, b, c, d);
}

void forge_draw_window(forge_pen pen, const forge_house *house, double width, double height)
{
    double x = width / 2;
    double y = height / 2;
    /* Lamplight faces only outward, so from within one sees the night. */
    (house->hollow ? draw_lamplight : forge_lit_by_night)(pen, xyz(-x, -y, PROUD), xyz(x, -y, PROUD),
                                                          xyz(x, y, PROUD), xyz(-x, y, PROUD));
    forge_pen frame = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    if (pen.detail > 0 && !house->hollow) {
        forge_panel(frame, -x - 0.07, -y - 0.07, x + 0.07, y + 0.11, PROUD / 2);
        forge_panel(forge_of(pen, FORGE_TIMBER, FORGE_UNSTAINED), -0.025, -y, 0.025, y, 2 * PROUD);
        return;
    }
    double depth = house->hollow ? FORGE_WALL_THICKNESS + 0.14 : 0.12;
    double z = 0.1 - depth / 2;
    for (int side = -1; side <= 1; side += 2)
        forge_beam(frame, xyz(side * x, -y, z), xyz(side * x, y, z), 0.09, depth);
    forge_beam(frame, xyz(-x - 0.12, y + 0.04, z), xyz(x + 0.12, y + 0.04, z), 0.13, depth + 0.04);
    forge_beam(frame, xyz(-x - 0.12, -y - 0.02, z), xyz(x + 0.12, -y - 0.02, z), 0.08, depth + 0.14);
    forge_pen bars = forge_of(pen, FORGE_TIMBER, house->hollow ? FORGE_OAK : FORGE_UNSTAINED);
    forge_beam(bars, xyz(0, -y, 0.04), xyz(0, y, 0.04), 0.05, 0.06);
    if (pen.detail == 0)
        forge_beam(bars, xyz(-x, y / 4, 0.04), xyz(x, y / 4, 0.04), 0.04, 0.045);
}

void forge_draw_door(forge_pen pen, uint32_t paint)
{
    forge_box(forge_of(pen, FORGE_PLANKS, paint), xyz(0, 0, 0), 1.1, 2.05, 2 * PROUD);
    if (pen.detail > 0)
        return;
    forge_pen iron = forge_iron(pen);
    for (int hinge = 0; hinge < 2; hinge++)
        forge_box(iron, xyz(-0.2, 0.4 + 1.15 * hinge, 0), 0.68, 0.06, 0.1);
    forge_box(iron, xyz(0.4, 0.95, 0), 0.05, 0.16, 0.17);
}

void forge_draw_chimney(forge_pen pen, double height)
{
    forge_pen stone = forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED);
    forge_box(stone, xyz(0, 0, 0), 0.75, height - 0.55, 0.85);
    forge_box(forge_dimmed(stone, 0.8), xyz(0, height - 0.58, 0), 0.93, 0.16, 1.03);
    if (pen.detail < 2)
        FORGE_LATHE(forge_of(forge_at(pen, 0, height, 0), FORGE_PLASTER, FORGE_CLAY), pen.detail ? 5 : 8,
                    {0.2, -0.45}, {0.15, -0.08}, {0.19, 0}, {0.12, 0}, {0, -0.3});
}
