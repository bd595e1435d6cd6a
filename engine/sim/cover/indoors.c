#include "sim/cover/indoors.h"

static const double ABOVE_EVERYTHING = 4 * SQUALL_WORLD_LIMIT;

squall_indoors squall_indoors_of(const squall_zone *zone)
{
    squall_indoors indoors = {!zone->outdoors, !zone->outdoors, zone->regions.items, 0};
    for (size_t i = 0; i < zone->regions.count; i++) {
        if (!indoors.regions[i].has_outdoors)
            continue;
        indoors.everywhere &= !indoors.regions[i].outdoors;
        indoors.region_count = i + 1;
    }
    return indoors;
}

static bool is_over(const squall_region *region, bool outdoors, double x, double z, double margin)
{
    return region->has_outdoors && region->outdoors == outdoors &&
           fabs(x - region->position.x) <= region->size.x / 2 + margin &&
           fabs(z - region->position.z) <= region->size.z / 2 + margin;
}

/* What is left of an indoor space's top, once the outdoor regions from `first` on have opened it. */
static double opened(const squall_indoors *indoors, size_t first, double bottom, double top, double x,
                     double z, double reach)
{
    for (size_t i = first; i < indoors->region_count; i++) {
        const squall_region *region = &indoors->regions[i];
        if (is_over(region, true, x, z, -reach) && region->position.y + region->size.y / 2 > bottom)
            top = fmin(top, region->position.y - region->size.y / 2);
    }
    return top;
}

double squall_indoors_height(const squall_indoors *indoors, double x, double z, double reach)
{
    double height =
        indoors->by_default ? opened(indoors, 0, -INFINITY, ABOVE_EVERYTHING, x, z, reach) : -INFINITY;
    for (size_t i = 0; i < indoors->region_count; i++) {
        const squall_region *region = &indoors->regions[i];
        double middle = region->position.y, half = region->size.y / 2;
        if (is_over(region, false, x, z, reach))
            height = fmax(height, opened(indoors, i + 1, middle - half, middle + half, x, z, reach));
    }
    return height;
}

bool squall_zone_gives_air(const squall_zone *zone, squall_point place)
{
    for (size_t i = 0; i < zone->regions.count; i++) {
        const squall_region *region = &zone->regions.items[i];
        if (region->ambience.weather && fabs(place.x - region->position.x) <= region->size.x / 2 &&
            fabs(place.y - region->position.y) <= region->size.y / 2 &&
            fabs(place.z - region->position.z) <= region->size.z / 2)
            return true;
    }
    return !zone->outdoors;
}
