/* What a zone says about its sky: spheres, fog, light, suns and its place on Earth. */
#pragma once

#include "content/fields.h"

enum { SQUALL_MAX_SUNS = 64 };

/* Each is a picture, or has the name `procedural` or `none`. */
typedef struct squall_zone_sky {
    squall_asset day, stars, clouds, storm_clouds;
    float cloud_turn; /* Degrees a second. */
    float haze;
    float ground_level;
    bool has_ground_level;
} squall_zone_sky;

static inline bool squall_sphere_is_procedural(const squall_asset *sphere)
{
    return sphere->name && squall_same_name(sphere->name, "procedural");
}

typedef struct squall_zone_fog {
    float near, far;
    bool has_near;
    squall_gradient color;
    float mist, mist_top, dust;
} squall_zone_fog;

typedef struct squall_default_light {
    squall_color color;
    float intensity;
    float azimuth, elevation;
} squall_default_light;

typedef struct squall_zone_light {
    squall_gradient ambient;
    squall_color night, indoors_at_night;
    squall_default_light sunless;
} squall_zone_light;

typedef struct squall_sun_season {
    const char *season;
    int rise, set;
} squall_sun_season;

typedef struct squall_sun_picture {
    squall_asset texture;
} squall_sun_picture;

typedef struct squall_zone_flare {
    squall_asset texture;
    float size, offset;
    bool has_offset;
    squall_color color;
} squall_zone_flare;

typedef struct squall_zone_sun {
    const squall_node *node;
    const char *name;
    bool moon, has_moon; /* Unless it says, one that is named moon or has phases is a moon. */
    int rise, set;
    bool has_rise, has_set;
    SQUALL_LIST_OF(squall_sun_season) seasons;
    float path_angle; /* Degrees clockwise by which its path is turned; at 0 it rises in the east. */
    float height;     /* Its greatest elevation, in degrees. */
    float size;       /* Its width, in degrees. */
    bool has_size;
    squall_color color;
    float intensity;
    bool has_color, has_intensity;
    squall_asset texture;
    float phase_days; /* From one new moon to the next; 0 for no phases. */
    bool has_phase;
    float phase;                                       /* On the day that the zone starts. */
    SQUALL_LIST_OF(squall_sun_picture) phase_textures; /* In turn, from phase 0. */
    bool flares;
    SQUALL_LIST_OF(squall_zone_flare) flare_elements;
} squall_zone_sun;

typedef enum squall_saving_rule {
    SQUALL_SAVING_NONE,
    SQUALL_SAVING_EUROPE,
    SQUALL_SAVING_NORTH_AMERICA,
    SQUALL_SAVING_AUSTRALIA,
    SQUALL_SAVING_NEW_ZEALAND,
} squall_saving_rule;

typedef struct squall_daylight_saving {
    squall_saving_rule rule;
    int first_day, last_day; /* Of the zone's year, from 1; in place of a rule. */
    bool has_first_day, has_last_day;
} squall_daylight_saving;

typedef struct squall_location {
    double latitude, longitude;
    float utc_offset;
    bool has_utc_offset;
    squall_daylight_saving daylight_saving;
} squall_location;

extern const squall_table squall_sky_table, squall_fog_table, squall_light_table, squall_sun_table,
    squall_sun_season_table, squall_sun_picture_table, squall_flare_table, squall_location_table;
