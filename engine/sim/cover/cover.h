/* Cover: whatever keeps rain and snow off the places below it. Level rectangles (water and catch
 * planes) and triangles (roofs and ground) together give each column of the world one height, under
 * which nothing falls. */
#pragma once

#include "base/water_shape.h"
#include "sim/cover/movers.h"

typedef struct squall_cover squall_cover;

typedef struct squall_cover_rectangle {
    squall_point centre;
    float size[2];
    bool water;
    const squall_water_shape *shape; /* Optional. It must outlive the cover. */
} squall_cover_rectangle;

/* `host` must outlive it. */
squall_cover *squall_cover_create(const squall_host *host);
void squall_cover_destroy(squall_cover *cover);

/* Each replaces all that it had of the kind, with copies; on failure nothing changes. */
squall_status squall_cover_set_rectangles(squall_cover *cover, const squall_cover_rectangle *rectangles,
                                          size_t count, squall_error *error);
squall_status squall_cover_set_roofs(squall_cover *cover, squall_point origin, const squall_vec3 *corners,
                                     size_t triangle_count, squall_error *error);

/* The same, for meshes that have several instances. */
squall_status squall_cover_take_roofs(squall_cover *cover, const squall_cover_roofs *roofs,
                                      squall_error *error);

/* Cover that moves. Each but the first returns false for a stale id. */
squall_status squall_cover_add_mover(squall_cover *cover, const squall_vec3 *corners, size_t triangle_count,
                                     squall_cover_id *id, squall_error *error);
bool squall_cover_place_mover(squall_cover *cover, squall_cover_id id, squall_point position,
                              const squall_vec3 *rotation);
bool squall_cover_remove_mover(squall_cover *cover, squall_cover_id id);
/* Replaces them all, and takes charge of the new ones. */
void squall_cover_take_movers(squall_cover *cover, const squall_movers *movers);
/* To read and search, but not to change. */
squall_movers *squall_cover_movers(const squall_cover *cover);

/* The exact height of the highest cover over a column, anywhere in the world; -INFINITY for none. */
double squall_cover_height(const squall_cover *cover, double x, double z);
/* Whether any cover but water is over a point. */
bool squall_cover_is_roofed(const squall_cover *cover, squall_point point);
/* Whether it is under a heightfield, and not in a cave there. */
bool squall_cover_is_buried(const squall_cover *cover, squall_point point);

/* A height that no cover anywhere exceeds. */
double squall_cover_summit(const squall_cover *cover);

/* Counts up from 1 as the cover changes. */
uint64_t squall_cover_version(const squall_cover *cover);

/* Metres along x and z. Empty when `min` is above `max`. */
typedef struct squall_cover_extent {
    double min[2], max[2];
} squall_cover_extent;

/* Gives a place that has changed since `*version`, and advances that, until there are no more. Pieces and
 * patches from elsewhere still hold. */
bool squall_cover_next_change(const squall_cover *cover, uint64_t *version, squall_cover_extent *changed);

/* Where a column meets one piece of cover: a rectangle or a triangle. */
typedef struct squall_cover_hit {
    double height; /* -INFINITY for no hit. */
    squall_cover_piece piece;
} squall_cover_hit;

#define SQUALL_NO_HIT ((squall_cover_hit){-INFINITY, 0})

/* The highest cover that is no higher than `point`. */
squall_cover_hit squall_cover_beneath(const squall_cover *cover, squall_point point);
bool squall_cover_is_water(const squall_cover *cover, squall_cover_piece piece);
/* A unit vector on the upper side. */
squall_vec3 squall_cover_normal(const squall_cover *cover, squall_cover_piece piece);

/* Whether it is one of the roofs, and so neither a rectangle nor a mover. */
bool squall_cover_is_roof(squall_cover_piece piece);
/* From `origin`. */
squall_box squall_cover_piece_bounds(const squall_cover *cover, squall_cover_piece piece,
                                     squall_point origin);
/* -INFINITY where it is not over the column. */
double squall_cover_piece_height(const squall_cover *cover, squall_cover_piece piece, double x, double z);
/* Visits at least every piece that matters to the search. */
void squall_cover_visit(const squall_cover *cover, squall_cover_search *search);

/* A search sorts what it passes through, and the shelter map is made on whichever thread reads the frame. So
 * that, and every other call that searches while a frame stands, takes the lock. */
void squall_cover_lock(squall_cover *cover);
void squall_cover_unlock(squall_cover *cover);

/* Shortens a ray to the first roof, wall or ground in its way. Rectangles are not solid. */
void squall_cover_cast(const squall_cover *cover, squall_cover_ray *ray);
/* A height that no wall over a square exceeds; -INFINITY for none. */
double squall_cover_wall_top(const squall_cover *cover, squall_point centre, float half_side);

enum { SQUALL_PATCH_PIECES = 7 };

/* A flat piece that has a square to itself: its height at one place, and its slopes from there. */
typedef struct squall_cover_plane {
    squall_cover_piece piece;
    double x, z, height, east_slope, south_slope;
    float reach[2]; /* Metres from there to a rectangle's edges; otherwise infinite. */
} squall_cover_plane;

static inline squall_cover_hit squall_cover_plane_above(const squall_cover_plane *plane, squall_point point)
{
    double east = point.x - plane->x, south = point.z - plane->z;
    double height = plane->height + plane->east_slope * east + plane->south_slope * south;
    return fabs(east) <= plane->reach[0] && fabs(south) <= plane->reach[1] && height > point.y
               ? (squall_cover_hit){height, plane->piece}
               : SQUALL_NO_HIT;
}

/* The pieces that can be highest somewhere in a small square. Most squares lie within one. */
typedef struct squall_cover_patch {
    uint32_t count; /* More than SQUALL_PATCH_PIECES when they are too many to list. */
    bool is_plane;
    union {
        squall_cover_piece pieces[SQUALL_PATCH_PIECES];
        squall_cover_plane plane;
    };
} squall_cover_patch;

/* Fills `patch` for the square from x, z to x + side, z + side. Returns a height that no cover in the
 * square exceeds. */
double squall_cover_survey(const squall_cover *cover, double x, double z, double side,
                           squall_cover_patch *patch);

/* The highest cover over `point`, if any is above it. `patch` is one that holds the point, or NULL. */
squall_cover_hit squall_cover_above(const squall_cover *cover, const squall_cover_patch *patch,
                                    squall_point point);
