#include "content/climate.h"

#define DAWN_AND_DUSK(owner)                                                          \
    FIELD(TIME, owner, dawn, GIVEN(owner, has_dawn), .help = "The time of sunrise."), \
        FIELD(TIME, owner, dusk, GIVEN(owner, has_dusk), .help = "The time of sunset.")

static const squall_field month_fields[] = {
    FIELD(TEXT, squall_month, name, .help = "What it is called."),
    FIELD(INT, squall_month, days, .initial = "30", .min = 1, .max = SQUALL_LONGEST_MONTH,
          .help = "Its length."),
    FIELD(TEXT, squall_month, profile,
          .help = "The climate's profile for it. If other months name one and it does not, it has no rain or "
                  "snow."),
    DAWN_AND_DUSK(squall_month),
};

const squall_table squall_month_table = {TABLE("month", squall_month, month_fields), NODE(squall_month),
                                         .shorthand = "name"};

static const squall_field season_fields[] = {
    FIELD(TEXT, squall_season, name, .required = true, .help = "What it is called."),
    FIELD(INT, squall_season, first_day, .initial = "1", .min = 1, .max = 1e5,
          .help = "The day of the year on which it begins."),
    DAWN_AND_DUSK(squall_season),
};

const squall_table squall_season_table = {TABLE("season", squall_season, season_fields)};

static const squall_field calendar_fields[] = {
    FIELD(LIST, squall_calendar, months, .table = &squall_month_table, .max = 99,
          .help = "The months of the year; without any, the Gregorian ones."),
    FIELD(LIST, squall_calendar, seasons, .table = &squall_season_table, .max = 99,
          .initial = "[{name: spring, first_day: 60}, {name: summer, first_day: 152},"
                     " {name: autumn, first_day: 244}, {name: winter, first_day: 335}]",
          .help = "The seasons; the latest to begin runs on into the new year."),
};

const squall_table squall_calendar_table = {TABLE("calendar", squall_calendar, calendar_fields)};

int squall_calendar_month_count(const squall_calendar *calendar)
{
    return calendar->months.count ? (int)calendar->months.count : 12;
}

int squall_calendar_month_days(const squall_calendar *calendar, int year, int month)
{
    static const int gregorian[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (calendar->months.count)
        return calendar->months.items[month - 1].days;
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return gregorian[month - 1] + (month == 2 && leap);
}

const char *squall_calendar_month_name(const squall_calendar *calendar, int month)
{
    static const char *const gregorian[] = {"January",   "February", "March",    "April",
                                            "May",       "June",     "July",     "August",
                                            "September", "October",  "November", "December"};
    return calendar->months.count ? calendar->months.items[month - 1].name : gregorian[month - 1];
}

bool squall_calendar_has(const squall_calendar *calendar, squall_day day, squall_error *error)
{
    int months = squall_calendar_month_count(calendar);
    if (day.month > months)
        return !squall_fail(
            error, SQUALL_BAD_VALUE,
            "there is no month %d: the zone's calendar has %d, so write a date such as %d-1-1", day.month,
            months, day.year);
    int days = squall_calendar_month_days(calendar, day.year, day.month);
    if (day.day > days)
        return !squall_fail(error, SQUALL_BAD_VALUE, "there is no day %d: month %d has %d", day.day,
                            day.month, days);
    return true;
}

#define LEVELS(lowest, about)                                                   \
    FIELD(FLOAT, squall_spell_chances, small, .min = (lowest), .max = 100,      \
          .help = about " at intensity 2."),                                    \
        FIELD(FLOAT, squall_spell_chances, medium, .min = (lowest), .max = 100, \
              .help = about " at intensity 5."),                                \
        FIELD(FLOAT, squall_spell_chances, high, .min = (lowest), .max = 100,   \
              .help = about " at intensity 9.")

static const squall_field chance_fields[] = {LEVELS(0, "Percent chance of a spell")};
static const squall_field chance_change_fields[] = {LEVELS(-100, "Points added to the chance of a spell")};

static void finish_chances(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_spell_chances *chances = value;
    float sum = chances->small + chances->medium + chances->high;
    if (sum > 100.001F)
        squall_problem_error(problems, node, "these chances add up to %g, which is over 100", sum);
}

static const squall_table chance_table = {TABLE("spell chances", squall_spell_chances, chance_fields),
                                          .finish = finish_chances};
static const squall_table chance_change_table = {
    TABLE("change of chances", squall_spell_chances, chance_change_fields)};

static const squall_field spell_weather_fields[] = {
    FIELD(LINK, squall_spell_weathers, small, .kind = SQUALL_FILE_WEATHER, .help = "For a small spell."),
    FIELD(LINK, squall_spell_weathers, medium, .kind = SQUALL_FILE_WEATHER, .help = "For a medium spell."),
    FIELD(LINK, squall_spell_weathers, high, .kind = SQUALL_FILE_WEATHER, .help = "For a high spell."),
};

static const squall_table spell_weather_table = {
    TABLE("spell weathers", squall_spell_weathers, spell_weather_fields)};

static const squall_field profile_fields[] = {
    FIELD(TEXT, squall_profile, name, .required = true, .help = "What months call it."),
    FIELD(RANGE, squall_profile, temperature, .initial = "[10, 20]", .min = -150, .max = 150,
          .help = "The limits of the temperature by day, in degrees Celsius."),
    FIELD(STRUCT, squall_profile, chances, .table = &chance_table, .help = "How likely rain or snow is."),
    FIELD(RANGE, squall_profile, duration_seconds, .initial = "[1800, 14400]", .max = 864000,
          .help = "How long a spell lasts, in game seconds."),
    FIELD(STRUCT, squall_profile, rain, .table = &spell_weather_table,
          .initial = "{small: rain, medium: rain, high: rain}", .help = "The weathers that show rain."),
    FIELD(STRUCT, squall_profile, snow, .table = &spell_weather_table,
          .initial = "{small: snow, medium: snow, high: snow}", .help = "The weathers that show snow."),
};

const squall_table squall_profile_table = {TABLE("profile", squall_profile, profile_fields)};

static const squall_field modifier_fields[] = {
    FIELD(LINK, squall_modifier, climate, .kind = SQUALL_FILE_CLIMATE,
          .help = "A climate file whose own modifiers apply, such as cold."),
    FIELD(PAIR, squall_modifier, temperature, .min = -150, .max = 150,
          .help = "Degrees added to the lower and upper limits."),
    FIELD(STRUCT, squall_modifier, chances, .table = &chance_change_table,
          .help = "A chance stops at 0, and a sum over 100 is scaled down."),
};

/* The sum is taken once, here, so that modifiers which name modifiers cost nothing later. */
static void finish_modifier(void *value, const squall_node *node, squall_problems *problems)
{
    (void)node, (void)problems;
    squall_modifier *modifier = value;
    modifier->total =
        (squall_climate_shift){{modifier->temperature[0], modifier->temperature[1]}, modifier->chances};
    if (modifier->climate.climate)
        squall_climate_shift_add(&modifier->total, modifier->climate.climate);
}

const squall_table squall_modifier_table = {TABLE("modifier", squall_modifier, modifier_fields),
                                            .shorthand = "climate", .finish = finish_modifier};

void squall_climate_shift_add(squall_climate_shift *shift, const squall_climate *climate)
{
    for (size_t i = 0; i < climate->modifiers.count; i++) {
        const squall_climate_shift *more = &climate->modifiers.items[i].total;
        shift->temperature[0] += more->temperature[0];
        shift->temperature[1] += more->temperature[1];
        shift->chances.small += more->chances.small;
        shift->chances.medium += more->chances.medium;
        shift->chances.high += more->chances.high;
    }
}

static const squall_field month_profile_fields[] = {
    FIELD(TEXT, squall_month_profile, profile, .help = "A profile's name, or none."),
};

static const squall_table month_profile_table = {
    TABLE("part of the year", squall_month_profile, month_profile_fields), .shorthand = "profile"};

static const squall_field climate_fields[] = {
    FIELD(MAP, squall_climate, profiles, .table = &squall_profile_table, .max = 99,
          .help = "The kinds of weather that months have. Without this key, the climate extends temperate."),
    FIELD(LIST, squall_climate, year, .table = &month_profile_table, .max = 99,
          .help =
              "Profiles to spread evenly over a calendar whose months name none. Without it, a month takes "
              "the profile named after its season; if none is so named, the profiles are spread in their "
              "order."),
    FIELD(LIST, squall_climate, modifiers, .table = &squall_modifier_table, .max = 99,
          .help = "What is added to every profile."),
    FIELD(CHOICE, squall_climate, chances_per, CHOICES("check", "day"),
          .help = "With day, chances are divided by the mean number of checks in a day."),
    FIELD(RANGE, squall_climate, check_seconds, .initial = "[3600, 10800]", .min = 60, .max = 864000,
          .help = "Game seconds between checks, at which the temperature moves and spells start and end."),
    FIELD(FLOAT, squall_climate, night_temperature, .initial = "-10", .min = -150, .max = 150,
          .help = "Degrees added to both limits at night."),
    FIELD(FLOAT, squall_climate, snow_below, .initial = "3", .min = -150, .max = 150,
          .help = "The temperature under which a spell is snow."),
    FIELD(LINK, squall_climate, before, .kind = SQUALL_FILE_WEATHER, .initial = "overcast",
          .help = "The weather in which clouds gather ahead of a spell."),
    FIELD(FLOAT, squall_climate, before_seconds, .initial = "1800", .max = 86400,
          .help = "Game seconds for which they gather."),
};

const squall_profile *squall_climate_profile(const squall_climate *climate, const char *name)
{
    for (size_t i = 0; name && i < climate->profiles.count; i++)
        if (squall_same_name(climate->profiles.items[i].name, name))
            return &climate->profiles.items[i];
    return NULL;
}

squall_profile_rule squall_profile_rule_of(const squall_climate *climate, const squall_calendar *calendar)
{
    for (size_t i = 0; i < calendar->months.count; i++)
        if (calendar->months.items[i].profile)
            return SQUALL_PROFILE_BY_MONTH;
    if (climate->year.count)
        return SQUALL_PROFILE_BY_YEAR;
    for (size_t i = 0; climate->profiles.count != 1 && i < calendar->seasons.count; i++)
        if (squall_climate_profile(climate, calendar->seasons.items[i].name))
            return SQUALL_PROFILE_BY_SEASON;
    return SQUALL_PROFILE_IN_ORDER;
}

static void finish_climate(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_climate *climate = value;
    for (size_t i = 0; i < climate->year.count; i++) {
        const char *name = climate->year.items[i].profile;
        if (name && !squall_same_name(name, "none") && !squall_climate_profile(climate, name))
            squall_problem_error(problems, squall_node_of_key(node, "year"), "there is no profile \"%s\"",
                                 name);
    }
}

const squall_table squall_climate_table = {TABLE("climate", squall_climate, climate_fields),
                                           .finish = finish_climate};

static const squall_field event_kind_fields[] = {
    FIELD(LINK, squall_chance, weather, .kind = SQUALL_FILE_WEATHER, .required = true,
          .help = "The weather that shows it."),
    FIELD(FLOAT, squall_chance, percent, .initial = "10", .max = 100, .help = "Its share of the events."),
};

static const squall_table event_kind_table = {TABLE("kind of event", squall_chance, event_kind_fields),
                                              .shorthand = "percent"};

static const squall_field event_fields[] = {
    FIELD(BOOL, squall_zone_events, random, .help = "Whether each midnight may add a weather event."),
    FIELD(FLOAT, squall_zone_events, daily_chance, .initial = "93", .max = 100,
          .help = "The percent chance that it does."),
    FIELD(MAP, squall_zone_events, kinds, .table = &event_kind_table, .min = 1, .max = 64,
          .initial = "{rain_storm: 40, blizzard: 30, solar_surge: 20, acid_shower: 10}",
          .help = "Which events come."),
    FIELD(RANGE, squall_zone_events, hours_until, .initial = "[1, 20]", .max = 240,
          .help = "Whole game hours from that midnight to the event."),
    FIELD(RANGE, squall_zone_events, duration_hours, .initial = "[1, 4]", .min = 1, .max = 240,
          .help = "Whole game hours that it lasts."),
    FIELD(RANGE, squall_zone_events, priority, .initial = "[0, 3]", .min = -1000, .max = 1000,
          .help = "Of several at once, the highest shows."),
    FIELD(RANGE, squall_zone_events, severity, .initial = "[0, 1.2]", .max = 1.5,
          .help = "How severe it is."),
};

const squall_table squall_events_table = {TABLE("events", squall_zone_events, event_fields)};
