/* Curves across a zone: roads, rows of meshes and rivers. */
#pragma once

#include "content/places.h"
#include "content/scenery.h"

enum { SQUALL_MAX_PATHS = 500, SQUALL_MAX_PATH_POINTS = 500 };

/* Metres from a river's waterline to the top of its bank. The water's surface reaches under most of that. */
#define SQUALL_RIVER_BANK 1.0F

typedef struct squall_path_point {
    squall_point position;
} squall_path_point;

/* One of the closely spaced places that a curve is worked out at. */
typedef struct squall_station {
    squall_point position;
    bool is_point; /* One of the path's own. */
} squall_station;

typedef struct squall_path {
    const squall_node *node;
    const char *name;
    SQUALL_LIST_OF(squall_path_point) points;
    bool on_ground, has_on_ground;
    bool smooth, closed;
    float width;

    bool flatten;
    float shoulder;
    const char *material;

    bool river;
    float depth, flow;
    squall_color color;
    bool has_color;

    squall_asset mesh;
    float spacing, offset;
    squall_vec3 rotation;
    float scale;
    squall_collision collision;
    bool catch_rain, casts_shadows;
    float draw_range;

    /* Worked out from the rest. A closed course ends where it starts, and a river's never climbs. */
    SQUALL_LIST_OF(squall_station) course;
    float longest_step;                        /* Metres between two stations, on the map. */
    SQUALL_LIST_OF(squall_zone_water) reaches; /* A river's water, in short lengths. */
} squall_path;

extern const squall_table squall_path_table;

/* Whether its points stand on the terrain, or above it, and not at heights of their own. */
static inline bool squall_path_lies_on_terrain(const squall_path *path)
{
    return path->has_on_ground ? path->on_ground : !path->flatten && !path->river;
}

/* Metres between two places on the map. */
static inline float squall_map_distance(squall_point a, squall_point b)
{
    return (float)sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* The share of the way from `a` to `b` at which a place is nearest, on the map. */
static inline double squall_nearest_share(squall_point a, squall_point b, squall_point place)
{
    double x = b.x - a.x, z = b.z - a.z, along = (place.x - a.x) * x + (place.z - a.z) * z;
    return along <= 0 ? 0 : along >= x * x + z * z ? 1 : along / (x * x + z * z);
}

/* Whether the course passes within `metres` of a place, on the map. */
bool squall_path_is_near(const squall_path *path, squall_point place, float metres);
/* From a station to the place that keeps a metre to the right of the course. */
squall_vec3 squall_path_right(const squall_path *path, size_t station);

/* Each returns false when out of memory, and the second needs the first. */
bool squall_path_lay_course(squall_path *path, squall_arena *arena);
bool squall_path_fill_river(squall_path *path, squall_arena *arena);
