/* An item as an object with a place, whatever its keys are called, and the edits that move it. */
#pragma once

#include "base/maths.h"
#include "tools/editor/selection.h"

typedef struct squall_object {
    const char *item;
    const char *name;
    const squall_field *position, *rotation, *heading, *pitch, *size; /* NULL for those that it lacks. */
    bool on_ground;
    squall_point origin;  /* In the world. */
    squall_vec3 turn;     /* As a `rotation`. */
    squall_vec3 min, max; /* Its box, along its own axes, from `origin`. */
} squall_object;

/* A change to an object. Zeros change nothing. */
typedef struct squall_transform {
    squall_vec3 shift, turn;
    squall_vec3 growth; /* 1 doubles the size. */
} squall_transform;

enum { SQUALL_MAX_TRANSFORM_EDITS = 4 };

/* Where an item is, given that its height may be from the ground. */
squall_point squall_item_position(const squall_scene *scene, squall_point position, bool on_ground);

/* Returns false when there is no such item. */
bool squall_object_find(const squall_loaded_file *file, squall_selection selection, squall_object *object);
squall_object squall_object_transformed(const squall_scene *scene, squall_object object,
                                        const squall_transform *change);
/* Returns how many edits make the change. Their text is in `arena`. */
size_t squall_transform_edits(const squall_loaded_file *file, squall_selection selection,
                              const squall_transform *change, squall_arena *arena,
                              squall_edit edits[SQUALL_MAX_TRANSFORM_EDITS]);
