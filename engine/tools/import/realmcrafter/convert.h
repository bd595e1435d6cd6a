/* What the parts of a RealmCrafter import share. */
#pragma once

#include "content/zone.h"
#include "tools/import/media.h"
#include "tools/import/realmcrafter/records.h"
#include <squall/scene.h>

#define RC_TICKS_PER_SECOND 30.0F

typedef struct rc_project {
    squall_job *job;
    const char *folder;
    float scale; /* Metres to a unit. */
    char code_page[16];
    squall_bytes databases[RC_DATABASES];
    /* By id; NULL until asked for. A thousand bushes may share one picture, which is looked at once. */
    struct rc_mesh **meshes;
    const char *(*textures)[2]; /* For scenery and for the sky; "" where there is none. */
    size_t protected_count;     /* Of the meshes, those that are encrypted or scrambled. */
    const char *first_protected;
    rc_calendar calendar;
    rc_suns suns;
    bool has_suns;
    SQUALL_LIST_OF(struct rc_area) areas;
} rc_project;

/* A zone, which RealmCrafter calls an area. */
typedef struct rc_area {
    const char *name, *path;
    const char *file; /* Ours, within the output folder. */
    rc_zone zone;
    rc_server_zone server;
} rc_area;

typedef struct rc_mesh {
    int id;
    const char *name; /* Of its copy or its stand-in; NULL for one that is missing, or only marks a light. */
    squall_model model; /* In units; empty for a stand-in. */
    bool is_dungeon;    /* Always solid, and never given a lightmap or another texture. */
    bool is_animated;
    bool is_light;
    float light_range; /* The distance in units at which the light has its own colour. */
    squall_color light_color;
} rc_mesh;

/* ---- From Blitz3D's space to ours. Its +Z is our north. ---- */

static inline squall_vec3 rc_vector(squall_vec3 stored, float scale)
{
    return (squall_vec3){stored.x * scale, stored.y * scale, -stored.z * scale};
}

static inline squall_vec3 rc_size(squall_vec3 stored, float scale)
{
    return (squall_vec3){fabsf(stored.x) * scale, fabsf(stored.y) * scale, fabsf(stored.z) * scale};
}

static inline squall_point rc_point(const rc_project *project, squall_vec3 stored)
{
    return squall_point_add((squall_point){0}, rc_vector(stored, project->scale));
}

/* The editor's angles are whole degrees with the noise of many small turns. */
static inline float rc_angle(float degrees)
{
    return roundf(remainderf(degrees, 360) * 100) / 100;
}

static inline squall_vec3 rc_rotation(squall_vec3 pitch_yaw_roll)
{
    return (squall_vec3){rc_angle(-pitch_yaw_roll.x), rc_angle(pitch_yaw_roll.y), rc_angle(pitch_yaw_roll.z)};
}

static inline float rc_heading(float yaw)
{
    return (float)squall_wrap(rc_angle(-yaw), 360);
}

static inline rc_reader rc_reader_of(const rc_project *project, squall_bytes bytes)
{
    return (rc_reader){{.at = bytes.data, .left = bytes.size}, &project->job->arena, project->code_page};
}

/* ---- Media. Each gives the name of a file that it has planned; or NULL, having warned. ---- */

/* Adds to a texture's flags: the picture is for a sphere, whose map RealmCrafter has mirrored. */
enum { RC_SKY_PICTURE = 1 << 20 };

void squall_rc_read_databases(rc_project *project);
/* RC_NO_ID is no cause for a warning. */
bool squall_rc_look_up(rc_project *project, rc_database database, int id, rc_media_record *record);
bool squall_rc_find(rc_project *project, rc_database database, const char *name, squall_found_media *found);
/* A picture whose alpha is what Blitz3D would make of it under `flags`. */
const char *squall_rc_picture(rc_project *project, squall_found_media picture, int flags);
const char *squall_rc_texture(rc_project *project, int id, int more_flags);
const rc_mesh *squall_rc_mesh(rc_project *project, int id);
/* Of a model whose textures will lie beside it. */
const char *squall_rc_add_b3d(squall_job *job, const char *name, const squall_model *model);

/* With RC_NO_ID, the emitter has its own picture. */
const char *squall_rc_emitter(rc_project *project, const char *name, int texture);
/* Plans weathers that show the project's own rain and snow and play its own sounds. */
void squall_rc_add_own_weathers(rc_project *project);

/* ---- The parts of a zone ---- */

const rc_area *squall_rc_find_area(const rc_project *project, const char *name);
void squall_rc_convert_calendar(rc_project *project, squall_zone *zone);
void squall_rc_convert_sky(rc_project *project, const rc_area *area, squall_zone *zone);
void squall_rc_convert_weather(rc_project *project, const rc_area *area, squall_zone *zone);
void squall_rc_convert_terrains(rc_project *project, const rc_area *area, squall_zone *zone);
void squall_rc_convert_things(rc_project *project, const rc_area *area, squall_zone *zone);
void squall_rc_convert_start(rc_project *project, const rc_area *area, squall_zone *zone);

/* A terrain's height at a place, all in Blitz3D's space. False beyond its edges. */
bool squall_rc_terrain_height(const rc_terrain *terrain, float x, float z, float *y);
/* The middle of its base, likewise. */
squall_vec3 squall_rc_terrain_centre(const rc_terrain *terrain);

/* Whether a texture is the picture of a sun or a moon. */
bool squall_rc_is_sun_picture(const rc_project *project, int id);
