/* Rock on the scale of landscape. Each is a plain, smooth form that is then weathered: its hard beds
 * stand out as level ledges, and rain has cut grooves down across them. */
#include "materials/swatch.h"
#include "noise.h"
#include "parts.h"

enum { MOST_POINTS = 1024 };

/* The rock's picture is laid on this many times larger than on a boulder. */
static const double PICTURE_SCALE = 2.2;

/* How hard the bed at a place is, -1..1. The beds dip a little. */
static float hardness(squall_vec3 at)
{
    return tanhf(9 * forge_fractal(xyz(0.5, 0.55 * at.y + 0.02 * at.x, 0.5), 2, 100));
}

/* Moves a point along `out` by up to about `depth`. */
static squall_vec3 eroded(squall_vec3 at, squall_vec3 out, double depth)
{
    double masses = forge_fractal(squall_vec3_scale(at, 0.14F), 2, 101);
    double grooves = fabsf(forge_fractal(xyz(at.x * 0.5, at.y * 0.1, at.z * 0.5), 2, 102)) - 0.3;
    at = along(at, xyz(out.x, 0, out.z), 0.22 * depth * hardness(at));
    return along(at, out, depth * (masses + 1.3 * grooves));
}

static forge_pen rock_pen(forge_pen pen)
{
    return forge_scaled(forge_of(pen, FORGE_ROCK, FORGE_UNSTAINED), PICTURE_SCALE);
}

static squall_vec3 for_rock_pen(squall_vec3 at)
{
    return squall_vec3_scale(at, (float)(1 / PICTURE_SCALE));
}

/* A sheet with a flat facet to each cell. Shaded smoothly, a rock that stands alone looks like clay. */
static void draw_chiselled(forge_pen pen, const squall_vec3 *points, int columns, int rows)
{
    pen = rock_pen(pen);
    pen.coarseness = 100;
    for (int i = 0; i < columns * (rows - 1); i++)
        if (i % columns < columns - 1)
            forge_quad(pen, for_rock_pen(points[i]), for_rock_pen(points[i + 1]),
                       for_rock_pen(points[i + 1 + columns]), for_rock_pen(points[i + columns]));
}

static squall_color sandstone(squall_vec3 at, squall_vec3 normal)
{
    return forge_shades(0xf0a890, 0xffd4b8, 0xfff4e4, 0.45F + 0.25F * hardness(at) + 0.3F * normal.y);
}

/* A tower turned from `rings`, which end on its axis, with `steps` rows to each. */
static void draw_tower(forge_pen pen, const forge_ring *rings, int count, int steps, int sides)
{
    squall_vec3 points[MOST_POINTS];
    int rows = (count - 1) * steps + 1;
    for (int row = 0; row < rows; row++) {
        const forge_ring *below = &rings[row / steps - (row == rows - 1)];
        double share = (double)row / steps - (double)(below - rings);
        double radius = below->radius + share * (below[1].radius - below->radius);
        double y = below->y + share * (below[1].y - below->y);
        for (int side = 0; side <= sides; side++) {
            squall_vec3 out = squall_direction(-360.0F * (float)(side % sides) / (float)sides, 0);
            double lobes = 1 + 0.42 * forge_fractal(along(xyz(0.3, 0.02 * y, 0.6), out, 1.3), 3, 103);
            points[row * (sides + 1) + side] = eroded(
                along(xyz(0.5 * sin(0.25 * y), y, 0), out, radius * lobes), out, fmin(0.42 * radius, 1.4));
        }
    }
    draw_chiselled(pen, points, sides + 1, rows);
}

/* What is left of a cliff: a broken needle, with two lower shoulders. */
static void spire(forge_pen pen)
{
    static const forge_ring needle[] = {{4.6, -5},   {3, 1},    {2.5, 7}, {2.1, 13},
                                        {1.5, 13.4}, {1.2, 18}, {0, 18.3}};
    static const forge_ring shoulder[] = {{3.6, -5}, {2.2, 1}, {1.7, 5}, {1.3, 9.5}, {0, 9.8}};
    draw_tower(pen, needle, SQUALL_COUNT(needle), 3, 9);
    draw_tower(forge_turned(forge_at(pen, 3.3, 0, 0.8), 0, 130, 0), shoulder, SQUALL_COUNT(shoulder), 3, 7);
    draw_tower(forge_turned(forge_at(pen, -4, -4.5, -1.2), 0, 250, 0), shoulder, SQUALL_COUNT(shoulder), 3,
               7);
    forge_stain(pen, FORGE_ROCK, sandstone);
}

/* Cliffs above a skirt of their own rubble. */
static void butte(forge_pen pen)
{
    static const forge_ring rings[] = {{36, -8}, {20, 3},   {11, 10},    {10.2, 17},
                                       {10, 24}, {7, 24.4}, {6.5, 26.5}, {0, 26.8}};
    draw_tower(pen, rings, SQUALL_COUNT(rings), 3, 40);
    forge_stain(pen, FORGE_ROCK, sandstone);
}

/* It spans X, from a massive foot to a slender one. */
static void sea_arch(forge_pen pen)
{
    enum { SIDES = 11, ROWS = 41 };
    squall_vec3 points[(SIDES + 1) * ROWS];
    for (int row = 0; row < ROWS; row++) {
        double share = row / (ROWS - 1.0);
        double angle = M_PI * share;
        squall_vec3 spine = xyz(-12.5 * cos(angle) * (1 + 0.2 * sin(angle)), 19.5 * sin(angle) - 7, 0);
        squall_vec3 outward = squall_vec3_normalize(xyz(-1.5 * cos(angle), sin(angle), 0));
        double girth = 1.5 + (share < 0.58 ? 13 : 14.5) * (share - 0.58) * (share - 0.58) +
                       2.2 * exp(-pow((share - 0.24) / 0.13, 2));
        for (int side = 0; side <= SIDES; side++) {
            double turn = 2 * M_PI * (side % SIDES) / SIDES;
            squall_vec3 out = along(xyz(0, 0, sin(turn)), outward, cos(turn));
            points[row * (SIDES + 1) + side] = eroded(along(spine, out, girth), out, 0.45 + 0.24 * girth);
        }
    }
    draw_chiselled(pen, points, SIDES + 1, ROWS);
    forge_stain(pen, FORGE_ROCK, sandstone);
}

/* The cave's cross-sections: from the back of the chamber out to the mouth, which faces +Z, and then
 * back over the outside of the crag. */
static const struct section {
    double x, z, half, height;
} cave_sections[] = {
    {2, -31, 0, 0},     {2, -29.5, 5, 4},  {1, -25, 8.5, 7},  {0, -19, 9.5, 8.5}, {-1, -13, 8.5, 7.5},
    {-1, -8, 6.5, 6.2}, {0, -3, 5.6, 6},   {0, 0, 6, 6.6},    {0, 1.6, 8, 8.6},   {-1, -0.5, 13, 12.5},
    {-2, -7, 17, 14},   {-3, -16, 21, 19}, {-1, -27, 19, 16}, {1, -36, 13, 10},   {1, -42, 0, 0},
};

enum { CAVE_SECTIONS = SQUALL_COUNT(cave_sections), CAVE_MOUTH = 7 };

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
    double closing = fmin(fmin(run, CAVE_SECTIONS - 1 - run), 1);
    float outside = squall_smoothstep(CAVE_MOUTH, CAVE_MOUTH + 2, (float)run);
    squall_vec3 out = xyz(closing * cos(angle), closing * sin(angle), closing * 0.4);
    at = along(at, out, 3 * outside * forge_noise(squall_vec3_scale(at, 0.13F), 105));
    return eroded(at, out, 1.3 - 0.45 * outside);
}

/* Moss grows on whatever faces the sky. */
static squall_color limestone(squall_vec3 at, squall_vec3 normal)
{
    float moss =
        squall_smoothstep(0.45F, 0.75F, normal.y + 0.35F * forge_noise(squall_vec3_scale(at, 0.4F), 104));
    return squall_color_mix(forge_shades(0x989890, 0xc0bcb0, 0xe0d8c4, 0.5F + 0.4F * hardness(at)),
                            forge_rgb(0x78a050), moss);
}

/* It swells and narrows as wax does. */
static void draw_dripstone(forge_pen pen, double length, int seed)
{
    enum { RINGS = 8 };
    forge_ring rings[RINGS] = {{0.36 * length, -1.4}};
    for (int i = 1; i < RINGS; i++) {
        double left = 1 - (i - 1.0) / (RINGS - 2);
        rings[i] =
            (forge_ring){length * (0.07 * sqrt(left) + 0.11 * pow(left, 4)) * forge_vary(i, seed, 0.75, 1.2),
                         length * (1 - left)};
    }
    forge_lathe(forge_of(pen, FORGE_ROCK, 0xf0e8d8), rings, RINGS, 5);
}

/* A curtain of creepers that hangs from the pen's origin. */
static void draw_creepers(forge_pen pen, double drop)
{
    uint32_t last = 0;
    pen = forge_of(pen, FORGE_WILLOW_WITHIES, 0xb8d0b0);
    for (int corner = 0; corner < 4; corner++) {
        int u = corner % 2;
        int v = corner < 2;
        last = forge_vertex(pen, xyz(1.3 * u - 0.65, 0.6 - v * drop, 0), xyz(0, 0.6, 1), u, 0.01 + 0.98 * v);
    }
    forge_stitch(pen, last, 2, 2);
}

static void cavern(forge_pen pen)
{
    enum { COLUMNS = 57, STEPS = 5, ROWS = STEPS * (CAVE_SECTIONS - 1) + 1 };
    squall_vec3 points[COLUMNS * ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            points[row * COLUMNS + column] =
                for_rock_pen(cave_point((double)row / STEPS, 1 - column / (COLUMNS - 1.0)));
    forge_sheet(rock_pen(pen), points, COLUMNS, ROWS);
    forge_stain(pen, FORGE_ROCK, limestone);
    for (int i = 0; i < 70; i++) {
        squall_vec3 root = cave_point(forge_vary(i, 41, 1, CAVE_MOUTH - 0.5), forge_vary(i, 42, 0.2, 0.8));
        double length = forge_vary(i, 43, 0.1, 0.42) * root.y;
        draw_dripstone(forge_turned(forge_at(pen, root.x, root.y, root.z), 180, 0, 0), length, i);
        if (fabsf(root.x) > 4.5F)
            draw_dripstone(forge_at(pen, root.x, 0, root.z), 1.1 * length, -i);
    }
    for (int i = 0; i < 12; i++) {
        squall_vec3 root = cave_point(CAVE_MOUTH + forge_vary(i, 44, -0.3, 0.4), 0.25 + 0.045 * i);
        draw_creepers(forge_turned(forge_at(pen, root.x, root.y, root.z), 0, forge_vary(i, 45, -35, 35), 0),
                      forge_vary(i, 46, 1.6, 3.8));
    }
}

const forge_design forge_crags[] = {
    {"spire", spire, 1, .shade_reach = 1.5},
    {"butte", butte, 1, .shade_reach = 2},
    {"sea_arch", sea_arch, 1, .shade_reach = 1.5},
    {"cavern", cavern, 1, .shade_reach = 2, .sway = 0.08},
    {0},
};
