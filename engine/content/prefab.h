/* A prefab is a file of a zone's lists, around its own origin, and is described by the zone's own struct.
 * Reading a file adds the items of each copy that it places to the end of its lists, so that whatever runs or
 * draws a zone need not know of prefabs. Field tables see only the items that the file itself lists. */
#pragma once

#include "content/fields.h"

/* The lists that a prefab adds to. */
typedef enum squall_prefab_list {
    SQUALL_PREFAB_SCENERY,
    SQUALL_PREFAB_PATHS,
    SQUALL_PREFAB_SCATTER,
    SQUALL_PREFAB_COLLIDERS,
    SQUALL_PREFAB_WATER,
    SQUALL_PREFAB_CATCH_PLANES,
    SQUALL_PREFAB_EMITTERS,
    SQUALL_PREFAB_FORCES,
    SQUALL_PREFAB_LIGHTS,
    SQUALL_PREFAB_SOUNDS,
    SQUALL_PREFAB_PORTALS,
    SQUALL_PREFAB_REGIONS,
    SQUALL_PREFAB_LISTS,
} squall_prefab_list;

typedef struct squall_item_span {
    size_t first, count;
} squall_item_span;

typedef struct squall_placed_prefab {
    const squall_node *node;
    const char *name;
    squall_link prefab;
    squall_point position;
    bool on_ground;
    squall_vec3 rotation;
    float scale;
    squall_item_span
        items[SQUALL_PREFAB_LISTS]; /* Worked out: its own, in the lists of the file that places it. */
} squall_placed_prefab;

/* What is worked out about a file's copies. */
typedef struct squall_expansion {
    size_t added[SQUALL_PREFAB_LISTS]; /* The last so many items of each list. */
    float least_scale, most_scale;     /* Of any item, with 1 for the file's own. */
    bool is_staged;                    /* For a zone: its file is a prefab, and may have no other keys. */
    uint64_t hash;                     /* For a prefab: of what it says, and all that it holds. */
} squall_expansion;

struct squall_zone;

/* Its fields start with those lists, in that order. */
extern const squall_table squall_prefab_table;
extern const squall_table squall_placed_prefab_table;

/* For the `finish` of a zone and of a prefab. */
void squall_expand_prefabs(struct squall_zone *zone, squall_problems *problems);
void squall_finish_prefab(void *value, const squall_node *node, squall_problems *problems);

/* "water", "a river" or the like, if it holds something whose height cannot follow the ground; or NULL. */
const char *squall_prefab_fixed_part(const struct squall_zone *prefab);
/* The copy that an item of a list came with, or NULL for one of the file's own. */
const squall_placed_prefab *squall_prefab_holding(const struct squall_zone *zone, squall_prefab_list list,
                                                  size_t item);
/* Marks a zone that is only a prefab, and puts its start where all of that is in view. */
void squall_prefab_stage(struct squall_zone *zone);
