#include "sim/cover/enclosure.h"

static const float RAY_METRES = 30;
static const float OFF_SURFACE = 0.02F; /* Metres. */
static const float NEARBY_METRES = 1, STREET_METRES = 4;
static const float ROOF_SHARE = 0.25F;        /* Of the enclosure, that a roof can give without walls. */
static const float GOLDEN_TURN = 2.39996323F; /* Radians. */
static const float LOWEST_RAY = -0.5F;        /* Cubed, the sine of its elevation. */

static bool is_roofed_along(const squall_cover *cover, squall_point from, squall_vec3 direction, float metres)
{
    return squall_cover_is_roofed(cover, squall_point_add(from, squall_vec3_scale(direction, metres)));
}

/* Most places are plainly outdoors, and need no rays. One under a smoke hole or a skylight is not. */
static bool is_in_the_open(const squall_cover *cover, squall_point place)
{
    static const squall_vec3 sides[] = {{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}};
    if (squall_cover_is_roofed(cover, place))
        return false;
    int open = 0;
    for (size_t i = 0; i < SQUALL_COUNT(sides) && open < 2; i++)
        open += !is_roofed_along(cover, place, sides[i], NEARBY_METRES);
    return open == 2;
}

static bool escapes(const squall_cover *cover, squall_point place, squall_vec3 direction)
{
    squall_cover_ray ray = {place, direction, .reach = RAY_METRES};
    squall_cover_cast(cover, &ray);
    if (!ray.met && direction.y < 0) { /* A room may have been given no floor. */
        direction = ray.direction = squall_vec3_normalize((squall_vec3){direction.x, 0, direction.z});
        squall_cover_cast(cover, &ray);
    }
    /* It may cross a street, and end under the eaves of another house. */
    return !is_roofed_along(cover, place, direction, squall_max(ray.reach - OFF_SURFACE, 0)) ||
           (ray.reach > STREET_METRES && !is_roofed_along(cover, place, direction, ray.reach * 0.7F));
}

squall_enclosure squall_enclosure_at(const squall_cover *cover, squall_point place, int rays)
{
    place.y += OFF_SURFACE;
    if (is_in_the_open(cover, place))
        return (squall_enclosure){.opening = 1};
    if (squall_cover_is_buried(cover, place))
        return (squall_enclosure){.share = 1};
    int escaped = 0;
    squall_vec3 sum = {0};
    float sky = 0, sky_seen = 0; /* In proportion to their solid angles. */
    for (int i = 0; i < rays; i++) {
        float rise = squall_mix(LOWEST_RAY, 1, ((float)i + 0.5F) / (float)rays);
        float y = rise * rise * rise, across = sqrtf(1 - y * y), turn = GOLDEN_TURN * (float)i;
        squall_vec3 direction = {across * cosf(turn), y, across * sinf(turn)};
        float solid_angle = rise > 0 ? rise * rise : 0;
        sky += solid_angle;
        if (escapes(cover, place, direction)) {
            escaped++;
            sky_seen += solid_angle;
            sum = squall_vec3_add(sum, direction);
        }
    }
    /* Eaves stop half of the rays, and are hardly a room. A roof on posts stops few, and counts for a little.
     */
    float opening = (float)escaped / (float)rays, walled = (1 - opening) * (1 - opening);
    float roofed = 1 - sky_seen / sky;
    return (squall_enclosure){squall_mix(walled * walled, roofed * roofed, ROOF_SHARE), opening,
                              squall_vec3_scale(sum, 1 / (float)(escaped ? escaped : 1))};
}
