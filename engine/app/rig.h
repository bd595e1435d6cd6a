/* The rig is the test stage of `squall emitter`: a plain floor with a grid, one emitter, and
 * optionally wind, a catch plane and a pool. It sizes itself to the effect. */
#ifndef SQUALL_APP_RIG_H
#define SQUALL_APP_RIG_H

#include "app/session.h"
#include "app/sketch.h"

typedef struct squall_rig {
    const char *emitter;
    int64_t seed;
    squall_vec3 wind;
    bool catch_plane, pool;
    bool night;

    /* Found by squall_rig_measure(). */
    float lift;         /* Metres above the floor; an effect that mostly falls needs room to. */
    squall_point focus; /* The middle of the effect. */
    float radius;       /* Of a ball around `focus` that holds nearly all of it. */
    float life;         /* Seconds that its particles last, at most. */
} squall_rig;

/* A camera that looks at a point. */
typedef struct squall_orbit {
    squall_point focus;
    float heading, pitch, distance;
} squall_orbit;

/* Runs the emitter in empty space for a while, to see how large and how slow it is. */
squall_status squall_rig_measure(squall_rig *rig, const squall_host *host, squall_error *error);

/* Opens the stage with the emitter at its first instant. `desc` gives all but the zone and the seed. */
squall_status squall_rig_open(const squall_rig *rig, squall_world_desc desc, const squall_viewpoint *camera,
                              squall_session *session, squall_error *error);

void squall_rig_sketch(const squall_rig *rig, squall_sketch *sketch);
/* About how long the effect takes to reach its steady state, or to die out. */
double squall_rig_seconds(const squall_rig *rig);
/* Metres between the lines of the grid. */
float squall_rig_grid_metres(const squall_rig *rig);

/* One that shows the whole effect, in a picture that is `aspect` times as wide as it is high. */
squall_orbit squall_rig_orbit(const squall_rig *rig, float aspect);
squall_viewpoint squall_orbit_viewpoint(const squall_orbit *orbit);

/* A narrow view, which keeps upright things upright. */
#define SQUALL_RIG_FIELD_OF_VIEW 40.0F

#endif
