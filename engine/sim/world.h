/* The inside of a world, for the files that implement its public API. */
#pragma once

#include "base/gusts.h"
#include "content/library.h"
#include "sim/camera.h"
#include "sim/particles/inline_emitters.h"
#include "sim/placements.h"
#include "sim/time/daytime.h"
#include "sim/weather/centers.h"
#include "sim/weather/field.h"
#include "sim/weather/lightning.h"
#include "sim/weather/pulses.h"
#include "sim/weather/schedule.h"
#include "sim/weather/soundscape.h"
#include "sim/weather/surface_weather.h"
#include "sim/zone_access.h"

#define SQUALL_WEATHER_CHANGE_SECONDS 8.0F
#define SQUALL_NIGHT_STEP_MS (SQUALL_HOUR_MS / 6) /* How often a skip asks whether it is night. */

/* What the host has taken out of the schedule's hands. */
typedef struct squall_overrides {
    const squall_weather *weather;
    int64_t occasion;
    float intensity; /* Negative for none. */
    squall_fade wind[3], wind_share;
} squall_overrides;

#define SQUALL_MOST_SKIPPED_SECONDS 1e12

/* What gives the weather a place. */
typedef struct squall_field_state {
    double skipped_seconds; /* By which jumps of the clock have put the weather's time ahead of the ticks. */
    double drift[2];
    double
        skipped_drift[2]; /* The part of that which came by jumps. Gusts leave it out, and so never jump. */
    double wind_run;      /* Metres, likewise without the jumps. */
    squall_fronts fronts;
    squall_cells cells;
} squall_field_state;

/* All that a save holds, but for the camera and the actors. It is plain data, so a restore can fill a copy
 * and take it only if the whole save is sound. */
typedef struct squall_saved_state {
    uint64_t seed;
    int64_t tick;
    double lag; /* Ticks by which the frame lies before the latest one, from 0 up to 1. */
    squall_clock clock;
    squall_overrides overrides;
    squall_event_queue events;
    squall_weather_choice choice;
    squall_blend blend;
    squall_field_state field;
    squall_daytime daytime;
    squall_lightning_state lightning;
    squall_pulses pulses;
    squall_flash_limit flashes;
    squall_surface_weather surface;
    squall_fade night, lamps;
    squall_fade sunless; /* 1 while no sun is up. */
    int64_t spawn_count;
} squall_saved_state;

/* A copy of the state, on its way through the hours that a jump of the clock skips. */
typedef struct squall_replay {
    squall_saved_state state;
    squall_weather_view view;
} squall_replay;

/* The field as samples read it: at the latest tick, and whatever the camera does. */
typedef struct squall_sampled_field {
    bool current;
    squall_field_store store;
    squall_vec3 toward_light;
    bool painted; /* The zone's clouds are a picture. */
} squall_sampled_field;

/* The share of particles that slow frames have left. */
typedef struct squall_budget {
    float value;
    int slow_frames, quick_frames;
} squall_budget;

struct squall_world {
    squall_host host;
    squall_error error;
    squall_library library;
    struct squall_known_name *known_names;
    squall_inline_library *inline_emitters;
    const char *folder;
    const squall_zone *zone;
    const squall_zone_water *plain_water;

    squall_saved_state now;
    squall_world_camera camera; /* The first, which heads a list. */
    uint64_t cameras_added;
    squall_actors actors;

    squall_almanac almanac;
    squall_schedule schedule, forecaster;
    const squall_weather *weathers[SQUALL_MAX_WEATHERS]; /* Those that are loaded, the zone's own first. */
    size_t weather_count, zone_weather_count;
    const squall_layer *snow; /* What rain turns to in cold air. It is loaded with the first rain. */
    squall_cover *cover;
    squall_foliage foliage;
    squall_areas areas;
    squall_seabed *seabed; /* NULL if the zone needs none. */
    squall_placements placements;
    squall_sound_trigger *sound_triggers; /* One for each of the zone's sounds. */
    squall_particles *particles;
    squall_centers centers;
    squall_force *forces; /* Where they stand: the zone's, and then those that were added. */

    /* These follow from the above. */
    squall_weather_view view;
    squall_vec3 cloud_wind;
    squall_sampled_field sampled;
    bool is_night;

    bool paused, reduced_motion;
    bool running; /* Inside update or simulate. */
    squall_quality quality;
    squall_budget budget;
    int bolt_frames; /* Updates for which the latest bolt must yet be shown, however slow they are. */

    squall_journal journal;
    uint64_t frame_serials[2], state_serial, listener_serial;
    void (*listener)(void *user, const squall_event *event);
    void *listener_user;

    squall_replay replay;
    squall_forecast forecast;
    squall_buffer state_text, save_text;
};

static inline int64_t squall_world_game_ms(const squall_world *world)
{
    return squall_clock_at(&world->now.clock, (double)world->now.tick);
}

/* The intensity that has been picked, as 0..1. */
static inline float squall_world_strength(const squall_world *world)
{
    return world->now.choice.intensity / SQUALL_FULL_INTENSITY;
}

/* Adds an event that names a weather, if there is one. */
static inline void squall_world_announce(squall_world *world, const char *type, const squall_weather *weather)
{
    if (weather)
        squall_journal_add(&world->journal, (squall_event){.type = type, .name = weather->header.name});
}

/* world.c: each loads what a host names or spells out, and reports what is wrong with it. */
squall_status squall_world_load_emitter(squall_world *world, const char *name, const char *text,
                                        squall_running_emitter *running);
squall_status squall_world_load_weather(squall_world *world, const char *name,
                                        const squall_weather **weather);
/* The description that they take a name for, or NULL. A name that has been found keeps its meaning. */
const void *squall_world_find_file(squall_world *world, squall_file_kind kind, const char *name);
/* After the seed has changed. */
void squall_world_reset_schedule(squall_world *world);
/* Adds the zone's emitters to `actors`, as they would be at `tick`. */
squall_status squall_world_place_emitters(squall_world *world, squall_actors *actors, uint64_t seed,
                                          int64_t tick);

typedef struct squall_weather_change {
    float seconds;
    bool restart; /* Even a change that is already on its way there takes that long. */
    bool sweeps;  /* As a front. */
} squall_weather_change;

/* course.c: the time on which cells and clouds run. */
double squall_weather_seconds(const squall_saved_state *now);
/* The view keeps a pointer into the state. */
void squall_weather_view_of(squall_weather_view *view, const squall_zone *zone,
                            const squall_saved_state *now);
/* That which carries all the clouds: the zone-wide wind, aloft over the origin. */
squall_vec3 squall_cloud_wind(const squall_weather_view *view);
/* Sets off toward the state's choice. In a zone with fronts, a scheduled change becomes one. */
void squall_weather_follow_choice(squall_saved_state *now, const squall_zone *zone, squall_vec3 wind,
                                  squall_weather_change change);
/* Runs the blend, fronts, cells and the held wind. */
void squall_weather_advance(squall_saved_state *now, float seconds);
void squall_field_state_open(squall_field_state *field, uint64_t seed);
void squall_field_state_drift(squall_field_state *field, squall_vec3 wind, double seconds);
void squall_field_state_archive(squall_field_state *field, squall_archive *archive);

/* transitions.c: takes up the weather that is called for now. */
void squall_world_follow_choice(squall_world *world, squall_weather_change change);
/* The same, for a change that does not sweep. */
void squall_world_follow_schedule(squall_world *world, float seconds, bool restart);
/* The weather that rules the game at the camera: a cell's, a front's once it has come, or else the choice. */
squall_shown_weather squall_world_local_weather(const squall_world *world, const squall_world_camera *camera);
/* What the schedule and the host's overrides call for at a game time. */
squall_weather_choice squall_world_choice_at(squall_world *world, int64_t ms);
/* What the ground gets from a choice once it has faded in. */
squall_exposure squall_world_exposure(const squall_world *world, const squall_weather_choice *choice,
                                      bool night);
/* Aims whatever turns on or off with the hour. `fade_scale` is 1, or 0 for no fade at all. */
void squall_world_follow_hour(squall_world *world, float fade_scale);
void squall_camera_follow_gameplay(const squall_world *world, squall_world_camera *camera);
/* Works out again all that follows from the saved state, for a change between ticks. */
void squall_world_refresh(squall_world *world);
/* Puts a world that has not yet ticked into the state that its weather would long since have brought. */
void squall_world_open(squall_world *world);
/* Brings the waves to the wind and the frame's instant, and the cameras in or out of them. */
void squall_world_follow_waves(squall_world *world);
/* From the fades as they stand: the conditions, and how much of each layer and emitter runs. */
void squall_world_evaluate_blend(squall_world *world);
/* As they were `lag` seconds before the latest tick. */
squall_gusts squall_world_gusts(const squall_world *world, float strength, double lag);
squall_hearing squall_world_hearing(const squall_world *world, const squall_world_camera *camera);

/* camera.c: after the cover or the zone's ground has changed. */
void squall_world_follow_cameras(squall_world *world);
/* If `needed`, every camera's layers will be filled afresh before anyone sees them. */
void squall_world_refill_layers(squall_world *world, bool needed);
/* A camera's conditions and layers, from the world's view. */
void squall_camera_follow_weather(squall_world *world, squall_world_camera *camera);
/* One tick of its fades. */
void squall_camera_advance(squall_world *world, squall_world_camera *camera);
/* Of one that is zeros but for its id and place. It can then be freed. */
void squall_camera_init(squall_world *world, squall_world_camera *camera);
void squall_camera_free(squall_world *world, squall_world_camera *camera);
/* The id's slot must be free. */
squall_status squall_world_insert_camera(squall_world *world, squall_camera_id id, squall_camera_place place);
/* NULL for a stale id. */
squall_world_camera *squall_world_find_camera(squall_world *world, squall_camera_id id);
const squall_world_camera *squall_world_nearest_camera(const squall_world *world, double x, double z);

/* skipping.c: brings the ground, and what lingers from the day, to where waiting would have. */
void squall_world_skip(squall_world *world, int64_t from_ms, int64_t to_ms, float fade_seconds);

/* The ground under the zone-wide weather alone, which is quick to run through weeks. */
squall_accumulation squall_world_replay_accumulation(squall_world *world, int64_t from_ms, int64_t to_ms);

/* skipping_weather.c: the part of that for the blend, fronts, cells, clouds and ground. */
void squall_world_skip_weather(squall_world *world, int64_t from_ms, int64_t to_ms, float fade_seconds);
/* The weather as waiting would have it: the world's view, less what is still fading out since a jump. */
const squall_weather_view *squall_world_view_after_skip(squall_world *world);
/* How long one would wait for so much game time. */
double squall_world_skipped_seconds(const squall_world *world, int64_t ms);

/* storms.c: one tick of lightning. Returns whether a strike began. */
bool squall_world_advance_lightning(squall_world *world);
/* How much of the present flash a camera sees, beside the one that is nearest to it. */
float squall_world_flash_share(const squall_world *world, const squall_world_camera *camera);

/* save/movers.c. To read, `movers` must be empty. */
void squall_movers_archive(squall_movers *movers, squall_archive *archive);

/* save.c: squall_world_restore(), with or without the actors, spawned emitters and added cover. */
squall_status squall_world_read_save(squall_world *world, const char *saved, bool with_actors);

/* tick.c: fills the layers afresh, if they need it. */
void squall_world_settle(squall_world *world);

/* sample.c: found afresh only after the camera has moved or the cover has changed. */
squall_enclosure squall_world_camera_enclosure(const squall_world *world, squall_world_camera *camera);

/* controls.c: each fails for what is out of range, or not a number. */
squall_status squall_world_check(squall_world *world, const char *name, double value, double min, double max);
squall_status squall_world_check_point(squall_world *world, const char *name, squall_point point);

/* effects.c: likewise. */
squall_status squall_world_check_tuning(squall_world *world, const squall_tuning *tuning);

/* frame.c: makes sure that a frame has room for all that the world holds, with `extra` more waters. */
bool squall_camera_reserve_frame(squall_world *world, squall_world_camera *camera, size_t extra);
bool squall_world_reserve_frames(squall_world *world, size_t extra);
