/* Transitions: the weather that is picked and the hour each set
 * fades going. Ticks call these, and so does whatever changes the world between two ticks. */
#include "sim/world.h"

static const float HELD_INTENSITY = 5; /* Of a weather that the host holds, until it says otherwise. */
static const float NIGHTFALL_SECONDS = 2, SUNLESS_SECONDS = 4;
static const float INDOOR_LOUDNESS = 0.3F, ROOFED_LOUDNESS = 0.6F, UNDERWATER_LOUDNESS = 0.25F;

squall_weather_choice squall_world_choice_at(squall_world *world, int64_t ms)
{
    const squall_overrides *overrides = &world->now.overrides;
    squall_weather_choice choice = squall_schedule_at(&world->schedule, &world->now.events, ms);
    if (overrides->weather) {
        choice.weather = overrides->weather;
        choice.source = SQUALL_FROM_HOST;
        choice.intensity = HELD_INTENSITY;
        choice.occasion = overrides->occasion;
    }
    if (overrides->intensity >= 0 && choice.source != SQUALL_FROM_EVENT)
        choice.intensity = overrides->intensity;
    return choice;
}

void squall_world_follow_choice(squall_world *world, squall_weather_change change)
{
    squall_saved_state *now = &world->now;
    squall_weather_choice before = now->choice;
    now->choice = squall_world_choice_at(world, squall_world_game_ms(world));
    const squall_weather_choice *choice = &now->choice;
    if (!squall_same_weather_event(&before.event, &choice->event)) {
        squall_world_announce(world, "event_ended", before.event.weather);
        squall_world_announce(world, "event_started", choice->event.weather);
    }
    squall_weather_follow_choice(now, world->zone, world->cloud_wind, change);
    if (choice->weather != before.weather && before.weather)
        squall_world_announce(world, "effect_changed", choice->weather);
    float ambience =
        now->overrides.intensity >= 0 ? now->overrides.intensity : world->zone->weather.intensity;
    squall_fade_follow(&now->blend.ambience_strength, ambience / SQUALL_FULL_INTENSITY, change.seconds);
    squall_accumulation_expose(&now->surface.accumulation,
                               squall_world_exposure(world, choice, world->is_night), change.seconds,
                               change.restart);
}

void squall_world_follow_schedule(squall_world *world, float seconds, bool restart)
{
    squall_world_follow_choice(world, (squall_weather_change){seconds, restart, false});
}

squall_shown_weather squall_world_local_weather(const squall_world *world, const squall_world_camera *camera)
{
    const squall_fronts *fronts = &world->now.field.fronts;
    const squall_shown_weather *prevailing = &camera->local.prevailing;
    bool sweeping = fronts->count && fronts->items[fronts->count - 1].sweeps;
    if (prevailing->weather && (prevailing->in_cell || sweeping))
        return *prevailing;
    return (squall_shown_weather){world->now.choice.weather, squall_world_strength(world), false};
}

squall_hearing squall_world_hearing(const squall_world *world, const squall_world_camera *camera)
{
    float outdoors = camera->here.outdoors;
    float water = camera->here.water ? UNDERWATER_LOUDNESS : 1;
    float roof = squall_mix(1, ROOFED_LOUDNESS, camera->place.shelter.value);
    return (squall_hearing){.night = world->now.night.value,
                            .weather = water * squall_mix(INDOOR_LOUDNESS, roof, outdoors),
                            .ambience = water * squall_mix(1, roof, outdoors),
                            .indoors = outdoors < 0.5F,
                            .earshot = {{[SQUALL_ANY_SURFACE] = 1}}};
}

static void read_gameplay(const squall_pulses *pulses, squall_shown_weather shown, bool night,
                          squall_gameplay *gameplay)
{
    gameplay->count = squall_pulses_effects(pulses, shown.weather, shown.strength, night, gameplay->effects);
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

void squall_camera_follow_gameplay(const squall_world *world, squall_world_camera *camera)
{
    read_gameplay(&world->now.pulses, squall_world_local_weather(world, camera), world->is_night,
                  &camera->gameplay);
}

squall_exposure squall_world_exposure(const squall_world *world, const squall_weather_choice *choice,
                                      bool night)
{
    float strength = choice->intensity / SQUALL_FULL_INTENSITY;
    squall_gameplay gameplay;
    read_gameplay(&world->now.pulses, (squall_shown_weather){choice->weather, strength, false}, night,
                  &gameplay);
    return (squall_exposure){squall_weather_fall(choice->weather, SQUALL_RAIN, strength),
                             squall_weather_fall(choice->weather, SQUALL_SNOW, strength),
                             squall_weather_choice_temperature(choice), gameplay.dry_rate,
                             squall_snow_below(world->zone)};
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

void squall_world_follow_hour(squall_world *world, float fade_scale)
{
    squall_saved_state *now = &world->now;
    int64_t ms = squall_world_game_ms(world);
    world->is_night = squall_almanac_daylight(&world->almanac, ms).daylight < 0.5F;
    if (!world->is_night)
        now->pulses.lingering = squall_world_local_weather(world, &world->camera).weather;
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        squall_camera_follow_gameplay(world, camera);
    for (squall_blend_entry *item = now->blend.items; item < now->blend.items + now->blend.count; item++)
        squall_fade_follow(&item->latch, item->weather == now->pulses.lingering,
                           fade_scale * NIGHTFALL_SECONDS);
    squall_fade_follow(&now->night, world->is_night, fade_scale * NIGHTFALL_SECONDS);
    squall_fade_follow(&now->lamps, world->is_night || world->camera.gameplay.lights_lit,
                       fade_scale * NIGHTFALL_SECONDS);
    squall_fade_follow(&now->sunless, !any_sun_is_up(world, ms), fade_scale * SUNLESS_SECONDS);
}

void squall_world_follow_waves(squall_world *world)
{
    squall_areas *areas = &world->areas;
    areas->wind = squall_vec3_scale(world->cloud_wind, world->zone->outdoors ? 1 / SQUALL_CLOUD_WIND : 0);
    areas->seconds = ((double)world->now.tick - world->now.lag) / SQUALL_TICKS_PER_SECOND;
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        if (camera->over_water)
            camera->here.water = squall_areas_water_at(areas, camera->place.position);
}

void squall_world_evaluate_blend(squall_world *world)
{
    squall_saved_state *now = &world->now;
    squall_weather_view_of(&world->view, world->zone, now);
    world->cloud_wind = squall_cloud_wind(&world->view);
    squall_world_follow_waves(world);
    world->sampled.current = false;
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        squall_camera_follow_weather(world, camera);
    squall_centers_follow(&world->centers, &world->view, world->cover);
    squall_actors_advance(&world->actors, now->tick, now->night.value);
}

squall_gusts squall_world_gusts(const squall_world *world, float strength, double lag)
{
    const squall_field_state *field = &world->now.field;
    const double drift[] = {field->drift[0] - field->skipped_drift[0],
                            field->drift[1] - field->skipped_drift[1]};
    squall_vec3 wind = squall_vec3_scale(world->cloud_wind, 1 / SQUALL_CLOUD_WIND);
    return squall_gusts_after(strength, drift[0] / SQUALL_CLOUD_WIND - wind.x * lag,
                              drift[1] / SQUALL_CLOUD_WIND - wind.z * lag,
                              squall_seconds_in(world->now.tick) - lag);
}

void squall_world_refresh(squall_world *world)
{
    /* The first finds the weather at the camera, and the second shows what the hour makes of it. */
    squall_world_evaluate_blend(world);
    squall_world_follow_hour(world, 1);
    squall_world_evaluate_blend(world);
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        camera->earlier_conditions = camera->conditions;
}

void squall_world_open(squall_world *world)
{
    squall_saved_state *now = &world->now;
    squall_world_follow_hour(world, 0);
    squall_world_refresh(world);
    now->surface = (squall_surface_weather){.accumulation = squall_accumulation_under(
                                                squall_world_exposure(world, &now->choice, world->is_night))};
    squall_surface_weather_follow(&now->surface, &world->view, &now->field.cells, now->seed, 0);
    for (squall_world_camera *camera = &world->camera; camera; camera = camera->next)
        squall_blend_settle_loudness(camera->blend);
}
