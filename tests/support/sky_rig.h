/* A small host of the OpenGL library, with a frame that is filled in by hand. Its scenery is level
 * ground and, if asked for, a wall. */
#pragma once

#include "support/host_gl.h"

typedef struct sky_rig {
    test_host host;
    squall_gl *gl;
    GLuint scenery_program;
    host_target picture, copy;

    squall_frame frame;
    squall_sun sun, moon;
    const squall_sun *suns[2];

    squall_view view; /* sky_rig_draw() works out its matrices and textures. */
    float heading, pitch, field_of_view;
    bool infinite_far, no_depth_texture;
    bool ground;
    float wall_metres;           /* 0 for no wall. It is green, and covers the view left of `wall_edge`. */
    float wall_edge;             /* A share of the view's width. */
    void (*before_squall)(void); /* Each may be NULL. They surround each call that draws. */
    void (*after_squall)(void);
} sky_rig;

/* For cmocka: a clear noon, seen looking north at low quality, with no scenery. */
int sky_rig_setup(void **state);
int sky_rig_teardown(void **state);
/* Puts the frame, the view and the scenery back as they were at first. */
sky_rig *sky_rig_reset(void **state);

/* Moves the sun, puts the moon opposite, and sets the lights and the spheres' alphas to match. */
void sky_rig_set_sun(sky_rig *rig, float azimuth, float elevation);
void sky_rig_place(squall_sun *sun, float azimuth, float elevation);

/* A sphere that shows `picture`, which is saved under `name`; and a picture of one sRGB colour. */
squall_sphere sky_rig_sphere(const char *name, test_picture picture);
test_picture plain_picture(unsigned char red, unsigned char green, unsigned char blue);

test_picture sky_rig_draw(sky_rig *rig);
/* The mean light in a region of the last picture drawn, before it was cut to eight bits. */
squall_color sky_rig_light(sky_rig *rig, test_region region);
