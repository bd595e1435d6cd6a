/* Roofs. Tiles flare at the eaves like a bell and thatch bulges like a loaf; both sag between their
 * gables. Those curves are most of what makes a house look old. */
#include "parts.h"

enum { MOST_COLUMNS = 16, MOST_ROWS = 9 };

static const double SAG = 0.028; /* Of the ridge's length. */

static bool thatched(const forge_roof *roof)
{
    return roof->cover == FORGE_THATCH;
}

static double thickness(const forge_roof *roof)
{
    return thatched(roof) ? 0.5 : 0.13;
}

double forge_roof_height(const forge_roof *roof, double z)
{
    double flare = thatched(roof) ? -0.16 : 0.3;
    double up = 1 - fabs(z) / (roof->depth / 2);
    return roof->rise * ((1 - flare) * up + flare * up * up);
}

/* On the underside. `across` is -1..1 along the ridge, and `down` 0..1 from the ridge to the eaves. */
static squall_vec3 roof_point(const forge_roof *roof, double across, double down, double lift)
{
    double x = across * (roof->width / 2 + roof->overhang * (1 - 0.25 * down));
    double z = down * (roof->depth / 2 + roof->overhang);
    double from_gable = 1 - pow(2 * x / roof->width, 2);
    double sag = SAG * roof->width * from_gable * fmax(0, 1 - z / (roof->depth / 2));
    return xyz(x, forge_roof_height(roof, z) - sag + lift, z);
}

static void draw_slope(forge_pen pen, const forge_roof *roof, int spans, int courses)
{
    /* The outermost points curl down to meet the underside. */
    squall_vec3 top[MOST_COLUMNS * MOST_ROWS];
    squall_vec3 *next = top;
    double curl = thatched(roof) ? 0.22 : 0.02;
    for (int row = -1; row <= courses; row++) {
        for (int column = -1; column <= spans + 1; column++) {
            bool side = column < 0 || column > spans;
            double across =
                side ? copysign(1, column) : (2.0 * column / spans - 1) * (1 - curl / roof->width * 2);
            double down = row < 0 ? 1 : (1 - (double)row / courses) * (1 - curl / roof->depth * 2);
            double ripple = row > 0 && row < courses ? forge_vary(row, column, -0.02, 0.03) : 0;
            *next++ = roof_point(roof, across, down, side || row < 0 ? 0 : thickness(roof) + ripple);
        }
    }
    forge_sheet(forge_of(pen, roof->cover, FORGE_UNSTAINED), top, spans + 3, courses + 2);

    next = top;
    for (int row = 0; row <= courses; row++)
        for (int column = 0; column <= spans; column++)
            *next++ = roof_point(roof, 2.0 * column / spans - 1, (double)row / courses, 0);
    forge_sheet(forge_of(pen, FORGE_PLANKS, FORGE_OAK), top, spans + 1, courses + 1);
}

/* Barge boards up the gables, and the ends of rafters under the eaves. */
static void draw_trim(forge_pen pen, const forge_roof *roof, int courses)
{
    pen = forge_of(pen, FORGE_TIMBER, FORGE_DARK_OAK);
    for (int end = -1; end <= 1; end += 2) {
        forge_knot board[MOST_ROWS];
        for (int i = 0; i <= courses; i++)
            board[i] =
                (forge_knot){roof_point(roof, end, 1.02 * i / courses, 0.02), 0.06 + 0.014 * roof->depth};
        forge_tube(pen, board, courses + 1, 4);
    }
    int rafters = pen.detail == 0 && roof->width > 3 ? (int)(roof->width / 0.9) : 0;
    for (int i = 0; i < rafters; i++) {
        double across = 0.9 * (2.0 * i / (rafters - 1) - 1);
        forge_beam(pen, roof_point(roof, across, 0.78, -0.06), roof_point(roof, across, 0.985, -0.05), 0.1,
                   0.1);
    }
}

static void draw_ridge(forge_pen pen, const forge_roof *roof, int spans)
{
    forge_knot ridge[MOST_COLUMNS];
    double radius = thatched(roof) ? 0.3 : 0.13;
    double lift = thatched(roof) ? 0.26 : 0.11;
    for (int i = 0; i <= spans; i++)
        ridge[i + 1] = (forge_knot){
            roof_point(roof, (2.0 * i / spans - 1) * (thatched(roof) ? 0.94 : 1.02), 0, lift), radius};
    ridge[0] = (forge_knot){along(ridge[1].at, xyz(-1, 0, 0), radius / 2), 0};
    ridge[spans + 2] = (forge_knot){along(ridge[spans + 1].at, xyz(1, 0, 0), radius / 2), 0};
    forge_tube(forge_of(pen, roof->cover, 0xd8ccc0), ridge, spans + 3, pen.detail == 0 ? 7 : 4);
}

void forge_draw_roof(forge_pen pen, const forge_roof *roof)
{
    int spans = (int)fmax(2, roof->width * (pen.detail == 0 ? 1 : 0.5) / (pen.detail == 2 ? 2 : 1));
    spans = (int)fmin(spans, MOST_COLUMNS - 3);
    int courses = pen.detail == 0 && roof->depth > 3 ? 6 : roof->depth > 3 ? 4 : 2;
    for (int side = 0; side < 2; side++) {
        forge_pen slope = forge_turned(pen, 0, 180 * side, 0);
        draw_slope(slope, roof, spans, courses);
        if (pen.detail < 2 && !thatched(roof))
            draw_trim(slope, roof, courses);
        forge_quad(forge_as(slope, FORGE_COLLIDER), roof_point(roof, -1, 1, 0.1), roof_point(roof, 1, 1, 0.1),
                   roof_point(roof, 1, 0, 0), roof_point(roof, -1, 0, 0));
    }
    if (pen.detail < 2)
        draw_ridge(pen, roof, spans);
}

void forge_draw_gable(forge_pen pen, const forge_roof *roof, double z)
{
    int strips = pen.detail == 0 ? 6 : 4;
    for (int i = 0; i < strips; i++) {
        double left = roof->depth * ((double)i / strips - 0.5);
        double right = left + roof->depth / strips;
        forge_quad(pen, xyz(left, 0, z), xyz(right, 0, z),
                   xyz(right, forge_roof_height(roof, right) + 0.07, z),
                   xyz(left, forge_roof_height(roof, left) + 0.07, z));
    }
}
