/* The months, each with its profile, dawn and dusk, and the day on which the game starts. */
#include "tools/import/fabulae/convert.h"

#include <string.h>

enum { SECONDS_IN_DAY = 86400, MOST_MONTHS = 99, MOST_DAYS = 999, LAST_YEAR = 9999 };

/* `calendar.json#june` is a key in a file of English strings. Without that file, the key will do. */
static const char *translate(const fabulae_module *module, const char *text)
{
    squall_job *job = module->job;
    const char *mark = strchr(text, '#');
    if (!mark)
        return text;
    squall_source *source = squall_job_alloc(job, 1, sizeof *source);
    const char *path =
        squall_job_text(job, "%s/en/%.*s", squall_fabulae_path(module, "folders", "strings", "strings"),
                        (int)(mark - text), text);
    squall_bytes bytes;
    if (!squall_job_read(job, path, &bytes))
        return mark + 1;
    *source = (squall_source){.path = path, .folder = ""};
    squall_problems problems = {.arena = &job->arena};
    const squall_node *strings = squall_node_parse(source, bytes.data, bytes.size, &problems);
    const squall_node *found = strings ? squall_node_find(strings, mark + 1) : NULL;
    return found && found->type == SQUALL_NODE_SCALAR ? found->text : mark + 1;
}

static int whole_number(squall_job *job, const squall_xml *parent, const char *name, int otherwise, int most)
{
    return (int)squall_clamp(squall_xml_number(job, parent, name, (float)otherwise), 1, (float)most);
}

/* Our day always has 24 hours, so a time keeps its share of the day. */
static int time_of(squall_job *job, const squall_xml *time, int hours_in_day)
{
    double seconds = squall_xml_number(job, time, "hour", 0) * 3600.0 +
                     squall_xml_number(job, time, "minute", 0) * 60.0 +
                     squall_xml_number(job, time, "second", 0);
    return (int)squall_wrap(round(seconds * 24 / hours_in_day), SECONDS_IN_DAY);
}

static void convert_month(const fabulae_module *module, const squall_xml *stored,
                          const squall_climate *climate, int hours_in_day, squall_month *month)
{
    squall_job *job = module->job;
    const char *name = squall_xml_text(stored, "name", NULL);
    const char *wanted = squall_xml_text(stored, "weather", NULL);
    const squall_profile *profile = squall_climate_profile(climate, wanted);
    if (wanted && !profile)
        squall_job_warn(job, squall_xml_place(job, squall_xml_child(stored, "weather")),
                        "there is no profile \"%s\", so the month has no rain or snow", wanted);
    month->name = name ? translate(module, name) : NULL;
    month->profile = profile ? profile->name : "none";
    month->dawn = time_of(job, squall_xml_child(stored, "dawnTime"), hours_in_day);
    month->dusk = time_of(job, squall_xml_child(stored, "duskTime"), hours_in_day);
    month->has_dawn = squall_xml_child(stored, "dawnTime");
    month->has_dusk = squall_xml_child(stored, "duskTime");
}

/* Months say their own number, and need not all be described. */
static const squall_xml *month_numbered(squall_job *job, const squall_xml *calendar, int number)
{
    int place = 1;
    const squall_xml *month = squall_xml_child(squall_xml_child(calendar, "months"), "monthDetails");
    while (month && whole_number(job, month, "id", place++, MOST_MONTHS) != number)
        month = squall_xml_next(month);
    return month;
}

void squall_fabulae_convert_calendar(fabulae_module *module, const squall_climate *climate, squall_zone *zone)
{
    squall_job *job = module->job;
    const char *path = squall_fabulae_path(module, "files", "calendar", "calendar.xml");
    const squall_xml *calendar = squall_xml_read(job, path);
    if (!calendar) {
        squall_job_warn(job, path,
                        "with no calendar, the Gregorian one stands in, and seasons pick the profiles");
        return;
    }
    const squall_xml *properties = squall_xml_child(calendar, "properties");
    int hours = whole_number(job, properties, "hoursInDay", 24, MOST_DAYS);
    int months = whole_number(job, properties, "monthsInYear", 12, MOST_MONTHS);
    int weeks = whole_number(job, properties, "weeksInMoth", 4, MOST_DAYS); /* Fabulae's own spelling */
    int days =
        (int)fminf((float)(weeks * whole_number(job, properties, "daysInWeek", 7, MOST_DAYS)), MOST_DAYS);
    for (int number = 1; number <= months; number++) {
        squall_month *month = squall_job_append(job, &zone->calendar.months, &squall_month_table);
        month->days = days;
        convert_month(module, month_numbered(job, calendar, number), climate, hours, month);
    }
    const squall_xml *start = squall_xml_child(calendar, "startDate");
    zone->clock.has_date = true;
    zone->clock.date.year = whole_number(job, start, "year", 1, LAST_YEAR);
    zone->clock.date.month = whole_number(job, start, "month", 1, months);
    zone->clock.date.day = whole_number(job, start, "day", 1, days);
    if (start)
        zone->clock.time = time_of(job, start, hours);
}
