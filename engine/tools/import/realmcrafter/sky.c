/* A zone's air and light, and the project's calendar and suns, which every zone gets. */
#include "tools/import/realmcrafter/convert.h"

#define FARTHEST_FOG 2000.0F /* units */
#define CLOUD_TURN 1.5F      /* degrees a second, anticlockwise */
#define SUN_HALF_WIDTH 2.5F  /* units, to each of a sun's size */
#define SUN_HEIGHT 75.0F     /* degrees; straight overhead, it would light no wall */
#define SUN_DISTANCE 170.0F  /* units, in the mean */

/* ---- The calendar ---- */

/* Suns tell seasons apart by name, so each needs its own. */
static const char *period_name(squall_job *job, const rc_period *periods, size_t index, const char *what)
{
    bool usable = *periods[index].name != '\0';
    for (size_t i = 0; i < index; i++)
        usable &= !squall_same_name(periods[i].name, periods[index].name);
    return usable ? periods[index].name : squall_job_text(job, "%s %zu", what, index + 1);
}

static int within(int value, int count)
{
    return (value % count + count) % count;
}

/* The stored hour is only when the server last stopped, and a first look should not be in the dark. */
static void open_by_day(const squall_season *season, squall_zone_clock *clock)
{
    int daytime = season->dusk - season->dawn;
    if (daytime > 0 && (clock->time < season->dawn || clock->time >= season->dusk))
        clock->time = season->dawn + daytime / 3;
}

void squall_rc_convert_calendar(rc_project *project, squall_zone *zone)
{
    const rc_calendar *stored = &project->calendar;
    int today = within(stored->day, stored->days_in_year);
    zone->clock.has_date = true;
    zone->clock.time = within(stored->hour, 24) * 3600 + within(stored->minute, 60) * 60;
    zone->clock.speed = (float)stored->speed;
    for (size_t i = 0; i < stored->month_count; i++) {
        squall_month *month = squall_job_append(project->job, &zone->calendar.months, &squall_month_table);
        int first_day = stored->months[i].first_day;
        month->name = period_name(project->job, stored->months, i, "Month");
        month->days = (i + 1 < stored->month_count ? stored->months[i + 1].first_day : stored->days_in_year) -
                      first_day;
        int day = today - first_day < SQUALL_LONGEST_MONTH ? today - first_day + 1 : SQUALL_LONGEST_MONTH;
        if (day > 0)
            zone->clock.date = (squall_day){within(stored->year, 10000), (int)i + 1, day};
    }
    squall_season present = {0};
    zone->calendar.seasons.count = 0;
    for (size_t i = 0; i < stored->season_count; i++) {
        squall_season *season =
            squall_job_append(project->job, &zone->calendar.seasons, &squall_season_table);
        season->name = period_name(project->job, stored->seasons, i, "Season");
        season->first_day = stored->seasons[i].first_day + 1;
        season->dawn = within(stored->seasons[i].dawn_hour, 24) * 3600;
        season->dusk = within(stored->seasons[i].dusk_hour, 24) * 3600;
        season->has_dawn = season->has_dusk = season->dawn != season->dusk;
        if (today >= stored->seasons[i].first_day)
            present = *season;
    }
    open_by_day(&present, &zone->clock);
}

/* ---- Suns ---- */

bool squall_rc_is_sun_picture(const rc_project *project, int id)
{
    for (size_t i = 0; project->has_suns && i < project->suns.count; i++)
        if (project->suns.items[i].pictures[0] == id)
            return true;
    return false;
}

static void add_sun_times(rc_project *project, const rc_sun *stored, squall_zone_sun *sun)
{
    const rc_calendar *calendar = &project->calendar;
    sun->rise = stored->seasons[0].rise;
    sun->set = stored->seasons[0].set;
    sun->has_rise = sun->has_set = true;
    for (size_t i = 1; i < calendar->season_count; i++) {
        if (stored->seasons[i].rise == sun->rise && stored->seasons[i].set == sun->set)
            continue;
        squall_sun_season *season = squall_job_append(project->job, &sun->seasons, &squall_sun_season_table);
        *season = (squall_sun_season){period_name(project->job, calendar->seasons, i, "Season"),
                                      stored->seasons[i].rise, stored->seasons[i].set};
    }
}

static void add_phases(rc_project *project, const rc_sun *stored, squall_zone_sun *sun)
{
    int days = (stored->days_per_phase ? stored->days_per_phase : 1) * RC_PHASES;
    sun->phase_days = (float)days;
    sun->phase = (float)within(project->calendar.day, days) / (float)days;
    sun->has_phase = true;
    for (size_t i = 0; i < RC_PHASES; i++) {
        const char *name = squall_rc_texture(project, stored->pictures[i], 0);
        if (!name)
            continue;
        squall_sun_picture *picture =
            squall_job_append(project->job, &sun->phase_textures, &squall_sun_picture_table);
        picture->texture.name = name;
    }
}

/* The pictures are numbered from 1. They run from the sun, warmer as they go, past the view's centre. */
static void add_flare_elements(rc_project *project, squall_color light, squall_zone_sun *sun)
{
    static const float sizes[SQUALL_MAX_FLARE_ELEMENTS] = {3,    0.8F, 1.8F, 1,    1.3F,
                                                           2.5F, 1.5F, 1.2F, 0.8F, 1.1F};
    const float view_heights_to_a_size = 0.08F;
    squall_job *job = project->job;
    squall_found_media found[SQUALL_MAX_FLARE_ELEMENTS];
    size_t count = 0;
    while (count < SQUALL_MAX_FLARE_ELEMENTS &&
           squall_media_find(job, project->folder, "Textures/Flares",
                             squall_job_text(job, "%zu.png", count + 1), &found[count]))
        count++;
    if (count)
        sun->flare_elements.count = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = squall_rc_picture(project, found[i], 0);
        if (!name)
            continue;
        squall_zone_flare *element = squall_job_append(job, &sun->flare_elements, &squall_flare_table);
        float warmth = 50 * (float)i / 255;
        squall_color tint = {squall_clamp(light.r - 10 * (float)count / 255 + warmth, 0, 1), light.g,
                             squall_clamp(light.b + 15 * (float)count / 255 - warmth, 0, 1)};
        element->texture.name = name;
        element->size = sizes[i] * view_heights_to_a_size;
        element->offset = 0.45F * (float)i;
        element->has_offset = true;
        element->color = squall_color_from_srgb(squall_color_scale(tint, i ? 0.4F : 0.65F));
    }
}

/* Blitz3D adds lights as sRGB, up to white, which is brighter than adding the same colours as light. */
static float strength_over(squall_color ambient, squall_color light)
{
    squall_color sum = squall_color_add(ambient, light);
    sum = (squall_color){fminf(sum.r, 1), fminf(sum.g, 1), fminf(sum.b, 1)};
    float gain = squall_color_luminance(squall_color_from_srgb(sum)) -
                 squall_color_luminance(squall_color_from_srgb(ambient));
    float own = squall_color_luminance(squall_color_from_srgb(light));
    return gain > own ? roundf(gain / own * 10) / 10 : 1;
}

static void convert_sun(rc_project *project, const rc_sun *stored, squall_color ambient, squall_zone_sun *sun)
{
    add_sun_times(project, stored, sun);
    sun->moon = sun->rise > sun->set; /* It is up at midnight. */
    sun->has_moon = true;
    sun->path_angle = rc_angle(rc_heading(stored->yaw) - 90);
    sun->height = SUN_HEIGHT;
    sun->size = 2 * squall_degrees(atanf(fabsf(stored->size) * SUN_HALF_WIDTH / SUN_DISTANCE));
    sun->has_size = true;
    sun->color = squall_color_from_srgb(stored->color);
    sun->intensity = sun->moon ? 1 : strength_over(ambient, stored->color);
    sun->has_color = sun->has_intensity = true;
    if (stored->has_phases)
        add_phases(project, stored, sun);
    else
        sun->texture.name = squall_rc_texture(project, stored->pictures[0], 0);
    sun->flares = stored->flares;
    if (stored->flares)
        add_flare_elements(project, stored->color, sun);
}

static void convert_suns(rc_project *project, squall_color ambient, squall_zone *zone)
{
    size_t counts[2] = {0};
    zone->suns.count = 0;
    for (size_t i = 0; i < project->suns.count && i < SQUALL_MAX_SUNS; i++) {
        squall_zone_sun *sun = squall_job_append(project->job, &zone->suns, &squall_sun_table);
        convert_sun(project, &project->suns.items[i], ambient, sun);
        const char *name = sun->moon ? "moon" : "sun";
        size_t number = ++counts[sun->moon];
        sun->name = number == 1 ? name : squall_job_text(project->job, "%s %zu", name, number);
    }
}

/* ---- The zone's own ---- */

static squall_asset sphere(rc_project *project, const rc_zone *stored, int id)
{
    const char *picture = squall_rc_texture(project, id, RC_SKY_PICTURE);
    return (squall_asset){.name = picture ? picture : stored->outdoors ? "procedural" : "none"};
}

void squall_rc_convert_sky(rc_project *project, const rc_area *area, squall_zone *zone)
{
    const rc_zone *stored = &area->zone;
    zone->sky.day = sphere(project, stored, stored->day);
    /* Our night is dark whatever the picture, so a day sky would hang over unlit ground. */
    zone->sky.stars = sphere(project, stored, stored->stars == stored->day ? RC_NO_ID : stored->stars);
    zone->sky.clouds = sphere(project, stored, stored->clouds);
    zone->sky.storm_clouds = sphere(project, stored, stored->storm_clouds);
    zone->sky.cloud_turn = -CLOUD_TURN;

    zone->fog.far = fmaxf(fminf(stored->fog_far, FARTHEST_FOG) * project->scale, 1);
    zone->fog.near = fminf(stored->fog_near * project->scale, zone->fog.far * 0.99F);
    zone->fog.has_near = true;
    zone->fog.color.value[0] = squall_color_from_srgb(stored->fog_color);

    zone->light.ambient.value[0] = squall_color_from_srgb(stored->ambient);
    /* Blitz3D says where a light points, and we say where it comes from. */
    squall_vec3 source = squall_direction(rc_heading(stored->light_yaw) + 180, rc_angle(stored->light_pitch));
    zone->light.sunless.azimuth = rc_heading(-squall_azimuth(source));
    zone->light.sunless.elevation = squall_degrees(asinf(squall_clamp(source.y, -1, 1)));
    if (project->has_suns)
        convert_suns(project, stored->ambient, zone);
}
