/* Opening and closing a world, and finding the files that a host names. */
#include "sim/world.h"

#include "sim/cover/seabed.h"

#include <string.h>

void squall_world_desc_init(squall_world_desc *desc, size_t size)
{
    static const squall_world_desc usual = {.struct_size = sizeof(squall_world_desc),
                                            .seed = -1,
                                            .intensity = -1,
                                            .camera = true,
                                            .quality = SQUALL_QUALITY_HIGH};
    squall_desc_fill(desc, size, &usual);
}

/* A search lists folders for every spelling that it misses, which is too slow for each spawn and save. */
typedef struct squall_known_name {
    struct squall_known_name *next;
    squall_file_kind kind;
    const char *name;
    const void *description;
} known_name;

static const void *recall(const squall_world *world, squall_file_kind kind, const char *name)
{
    for (const known_name *known = world->known_names; known; known = known->next)
        if (known->kind == kind && strcmp(known->name, name) == 0)
            return known->description;
    return NULL;
}

static const char *folder_for(const squall_world *world, squall_file_kind kind, const char *name)
{
    squall_host nearby = world->host;
    nearby.search_path_count = 0;
    char path[SQUALL_PATH_BYTES];
    const char *beside_zone = world->zone ? world->zone->header.node->source->folder : NULL;
    bool is_beside_zone = beside_zone && !squall_file_find(&nearby, kind, world->folder, name, path) &&
                          squall_file_find(&nearby, kind, beside_zone, name, path);
    return is_beside_zone ? beside_zone : world->folder;
}

const void *squall_world_find_file(squall_world *world, squall_file_kind kind, const char *name)
{
    const void *description = recall(world, kind, name);
    if (description)
        return description;
    squall_arena *arena = &world->library.arena;
    description = squall_library_load(&world->library, kind, folder_for(world, kind, name), name);
    known_name *known = description ? squall_arena_alloc(arena, 1, sizeof *known) : NULL;
    const char *copy = known ? squall_arena_text(arena, name, strlen(name)) : NULL;
    if (copy) {
        *known = (known_name){world->known_names, kind, copy, description};
        world->known_names = known;
    }
    return description;
}

static squall_status load(squall_world *world, squall_file_kind kind, const char *name, const char *text,
                          const void **description)
{
    squall_library *library = &world->library;
    const char *what = squall_kind_table(kind)->name;
    if (!name && !text)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "no %s was named", what);
    if (!text && (*description = recall(world, kind, name)))
        return SQUALL_OK;
    *description = text ? squall_library_parse(library, kind, world->folder, what, text)
                        : squall_world_find_file(world, kind, name);
    squall_status status = squall_problems_report(&library->problems, &world->error);
    return status || *description ? status
                                  : squall_fail(&world->error, SQUALL_BAD_FILE, "the %s has errors", what);
}

squall_status squall_world_load_emitter(squall_world *world, const char *name, const char *text,
                                        squall_running_emitter *running)
{
    return text ? squall_inline_emitters_read(&world->inline_emitters, &world->host, world->folder, text,
                                              running, &world->error)
                : load(world, SQUALL_FILE_EMITTER, name, NULL, (const void **)&running->emitter);
}

static squall_status load_snow(squall_world *world)
{
    squall_layer *snow = squall_arena_alloc(&world->library.arena, 1, sizeof *snow);
    if (!snow)
        return squall_fail_memory(&world->error);
    snow->name = "snow";
    squall_status status = load(world, SQUALL_FILE_EMITTER, snow->name, NULL, &snow->emitter.target);
    world->snow = status ? NULL : snow;
    return status;
}

/* Makes it ready to show. NULL is allowed. */
static squall_status add_weather(squall_world *world, const squall_weather *weather)
{
    bool known = false;
    for (size_t i = 0; i < world->weather_count; i++)
        known |= world->weathers[i] == weather;
    if (!weather || known)
        return SQUALL_OK;
    if (world->weather_count == SQUALL_MAX_WEATHERS)
        return squall_fail(&world->error, SQUALL_TOO_BIG, "a world can use at most %d weathers",
                           SQUALL_MAX_WEATHERS);
    if (weather->precipitation == SQUALL_RAIN && !world->snow && load_snow(world))
        return world->error.status;
    squall_status status = SQUALL_OK;
    for (squall_world_camera *camera = &world->camera; camera && !status; camera = camera->next)
        status = squall_layer_pools_add(&camera->layers, weather, world->snow, &world->error);
    if (!status)
        status = squall_centers_add(&world->centers, weather, &world->error);
    if (!status)
        world->weathers[world->weather_count++] = weather;
    return status;
}

/* Every weather that the zone can bring. Saves name some by their number in this order. Returns whether it
 * failed. */
static bool add_zone_weathers(squall_world *world)
{
    const squall_zone *zone = world->zone;
    const squall_climate *climate = zone->climate.climate;
    bool failed =
        add_weather(world, zone->weather.start.weather) || add_weather(world, zone->ambience.weather);
    for (size_t i = 0; i < zone->weather.chances.count; i++)
        failed = failed || add_weather(world, zone->weather.chances.items[i].weather.weather);
    for (size_t i = 0; i < zone->regions.count; i++)
        failed = failed || add_weather(world, zone->regions.items[i].ambience.weather);
    for (size_t i = 0; zone->events.random && i < zone->events.kinds.count; i++)
        failed = failed || add_weather(world, zone->events.kinds.items[i].weather.weather);
    failed = failed || (climate && add_weather(world, climate->before.weather));
    for (size_t i = 0; climate && i < 2 * climate->profiles.count; i++) {
        const squall_profile *profile = &climate->profiles.items[i / 2];
        const squall_spell_weathers *shown = i % 2 ? &profile->snow : &profile->rain;
        failed = failed || add_weather(world, shown->small.weather) ||
                 add_weather(world, shown->medium.weather) || add_weather(world, shown->high.weather);
    }
    for (size_t i = 0; i < zone->weather.cells.count; i++)
        failed = failed || add_weather(world, zone->weather.cells.items[i].weather.weather);
    failed = failed || add_weather(world, zone->weather.showers.weather.weather);
    world->zone_weather_count = world->weather_count;
    return failed;
}

squall_status squall_world_load_weather(squall_world *world, const char *name, const squall_weather **weather)
{
    squall_status status = load(world, SQUALL_FILE_WEATHER, name, NULL, (const void **)weather);
    return status ? status : add_weather(world, *weather);
}

squall_status squall_world_place_emitters(squall_world *world, squall_actors *actors, uint64_t seed,
                                          int64_t tick)
{
    squall_status status = SQUALL_OK;
    for (size_t i = 0; !status && i < world->zone->emitters.count; i++) {
        const squall_placed_emitter *placed = &world->zone->emitters.items[i];
        bool is_placed_already = actors != &world->actors;
        squall_running_emitter emitter = {
            .emitter = placed->emitter.emitter,
            .placed = placed,
            .position = is_placed_already ? world->actors.emitters[i].position : placed->position,
            .rotation = placed->rotation,
            .delay = placed->delay,
            .seconds = placed->has_seconds ? placed->seconds : INFINITY,
            .span = placed->has_seconds ? placed->seconds : 0,
            .tuning = SQUALL_UNTUNED,
            .seed = squall_random_stream(seed, "placed emitters", (int64_t)i).state,
        };
        emitter.tuning.scale += placed->growth;
        status = squall_actors_start_emitter(actors, &emitter, tick, NULL, &world->error);
    }
    return status;
}

static squall_point lifted(squall_point position, bool on_ground, squall_vec3 footing,
                           squall_ground_function ground, void *user)
{
    if (on_ground && ground)
        position.y += ground(user, position.x + footing.x, position.z + footing.z);
    return position;
}

#define LIFTED(item) lifted((item).position, (item).on_ground, (item).footing, ground, user)

void squall_world_set_ground(squall_world *world, squall_ground_function ground, void *user)
{
    const squall_zone *zone = world->zone;
    for (size_t i = 0; i < zone->lights.count; i++)
        world->placements.lights[i].position = LIFTED(zone->lights.items[i]);
    for (size_t i = 0; i < zone->sounds.count; i++)
        world->placements.sounds[i].position = LIFTED(zone->sounds.items[i]);
    for (size_t i = 0; i < zone->forces.count; i++) {
        squall_force *force = &world->forces[i];
        *force = zone->forces.items[i];
        force->position = LIFTED(*force);
    }
    for (size_t i = 0; i < zone->emitters.count; i++) {
        squall_running_emitter *emitter = &world->actors.emitters[i];
        emitter->position = LIFTED(*emitter->placed);
        squall_pose pose = squall_actors_emitter_pose(&world->actors, emitter, world->now.tick);
        squall_particles_move(world->particles, emitter->source, &pose, true);
    }
    if (world->seabed && ground)
        squall_seabed_survey(world->seabed, zone, ground, user);
    world->areas.seabed = ground ? world->seabed : NULL;
    if (!world->camera.moved)
        world->camera.place.position =
            lifted(zone->start.position, zone->start.on_ground, (squall_vec3){0}, ground, user);
    squall_world_refill_layers(world, true);
    squall_world_follow_cameras(world);
}

static squall_status set_clock(squall_world *world, const squall_world_desc *desc)
{
    const squall_zone *zone = world->zone;
    squall_day date = zone->clock.date;
    int time = zone->clock.time;
    if ((desc->time && squall_parse_time(desc->time, &time, &world->error)) ||
        (desc->date && squall_parse_date(desc->date, &zone->calendar, &date, &world->error)))
        return world->error.status;
    int64_t ms = squall_calendar_day_number(&zone->calendar, date) * SQUALL_DAY_MS + time * INT64_C(1000);
    if (ms > SQUALL_LAST_MS)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "year %d is past the end of the clock",
                           date.year);
    world->now.clock = (squall_clock){.set_ms = ms, .speed = zone->clock.speed};
    return SQUALL_OK;
}

void squall_world_reset_schedule(squall_world *world)
{
    squall_schedule_init(&world->schedule, world->zone, world->now.seed);
    world->forecaster = world->schedule;
}

static void begin_state(squall_world *world, const squall_world_desc *desc)
{
    const squall_zone *zone = world->zone;
    squall_saved_state *now = &world->now;
    now->seed = (uint64_t)(desc->seed < 0 ? zone->seed : desc->seed);
    now->overrides.intensity = desc->intensity < 0 ? -1 : desc->intensity;
    now->lightning.random = squall_random_stream(now->seed, "lightning", 0);
    now->pulses.random = squall_random_stream(now->seed, "pulses", 0);
    squall_field_state_open(&now->field, now->seed);
    world->camera.place.present = desc->camera;
    world->camera.place.heading = zone->start.heading;
    world->camera.place.pitch = zone->start.pitch;
    world->almanac.zone = zone;
    squall_world_reset_schedule(world);
}

static squall_status make_parts(squall_world *world)
{
    const squall_zone *zone = world->zone;
    squall_arena *arena = &world->library.arena;
    squall_zone_water *plain_water = squall_arena_alloc(arena, 1, sizeof *plain_water);
    world->plain_water = plain_water;
    world->cover = squall_cover_create(&world->host);
    world->seabed = squall_seabed_create(zone, arena);
    world->particles = squall_particles_create(&world->host);
    world->areas = (squall_areas){.host = &world->host, .cover = world->cover};
    world->actors = (squall_actors){.host = &world->host, .particles = world->particles};
    world->camera.blend = &world->now.blend;
    squall_camera_init(world, &world->camera);
    world->centers =
        (squall_centers){.host = &world->host, .particles = world->particles, .seed = world->now.seed};
    world->forces =
        squall_arena_alloc(arena, zone->forces.count + SQUALL_MAX_ADDED_FORCES, sizeof *world->forces);
    world->sound_triggers = squall_arena_alloc(arena, zone->sounds.count, sizeof(squall_sound_trigger));
    world->placements =
        (squall_placements){zone, squall_arena_alloc(arena, zone->lights.count, sizeof(squall_placement)),
                            squall_arena_alloc(arena, zone->sounds.count, sizeof(squall_placement)),
                            squall_random_stream(world->now.seed, "placed sounds", 0)};
    if (!world->cover || !world->particles || arena->failed ||
        !squall_library_defaults(&world->library, &squall_water_table, plain_water))
        return squall_fail_memory(&world->error);
    if (squall_areas_add_zone(&world->areas, zone, &world->error) || add_zone_weathers(world) ||
        squall_world_place_emitters(world, &world->actors, world->now.seed, 0))
        return world->error.status;
    return squall_world_reserve_frames(world, 0) ? SQUALL_OK : squall_fail_memory(&world->error);
}

static squall_status open_zone(squall_world *world, const squall_world_desc *desc)
{
    if (!(desc->intensity <= SQUALL_FULL_INTENSITY) || isinf(desc->intensity))
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "intensity must be from 0 to 10, not %g",
                           desc->intensity);
    world->folder = squall_arena_format(&world->library.arena, "%s", desc->folder ? desc->folder : "");
    if (!world->folder)
        return squall_fail_memory(&world->error);
    const char *text = desc->zone || desc->zone_text ? desc->zone_text : "name: Empty";
    if (squall_world_set_quality(world, desc->quality) ||
        load(world, SQUALL_FILE_ZONE, desc->zone, text, (const void **)&world->zone) ||
        set_clock(world, desc))
        return world->error.status;
    begin_state(world, desc);
    if (make_parts(world) ||
        (desc->weather && squall_world_load_weather(world, desc->weather, &world->now.overrides.weather)))
        return world->error.status;
    squall_world_follow_schedule(world, 0, true);
    squall_world_set_ground(world, NULL, NULL);
    squall_world_open(world);
    return SQUALL_OK;
}

squall_world *squall_world_create(const squall_world_desc *desc, squall_error *error)
{
    squall_world_desc adopted = squall_world_desc_default();
    if (squall_desc_adopt(&adopted, desc, error) || squall_host_check(adopted.host, error))
        return NULL;
    squall_host host = squall_host_adopt(adopted.host);
    squall_world *world = squall_alloc(&host, 1, sizeof *world);
    if (!world) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    world->host = host;
    world->state_text.host = world->save_text.host = &world->host;
    world->reduced_motion = adopted.reduced_motion;
    world->budget.value = 1;
    squall_library_init(&world->library, &world->host);
    if (open_zone(world, &adopted) == SQUALL_OK)
        return world;
    if (error)
        *error = world->error;
    squall_world_destroy(world);
    return NULL;
}

void squall_world_destroy(squall_world *world)
{
    if (!world)
        return;
    while (world->camera.next)
        squall_camera_remove(world, world->camera.next->id);
    squall_camera_free(world, &world->camera);
    squall_actors_free(&world->actors);
    squall_free(&world->host, world->centers.items);
    squall_areas_free(&world->areas);
    squall_particles_destroy(world->particles);
    squall_inline_emitters_release(&world->inline_emitters, NULL);
    squall_cover_destroy(world->cover);
    squall_foliage_free(&world->foliage, &world->host);
    squall_buffer_free(&world->state_text);
    squall_buffer_free(&world->save_text);
    squall_library_free(&world->library);
    squall_host host = world->host;
    squall_free(&host, world);
}

const squall_error *squall_world_error(const squall_world *world)
{
    return &world->error;
}

void squall_world_hide(squall_world *world, squall_prefab_list list, size_t item, bool hidden)
{
    const squall_zone *zone = world->zone;
    if (list == SQUALL_PREFAB_LIGHTS)
        world->placements.lights[item].hidden = hidden;
    else if (list == SQUALL_PREFAB_SOUNDS)
        world->placements.sounds[item].hidden = hidden;
    else if (list == SQUALL_PREFAB_EMITTERS)
        squall_particles_hide(world->particles, world->actors.emitters[item].source, hidden);
    else if (list == SQUALL_PREFAB_WATER)
        squall_areas_hide(&world->areas, &zone->water.items[item], 1, hidden);
    else if (list == SQUALL_PREFAB_PATHS)
        squall_areas_hide(&world->areas, zone->paths.items[item].reaches.items,
                          zone->paths.items[item].reaches.count, hidden);
}

const squall_zone *squall_world_zone(const squall_world *world)
{
    return world->zone;
}

uint64_t squall_world_seed(const squall_world *world)
{
    return world->now.seed;
}

const squall_host *squall_world_host(const squall_world *world)
{
    return &world->host;
}

double squall_world_cover_height(const squall_world *world, double x, double z)
{
    if (!squall_point_in_world((squall_point){x, 0, z}))
        return -INFINITY;
    squall_cover_lock(world->cover);
    double height = squall_cover_height(world->cover, x, z);
    squall_cover_unlock(world->cover);
    return height;
}
