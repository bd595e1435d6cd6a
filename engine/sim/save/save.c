/* Saves. One is a line of JSON that ends with a hash of all before it, so that damage is noticed even
 * where it leaves sensible numbers. A restore fills a copy, and takes it only if all of it is sound. */
#include "sim/world.h"

#include "base/assert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SAVE_FORMAT = 1 };
static const char check_key[] = ",\"check\":";

/* The shortest name that finds a file again: so a save does not depend on where the game is installed. */
static const char *portable_name(squall_world *world, squall_file_kind kind, const squall_header *header,
                                 char name[SQUALL_PATH_BYTES])
{
    squall_path_stem(name, SQUALL_PATH_BYTES, header->reference);
    const char *folders[] = {world->zone->header.node->source->folder, world->folder};
    for (size_t i = 0; i <= SQUALL_COUNT(folders); i++) {
        if (squall_world_find_file(world, kind, name) == header)
            return name;
        size_t length = i < SQUALL_COUNT(folders) ? strlen(folders[i]) : 0;
        bool inside =
            length && strncmp(header->reference, folders[i], length) == 0 && header->reference[length] == '/';
        squall_format(name, SQUALL_PATH_BYTES, "%s", header->reference + (inside ? length + 1 : 0));
    }
    return name;
}

/* A weather that is written inside the zone has no file, and goes by its number among the zone's. */
static squall_status name_weather(squall_archive *archive, const squall_weather **weather, const char **name)
{
    squall_world *world = archive->user;
    const squall_weather *const *known = world->weathers;
    if (*weather) {
        size_t number = 0;
        while (number < world->weather_count && known[number] != *weather)
            number++;
        SQUALL_ASSERT(number < world->weather_count);
        squall_format(archive->name, sizeof archive->name, "#%zu", number);
        *name = (*weather)->header.reference
                    ? portable_name(world, SQUALL_FILE_WEATHER, &(*weather)->header, archive->name)
                    : archive->name;
        return SQUALL_OK;
    }
    if ((*name)[0] != '#')
        return squall_world_load_weather(world, *name, weather);
    size_t number = strtoul(*name + 1, NULL, 10);
    *weather = known[number < world->zone_weather_count ? number : 0];
    return SQUALL_OK;
}

static void archive_overrides(squall_overrides *overrides, squall_archive *archive)
{
    static const char *const axes[] = {"wind_x", "wind_y", "wind_z"};
    squall_archive_begin(archive, "overrides");
    squall_archive_weather(archive, "weather", &overrides->weather, false);
    squall_archive_count(archive, "occasion", &overrides->occasion);
    squall_archive_float(archive, "intensity", &overrides->intensity, -1, SQUALL_FULL_INTENSITY);
    for (size_t i = 0; i < 3; i++)
        squall_archive_fade(archive, axes[i], &overrides->wind[i], -1000, 1000);
    squall_archive_fade(archive, "wind_share", &overrides->wind_share, 0, 1);
    squall_archive_end(archive);
}

static void archive_state(squall_saved_state *now, const squall_zone *zone, squall_archive *archive)
{
    squall_archive_bits(archive, "seed", &now->seed);
    squall_archive_count(archive, "tick", &now->tick);
    squall_archive_double(archive, "lag", &now->lag, 0, 1);
    squall_clock_archive(&now->clock, archive);
    archive_overrides(&now->overrides, archive);
    squall_event_queue_archive(&now->events, archive);
    squall_archive_weather(archive, "showing", &now->choice.weather, true);
    squall_weather_event_archive(&now->choice.event, "showing_event", archive);
    squall_blend_archive(&now->blend, archive);
    squall_daytime_archive(&now->daytime, zone, archive);
    squall_lightning_archive(&now->lightning, archive);
    squall_pulses_archive(&now->pulses, archive);
    squall_flash_limit_archive(&now->flashes, archive);
    squall_surface_weather_archive(&now->surface, archive);
    squall_field_state_archive(&now->field, archive);
    squall_archive_fade(archive, "night", &now->night, 0, 1);
    squall_archive_fade(archive, "lamps", &now->lamps, 0, 1);
    squall_archive_fade(archive, "sunless", &now->sunless, 0, 1);
}

static void archive_camera(squall_camera_place *camera, squall_archive *archive)
{
    squall_archive_fade(archive, "shelter", &camera->shelter, 0, 1);
    squall_archive_bool(archive, "has_camera", &camera->present);
    squall_archive_point(archive, "camera", &camera->position);
    squall_archive_float(archive, "heading", &camera->heading, -1e6F, 1e6F);
    squall_archive_float(archive, "pitch", &camera->pitch, -90, 90);
}

static void archive_actors(squall_actors *actors, squall_archive *archive)
{
    size_t count = squall_archive_begin_list(archive, "actors", actors->count, SQUALL_MAX_ACTORS);
    if (squall_reserve(actors->host, &actors->items, &actors->capacity, count, sizeof *actors->items))
        actors->count = count;
    else
        archive->status = squall_fail_memory(archive->error);
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_actor *actor = &actors->items[i];
        squall_archive_bool(archive, "alive", &actor->alive);
        squall_archive_int(archive, "generation", &actor->generation, 0, INT32_MAX);
        squall_archive_point(archive, "from", &actor->from);
        squall_archive_point(archive, "to", &actor->to);
        squall_archive_count(archive, "from_tick", &actor->from_tick);
        squall_archive_count(archive, "to_tick", &actor->to_tick);
        squall_archive_float(archive, "heading", &actor->heading, -1e6F, 1e6F);
    }
}

static void archive_actor_id(squall_actor_id *id, squall_archive *archive)
{
    int slot = (int)id->slot, generation = (int)id->generation;
    squall_archive_int(archive, "actor_slot", &slot, INT32_MIN, INT32_MAX);
    squall_archive_int(archive, "actor_generation", &generation, 0, INT32_MAX);
    *id = (squall_actor_id){(uint32_t)slot, (uint32_t)generation};
}

static void archive_tuning(squall_tuning *tuning, squall_archive *archive)
{
    if (!archive->json)
        *tuning = SQUALL_UNTUNED;
    squall_archive_float(archive, "rate", &tuning->rate, 0, SQUALL_MOST_TUNING);
    squall_archive_float(archive, "scale", &tuning->scale, 0, SQUALL_MOST_TUNING);
    squall_archive_color(archive, "tint", &tuning->tint);
    tuning->rate = fmaxf(tuning->rate, 0);
    tuning->scale = fmaxf(tuning->scale, SQUALL_LEAST_TUNED_SCALE);
}

static void archive_emitter(squall_world *world, squall_running_emitter *running, squall_archive *archive)
{
    const squall_header *header = archive->json ? &running->emitter->header : NULL;
    const char *name =
        header && header->reference ? portable_name(world, SQUALL_FILE_EMITTER, header, archive->name) : NULL;
    const char *text = header && !name ? header->node->source->text : NULL;
    squall_archive_text(archive, "emitter", &name);
    squall_archive_text(archive, "emitter_text", &text);
    if (!archive->json && !archive->status)
        archive->status = squall_world_load_emitter(world, name, text, running);

    double seconds = isinf(running->seconds) ? -1 : running->seconds;
    squall_archive_point(archive, "position", &running->position);
    squall_archive_vec3(archive, "rotation", &running->rotation);
    archive_actor_id(&running->actor, archive);
    squall_archive_count(archive, "first_tick", &running->first_tick);
    squall_archive_double(archive, "delay", &running->delay, 0, 1e9);
    squall_archive_double(archive, "seconds", &seconds, -1, 1e15);
    squall_archive_bits(archive, "seed", &running->seed);
    squall_archive_double(archive, "span", &running->span, 0, 1e9);
    archive_tuning(&running->tuning, archive);
    running->seconds = seconds < 0 ? INFINITY : seconds;
}

/* Only spawned emitters are saved. The zone's own come first, and follow from the tick. */
static void archive_emitters(squall_world *world, squall_actors *actors, int64_t tick,
                             squall_archive *archive)
{
    squall_archive_int(archive, "id_shift", &actors->id_shift, -SQUALL_MAX_EMITTERS, SQUALL_MAX_EMITTERS);
    size_t placed = world->zone->emitters.count;
    size_t count = placed + squall_archive_begin_list(archive, "emitters", actors->emitter_count - placed,
                                                      SQUALL_MAX_EMITTERS - placed);
    if (squall_reserve(actors->host, &actors->emitters, &actors->emitter_capacity, count,
                       sizeof *actors->emitters))
        actors->emitter_count = count;
    else
        archive->status = squall_fail_memory(archive->error);
    for (size_t i = placed; squall_archive_next_record(archive); i++) {
        squall_running_emitter *running = &actors->emitters[i];
        running->alive = squall_particles_alive(actors->particles, running->source);
        squall_archive_bool(archive, "alive", &running->alive);
        squall_archive_int(archive, "generation", &running->generation, 0, INT32_MAX);
        if (running->alive)
            archive_emitter(world, running, archive);
        if (running->alive && !archive->json && !archive->status)
            archive->status = squall_actors_resume_emitter(actors, running, tick, archive->error);
    }
}

static void archive_forces(squall_actors *actors, squall_archive *archive)
{
    const float most = (float)SQUALL_STRONGEST_FORCE;
    squall_archive_count(archive, "latest_force", &actors->latest_force);
    size_t count = squall_archive_begin_list(archive, "forces", actors->force_count, SQUALL_MAX_ADDED_FORCES);
    if (SQUALL_RESERVE(actors->host, actors->forces, actors->force_capacity, count))
        actors->force_count = count;
    else
        archive->status = squall_fail_memory(archive->error);
    for (size_t i = 0; squall_archive_next_record(archive); i++) {
        squall_force *force = &actors->forces[i].force;
        int type = (int)force->type;
        squall_archive_count(archive, "id", &actors->forces[i].id);
        archive_actor_id(&actors->forces[i].actor, archive);
        squall_archive_int(archive, "type", &type, 0, SQUALL_FORCE_REPELLER);
        squall_archive_point(archive, "position", &force->position);
        squall_archive_vec3(archive, "axis", &force->axis);
        squall_archive_float(archive, "strength", &force->strength, -most, most);
        squall_archive_float(archive, "pull", &force->pull, -most, most);
        squall_archive_float(archive, "lift", &force->lift, -most, most);
        squall_archive_float(archive, "radius", &force->radius, 0, (float)SQUALL_WIDEST_FORCE);
        force->type = (squall_force_type)type;
    }
}

static void write_check(char check[40], const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = squall_hash(hash + (unsigned char)text[i] + 1);
    squall_format(check, 40, "%s\"%016" PRIx64 "\"}", check_key, hash);
}

const char *squall_world_save(squall_world *world)
{
    squall_buffer *text = &world->save_text;
    squall_archive archive = {.json = &(squall_json){.text = text, .compact = true},
                              .error = &world->error,
                              .name_weather = name_weather,
                              .user = world};
    squall_buffer_clear(text);
    squall_archive_begin(&archive, NULL);
    squall_archive_int(&archive, "squall_save", &(int){SAVE_FORMAT}, 0, 0);
    archive_state(&world->now, world->zone, &archive);
    archive_camera(&world->camera.place, &archive);
    squall_archive_count(&archive, "spawn_count", &world->now.spawn_count);
    archive_actors(&world->actors, &archive);
    archive_emitters(world, &world->actors, world->now.tick, &archive);
    archive_forces(&world->actors, &archive);
    squall_movers_archive(squall_cover_movers(world->cover), &archive);
    char check[40];
    write_check(check, text->text, text->length);
    squall_buffer_add(text, check);
    if (text->failed)
        archive.status = squall_fail_memory(&world->error);
    return archive.status ? NULL : text->text;
}

static squall_status refuse_damage(squall_world *world)
{
    return squall_fail(&world->error, SQUALL_BAD_FILE, "the save is damaged, or cut short");
}

/* A game may keep a save among its own JSON, which changes the spaces, the order of the keys and the spelling
 * of numbers. Then `verbatim` is false, and the check is left until the save has been read. */
static squall_status read_save(squall_world *world, const char *saved, squall_arena *arena,
                               const squall_node **root, bool *verbatim)
{
    if (!saved || !strstr(saved, "\"squall_save\""))
        return squall_fail(&world->error, SQUALL_BAD_FILE, "this is not a Squall save");
    const char *start = strstr(saved, "{\"squall_save\":");
    const char *end = start ? strstr(start, check_key) : NULL;
    char check[40];
    write_check(check, start, end ? (size_t)(end - start) : 0);
    *verbatim = end && strncmp(end, check, strlen(check)) == 0;
    start = *verbatim ? start : saved;
    size_t length = *verbatim ? (size_t)(end - start) + strlen(check) : strlen(saved);
    squall_source *source = squall_arena_alloc(arena, 1, sizeof *source);
    squall_problems problems = {.arena = arena};
    *root = source ? squall_node_parse(source, start, length, &problems) : NULL;
    if (arena->failed)
        return squall_fail_memory(&world->error);
    const squall_node *format = squall_node_find(*root, "squall_save");
    if (!format)
        return refuse_damage(world);
    if (strtol(format->text, NULL, 10) > SAVE_FORMAT)
        return squall_fail(&world->error, SQUALL_BAD_FILE,
                           "this save has format %.20s, which needs a newer Squall", format->text);
    return SQUALL_OK;
}

/* Whether what was read is, as a writer would spell it, the text that the save's check was made from. */
static squall_status check_echo(squall_world *world, const squall_archive *archive)
{
    const squall_buffer *echo = archive->echo->text;
    if (echo->failed || archive->status == SQUALL_NO_MEMORY)
        return squall_fail_memory(&world->error);
    if (archive->status) /* A name that finds no file may itself be the damage. */
        return world->error.status = SQUALL_BAD_FILE;
    char check[40];
    char stated[64];
    write_check(check, echo->text, echo->length);
    squall_format(stated, sizeof stated, "%s\"%s\"}", check_key,
                  squall_node_of_key(archive->open[0], "check")->text);
    return strcmp(check, stated) == 0 ? SQUALL_OK : refuse_damage(world);
}

static void take_up(squall_world *world, const squall_saved_state *state, const squall_camera_place *place,
                    const squall_actors *actors)
{
    squall_actors_free(&world->actors);
    world->actors = *actors;
    world->actors.replacing = false;
    world->now = *state;
    world->camera.place = *place;
    world->camera.moved = true;
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        camera->motion = (squall_camera_motion){0};
    squall_world_refill_layers(world, true);
    world->bolt_frames = 0;
    world->journal.seconds = squall_seconds_in(state->tick);
    /* What happened before belongs to a past that has been undone. */
    world->state_serial = world->listener_serial = world->journal.latest;
    world->frame_serials[0] = world->frame_serials[1] = world->journal.latest;
    squall_world_reset_schedule(world);
    squall_world_follow_schedule(world, SQUALL_WEATHER_CHANGE_SECONDS, false);
    squall_world_follow_cameras(world);
    squall_world_refresh(world);
}

squall_status squall_world_read_save(squall_world *world, const char *saved, bool with_actors)
{
    if (world->running)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "a listener cannot restore a save");
    squall_arena arena = {.host = &world->host};
    squall_saved_state *state = squall_arena_alloc(&arena, 1, sizeof *state);
    if (!state)
        return squall_fail_memory(&world->error);
    squall_actors actors = {.host = &world->host, .particles = world->particles, .replacing = true};
    squall_movers movers = {.host = &world->host};
    squall_archive archive = {.error = &world->error, .name_weather = name_weather, .user = world};
    squall_json echo = {.text = &(squall_buffer){.host = &world->host}, .compact = true};
    bool verbatim = false;
    archive.status = read_save(world, saved, &arena, &archive.open[0], &verbatim);
    if (!archive.status && !verbatim) {
        archive.echo = &echo;
        squall_json_begin_object(&echo, NULL);
        squall_archive_int(&archive, "squall_save", &(int){0}, 1, SAVE_FORMAT);
    }
    if (!archive.status)
        archive_state(state, world->zone, &archive);
    squall_camera_place camera = world->camera.place;
    archive_camera(&camera, &archive);
    squall_archive_count(&archive, "spawn_count", &state->spawn_count);
    if (!archive.status)
        archive.status = squall_world_place_emitters(world, &actors, state->seed, state->tick);
    if (!archive.status && with_actors) {
        archive_actors(&actors, &archive);
        archive_emitters(world, &actors, state->tick, &archive);
        archive_forces(&actors, &archive);
        squall_movers_archive(&movers, &archive);
    }
    if (archive.echo)
        archive.status = check_echo(world, &archive);
    squall_buffer_free(echo.text);
    if (archive.status) {
        squall_actors_free(&actors);
        squall_movers_free(&movers);
    } else {
        squall_cover_take_movers(world->cover, &movers);
        take_up(world, state, &camera, &actors);
    }
    squall_inline_emitters_release(&world->inline_emitters, &world->actors);
    squall_arena_free(&arena);
    return archive.status;
}

squall_status squall_world_restore(squall_world *world, const char *saved)
{
    return squall_world_read_save(world, saved, true);
}
