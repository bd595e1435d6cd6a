/* The frame's sky, fog, suns and light: the hour as the weather lets it through. */
#include "sim/world.h"

static const float NIGHT_FOG = 0.12F; /* The share of its colour, as sRGB, that fog keeps at night. */
static const float UNDERWATER_NEAR = 0.5F;

static squall_sphere sphere_of(const squall_asset *asset)
{
    if (!asset->name)
        return (squall_sphere){.source = SQUALL_SPHERE_NONE};
    if (squall_sphere_is_procedural(asset))
        return (squall_sphere){.source = SQUALL_SPHERE_PROCEDURAL};
    return (squall_sphere){SQUALL_SPHERE_PICTURE, squall_asset_media(asset)};
}

static void show_spheres(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    const squall_zone_sky *sky = &world->zone->sky;
    const squall_conditions *conditions = &at->conditions;
    frame->sky =
        (squall_sky){.day = at->shown.daylight * (1 - conditions->local.hidden),
                     .stars = (1 - at->shown.daylight) * (1 - conditions->local.hidden),
                     .clouds = conditions->clouds,
                     .storm = conditions->clouds > 0 ? fminf(1, conditions->storm / conditions->clouds) : 0,
                     .cloud_turn = (float)squall_wrap(sky->cloud_turn * at->seconds, 360),
                     .day_sphere = sphere_of(&sky->day),
                     .star_sphere = sphere_of(&sky->stars),
                     .cloud_sphere = sphere_of(&sky->clouds),
                     .storm_sphere = sphere_of(&sky->storm_clouds)};
    frame->extra_haze = sky->haze - 1;
    squall_almanac_star_turn(&world->almanac, at->ms, frame->sky.star_turn);
    for (size_t i = 0; i < SQUALL_LAYER_LIMIT; i++)
        frame->layers[i] = conditions->layers[i];
}

squall_fog_hour squall_world_fog_hour(squall_world *world)
{
    int64_t ms = squall_world_game_ms(world);
    const squall_daytime *daytime = &world->now.daytime;
    float daylight = squall_daytime_hour(daytime, squall_almanac_daylight(&world->almanac, ms)).daylight;
    return (squall_fog_hour){squall_daytime_day_share(daytime, ms), squall_mix(NIGHT_FOG, 1, daylight)};
}

static squall_fog air_fog_of(const squall_world *world, const squall_instant *at)
{
    const squall_zone_fog *zone = &world->zone->fog;
    float hour = squall_mix(NIGHT_FOG, 1, at->shown.daylight);
    return (squall_fog){
        .near = at->conditions.fog.near,
        .far = at->conditions.fog.far,
        .color = squall_color_darken(at->conditions.fog.color, hour * at->conditions.local.brightness),
        .murk = fmaxf(at->conditions.murk, 1 - at->camera->here.outdoors),
        .mist = fmaxf(at->conditions.mist, zone->mist * at->shown.mist) * at->camera->here.outdoors,
        .mist_top = zone->mist_top};
}

static squall_fog water_fog_of(const squall_zone_water *water, const squall_instant *at)
{
    return (squall_fog){
        .near = fminf(UNDERWATER_NEAR, water->fog_far / 2),
        .far = water->fog_far,
        .color = squall_color_darken(water->fog_color, squall_mix(NIGHT_FOG, 1, at->shown.daylight)),
        .murk = 1};
}

static void show_flare(const squall_zone_sun *described, squall_sun_store *store)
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

static const squall_sun *show_sun(squall_world *world, const squall_instant *at, size_t index)
{
    const squall_zone_sun *described = &world->zone->suns.items[index];
    squall_sun_place place = squall_almanac_sun(&world->almanac, index, at->ms);
    squall_sunshine shine =
        squall_daytime_sunshine(&world->now.daytime, world->zone, index, place, at->light);
    size_t phases = described->phase_textures.count;
    const squall_asset *picture =
        phases ? &described->phase_textures.items[(size_t)(place.phase * (float)phases) % phases].texture
               : &described->texture;
    float alpha = 1 - at->conditions.local.hidden;
    float flare = at->conditions.local.sun * fminf(1, at->conditions.local.brightness) *
                  squall_smoothstep(-1, 2, shine.bearing.elevation) * (1 - place.eclipse.share);
    squall_sun_store *store = &at->camera->store.suns[index];
    store->sun = (squall_sun){
        .name = described->name,
        .moon = described->moon,
        .visible = place.up && alpha > 0,
        .alpha = alpha * (1 - place.lost_in_sun),
        .azimuth = place.bearing.azimuth,
        .elevation = place.bearing.elevation,
        .direction = squall_direction(shine.bearing.azimuth, shine.bearing.elevation),
        .size = described->size,
        .color = described->color,
        .intensity = described->intensity,
        .light = squall_color_scale(squall_color_multiply(shine.light, at->dimming),
                                    at->conditions.zone.sun * at->camera->here.outdoors),
        .phase = place.phase,
        .picture = squall_asset_media(picture),
        .picture_has_phase = phases > 0,
        .flare = described->flares && !at->camera->here.water ? flare : 0,
        .lit_side = place.lit_side,
        .top_side = place.top_side,
        .eclipse = place.eclipse,
    };
    show_flare(described, store);
    return &store->sun;
}

/* Red, green and blue follow sines of different rates, from phases that the seed picks. */
static squall_color shimmer_of(const squall_world *world, const squall_instant *at)
{
    static const double rates[] = {0.71, 0.47, 0.29};
    squall_random random = squall_random_stream(world->now.seed, "shimmer", 0);
    float channels[3];
    for (size_t i = 0; i < 3; i++) {
        double angle = at->seconds * rates[i] + squall_random_between(&random, 0, 2 * SQUALL_PI);
        channels[i] = at->conditions.zone.shimmer * (float)(0.7 + 0.3 * sin(angle));
    }
    return squall_color_from_srgb((squall_color){channels[0], channels[1], channels[2]});
}

static squall_color not_negative(squall_color color)
{
    return (squall_color){fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0)};
}

static void show_light(const squall_world *world, const squall_instant *at, squall_frame *frame)
{
    static const squall_color white = {1, 1, 1};
    const squall_zone_light *light = &world->zone->light;
    float daylight = at->shown.daylight;
    float outdoors = at->camera->here.outdoors;
    const squall_pulses *pulses = &world->now.pulses;
    squall_color offset = squall_color_add(
        shimmer_of(world, at), squall_color_mix(pulses->light, pulses->earlier_light, (float)world->now.lag));
    squall_color noon = squall_hourly_color(&light->ambient, 0.5F);
    squall_color sky = light->ambient.count > 1
                           ? squall_hourly_color(&light->ambient, at->day_share)
                           : squall_color_multiply(noon, squall_color_mix(light->night, white, daylight));
    frame->ambient = not_negative(squall_color_add(squall_color_multiply(sky, at->dimming), offset));
    squall_color room = squall_color_mix(noon, squall_color_multiply(noon, at->dimming), outdoors);
    frame->ambient_indoors = not_negative(squall_color_add(
        squall_color_multiply(room, squall_color_mix(light->indoors_at_night, white, daylight)), offset));

    float sunlit = (1 - world->now.sunless.value) * (1 - at->conditions.zone.hidden) * outdoors;
    squall_color strength = squall_color_mix(white, squall_color_scale(at->dimming, daylight), outdoors);
    frame->default_light = squall_color_scale(squall_color_multiply(light->sunless.color, strength),
                                              light->sunless.intensity * (1 - sunlit));
    frame->default_direction = squall_direction(light->sunless.azimuth, light->sunless.elevation);
    frame->brightness = at->conditions.local.brightness;
    frame->lamps_lit = daylight < 0.5F || world->camera.gameplay.lights_lit;
    if (!world->reduced_motion && !world->now.lightning.flash.hidden) {
        frame->flash = squall_lightning_flash(&world->now.lightning, at->tick) *
                       squall_world_flash_share(world, at->camera);
        frame->bolt = squall_lightning_bolt(&world->now.lightning, at->tick, world->bolt_frames > 0);
    }
}

static void show_field(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    const squall_saved_state *now = &world->now;
    float ago = (float)now->lag * SQUALL_TICK_SECONDS;
    squall_field_context context = {.ago = ago,
                                    .drift = {now->field.drift[0] - world->cloud_wind.x * ago,
                                              now->field.drift[1] - world->cloud_wind.z * ago},
                                    .night = now->night.value};
    const squall_blend *blend = at->camera->blend;
    for (const squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        squall_field_add_ambience(
            &context, world->zone,
            &(squall_shown_weather){item->weather, blend->ambience_strength.value, false},
            item->ambience.value);
    squall_weather_field *field = squall_field_build(&at->camera->store.field, &world->view, &context);
    field->zone_sunlight = at->conditions.zone.sun;
    squall_point eye = at->camera->place.position;
    field->zone_cover = squall_field_zone_cover(field, eye.x, eye.z);
    field->ground = squall_surface_weather_show(&now->surface, field->age, &at->camera->store.ground);
    squall_ground ground = squall_ground_raised(squall_ground_at(field->ground, eye.x, eye.z),
                                                field->ground->top, squall_height_of(world->zone, eye.y));
    frame->wetness = ground.wetness;
    frame->snow_cover = ground.snow_cover;
    frame->field = field;
    frame->wind_run = now->field.wind_run - squall_vec3_length(world->cloud_wind) / SQUALL_CLOUD_WIND * ago;
    for (size_t i = 0; i < 2; i++)
        frame->sky.cloud_drift[i] = field->drift[i] - now->field.skipped_drift[i];
}

void squall_world_show_sky(squall_world *world, const squall_instant *at, squall_frame *frame)
{
    frame->air_fog = air_fog_of(world, at);
    frame->fog = at->camera->here.water ? water_fog_of(at->camera->here.water, at) : frame->air_fog;
    frame->suns = at->camera->store.sun_list;
    frame->sun_count = world->zone->suns.count;
    for (size_t i = 0; i < frame->sun_count; i++)
        at->camera->store.sun_list[i] = show_sun(world, at, i);
    show_spheres(world, at, frame);
    show_light(world, at, frame);
    show_field(world, at, frame);
}
