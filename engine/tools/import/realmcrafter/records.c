#include "tools/import/realmcrafter/records.h"

#include "base/files.h"
#include "platform/encoding.h"

enum { DATABASE_INDEX_BYTES = 65535 * 4, MOST_TERRAIN_CELLS = 4096, MOST_DAYS_IN_YEAR = 100000 };

static int read_id(rc_reader *file)
{
    return squall_cursor_u16(&file->bytes);
}

static void skip(rc_reader *file, size_t bytes)
{
    squall_cursor_take(&file->bytes, bytes);
}

static squall_color read_color(rc_reader *file)
{
    float red = (float)squall_cursor_u8(&file->bytes) / 255;
    float green = (float)squall_cursor_u8(&file->bytes) / 255;
    return (squall_color){red, green, (float)squall_cursor_u8(&file->bytes) / 255};
}

static squall_cursor read_string(rc_reader *file)
{
    return squall_cursor_take(&file->bytes, squall_cursor_u32(&file->bytes));
}

static void skip_strings(rc_reader *file, int count)
{
    for (int i = 0; i < count; i++)
        read_string(file);
}

static const char *read_name(rc_reader *file)
{
    squall_cursor stored = read_string(file);
    while (stored.left && stored.at[stored.left - 1] == ' ')
        stored.left--;
    while (squall_cursor_match(&stored, " ")) {
    }
    char name[SQUALL_PATH_BYTES];
    if (squall_transcode(file->code_page, stored.at, stored.left, "UTF-8", name, sizeof name) == SIZE_MAX)
        squall_cursor_fail(&file->bytes);
    const char *kept =
        file->bytes.failed || !*name ? NULL : squall_arena_text(file->arena, name, strlen(name));
    return kept ? kept : "";
}

static rc_placement read_placement(rc_reader *file)
{
    squall_vec3 position = squall_cursor_vec3(&file->bytes);
    squall_vec3 rotation = squall_cursor_vec3(&file->bytes);
    return (rc_placement){position, rotation, squall_cursor_vec3(&file->bytes)};
}

static bool ended(const rc_reader *file)
{
    return !file->bytes.failed && file->bytes.left == 0;
}

/* Room for a list. No record is empty, so a count beyond the bytes that are left is damage. */
static void *make_list(rc_reader *file, size_t stated, size_t item_size, size_t *count)
{
    void *items = stated <= file->bytes.left ? squall_arena_alloc(file->arena, stated, item_size) : NULL;
    if (!items)
        squall_cursor_fail(&file->bytes);
    *count = items ? stated : 0;
    return items;
}

#define START_LIST(file, list) \
    ((list).items = make_list(file, (size_t)read_id(file), sizeof *(list).items, &(list).count))

/* Each revision of a zone adds to the one before. */
typedef enum zone_revision {
    ORIGINAL,
    WITH_RAIN_CATCHERS,
    WITH_CAST_SHADOWS,
    WITH_RECEIVED_SHADOWS,
    WITH_DRAW_RANGE,
} zone_revision;

static void read_header(rc_reader *file, zone_revision revision, rc_zone *zone)
{
    skip(file, 4); /* the loading screen's picture and music */
    zone->day = read_id(file);
    zone->clouds = read_id(file);
    zone->storm_clouds = read_id(file);
    zone->stars = read_id(file);
    zone->fog_color = read_color(file);
    zone->fog_near = squall_cursor_f32(&file->bytes);
    zone->fog_far = squall_cursor_f32(&file->bytes);
    skip(file, 2); /* the map's picture */
    zone->outdoors = squall_cursor_u8(&file->bytes);
    zone->ambient = read_color(file);
    zone->light_pitch = squall_cursor_f32(&file->bytes);
    zone->light_yaw = squall_cursor_f32(&file->bytes);
    skip(file, revision >= WITH_RAIN_CATCHERS ? 4 : 0); /* the steepest slope that can be climbed */
}

static void read_scenery(rc_reader *file, zone_revision revision, rc_scenery *item)
{
    item->mesh = read_id(file);
    item->at = read_placement(file);
    item->animation = squall_cursor_u8(&file->bytes);
    skip(file, 1); /* who owns it */
    item->texture = read_id(file);
    item->catches_rain = revision >= WITH_RAIN_CATCHERS && squall_cursor_u8(&file->bytes);
    item->collision = squall_cursor_u8(&file->bytes);
    item->lightmap = read_name(file);
    skip_strings(file, 1); /* the editor's tag */
    item->casts_shadows = revision < WITH_CAST_SHADOWS || squall_cursor_u8(&file->bytes);
    skip(file, revision >= WITH_RECEIVED_SHADOWS ? 1 : 0);
    item->draw_range = revision >= WITH_DRAW_RANGE ? squall_cursor_u8(&file->bytes) : 0;
}

static void read_water(rc_reader *file, rc_water *water)
{
    water->texture = read_id(file);
    water->tile = squall_cursor_f32(&file->bytes);
    water->centre = squall_cursor_vec3(&file->bytes);
    water->size[0] = squall_cursor_f32(&file->bytes);
    water->size[1] = squall_cursor_f32(&file->bytes);
    water->fog_color = read_color(file);
    water->opacity = squall_cursor_u8(&file->bytes);
}

static void read_placed_emitter(rc_reader *file, rc_placed_emitter *emitter)
{
    emitter->name = read_name(file);
    emitter->texture = read_id(file);
    emitter->position = squall_cursor_vec3(&file->bytes);
    emitter->rotation = squall_cursor_vec3(&file->bytes);
}

static void read_terrain(rc_reader *file, rc_terrain *terrain)
{
    terrain->texture = read_id(file);
    terrain->detail = read_id(file);
    if (terrain->detail == 0)
        terrain->detail = RC_NO_ID;
    terrain->cells = squall_cursor_i32(&file->bytes);
    if (terrain->cells < 1 || terrain->cells > MOST_TERRAIN_CELLS)
        squall_cursor_fail(&file->bytes);
    size_t side = (size_t)terrain->cells + 1;
    terrain->heights = squall_cursor_take(&file->bytes, side * side * sizeof(float));
    terrain->at = read_placement(file);
    terrain->detail_cells = squall_cursor_f32(&file->bytes);
    skip(file, 6); /* triangle budget, morphing and shading */
}

static void read_sound_zone(rc_reader *file, rc_sound_zone *sound)
{
    sound->centre = squall_cursor_vec3(&file->bytes);
    sound->radius = squall_cursor_f32(&file->bytes);
    sound->sound = read_id(file);
    sound->music = read_id(file);
    sound->pause_seconds = squall_cursor_i32(&file->bytes);
    sound->volume = squall_cursor_u8(&file->bytes);
}

static bool read_zone_as(rc_reader file, zone_revision revision, rc_zone *zone)
{
    read_header(&file, revision, zone);
    START_LIST(&file, zone->scenery);
    for (size_t i = 0; i < zone->scenery.count; i++)
        read_scenery(&file, revision, &zone->scenery.items[i]);
    START_LIST(&file, zone->water);
    for (size_t i = 0; i < zone->water.count; i++)
        read_water(&file, &zone->water.items[i]);
    START_LIST(&file, zone->boxes);
    for (size_t i = 0; i < zone->boxes.count; i++)
        zone->boxes.items[i] = read_placement(&file);
    START_LIST(&file, zone->emitters);
    for (size_t i = 0; i < zone->emitters.count; i++)
        read_placed_emitter(&file, &zone->emitters.items[i]);
    START_LIST(&file, zone->terrains);
    for (size_t i = 0; i < zone->terrains.count; i++)
        read_terrain(&file, &zone->terrains.items[i]);
    START_LIST(&file, zone->sounds);
    for (size_t i = 0; i < zone->sounds.count; i++)
        read_sound_zone(&file, &zone->sounds.items[i]);
    return ended(&file);
}

bool squall_rc_read_zone(rc_reader file, rc_zone *zone)
{
    for (int revision = WITH_DRAW_RANGE; revision >= ORIGINAL; revision--)
        if (read_zone_as(file, (zone_revision)revision, zone))
            return true;
    return false;
}

static void read_portals(rc_reader *file, rc_server_zone *zone)
{
    for (size_t i = 0; i < RC_PORTALS; i++) {
        rc_portal *portal = &zone->portals[zone->portal_count];
        portal->name = read_name(file);
        portal->zone = read_name(file);
        portal->to = read_name(file);
        portal->position = squall_cursor_vec3(&file->bytes);
        portal->radius = squall_cursor_f32(&file->bytes);
        portal->yaw = squall_cursor_f32(&file->bytes);
        if (*portal->name)
            zone->portal_count++;
    }
}

static bool ends_after_spawns(rc_reader file, size_t last_spawn_bytes)
{
    enum { SPAWNS = 1000, HARMFUL_WATER_BYTES = 24 };
    for (size_t i = 0; i < SPAWNS; i++) {
        skip(&file, 8);
        skip_strings(&file, 3);
        skip(&file, last_spawn_bytes);
    }
    skip(&file, (size_t)read_id(&file) * HARMFUL_WATER_BYTES);
    return ended(&file);
}

bool squall_rc_read_server_zone(rc_reader file, rc_server_zone *zone)
{
    enum { TRIGGERS = 150, TRIGGER_BYTES = 16, WAYPOINTS = 2000, WAYPOINT_BYTES = 22 };
    *zone = (rc_server_zone){0};
    for (size_t i = 0; i < RC_WEATHERS; i++)
        zone->chances[i] = squall_cursor_u8(&file.bytes);
    skip_strings(&file, 2); /* scripts */
    skip(&file, 4);         /* duelling, gravity, and a copy of `outdoors` */
    zone->follows = read_name(&file);
    for (size_t i = 0; i < TRIGGERS; i++) {
        skip(&file, TRIGGER_BYTES);
        skip_strings(&file, 2);
    }
    skip(&file, WAYPOINTS * WAYPOINT_BYTES);
    read_portals(&file, zone);
    return ends_after_spawns(file, 8) || ends_after_spawns(file, 4);
}

bool squall_rc_read_emitter(rc_reader file, rc_emitter *emitter)
{
    *emitter = (rc_emitter){.color = {1, 1, 1}};
    emitter->max_particles = squall_cursor_i32(&file.bytes);
    emitter->births = squall_cursor_i32(&file.bytes);
    emitter->columns = squall_cursor_i32(&file.bytes);
    emitter->rows = squall_cursor_i32(&file.bytes);
    emitter->random_frame = squall_cursor_i32(&file.bytes) == 1;
    emitter->frame_ticks = squall_cursor_i32(&file.bytes);
    emitter->velocity_mode = squall_cursor_u32(&file.bytes);
    emitter->velocity = squall_cursor_vec3(&file.bytes);
    emitter->spread = squall_cursor_vec3(&file.bytes);
    emitter->force = squall_cursor_vec3(&file.bytes);
    emitter->half_width = squall_cursor_f32(&file.bytes);
    emitter->half_width_change = squall_cursor_f32(&file.bytes);
    emitter->life = squall_cursor_i32(&file.bytes);
    emitter->alpha = squall_cursor_f32(&file.bytes);
    emitter->alpha_change = squall_cursor_f32(&file.bytes);
    emitter->blend = squall_cursor_u32(&file.bytes);
    emitter->shape = squall_cursor_u32(&file.bytes);
    emitter->radius[0] = squall_cursor_f32(&file.bytes);
    emitter->radius[1] = squall_cursor_f32(&file.bytes);
    emitter->box = squall_cursor_vec3(&file.bytes);
    emitter->axis = squall_cursor_i32(&file.bytes);
    emitter->texture = read_id(&file);
    if (ended(&file))
        return true;
    emitter->force_change = squall_cursor_vec3(&file.bytes);
    emitter->force_turns = squall_cursor_i32(&file.bytes) == 2;
    emitter->color = read_color(&file);
    squall_vec3 change = squall_cursor_vec3(&file.bytes);
    emitter->color_change = (squall_color){change.x / 255, change.y / 255, change.z / 255};
    return ended(&file);
}

static int read_time(rc_reader *file)
{
    int hour = squall_cursor_u8(&file->bytes) % 24;
    return hour * 3600 + squall_cursor_u8(&file->bytes) % 60 * 60;
}

static void read_sun(rc_reader *file, bool with_flares, bool with_phases, rc_sun *sun)
{
    for (size_t i = 0; i < (with_phases ? RC_PHASES : 1); i++)
        sun->pictures[i] = read_id(file);
    sun->has_phases = with_phases && squall_cursor_u8(&file->bytes);
    sun->days_per_phase = with_phases ? squall_cursor_u8(&file->bytes) : 0;
    sun->size = squall_cursor_f32(&file->bytes);
    sun->color = read_color(file);
    sun->yaw = squall_cursor_f32(&file->bytes);
    for (size_t i = 0; i < RC_SEASONS; i++) {
        sun->seasons[i].rise = read_time(file);
        sun->seasons[i].set = read_time(file);
    }
    sun->flares = with_flares && squall_cursor_u8(&file->bytes);
}

bool squall_rc_read_suns(rc_reader file, rc_suns *suns)
{
    enum { BYTES_WITH_FLARES = 62, BYTES_WITH_PHASES = 78 };
    suns->items = make_list(&file, squall_cursor_u32(&file.bytes), sizeof(rc_sun), &suns->count);
    size_t each = suns->count ? file.bytes.left / suns->count : 0;
    for (size_t i = 0; i < suns->count; i++)
        read_sun(&file, each >= BYTES_WITH_FLARES, each >= BYTES_WITH_PHASES, &suns->items[i]);
    return ended(&file);
}

/* The first period begins on day 0, and the file uses its place for the length of the year. */
static size_t read_periods(rc_reader *file, rc_period *periods, size_t stored, bool with_hours,
                           int *days_in_year)
{
    for (size_t i = 0; i < stored; i++) {
        periods[i].name = read_name(file);
        periods[i].first_day = squall_cursor_i32(&file->bytes);
        periods[i].dusk_hour = with_hours ? squall_cursor_i32(&file->bytes) : 0;
        periods[i].dawn_hour = with_hours ? squall_cursor_i32(&file->bytes) : 0;
    }
    *days_in_year = periods[0].first_day;
    periods[0].first_day = 0;
    size_t used = 1;
    while (used < stored && periods[used].first_day > periods[used - 1].first_day &&
           periods[used].first_day < *days_in_year)
        used++;
    return used;
}

bool squall_rc_read_calendar(rc_reader file, rc_calendar *calendar)
{
    calendar->year = squall_cursor_i32(&file.bytes);
    calendar->day = squall_cursor_i32(&file.bytes);
    calendar->hour = squall_cursor_i32(&file.bytes);
    calendar->minute = squall_cursor_i32(&file.bytes);
    calendar->speed = squall_cursor_i32(&file.bytes);
    int days_in_seasons = 0;
    calendar->season_count = read_periods(&file, calendar->seasons, RC_SEASONS, true, &days_in_seasons);
    calendar->month_count = read_periods(&file, calendar->months, RC_MONTHS, false, &calendar->days_in_year);
    while (calendar->season_count > 1 &&
           calendar->seasons[calendar->season_count - 1].first_day >= calendar->days_in_year)
        calendar->season_count--;
    return ended(&file) && calendar->days_in_year > 0 && calendar->days_in_year <= MOST_DAYS_IN_YEAR;
}

/* Read with the wrong layout, a name's length comes out as tens of thousands, which no name has. */
static bool read_record_name(rc_reader file, size_t bytes_before, rc_media_record *record)
{
    skip(&file, bytes_before);
    record->name = read_name(&file);
    return *record->name != '\0';
}

bool squall_rc_read_media_record(rc_reader file, rc_database database, int id, rc_media_record *record)
{
    enum { MESH_SCALE_AND_OFFSET_BYTES = 16, MESH_SHADER_BYTES = 2 };
    static const size_t flag_bytes[RC_DATABASES] = {[RC_MESHES] = 1, [RC_TEXTURES] = 2, [RC_SOUNDS] = 1};
    squall_cursor index = file.bytes;
    squall_cursor_take(&index, (size_t)id * 4);
    uint32_t offset = squall_cursor_u32(&index);
    if (offset < DATABASE_INDEX_BYTES)
        return false;
    skip(&file, offset);
    record->flags = (int)squall_cursor_number(&file.bytes, flag_bytes[database]);
    if (database != RC_MESHES)
        return read_record_name(file, 0, record);
    return read_record_name(file, MESH_SCALE_AND_OFFSET_BYTES + MESH_SHADER_BYTES, record) ||
           read_record_name(file, MESH_SCALE_AND_OFFSET_BYTES, record);
}
