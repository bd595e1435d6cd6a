/* The weather by place. A view holds every weather that shows anywhere at one moment. At a place each has a
 * weight, and the air there is their sum: for a sample, the camera and the ground alike. */
#pragma once

#include "sim/weather/cells.h"
#include "sim/weather/fronts.h"

/* The wind aloft, as a multiple of that on the ground. */
#define SQUALL_CLOUD_WIND 4.0F
#define SQUALL_SURFACE_LAYER                                                      \
    100.0F /* Metres, above which the wind strengthens and the air cools in full. \
            */

enum { SQUALL_MAX_ZONE_WEATHERS = SQUALL_MAX_WEATHERS + SQUALL_MAX_FRONTS };

/* What is the same wherever a weather shows. */
typedef struct squall_weather_traits {
    squall_shown_weather shown;
    squall_weather_heights heights;
    float fall, cloudiness, temperature;
    squall_vec3 wind;
} squall_weather_traits;

typedef struct squall_live_cell {
    int64_t id;
    squall_weather_traits traits;
    squall_weather_cell patch; /* With no column. */
    squall_vec3 velocity;
    float readiness; /* How far its cloud has grown enough to rain. */
} squall_live_cell;

typedef struct squall_weather_view {
    const squall_zone *zone;
    const squall_fronts *fronts;
    double seconds; /* The weather's time. */
    squall_vec3 held_wind;
    float held_share;
    squall_weather_traits weathers[SQUALL_MAX_ZONE_WEATHERS]; /* The blend's, and then one for each front. */
    float weights[SQUALL_MAX_WEATHERS];
    size_t blend_count;
    squall_live_cell cells[SQUALL_MAX_WEATHER_CELLS];
    size_t cell_count;
} squall_weather_view;

typedef struct squall_weather_part {
    const squall_weather_traits *traits;
    float weights[SQUALL_STAGES];
    float readiness; /* Rain and snow wait for their cloud. */
} squall_weather_part;

/* The weathers over one place. The weights of each stage sum to 1. */
typedef struct squall_weather_mix {
    squall_weather_part parts[SQUALL_MAX_ZONE_WEATHERS + SQUALL_MAX_WEATHER_CELLS];
    size_t count;
    float cirrus, gust; /* The fronts' own. */
} squall_weather_mix;

typedef struct squall_air {
    float rain, snow; /* How hard each falls, 0..1. */
    float frozen;     /* The share of any rain that is snow at this height. */
    squall_vec3 wind; /* Without gusts. */
    float gusts;
    float temperature;
    const squall_shown_weather *prevailing; /* The weather with the most weight. */
} squall_air;

/* Its temperature is its own, where no climate says. */
squall_weather_traits squall_weather_traits_of(squall_shown_weather shown);
/* Adds a cell to a view that is otherwise whole. */
void squall_weather_view_add_cell(squall_weather_view *view, const squall_cell *cell,
                                  const squall_weather_traits *traits);

/* The zone-wide weather, as it was `ago` seconds before: one part for each of the view's weathers. */
void squall_zone_mix_at(const squall_weather_view *view, double x, double z, float ago,
                        squall_weather_mix *mix);
/* Lays the cells over that. */
void squall_mix_add_cells(const squall_weather_view *view, double x, double z, squall_weather_mix *mix);

/* Metres above ground level. Indoors, all is at that level. */
static inline float squall_height_of(const squall_zone *zone, double y)
{
    return zone->outdoors ? (float)(y - zone->sky.ground_level)
                          : fminf(0, (float)(y - zone->sky.ground_level));
}

/* Whether the steady wind is the same everywhere up to a world y. */
static inline bool squall_wind_is_even(const squall_weather_view *view, double y)
{
    return !view->cell_count && !view->fronts->count &&
           squall_height_of(view->zone, y) <= SQUALL_SURFACE_LAYER;
}

/* The share of a part's rain or snow that falls at a height. */
static inline float squall_part_falling(const squall_weather_part *part, float height)
{
    return part->weights[SQUALL_STAGE_FALL] * part->readiness *
           squall_share_below(part->traits->heights.precipitation_top, height);
}

/* The temperature under which the zone's rain is snow. */
float squall_snow_below(const squall_zone *zone);

/* The height in whole metres above which it is, over ground-level air of a temperature. */
float squall_snow_line(float temperature, float snow_below);

squall_air squall_air_of(const squall_weather_view *view, const squall_weather_mix *mix, float height);
/* In the open: no roof is asked. */
squall_air squall_air_at(const squall_weather_view *view, squall_point position);
