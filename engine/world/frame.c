/* Builds the frame: the blend and the hour, turned into what is drawn and heard. Its lists live in a
 * store that is sized ahead, so that building one allocates nothing. */
#include "world/world.h"

static const float night_fog = 0.12F; /* The share of its colour, as sRGB, that fog keeps at night. */
static const float night_water = 0.15F;
static const float underwater_near = 0.5F;
static const float roof_muffle = 0.6F;
enum { MOST_EMITTER_LIGHTS = 1024 };

typedef struct sun_store {
    squall_sun sun;
    squall_flare_element elements[SQUALL_MAX_FLARE_ELEMENTS];
    const squall_flare_element *element_list[SQUALL_MAX_FLARE_ELEMENTS];
} sun_store;

typedef struct squall_frame_store {
    squall_frame frame;
    sun_store *suns;
    const squall_sun *sun_list[SQUALL_MAX_SUNS];
    squall_light *lights;
    const squall_light **light_list;
    squall_loop *loops;
    const squall_loop **loop_list;
    squall_water *waters;
    const squall_water **water_list;
    size_t water_capacity, water_list_capacity;
    const squall_effect *effect_list[2 * SQUALL_MAX_EFFECTS];
    const squall_event *event_list[SQUALL_JOURNAL_EVENTS];
} frame_store;

/* The instant that the frame shows. */
typedef struct instant {
    double tick, seconds;
    int64_t ms;
    squall_look look;
    squall_daylight light;
    squall_shown_hour shown;
    squall_color dimming; /* What the weather multiplies every light by. */
} instant;

bool squall_world_reserve_frame(squall_world *world, size_t extra)
{
    const squall_zone *zone = world->zone;
    squall_arena *arena = &world->library.arena;
    if (!world->store) {
        frame_store *made = squall_arena_alloc(arena, 1, sizeof *made);
        if (!made)
            return false;
        made->suns = squall_arena_alloc(arena, zone->suns.count, sizeof *made->suns);
        made->lights = squall_arena_alloc(arena, zone->lights.count, sizeof *made->lights);
        made->light_list =
            squall_arena_alloc(arena, zone->lights.count + MOST_EMITTER_LIGHTS, sizeof(void *));
        made->loops =
            squall_arena_alloc(arena, zone->sounds.count + SQUALL_MAX_WEATHER_LOOPS, sizeof *made->loops);
        made->loop_list =
            squall_arena_alloc(arena, zone->sounds.count + SQUALL_MAX_WEATHER_LOOPS, sizeof(void *));
        if (arena->failed)
            return false;
        world->store = made;
    }
    frame_store *store = world->store;
    size_t waters = world->areas.water_count + extra;
    return squall_reserve(&world->host, &store->waters, &store->water_capacity, waters,
                          sizeof *store->waters) &&
           squall_reserve(&world->host, &store->water_list, &store->water_list_capacity, waters,
                          sizeof(void *));
}

void squall_world_free_frame(squall_world *world)
{
    if (!world->store)
        return;
    squall_free(&world->host, world->store->waters);
    squall_free(&world->host, world->store->water_list);
}

/* Multiplies a colour as a paint program would. */
static squall_color darkened(squall_color color, float by)
{
    return by == 1 ? color : squall_color_from_srgb(squall_color_scale(squall_color_to_srgb(color), by));
}

static squall_sphere sphere_of(const squall_asset *asset)
{
    if (!asset->name)
        return (squall_sphere){.source = SQUALL_SPHERE_NONE};
    if (squall_same_name(asset->name, "procedural"))
        return (squall_sphere){.source = SQUALL_SPHERE_PROCEDURAL};
    return (squall_sphere){SQUALL_SPHERE_PICTURE, squall_asset_media(asset)};
}

static void show_sky(squall_world *world, const instant *at, squall_frame *frame)
{
    const squall_zone_sky *sky = &world->zone->sky;
    const squall_look *look = &at->look;
    frame->sky = (squall_sky){.day = at->shown.daylight * (1 - look->hidden),
                              .stars = (1 - at->shown.daylight) * (1 - look->hidden),
                              .clouds = look->clouds,
                              .storm = look->clouds > 0 ? fminf(1, look->storm / look->clouds) : 0,
                              .cloud_turn = (float)squall_wrap(sky->cloud_turn * at->seconds, 360),
                              .day_sphere = sphere_of(&sky->day),
                              .star_sphere = sphere_of(&sky->stars),
                              .cloud_sphere = sphere_of(&sky->clouds),
                              .storm_sphere = sphere_of(&sky->storm_clouds)};
    double behind = SQUALL_CLOUD_WIND * world->now.lag / SQUALL_TICKS_PER_SECOND;
    frame->sky.cloud_drift[0] = world->now.marks.cloud_drift[0] - world->look.wind.x * behind;
    frame->sky.cloud_drift[1] = world->now.marks.cloud_drift[1] - world->look.wind.z * behind;
    squall_almanac_star_turn(&world->almanac, at->ms, frame->sky.star_turn);
    for (size_t i = 0; i < SQUALL_LAYER_LIMIT; i++)
        frame->layers[i] = look->layers[i];
}

static squall_fog fog_of(const squall_world *world, const instant *at)
{
    const squall_zone_water *water = world->here.water;
    const squall_zone_fog *zone = &world->zone->fog;
    float hour = squall_mix(night_fog, 1, at->shown.daylight);
    if (water)
        return (squall_fog){.near = fminf(underwater_near, water->fog_far / 2),
                            .far = water->fog_far,
                            .color = darkened(water->fog_color, hour),
                            .murk = 1};
    return (squall_fog){.near = at->look.fog.near,
                        .far = at->look.fog.far,
                        .color = darkened(at->look.fog.color, hour * at->look.brightness),
                        .murk = fmaxf(at->look.murk, 1 - world->here.outdoors),
                        .mist = fmaxf(at->look.mist, zone->mist * at->shown.mist) * world->here.outdoors,
                        .mist_top = zone->mist_top};
}

static void show_flare(const squall_zone_sun *described, sun_store *store)
{
    size_t count = described->flares ? described->flare_elements.count : 0;
    for (size_t i = 0; i < count; i++) {
        const squall_zone_flare *element = &described->flare_elements.items[i];
        float spread = count > 1 ? 2 * (float)i / (float)(count - 1) : 0;
        store->elements[i] =
            (squall_flare_element){squall_asset_media(&element->texture), element->size,
                                   element->has_offset ? element->offset : spread, element->color};
        store->element_list[i] = &store->elements[i];
    }
    store->sun.flare_elements = store->element_list;
    store->sun.flare_element_count = count;
}

static const squall_sun *show_sun(squall_world *world, const instant *at, size_t index)
{
    const squall_zone_sun *described = &world->zone->suns.items[index];
    squall_sun_place place = squall_almanac_sun(&world->almanac, index, at->ms);
    squall_sunshine shine =
        squall_daytime_sunshine(&world->now.daytime, world->zone, index, place, at->light);
    size_t phases = described->phase_textures.count;
    const squall_asset *picture =
        phases ? &described->phase_textures.items[(size_t)(place.phase * (float)phases) % phases].texture
               : &described->texture;
    float alpha = 1 - at->look.hidden;
    float flare =
        at->look.sun * fminf(1, at->look.brightness) * squall_smoothstep(-1, 2, shine.bearing.elevation);
    sun_store *store = &world->store->suns[index];
    store->sun = (squall_sun){
        .name = described->name,
        .moon = described->moon,
        .visible = place.up && alpha > 0,
        .alpha = alpha,
        .azimuth = place.bearing.azimuth,
        .elevation = place.bearing.elevation,
        .direction = squall_direction(shine.bearing.azimuth, shine.bearing.elevation),
        .size = described->size,
        .color = described->color,
        .intensity = described->intensity,
        .light = squall_color_scale(squall_color_multiply(shine.light, at->dimming),
                                    at->look.sun * world->here.outdoors),
        .phase = place.phase,
        .picture = squall_asset_media(picture),
        .picture_has_phase = phases > 0,
        .flare = described->flares && !world->here.water ? flare : 0,
    };
    show_flare(described, store);
    return &store->sun;
}

/* Red, green and blue follow sines of different rates, from phases that the seed picks. */
static squall_color shimmer_of(const squall_world *world, const instant *at)
{
    static const double rates[] = {0.71, 0.47, 0.29};
    squall_random random = squall_random_stream(world->now.seed, "shimmer", 0);
    float channels[3];
    for (size_t i = 0; i < 3; i++) {
        double angle = at->seconds * rates[i] + squall_random_between(&random, 0, 2 * SQUALL_PI);
        channels[i] = at->look.shimmer * (float)(0.7 + 0.3 * sin(angle));
    }
    return squall_color_from_srgb((squall_color){channels[0], channels[1], channels[2]});
}

static squall_color not_negative(squall_color color)
{
    return (squall_color){fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)};
}

static void show_light(const squall_world *world, const instant *at, squall_frame *frame)
{
    static const squall_color white = {1, 1, 1};
    const squall_zone_light *light = &world->zone->light;
    float daylight = at->shown.daylight;
    float outdoors = world->here.outdoors;
    squall_color offset =
        squall_color_add(shimmer_of(world, at), squall_pulses_lighting(&world->now.pulses, at->tick));
    squall_color sky = squall_color_multiply(light->ambient, at->dimming);
    frame->ambient = not_negative(squall_color_add(
        squall_color_multiply(sky, squall_color_mix(light->night, white, daylight)), offset));
    squall_color room = squall_color_mix(light->ambient, sky, outdoors);
    frame->ambient_indoors = not_negative(squall_color_add(
        squall_color_multiply(room, squall_color_mix(light->indoors_at_night, white, daylight)), offset));

    float sunlit = (1 - world->now.sunless.value) * (1 - at->look.hidden) * outdoors;
    squall_color strength = squall_color_mix(white, squall_color_scale(at->dimming, daylight), outdoors);
    frame->default_light = squall_color_scale(squall_color_multiply(light->sunless.color, strength),
                                              light->sunless.intensity * (1 - sunlit));
    frame->default_direction = squall_direction(light->sunless.azimuth, light->sunless.elevation);
    frame->brightness = at->look.brightness;
    frame->lamps_lit = daylight < 0.5F || world->gameplay.lights_lit;
    if (!world->reduced_motion) {
        frame->flash = squall_lightning_flash(&world->now.lightning, at->tick);
        frame->bolt = squall_lightning_bolt(&world->now.lightning, at->tick, world->bolt_frames > 0);
    }
}

static void list_lights(const squall_world *world, const instant *at, float lag, squall_frame *frame)
{
    frame_store *store = world->store;
    frame->lights = store->light_list;
    for (size_t i = 0; i < world->zone->lights.count; i++)
        if (squall_fixtures_light(&world->fixtures, i, at->seconds, world->now.lamps.value,
                                  &store->lights[i]))
            store->light_list[frame->light_count++] = &store->lights[i];
    size_t count = 0;
    const squall_light *const *following = squall_particles_lights(world->particles, lag, &count);
    for (size_t i = 0; i < count && i < MOST_EMITTER_LIGHTS; i++)
        store->light_list[frame->light_count++] = following[i];
}

static void list_waters(const squall_world *world, const instant *at, squall_frame *frame)
{
    frame_store *store = world->store;
    float hour = squall_mix(night_water, 1, at->shown.daylight);
    frame->waters = store->water_list;
    for (size_t i = 0; frame->water_count < world->areas.water_count; i++) {
        const squall_zone_water *look = world->areas.tags[i].look;
        const squall_cover_rectangle *rectangle = &world->areas.rectangles[i];
        if (!look)
            continue;
        store->waters[frame->water_count] = (squall_water){
            .position = rectangle->centre,
            .size = {rectangle->size[0], rectangle->size[1]},
            .depth = look->has_depth ? look->depth : INFINITY,
            .color = darkened(look->color, hour),
            .fog_color = darkened(look->fog_color, hour),
            .fog_far = look->fog_far,
            .opacity = look->opacity,
            .picture = squall_asset_media(&look->texture),
            .tile = look->tile,
            .scroll = {(float)squall_wrap(look->scroll[0] * at->seconds, 1),
                       (float)squall_wrap(look->scroll[1] * at->seconds, 1)},
        };
        store->water_list[frame->water_count] = &store->waters[frame->water_count];
        frame->water_count++;
    }
}

static void list_sounds(const squall_world *world, const instant *at, squall_frame *frame)
{
    frame_store *store = world->store;
    squall_hearing hearing = squall_world_hearing(world);
    size_t count = squall_soundscape_loops(&world->now.blend, &hearing, store->loops);
    for (size_t i = 0; world->now.has_camera && i < world->zone->sounds.count; i++)
        count +=
            squall_fixtures_loop(&world->fixtures, i, world->now.camera, hearing.night, &store->loops[count]);
    for (size_t i = 0; i < count; i++)
        store->loop_list[i] = &store->loops[i];
    frame->loops = store->loop_list;
    frame->loop_count = count;
    frame->muffle = world->here.water ? 1 : roof_muffle * world->now.shelter.value;
    frame->reverb = fmaxf(world->here.reverb, at->look.reverb);
}

static void list_happenings(const squall_world *world, squall_frame *frame)
{
    frame_store *store = world->store;
    frame->effects = store->effect_list;
    for (; frame->effect_count < world->gameplay.count; frame->effect_count++)
        store->effect_list[frame->effect_count] = &world->gameplay.effects[frame->effect_count];
    frame->events = store->event_list;
    for (uint64_t seen = world->frame_serials[0]; seen < world->frame_serials[1];)
        store->event_list[frame->event_count++] = squall_journal_next(&world->journal, &seen);
}

static instant present_instant(squall_world *world)
{
    const squall_progress *now = &world->now;
    instant at = {.tick = squall_world_frame_tick(world)};
    at.seconds = at.tick / SQUALL_TICKS_PER_SECOND;
    at.ms = squall_clock_at(&now->clock, fmax(at.tick, (double)now->clock.set_tick));
    at.look = squall_look_between(&world->earlier_look, &world->look, (float)(1 - now->lag));
    at.light = squall_almanac_daylight(&world->almanac, at.ms);
    at.shown = squall_daytime_hour(&now->daytime, at.light);
    at.dimming = squall_color_scale(at.look.tint, squall_linear_from_srgb(at.look.brightness));
    return at;
}

const squall_frame *squall_world_frame(squall_world *world)
{
    squall_world_settle(world);
    const squall_progress *now = &world->now;
    const instant at = present_instant(world);
    const squall_weather *event = now->showing.event.weather;
    squall_frame *frame = &world->store->frame;
    *frame = (squall_frame){
        .seconds = at.seconds,
        .paused = world->paused,
        .reduced_motion = world->reduced_motion,
        .outdoors = world->here.outdoors >= 0.5F,
        .clock = squall_calendar_date(&world->zone->calendar, at.ms),
        .daylight = at.light.daylight,
        .dusk = at.light.dusk,
        .weather = now->showing.weather->heading.name,
        .intensity = now->showing.intensity,
        .temperature = now->showing.has_temperature ? now->showing.temperature : at.look.temperature,
        .wind = squall_world_wind(world, &at.look, at.seconds),
        .rain = at.look.rain,
        .snow = at.look.snow,
        .wetness = now->marks.wetness,
        .snow_cover = now->marks.snow_cover,
        .event = event ? event->heading.name : NULL,
        .event_severity = now->showing.event.severity,
        .fog = fog_of(world, &at),
        .camera = {now->has_camera, now->camera, now->heading, now->pitch, world->here.water != NULL,
                   world->here.sheltered, now->shelter.value},
        .suns = world->store->sun_list,
        .sun_count = world->zone->suns.count,
    };
    for (size_t i = 0; i < frame->sun_count; i++)
        world->store->sun_list[i] = show_sun(world, &at, i);
    float lag = (float)now->lag * SQUALL_TICK_SECONDS;
    frame->batches = squall_particles_batches(world->particles, lag, &frame->batch_count);
    show_sky(world, &at, frame);
    show_light(world, &at, frame);
    list_lights(world, &at, lag, frame);
    list_waters(world, &at, frame);
    list_sounds(world, &at, frame);
    list_happenings(world, frame);
    return frame;
}
