/* A stroke is a row of round dabs. Each lays down a dose, for the time that the brush took and the way that
 * it went, so a stroke comes out much the same at any frame rate. */
#include "tools/authoring/brush.h"

#include "scene/noise.h"

#include <string.h>

#define DAB_SPACING 0.3F      /* radii */
#define DOSE_PER_RADIUS 0.25F /* seconds that it counts as, to travel one */
#define RISE_PER_DOSE 0.7F    /* radii */
#define BLEND_PER_DOSE 12.0F  /* how soon smoothing, flattening and paint reach their goal */
#define PAINT_CORE 0.5F       /* the share of its radius within which paint is even */
#define LEAST_RADIUS 1.0F     /* pixels */

#define DROPS_PER_PIXEL 1.5F /* in a dose */
#define DROP_INERTIA 0.25F   /* the share of its heading that a drop keeps at each step */
#define DROP_CAPACITY 3.0F   /* the soil that it can carry, in falls of a step */
#define DROP_EXCHANGE 0.2F   /* the share of what it lacks, or has over, that it takes or leaves */
enum { DROP_STEPS = 32, MOST_DROPS = 600 /* to a move */ };

/* In pixels. */
typedef struct dab {
    float x, y, across, down;
    squall_pixel_area area;
    float dose;
} dab;

static int within(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

/* A heightmap's outer pixels lie on the terrain's edge, and those of paint half a pixel inside it. */
static dab dab_at(const squall_stroke *stroke, float x, float z)
{
    const squall_canvas *canvas = &stroke->canvas;
    int inset = canvas->channels == SQUALL_HEIGHT_CHANNELS;
    float per_x = (float)(canvas->width - inset) / stroke->size.x;
    float per_z = (float)(canvas->height - inset) / stroke->size.z;
    dab made = {
        squall_clamp(x, -2 * stroke->size.x, 2 * stroke->size.x) * per_x + (float)(canvas->width - 1) / 2,
        squall_clamp(z, -2 * stroke->size.z, 2 * stroke->size.z) * per_z + (float)(canvas->height - 1) / 2,
        .across = squall_clamp(stroke->brush.radius * per_x, LEAST_RADIUS, SQUALL_WIDEST_BRUSH_PIXELS),
        .down = squall_clamp(stroke->brush.radius * per_z, LEAST_RADIUS, SQUALL_WIDEST_BRUSH_PIXELS)};
    made.area = (squall_pixel_area){within((int)ceilf(made.x - made.across), 0, canvas->width),
                                    within((int)ceilf(made.y - made.down), 0, canvas->height),
                                    within((int)ceilf(made.x + made.across), 0, canvas->width),
                                    within((int)ceilf(made.y + made.down), 0, canvas->height)};
    return made;
}

/* A bell: 1 in the middle, and 0 from the rim on. */
static float weight_at(const dab *at, float x, float y)
{
    float east = (x - at->x) / at->across, south = (y - at->y) / at->down;
    float inside = squall_max(1 - east * east - south * south, 0);
    return inside * inside;
}

static float level_near(const squall_canvas *canvas, int x, int y)
{
    return *squall_canvas_at(canvas, within(x, 0, canvas->width - 1), within(y, 0, canvas->height - 1));
}

/* The next pixels take out roughness, and those a `reach` away bumps as large as the brush. */
static float mean_around(const squall_canvas *canvas, int x, int y, int reach)
{
    float sum = 0;
    for (int way = -1; way <= 1; way += 2)
        sum += level_near(canvas, x + way, y) + level_near(canvas, x, y + way) +
               level_near(canvas, x + way * reach, y - reach) +
               level_near(canvas, x + way * reach, y + reach);
    return sum / 8;
}

static void dab_pixel(squall_stroke *stroke, const dab *at, int x, int y, float weight)
{
    const squall_brush *brush = &stroke->brush;
    float *level = squall_canvas_at(&stroke->canvas, x, y);
    float rise = weight * at->dose * RISE_PER_DOSE * brush->radius / stroke->size.y;
    float blend = squall_min(weight * at->dose * BLEND_PER_DOSE, 1);
    switch (brush->kind) {
    case SQUALL_BRUSH_RAISE:
        *level += rise;
        break;
    case SQUALL_BRUSH_LOWER:
        *level -= rise;
        break;
    case SQUALL_BRUSH_SMOOTH:
        *level = squall_mix(*level, mean_around(&stroke->canvas, x, y, 1 + (int)at->across / 6), blend);
        break;
    case SQUALL_BRUSH_FLATTEN:
        *level = squall_mix(*level, stroke->first_level, blend);
        break;
    default:
        blend = squall_min(weight / PAINT_CORE, 1) * at->dose * BLEND_PER_DOSE;
        for (unsigned channel = 0; channel < SQUALL_PAINT_CHANNELS; channel++) {
            float way = (float)(brush->adds >> channel & 1) - (float)(brush->removes >> channel & 1);
            level[channel] = squall_clamp(level[channel] + way * blend, 0, 1);
        }
    }
}

/* ---- Erosion, by drops that carry soil downhill (Beyer 2015) ---- */

/* Over nine pixels, or a drop would dig pits. */
static void spread_soil(squall_canvas *canvas, int x, int y, float soil)
{
    static const float shares[] = {0.25F, 0.5F, 0.25F};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            *squall_canvas_at(canvas, x + column - 1, y + row - 1) += soil * shares[row] * shares[column];
}

static bool is_well_inside(squall_pixel_area area, float x, float y)
{
    return x >= (float)area.left + 1 && x < (float)area.right - 2 && y >= (float)area.top + 1 &&
           y < (float)area.bottom - 2;
}

static void run_drop(squall_canvas *canvas, const dab *at, float x, float y)
{
    float east = 0, south = 0, soil = 0;
    for (int step = 0; step < DROP_STEPS && is_well_inside(at->area, x, y); step++) {
        int column = (int)(x + 0.5F), row = (int)(y + 0.5F);
        const float *here = squall_canvas_at(canvas, column, row);
        float fall_east = (here[-1] - here[1]) / 2;
        float fall_south = (here[-canvas->width] - here[canvas->width]) / 2;
        float steepest = sqrtf(fall_east * fall_east + fall_south * fall_south);
        if (steepest == 0)
            return;
        east = squall_mix(fall_east / steepest, east, DROP_INERTIA);
        south = squall_mix(fall_south / steepest, south, DROP_INERTIA);
        float stride = 1 / squall_max(squall_max(fabsf(east), fabsf(south)), 1e-6F); /* To the next pixel. */
        float fall = *here - *squall_canvas_at(canvas, column + (int)lroundf(east * stride),
                                               row + (int)lroundf(south * stride));
        float weight = weight_at(at, x, y);
        if (fall <= 0) { /* It ends in a hollow, which it helps to fill. */
            spread_soil(canvas, column, row, weight > 0 ? squall_min(soil, steepest - fall) : 0);
            return;
        }
        float water = 1 - (float)step / DROP_STEPS;
        float taken = squall_min((DROP_CAPACITY * fall * water - soil) * DROP_EXCHANGE, fall) * weight;
        spread_soil(canvas, column, row, -taken);
        soil += taken;
        x += east;
        y += south;
    }
}

static void erode(squall_stroke *stroke, const dab *at, int most_drops)
{
    float drops =
        squall_min(DROPS_PER_PIXEL * at->dose * (float)squall_area_pixels(at->area), (float)most_drops);
    for (int i = (int)(drops + squall_random_unit(&stroke->random)); i > 0; i--) {
        float x = at->x + at->across * squall_random_between(&stroke->random, -1, 1);
        float y = at->y + at->down * squall_random_between(&stroke->random, -1, 1);
        run_drop(&stroke->canvas, at, x, y);
    }
}

/* ---- Strokes ---- */

static void lay_dab(squall_stroke *stroke, const dab *at)
{
    for (int y = at->area.top; y < at->area.bottom; y++)
        for (int x = at->area.left; x < at->area.right; x++) {
            float weight = weight_at(at, (float)x, (float)y);
            if (weight > 0)
                dab_pixel(stroke, at, x, y, weight);
        }
}

/* Rounding never takes it past either end, and so out of the swept area. */
static float between(float from, float to, float share)
{
    return squall_clamp(squall_mix(from, to, share), squall_min(from, to), squall_max(from, to));
}

static bool keep_swept(squall_stroke *stroke, const dab *from, const dab *to)
{
    squall_canvas *canvas = &stroke->canvas;
    squall_pixel_area a = from->area, b = to->area;
    squall_pixel_area area = {a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                              a.right > b.right ? a.right : b.right,
                              a.bottom > b.bottom ? a.bottom : b.bottom};
    size_t pitch = (size_t)(area.right - area.left) * (size_t)canvas->channels;
    if (!SQUALL_RESERVE(canvas->host, stroke->before, stroke->before_capacity,
                        1 + pitch * (size_t)(area.bottom - area.top)))
        return false;
    for (int y = area.top; y < area.bottom; y++)
        memcpy(stroke->before + pitch * (size_t)(y - area.top), squall_canvas_at(canvas, area.left, y),
               pitch * sizeof(float));
    stroke->swept = area;
    squall_canvas_touch(canvas, area);
    return true;
}

bool squall_stroke_move(squall_stroke *stroke, float x, float z, float seconds)
{
    dab to = dab_at(stroke, x, z);
    if (!stroke->begun) {
        stroke->first_level = level_near(&stroke->canvas, (int)lroundf(to.x), (int)lroundf(to.y));
        stroke->x = x;
        stroke->z = z;
    }
    dab from = dab_at(stroke, stroke->x, stroke->z);
    if (!keep_swept(stroke, &from, &to))
        return false;
    float radii = hypotf((to.x - from.x) / to.across, (to.y - from.y) / to.down);
    int count = 1 + (int)(radii / DAB_SPACING);
    for (int i = 1; i <= count; i++) {
        float share = (float)i / (float)count;
        dab each = dab_at(stroke, between(stroke->x, x, share), between(stroke->z, z, share));
        each.dose = stroke->brush.strength * squall_max(seconds, radii * DOSE_PER_RADIUS) / (float)count;
        if (stroke->brush.kind == SQUALL_BRUSH_ERODE)
            erode(stroke, &each, 1 + MOST_DROPS / count);
        else
            lay_dab(stroke, &each);
    }
    stroke->begun = true;
    stroke->x = x;
    stroke->z = z;
    return true;
}

void squall_stroke_free(squall_stroke *stroke)
{
    if (stroke->before)
        squall_free(stroke->canvas.host, stroke->before);
    squall_canvas_free(&stroke->canvas);
    *stroke = (squall_stroke){0};
}

/* ---- Hills ---- */

/* Lengths are in widths of the map. */
#define HILL_WIDTH 0.2F
#define FLOOR_RADIUS 0.08F
#define FOOT_WIDTH 0.3F
enum { HILL_OCTAVES = 6 };

/* Fine octaves count for more on high ground, which leaves the hollows smooth. */
static float hill_height(uint64_t seed, float x, float z)
{
    float bent_x = x + 0.5F * squall_map_noise(seed + HILL_OCTAVES, x, z);
    float bent_z = z + 0.5F * squall_map_noise(seed + HILL_OCTAVES + 1, x, z);
    float mass = squall_map_noise(seed, bent_x, bent_z);
    float sum = 0.15F + 0.7F * mass, weight = 0.2F + 0.25F * mass;
    for (uint64_t octave = 1; octave < HILL_OCTAVES; octave++) {
        float frequency = (float)(1 << octave);
        sum += weight * (squall_map_noise(seed + octave, bent_x * frequency, bent_z * frequency) - 0.5F);
        weight *= 0.42F;
    }
    return squall_smoothstep(-0.25F, 1.25F, sum); /* Within 0..1, with no top or hollow cut flat. */
}

void squall_canvas_make_hills(squall_canvas *canvas, uint64_t seed)
{
    for (int row = 0; row < canvas->height; row++)
        for (int column = 0; column < canvas->width; column++) {
            float x = (float)column / (float)(canvas->width - 1) - 0.5F;
            float z = (float)row / (float)(canvas->height - 1) - 0.5F;
            *squall_canvas_at(canvas, column, row) =
                squall_smoothstep(FLOOR_RADIUS, FLOOR_RADIUS + FOOT_WIDTH, sqrtf(x * x + z * z)) *
                hill_height(seed, x / HILL_WIDTH, z / HILL_WIDTH);
        }
    canvas->changed = squall_canvas_whole(canvas);
}
