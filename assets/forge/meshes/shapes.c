/* The kit's shapes. Each lays its picture on at the stuff's true scale, so no mesh is unwrapped. */
#include "kit.h"
#include "noise.h"

enum { MOST_POINTS = 1024 };

/* The longest that a face may be, at each level of detail. */
static const double CELL[FORGE_LEVELS] = {1.1, 3.2, 100, 100};

static double distance(squall_vec3 a, squall_vec3 b)
{
    return squall_vec3_length(squall_vec3_subtract(a, b));
}

static int cells(forge_pen pen, double length)
{
    return pen.role == FORGE_COLLIDER ? 1 : (int)fmax(1, ceil(length / CELL[pen.detail] / pen.coarseness));
}

void forge_stitch(forge_pen pen, uint32_t last, int columns, int rows)
{
    uint32_t stride = (uint32_t)columns;
    for (int i = 0; i < columns * (rows - 1); i++) {
        uint32_t corner = last + 1 - (uint32_t)(columns * rows - i);
        if (i % columns == columns - 1)
            continue;
        forge_face(pen, corner, corner + 1, corner + stride + 1);
        forge_face(pen, corner, corner + stride + 1, corner + stride);
    }
}

static double run_length(const squall_vec3 *points, int steps, int stride)
{
    double length = 0;
    for (int i = 0; i < steps; i++)
        length += distance(points[i * stride], points[(i + 1) * stride]);
    return length;
}

static squall_vec3 sheet_normal(const squall_vec3 *points, int columns, int rows, int column, int row,
                                bool closed)
{
    int left = column > 0 ? column - 1 : closed * (columns - 2);
    int right = column < columns - 1 ? column + 1 : closed ? 1 : column;
    const squall_vec3 *here = points + row * columns;
    const squall_vec3 *below = row > 0 ? here - columns : here;
    const squall_vec3 *above = row < rows - 1 ? here + columns : here;
    /* The rows beside it speak for a row that has shrunk to a point. */
    squall_vec3 across =
        squall_vec3_subtract(squall_vec3_add(here[right], squall_vec3_add(above[right], below[right])),
                             squall_vec3_add(here[left], squall_vec3_add(above[left], below[left])));
    return squall_vec3_cross(across, squall_vec3_subtract(above[column], below[column]));
}

void forge_sheet(forge_pen pen, const squall_vec3 *points, int columns, int rows)
{
    double tile = forge_recipes[pen.stuff].tile;
    const squall_vec3 *middle = points + rows / 2 * columns;
    bool closed = distance(middle[0], middle[columns - 1]) < 1e-4;
    double width = run_length(middle, columns - 1, 1);
    if (closed)
        width = fmax(width, run_length(points, columns - 1, 1));
    double repeats = closed ? fmax(1, round(width / tile)) : width / tile;
    uint32_t last = 0;
    for (int row = 0; row < rows; row++) {
        double v = -run_length(points + columns / 2, row, columns) / tile;
        for (int column = 0; column < columns; column++) {
            double share = closed ? column / (columns - 1.0) : run_length(middle, column, 1) / width;
            last = forge_vertex(pen, points[row * columns + column],
                                sheet_normal(points, columns, rows, column, row, closed), share * repeats, v);
        }
    }
    forge_stitch(pen, last, columns, rows);
}

/* `rounding` leans the normals at its left and right edges outward, as if they were worn. */
static void rounded_quad(forge_pen pen, const squall_vec3 corners[4], double rounding)
{
    const forge_recipe *recipe = &forge_recipes[pen.stuff];
    squall_vec3 right = squall_vec3_normalize(squall_vec3_subtract(corners[1], corners[0]));
    squall_vec3 normal = squall_vec3_normalize(squall_vec3_cross(
        squall_vec3_subtract(corners[2], corners[0]), squall_vec3_subtract(corners[3], corners[1])));
    squall_vec3 up = squall_vec3_cross(normal, right);
    bool whole = recipe->look == FORGE_PICTURE;
    int columns = 1 + cells(pen, distance(corners[0], corners[1]));
    int rows = 1 + cells(pen, fmax(distance(corners[0], corners[3]), distance(corners[1], corners[2])));
    uint32_t last = 0;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            float s = (float)column / (float)(columns - 1);
            float t = (float)row / (float)(rows - 1);
            squall_vec3 at = squall_vec3_mix(squall_vec3_mix(corners[0], corners[1], s),
                                             squall_vec3_mix(corners[3], corners[2], s), t);
            last = forge_vertex(pen, at, along(normal, right, rounding * (2 * s - 1)),
                                whole ? s : squall_vec3_dot(at, right) / recipe->tile,
                                whole ? 1 - t : -squall_vec3_dot(at, up) / recipe->tile);
        }
    }
    forge_stitch(pen, last, columns, rows);
}

void forge_quad(forge_pen pen, squall_vec3 a, squall_vec3 b, squall_vec3 c, squall_vec3 d)
{
    rounded_quad(pen, (const squall_vec3[]){a, b, c, d}, 0);
}

void forge_panel(forge_pen pen, double left, double bottom, double right, double top, double z)
{
    forge_quad(pen, xyz(left, bottom, z), xyz(right, bottom, z), xyz(right, top, z), xyz(left, top, z));
}

/* Four sides, and ends if it is `capped`, from the middle of one end to the middle of the other. */
static void prism(forge_pen pen, squall_vec3 from, squall_vec3 to, squall_vec3 right, squall_vec3 front,
                  double rounding, bool capped)
{
    static const double signs[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    squall_vec3 low[4];
    squall_vec3 high[4];
    for (int i = 0; i < 4; i++) {
        low[i] = along(along(from, right, signs[i][0] / 2), front, signs[i][1] / 2);
        high[i] = along(along(to, right, signs[i][0] / 2), front, signs[i][1] / 2);
    }
    for (int i = 0; i < 4; i++)
        rounded_quad(pen, (const squall_vec3[]){low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]},
                     rounding);
    if (capped) {
        forge_quad(pen, high[0], high[1], high[2], high[3]);
        forge_quad(pen, low[3], low[2], low[1], low[0]);
    }
}

void forge_box(forge_pen pen, squall_vec3 foot, double width, double height, double depth)
{
    prism(pen, foot, along(foot, xyz(0, 1, 0), height), xyz(width, 0, 0), xyz(0, 0, depth), 0, true);
}

void forge_solid_box(forge_pen pen, squall_vec3 foot, double width, double height, double depth)
{
    forge_box(pen, foot, width, height, depth);
    forge_box(forge_as(pen, FORGE_COLLIDER), foot, width, height, depth);
}

/* A unit vector square to `axis`, as near to +Z as may be. */
static squall_vec3 square_to(squall_vec3 axis)
{
    squall_vec3 wish = fabsf(axis.z) < 0.95F && (fabsf(axis.x) > 1e-3F || fabsf(axis.y) > 1e-3F)
                           ? xyz(0, 0, 1)
                           : xyz(0, 1, 0);
    return squall_vec3_normalize(along(wish, axis, -squall_vec3_dot(wish, axis)));
}

void forge_beam(forge_pen pen, squall_vec3 from, squall_vec3 to, double width, double depth)
{
    squall_vec3 axis = squall_vec3_normalize(squall_vec3_subtract(to, from));
    squall_vec3 front = square_to(axis);
    squall_vec3 middle = squall_vec3_add(from, to);
    pen =
        forge_dimmed(pen, forge_vary((int)(middle.x * 31 + middle.z * 57), (int)(middle.y * 13), 0.8, 1.12));
    pen.coarseness *= 2.5;
    prism(pen, from, to, squall_vec3_scale(squall_vec3_cross(axis, front), (float)width),
          squall_vec3_scale(front, (float)depth), 0.35, pen.detail == 0 && width * depth > 0.003);
}

/* Adds a closed row of a sheet, and returns where the next begins. */
static squall_vec3 *circle(squall_vec3 *points, squall_vec3 centre, squall_vec3 axis, squall_vec3 front,
                           double radius, int sides)
{
    squall_vec3 right = squall_vec3_cross(axis, front);
    for (int i = 0; i <= sides; i++) {
        double angle = 2 * M_PI * (i % sides + 0.5) / sides;
        *points++ = along(along(centre, front, radius * cos(angle)), right, radius * sin(angle));
    }
    return points;
}

void forge_tube(forge_pen pen, const forge_knot *knots, int count, int sides)
{
    squall_vec3 points[MOST_POINTS];
    squall_vec3 *next = points;
    squall_vec3 front = square_to(squall_vec3_normalize(squall_vec3_subtract(knots[1].at, knots[0].at)));
    for (int i = 0; i < count; i++) {
        squall_vec3 axis =
            squall_vec3_normalize(squall_vec3_subtract(knots[i + (i < count - 1)].at, knots[i - (i > 0)].at));
        front = squall_vec3_normalize(along(front, axis, -squall_vec3_dot(front, axis)));
        next = circle(next, knots[i].at, axis, front, knots[i].radius, sides);
    }
    forge_sheet(pen, points, sides + 1, count);
}

void forge_lathe(forge_pen pen, const forge_ring *rings, int count, int sides)
{
    squall_vec3 points[MOST_POINTS];
    squall_vec3 *next = points;
    for (int i = 0; i < count; i++)
        next = circle(next, xyz(0, rings[i].y, 0), xyz(0, 1, 0), xyz(0, 0, 1), rings[i].radius, sides);
    forge_sheet(pen, points, sides + 1, count);
}

void forge_lump(forge_pen pen, squall_vec3 radii, double lumpiness, int sides, int seed)
{
    squall_vec3 points[MOST_POINTS];
    squall_vec3 *next = points;
    int rows = sides / 2 + 2;
    for (int row = 0; row < rows; row++) {
        double angle = M_PI * row / (rows - 1);
        next = circle(next, xyz(0, -cos(angle), 0), xyz(0, 1, 0), xyz(0, 0, 1), sin(angle), sides);
    }
    for (squall_vec3 *point = points; point < next; point++) {
        double out = 1 + lumpiness * forge_fractal(along(xyz(0.5, 0.5, 0.5), *point, 1.2), 2, (uint32_t)seed);
        *point = xyz(point->x * radii.x * out, point->y * radii.y * out, point->z * radii.z * out);
    }
    forge_sheet(pen, points, sides + 1, rows);
}
