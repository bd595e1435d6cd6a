#include "sim/time/clock.h"

#include "base/assert.h"

int64_t squall_clock_at(const squall_clock *clock, double tick)
{
    double run = (tick - (double)clock->set_tick) * clock->speed * 1000 / SQUALL_TICKS_PER_SECOND;
    return (int64_t)fmax(fmin((double)clock->set_ms + round(run), SQUALL_LAST_MS), -SQUALL_LAST_MS);
}

void squall_clock_archive(squall_clock *clock, squall_archive *archive)
{
    squall_archive_begin(archive, "clock");
    squall_archive_count(archive, "set_ms", &clock->set_ms);
    squall_archive_count(archive, "set_tick", &clock->set_tick);
    squall_archive_double(archive, "speed", &clock->speed, 0, 86400);
    squall_archive_end(archive);
}

static int64_t days_before_year(const squall_calendar *calendar, int64_t year)
{
    int64_t past = year - 1;
    if (!calendar->months.count)
        return past * 365 + squall_floor_divide(past, 4) - squall_floor_divide(past, 100) +
               squall_floor_divide(past, 400);
    int64_t length = 0;
    for (size_t i = 0; i < calendar->months.count; i++)
        length += calendar->months.items[i].days;
    return past * length;
}

int64_t squall_calendar_day_number(const squall_calendar *calendar, squall_day date)
{
    SQUALL_ASSERT(date.month >= 1 && date.month <= squall_calendar_month_count(calendar));
    int64_t number = days_before_year(calendar, date.year) + date.day - 1;
    for (int month = 1; month < date.month; month++)
        number += squall_calendar_month_days(calendar, date.year, month);
    return number;
}

/* The season that began last; before the year's first one begins, that is last year's last. */
static const squall_season *season_on(const squall_calendar *calendar, int of_year, int year_length)
{
    const squall_season *latest = NULL;
    double least_age = INFINITY;
    for (size_t i = 0; i < calendar->seasons.count; i++) {
        const squall_season *season = &calendar->seasons.items[i];
        double age = squall_wrap(of_year + 1 - season->first_day, year_length);
        if (season->first_day <= year_length && age < least_age) {
            latest = season;
            least_age = age;
        }
    }
    return latest;
}

squall_calendar_day squall_calendar_day_of(const squall_calendar *calendar, int64_t day_number)
{
    /* Any 400 years are as long as any other 400, so this guess is at most one year short. */
    int64_t year = squall_floor_divide(day_number * 400, days_before_year(calendar, 401)) + 1;
    while (days_before_year(calendar, year) > day_number)
        year--;
    while (days_before_year(calendar, year + 1) <= day_number)
        year++;
    int64_t first = days_before_year(calendar, year);
    squall_calendar_day day = {.of_year = (int)(day_number - first),
                               .year_length = (int)(days_before_year(calendar, year + 1) - first)};
    day.season = season_on(calendar, day.of_year, day.year_length);
    day.date = (squall_day){(int)year, 1, day.of_year + 1};
    while (day.date.day > squall_calendar_month_days(calendar, day.date.year, day.date.month))
        day.date.day -= squall_calendar_month_days(calendar, day.date.year, day.date.month++);
    return day;
}

squall_date squall_calendar_date(const squall_calendar *calendar, int64_t ms)
{
    squall_day date = squall_calendar_day_of(calendar, squall_day_number(ms)).date;
    return (squall_date){date.year, date.month, date.day, squall_hour_of_day(ms)};
}
