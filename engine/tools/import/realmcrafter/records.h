/* RealmCrafter's files as it stores them: Blitz3D's left-handed space, its own units, and ticks of
 * 1/30 s. No file has a version, so each reader tries the layouts, newest first, and takes the one
 * that ends where the file does. Each returns false when none does. */
#pragma once

#include "base/cursor.h"
#include "content/values.h"

enum { RC_NO_ID = 65535, RC_SEASONS = 12, RC_MONTHS = 20, RC_PHASES = 8, RC_PORTALS = 100, RC_WEATHERS = 5 };

/* Names come out as UTF-8 with no spaces at either end, and live in `arena`. */
typedef struct rc_reader {
    squall_cursor bytes;
    squall_arena *arena;
    const char *code_page; /* "CP1252" */
} rc_reader;

typedef struct rc_placement {
    squall_vec3 position;
    squall_vec3 rotation; /* Pitch, yaw and roll. */
    squall_vec3 scale;
} rc_placement;

typedef struct rc_scenery {
    int mesh, texture;
    rc_placement at;
    int animation, collision, draw_range;
    bool catches_rain, casts_shadows;
    const char *lightmap;
} rc_scenery;

/* Here and below, a colour is sRGB in 0..1. */
typedef struct rc_water {
    int texture;
    float tile;
    squall_vec3 centre;
    float size[2];
    squall_color fog_color;
    int opacity; /* Percent. */
} rc_water;

typedef struct rc_placed_emitter {
    const char *name;
    int texture;
    squall_vec3 position, rotation;
} rc_placed_emitter;

typedef struct rc_terrain {
    int texture, detail;
    int cells;
    squall_cursor heights; /* Floats in 0..1, for cells + 1 values of x, each with as many of z. */
    rc_placement at;       /* Of the corner at x = 0, z = 0; the scale is that of one cell. */
    float detail_cells;
} rc_terrain;

typedef struct rc_sound_zone {
    squall_vec3 centre;
    float radius;
    int sound, music;
    int pause_seconds; /* Negative: it never repeats. */
    int volume;        /* Percent. */
} rc_sound_zone;

typedef struct rc_zone {
    int day, clouds, storm_clouds, stars;
    squall_color fog_color, ambient;
    float fog_near, fog_far;
    bool outdoors;
    float light_pitch, light_yaw;
    SQUALL_LIST_OF(rc_scenery) scenery;
    SQUALL_LIST_OF(rc_water) water;
    SQUALL_LIST_OF(rc_placement) boxes; /* The scale is half the size. */
    SQUALL_LIST_OF(rc_placed_emitter) emitters;
    SQUALL_LIST_OF(rc_terrain) terrains;
    SQUALL_LIST_OF(rc_sound_zone) sounds;
} rc_zone;

typedef struct rc_portal {
    const char *name, *zone, *to;
    squall_vec3 position;
    float radius, yaw;
} rc_portal;

/* What the server knows of a zone. */
typedef struct rc_server_zone {
    int chances[RC_WEATHERS]; /* Percent, of rain, snow, fog, storm and wind. */
    const char *follows;      /* The zone whose weather this one has. */
    rc_portal portals[RC_PORTALS];
    size_t portal_count;
} rc_server_zone;

typedef struct rc_emitter {
    int max_particles, births;
    int columns, rows;
    bool random_frame;
    int frame_ticks;
    enum { RC_PLAIN = 1, RC_OUTWARD_SIGNS, RC_OUTWARD_PROPORTIONAL } velocity_mode;
    squall_vec3 velocity, spread, force, force_change;
    bool force_turns; /* force_change is then pitch, yaw and roll. */
    float half_width, half_width_change;
    int life;
    float alpha, alpha_change;
    enum { RC_ALPHA = 1, RC_MULTIPLY, RC_ADD } blend;
    enum { RC_SPHERE = 1, RC_CYLINDER, RC_BOX } shape;
    float radius[2];
    squall_vec3 box; /* z is also a cylinder's length. */
    int axis;        /* 1, 2 or 3. */
    int texture;
    squall_color color, color_change;
} rc_emitter;

typedef struct rc_sun {
    int pictures[RC_PHASES];
    bool has_phases, flares;
    int days_per_phase;
    float size, yaw;
    squall_color color;
    struct {
        int rise, set; /* Seconds since midnight. */
    } seasons[RC_SEASONS];
} rc_sun;

typedef SQUALL_LIST_OF(rc_sun) rc_suns;

/* A month or a season. */
typedef struct rc_period {
    const char *name;
    int first_day; /* From 0. */
    int dawn_hour, dusk_hour;
} rc_period;

typedef struct rc_calendar {
    int year, day, hour, minute, speed;
    int days_in_year;
    rc_period seasons[RC_SEASONS], months[RC_MONTHS];
    size_t season_count, month_count; /* Those in use: in order, and within the year. */
} rc_calendar;

typedef enum rc_database { RC_MESHES, RC_TEXTURES, RC_SOUNDS, RC_MUSIC, RC_DATABASES } rc_database;

typedef struct rc_media_record {
    const char *name;
    int flags; /* Of a texture, Blitz3D's; of a mesh, whether it is animated. */
} rc_media_record;

bool squall_rc_read_zone(rc_reader file, rc_zone *zone);
bool squall_rc_read_server_zone(rc_reader file, rc_server_zone *zone);
bool squall_rc_read_emitter(rc_reader file, rc_emitter *emitter);
bool squall_rc_read_suns(rc_reader file, rc_suns *suns);
bool squall_rc_read_calendar(rc_reader file, rc_calendar *calendar);
/* Reads only the record that is asked for, so damage elsewhere in a database costs nothing. */
bool squall_rc_read_media_record(rc_reader file, rc_database database, int id, rc_media_record *record);
