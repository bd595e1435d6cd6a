#include "sim/cover/areas.h"

#include "base/waves.h"
#include "sim/cover/seabed.h"

void squall_areas_free(squall_areas *areas)
{
    squall_free(areas->host, areas->rectangles);
    squall_free(areas->host, areas->tags);
}

static bool make_room(squall_areas *areas, size_t count)
{
    return SQUALL_RESERVE(areas->host, areas->rectangles, areas->rectangle_capacity, count) &&
           SQUALL_RESERVE(areas->host, areas->tags, areas->tag_capacity, count);
}

static bool add_waters(squall_areas *areas, const squall_zone_water *waters, size_t count)
{
    if (!make_room(areas, areas->count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const squall_zone_water *water = &waters[i];
        areas->tags[areas->count] = (squall_area_tag){.look = water};
        areas->rectangles[areas->count++] = (squall_cover_rectangle){
            water->position, {water->size[0], water->size[1]}, true, squall_zone_water_shape(water)};
    }
    areas->water_count += count;
    return true;
}

squall_status squall_areas_add_zone(squall_areas *areas, const squall_zone *zone, squall_error *error)
{
    bool fits = add_waters(areas, zone->water.items, zone->water.count);
    for (size_t i = 0; fits && i < zone->paths.count; i++)
        fits = add_waters(areas, zone->paths.items[i].reaches.items, zone->paths.items[i].reaches.count);
    if (!fits || !make_room(areas, areas->count + zone->catch_planes.count))
        return squall_fail_memory(error);
    for (size_t i = 0; i < zone->catch_planes.count; i++) {
        const squall_catch_plane_desc *plane = &zone->catch_planes.items[i];
        areas->rectangles[areas->count++] =
            (squall_cover_rectangle){plane->position, {plane->size[0], plane->size[1]}, .water = false};
    }
    areas->indoors = squall_indoors_of(zone);
    return squall_cover_set_rectangles(areas->cover, areas->rectangles, areas->count, error);
}

squall_status squall_areas_add(squall_areas *areas, squall_cover_rectangle rectangle,
                               const squall_zone_water *look, squall_area_id *id, squall_error *error)
{
    if (areas->count >= SQUALL_MAX_AREAS)
        return squall_fail(error, SQUALL_TOO_BIG, "a world can have at most %d waters and catch planes",
                           SQUALL_MAX_AREAS);
    if (!make_room(areas, areas->count + 1))
        return squall_fail_memory(error);
    areas->rectangles[areas->count] = rectangle;
    squall_status status =
        squall_cover_set_rectangles(areas->cover, areas->rectangles, areas->count + 1, error);
    if (status)
        return status;
    areas->tags[areas->count++] = (squall_area_tag){.id = ++areas->latest_id, .look = look};
    areas->water_count += look != NULL;
    if (id)
        *id = areas->latest_id;
    return SQUALL_OK;
}

/* Puts `rectangle` in an area's place, and keeps the first `count`. */
static squall_status replace(squall_areas *areas, size_t index, squall_cover_rectangle rectangle,
                             size_t count, squall_error *error)
{
    squall_cover_rectangle before = areas->rectangles[index];
    areas->rectangles[index] = rectangle;
    squall_status status = squall_cover_set_rectangles(areas->cover, areas->rectangles, count, error);
    if (status)
        areas->rectangles[index] = before;
    return status;
}

static squall_status find(const squall_areas *areas, squall_area_id id, size_t *index, squall_error *error)
{
    for (*index = 0; id && *index < areas->count; ++*index)
        if (areas->tags[*index].id == id)
            return SQUALL_OK;
    return squall_fail(error, SQUALL_NOT_FOUND, "there is no such water or catch plane");
}

squall_status squall_areas_move(squall_areas *areas, squall_area_id id, squall_point centre,
                                squall_error *error)
{
    size_t index = 0;
    if (find(areas, id, &index, error))
        return SQUALL_NOT_FOUND;
    squall_cover_rectangle moved = areas->rectangles[index];
    moved.centre = centre;
    return replace(areas, index, moved, areas->count, error);
}

squall_status squall_areas_remove(squall_areas *areas, squall_area_id id, squall_error *error)
{
    size_t index = 0;
    if (find(areas, id, &index, error))
        return SQUALL_NOT_FOUND;
    squall_status status =
        replace(areas, index, areas->rectangles[areas->count - 1], areas->count - 1, error);
    if (status)
        return status;
    areas->water_count -= areas->tags[index].look != NULL;
    areas->tags[index] = areas->tags[--areas->count];
    return SQUALL_OK;
}

squall_status squall_areas_carry_over(squall_areas *areas, const squall_areas *old,
                                      const squall_zone_water *look, squall_error *error)
{
    if (!make_room(areas, areas->count + old->count))
        return squall_fail_memory(error);
    for (size_t i = 0; i < old->count; i++) {
        if (!old->tags[i].id)
            continue;
        areas->rectangles[areas->count] = old->rectangles[i];
        areas->tags[areas->count++] =
            (squall_area_tag){.id = old->tags[i].id, .look = old->tags[i].look ? look : NULL};
        areas->water_count += old->tags[i].look != NULL;
    }
    areas->latest_id = old->latest_id;
    return squall_cover_set_rectangles(areas->cover, areas->rectangles, areas->count, error);
}

void squall_areas_hide(squall_areas *areas, const squall_zone_water *waters, size_t count, bool hidden)
{
    for (size_t i = 0, found = 0; found < count && i < areas->count; i++)
        if (areas->tags[i].look == &waters[found]) {
            areas->tags[i].hidden = hidden;
            found++;
        }
}

squall_waves squall_areas_waves(const squall_areas *areas, size_t index)
{
    const squall_zone_water *look = areas->tags[index].look;
    return (squall_waves){{areas->wind.x, areas->wind.z},
                          squall_water_fetch(look, areas->rectangles[index].size),
                          look->swell,
                          look->swell_heading,
                          squall_water_feels_bed(look) ? areas->seabed : NULL};
}

typedef struct found_water {
    const squall_zone_water *look;
    double level, surface;
    bool holds; /* The place is in it. */
} found_water;

/* Unless `exact`, waves that cannot reach the place are not worked out. */
static found_water find_water(const squall_areas *areas, squall_point place, bool exact)
{
    found_water best = {.surface = -INFINITY};
    for (size_t i = 0, waters = 0; waters < areas->water_count; i++) {
        const squall_zone_water *look = areas->tags[i].look;
        const squall_cover_rectangle *rectangle = &areas->rectangles[i];
        squall_point centre = rectangle->centre;
        waters += look != NULL;
        if (!look || areas->tags[i].hidden || fabs(place.x - centre.x) >= rectangle->size[0] / 2 ||
            fabs(place.z - centre.z) >= rectangle->size[1] / 2)
            continue;
        centre.y = squall_surface_level(centre, rectangle->size, rectangle->shape, place.x, place.z);
        if (isinf(centre.y))
            continue;
        squall_waves waves = squall_areas_waves(areas, i);
        double surface = exact || fabs(place.y - centre.y) < squall_waves_reach(&waves)
                             ? squall_waves_surface(&waves, centre.y, areas->seconds, place)
                             : centre.y;
        bool holds = place.y < surface && (!look->has_depth || centre.y - place.y <= look->depth);
        if (holds == best.holds ? fabs(surface - place.y) < fabs(best.surface - place.y) : holds)
            best = (found_water){look, centre.y, surface, holds};
    }
    return best;
}

/* It is asked for each raindrop, so among very many waters it does not search. */
float squall_areas_lift(const squall_areas *areas, squall_point place)
{
    enum { MOST_SEARCHED = 64 };
    found_water found =
        areas->water_count <= MOST_SEARCHED ? find_water(areas, place, true) : (found_water){0};
    return found.look ? (float)(found.surface - found.level) : 0;
}

double squall_areas_water_height(const squall_areas *areas, squall_point place)
{
    return find_water(areas, place, true).surface;
}

const squall_zone_water *squall_areas_water_at(const squall_areas *areas, squall_point place)
{
    found_water found = find_water(areas, place, false);
    return found.holds && !squall_movers_keep_dry(squall_cover_movers(areas->cover), place, found.surface)
               ? found.look
               : NULL;
}

double squall_areas_dry_height(const squall_areas *areas, squall_point place)
{
    return fmax(squall_cover_height(areas->cover, place.x, place.z),
                squall_indoors_height(&areas->indoors, place.x, place.z, 0));
}
