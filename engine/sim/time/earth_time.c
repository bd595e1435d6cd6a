#include "sim/time/almanac.h"

static const squall_calendar gregorian = {0};
static const int64_t MEAN_YEAR_MS = 31556952000; /* 365.2425 days. */
static const int FIRST_REAL_YEAR = 2026; /* That the first year of a zone's own calendar stands for. */
/* Outside years 1 to 4000 the sky repeats. 372 years are within an hour of 4601 lunar months, so neither the
 * seasons nor the moon's phase skip where it does. */
static const int64_t LAST_GOOD_YEAR = 4000, REPEAT_YEARS = 372;
/* The game's clock never leaps, so on the night of a change the sky makes up the hour over this many. */
static const double CHANGEOVER_HOURS = 4;

/* A year of the zone's own calendar runs through one real year, from January. */
static int64_t real_ms(const squall_zone *zone, int64_t ms)
{
    const squall_calendar *calendar = &zone->calendar;
    if (!calendar->months.count)
        return ms;
    int64_t year_ms = squall_calendar_day_number(calendar, (squall_day){2, 1, 1}) * SQUALL_DAY_MS;
    double years = (double)(ms - (zone->clock.date.year - 1) * year_ms) / (double)year_ms;
    return squall_calendar_day_number(&gregorian, (squall_day){FIRST_REAL_YEAR, 1, 1}) * SQUALL_DAY_MS +
           (int64_t)fmod(years * (double)MEAN_YEAR_MS, (double)(100 * REPEAT_YEARS * MEAN_YEAR_MS));
}

static int64_t within_good_years(int64_t ms)
{
    int64_t period = REPEAT_YEARS * MEAN_YEAR_MS, end = LAST_GOOD_YEAR * MEAN_YEAR_MS;
    if (ms >= 0 && ms < end)
        return ms;
    return ms - period * squall_floor_divide(ms < 0 ? ms : ms - end + period, period);
}

/* The first Sunday on or after a date, as a day of its year from 0. Year 1 began on a Monday. */
static int sunday_from(squall_day date)
{
    int64_t sunday = 7 * squall_floor_divide(squall_calendar_day_number(&gregorian, date), 7) + 6;
    return (int)(sunday - squall_calendar_day_number(&gregorian, (squall_day){date.year, 1, 1}));
}

/* Hours by which daylight saving has put the clock ahead. */
static double hours_saved(const squall_zone *zone, int64_t ms)
{
    static const struct {
        int begin_month, begin_day, end_month, end_day;
    } rules[] = {[SQUALL_SAVING_EUROPE] = {3, 25, 10, 25},
                 [SQUALL_SAVING_NORTH_AMERICA] = {3, 8, 11, 1},
                 [SQUALL_SAVING_AUSTRALIA] = {10, 1, 4, 1},
                 [SQUALL_SAVING_NEW_ZEALAND] = {9, 24, 4, 1}};
    const squall_daylight_saving *saving = &zone->location.daylight_saving;
    if (!saving->rule && !saving->has_first_day)
        return 0;
    ms = saving->rule ? real_ms(zone, ms) : ms;
    squall_calendar_day day =
        squall_calendar_day_of(saving->rule ? &gregorian : &zone->calendar, squall_day_number(ms));
    int begins = saving->first_day - 1, ends = saving->last_day;
    if (saving->rule) {
        begins = sunday_from(
            (squall_day){day.date.year, rules[saving->rule].begin_month, rules[saving->rule].begin_day});
        ends = sunday_from(
            (squall_day){day.date.year, rules[saving->rule].end_month, rules[saving->rule].end_day});
    }
    double length = 24 * squall_wrap(ends - begins, day.year_length);
    double since = 24 * squall_wrap(day.of_year - begins, day.year_length) + squall_hour_of_day(ms);
    return length == 0
               ? 1
               : fmax(0, fmin(1, fmin(since / CHANGEOVER_HOURS, 1 + (length - since) / CHANGEOVER_HOURS)));
}

squall_earth_time squall_earth_time_of(const squall_zone *zone, int64_t ms)
{
    squall_earth_time seen = {zone->location, within_good_years(real_ms(zone, ms))};
    /* The place slides round the Earth, so that the sun still keeps the zone's hours. */
    seen.location.longitude += 15 * (squall_hour_of_day(ms) - squall_hour_of_day(seen.ms));
    seen.ms -= llround(hours_saved(zone, ms) * (double)SQUALL_HOUR_MS);
    return seen;
}
