#include "tools/script/overdraw.h"

#include "base/maths.h"

#include <string.h>

static const float NEAREST_METRES = 0.1F;

typedef struct eye {
    squall_point position;
    squall_vec3 right, up, ahead;
    float focal_length; /* In cells. */
} eye;

/* In cells, x to the right and y down. */
typedef struct flat {
    float x, y;
} flat;

static flat project(const eye *from, squall_vec3 v, float depth)
{
    float scale = from->focal_length / depth;
    return (flat){squall_vec3_dot(v, from->right) * scale, -squall_vec3_dot(v, from->up) * scale};
}

typedef struct span {
    float left, right;
} span;

/* What of a row at `y` lies between a parallelogram's two sides that run along `side`. */
static span narrow(span row, flat side, float area, float y)
{
    if (side.y == 0)
        return fabsf(y * side.x) <= area ? row : (span){1, -1};
    float one = (y * side.x - area) / side.y, other = (y * side.x + area) / side.y;
    return (span){fmaxf(row.left, fminf(one, other)), fminf(row.right, fmaxf(one, other))};
}

/* The parallelogram that reaches `a` and `b` either way from `centre`. One too thin to be sure of covering a
 * cell's centre is widened, and counts for less. */
static void cover(squall_overdraw *overdraw, flat centre, flat a, flat b)
{
    float area = fabsf(a.x * b.y - a.y * b.x);
    if (!(area > 0))
        return;
    float widen_a = fmaxf(1, hypotf(b.x, b.y) / 2 / area);
    float widen_b = fmaxf(1, hypotf(a.x, a.y) / 2 / area);
    a = (flat){a.x * widen_a, a.y * widen_a};
    b = (flat){b.x * widen_b, b.y * widen_b};
    area *= widen_a * widen_b;
    flat reach = {fabsf(a.x) + fabsf(b.x), fabsf(a.y) + fabsf(b.y)};
    flat size = {(float)overdraw->columns, (float)overdraw->rows};
    centre = (flat){centre.x + (size.x - 1) / 2, centre.y + (size.y - 1) / 2};
    int bottom = (int)squall_clamp(centre.y + reach.y + 1, 0, size.y);
    float weight = 1 / (widen_a * widen_b);
    for (int row = (int)squall_clamp(centre.y - reach.y, 0, size.y); row < bottom; row++) {
        float y = (float)row - centre.y;
        span across = narrow(narrow((span){-reach.x, reach.x}, a, area, y), b, area, y);
        float *layers = overdraw->layers + (ptrdiff_t)row * overdraw->columns;
        int end = (int)squall_clamp(centre.x + across.right + 1, 0, size.x);
        for (int column = (int)ceilf(squall_clamp(centre.x + across.left, 0, size.x)); column < end; column++)
            layers[column] += weight;
    }
}

static void add_particle(squall_overdraw *overdraw, const eye *from, const squall_particle_look *look,
                         const squall_particle *particle)
{
    squall_vec3 at = squall_point_from(particle->position, from->position);
    float depth = squall_vec3_dot(at, from->ahead);
    if (depth < NEAREST_METRES || particle->alpha <= 0 || squall_vec3_length(at) < look->fade_within / 2)
        return;
    bool level = look->facing == SQUALL_FACING_LEVEL;
    bool upright = look->facing == SQUALL_FACING_UPRIGHT;
    squall_vec3 up = level ? (squall_vec3){0, 0, -1} : upright ? (squall_vec3){0, 1, 0} : from->up;
    squall_vec3 across = level ? (squall_vec3){1, 0, 0} : from->right;
    float half_width = particle->size / 2;
    float half_height = half_width * look->aspect;
    squall_vec3 path = squall_vec3_scale(particle->velocity, fminf(particle->age, look->stretch));
    squall_vec3 side = squall_vec3_cross(at, path);
    if (squall_vec3_length(side) > 0) {
        across = squall_vec3_normalize(side);
        up = squall_vec3_normalize(squall_vec3_cross(side, at));
        half_height += squall_vec3_dot(path, up) / 2;
        at = squall_vec3_subtract(at, squall_vec3_scale(path, 0.5F));
    } else if (upright) {
        at.y += half_height;
    }
    cover(overdraw, project(from, at, depth), project(from, squall_vec3_scale(across, half_width), depth),
          project(from, squall_vec3_scale(up, half_height), depth));
}

static void add_ribbon(squall_overdraw *overdraw, const eye *from, const squall_particle_batch *batch,
                       size_t index)
{
    squall_ribbon_point points[SQUALL_MAX_RIBBON_POINTS];
    size_t count = squall_particle_batch_ribbon(batch, index, points);
    for (const squall_ribbon_point *point = points; point + 1 < points + count; point++) {
        squall_vec3 half = squall_vec3_scale(squall_vec3_subtract(point[1].position, point->position), 0.5F);
        squall_vec3 at = squall_vec3_add(squall_point_from(batch->origin, from->position),
                                         squall_vec3_add(point->position, half));
        float depth = squall_vec3_dot(at, from->ahead);
        squall_vec3 across =
            squall_vec3_length(point->across) > 0 ? point->across : squall_vec3_cross(at, half);
        across = squall_vec3_scale(squall_vec3_normalize(across), (point->width + point[1].width) / 4);
        if (depth >= NEAREST_METRES)
            cover(overdraw, project(from, at, depth), project(from, across, depth),
                  project(from, half, depth));
    }
}

static void add_batch(squall_overdraw *overdraw, const eye *from, const squall_particle_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        squall_particle particle = squall_particle_batch_get(batch, i);
        add_particle(overdraw, from, &batch->look, &particle);
    }
    for (size_t i = 0; i < batch->ribbon_count; i++)
        add_ribbon(overdraw, from, batch, i);
}

float squall_overdraw_measure(squall_overdraw *overdraw, const squall_frame *frame, float field_of_view,
                              float aspect)
{
    overdraw->columns = (int)ceilf((float)overdraw->side * fminf(aspect, 1));
    overdraw->rows = (int)ceilf((float)overdraw->side / fmaxf(aspect, 1));
    size_t count = (size_t)overdraw->columns * (size_t)overdraw->rows;
    memset(overdraw->layers, 0, count * sizeof *overdraw->layers);
    const squall_camera *camera = &frame->camera;
    eye from = {camera->position, squall_direction(camera->heading + 90, 0),
                squall_direction(camera->heading, camera->pitch + 90),
                squall_direction(camera->heading, camera->pitch),
                (float)overdraw->rows / 2 / tanf(squall_radians(field_of_view / 2))};
    for (size_t i = 0; i < frame->batch_count; i++)
        add_batch(overdraw, &from, frame->batches[i]);
    float deepest = 0;
    for (size_t i = 0; i < count; i++)
        deepest = squall_max(deepest, overdraw->layers[i]);
    return deepest;
}
