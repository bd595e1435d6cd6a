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
    int left = (int)squall_clamp(centre.x - reach.x, 0, size.x);
    int right = (int)squall_clamp(centre.x + reach.x + 1, 0, size.x);
    int bottom = (int)squall_clamp(centre.y + reach.y + 1, 0, size.y);
    for (int row = (int)squall_clamp(centre.y - reach.y, 0, size.y); row < bottom; row++)
        for (int column = left; column < right; column++) {
            flat at = {(float)column - centre.x, (float)row - centre.y};
            if (fabsf(at.x * b.y - at.y * b.x) <= area && fabsf(at.x * a.y - at.y * a.x) <= area)
                overdraw->layers[row][column] += 1 / (widen_a * widen_b);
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

void squall_overdraw_measure(squall_overdraw *overdraw, const squall_frame *frame, float field_of_view,
                             float aspect)
{
    memset(overdraw, 0, sizeof *overdraw);
    overdraw->columns = (int)ceilf(SQUALL_OVERDRAW_SIDE * fminf(aspect, 1));
    overdraw->rows = (int)ceilf(SQUALL_OVERDRAW_SIDE / fmaxf(aspect, 1));
    const squall_camera *camera = &frame->camera;
    eye from = {camera->position, squall_direction(camera->heading + 90, 0),
                squall_direction(camera->heading, camera->pitch + 90),
                squall_direction(camera->heading, camera->pitch),
                (float)overdraw->rows / 2 / tanf(squall_radians(field_of_view / 2))};
    for (size_t i = 0; i < frame->batch_count; i++)
        add_batch(overdraw, &from, frame->batches[i]);
    for (int row = 0; row < overdraw->rows; row++)
        for (int column = 0; column < overdraw->columns; column++)
            overdraw->deepest = fmaxf(overdraw->deepest, overdraw->layers[row][column]);
}
