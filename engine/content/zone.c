#include "content/zone.h"

static const squall_field start_fields[] = {
    FIELD(POINT, squall_start, position, .initial = "[0, 1.7, 0]", .help = "Where the eye is."),
    FIELD(BOOL, squall_start, on_ground, .help = "Whether the position's y is a height above the terrain."),
    FIELD(FLOAT, squall_start, heading, .min = -360, .max = 360, .help = "Degrees clockwise from north."),
    FIELD(FLOAT, squall_start, pitch, .min = -90, .max = 90, .help = "Degrees upward."),
};

static void finish_start(void *value, const squall_node *node, squall_problems *problems)
{
    (void)problems;
    squall_start *start = value;
    if (!squall_node_find(node, "position") && !squall_node_find(node, "on_ground"))
        start->on_ground = true;
}

static const squall_table start_table = {TABLE("start", squall_start, start_fields), .finish = finish_start};

static const squall_field clock_fields[] = {
    FIELD(DATE, squall_zone_clock, date, GIVEN(squall_zone_clock, has_date),
          .help =
              "The first day; by default 2026-06-21, or the first day of year 1 in a calendar of its own."),
    FIELD(TIME, squall_zone_clock, time, .initial = "'14:00'", .help = "The time at which the zone opens."),
    FIELD(FLOAT, squall_zone_clock, speed, .max = 86400,
          .help = "Game seconds to each second; 0 holds the hour, and at 72 a day takes 20 minutes."),
};

static const squall_table clock_table = {TABLE("clock", squall_zone_clock, clock_fields)};

static const squall_field chance_fields[] = {
    FIELD(LINK, squall_chance, weather, .kind = SQUALL_FILE_WEATHER, .required = true, .help = "A weather."),
    FIELD(FLOAT, squall_chance, percent, .required = true, .max = 100, .help = "Its chance at each draw."),
};

const squall_table squall_chance_table = {TABLE("chance", squall_chance, chance_fields),
                                          .shorthand = "percent"};

static const squall_field cell_fields[] = {
    FIELD(LINK, squall_zone_cell, weather, .kind = SQUALL_FILE_WEATHER, .required = true,
          .help = "Any weather."),
    FIELD(POINT, squall_zone_cell, position, .help = "Its centre when the zone opens; y does not matter."),
    FIELD(FLOAT, squall_zone_cell, radius, .required = true, .min = 1, .max = SQUALL_WIDEST_CELL,
          .help = "Metres from its centre at which its rain and fog end."),
    FIELD(VEC3, squall_zone_cell, velocity, .min = -SQUALL_FASTEST_CELL, .max = SQUALL_FASTEST_CELL,
          .help = "Metres a second; y does not matter."),
    FIELD(FLOAT, squall_zone_cell, intensity, .initial = "5", .max = 10, .help = "Its weather's intensity."),
    FIELD(FLOAT, squall_zone_cell, seconds, .max = 1e9,
          .help = "The time in which it grows and dies. With none, it starts full-grown and never dies."),
};

static const squall_table cell_table = {TABLE("weather cell", squall_zone_cell, cell_fields)};

static const squall_field shower_fields[] = {
    FIELD(LINK, squall_zone_showers, weather, .kind = SQUALL_FILE_WEATHER,
          .help = "The weather of each; without one there are no showers."),
    FIELD(LINK, squall_zone_showers, during, .kind = SQUALL_FILE_WEATHER,
          .help = "The scheduled weather that they come in; by default, any but a spell or an event."),
    FIELD(FLOAT, squall_zone_showers, interval, .initial = "120", .min = 1, .max = 1e6,
          .help = "Mean seconds from one to the next. Each lives four times as long."),
    FIELD(FLOAT, squall_zone_showers, speed, .initial = "18", .max = SQUALL_FASTEST_CELL,
          .help = "Metres a second at which they move down their weather's wind."),
    FIELD(RANGE, squall_zone_showers, radius, .initial = "[600, 1200]", .min = 1, .max = SQUALL_WIDEST_CELL,
          .help = "Metres. Two in five pass over the origin."),
    FIELD(RANGE, squall_zone_showers, intensity, .initial = "[2, 7]", .max = 10, .help = "That of each."),
};

static const squall_table shower_table = {TABLE("showers", squall_zone_showers, shower_fields),
                                          .shorthand = "weather"};

static const squall_field weather_fields[] = {
    FIELD(LINK, squall_zone_weather, start, .kind = SQUALL_FILE_WEATHER, .initial = "clear",
          .help = "The weather whenever nothing else picks one."),
    FIELD(FLOAT, squall_zone_weather, intensity, .initial = "5", .max = 10,
          .help = "The intensity of that weather, of the chances and of the ambience."),
    FIELD(MAP, squall_zone_weather, chances, .table = &squall_chance_table, .max = 64,
          .help = "Percent chances of other weathers, drawn anew every 1 to 3 game hours."),
    FIELD(BOOL, squall_zone_weather, fronts,
          .help = "Whether scheduled changes, other than events, arrive from upwind."),
    FIELD(FLOAT, squall_zone_weather, front_seconds, .initial = "60", .min = 1, .max = 86400,
          .help = "Seconds until such a front is wholly over the origin."),
    FIELD(LIST, squall_zone_weather, cells, .table = &cell_table, .max = SQUALL_MAX_WEATHER_CELLS,
          .help = "Other weathers over round patches that move; a later one lies over an earlier one."),
    FIELD(STRUCT, squall_zone_weather, showers, .table = &shower_table,
          .help = "Cells that form, pass and die by themselves."),
};

static void finish_weather(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_zone_weather *weather = value;
    float sum = 0;
    for (size_t i = 0; i < weather->chances.count; i++)
        sum += weather->chances.items[i].percent;
    if (sum > 100.001F)
        squall_problem_error(problems, squall_node_of_key(node, "chances"),
                             "these chances add up to %g, which is over 100", sum);
}

static const squall_table weather_table = {TABLE("zone's weather", squall_zone_weather, weather_fields),
                                           .shorthand = "start", .finish = finish_weather};

#define PART(member, part_table, about) \
    FIELD(STRUCT, squall_zone, member, .table = &(part_table), .help = (about))
#define ITEMS(member, item_table, most, about) \
    FIELD(LIST, squall_zone, member, .table = &(item_table), .max = (most), .help = (about))
#define PLACED(member, list, item_table, most, about)                                           \
    FIELD(LIST, squall_zone, member, ADDED(squall_zone, expansion.added[SQUALL_PREFAB_##list]), \
          .table = &(item_table), .max = (most), .help = (about))

/* What a zone and a prefab both have, in the order of squall_prefab_list. */
#define CONTENTS                                                                                           \
    PLACED(scenery, SCENERY, squall_scenery_table, 100000, "Meshes and shapes."),                          \
        PLACED(paths, PATHS, squall_path_table, SQUALL_MAX_PATHS,                                          \
               "Roads, rivers, and rows of meshes such as fences."),                                       \
        PLACED(scatter, SCATTER, squall_scatter_table, 256, "Trees, rocks and grass, placed by rule."),    \
        PLACED(colliders, COLLIDERS, squall_collider_table, 100000, "Unseen boxes that stop the walker."), \
        PLACED(water, WATER, squall_water_table, 10000, "Ponds, lakes and seas."),                         \
        PLACED(catch_planes, CATCH_PLANES, squall_catch_plane_table, 100000,                               \
               "Unseen rectangles under which no rain or snow falls."),                                    \
        PLACED(emitters, EMITTERS, squall_placed_emitter_table, 10000, "Particle effects."),               \
        PLACED(forces, FORCES, squall_placed_force_table, 256,                                             \
               "Vortices, attractors and repellers, for all particles."),                                  \
        PLACED(lights, LIGHTS, squall_placed_light_table, 10000, "Lanterns and beams."),                   \
        PLACED(sounds, SOUNDS, squall_placed_sound_table, 10000, "Sounds that come from a place."),        \
        PLACED(portals, PORTALS, squall_portal_table, 10000, "Ways to other zones."),                      \
        PLACED(regions, REGIONS, squall_region_table, 256,                                                 \
               "Boxes with their own air; a later one lies over an earlier one."),                         \
        ITEMS(prefabs, squall_placed_prefab_table, 10000,                                                  \
              "Copies of prefabs, whose items count toward the limits above.")

static const squall_field prefab_fields[] = {CONTENTS};

const squall_table squall_prefab_table = {TABLE("prefab", squall_zone, prefab_fields),
                                          .finish = squall_finish_prefab};

static const squall_field zone_fields[] = {
    FIELD(BOOL, squall_zone, outdoors, .initial = "true",
          .help = "Indoors, suns are seen but cast no light, and no rain or snow is drawn."),
    FIELD(INT, squall_zone, seed, .initial = "1", .max = INT32_MAX,
          .help = "The same seed gives the same weather and the same scatter."),
    PART(start, start_table, "Where the camera starts."),
    PART(clock, clock_table, "The game's clock."),
    FIELD(STRUCT, squall_zone, location, GIVEN(squall_zone, has_location), .table = &squall_location_table,
          .help = "A place on Earth, for the real sun, moon and stars."),
    PART(calendar, squall_calendar_table, "Months and seasons."),
    PART(sky, squall_sky_table, "The spheres around the camera."),
    PART(fog, squall_fog_table, "The fog in clear weather."),
    PART(light, squall_light_table, "Light other than the suns'."),
    PART(look, squall_look_table, "How the picture is graded."),
    FIELD(LIST, squall_zone, suns, .table = &squall_sun_table, .max = SQUALL_MAX_SUNS,
          .initial = "[{name: sun, flares: true}, {name: moon, phase_days: 28, texture: moon}]",
          .help = "Suns and moons."),
    PART(weather, weather_table, "The weather, where no climate or event picks it."),
    FIELD(LINK, squall_zone, climate, .kind = SQUALL_FILE_CLIMATE,
          .help = "Temperature, rain and snow through the year."),
    PART(events, squall_events_table, "Random weather events."),
    FIELD(LINK, squall_zone, ambience, .kind = SQUALL_FILE_WEATHER,
          .help = "A second weather that adds only its layers and sound."),
    FIELD(FLOAT, squall_zone, reverb, .max = 1, .help = "How much every sound echoes."),
    FIELD(LIST, squall_zone, terrain, .table = &squall_terrain_table, .initial = "{}",
          .max = SQUALL_MAX_TERRAINS, .help = "The ground: by default flat, at y = 0. It may be none."),
    CONTENTS,
    ITEMS(cameras, squall_camera_path_table, 256, "Paths to film along."),
    FIELD(ASSET, squall_zone, script, .kind = SQUALL_FILE_SCRIPT,
          .help = "A Lua script that runs with the zone."),
};

static void check_profiles(const squall_zone *zone, squall_problems *problems)
{
    for (size_t i = 0; i < zone->calendar.months.count; i++) {
        const squall_month *month = &zone->calendar.months.items[i];
        if (!month->profile || squall_same_name(month->profile, "none"))
            continue;
        if (!zone->climate.climate)
            squall_problem_warning(problems, squall_node_of_key(month->node, "profile"),
                                   "a profile does nothing in a zone with no climate");
        else if (!squall_climate_profile(zone->climate.climate, month->profile))
            squall_problem_error(problems, squall_node_of_key(month->node, "profile"),
                                 "the climate has no profile \"%s\"", month->profile);
    }
}

static void check_profile_rule(const squall_zone *zone, const squall_node *node, squall_problems *problems)
{
    const squall_climate *climate = zone->climate.climate;
    squall_profile_rule rule = squall_profile_rule_of(climate, &zone->calendar);
    if (rule == SQUALL_PROFILE_IN_ORDER && !climate->profiles.count)
        squall_problem_warning(problems, node, "the climate has no profiles, so it brings no rain or snow");
    if (rule == SQUALL_PROFILE_IN_ORDER && climate->profiles.count > 1)
        squall_problem_warning(problems, node,
                               "no month or season names a profile, so they are spread over the year in "
                               "their order; to say otherwise, give the climate a `year`");
    for (size_t i = 0; rule == SQUALL_PROFILE_BY_SEASON && i < zone->calendar.seasons.count; i++)
        if (!squall_climate_profile(climate, zone->calendar.seasons.items[i].name))
            squall_problem_warning(
                problems, node,
                "the climate has no profile for the season \"%s\", which so has no rain or snow",
                zone->calendar.seasons.items[i].name);
}

static void check_seasons(const squall_zone *zone, const squall_zone_sun *sun, squall_problems *problems)
{
    for (size_t i = 0; i < sun->seasons.count; i++) {
        bool known = false;
        for (size_t j = 0; j < zone->calendar.seasons.count; j++)
            known |= squall_same_name(zone->calendar.seasons.items[j].name, sun->seasons.items[i].season);
        if (!known)
            squall_problem_error(problems, squall_node_of_key(sun->node, "seasons"),
                                 "the calendar has no season \"%s\"", sun->seasons.items[i].season);
    }
}

static void finish_date(squall_zone *zone, const squall_node *node, squall_problems *problems)
{
    bool gregorian = zone->calendar.months.count == 0;
    if (!zone->clock.has_date)
        zone->clock.date = gregorian ? (squall_day){2026, 6, 21} : (squall_day){1, 1, 1};
    squall_error error;
    if (!zone->clock.has_date || !squall_parse_date(node->text, &zone->calendar, &zone->clock.date, &error))
        return;
    /* Giving a zone a calendar of its own should not stop it from opening for the date that it had. */
    if (gregorian || !squall_calendar_has(&(squall_calendar){0}, zone->clock.date, NULL)) {
        squall_problem_error(problems, node, "%s", error.message);
        return;
    }
    squall_problem_warning(problems, node, "%s; the zone opens on the year's first day", error.message);
    zone->clock.date.month = zone->clock.date.day = 1;
}

/* As the file states it, so that a server needs no heightmap. */
static float terrain_top(const squall_zone *zone)
{
    float highest = zone->terrain.count ? -INFINITY : 0;
    for (size_t i = 0; i < zone->terrain.count; i++) {
        const squall_terrain_desc *terrain = &zone->terrain.items[i];
        float height = terrain->heightmap.name || terrain->has_size ? terrain->size.y : 0;
        highest = fmaxf(highest, (float)terrain->position.y + height);
    }
    return highest;
}

static void finish_zone(void *value, const squall_node *node, squall_problems *problems)
{
    squall_zone *zone = value;
    squall_expand_prefabs(zone, problems);
    finish_date(zone, squall_node_of_key(squall_node_of_key(node, "clock"), "date"), problems);
    if (!zone->sky.has_ground_level)
        zone->sky.ground_level = terrain_top(zone);
    zone->fog_follows_hours = zone->fog.color.count > 1;
    for (size_t i = 0; i < zone->regions.count; i++)
        zone->fog_follows_hours |= zone->regions.items[i].fog.color.count > 1;
    check_profiles(zone, problems);
    if (zone->climate.climate)
        check_profile_rule(zone, squall_node_of_key(node, "climate"), problems);
    for (size_t i = 0; i < zone->suns.count; i++)
        check_seasons(zone, &zone->suns.items[i], problems);
}

const squall_table squall_zone_table = {TABLE("zone", squall_zone, zone_fields), .finish = finish_zone};

const squall_portal *squall_zone_portal(const squall_zone *zone, const char *name)
{
    for (size_t i = 0; i < zone->portals.count; i++)
        if (zone->portals.items[i].name && squall_same_name(zone->portals.items[i].name, name))
            return &zone->portals.items[i];
    return NULL;
}
