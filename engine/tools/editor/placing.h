/* Finding the surface that something lands on, and where on it a new item goes. */
#pragma once

#include "tools/editor/state.h"

/* An item that is yet to be added. Make one with squall_new_item_for(). */
typedef struct squall_new_item {
    squall_selection place; /* That it will have. */
    const char *key, *text; /* What it is. Both are NULL for an item with no such key. */
    size_t scenery_count;   /* Before any preview of it. */
    bool follows_ground;    /* It can be `on_ground`. */
    bool measured;
    squall_box bounds; /* Of its mesh. */
} squall_new_item;

typedef struct squall_placement {
    squall_point position;
    bool on_ground;
} squall_placement;

/* `text` must outlast it. There must be no draft. */
squall_new_item squall_new_item_for(const squall_editor *editor, const squall_field *list, const char *key,
                                    const char *text);
/* At a place in the window; or with NULL, not far off in the middle of the view. */
squall_placement squall_place(const squall_editor *editor, squall_new_item *item,
                              const squall_screen_point *at);
/* Adds the edit that appends it. */
void squall_new_item_edit(squall_edit_batch *batch, const squall_new_item *item, squall_placement placement);

/* Casts a ray at what is seen, on through every surface that `stops` does not accept. */
bool squall_cast_until(const squall_scene *scene, squall_point from, squall_vec3 way, double reach,
                       bool (*stops)(const void *user, const squall_hit *hit), const void *user,
                       squall_hit *hit);

/* The surface at a place in the window, looking through scatter. `water` is the item whose water lies
 * over it, if any does. Returns false for the sky. */
bool squall_surface_at(const squall_editor *editor, squall_screen_point at, squall_hit *hit,
                       squall_selection *water);
