/* Water and catch planes: the zone's own, and those that a host adds, moves and removes. */
#pragma once

#include "sim/cover/cover.h"
#include "sim/cover/indoors.h"

#include <squall/squall.h>

enum { SQUALL_MAX_AREAS = 200000 };

typedef struct squall_area_tag {
    squall_area_id id;             /* 0 for the zone's own. */
    const squall_zone_water *look; /* NULL for a catch plane. */
    bool hidden;
} squall_area_tag;

/* Start one as `{.host = host, .cover = cover}`. The two arrays run side by side. */
typedef struct squall_areas {
    const squall_host *host;
    squall_cover *cover;
    bool hosts_roofs; /* The cover's roofs are not the scene's. */
    squall_indoors indoors;
    squall_cover_rectangle *rectangles;
    squall_area_tag *tags;
    size_t count, rectangle_capacity, tag_capacity;
    size_t water_count;
    squall_area_id latest_id;

    /* What the waves follow. */
    squall_vec3 wind;
    double seconds;
    const squall_seabed *seabed;
} squall_areas;

void squall_areas_free(squall_areas *areas);

/* Each keeps the cover in step, and on failure changes nothing. */
squall_status squall_areas_add_zone(squall_areas *areas, const squall_zone *zone, squall_error *error);
squall_status squall_areas_add(squall_areas *areas, squall_cover_rectangle rectangle,
                               const squall_zone_water *look, squall_area_id *id, squall_error *error);
squall_status squall_areas_move(squall_areas *areas, squall_area_id id, squall_point centre,
                                squall_error *error);
squall_status squall_areas_remove(squall_areas *areas, squall_area_id id, squall_error *error);

/* Takes the areas that a host added to `old`, under their ids. Waters get `look`. After a failure, only free
 * it. */
squall_status squall_areas_carry_over(squall_areas *areas, const squall_areas *old,
                                      const squall_zone_water *look, squall_error *error);

/* Nothing is in a hidden water, and frames leave it out. It still stops rain. */
void squall_areas_hide(squall_areas *areas, const squall_zone_water *waters, size_t count, bool hidden);

/* Of an area that is water. */
squall_waves squall_areas_waves(const squall_areas *areas, size_t index);
/* Metres from a place that is at the level of a water, up to its waves. */
float squall_areas_lift(const squall_areas *areas, squall_point place);
/* As squall_sample.water_height. */
double squall_areas_water_height(const squall_areas *areas, squall_point place);
/* Of the waters that hold a place, the one whose surface is nearest above it; or NULL, as in a hull. */
const squall_zone_water *squall_areas_water_at(const squall_areas *areas, squall_point place);

/* The height under which no rain or snow falls, for cover or because it is indoors; -INFINITY for none. */
double squall_areas_dry_height(const squall_areas *areas, squall_point place);
