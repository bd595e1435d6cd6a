/* Cover: whatever keeps rain and snow off the places below it. Level rectangles (water and catch
 * planes) and triangles (roofs and ground) together give each column of the world one height, under
 * which nothing falls. */
#ifndef SQUALL_PARTICLES_COVER_H
#define SQUALL_PARTICLES_COVER_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct squall_cover squall_cover;

typedef struct squall_cover_rectangle {
    squall_point centre;
    float size[2];
    bool water;
} squall_cover_rectangle;

/* `host` must outlive it. */
squall_cover *squall_cover_create(const squall_host *host);
void squall_cover_destroy(squall_cover *cover);

/* Each replaces all that it had of the kind, with copies; on failure nothing changes. */
squall_status squall_cover_set_rectangles(squall_cover *cover, const squall_cover_rectangle *rectangles,
                                          size_t count, squall_error *error);
squall_status squall_cover_set_roofs(squall_cover *cover, squall_point origin, const squall_vec3 *corners,
                                     size_t triangle_count, squall_error *error);

/* The exact height of the highest cover over a column, anywhere in the world; -INFINITY for none. */
double squall_cover_height(const squall_cover *cover, double x, double z);
/* The same, leaving out water. */
double squall_cover_roof_height(const squall_cover *cover, double x, double z);

#endif
