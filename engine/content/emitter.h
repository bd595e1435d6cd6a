/* An emitter file: how particles are born, move, look and die. */
#pragma once

#include "content/force.h"

enum { SQUALL_MAX_PARTICLES = 4000000, SQUALL_MAX_EMITTER_FORCES = 8 };

typedef struct squall_burst {
    float at;
    squall_range count;
    squall_range every; /* Zeros for a burst that comes once. */
} squall_burst;

typedef enum squall_emitter_shape_type {
    SQUALL_EMIT_POINT,
    SQUALL_EMIT_SPHERE,
    SQUALL_EMIT_CYLINDER,
    SQUALL_EMIT_BOX,
    SQUALL_EMIT_CONE,
    SQUALL_EMIT_RING,
    SQUALL_EMIT_MESH,
} squall_emitter_shape_type;

typedef enum squall_axis { SQUALL_AXIS_X, SQUALL_AXIS_Y, SQUALL_AXIS_Z } squall_axis;

typedef struct squall_emitter_shape {
    squall_emitter_shape_type type;
    squall_vec3 position;
    squall_range radius;
    bool has_radius;
    float length, angle;
    squall_axis axis;
    squall_vec3 size;
    squall_asset mesh;
} squall_emitter_shape;

typedef enum squall_velocity_mode {
    SQUALL_VELOCITY_PLAIN,
    SQUALL_VELOCITY_OUTWARD,
    SQUALL_VELOCITY_PROPORTIONAL,
} squall_velocity_mode;

typedef enum squall_space { SQUALL_SPACE_WORLD, SQUALL_SPACE_EMITTER } squall_space;

typedef enum squall_particle_space { SQUALL_PARTICLES_STAY, SQUALL_PARTICLES_RIDE } squall_particle_space;

typedef struct squall_turbulence {
    float speed, size, seconds;
} squall_turbulence;

typedef struct squall_sway {
    squall_vec3 speed;
    float seconds;
} squall_sway;

typedef struct squall_atlas {
    int columns, rows;
    float frame_rate;
    bool random_start, over_life, blend;
} squall_atlas;

typedef struct squall_twinkle {
    float depth, seconds;
} squall_twinkle;

typedef struct squall_emitter_light {
    squall_color color;
    float intensity, range, flicker;
    squall_curve curve;
    squall_vec3 position;
} squall_emitter_light;

/* What a particle starts where it lands or dies, or along its way. */
typedef struct squall_sub_emitter {
    squall_link emitter, on_water;
    float chance; /* Percent. */
    float inherit_velocity;
    bool inherit_color;
} squall_sub_emitter;

typedef struct squall_ribbon {
    float seconds;
    squall_curve width, alpha;
    squall_gradient color;
    squall_asset texture;
    squall_vec3 across;
    bool join;
} squall_ribbon;

typedef struct squall_emitter_part {
    squall_link emitter;
    squall_vec3 position;
} squall_emitter_part;

typedef enum squall_anchor {
    SQUALL_ANCHOR_CAMERA,
    SQUALL_ANCHOR_GROUND,
    SQUALL_ANCHOR_WATER,
    SQUALL_ANCHOR_FLYBY,
} squall_anchor;

/* The same emitter again, farther out. Each number multiplies the emitter's own. */
typedef struct squall_emitter_depth {
    float scale, rate, size, stretch, alpha, landings;
} squall_emitter_depth;

typedef struct squall_emitter_layer {
    squall_anchor anchor;
    float low_quality;
    SQUALL_LIST_OF(squall_emitter_depth) depths;
} squall_emitter_layer;

typedef struct squall_emitter {
    squall_header header;

    int max_particles; /* 0 for as many as the births need. */
    squall_range rate;
    float rate_per_metre;
    squall_curve rate_curve;
    float duration; /* 0 for none. */
    bool loop, prewarm;
    SQUALL_LIST_OF(squall_burst) bursts;
    squall_range life;
    squall_emitter_shape shape;

    squall_particle_space space;
    squall_vec3 velocity, velocity_spread;
    float inherit_velocity;
    squall_velocity_mode velocity_mode;
    squall_range speed;
    squall_curve speed_curve;
    squall_range raindrop; /* Millimetres. */
    squall_vec3 acceleration, acceleration_change, acceleration_turn;
    squall_space acceleration_space;
    float drag, wind;
    squall_turbulence turbulence;
    squall_sway sway;
    SQUALL_LIST_OF(squall_force) forces;
    float placed_forces;

    squall_curve size;
    float size_spread, aspect;
    squall_gradient color, palette;
    squall_curve alpha;
    squall_twinkle twinkle;
    squall_asset texture;
    squall_atlas atlas;
    squall_particle_blend blend;
    squall_particle_facing facing;
    squall_range angle, spin;
    squall_curve spin_curve;
    squall_ribbon ribbon;
    squall_asset mesh;
    float stretch, distortion;
    bool has_ribbon, lit, fog, sort;
    float glow, shine;
    float soft, fade_within;

    squall_emitter_light light;
    bool has_light;
    bool flame;
    bool stop_at_cover;
    float bounce;
    squall_sub_emitter landing, on_death, trail;
    SQUALL_LIST_OF(squall_emitter_part) parts;
    squall_emitter_layer layer;
} squall_emitter;

static inline bool squall_emitter_has_rate(const squall_emitter *emitter)
{
    return emitter->rate.max > 0 || emitter->rate_per_metre > 0;
}

static inline float squall_curve_peak(const squall_curve *curve)
{
    float peak = 0;
    for (size_t i = 0; i < curve->count; i++)
        peak = fmaxf(peak, curve->value[i]);
    return peak;
}

/* Whether, as a multiplier, it does anything. */
static inline bool squall_curve_matters(const squall_curve *curve)
{
    return curve->count > 1 || curve->value[0] != 1;
}

/* The most births in a second that it keeps up, when it moves at `speed`. Single bursts are not among them.
 */
double squall_emitter_birth_rate(const squall_emitter *emitter, double speed);
/* The most that can be alive at once from those and its bursts. */
double squall_emitter_population(const squall_emitter *emitter, double speed);

extern const squall_table squall_emitter_table;
