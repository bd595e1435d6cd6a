/* The weather at one place, whatever the camera does. */
#include "sim/world.h"

/* The brightest sun or moon that is up; failing that, the zenith. */
static squall_vec3 toward_brightest(squall_world *world)
{
    squall_vec3 toward = {0, 1, 0};
    float brightest = 0;
    for (size_t i = 0; i < world->zone->suns.count; i++) {
        squall_sun_place place = squall_almanac_sun(&world->almanac, i, squall_world_game_ms(world));
        if (place.up && world->zone->suns.items[i].intensity > brightest) {
            brightest = world->zone->suns.items[i].intensity;
            toward = squall_direction(place.bearing.azimuth, place.bearing.elevation);
        }
    }
    return toward;
}

/* Built by the first sample after a change. A region's ambience is the camera's own, and is left out. */
static const squall_weather_field *sampled_field(squall_world *world)
{
    squall_sampled_field *sampled = &world->sampled;
    if (sampled->current)
        return &sampled->store.field;
    const squall_saved_state *now = &world->now;
    squall_field_context context = {.drift = {now->field.drift[0], now->field.drift[1]},
                                    .night = now->night.value};
    squall_shown_weather ambience = {world->zone->ambience.weather, now->blend.ambience_strength.value,
                                     false};
    if (ambience.weather)
        squall_field_add_ambience(&context, world->zone, &ambience, 1);
    sampled->toward_light = toward_brightest(world);
    sampled->painted = world->zone->sky.clouds.name && !squall_sphere_is_procedural(&world->zone->sky.clouds);
    sampled->current = true;
    return squall_field_build(&sampled->store, &world->view, &context);
}

/* Clouds that are a picture, and fog that hides the sky, have no shapes in the field. */
static void add_shapeless(squall_sample *sample, const squall_weather_mix *mix, bool painted, float height)
{
    float cover = 0, stopped = 0;
    for (const squall_weather_part *part = mix->parts; part < mix->parts + mix->count; part++) {
        const squall_weather_traits *traits = part->traits;
        const squall_weather *weather = traits->shown.weather;
        float weight = part->weights[SQUALL_STAGE_DECK];
        if (weather->hides_sky) {
            stopped += weight * squall_share_below(traits->heights.fog_top, height);
        } else if (painted) {
            cover += weight * traits->cloudiness;
            stopped += weight * (1 - squall_ramp_value(&weather->light.sun, traits->shown.strength));
        }
    }
    sample->cloud_cover = squall_clamp(cover, sample->cloud_cover, 1);
    sample->sunlight *= squall_max(1 - stopped, 0);
}

squall_status squall_world_sample(squall_world *world, squall_point position, squall_sample *sample)
{
    const float CLOUD_VISIBILITY = 50; /* Metres. */
    if (squall_world_check_point(world, "a sample", position))
        return SQUALL_BAD_VALUE;
    squall_cover_lock(world->cover);
    squall_surroundings there =
        squall_surroundings_at(world->zone, &world->areas, position, (squall_fog_hour){.darkening = 1});
    bool reached = !there.sheltered && squall_areas_dry_height(&world->areas, position) <= position.y;
    float enclosure = squall_surroundings_enclosure(&there, world->cover, position).share;
    squall_cover_unlock(world->cover);

    float height = squall_height_of(world->zone, position.y);
    squall_weather_mix mix;
    squall_zone_mix_at(&world->view, position.x, position.z, 0, &mix);
    squall_mix_add_cells(&world->view, position.x, position.z, &mix);
    squall_air air = squall_air_of(&world->view, &mix, height);
    squall_gusts gusts = squall_world_gusts(world, air.gusts, 0);
    squall_vec3 wind = squall_gust_apply(squall_gust_at(&gusts, position), air.wind);
    const squall_weather_field *field = sampled_field(world);
    squall_weather_column column = squall_field_column(field, position.x, position.z);
    squall_cloud_reading clouds = squall_field_read_clouds(field, &column, position);
    float visibility = squall_mix_visibility(&mix, there.clear_fog.far, height);
    *sample =
        (squall_sample){.sheltered = there.sheltered,
                        .underwater = there.water,
                        .precipitation = reached ? fminf(1, air.rain + air.snow) : 0,
                        .wind = squall_vec3_scale(
                            wind, there.water ? 0 : fminf(there.outdoors, squall_wind_share(enclosure))),
                        .temperature = air.temperature,
                        .snow = reached ? air.snow : 0,
                        .cloud_cover = clouds.overhead,
                        .sunlight = squall_field_sunlight(field, position, world->sampled.toward_light),
                        .visibility = there.water     ? there.water->fog_far
                                      : clouds.inside ? fminf(visibility, CLOUD_VISIBILITY)
                                                      : visibility,
                        .in_cloud = clouds.inside,
                        .water_height = (float)squall_areas_water_height(&world->areas, position),
                        .enclosure = enclosure};
    add_shapeless(sample, &mix, world->sampled.painted, height);
    return SQUALL_OK;
}

squall_enclosure squall_world_camera_enclosure(const squall_world *world, squall_world_camera *camera)
{
    uint64_t version = squall_cover_version(world->cover);
    if (version != camera->enclosed_by ||
        squall_vec3_length(squall_point_from(camera->place.position, camera->enclosed_at)) > 0)
        camera->enclosure =
            squall_surroundings_enclosure(&camera->here, world->cover, camera->place.position);
    camera->enclosed_at = camera->place.position;
    camera->enclosed_by = version;
    return camera->enclosure;
}
