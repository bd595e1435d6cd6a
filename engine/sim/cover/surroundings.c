#include "sim/cover/surroundings.h"

/* 1 inside a region's box, falling to 0 at `blend` metres outside it. */
static float region_share(const squall_region *region, squall_point place)
{
    squall_vec3 offset = squall_point_from(place, region->position);
    squall_vec3 outside = {fmaxf(0, fabsf(offset.x) - region->size.x / 2),
                           fmaxf(0, fabsf(offset.y) - region->size.y / 2),
                           fmaxf(0, fabsf(offset.z) - region->size.z / 2)};
    float distance = squall_vec3_length(outside);
    return distance > 0 ? 1 - squall_smoothstep(0, region->blend, distance) : 1;
}

/* Colours that are keyed by the hour are meant as they stand, so the night's darkening is undone ahead. */
static squall_color color_of(const squall_zone_fog *fog, squall_fog_hour hour)
{
    if (fog->color.count < 2)
        return fog->color.value[0];
    return squall_color_darken(squall_hourly_color(&fog->color, hour.day_share), 1 / hour.darkening);
}

squall_surroundings squall_surroundings_at(const squall_zone *zone, const squall_areas *areas,
                                           squall_point place, squall_fog_hour hour)
{
    squall_surroundings here = {.water = squall_areas_water_at(areas, place),
                                .outdoors = zone->outdoors,
                                .clear_fog = {zone->fog.near, zone->fog.far, color_of(&zone->fog, hour)},
                                .indoor_fog = !zone->outdoors,
                                .dust = zone->fog.dust,
                                .reverb = zone->reverb};
    for (size_t i = 0; i < zone->regions.count; i++) {
        const squall_region *region = &zone->regions.items[i];
        float share = region_share(region, place);
        if (region->has_outdoors)
            here.outdoors = squall_mix(here.outdoors, region->outdoors, share);
        if (region->has_reverb)
            here.reverb = squall_mix(here.reverb, region->reverb, share);
        if (!region->has_fog)
            continue;
        here.indoor_fog = squall_mix(here.indoor_fog, !(region->has_outdoors && region->outdoors), share);
        here.dust = squall_mix(here.dust, region->fog.dust, share);
        here.clear_fog = (squall_distance_fog){
            squall_mix(here.clear_fog.near, region->fog.near, share),
            squall_mix(here.clear_fog.far, region->fog.far, share),
            squall_color_mix(here.clear_fog.color, color_of(&region->fog, hour), share)};
    }
    here.sheltered = squall_indoors_height(&areas->indoors, place.x, place.z, 0) >= place.y ||
                     squall_cover_is_roofed(areas->cover, place);
    return here;
}

squall_enclosure squall_surroundings_enclosure(const squall_surroundings *here, const squall_cover *cover,
                                               squall_point place)
{
    if (here->outdoors == 0)
        return (squall_enclosure){.share = 1};
    squall_enclosure enclosure = squall_enclosure_at(cover, place, SQUALL_FINE_ENCLOSURE);
    enclosure.share = fmaxf(enclosure.share, 1 - here->outdoors);
    enclosure.opening = fminf(enclosure.opening, here->outdoors);
    return enclosure;
}

void squall_surroundings_aim_ambience(const squall_zone *zone, squall_point place, squall_blend *blend,
                                      float seconds)
{
    float weights[SQUALL_MAX_WEATHERS] = {0};
    float left = 1;
    for (size_t i = zone->regions.count; i-- > 0;) {
        const squall_region *region = &zone->regions.items[i];
        float share = region->ambience.weather ? left * region_share(region, place) : 0;
        if (share > 0)
            weights[squall_blend_entry_of(blend, region->ambience.weather) - blend->items] += share;
        left -= share;
    }
    if (zone->ambience.weather && left > 0)
        weights[squall_blend_entry_of(blend, zone->ambience.weather) - blend->items] += left;
    for (size_t i = 0; i < blend->count; i++)
        squall_fade_follow(&blend->items[i].ambience, weights[i], seconds);
}
