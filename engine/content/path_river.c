/* A river's water: a ribbon with round ends, cut into reaches that are each a water of their own. That keeps
 * their boxes tight, and a search within one short. */
#include "content/path.h"

enum { STEPS_TO_A_REACH = 16, CAP_SECTIONS = 3 };

#define CAP_DEGREES 28.0F /* Around an end, from one of its sections to the next. */
#define UNDER_BANK 0.8F   /* The share of the bank that the surface reaches under. */
#define MURK_SHARE 0.85F  /* Of its colour, for the fog under it. */
#define MURK_METRES 18.0F /* How far one sees there. */
#define RIVER_OPACITY 0.72F

static const squall_color river_green = {0.025F, 0.095F, 0.09F};

/* A line from bank to bank. */
typedef struct section {
    squall_point middle;
    squall_vec3 to_right;
} section;

static section section_at(const squall_path *path, size_t index)
{
    size_t last = path->course.count - 1;
    size_t station = index < CAP_SECTIONS ? 0 : index - CAP_SECTIONS > last ? last : index - CAP_SECTIONS;
    float angle = squall_radians(CAP_DEGREES) * ((float)index - CAP_SECTIONS - (float)station);
    squall_vec3 right =
        squall_vec3_scale(squall_path_right(path, station), path->width / 2 + UNDER_BANK * SQUALL_RIVER_BANK);
    squall_vec3 beyond = squall_vec3_scale((squall_vec3){right.z, 0, -right.x}, sinf(angle));
    return (section){squall_point_add(path->course.items[station].position, beyond),
                     squall_vec3_scale(right, cosf(angle))};
}

/* Advances `metres`, which is how far down the river it starts. */
static squall_zone_water make_reach(const squall_path *path, size_t first, size_t steps, squall_vec3 *corners,
                                    float *metres)
{
    squall_point top = section_at(path, first).middle, foot = section_at(path, first + steps).middle;
    squall_color color = path->has_color ? path->color : river_green;
    squall_zone_water reach = {
        .node = path->node,
        .position = squall_point_mix(top, foot, 0.5),
        .depth = path->depth + SQUALL_RIVER_BANK,
        .has_depth = true,
        .color = color,
        .fog_color = squall_color_scale(color, MURK_SHARE),
        .fog_far = MURK_METRES,
        .opacity = RIVER_OPACITY,
        .tile = 1,
        .has_fetch = true,
        .shape = {corners, 2 * (steps + 1), true, (float)(top.y - foot.y) / 2, path->flow, *metres}};
    for (size_t i = 0; i <= steps; i++) {
        section across = section_at(path, first + i);
        squall_vec3 middle = squall_point_from(across.middle, reach.position);
        corners[2 * i] = squall_vec3_subtract(middle, across.to_right);
        corners[2 * i + 1] = squall_vec3_add(middle, across.to_right);
        *metres += squall_map_distance(top, across.middle);
        top = across.middle;
    }
    squall_water_fit_size(&reach);
    return reach;
}

bool squall_path_fill_river(squall_path *path, squall_arena *arena)
{
    size_t steps = path->course.count - 1 + 2 * (size_t)CAP_SECTIONS;
    size_t count = (steps + STEPS_TO_A_REACH - 1) / STEPS_TO_A_REACH;
    squall_zone_water *reaches = squall_arena_alloc(arena, count, sizeof *reaches);
    squall_vec3 *corners = squall_arena_alloc(arena, 2 * (steps + count), sizeof *corners);
    if (!reaches || !corners)
        return false;
    float metres = 0;
    for (size_t i = 0, first = 0; i < count; i++, first += STEPS_TO_A_REACH)
        reaches[i] = make_reach(path, first, i + 1 < count ? STEPS_TO_A_REACH : steps - first,
                                corners + 2 * (first + i), &metres);
    path->reaches.items = reaches;
    path->reaches.count = count;
    return true;
}
