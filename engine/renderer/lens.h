/* A way of looking at the scene: the camera's, a sun's, a lamp's or the rain's. What is drawn through a lens
 * is measured from its origin, so floats stay exact anywhere in the world. */
#ifndef SQUALL_RENDERER_LENS_H
#define SQUALL_RENDERER_LENS_H

#include "base/geometry.h"

typedef enum squall_lens_purpose {
    SQUALL_LENS_CAMERA,
    SQUALL_LENS_SHADOW,
    SQUALL_LENS_LAMP,
    SQUALL_LENS_COVER,
} squall_lens_purpose;

typedef struct squall_lens {
    squall_lens_purpose purpose;
    squall_point origin;
    float clip[16]; /* Column-major. */
    /* Detail is chosen as if nothing were nearer than this. */
    float nearest;
    float farthest; /* Nothing beyond it is drawn. */
    /* Nothing of a smaller radius than this is drawn: so many metres, and so many to each metre away. */
    float smallest, smallest_angle;

    /* Inward. A parallel lens is open toward the light, whence anything may cast a shadow. */
    struct {
        squall_vec3 normal;
        float offset;
    } sides[5];
    float thrift; /* Detail is lost this share sooner than the quality says. */
} squall_lens;

/* Metres from a camera to its near plane. Its far plane is infinite. */
#define SQUALL_NEAR_METRES 0.1F

/* Both look along `axes.z` reversed. `spread` is the tangents of half the width and half the height. */
squall_lens squall_lens_perspective(squall_lens_purpose purpose, squall_point eye, const squall_basis *axes,
                                    const float spread[2], float near);
squall_lens squall_lens_parallel(squall_lens_purpose purpose, squall_point centre, const squall_basis *axes,
                                 float half_side);

static inline bool squall_lens_casts(const squall_lens *lens)
{
    return lens->purpose == SQUALL_LENS_SHADOW || lens->purpose == SQUALL_LENS_LAMP;
}

/* Both take places from the origin, and may say yes of what lies just outside. */
bool squall_lens_sees_box(const squall_lens *lens, squall_box box);
bool squall_lens_sees_sphere(const squall_lens *lens, squall_vec3 centre, float radius);

/* From the origin to the nearest point of the box. */
float squall_lens_distance(squall_box box);

/* The middle of the cell of a grid that holds `point`. */
squall_point squall_lens_snap(squall_point point, double cell_metres);

#endif
