/* The body is always on the Y axis here, because triangles arrive measured from it. That keeps the
 * numbers small, and makes most of the sums two-dimensional. */
#include "scene/contact.h"

#define LEAST_UPWARD 0.02F /* A face whose normal points up by less is a wall, and nothing rests on it. */
#define SAME_HEIGHT 1e-4F  /* metres */

/* Whether a point lies over a triangle, along its normal. */
static bool is_over(const squall_triangle *triangle, squall_vec3 normal, squall_vec3 point)
{
    const squall_vec3 corners[] = {triangle->a, triangle->b, triangle->c, triangle->a};
    for (int i = 0; i < 3; i++) {
        squall_vec3 inward = squall_vec3_cross(normal, squall_vec3_subtract(corners[i + 1], corners[i]));
        if (squall_vec3_dot(inward, squall_vec3_subtract(point, corners[i])) < 0)
            return false;
    }
    return true;
}

/* ---- Capsules ---- */

typedef struct contact_search {
    squall_capsule capsule;
    squall_contact deepest;
} contact_search;

static void keep_deeper(contact_search *search, float distance, squall_vec3 normal)
{
    if (search->capsule.radius - distance > search->deepest.depth)
        search->deepest = (squall_contact){search->capsule.radius - distance, normal};
}

/* The point of the edge nearest to the whole axis gives a height on the capsule's line, and the point
 * of the edge nearest to that is the nearest of all. */
static void collide_edge(contact_search *search, squall_vec3 from, squall_vec3 to)
{
    squall_vec3 along = squall_vec3_subtract(to, from);
    float level = along.x * along.x + along.z * along.z;
    float share = level > 0 ? squall_clamp(-(from.x * along.x + from.z * along.z) / level, 0, 1) : 0;
    squall_vec3 on_line = {
        0, squall_clamp(from.y + along.y * share, search->capsule.low, search->capsule.high), 0};
    share = squall_clamp(
        squall_vec3_dot(squall_vec3_subtract(on_line, from), along) / squall_vec3_dot(along, along), 0, 1);
    squall_vec3 on_edge = squall_vec3_add(from, squall_vec3_scale(along, share));
    on_line.y = squall_clamp(on_edge.y, search->capsule.low, search->capsule.high);
    squall_vec3 out = squall_vec3_subtract(on_line, on_edge);
    keep_deeper(search, squall_vec3_length(out), squall_vec3_normalize(out));
}

static void collide_triangle(void *user, const squall_triangle *triangle, bool convex)
{
    contact_search *search = user;
    squall_vec3 normal = squall_vec3_normalize(squall_triangle_normal(triangle));
    squall_vec3 ends[2] = {{0, search->capsule.low, 0}, {0, search->capsule.high, 0}};
    float sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = squall_vec3_dot(normal, squall_vec3_subtract(ends[i], triangle->a));
    /* The inside of a convex object holds nothing in, so whoever starts there can walk out. */
    if (squall_min(sides[0], sides[1]) >= search->capsule.radius || squall_vec3_dot(normal, normal) == 0 ||
        squall_max(sides[0], sides[1]) <= (convex ? 0 : -search->capsule.radius))
        return;
    if (sides[0] * sides[1] < 0 &&
        is_over(triangle, normal, squall_vec3_mix(ends[0], ends[1], sides[0] / (sides[0] - sides[1]))))
        keep_deeper(search, 0, squall_vec3_scale(normal, sides[0] + sides[1] < 0 && !convex ? -1 : 1));
    for (int i = 0; i < 2; i++)
        if (is_over(triangle, normal, ends[i]))
            keep_deeper(search, fabsf(sides[i]), squall_vec3_scale(normal, sides[i] < 0 ? -1 : 1));
    collide_edge(search, triangle->a, triangle->b);
    collide_edge(search, triangle->b, triangle->c);
    collide_edge(search, triangle->c, triangle->a);
}

squall_contact squall_deepest_contact(const squall_collision_world *collision, squall_point place,
                                      squall_capsule capsule)
{
    contact_search search = {.capsule = capsule};
    float radius = capsule.radius;
    squall_box box = {{-radius, capsule.low - radius, -radius}, {radius, capsule.high + radius, radius}};
    squall_collision_visit(collision, place, box, collide_triangle, &search);
    return search.deepest;
}

/* ---- Footings ---- */

/* The height of a ball's centre when it rests on an edge; minus infinity when it misses. The upright
 * plane of the edge cuts the ball in a circle, which rests on the edge's line or on one of its ends. */
static float rest_on_edge(squall_vec3 from, squall_vec3 to, float radius)
{
    squall_vec3 along = squall_vec3_subtract(to, from);
    float level = sqrtf(along.x * along.x + along.z * along.z);
    if (level < SAME_HEIGHT)
        return -INFINITY;
    float nearest = -(from.x * along.x + from.z * along.z) / level;
    float aside = (from.x * along.z - from.z * along.x) / level;
    float circle_squared = radius * radius - aside * aside;
    if (circle_squared < 0)
        return -INFINITY;
    float touched =
        squall_clamp(nearest + sqrtf(circle_squared) * along.y / squall_vec3_length(along), 0, level);
    float rise_squared = circle_squared - (touched - nearest) * (touched - nearest);
    return rise_squared < 0 ? -INFINITY : from.y + along.y * touched / level + sqrtf(rise_squared);
}

static float rest_on_triangle(const squall_triangle *triangle, squall_vec3 up, float radius)
{
    float centre = (radius + squall_vec3_dot(up, triangle->a)) / up.y;
    if (is_over(triangle, squall_triangle_normal(triangle), (squall_vec3){0, centre, 0}))
        return centre;
    return squall_max(rest_on_edge(triangle->a, triangle->b, radius),
                      squall_max(rest_on_edge(triangle->b, triangle->c, radius),
                                 rest_on_edge(triangle->c, triangle->a, radius)));
}

typedef struct footing_search {
    float radius, high, low;
    squall_footing best;
} footing_search;

static void stand_on_triangle(void *user, const squall_triangle *triangle, bool convex)
{
    footing_search *search = user;
    squall_vec3 up = squall_vec3_normalize(squall_triangle_normal(triangle));
    if (up.y < 0 && !convex)
        up = squall_vec3_scale(up, -1);
    if (up.y < LEAST_UPWARD)
        return;
    float height = rest_on_triangle(triangle, up, search->radius) - search->radius;
    if (!(height >= search->low && height <= search->high))
        return;
    /* On the edge between two faces, the more level one counts. */
    squall_footing *best = &search->best;
    if (!best->found || height > best->height + SAME_HEIGHT)
        *best = (squall_footing){true, height, up};
    else if (height > best->height - SAME_HEIGHT)
        *best = (squall_footing){true, squall_max(height, best->height),
                                 up.y > best->normal.y ? up : best->normal};
}

squall_footing squall_find_footing(const squall_collision_world *collision, squall_point place, float radius,
                                   float high, float low)
{
    footing_search search = {radius, high, .low = low};
    squall_box box = {{-radius, low, -radius}, {radius, high + radius, radius}};
    squall_collision_visit(collision, place, box, stand_on_triangle, &search);
    return search.best;
}
