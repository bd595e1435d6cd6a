/* What holds at one place in a zone: water, shelter, and the fog and reverb of the regions around it. */
#pragma once

#include "sim/cover/areas.h"
#include "sim/cover/enclosure.h"
#include "sim/weather/conditions.h"

typedef struct squall_surroundings {
    const squall_zone_water *water; /* The water that the place is under, or NULL. */
    bool sheltered;
    float outdoors; /* 0..1, across a region's edge. */
    squall_distance_fog clear_fog;
    float indoor_fog; /* How far that is a room's own, and so is not kept out by walls, 0..1. */
    float dust, reverb;
} squall_surroundings;

typedef struct squall_fog_hour {
    float day_share;
    float darkening; /* What the frame will multiply the fog's colour by, as sRGB. */
} squall_fog_hour;

squall_surroundings squall_surroundings_at(const squall_zone *zone, const squall_areas *areas,
                                           squall_point place, squall_fog_hour hour);

/* By the roofs and walls around the place, or else by the zone's and its regions' word. It casts rays. */
squall_enclosure squall_surroundings_enclosure(const squall_surroundings *here, const squall_cover *cover,
                                               squall_point place);

/* Sends each ambience toward the weight that it has at a place. */
void squall_surroundings_aim_ambience(const squall_zone *zone, squall_point place, squall_blend *blend,
                                      float seconds);
