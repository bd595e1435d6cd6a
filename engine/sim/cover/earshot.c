#include "sim/cover/earshot.h"

static const float HALF_POWER_METRES = 5; /* From the drops on one patch. */
static const float EARSHOT_METRES = 20;
static const float WOOD_CROWN_AREA =
    25; /* Square metres of leaves, close by, that begin to sound like a wood. */
static const float COLUMN_SPREAD =
    8; /* Metres around the listener in which roofs and water are looked for. */
static const float GOLDEN_ANGLE = 137.5078F;
enum { COLUMNS = 24 };

bool squall_foliage_set(squall_foliage *foliage, const squall_host *host, const squall_crown *crowns,
                        size_t count)
{
    squall_crown *copy = squall_alloc(host, count, sizeof *copy);
    squall_bvh_item *items = copy ? squall_alloc(host, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        copy[i] = crowns[i];
        items[i] =
            (squall_bvh_item){squall_box_in_world((squall_box){.min = {0}}, crowns[i].centre), (uint32_t)i};
    }
    bool built = squall_bvh_build(&foliage->bvh, host, items, count, SQUALL_BVH_LEAF_SIZE);
    squall_free(host, built ? foliage->crowns : copy);
    if (built)
        foliage->crowns = copy;
    return built;
}

void squall_foliage_free(squall_foliage *foliage, const squall_host *host)
{
    squall_free(host, foliage->crowns);
    squall_bvh_free(&foliage->bvh, host);
}

/* Falls with the square of the distance, and then smoothly to nothing. */
static float power_from(squall_point source, squall_point listener)
{
    float distance = squall_vec3_length(squall_point_from(source, listener));
    return (1 - squall_smoothstep(EARSHOT_METRES / 2, EARSHOT_METRES, distance)) /
           (1 + distance * distance / (HALF_POWER_METRES * HALF_POWER_METRES));
}

typedef struct leaves {
    const squall_crown *crowns;
    squall_point listener;
    float area;
} leaves;

static void add_crown(void *user, uint32_t id)
{
    leaves *heard = user;
    const squall_crown *crown = &heard->crowns[id];
    heard->area += SQUALL_PI * crown->radius * crown->radius * power_from(crown->centre, heard->listener);
}

static float power_of_leaves(const squall_foliage *foliage, squall_point listener)
{
    leaves heard = {foliage->crowns, listener, 0};
    squall_vec3 reach = {EARSHOT_METRES, EARSHOT_METRES, EARSHOT_METRES};
    squall_box around = squall_box_in_world(squall_box_pad((squall_box){.min = {0}}, reach), listener);
    squall_bvh_visit_box(&foliage->bvh, &around, add_crown, &heard);
    return heard.area / (heard.area + WOOD_CROWN_AREA);
}

/* Rain lands on the highest cover of each column, so under a hill or five storeys no roof is heard. */
squall_earshot squall_earshot_at(const squall_cover *cover, const squall_foliage *foliage,
                                 squall_point listener, float shelter)
{
    float roof = 0;
    float water = 0;
    float all = 0;
    for (int i = 0; i < COLUMNS; i++) {
        float radius = COLUMN_SPREAD * (float)i / COLUMNS;
        squall_point place = squall_point_add(
            listener, squall_vec3_scale(squall_direction(GOLDEN_ANGLE * (float)i, 0), radius));
        all += power_from(place, listener);
        squall_cover_hit top =
            squall_cover_beneath(cover, (squall_point){place.x, squall_cover_summit(cover) + 1, place.z});
        if (isinf(top.height))
            continue;
        place.y = top.height;
        if (squall_cover_is_water(cover, top.piece))
            water += power_from(place, listener);
        else if (place.y > listener.y)
            roof += power_from(place, listener);
    }
    return (squall_earshot){{[SQUALL_ANY_SURFACE] = 1,
                             [SQUALL_ON_ROOF] = shelter * sqrtf(roof / all),
                             [SQUALL_ON_LEAVES] = sqrtf(power_of_leaves(foliage, listener)),
                             [SQUALL_ON_WATER] = sqrtf(water / all)}};
}
