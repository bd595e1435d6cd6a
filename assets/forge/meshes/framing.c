/* Builds a house from its description: plaster or stone walls, the oak frame over them, and whatever
 * each bay's letter asks for. A wall is drawn across X, facing +Z, with its foot at y = 0. */
#include "parts.h"

#include <string.h>

static const double SILL = 0.95, WINDOW_WIDTH = 0.85, WINDOW_HEIGHT = 0.95;
static const double DOOR_WIDTH = 1.14, DOOR_HEIGHT = 2.05;
static const double FOOTING = 0.8; /* How far the walls go down, so that no slope shows a gap. */

typedef struct wall {
    const forge_house *house;
    const forge_storey *storey;
    const char *bays;
    double length;
} wall;

static forge_pen oak(forge_pen pen)
{
    return forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
}

/* Timber that lies on a wall. Each kind stands a little prouder than the last, lest they flicker. */
static void lay_timber(forge_pen pen, double x0, double y0, double x1, double y1, double width, double proud)
{
    squall_vec3 aside = squall_vec3_normalize(xyz(y1 - y0, x0 - x1, 0));
    const squall_vec3 section[] = {
        along(xyz(0, 0, -0.02), aside, -width / 2), along(xyz(0, 0, proud), aside, -width / 2),
        along(xyz(0, 0, proud), aside, width / 2), along(xyz(0, 0, -0.02), aside, width / 2)};
    pen = forge_dimmed(oak(pen), forge_vary((int)(x0 * 7 + pen.origin.x * 5), (int)(y1 * 9), 0.8, 1.15));
    bool edges = pen.detail == 0;
    pen.coarseness = 2.5;
    for (int face = !edges; face <= 1 + edges; face++)
        forge_quad(pen, squall_vec3_add(xyz(x0, y0, 0), section[face]),
                   squall_vec3_add(xyz(x0, y0, 0), section[face + 1]),
                   squall_vec3_add(xyz(x1, y1, 0), section[face + 1]),
                   squall_vec3_add(xyz(x1, y1, 0), section[face]));
}

static void draw_shutters_and_flowers(forge_pen pen, uint32_t paint, int seed)
{
    for (int side = -1; side <= 1; side += 2) {
        forge_pen hinge = forge_turned(forge_at(pen, side * (WINDOW_WIDTH / 2 + 0.05), 0, 0.1), 0,
                                       -side * forge_vary(seed, side, 2, 22), 0);
        forge_box(forge_of(hinge, FORGE_PLANKS, paint), xyz(side * 0.2, -WINDOW_HEIGHT / 2, 0), 0.4,
                  WINDOW_HEIGHT, 0.04);
    }
    forge_pen box = forge_at(pen, 0, -WINDOW_HEIGHT / 2 - 0.1, 0.24);
    forge_beam(forge_of(box, FORGE_TIMBER, FORGE_OAK), xyz(-0.5, -0.08, 0), xyz(0.5, -0.08, 0), 0.2, 0.24);
    for (int i = 0; i < 5; i++) {
        forge_pen clump = forge_turned(forge_at(box, 0.19 * (i - 2), -0.04, 0.04 * (i % 2)),
                                       12 + 22 * (i % 2), forge_vary(i, seed, -35, 35), 0);
        forge_draw_flowers(clump, (forge_flower)((seed + (i == 2)) % 4), 0.5);
    }
}

static void draw_doorway(forge_pen pen, const forge_house *house, bool open)
{
    double x = DOOR_WIDTH / 2;
    if (open)
        forge_draw_door(
            forge_at(forge_turned(forge_at(pen, x + 0.08, 0, -FORGE_WALL_THICKNESS - 0.14), 0, 28, 0), 0.55,
                     0, 0),
            house->paint);
    else
        forge_draw_door(pen, house->paint);
    if (pen.detail > 1)
        return;
    double depth = open ? FORGE_WALL_THICKNESS + 0.16 : 0.16;
    double z = 0.11 - depth / 2;
    for (int side = -1; side <= 1; side += 2) {
        forge_beam(oak(pen), xyz(side * (x + 0.05), 0, z), xyz(side * (x + 0.05), DOOR_HEIGHT, z), 0.15,
                   depth);
        if (house->roof.cover != FORGE_THATCH)
            forge_beam(oak(pen), xyz(side * (x + 0.05), 1.7, 0.05), xyz(side * (x + 0.05), 2.24, 0.6), 0.08,
                       0.08);
    }
    forge_beam(oak(pen), xyz(-x - 0.2, DOOR_HEIGHT + 0.06, z), xyz(x + 0.2, DOOR_HEIGHT + 0.06, z), 0.17,
               depth + 0.04);
    forge_pen hood = forge_turned(forge_at(pen, 0, 2.22, 0.32), 0, 90, 0);
    if (house->roof.cover != FORGE_THATCH)
        forge_draw_roof(hood, &(forge_roof){house->roof.cover, 0.6, 1.4, 0.55, 0.18});
    forge_solid_box(forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED), xyz(0, -0.5, 0.42), 1.6, 0.44, 0.7);
}

/* One face of a bay, around a hole if `half` is not 0. */
static void draw_infill(forge_pen pen, double middle, double width, double height, double half, double low,
                        double high)
{
    double left = middle - width / 2;
    double right = middle + width / 2;
    if (half == 0) {
        forge_panel(pen, left, 0, right, height, 0);
        return;
    }
    const double xs[] = {left, middle - half, middle + half, right};
    const double ys[] = {0, low, high, height};
    for (int i = 0; i < 9; i++)
        if (i != 4 && ys[i / 3 + 1] > ys[i / 3])
            forge_panel(pen, xs[i % 3], ys[i / 3], xs[i % 3 + 1], ys[i / 3 + 1], 0);
}

static void draw_bay_wall(forge_pen pen, const wall *side, char bay, double middle, double width)
{
    const forge_house *house = side->house;
    double height = side->storey->height;
    bool door = bay == 'O';
    double half = !house->hollow ? 0 : door ? DOOR_WIDTH / 2 : strchr("wW", bay) ? WINDOW_WIDTH / 2 : 0;
    double low = door ? 0 : SILL;
    double high = door ? DOOR_HEIGHT : SILL + WINDOW_HEIGHT;
    draw_infill(side->storey->stone ? forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED)
                                    : forge_of(pen, FORGE_PLASTER, house->plaster),
                middle, width, height, half, low, high);
    if (!house->hollow)
        return;
    forge_pen inside = forge_turned(forge_at(pen, 0, 0, -FORGE_WALL_THICKNESS), 0, 180, 0);
    draw_infill(forge_of(inside, FORGE_PLASTER, 0xfff0d8), -middle, width, height + 0.2, half, low, high);
    lay_timber(inside, -middle - width / 2, 0, -middle - width / 2, height, 0.16, 0.04);
    lay_timber(inside, -middle - width / 2, height - 0.1, -middle + width / 2, height - 0.1, 0.2, 0.06);
    forge_pen collider = forge_as(forge_at(pen, middle, 0, -FORGE_WALL_THICKNESS / 2), FORGE_COLLIDER);
    forge_box(collider, xyz(0, door ? high + 0.1 : 0, 0), width, door ? height - high : height,
              FORGE_WALL_THICKNESS);
    for (int jamb = -1; door && jamb <= 1; jamb += 2)
        forge_box(collider, xyz(jamb * (width / 2 + half) / 2, 0, 0), width / 2 - half, height,
                  FORGE_WALL_THICKNESS);
}

static void draw_bay_frame(forge_pen pen, char bay, double width, double height)
{
    double x = width / 2;
    if (strchr("/x", bay))
        lay_timber(pen, -x, 0.1, x, height - 0.1, 0.15, 0.035);
    if (strchr("\\x", bay))
        lay_timber(pen, x, 0.1, -x, height - 0.1, 0.15, 0.025);
    if (strchr(".wW", bay))
        lay_timber(pen, -x, SILL - 0.14, x, SILL - 0.14, 0.14, 0.045);
    for (int side = -1; pen.detail < 2 && strchr("wW", bay) && side <= 1; side += 2)
        lay_timber(pen, side * x * 0.85, 0.1, side * 0.12, SILL - 0.14, 0.11, 0.03);
    if (!strchr("DO", bay))
        lay_timber(pen, -x, 0.09, x, 0.09, 0.2, 0.075);
}

static void draw_wall(forge_pen pen, const wall *side)
{
    int count = (int)strlen(side->bays);
    double width = side->length / count;
    double height = side->storey->height;
    double end = side->length / 2;
    bool framed = !side->storey->stone;
    for (int i = 0; i < count; i++) {
        char bay = side->bays[i];
        double middle = width * (i + 0.5) - end;
        forge_pen here = forge_at(pen, middle, 0, 0);
        forge_pen window = forge_at(here, 0, SILL + WINDOW_HEIGHT / 2, 0);
        draw_bay_wall(pen, side, bay, middle, width);
        if (framed)
            draw_bay_frame(here, bay, width, height);
        if (framed && i > 0)
            lay_timber(here, -width / 2, 0, -width / 2, height, 0.17, 0.06);
        if (strchr("wW", bay))
            forge_draw_window(window, side->house, WINDOW_WIDTH, WINDOW_HEIGHT);
        if (bay == 'W' && pen.detail < 2)
            draw_shutters_and_flowers(window, side->house->paint, i + count + (int)(side->length * 3));
        if (strchr("DO", bay))
            draw_doorway(here, side->house, bay == 'O');
    }
    if (framed) {
        lay_timber(pen, -end - 0.14, height - 0.08, end + 0.14, height - 0.08, 0.2, 0.085);
        forge_beam(oak(pen), xyz(end - 0.05, 0, -0.05), xyz(end - 0.05, height, -0.05), 0.3, 0.3);
    }
}

static void draw_gable_end(forge_pen pen, const forge_house *house, const forge_roof *roof, bool stone)
{
    forge_draw_gable(stone ? forge_of(pen, FORGE_STONE_WALL, FORGE_UNSTAINED)
                           : forge_of(pen, FORGE_PLASTER, house->plaster),
                     roof, 0);
    if (house->hollow)
        forge_draw_gable(forge_of(forge_turned(pen, 0, 180, 0), FORGE_PLASTER, 0xfff0d8), roof,
                         FORGE_WALL_THICKNESS);
    bool attic = roof->rise > 2.4 && !house->hollow;
    if (attic)
        forge_draw_window(forge_at(pen, 0, 0.85, 0), house, 0.7, 0.8);
    if (stone || house->dormer)
        return;
    double x = roof->depth * 0.19;
    double collar = forge_roof_height(roof, x);
    lay_timber(pen, -x - 0.1, collar - 0.14, x + 0.1, collar - 0.14, 0.16, 0.07);
    lay_timber(pen, 0, attic ? collar - 0.1 : 0, 0, roof->rise - 0.05, 0.16, 0.055);
    for (int side = -1; side <= 1; side += 2) {
        lay_timber(pen, side * x * 0.85, 0, side * x * 0.85, collar - 0.1, 0.15, 0.05);
        lay_timber(pen, side * x * 1.9, 0, side * x * 0.85, collar * 0.6, 0.13, 0.03);
    }
}

/* The underside of a storey that juts out, and the joists that carry it. */
static void draw_jetty(forge_pen pen, double width, double depth)
{
    pen.coarseness = 4;
    forge_box(forge_of(pen, FORGE_PLANKS, FORGE_DARK_OAK), xyz(0, -0.06, 0), width + 0.04, 0.06,
              depth + 0.04);
    for (int i = 0, joists = (int)(width / 0.75); pen.detail == 0 && i <= joists; i++) {
        double x = (width - 0.3) * ((double)i / joists - 0.5);
        forge_beam(oak(pen), xyz(x, -0.14, -depth / 2 - 0.06), xyz(x, -0.14, depth / 2 + 0.06), 0.15, 0.17);
    }
}

/* A pen on each of four walls in turn, from the front, anticlockwise as seen from above. */
static forge_pen on_wall(forge_pen pen, const forge_roof *plan, int side)
{
    return forge_at(forge_turned(pen, 0, 90 * side, 0), 0, 0, (side % 2 ? plan->width : plan->depth) / 2);
}

void forge_draw_house(forge_pen pen, const forge_house *house)
{
    forge_roof plan = house->roof;
    if (!house->dormer) {
        forge_pen footing = forge_of(pen, FORGE_STONE_WALL, 0xe8e4dc);
        footing.coarseness = 4;
        forge_solid_box(footing, xyz(0, -FOOTING, 0), plan.width + 0.26, FOOTING + FORGE_FLOOR,
                        plan.depth + 0.26);
        pen = forge_at(pen, 0, FORGE_FLOOR, 0);
    }
    bool stone = false;
    for (const forge_storey *storey = house->storeys; storey < house->storeys + 2 && storey->height > 0;
         storey++) {
        plan.depth += 2 * storey->jetty;
        if (storey->jetty > 0)
            draw_jetty(pen, plan.width, plan.depth);
        for (int side = 0; side < 4; side++)
            draw_wall(on_wall(pen, &plan, side),
                      &(wall){house, storey, storey->walls[side], side % 2 ? plan.depth : plan.width});
        if (!house->hollow)
            forge_box(forge_as(pen, FORGE_COLLIDER), xyz(0, 0, 0), plan.width + 0.1, storey->height,
                      plan.depth + 0.1);
        pen = forge_at(pen, 0, storey->height, 0);
        stone = storey->stone;
    }
    draw_gable_end(on_wall(pen, &plan, 1), house, &plan, stone);
    draw_gable_end(on_wall(pen, &plan, 3), house, &plan, stone);
    forge_draw_roof(forge_at(pen, 0, 0.04, 0), &plan);
}
