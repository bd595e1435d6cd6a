/* What a zone puts in particular places, other than solid things. Where an item has `on_ground`,
 * its position's y is a height above the terrain. */
#pragma once

#include "base/water_shape.h"
#include "content/sky.h"
#include "content/weather.h"

typedef struct squall_outline_corner {
    float offset[2];
} squall_outline_corner;

typedef struct squall_zone_water {
    const squall_node *node;
    const char *name;
    squall_point position;
    float size[2];
    float depth;
    bool has_depth;
    squall_color color, fog_color;
    float fog_far;
    float opacity;
    squall_asset texture;
    float tile;
    float scroll[2]; /* Repeats a second. */
    float fetch;
    bool has_fetch;
    float swell, swell_heading;
    SQUALL_LIST_OF(squall_outline_corner) outline;
    squall_water_shape shape; /* Worked out; with no corners for a rectangle. */
} squall_zone_water;

static inline const squall_water_shape *squall_zone_water_shape(const squall_zone_water *water)
{
    return water->shape.corner_count ? &water->shape : NULL;
}

static inline double squall_zone_water_level(const squall_zone_water *water, squall_point place)
{
    return squall_surface_level(water->position, water->size, squall_zone_water_shape(water), place.x,
                                place.z);
}

/* Makes its rectangle just hold its shape. */
void squall_water_fit_size(squall_zone_water *water);

typedef struct squall_catch_plane_desc {
    const squall_node *node;
    const char *name;
    squall_point position;
    float size[2];
} squall_catch_plane_desc;

typedef struct squall_placed_emitter {
    const squall_node *node;
    const char *name;
    squall_link emitter;
    squall_point position;
    bool on_ground;
    squall_vec3 footing; /* As a scenery's. */
    squall_vec3 rotation;
    float growth; /* No key: 1 in a copy of a prefab that is twice the size. */
    float delay, seconds;
    bool has_seconds;
    squall_when when;
} squall_placed_emitter;

typedef enum squall_light_type { SQUALL_LIGHT_POINT, SQUALL_LIGHT_SPOT } squall_light_type;

typedef struct squall_placed_light {
    const squall_node *node;
    const char *name;
    squall_light_type type;
    squall_point position;
    bool on_ground;
    squall_vec3 footing; /* As a scenery's. */
    squall_color color;
    float intensity, range;
    float cone, heading, pitch, spin;
    float flicker;
    squall_when when;
} squall_placed_light;

typedef struct squall_placed_sound {
    const squall_node *node;
    const char *name;
    squall_asset sound;
    squall_point position;
    bool on_ground;
    squall_vec3 footing; /* As a scenery's. */
    float radius, volume;
    squall_range every; /* Seconds from one playing to the next; without it the sound loops. */
    bool has_every;
    bool once; /* Plays once each time the camera comes within the radius. */
    squall_when when;
} squall_placed_sound;

typedef struct squall_portal {
    const squall_node *node;
    const char *name;
    squall_point position;
    bool on_ground;
    squall_vec3 footing; /* As a scenery's. */
    float radius;
    float heading;     /* Which way one faces on arriving here. */
    squall_asset zone; /* Without one, the portal is only a place to arrive. */
    const char *to;    /* The portal to arrive at; without one, that zone's start. */
} squall_portal;

typedef struct squall_region {
    const squall_node *node;
    const char *name;
    squall_point position;
    squall_vec3 size;
    float blend;
    squall_link ambience;
    squall_zone_fog fog;
    bool has_fog;
    bool outdoors, has_outdoors;
    float reverb;
    bool has_reverb;
} squall_region;

extern const squall_table squall_water_table, squall_catch_plane_table, squall_placed_emitter_table,
    squall_placed_light_table, squall_placed_sound_table, squall_portal_table, squall_region_table;
