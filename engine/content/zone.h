/* A zone file: one place, with its sky, its weather and what stands in it. */
#pragma once

#include "content/camera_path.h"
#include "content/climate.h"
#include "content/force.h"
#include "content/path.h"
#include "content/places.h"
#include "content/prefab.h"
#include "content/scenery.h"
#include "content/sky.h"

typedef struct squall_start {
    squall_point position; /* The eye. */
    bool on_ground;
    float heading, pitch;
} squall_start;

typedef struct squall_zone_clock {
    squall_day date;
    bool has_date;
    int time;
    float speed;
} squall_zone_clock;

#define SQUALL_WIDEST_CELL 100000 /* Metres of radius. */
#define SQUALL_FASTEST_CELL 1000  /* Metres a second. */

typedef struct squall_zone_cell {
    squall_link weather;
    squall_point position;
    float radius;
    squall_vec3 velocity;
    float intensity, seconds;
} squall_zone_cell;

typedef struct squall_zone_showers {
    squall_link weather, during;
    float interval, speed;
    squall_range radius, intensity;
} squall_zone_showers;

typedef struct squall_zone_weather {
    squall_link start;
    float intensity;
    SQUALL_LIST_OF(squall_chance) chances;
    bool fronts;
    float front_seconds;
    SQUALL_LIST_OF(squall_zone_cell) cells;
    squall_zone_showers showers;
} squall_zone_weather;

typedef struct squall_zone {
    squall_header header;
    bool outdoors;
    int seed;
    squall_start start;
    squall_zone_clock clock;
    squall_location location;
    bool has_location;
    bool fog_follows_hours; /* Its own colour does, or a region's. */
    squall_calendar calendar;

    squall_zone_sky sky;
    squall_zone_fog fog;
    squall_zone_light light;
    squall_look_desc look;
    SQUALL_LIST_OF(squall_zone_sun) suns;

    squall_zone_weather weather;
    squall_link climate;
    squall_zone_events events;
    squall_link ambience;
    float reverb;

    SQUALL_LIST_OF(squall_terrain_desc) terrain; /* Usually one, written without brackets; `none` for none. */
    SQUALL_LIST_OF(squall_scenery) scenery;
    SQUALL_LIST_OF(squall_path) paths;
    SQUALL_LIST_OF(squall_scatter_desc) scatter;
    SQUALL_LIST_OF(squall_collider) colliders;

    SQUALL_LIST_OF(squall_zone_water) water;
    SQUALL_LIST_OF(squall_catch_plane_desc) catch_planes;
    SQUALL_LIST_OF(squall_placed_emitter) emitters;
    SQUALL_LIST_OF(squall_force) forces;
    SQUALL_LIST_OF(squall_placed_light) lights;
    SQUALL_LIST_OF(squall_placed_sound) sounds;
    SQUALL_LIST_OF(squall_portal) portals;
    SQUALL_LIST_OF(squall_region) regions;
    SQUALL_LIST_OF(squall_placed_prefab) prefabs;
    squall_expansion expansion;
    SQUALL_LIST_OF(squall_camera_path) cameras;
    squall_asset script;
} squall_zone;

/* The first portal with this name, or NULL. */
const squall_portal *squall_zone_portal(const squall_zone *zone, const char *name);

extern const squall_table squall_zone_table, squall_chance_table;
