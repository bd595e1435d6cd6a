/* The test stage of `squall emitter`: a plain floor with a grid, one emitter, and
 * optionally wind, a catch plane, a pool and a projectile. It sizes itself to the effect. */
#pragma once

#include "tools/common/debug_draw.h"
#include "tools/common/session.h"

struct squall_emitter;

typedef struct squall_emitter_stage {
    const char *emitter;
    int64_t seed;
    squall_vec3 wind;
    bool catch_plane, pool;
    bool night, overdraw;
    squall_projectile projectile; /* That carries the emitter, if it has a path. */

    /* Found by squall_emitter_stage_measure(). */
    float lift;         /* Metres above the floor; an effect that mostly falls needs room to. */
    squall_point focus; /* The middle of the effect. */
    float radius;       /* Of a ball around `focus` that holds nearly all of it. */
    float life;         /* Seconds that its particles last, at most. */
} squall_emitter_stage;

/* A camera that looks at a point. */
typedef struct squall_orbit {
    squall_point focus;
    float heading, pitch, distance;
} squall_orbit;

/* Runs the emitter in empty space for a while, to see how large and how slow it is. */
squall_status squall_emitter_stage_measure(squall_emitter_stage *stage, const squall_host *host,
                                           squall_error *error);

/* Opens the stage with the emitter at its first instant. `desc` gives all but the zone and the seed. `shown`
 * is optional, and gets the emitter's description, which lasts as long as the session. */
squall_status squall_emitter_stage_open(const squall_emitter_stage *stage, squall_world_desc desc,
                                        const squall_viewpoint *camera, squall_session *session,
                                        const struct squall_emitter **shown, squall_error *error);

void squall_emitter_stage_draw(const squall_emitter_stage *stage, squall_debug_draw *debug_draw);
/* About how long the effect takes to reach its steady state, or to die out. */
double squall_emitter_stage_seconds(const squall_emitter_stage *stage);
/* Metres between the lines of the grid. */
float squall_emitter_stage_grid_metres(const squall_emitter_stage *stage);

/* One that shows the whole effect, in a picture that is `aspect` times as wide as it is high. */
squall_orbit squall_emitter_stage_orbit(const squall_emitter_stage *stage, float aspect);
squall_viewpoint squall_orbit_viewpoint(const squall_orbit *orbit);

/* A narrow view, which keeps upright things upright. */
#define SQUALL_EMITTER_STAGE_FIELD_OF_VIEW 40.0F
