/* An emitter file: how particles are born, move, look and die. */
#pragma once

#include "content/fields.h"

#include <squall/particles.h>

enum { SQUALL_MAX_PARTICLES = 4000000 };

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
} squall_emitter_shape_type;

typedef enum squall_axis { SQUALL_AXIS_X, SQUALL_AXIS_Y, SQUALL_AXIS_Z } squall_axis;

typedef struct squall_emitter_shape {
    squall_emitter_shape_type type;
    squall_vec3 position;
    squall_range radius;
    float length;
    squall_axis axis;
    squall_vec3 size;
} squall_emitter_shape;

typedef enum squall_velocity_mode {
    SQUALL_VELOCITY_PLAIN,
    SQUALL_VELOCITY_OUTWARD,
    SQUALL_VELOCITY_PROPORTIONAL,
} squall_velocity_mode;

typedef enum squall_space { SQUALL_SPACE_WORLD, SQUALL_SPACE_EMITTER } squall_space;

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
    bool random_start, over_life;
} squall_atlas;

typedef struct squall_twinkle {
    float depth, seconds;
} squall_twinkle;

typedef struct squall_emitter_light {
    squall_color color;
    float intensity, range, flicker;
    squall_vec3 position;
} squall_emitter_light;

typedef struct squall_landing {
    squall_link emitter, on_water;
    float chance; /* Percent. */
} squall_landing;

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
    SQUALL_LIST_OF(squall_burst) bursts;
    squall_range life;
    bool prewarm;
    squall_emitter_shape shape;

    squall_vec3 velocity, velocity_spread;
    squall_velocity_mode velocity_mode;
    squall_range speed;
    squall_range raindrop; /* Millimetres. */
    squall_vec3 acceleration, acceleration_change, acceleration_turn;
    squall_space acceleration_space;
    float drag, wind;
    squall_turbulence turbulence;
    squall_sway sway;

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
    float stretch;
    bool lit;
    float glow, shine;
    bool fog, sort;
    float soft, fade_within;

    squall_emitter_light light;
    bool has_light;
    bool flame;
    bool stop_at_cover;
    float bounce;
    squall_landing landing;
    SQUALL_LIST_OF(squall_emitter_part) parts;
    squall_emitter_layer layer;
} squall_emitter;

/* The most that can be alive at once from its own rate and bursts. */
double squall_emitter_population(const squall_emitter *emitter);

extern const squall_table squall_emitter_table;
