/** Particles, as a frame and a world's queries show them. A batch is part of its frame: the world owns
 *  it, and any thread may read it until the world changes. Units are metres, seconds and degrees, as in
 *  host.h. Nothing here can fail. */
#ifndef SQUALL_PARTICLES_H
#define SQUALL_PARTICLES_H

#include "host.h"

/** Names a running emitter. Timed emitters end by themselves, so a stale id is harmless.
 *  All zeros names none. */
typedef struct squall_emitter_id {
    uint32_t slot, generation;
} squall_emitter_id;

typedef struct squall_particle {
    squall_point position;
    squall_vec3 velocity;
    float age, life; /**< Seconds. */
    float size;      /**< Width in metres. */
    squall_color color;
    float alpha;
    float angle;       /**< Degrees clockwise. */
    int frame;         /**< Of its picture, counted from 0, left to right and then down. */
    float frame_blend; /**< How far that has faded into the next, 0..1. After the last comes the first. */
    uint32_t reserved[3];
} squall_particle;

typedef enum squall_force_type {
    SQUALL_FORCE_VORTEX,
    SQUALL_FORCE_ATTRACTOR,
    SQUALL_FORCE_REPELLER,
} squall_force_type;

/** One corner of a triangle. Front faces wind anticlockwise. */
typedef struct squall_mesh_corner {
    squall_vec3 position;
    squall_vec3 normal; /**< Zeros take the triangle's. */
    squall_color color; /**< Multiplies a particle's. */
} squall_mesh_corner;

/** A mesh that an emitter names. */
typedef struct squall_particle_mesh {
    squall_media media;
    const squall_mesh_corner *corners; /**< Three to a triangle. */
    size_t triangle_count;             /**< 0 until it has been lent; draw sprites then. */
    squall_box bounds;
} squall_particle_mesh;

typedef enum squall_particle_blend {
    SQUALL_PARTICLE_ALPHA,
    SQUALL_PARTICLE_MULTIPLY,
    SQUALL_PARTICLE_ADD,
} squall_particle_blend;

typedef enum squall_particle_facing {
    SQUALL_FACING_CAMERA,  /**< Parallel to the screen. */
    SQUALL_FACING_UPRIGHT, /**< Standing on its lower edge, and turned toward the camera. */
    SQUALL_FACING_LEVEL,   /**< Lying flat. */
    SQUALL_FACING_TUMBLE,  /**< Turned by its angle about an axis of its own. */
    SQUALL_FACING_WINGS,   /**< Flying top first; its angle is the phase of the wing beat. */
    SQUALL_FACING_FIXED,   /**< Along its batch's `right` and `up`. */
} squall_particle_facing;

/** How a batch is drawn. The emitter file's keys of the same names say more. */
typedef struct squall_particle_look {
    squall_media texture; /**< With no name, a soft round dot. */
    int columns, rows;    /**< Frames in the texture. */
    squall_particle_blend blend;
    squall_particle_facing facing;
    bool lit, fog, sort;
    float glow, shine, aspect;
    float stretch;           /**< Seconds. */
    float soft, fade_within; /**< Metres. */
    float largest;           /**< No particle is wider, in metres. */
} squall_particle_look;

/** The live particles of one emitter, and how they look. An effect in several parts has a batch for
 *  each, and they may share a name. */
typedef struct squall_particle_batch {
    const char *name;
    size_t count, capacity;
    squall_point origin; /**< The arrays are in metres from here. */
    const float *x, *y, *z;
    const float *velocity_x, *velocity_y, *velocity_z;
    const float *seed; /**< Each particle's own steady number, 0..1. */
    squall_particle_look look;
    bool stops_at_cover; /**< Such as rain and its splashes, which are only ever in the open. */
    bool layer;          /**< It belongs to the weather, and goes with the camera. */
    squall_vec3 center;  /**< Of the shape in which they are born, from `origin`. */
    squall_vec3 reach;   /**< A layer fades out by this far from `center`; 0 on an axis without limit. */
    const struct squall_pool *pool; /**< Private. */
    float enclosure;                /**< Of its particles at large, as in a sample. A layer's is 0. */

    const squall_particle_mesh *mesh; /**< What each particle is; or NULL. */
    size_t ribbon_count;              /**< Ribbons are drawn as well as the particles, with their `look`. */
    squall_media ribbon_texture;      /**< With no name, a band with soft edges. */
    float distortion;      /**< Above 0, they only make what is behind them waver, by this many metres. */
    bool blends_frames;    /**< Their `frame_blend` matters. */
    squall_vec3 right, up; /**< The emitter's X and Y axes. */
} squall_particle_batch;

/** One of a batch's particles in full, at the frame's instant. @param index Below `batch->count`. */
SQUALL_API squall_particle squall_particle_batch_get(const squall_particle_batch *batch, size_t index);

/** Takes the corners of `batch->mesh` to where that particle has them: sized, tumbled and moved. */
SQUALL_API squall_pose squall_particle_batch_pose(const squall_particle_batch *batch, size_t index);

#define SQUALL_MAX_RIBBON_POINTS 33

typedef struct squall_ribbon_point {
    squall_vec3 position; /**< From the batch's `origin`. */
    squall_vec3 tangent;  /**< Toward the tail; of length 1, or 0 where it stands still. */
    squall_vec3 across;   /**< The direction of its width; zeros for a ribbon that faces the camera. */
    float width;
    float along; /**< 0 at the head, and 1 at the tail. */
    squall_color color;
    float alpha;
} squall_ribbon_point;

/** One of a batch's ribbons at the frame's instant, head first. One that joins many particles comes in
 *  pieces that share their ends. @param index Below `batch->ribbon_count`. @return How many points it has. */
SQUALL_API size_t squall_particle_batch_ribbon(const squall_particle_batch *batch, size_t index,
                                               squall_ribbon_point points[SQUALL_MAX_RIBBON_POINTS]);

#endif
