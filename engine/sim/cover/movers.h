/* Cover that a host adds, moves and turns: a mesh each, kept in its own space, so that a move costs the same
 * however many triangles there are. The BVH over them is brought up to date by the next search. */
#pragma once

#include "sim/cover/roofs.h"

#include <squall/squall.h>

enum {
    SQUALL_MAX_MOVERS = 4096,
    SQUALL_MAX_MOVER_TRIANGLES = 100000
}; /* All together, as a save can hold. */

#define SQUALL_MOVER_MARK ((squall_cover_piece)1 << 62)

typedef struct squall_mover {
    squall_roof_mesh mesh;
    squall_point position;
    squall_vec3 rotation;
    squall_box bounds; /* In the world. */
    size_t triangle_count;
    squall_triangle triangles[];
} squall_mover;

typedef struct squall_mover_slot {
    squall_mover *mover; /* NULL while it is free. */
    int generation;
} squall_mover_slot;

/* Start one as `{.host = host}`. */
typedef struct squall_movers {
    const squall_host *host;
    squall_mover_slot *slots;
    size_t slot_count, slot_capacity, instance_capacity, triangle_count;
    squall_roofs roofs; /* An instance to each slot. Get it with squall_movers_roofs(). */
    bool moved;
} squall_movers;

void squall_movers_free(squall_movers *movers);

/* Makes sure that there are so many slots. */
bool squall_movers_reserve(squall_movers *movers, size_t slot_count);
/* Fills a free slot with a copy of the triangles, at the origin. On failure nothing changes. */
squall_status squall_movers_fill(squall_movers *movers, size_t slot, const squall_vec3 *corners,
                                 size_t triangle_count, squall_error *error);
/* The same in any slot, under a new id. */
squall_status squall_movers_add(squall_movers *movers, const squall_vec3 *corners, size_t triangle_count,
                                squall_cover_id *id, squall_error *error);
/* NULL for a stale id. */
const squall_mover *squall_movers_find(const squall_movers *movers, squall_cover_id id);
void squall_movers_place(squall_movers *movers, size_t slot, squall_point position, squall_vec3 rotation);
void squall_movers_remove(squall_movers *movers, size_t slot);

const squall_roofs *squall_movers_roofs(squall_movers *movers);

/* Whether one of them keeps water out of a place that lies under a surface at that height: it has a bottom
 * and sides there, and either a lid or sides that rise out of the water. */
bool squall_movers_keep_dry(squall_movers *movers, squall_point place, double surface);
