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
    float snow;  /**< The share of the precipitation that is snow at any temperature, 0..1. */
    float reserved[2];
} squall_weather_column;

/** A round patch of other weather. Its rain and fog thin out by `radius`, and its clouds spread wider. */
typedef struct squall_weather_cell {
    double x, z;
    float radius;
    float strength; /**< How far it takes the place of the weather around it, 0..1. */
    squall_weather_column column;
} squall_weather_cell;

/** What rain and snow have left on open ground at one place. */
typedef struct squall_ground {
    float wetness, snow_cover; /**< Below `snow_line`, each 0..1. */
    float high_snow;           /**< The snow cover above it, where the ground is not wet. */
    float snow_line;
} squall_ground;

/** The way that a cell has come. */
typedef struct squall_ground_track {
    double begins, ends; /**< Times, on the clock of `age`. Both may be yet to come. */
    double x, z;         /**< Of the cell's centre when it begins. */
    float velocity[2];   /**< East and south. */
    float radius;
    float melt_rate;      /**< Under the cell. */
    squall_ground ground; /**< What the ground comes to there. */
    int64_t cell;         /**< Tells one cell from another. */
} squall_ground_track;

/** From a time on, how fast ground that a cell has left dries and thaws. 1 is the usual pace. */
typedef struct squall_ground_drying {
    double begins;
    float dry_rate, melt_rate;
} squall_ground_drying;

/** Wet and snowy ground, by place. */
typedef struct squall_ground_weather {
    double seconds; /**< Now, on the clock of `age`. */
    float top;      /**< Nothing has fallen above this; 0 for no limit. */

    /** The ground apart from cells. One strip holds everywhere. Several are what a front has left: they lie
     *  `spacing` apart along a level unit `direction`, with the middle one on the origin. */
    const squall_ground *strips;
    size_t strip_count;
    float direction[2], spacing;

    const squall_ground_track *tracks; /**< A later one lies over an earlier. */
    size_t track_count;
    const squall_ground_drying *drying; /**< Oldest first. */
    size_t drying_count;
} squall_ground_weather;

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

    /** With NULL, the frame's `wetness` and `snow_cover` hold everywhere. */
    const squall_ground_weather *ground;
} squall_weather_field;

#endif
