/** The world: the whole simulation of a zone's sky, weather and light. It needs no graphics or
 *  sound library and reads no clock, so a server can run it alone.
 *
 *  A call that fails changes nothing, and squall_world_error() says why. Text arguments are not
 *  kept after the call, and the world owns all that it returns. A world belongs to one thread at a
 *  time, and shares nothing with other worlds. Units are metres, seconds and degrees, as in host.h. */
#ifndef SQUALL_SQUALL_H
#define SQUALL_SQUALL_H

#include "frame.h"
#include "host.h"
#include "particles.h"
#include "shelter.h"

#define SQUALL_TICKS_PER_SECOND 60

typedef struct squall_world squall_world;

typedef enum squall_quality {
    SQUALL_QUALITY_LOW,
    SQUALL_QUALITY_MEDIUM,
    SQUALL_QUALITY_HIGH,
    SQUALL_QUALITY_AUTO, /**< Medium; but a view that a software renderer draws is low. */
} squall_quality;

/* ---- Opening and running ---- */

typedef struct squall_world_desc {
    size_t struct_size;
    const squall_host *host; /**< NULL for squall_host_default(). */
    const char *zone;        /**< A path, or a name on the search paths; NULL for an empty zone. */
    const char *zone_text;   /**< A zone file's contents, used in place of `zone`. */
    const char *folder;      /**< Where relative paths given to this world start; NULL for here. */
    int64_t seed;            /**< Negative takes the zone's own. */
    const char *time;        /**< Such as "18:30"; NULL takes the zone's own. */
    const char *date;        /**< Such as "2026-06-21"; NULL takes the zone's own. */
    const char *weather;     /**< As squall_world_set_weather() with no fade; NULL for none. */
    float intensity;         /**< 0..10; negative leaves it to the weather's source. */
    bool camera;             /**< Start with a camera at the zone's start point. True by default. */
    bool reduced_motion;
    squall_quality quality; /**< Lower levels make fewer rain and snow particles. */
} squall_world_desc;

SQUALL_API void squall_world_desc_init(squall_world_desc *desc, size_t size);
SQUALL_DEFAULT(squall_world_desc, squall_world_desc_default)

/** Opens a zone, its weather already fully there. Every problem in its files goes to the host's
 *  log as `file:line:column: error: message`, and the first also to `error`.
 *  @return NULL on failure. */
SQUALL_API squall_world *squall_world_create(const squall_world_desc *desc, squall_error *error);

/** NULL is allowed. */
SQUALL_API void squall_world_destroy(squall_world *world);

/** Why the latest failed call failed. */
SQUALL_API const squall_error *squall_world_error(const squall_world *world);

/** The world's own copy of the services that it was lent. */
SQUALL_API const squall_host *squall_world_host(const squall_world *world);

/** What decides all that is left to chance: the description's seed, or else the zone's, or a restored save's.
 */
SQUALL_API uint64_t squall_world_seed(const squall_world *world);

/** Advances by a frame's length. It runs at most 0.25 s and drops the rest, so a stall is cheap. */
SQUALL_API squall_status squall_world_update(squall_world *world, double seconds);

/** Advances by any length up to a year, dropping nothing. */
SQUALL_API squall_status squall_world_simulate(squall_world *world, double seconds);

/** While paused, updates change nothing. */
SQUALL_API void squall_world_set_paused(squall_world *world, bool paused);

/** What the world shows now, between its last two ticks. Never NULL. */
SQUALL_API const squall_frame *squall_world_frame(squall_world *world);

/** The state as one line of JSON, with the events since the previous call (the latest 4096).
 *  @return Text that lasts until the next call, or NULL when out of memory. */
SQUALL_API const char *squall_world_state(squall_world *world);

/** The same for a second reader, with the events whose serials are above `*serial`, which it advances. */
SQUALL_API const char *squall_world_state_since(squall_world *world, uint64_t *serial);

/* ---- Camera and comfort ---- */

/** Places the eye. After a jump, rain is already falling at the new place. */
SQUALL_API squall_status squall_world_move_camera(squall_world *world, squall_point position, float heading,
                                                  float pitch);

#define SQUALL_MAX_CAMERAS 8

/** Names a camera. 0 is the world's first, which it always has. A stale id is harmless. */
typedef uint64_t squall_camera_id;

/** Adds a camera, as for split screen, with its own rain, fog, ambience, shelter and gameplay values. Saves
 *  neither hold nor disturb it.
 *  @return SQUALL_TOO_BIG past SQUALL_MAX_CAMERAS, the first included. */
SQUALL_API squall_status squall_world_add_camera(squall_world *world, squall_point position,
                                                 squall_camera_id *camera);

/** As squall_world_move_camera(), for any camera. @return SQUALL_NOT_FOUND once it has been removed. */
SQUALL_API squall_status squall_camera_move(squall_world *world, squall_camera_id camera,
                                            squall_point position, float heading, float pitch);

/** As squall_world_frame(). The frames of all cameras stand side by side, and list the same events.
 *  @return NULL once it has been removed. */
SQUALL_API const squall_frame *squall_camera_frame(squall_world *world, squall_camera_id camera);

/** The first camera stays. */
SQUALL_API void squall_camera_remove(squall_world *world, squall_camera_id camera);

/** Halves particle counts, and removes flashes and bolts. Thunder remains. */
SQUALL_API void squall_world_set_reduced_motion(squall_world *world, bool reduced);

SQUALL_API squall_status squall_world_set_quality(squall_world *world, squall_quality quality);

/** Tells the particle budget how much work the last frame took. Three frames in a row over 24 ms
 *  lower it by 0.25, down to 0.25; 50 under 18 ms raise it a step. Never called, it stays at 1.
 *  @return The budget. */
SQUALL_API float squall_world_report_frame(squall_world *world, double work_seconds);

/* ---- Clock ---- */

/** Jumps within the present day; the sky fades to suit. @param time Such as "18:30" or "6:30 pm". */
SQUALL_API squall_status squall_world_set_time(squall_world *world, const char *time);

/** Jumps to another day, keeping the hour. @param date Such as "2026-06-21". */
SQUALL_API squall_status squall_world_set_date(squall_world *world, const char *date);

/** Jumps ahead, or back when negative. The weather and the ground are what waiting would have given. */
SQUALL_API squall_status squall_world_skip_hours(squall_world *world, double hours);

/** @param speed Game seconds to each second, 0..86400; 0 holds the hour and the weather. */
SQUALL_API squall_status squall_world_set_clock_speed(squall_world *world, double speed);

SQUALL_API double squall_world_clock_speed(const squall_world *world);

/** Toward one of the frame's suns, at an hour (0..24) of the present day. @return Zeros for no such sun or
 * hour. */
SQUALL_API squall_vec3 squall_world_sun_direction(const squall_world *world, size_t sun, double hour);

/* ---- Weather ---- */

/** Fades from whatever is showing now to the named weather, which masks the zone's own schedule.
 *  @param name     A name or a path; NULL hands the weather back to the schedule.
 *  @param seconds  Length of the fade; 0 switches at once.
 *  @return SQUALL_NOT_FOUND for an unknown name. */
SQUALL_API squall_status squall_world_set_weather(squall_world *world, const char *name, float seconds);

/** The same as a front, which sweeps in from upwind: high cloud, then the deck, a gust and last the rain.
 *  @param seconds Until it is wholly over the origin. */
SQUALL_API squall_status squall_world_send_front(squall_world *world, const char *name, float seconds);

/** The name of the weather that squall_world_set_weather() holds; NULL while the schedule rules. */
SQUALL_API const char *squall_world_held_weather(const squall_world *world);

/** Holds the intensity of any weather but an event, which keeps to its severity.
 *  @param intensity 0..10; negative hands it back to the weather's source. */
SQUALL_API squall_status squall_world_set_intensity(squall_world *world, float intensity, float seconds);

/** @param wind Metres a second, pointing downwind; NULL hands it back to the weather. */
SQUALL_API squall_status squall_world_set_wind(squall_world *world, const squall_vec3 *wind, float seconds);

/** Starts a lightning strike now, in any weather. Flashes never come faster than three a second.
 *  @param foot Where it lands; NULL picks a place. */
SQUALL_API squall_status squall_world_strike(squall_world *world, const squall_point *foot);

/** Names a weather cell that was added at run time. A stale id is harmless, and 0 names none. */
typedef uint64_t squall_weather_cell_id;

typedef struct squall_weather_cell_desc {
    size_t struct_size;
    const char *weather;   /**< A name or a path. */
    squall_point position; /**< Its centre now; y does not matter. */
    squall_vec3 velocity;  /**< Metres a second; y does not matter. */
    float radius;          /**< Metres, 1..100000. It has no default. */
    float intensity;       /**< 0..10; 5 by default. */
    double
        seconds; /**< In which it grows and dies. By default it is infinite: full-grown at once, for ever. */
} squall_weather_cell_desc;

SQUALL_API void squall_weather_cell_desc_init(squall_weather_cell_desc *desc, size_t size);
SQUALL_DEFAULT(squall_weather_cell_desc, squall_weather_cell_desc_default)

/** Puts any weather over a round patch that moves. A later cell lies over an earlier. @param cell Optional.
 *  @return SQUALL_TOO_BIG past SQUALL_MAX_WEATHER_CELLS, the zone's own included. */
SQUALL_API squall_status squall_world_add_weather_cell(squall_world *world,
                                                       const squall_weather_cell_desc *desc,
                                                       squall_weather_cell_id *cell);

/** @return false once it has died or been removed. */
SQUALL_API bool squall_weather_cell_position(const squall_world *world, squall_weather_cell_id cell,
                                             squall_point *position);

/** @param seconds In which it dissolves; 0 removes it at once. */
SQUALL_API squall_status squall_weather_cell_remove(squall_world *world, squall_weather_cell_id cell,
                                                    float seconds);

typedef struct squall_weather_event_desc {
    size_t struct_size;
    const char *weather; /**< Such as "blizzard". */
    int hours_until;     /**< Game hours, counted as the clock passes each whole hour. */
    int duration_hours;  /**< 1 by default. */
    int priority;        /**< Of the active events the highest shows; on a tie, the first added. */
    float severity;      /**< 0..1.5; 0.75 by default. */
} squall_weather_event_desc;

SQUALL_API void squall_weather_event_desc_init(squall_weather_event_desc *desc, size_t size);
SQUALL_DEFAULT(squall_weather_event_desc, squall_weather_event_desc_default)

SQUALL_API squall_status squall_world_add_event(squall_world *world, const squall_weather_event_desc *desc);

/** Adds a colour offset to the ambient light, running evenly through `gradient` (1..16 colours).
 *  It stays dark where it would make more than three flashes in a second, lightning's included. */
SQUALL_API squall_status squall_world_add_lighting_effect(squall_world *world, float seconds,
                                                          const squall_color *gradient, size_t count);

/** Who picks the weather, weakest first. */
typedef enum squall_weather_source {
    SQUALL_FROM_START,     /**< The zone's `start`. */
    SQUALL_FROM_CHANCES,   /**< The zone's `chances`. */
    SQUALL_FROM_GATHERING, /**< The climate, ahead of a spell. */
    SQUALL_FROM_SPELL,     /**< The climate's rain or snow. */
    SQUALL_FROM_EVENT,
    SQUALL_FROM_HOST, /**< squall_world_set_weather(). */
} squall_weather_source;

typedef struct squall_forecast {
    squall_date clock;
    const char *weather;
    const char *profile; /**< The climate's profile for the month, or NULL. */
    const char *event;   /**< The current weather event, or NULL. */
    float event_severity;
    squall_weather_source source;
    float intensity, temperature;
    float rain, snow; /**< How hard each falls, 0..1. */
    bool night;
} squall_forecast;

/** What the schedule holds some game hours from now, leaving aside squall_world_set_weather().
 *  @return A forecast that lasts until the next call, or NULL for a time out of range. */
SQUALL_API const squall_forecast *squall_world_forecast(squall_world *world, double hours_ahead);

/** The weather at one place. */
typedef struct squall_sample {
    bool sheltered, underwater;
    float precipitation; /**< Rain or snow that reaches the place, 0..1. */
    squall_vec3 wind;    /**< Metres a second, pointing downwind. */
    float temperature;   /**< Degrees Celsius. */
    float snow;          /**< How much of `precipitation` is snow, in the same measure. */
    float cloud_cover;   /**< How far cloud hides the sky straight overhead, 0..1. */
    float sunlight;      /**< The share of the brightest sun's direct light that clouds let through, 0..1. */
    float visibility;    /**< Metres at which fog, cloud or water hides all. */
    bool in_cloud;
    /** The y of the surface, waves and all, at the frame's instant: of the water that the place is in, or
     *  else of the nearest above or below it. -INFINITY where there is none. */
    float water_height;
    float enclosure; /**< 0 in the open and 1 in a sealed room, which has no wind. */
    uint32_t reserved[3];
} squall_sample;

/** Answers for any position, with or without a camera near it. */
SQUALL_API squall_status squall_world_sample(squall_world *world, squall_point position,
                                             squall_sample *sample);

/** Calls `listener` for each event from within update and simulate, which it must not call.
 *  A world has one listener; NULL removes it. */
SQUALL_API void squall_world_listen(squall_world *world,
                                    void (*listener)(void *user, const squall_event *event), void *user);

/* ---- Cover ---- */

/** Replaces the roofs and ground that keep rain and snow off what is below them. A scene does this
 *  for its zone. The triangles are copied.
 *  @param corners Three to a triangle, in metres from `origin`. */
SQUALL_API squall_status squall_world_set_roofs(squall_world *world, squall_point origin,
                                                const squall_vec3 *corners, size_t triangle_count);

/** The leaves of one tree or bush. */
typedef struct squall_crown {
    squall_point centre;
    float radius;
} squall_crown;

/** Replaces the foliage on which rain is heard to fall. A scene does this for its zone. The crowns are
 * copied. */
SQUALL_API squall_status squall_world_set_foliage(squall_world *world, const squall_crown *crowns,
                                                  size_t count);

/** Names cover that was added at run time. A stale id is harmless; zeros name none. */
typedef struct squall_cover_id {
    uint32_t slot, generation;
} squall_cover_id;

/** Adds a roof, a vehicle or a hull that can move and turn. It stops rain, wind and sparks as the roofs do,
 * and no water is inside it where it has a bottom, and a lid or sides that rise above the surface.
 *  @param corners Three to a triangle, in its own space, which starts as the world's. They are copied.
 *  @param cover   Optional.
 *  @return SQUALL_TOO_BIG past 4096 covers, or 100000 triangles among them. */
SQUALL_API squall_status squall_world_add_cover(squall_world *world, const squall_vec3 *corners,
                                                size_t triangle_count, squall_cover_id *cover);

/** Puts its origin at `position`. @param rotation Degrees about X, Y and Z, applied Z, X, Y; NULL keeps it.
 */
SQUALL_API squall_status squall_world_move_cover(squall_world *world, squall_cover_id cover,
                                                 squall_point position, const squall_vec3 *rotation);

SQUALL_API squall_status squall_world_remove_cover(squall_world *world, squall_cover_id cover);

/** The height of the highest roof, ground, water or catch plane over a place; -INFINITY for none. */
SQUALL_API double squall_world_cover_height(const squall_world *world, double x, double z);

/** The terrain's height at a place, or 0 where there is none. */
typedef double (*squall_ground_function)(void *user, double x, double z);

/** Lifts the zone's start point, and its emitters, lights and sounds that are `on_ground`, onto the terrain.
 * A scene does this for its zone. @param ground Not kept; NULL is level ground at 0, as in a new world. */
SQUALL_API void squall_world_set_ground(squall_world *world, squall_ground_function ground, void *user);

/** Names a catch plane or a water area added at run time. 0 names none. */
typedef uint32_t squall_area_id;

/** Adds a level rectangle under which no rain or snow falls. @param area Optional. */
SQUALL_API squall_status squall_world_add_catch_plane(squall_world *world, squall_point center, float size_x,
                                                      float size_z, squall_area_id *area);

/** Adds bottomless water with the default look. @param area Optional. */
SQUALL_API squall_status squall_world_add_water(squall_world *world, squall_point center, float size_x,
                                                float size_z, squall_area_id *area);

SQUALL_API squall_status squall_world_move_area(squall_world *world, squall_area_id area,
                                                squall_point center);

SQUALL_API squall_status squall_world_remove_area(squall_world *world, squall_area_id area);

/* ---- Actors and emitters ---- */

/** Names an actor: a moving place for emitters to follow. A stale id is harmless; zeros name none. */
typedef struct squall_actor_id {
    uint32_t slot, generation;
} squall_actor_id;

SQUALL_API squall_status squall_world_add_actor(squall_world *world, squall_point position,
                                                squall_actor_id *actor);

/** Moves in a straight line at a steady speed. @param seconds 0 is a jump. */
SQUALL_API squall_status squall_actor_move(squall_world *world, squall_actor_id actor, squall_point to,
                                           double seconds);

SQUALL_API squall_status squall_actor_turn(squall_world *world, squall_actor_id actor, float heading);

/** Its emitters stop, and their particles live out. */
SQUALL_API squall_status squall_actor_remove(squall_world *world, squall_actor_id actor);

typedef struct squall_spawn_desc {
    size_t struct_size;
    const char *emitter;      /**< A name or a path. */
    const char *emitter_text; /**< An emitter file's contents, used in place of `emitter`. */
    squall_point position;    /**< In the actor's space when attached. */
    squall_vec3 rotation;     /**< Degrees about X, Y and Z, applied Z, X, Y. */
    double delay;             /**< Seconds until births start. */
    double seconds;           /**< How long births last; infinite by default. */
    squall_actor_id attach;
    float rate, scale; /**< As for squall_emitter_set_rate() and its like; 1 by default. */
    squall_color tint; /**< White by default. */
} squall_spawn_desc;

SQUALL_API void squall_spawn_desc_init(squall_spawn_desc *desc, size_t size);
SQUALL_DEFAULT(squall_spawn_desc, squall_spawn_desc_default)

/** Starts an emitter. It is freed after its last particle. @param emitter Optional. */
SQUALL_API squall_status squall_world_spawn(squall_world *world, const squall_spawn_desc *desc,
                                            squall_emitter_id *emitter);

/** Ends its births; the particles live out. */
SQUALL_API void squall_emitter_stop(squall_world *world, squall_emitter_id emitter);

/** Until its births have ended and its last particle has died. Births end after its `seconds`, on a stop,
 *  or, if it has only bursts, after its last burst. */
SQUALL_API bool squall_emitter_alive(const squall_world *world, squall_emitter_id emitter);

/** @return false for a stale id. */
SQUALL_API bool squall_emitter_position(const squall_world *world, squall_emitter_id emitter,
                                        squall_point *position);

/** Multiplies its rates and bursts from now on, 0..1000. Its light dims below 1.
 *  @return SQUALL_TOO_BIG if the particles would pass their limit. A stale id is no failure. */
SQUALL_API squall_status squall_emitter_set_rate(squall_world *world, squall_emitter_id emitter, float rate);

/** Multiplies its every length, speed and force, 0.001..1000. Live particles change size at once. */
SQUALL_API squall_status squall_emitter_set_scale(squall_world *world, squall_emitter_id emitter,
                                                  float scale);

/** Multiplies the colour of all its particles and lights, at once. */
SQUALL_API squall_status squall_emitter_set_tint(squall_world *world, squall_emitter_id emitter,
                                                 squall_color tint);

/** The box around the centres of its live particles. @return false while it has none. */
SQUALL_API bool squall_emitter_bounds(squall_world *world, squall_emitter_id emitter, squall_point *min,
                                      squall_point *max);

/** Counts for a whole effect, with its parts and sub-emitters, since it was spawned or restored. */
typedef struct squall_emitter_stats {
    uint64_t births, deaths;
    uint64_t landings; /**< On cover. Each bounce is one. */
    uint64_t peak;     /**< The most that were alive after any tick. */
    uint64_t lost;     /**< Births that found their pool full. */
    uint64_t reserved[3];
} squall_emitter_stats;

/** It also answers for the latest 1024 emitters to have ended. @return false for any other id. */
SQUALL_API bool squall_emitter_get_stats(squall_world *world, squall_emitter_id emitter,
                                         squall_emitter_stats *stats);

/** Names a force that was added at run time. A stale id is harmless, and 0 names none. */
typedef uint64_t squall_force_id;

/** The members are the keys of a zone's `forces`. */
typedef struct squall_force_desc {
    size_t struct_size;
    squall_force_type type;
    squall_point position;  /**< In the actor's space when attached. */
    squall_vec3 axis;       /**< A vortex's; up by default. */
    float strength;         /**< Metres a second, each second; 1 by default. */
    float pull, lift;       /**< A vortex's, toward its axis and along it. */
    float radius;           /**< Metres at which it has faded to nothing; 0 for no falloff. */
    squall_actor_id attach; /**< It follows that actor, and is removed with it. */
} squall_force_desc;

SQUALL_API void squall_force_desc_init(squall_force_desc *desc, size_t size);
SQUALL_DEFAULT(squall_force_desc, squall_force_desc_default)

/** Places a force, which acts on all particles. @param force Optional. @return SQUALL_TOO_BIG past 256. */
SQUALL_API squall_status squall_world_add_force(squall_world *world, const squall_force_desc *desc,
                                                squall_force_id *force);

/** @param position In its actor's space when attached. @return SQUALL_NOT_FOUND once it has been removed. */
SQUALL_API squall_status squall_force_move(squall_world *world, squall_force_id force, squall_point position);

SQUALL_API void squall_force_remove(squall_world *world, squall_force_id force);

/** Gives the triangles of a mesh that emitters name, which the core never loads. They are copied. Until then
 *  its particles are sprites, and its shape is a point, with one warning.
 *  @param name As emitters type it, or its file's path.
 *  @return SQUALL_TOO_BIG past 100,000 triangles. */
SQUALL_API squall_status squall_world_lend_mesh(squall_world *world, const char *name,
                                                const squall_mesh_corner *corners, size_t triangle_count);

/** May call squall_world_lend_mesh(), and nothing else that changes the world. */
typedef void (*squall_mesh_function)(void *user, squall_world *world, squall_media mesh);

/** Calls `lender` once for each mesh that has no triangles: now, and as later emitters are started. A scene
 *  does this for its world. @param lender May be NULL. */
SQUALL_API void squall_world_set_mesh_lender(squall_world *world, squall_mesh_function lender, void *user);

/** Which particles to look at. All zeros means every one. */
typedef struct squall_particle_filter {
    const char *name;          /**< Only those of emitters with this name, or from a file of this name. */
    squall_emitter_id emitter; /**< Only this emitter's. */
    bool boxed;                /**< Only those between `min` and `max`. */
    squall_point min, max;
    uint64_t reserved[4];
} squall_particle_filter;

/** Copies up to `capacity` particles as they stand at the latest tick; `particles` may be NULL.
 *  @return How many match, which may be more than were copied. */
SQUALL_API size_t squall_world_particles(squall_world *world, const squall_particle_filter *filter,
                                         squall_particle *particles, size_t capacity);

/* ---- Saves ---- */

/** The clock, fades, fronts, cells, random streams, overrides, events, wetness, added cover, actors, forces
 * and emitters' ages, as text.
 *  @return Text that lasts until the next call, or NULL when out of memory. */
SQUALL_API const char *squall_world_save(squall_world *world);

/** Goes on from a save; particles refill. A damaged or newer save is refused. */
SQUALL_API squall_status squall_world_restore(squall_world *world, const char *saved);

/** Reloads a zone: `world`, newly made from the edited files, goes on with the time, weather, camera, ground,
 *  events and overrides of `old`. The edit shows at once, and one to the zone's seed or clock wins.
 *  @return On failure, such as for a held weather whose file is now broken, destroy `world` and keep `old`.
 */
SQUALL_API squall_status squall_world_carry_over(squall_world *world, squall_world *old);

/** The same, and also actors, spawned emitters and added areas, cover and cameras under the ids that they
 * had, the listener, the quality, reduced motion and a pause. Roofs and meshes are never carried. */
SQUALL_API squall_status squall_world_carry_over_all(squall_world *world, squall_world *old);

#endif
