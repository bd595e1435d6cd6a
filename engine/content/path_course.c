/* A path's curve: a cubic Hermite spline whose tangents halve each bend and are as long as their legs, so
 * that unevenly spaced points make no loops. It is kept as stations, with straight steps between them. */
#include "content/path.h"

enum { MOST_STEPS = 4000 }; /* Besides one to each point. A long path takes longer steps. */

#define SHORTEST_STEP 1.0F /* metres */
#define STEPS_ACROSS 4.0F  /* A step is as long as this share of the width. */
#define SHORTEST_LEG 0.01F /* metres; a point that is nearer to the one before is passed over */
#define LONGEST_MITRE 3.0F

typedef struct leg {
    squall_point from;
    squall_vec3 way; /* For each metre on the map. */
    float metres;
} leg;

static size_t list_legs(const squall_path *path, leg legs[SQUALL_MAX_PATH_POINTS], squall_point *end)
{
    size_t count = 0;
    *end = path->points.items[0].position;
    for (size_t i = 1; i < path->points.count + path->closed; i++) {
        squall_point to = path->points.items[i % path->points.count].position;
        float metres = squall_map_distance(*end, to);
        if (metres < SHORTEST_LEG)
            continue;
        legs[count++] = (leg){*end, squall_vec3_scale(squall_point_from(to, *end), 1 / metres), metres};
        *end = to;
    }
    return count;
}

/* Its grade is the harmonic mean of the two, so that no height overshoots a point. */
static squall_vec3 tangent_between(squall_vec3 a, squall_vec3 b)
{
    squall_vec3 tangent = squall_vec3_normalize((squall_vec3){a.x + b.x, 0, a.z + b.z});
    tangent.y = a.y * b.y > 0 ? 2 * a.y * b.y / (a.y + b.y) : 0;
    return tangent;
}

static squall_point along_leg(const squall_path *path, const leg *legs, size_t count, size_t index, float t)
{
    squall_vec3 way = legs[index].way, start = way, end = way;
    if (path->smooth && (index > 0 || path->closed))
        start = tangent_between(legs[(index + count - 1) % count].way, way);
    if (path->smooth && (index + 1 < count || path->closed))
        end = tangent_between(way, legs[(index + 1) % count].way);
    squall_vec3 bend = squall_vec3_mix(squall_vec3_subtract(start, way), squall_vec3_subtract(way, end), t);
    squall_vec3 moved = squall_vec3_add(way, squall_vec3_scale(bend, 1 - t));
    return squall_point_add(legs[index].from, squall_vec3_scale(moved, t * legs[index].metres));
}

static void run_downhill(squall_station *stations, size_t count)
{
    bool backward = stations[0].position.y < stations[count - 1].position.y;
    for (size_t i = 0; backward && i < count / 2; i++) {
        squall_station other = stations[count - 1 - i];
        stations[count - 1 - i] = stations[i];
        stations[i] = other;
    }
    for (size_t i = 1; i < count; i++)
        stations[i].position.y = fmin(stations[i].position.y, stations[i - 1].position.y);
}

bool squall_path_lay_course(squall_path *path, squall_arena *arena)
{
    leg legs[SQUALL_MAX_PATH_POINTS];
    squall_point end;
    size_t leg_count = list_legs(path, legs, &end), count = 1;
    float metres = 0;
    for (size_t i = 0; i < leg_count; i++)
        metres += legs[i].metres;
    float step = fmaxf(fmaxf(path->width / STEPS_ACROSS, SHORTEST_STEP), metres / MOST_STEPS);
    for (size_t i = 0; i < leg_count; i++)
        count += (size_t)ceilf(legs[i].metres / step);
    squall_station *stations = squall_arena_alloc(arena, count, sizeof *stations), *next = stations;
    if (!stations)
        return false;
    for (size_t i = 0; i < leg_count; i++)
        for (size_t j = 0, steps = (size_t)ceilf(legs[i].metres / step); j < steps; j++)
            *next++ = (squall_station){along_leg(path, legs, leg_count, i, (float)j / (float)steps), j == 0};
    *next = (squall_station){end, true};
    if (path->river)
        run_downhill(stations, count);
    for (size_t i = 1; i < count; i++)
        path->longest_step =
            fmaxf(path->longest_step, squall_map_distance(stations[i - 1].position, stations[i].position));
    path->course.items = stations;
    path->course.count = leg_count ? count : 0;
    return true;
}

/* From a far station it skips all those that cannot have come near. */
bool squall_path_is_near(const squall_path *path, squall_point place, float metres)
{
    for (size_t i = 0; i + 1 < path->course.count;) {
        squall_point a = path->course.items[i].position, b = path->course.items[i + 1].position;
        float spare =
            squall_map_distance(squall_point_mix(a, b, squall_nearest_share(a, b, place)), place) - metres;
        if (spare <= 0)
            return true;
        i += 1 + (size_t)squall_min(spare / path->longest_step, (float)path->course.count);
    }
    return false;
}

static squall_vec3 right_of_step(const squall_path *path, size_t step)
{
    squall_vec3 way =
        squall_point_from(path->course.items[step + 1].position, path->course.items[step].position);
    return squall_vec3_normalize((squall_vec3){-way.z, 0, way.x});
}

squall_vec3 squall_path_right(const squall_path *path, size_t station)
{
    size_t last = path->course.count - 2;
    squall_vec3 before = right_of_step(path, station > 0 ? station - 1 : path->closed ? last : 0);
    squall_vec3 after = right_of_step(path, station <= last ? station : path->closed ? 0 : last);
    squall_vec3 right = squall_vec3_normalize(squall_vec3_add(before, after));
    return squall_vec3_scale(right, 1 / fmaxf(squall_vec3_dot(right, after), 1 / LONGEST_MITRE));
}
