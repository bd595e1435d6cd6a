/** The weather field: what the sky holds over every place, as a few parameters. It is part of a frame.
 *  squall_world_sample(), the particles, the sound and the shaders all read it, so they agree.
 *
 *  Heights here count up from `ground_level`. Units are metres and seconds, as in host.h. */
#ifndef SQUALL_FIELD_H
#define SQUALL_FIELD_H

#include "host.h"

#define SQUALL_MAX_WEATHER_CELLS 64
#define SQUALL_MAX_FIELD_COLUMNS 64

/** The sky has room for one layer of cloud of each family. Between two weathers, each changes smoothly. */
typedef enum squall_cloud_family {
    SQUALL_CLOUDS_CONVECTIVE, /**< Its `form` runs from cumulus to cumulonimbus. */
    SQUALL_CLOUDS_LOW,        /**< From a smooth sheet (stratus, nimbostratus) to stratocumulus. */
    SQUALL_CLOUDS_MIDDLE,     /**< From a smooth sheet to altocumulus. */
    SQUALL_CLOUDS_HIGH,       /**< From cirrus to a thunderhead's anvil. */
    SQUALL_CLOUD_FAMILIES,
} squall_cloud_family;

typedef struct squall_cloud_layer {
    float cover; /**< The share of the ground that it lies over, 0..1. With none, the rest means nothing. */
    float base, top;
    float form; /**< 0..1, as its family says. */
} squall_cloud_layer;

/** The weather over one place. */
typedef struct squall_weather_column {
    squall_cloud_layer clouds[SQUALL_CLOUD_FAMILIES];
    float precipitation;     /**< How hard rain or snow falls at ground level, 0..1. */
    float precipitation_top; /**< Nothing falls above this. */
    float fog_per_metre;     /**< One over the distance at which the weather's own fog hides all; or 0. */
    float fog_top;
    float gloom; /**< How much storm darkens the clouds, 0..1. */
    float reserved[3];
} squall_weather_column;

/** A round patch of other weather. Its rain and fog thin out by `radius`, and its clouds spread wider. */
typedef struct squall_weather_cell {
    double x, z;
    float radius;
    float strength; /**< How far it takes the place of the weather around it, 0..1. */
    squall_weather_column column;
} squall_weather_cell;

typedef struct squall_weather_field {
    float ground_level; /**< A world y. */
    double drift[2];    /**< Metres east and south that the wind has carried the clouds. */
    double age;         /**< Seconds for which they have been forming and dissolving. */

    /** The weather apart from cells. One column holds everywhere. Several are a front: they stand `spacing`
     *  apart along a level unit `direction`, the first at `start` metres along it from the origin, and the
     *  first and the last hold beyond the ends. */
    const squall_weather_column *columns;
    size_t column_count;
    float direction[2], spacing;
    double start;

    const squall_weather_cell *const *cells; /**< A later one lies over an earlier. */
    size_t cell_count;

    /** The zone-wide weather, by which the frame's `suns[].light` is dimmed already: the share of direct
     *  light that it leaves, and the share of the ground that its clouds lie over. */
    float zone_sunlight, zone_cover;
} squall_weather_field;

#endif
