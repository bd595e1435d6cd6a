/* How time passes. The world moves in ticks of 1/60 s whatever the frame rate, and runs just far
 * enough ahead that the frame lies between its last two. */
#include "sim/world.h"

static const double LONGEST_UPDATE_SECONDS = 0.25, LONGEST_SIMULATE_SECONDS = 366 * 86400.0;
/* Nobody sees the rain in the middle of a long simulation, so it falls only for the last so many ticks. */
enum { WATCHED_TICKS = 30 * SQUALL_TICKS_PER_SECOND };

static void advance_fades(squall_world *world)
{
    squall_saved_state *now = &world->now;
    squall_fade *fades[] = {&now->night, &now->lamps, &now->sunless, &now->daytime.residue};
    for (size_t i = 0; i < SQUALL_COUNT(fades); i++)
        squall_fade_advance(fades[i], SQUALL_TICK_SECONDS);
    squall_weather_advance(now, SQUALL_TICK_SECONDS);
}

/* What depends on the place changes slowly, and is seen to only every few ticks; but a new front at once. */
static void advance_ground(squall_world *world)
{
    enum { TICKS_APART = 6 };
    squall_saved_state *now = &world->now;
    bool due = now->tick % TICKS_APART == 0;
    if (due || (now->field.fronts.count && !now->surface.strip_count))
        squall_surface_weather_follow(&now->surface, squall_world_view_after_skip(world), &now->field.cells,
                                      now->seed, due ? squall_seconds_in(TICKS_APART) : 0);
    squall_surface_weather_advance(&now->surface, SQUALL_TICK_SECONDS);
}

static squall_particle_env environment_of(const squall_world *world, const squall_world_camera *camera,
                                          bool watched)
{
    const squall_camera_place *place = &camera->place;
    return (squall_particle_env){.cover = world->cover,
                                 .areas = &world->areas,
                                 .camera_slot = camera->slot,
                                 .has_camera = place->present && watched,
                                 .camera = place->position,
                                 .facing = squall_direction(place->heading, place->pitch),
                                 .own_air = squall_zone_gives_air(world->zone, place->position),
                                 .weather = &world->view,
                                 .wind = camera->conditions.wind,
                                 .gusts = squall_world_gusts(world, camera->conditions.gusts, 0),
                                 .density = world->budget.value * (world->reduced_motion ? 0.5F : 1),
                                 .quality = world->quality,
                                 .flames_doused = world->camera.gameplay.flames_doused,
                                 .seconds = squall_seconds_in(world->now.tick),
                                 .forces = world->forces,
                                 .force_count = world->zone->forces.count + world->actors.force_count};
}

static void place_forces(squall_world *world)
{
    squall_actors_place_forces(&world->actors, world->now.tick, world->forces + world->zone->forces.count);
}

void squall_world_settle(squall_world *world)
{
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next) {
        if (!camera->layers_stale)
            continue;
        place_forces(world);
        squall_particle_env env = environment_of(world, camera, true);
        squall_particles_settle(world->particles, &env);
        camera->layers_stale = false;
    }
}

static void advance_particles(squall_world *world, bool watched)
{
    squall_particle_env envs[SQUALL_MAX_CAMERAS];
    place_forces(world);
    for (const squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        envs[camera->slot] = environment_of(world, camera, watched);
    squall_particles_advance(world->particles, envs, SQUALL_TICK_SECONDS);
    squall_world_refill_layers(world, !watched);
}

static void tick(squall_world *world, bool watched)
{
    squall_saved_state *now = &world->now;
    if (watched || !now->tick)
        squall_world_settle(world);
    world->journal.seconds = squall_seconds_in(++now->tick);
    if (now->tick == 1)
        squall_world_announce(world, "effect_loaded", now->choice.weather);

    squall_world_follow_schedule(world, SQUALL_WEATHER_CHANGE_SECONDS, false);
    squall_world_follow_hour(world, 1);
    advance_fades(world);
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        squall_camera_advance(world, camera);
    squall_world_evaluate_blend(world);
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        squall_blend_follow_presence(camera->blend, SQUALL_TICK_SECONDS);
    squall_field_state_drift(&now->field, world->cloud_wind, 1.0 / SQUALL_TICKS_PER_SECOND);
    now->field.wind_run += squall_vec3_length(world->cloud_wind) / SQUALL_CLOUD_WIND * SQUALL_TICK_SECONDS;
    advance_ground(world);

    bool struck = squall_world_advance_lightning(world);
    squall_shown_weather local = squall_world_local_weather(world, &world->camera);
    squall_hearing hearing = squall_world_hearing(world, &world->camera);
    squall_pulse_context context = {local.weather, local.strength,  world->is_night,
                                    struck,        hearing.weather, world->reduced_motion};
    squall_pulses_advance(&now->pulses, &context, now->tick, &world->journal);
    squall_pulses_update_light(&now->pulses, &now->flashes, now->tick);
    squall_soundscape_advance(&now->blend, &hearing, now->seed, now->tick, &world->journal);
    if (world->camera.place.present)
        squall_placements_advance(&world->placements, world->sound_triggers, world->camera.place.position,
                                  now->night.value, &world->journal);
    advance_particles(world, watched);
}

/* What a listener's own calls raise waits for the next tick, so that it cannot keep itself busy. */
static void tell_listener(squall_world *world)
{
    uint64_t last = world->journal.latest;
    while (world->listener_serial < last) {
        squall_event event = *squall_journal_next(&world->journal, &world->listener_serial);
        if (world->listener)
            world->listener(world->listener_user, &event);
    }
}

static squall_status run(squall_world *world, double seconds, double longest)
{
    if (!(seconds >= 0) || isinf(seconds))
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "seconds must be 0 or more, not %g", seconds);
    if (world->running)
        return squall_fail(&world->error, SQUALL_BAD_VALUE, "a listener cannot make time pass");
    world->frame_serials[0] = world->frame_serials[1];
    if (world->paused)
        return SQUALL_OK;
    /* Frames that add up to a whole number of ticks must land on it, despite rounding. */
    double due = fmin(seconds, longest) * SQUALL_TICKS_PER_SECOND - world->now.lag;
    double ticks = fmax(0, ceil(due - 1e-4));
    world->running = true;
    world->now.lag = 0;
    for (int64_t left = (int64_t)ticks; left > 0; left--) {
        tick(world, left <= WATCHED_TICKS);
        tell_listener(world);
    }
    world->running = false;
    world->now.lag = ticks - due < 1e-4 ? 0 : ticks - due;
    squall_world_follow_waves(world);
    world->frame_serials[1] = world->journal.latest;
    return SQUALL_OK;
}

squall_status squall_world_update(squall_world *world, double seconds)
{
    int64_t flash_tick = world->now.lightning.flash.tick;
    squall_status status = run(world, seconds, LONGEST_UPDATE_SECONDS);
    if (world->now.lightning.flash.tick != flash_tick)
        world->bolt_frames = 2;
    else if (!status && !world->paused && world->bolt_frames > 0)
        world->bolt_frames--;
    return status;
}

squall_status squall_world_simulate(squall_world *world, double seconds)
{
    if (seconds > LONGEST_SIMULATE_SECONDS)
        return squall_fail(&world->error, SQUALL_BAD_VALUE,
                           "at most a year can be simulated at once, not %g s", seconds);
    world->bolt_frames = 0;
    return run(world, seconds, LONGEST_SIMULATE_SECONDS);
}
