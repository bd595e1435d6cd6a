/* How time passes. The world moves in ticks of 1/60 s whatever the frame rate, and runs just far
 * enough ahead that the frame lies between its last two. */
#include "world/world.h"

static const double longest_update_seconds = 0.25, longest_simulate_seconds = 366 * 86400.0;
static const float nightfall_seconds = 2, sunless_seconds = 4, shelter_seconds = 0.6F;
static const float soaking_seconds = 25, drying_seconds = 240, settling_seconds = 45, melting_seconds = 120;
static const float indoor_loudness = 0.3F, roofed_loudness = 0.6F, underwater_loudness = 0.25F;
/* Nobody sees the rain in the middle of a long simulation, so it falls only for the last so many ticks. */
enum { WATCHED_TICKS = 30 * SQUALL_TICKS_PER_SECOND };

static float chosen_strength(const squall_world *world)
{
    return world->now.showing.intensity / SQUALL_FULL_INTENSITY;
}

static squall_choice choose(squall_world *world)
{
    const squall_overrides *overrides = &world->now.overrides;
    squall_choice choice =
        squall_schedule_at(&world->schedule, &world->now.events, squall_world_game_ms(world));
    if (overrides->weather) {
        choice.weather = overrides->weather;
        choice.source = SQUALL_FROM_HOST;
        choice.intensity = world->zone->weather.intensity;
        choice.occasion = overrides->occasion;
    }
    if (overrides->intensity >= 0)
        choice.intensity = overrides->intensity;
    return choice;
}

static void announce(squall_world *world, const char *type, const squall_weather *weather)
{
    if (weather)
        squall_journal_add(&world->journal, (squall_event){.type = type, .name = weather->heading.name});
}

void squall_world_steer(squall_world *world, float seconds, bool restart)
{
    squall_progress *now = &world->now;
    squall_choice before = now->showing;
    now->showing = choose(world);
    const squall_choice *choice = &now->showing;
    if (!squall_same_weather_event(&before.event, &choice->event)) {
        announce(world, "event_ended", before.event.weather);
        announce(world, "event_started", choice->event.weather);
    }
    if (choice->weather != before.weather || restart) {
        squall_ingredient *chosen = squall_blend_ingredient(&now->blend, choice->weather);
        if (chosen->loudness.value == 0)
            chosen->track =
                (int)(squall_random_stream(now->seed, "tracks", choice->occasion).state % INT32_MAX);
        squall_blend_change(&now->blend, choice->weather, seconds);
    }
    if (choice->weather != before.weather && before.weather)
        announce(world, "effect_changed", choice->weather);
    float ambience =
        now->overrides.intensity >= 0 ? now->overrides.intensity : world->zone->weather.intensity;
    (restart ? squall_fade_to : squall_fade_follow)(&now->blend.strength, chosen_strength(world), seconds);
    squall_fade_follow(&now->blend.ambience_strength, ambience / SQUALL_FULL_INTENSITY, seconds);
}

squall_hearing squall_world_hearing(const squall_world *world)
{
    float outdoors = world->here.outdoors;
    float water = world->here.water ? underwater_loudness : 1;
    float roof = squall_mix(1, roofed_loudness, world->now.shelter.value);
    return (squall_hearing){.night = world->now.night.value,
                            .weather = water * squall_mix(indoor_loudness, roof, outdoors),
                            .ambience = water * squall_mix(1, roof, outdoors),
                            .indoors = outdoors < 0.5F};
}

static squall_pulse_setting pulse_setting(const squall_world *world, bool struck)
{
    return (squall_pulse_setting){
        world->now.showing.weather,          chosen_strength(world), world->is_night, struck,
        squall_world_hearing(world).weather, world->reduced_motion};
}

static void read_gameplay(squall_world *world)
{
    squall_gameplay *gameplay = &world->gameplay;
    squall_pulse_setting setting = pulse_setting(world, false);
    gameplay->count = squall_pulses_effects(&world->now.pulses, &setting, gameplay->effects);
    gameplay->dry_rate = 1;
    gameplay->flames_doused = gameplay->lights_lit = false;
    for (const squall_effect *effect = gameplay->effects; effect < gameplay->effects + gameplay->count;
         effect++) {
        if (squall_same_name(effect->name, "dry_rate"))
            gameplay->dry_rate = effect->value;
        gameplay->flames_doused |= effect->value != 0 && squall_same_name(effect->name, "flames_doused");
        gameplay->lights_lit |= effect->value != 0 && squall_same_name(effect->name, "lights_lit");
    }
}

static bool any_sun_is_up(squall_world *world, int64_t ms)
{
    for (size_t i = 0; i < world->zone->suns.count; i++) {
        const squall_zone_sun *sun = &world->zone->suns.items[i];
        if (sun->intensity * squall_color_luminance(sun->color) != 0 &&
            squall_almanac_sun(&world->almanac, i, ms).up)
            return true;
    }
    return false;
}

void squall_world_follow_hour(squall_world *world, float haste)
{
    squall_progress *now = &world->now;
    int64_t ms = squall_world_game_ms(world);
    world->is_night = squall_almanac_daylight(&world->almanac, ms).daylight < 0.5F;
    squall_pulses_latch(&now->pulses, now->showing.weather, world->is_night);
    read_gameplay(world);
    for (squall_ingredient *item = now->blend.items; item < now->blend.items + now->blend.count; item++)
        squall_fade_follow(&item->latch, item->weather == now->pulses.lingering, haste * nightfall_seconds);
    squall_fade_follow(&now->night, world->is_night, haste * nightfall_seconds);
    squall_fade_follow(&now->lamps, world->is_night || world->gameplay.lights_lit, haste * nightfall_seconds);
    squall_fade_follow(&now->sunless, !any_sun_is_up(world, ms), haste * sunless_seconds);
}

static void advance_fades(squall_progress *now)
{
    squall_overrides *overrides = &now->overrides;
    squall_fade *fades[] = {&now->night,         &now->lamps,           &now->sunless,
                            &now->shelter,       &now->daytime.residue, &overrides->wind[0],
                            &overrides->wind[1], &overrides->wind[2],   &overrides->wind_share};
    for (size_t i = 0; i < SQUALL_COUNT(fades); i++)
        squall_fade_advance(fades[i], SQUALL_TICK_SECONDS);
    squall_blend_advance(&now->blend, SQUALL_TICK_SECONDS);
}

static void work_out_look(squall_world *world)
{
    squall_progress *now = &world->now;
    const squall_fade *wind = now->overrides.wind;
    float held = now->overrides.wind_share.value;
    world->look = squall_blend_look(&now->blend, &world->here.air, now->night.value);
    world->look.wind =
        squall_vec3_mix(world->look.wind, (squall_vec3){wind[0].value, wind[1].value, wind[2].value}, held);
    world->look.gusts *= 1 - held;
    if (now->showing.has_temperature)
        world->look.temperature = now->showing.temperature;
    squall_repertoire_follow(&world->repertoire, &now->blend, now->night.value);
    squall_cast_advance(&world->cast, now->tick, now->night.value);
}

squall_vec3 squall_world_wind(const squall_world *world, const squall_look *look, double seconds)
{
    double own = seconds + (double)(world->now.seed % 1000) * 7.7;
    float gust = (float)(0.55 * sin(own * 0.31) + 0.3 * sin(own * 0.83) + 0.15 * sin(own * 1.93));
    float veer = look->gusts * (float)(0.35 * sin(own * 0.17));
    squall_vec3 across = {-look->wind.z, 0, look->wind.x};
    return squall_vec3_add(squall_vec3_scale(look->wind, 1 + look->gusts * gust),
                           squall_vec3_scale(across, veer));
}

static float wetness_under(const squall_look *look)
{
    return fminf(look->rain * 4, 0.55F + 0.45F * look->rain);
}

static float snow_cover_under(const squall_look *look)
{
    return fminf(look->snow * 4, 0.7F + 0.3F * look->snow);
}

static float approach(float value, float target, float rise_seconds, float fall_seconds)
{
    return squall_clamp(target, value - SQUALL_TICK_SECONDS / fall_seconds,
                        value + SQUALL_TICK_SECONDS / rise_seconds);
}

static void leave_marks(squall_marks *marks, const squall_look *look, float dry_rate)
{
    bool thawing = look->temperature > 0 && look->snow == 0 && marks->snow_cover > 0;
    float wet = fmaxf(wetness_under(look), thawing ? 0.5F : 0);
    marks->wetness = approach(marks->wetness, wet, soaking_seconds, drying_seconds / fmaxf(dry_rate, 0.01F));
    marks->snow_cover = approach(marks->snow_cover, snow_cover_under(look), settling_seconds,
                                 thawing ? melting_seconds / (1 + look->rain) : INFINITY);
    marks->cloud_drift[0] += (double)look->wind.x * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
    marks->cloud_drift[1] += (double)look->wind.z * SQUALL_CLOUD_WIND / SQUALL_TICKS_PER_SECOND;
}

/* The weather's lightning once its clouds have gathered, or failing that an ambience's. */
static squall_storm present_storm(const squall_world *world)
{
    const squall_progress *now = &world->now;
    squall_storm storm = {now->showing.weather,
                          false,
                          chosen_strength(world),
                          now->camera,
                          sqrtf(squall_world_hearing(world).weather),
                          world->reduced_motion};
    for (const squall_ingredient *item = now->blend.items; item < now->blend.items + now->blend.count;
         item++) {
        const squall_weather *weather = item->weather;
        bool chosen = weather == now->showing.weather && item->weight.value > 0.5F;
        float strength = chosen ? chosen_strength(world) : now->blend.ambience_strength.target;
        if (weather->has_lightning && (chosen || (item->ambience.value > 0.5F && !storm.active)) &&
            strength >= weather->lightning.min_intensity / SQUALL_FULL_INTENSITY) {
            storm.weather = weather;
            storm.strength = strength;
            storm.active = true;
        }
    }
    return storm;
}

static squall_air air_of(const squall_world *world, bool watched)
{
    const squall_progress *now = &world->now;
    return (squall_air){.cover = world->cover,
                        .has_camera = now->has_camera && watched,
                        .camera = now->camera,
                        .facing = squall_direction(now->heading, now->pitch),
                        .wind = squall_world_wind(world, &world->look, squall_seconds_in(now->tick)),
                        .density = world->budget.value * (world->reduced_motion ? 0.5F : 1),
                        .quality = world->quality,
                        .flames_doused = world->gameplay.flames_doused,
                        .indoors = world->here.outdoors < 0.5F,
                        .seconds = squall_seconds_in(now->tick)};
}

void squall_world_settle(squall_world *world)
{
    if (!world->unsettled)
        return;
    squall_air air = air_of(world, true);
    squall_particles_settle(world->particles, &air);
    world->unsettled = false;
}

static void tick(squall_world *world, bool watched)
{
    squall_progress *now = &world->now;
    if (watched || !now->tick)
        squall_world_settle(world);
    world->journal.seconds = squall_seconds_in(++now->tick);
    if (now->tick == 1)
        announce(world, "effect_loaded", now->showing.weather);

    squall_world_steer(world, SQUALL_WEATHER_CHANGE_SECONDS, false);
    squall_world_follow_hour(world, 1);
    advance_fades(now);
    world->earlier_look = world->look;
    work_out_look(world);
    leave_marks(&now->marks, &world->look, world->gameplay.dry_rate);

    squall_storm storm = present_storm(world);
    squall_pulse_setting setting =
        pulse_setting(world, squall_lightning_advance(&now->lightning, &storm, now->tick, &world->journal));
    squall_pulses_advance(&now->pulses, &setting, now->tick, &world->journal);
    squall_hearing hearing = squall_world_hearing(world);
    squall_soundscape_advance(&now->blend, &hearing, now->seed, now->tick, &world->journal);
    if (now->has_camera)
        squall_fixtures_advance(&world->fixtures, now->camera, now->night.value, &world->journal);

    squall_air air = air_of(world, watched);
    squall_particles_advance(world->particles, &air, SQUALL_TICK_SECONDS);
    world->unsettled |= !watched;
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
    world->frame_serials[1] = world->journal.latest;
    return SQUALL_OK;
}

squall_status squall_world_update(squall_world *world, double seconds)
{
    int64_t flash_tick = world->now.lightning.flash.tick;
    squall_status status = run(world, seconds, longest_update_seconds);
    if (world->now.lightning.flash.tick != flash_tick)
        world->bolt_frames = 2;
    else if (!status && !world->paused && world->bolt_frames > 0)
        world->bolt_frames--;
    return status;
}

squall_status squall_world_simulate(squall_world *world, double seconds)
{
    if (seconds > longest_simulate_seconds)
        return squall_fail(&world->error, SQUALL_BAD_VALUE,
                           "at most a year can be simulated at once, not %g s", seconds);
    world->bolt_frames = 0;
    return run(world, seconds, longest_simulate_seconds);
}

void squall_world_refresh(squall_world *world)
{
    squall_world_follow_hour(world, 1);
    work_out_look(world);
    world->earlier_look = world->look;
}

void squall_world_look_around(squall_world *world)
{
    squall_progress *now = &world->now;
    float haste = now->tick && !world->paused ? 1 : 0;
    world->here = squall_surroundings_at(world->zone, &world->areas, now->camera);
    squall_fade_follow(&now->shelter, world->here.sheltered, haste * shelter_seconds);
    squall_surroundings_aim_ambience(world->zone, now->camera, &now->blend, haste * SQUALL_LOOP_FADE_SECONDS);
    if (haste == 0)
        squall_world_refresh(world);
}

void squall_world_open(squall_world *world)
{
    squall_progress *now = &world->now;
    for (squall_ingredient *item = now->blend.items; item < now->blend.items + now->blend.count; item++)
        squall_fade_to(&item->loudness, item->weight.value, 0);
    squall_world_follow_hour(world, 0);
    squall_world_refresh(world);
    now->marks.wetness = wetness_under(&world->look);
    now->marks.snow_cover = snow_cover_under(&world->look);
    squall_random random = squall_random_stream(now->seed, "clouds", 0);
    for (size_t i = 0; i < 2; i++)
        now->marks.cloud_drift[i] = squall_random_between(&random, 0, 50000);
}
