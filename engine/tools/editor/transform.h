/* An item as an object with a place, whatever its keys are called, and the edits that move it. */
#pragma once

#include "content/path.h"
#include "tools/editor/batch.h"

typedef struct squall_object {
    const char *item, *name; /* Only these and `points` are lost in a reload. */
    const squall_path_point
        *points; /* A path has these in place of a position, and turns and grows by them. */
    size_t point_count;
    const squall_field *position, *rotation, *heading, *pitch, *size; /* NULL for those that it lacks. */
    bool on_ground;
    bool is_ball; /* Its size is a radius. */
    squall_point written_position;
    squall_vec3 written_size;
    squall_point origin;  /* In the world. */
    squall_vec3 turn;     /* As a `rotation`. */
    squall_vec3 min, max; /* Its box, along its own axes, from `origin`. */
} squall_object;

/* A change to an object. Zeros change nothing. */
typedef struct squall_transform {
    squall_vec3 shift, turn;
    squall_vec3 growth; /* 1 doubles the size. */
} squall_transform;

/* Where an item is, given that its height may be from the ground. */
squall_point squall_item_position(const squall_scene *scene, squall_point position, bool on_ground);

/* The same for a place along a path. */
squall_point squall_path_place(const squall_scene *scene, const squall_path *path, squall_point place);

/* Returns false when there is no such item. */
bool squall_object_find(const squall_loaded_file *file, squall_selection selection, squall_object *object);
/* The mean of the origins of those that have one. */
squall_point squall_objects_middle(const squall_object *objects, size_t count);
/* Of its box. */
squall_point squall_object_centre(const squall_object *object);

bool squall_transforms_equal(const squall_transform *a, const squall_transform *b);
/* Adds the edits that change an item from `object`. It swings about the upright through `pivot`, and grows
 * away from it. */
void squall_transform_edits(squall_edit_batch *batch, squall_selection item, const squall_object *object,
                            squall_point pivot, const squall_transform *change);
