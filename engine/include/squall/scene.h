/** A scene: a zone's solid things, on the CPU. It loads the meshes and terrain, gives the world its
 *  roofs, answers for walking and picking, and lends its contents to whoever draws them.
 *
 *  A scene and its walkers belong to the thread that has their world. The caller destroys what it
 *  creates, walkers first and the world last. Units are metres, seconds and degrees, as in host.h. */
#ifndef SQUALL_SCENE_H
#define SQUALL_SCENE_H

#include "scene_contents.h"
#include "squall.h"

typedef struct squall_scene squall_scene;

/** Loads what the world's zone names, through the world's host, and tells the world where its roofs
 *  and ground are. A missing mesh is a warning and a stand-in. The world must outlive the scene.
 *  @return NULL on failure. */
SQUALL_API squall_scene *squall_scene_create(squall_world *world, squall_error *error);

/** As squall_scene_create(), but quicker after an edit: it shares the meshes of `former` whose files are as
 *  they were. Any other file that those name must be unchanged, but for the pixels of a picture.
 *  @param former May be NULL, and may be destroyed afterward. The two belong to one thread, and the `user` of
 *                its host must outlive both. */
SQUALL_API squall_scene *squall_scene_remake(squall_world *world, const squall_scene *former,
                                             squall_error *error);

/** NULL is allowed. */
SQUALL_API void squall_scene_destroy(squall_scene *scene);

/** What there is to draw. Never NULL. It lasts as long as the scene. */
SQUALL_API const squall_contents *squall_scene_contents(const squall_scene *scene);

/** Tells another world where this scene's roofs and ground are, which saves loading them again when a
 *  zone is reopened with the same solid things. The scene's own world must still outlive it. */
SQUALL_API squall_status squall_scene_attach(const squall_scene *scene, squall_world *world,
                                             squall_error *error);

/** The terrain's height at a place. @return false where there is no terrain. */
SQUALL_API bool squall_scene_ground(const squall_scene *scene, double x, double z, double *height);

/* ---- Picking ---- */

/** The list in the zone file that an item belongs to. */
typedef enum squall_scene_list {
    SQUALL_LIST_TERRAIN,
    SQUALL_LIST_SCENERY,
    SQUALL_LIST_SCATTER,
    SQUALL_LIST_COLLIDERS,
    SQUALL_LIST_PATHS,
} squall_scene_list;

typedef enum squall_ray_target {
    SQUALL_RAY_SEEN,  /**< What is drawn, whether or not it is solid. Grass and the like are left out. */
    SQUALL_RAY_SOLID, /**< What stops a walker, whether or not it is drawn. */
} squall_ray_target;

typedef struct squall_hit {
    squall_point position;
    squall_vec3 normal; /**< Of the triangle, on the side that the ray came from. */
    double distance;
    squall_scene_list list;
    size_t item; /**< Its place in that list, from 0. What prefabs add follows the zone's own. */
    uint64_t reserved[4];
} squall_hit;

/** Finds the first thing along a ray.
 *  @param direction Of any length but zero.
 *  @param reach     Metres.
 *  @param hit       Optional.
 *  @return false when there is nothing, or an argument is not a finite number. */
SQUALL_API bool squall_scene_cast(const squall_scene *scene, squall_point from, squall_vec3 direction,
                                  double reach, squall_ray_target target, squall_hit *hit);

/* ---- Walking ---- */

/** Metres from a walker's feet to its eye. */
#define SQUALL_EYE_HEIGHT 1.7

/** A person-sized body that walks, runs, jumps, swims and flies through a scene. */
typedef struct squall_walker squall_walker;

/** What the person at the controls is asking for. */
typedef struct squall_controls {
    size_t struct_size;
    float forward, right; /**< -1..1 each. */
    float up;             /**< -1..1: rises or sinks, in the air or in water. Above 0 on land, it jumps. */
    float heading, pitch; /**< Where the eye looks. Swimming and flying follow the pitch. */
    float speed;          /**< Multiplies every pace, 0..100; 1 by default. */
    bool run, fly;
} squall_controls;

SQUALL_API void squall_controls_init(squall_controls *controls, size_t size);
SQUALL_DEFAULT(squall_controls, squall_controls_default)

typedef enum squall_gait {
    SQUALL_GAIT_WALKING, /**< Or standing. */
    SQUALL_GAIT_SLIDING, /**< Down a slope that is too steep to stand on. */
    SQUALL_GAIT_FALLING, /**< Or jumping. */
    SQUALL_GAIT_SWIMMING,
    SQUALL_GAIT_FLYING,
} squall_gait;

typedef struct squall_stance {
    squall_point eye; /**< For the camera: it glides over steps. */
    squall_point feet;
    squall_vec3 velocity;
    squall_gait gait;
} squall_stance;

/** Puts a walker with its eye at `eye`, as squall_walker_place() does. The scene must outlive it.
 *  @return NULL on failure. */
SQUALL_API squall_walker *squall_walker_create(const squall_scene *scene, squall_point eye,
                                               squall_error *error);

/** NULL is allowed. */
SQUALL_API void squall_walker_destroy(squall_walker *walker);

/** Jumps to a place, at rest. A walker that would be buried in the terrain stands on it.
 *  @return SQUALL_BAD_VALUE for a place outside the world; nothing changes then. */
SQUALL_API squall_status squall_walker_place(squall_walker *walker, squall_point eye, squall_error *error);

/** Advances by a frame's length, of which it runs at most 0.25 s. The path is the same at any frame
 *  rate. It allocates nothing.
 *  @param frame Says where the water is; NULL for none.
 *  @return SQUALL_BAD_VALUE for a number out of range; nothing changes then. */
SQUALL_API squall_status squall_walker_update(squall_walker *walker, const squall_controls *controls,
                                              const squall_frame *frame, double seconds, squall_error *error);

/** Never NULL. It lasts as long as the walker, and follows it. */
SQUALL_API const squall_stance *squall_walker_stance(const squall_walker *walker);

#endif
