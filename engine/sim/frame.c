/* Builds the frame: the blend and the hour, turned into what is drawn and heard. Its lists live in a
 * store that is sized ahead, so that building one allocates nothing. */
#include "sim/world.h"

static const float NIGHT_WATER = 0.15F;
static const float ROOF_MUFFLE = 0.6F;
enum { MOST_EMITTER_LIGHTS = 1024 };

bool squall_camera_reserve_frame(squall_world *world, squall_world_camera *camera, size_t extra)
{
    const squall_zone *zone = world->zone;
    squall_arena *arena = &camera->arena;
    squall_frame_store *store = &camera->store;
    if (!store->suns) {
        size_t loops = zone->sounds.count + SQUALL_MAX_WEATHER_LOOPS;
        store->suns = squall_arena_alloc(arena, zone->suns.count, sizeof *store->suns);
        store->lights = squall_arena_alloc(arena, zone->lights.count, sizeof *store->lights);
        store->light_list =
            squall_arena_alloc(arena, zone->lights.count + MOST_EMITTER_LIGHTS, sizeof(void *));
        store->loops = squall_arena_alloc(arena, loops, sizeof *store->loops);
        store->loop_list = squall_arena_alloc(arena, loops, sizeof(void *));
        if (arena->failed)
            return false;
    }
    size_t waters = world->areas.water_count + extra;
    return squall_reserve(&world->host, &store->waters, &store->water_capacity, waters,
                          sizeof *store->waters) &&
           squall_reserve(&world->host, &store->water_list, &store->water_list_capacity, waters,
                          sizeof(void *));
}

bool squall_world_reserve_frames(squall_world *world, size_t extra)
{
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        if (!squall_camera_reserve_frame(world, camera, extra))
            return false;
    return true;
}

static void list_lights(squall_world *world, const squall_instant *at, float lag, squall_frame *frame)
{
    squall_frame_store *store = &at->camera->store;
    frame->lights = store->light_list;
    for (size_t i = 0; i < world->zone->lights.count; i++)
        if (squall_placements_light(&world->placements, i, at->seconds, world->now.lamps.value,
                                    &store->lights[i]))
            store->light_list[frame->light_count++] = &store->lights[i];
    size_t count = 0;
    const squall_light *following = squall_particles_lights(world->particles, at->camera->slot, lag, &count);
    for (size_t i = 0; i < count && i < MOST_EMITTER_LIGHTS; i++)
        store->light_list[frame->light_count++] = &following[i];
}

static void list_waters(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    squall_frame_store *store = &at->camera->store;
    float hour = squall_mix(NIGHT_WATER, 1, at->shown.daylight);
    frame->waters = store->water_list;
    for (size_t i = 0, passed = 0; passed < world->areas.water_count; i++) {
        const squall_zone_water *look = world->areas.tags[i].look;
        const squall_cover_rectangle *rectangle = &world->areas.rectangles[i];
        passed += look != NULL;
        if (!look || world->areas.tags[i].hidden)
            continue;
        store->waters[frame->water_count] = (squall_water){
            .position = rectangle->centre,
            .size = {rectangle->size[0], rectangle->size[1]},
            .depth = look->has_depth ? look->depth : INFINITY,
            .color = squall_color_darken(look->color, hour),
            .fog_color = squall_color_darken(look->fog_color, hour),
            .fog_far = look->fog_far,
            .opacity = look->opacity,
            .picture = squall_asset_media(&look->texture),
            .tile = look->tile,
            .scroll = {(float)squall_wrap(look->scroll[0] * at->seconds, 1),
                       (float)squall_wrap(look->scroll[1] * at->seconds, 1)},
            .waves = squall_areas_waves(&world->areas, i),
            .shape = rectangle->shape,
        };
        store->water_list[frame->water_count] = &store->waters[frame->water_count];
        frame->water_count++;
    }
}

static void list_sounds(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    squall_frame_store *store = &at->camera->store;
    const squall_world_camera *camera = at->camera;
    squall_hearing hearing = squall_world_hearing(world, camera);
    hearing.swell = squall_gust_at(&frame->gusts, camera->place.position).along - 1;
    if (camera->place.present)
        hearing.earshot = squall_earshot_at(world->cover, &world->foliage, camera->place.position,
                                            camera->place.shelter.value);
    size_t count = squall_soundscape_loops(camera->blend, &hearing, store->loops);
    for (size_t i = 0; camera->place.present && i < world->zone->sounds.count; i++)
        count += squall_placements_loop(&world->placements, i, camera->place.position, hearing.night,
                                        &store->loops[count]);
    for (size_t i = 0; i < count; i++)
        store->loop_list[i] = &store->loops[i];
    frame->loops = store->loop_list;
    frame->loop_count = count;
    frame->muffle = camera->here.water ? 1 : ROOF_MUFFLE * camera->place.shelter.value;
    frame->reverb = fmaxf(camera->here.reverb, at->conditions.reverb);
}

static void list_effects_and_events(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    squall_frame_store *store = &at->camera->store;
    frame->effects = store->effect_list;
    for (; frame->effect_count < at->camera->gameplay.count; frame->effect_count++)
        store->effect_list[frame->effect_count] = &at->camera->gameplay.effects[frame->effect_count];
    frame->events = store->event_list;
    for (uint64_t seen = world->frame_serials[0]; seen < world->frame_serials[1];)
        store->event_list[frame->event_count++] = squall_journal_next(&world->journal, &seen);
}

static squall_instant present_instant(squall_world *world, squall_world_camera *camera)
{
    const squall_saved_state *now = &world->now;
    squall_instant at = {.camera = camera, .tick = (double)now->tick - now->lag};
    at.seconds = at.tick / SQUALL_TICKS_PER_SECOND;
    at.ms = squall_clock_at(&now->clock, fmax(at.tick, (double)now->clock.set_tick));
    at.conditions =
        squall_conditions_mix(&camera->earlier_conditions, &camera->conditions, (float)(1 - now->lag));
    at.light = squall_almanac_daylight(&world->almanac, at.ms);
    at.shown = squall_daytime_hour(&now->daytime, at.light);
    at.day_share = squall_daytime_day_share(&now->daytime, at.ms);
    at.dimming =
        squall_color_scale(at.conditions.zone.tint, squall_linear_from_srgb(at.conditions.zone.brightness));
    return at;
}

static bool has_added_cover(const squall_world *world)
{
    return world->areas.hosts_roofs || squall_cover_movers(world->cover)->triangle_count ||
           world->areas.count > world->areas.water_count + world->zone->catch_planes.count;
}

static const squall_frame *frame_of(squall_world *world, squall_world_camera *camera)
{
    squall_world_settle(world);
    const squall_saved_state *now = &world->now;
    const squall_instant at = present_instant(world, camera);
    const squall_weather *event = now->choice.event.weather;
    const squall_gusts gusts =
        squall_world_gusts(world, at.conditions.gusts, now->lag / SQUALL_TICKS_PER_SECOND);
    const squall_shown_weather *prevailing = &camera->local.prevailing;
    camera->shelter_map.centre = camera->place.position;
    squall_frame *frame = &camera->store.frame;
    *frame = (squall_frame){
        .seconds = at.seconds,
        .paused = world->paused,
        .reduced_motion = world->reduced_motion,
        .outdoors = camera->here.outdoors >= 0.5F,
        .clock = squall_calendar_date(&world->zone->calendar, at.ms),
        .daylight = at.light.daylight,
        .dusk = at.light.dusk,
        .shown_daylight = at.shown.daylight,
        .shown_dusk = at.shown.dusk,
        .weather = (prevailing->in_cell ? prevailing->weather : now->choice.weather)->header.name,
        .intensity =
            prevailing->in_cell ? prevailing->strength * SQUALL_FULL_INTENSITY : now->choice.intensity,
        .temperature =
            now->choice.has_temperature ? camera->conditions.temperature : at.conditions.temperature,
        .wind = squall_gust_apply(squall_gust_at(&gusts, camera->place.position), at.conditions.wind),
        .gusts = gusts,
        .dust = camera->here.dust,
        .indoor_fog = fmaxf(at.conditions.indoor_fog, camera->here.indoor_fog),
        .rain = at.conditions.rain,
        .snow = at.conditions.snow,
        .event = event ? event->header.name : NULL,
        .camera_velocity = squall_camera_motion_velocity(&camera->motion),
        .shelter = &camera->shelter_map,
        .added_cover = has_added_cover(world),
        .camera_enclosure = squall_world_camera_enclosure(world, camera),
        .event_severity = now->choice.event.severity,
        .camera = {camera->place.present, camera->place.position, camera->place.heading, camera->place.pitch,
                   camera->here.water != NULL, camera->here.sheltered, camera->place.shelter.value},
    };
    float lag = (float)now->lag * SQUALL_TICK_SECONDS;
    frame->batches = squall_particles_batches(world->particles, camera->slot, lag, &frame->batch_count);
    squall_world_show_sky(world, &at, frame);
    frame->look = squall_world_show_look(world, &at);
    list_lights(world, &at, lag, frame);
    list_waters(world, &at, frame);
    list_sounds(world, &at, frame);
    list_effects_and_events(world, &at, frame);
    return frame;
}

const squall_frame *squall_world_frame(squall_world *world)
{
    return frame_of(world, &world->camera);
}

const squall_frame *squall_camera_frame(squall_world *world, squall_camera_id camera)
{
    squall_world_camera *found = squall_world_find_camera(world, camera);
    return found ? frame_of(world, found) : NULL;
}
