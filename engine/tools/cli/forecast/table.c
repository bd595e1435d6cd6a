/* The forecast for people: a line to each spell of one weather, and then a line to each month. */
#include "tools/cli/forecast/forecast.h"

typedef struct tally {
    squall_forecast first;
    int64_t hours, rain_hours, snow_hours, event_hours;
    float coldest, warmest;
    double temperature_sum;
} tally;

static void count_in(tally *group, const squall_forecast *hour)
{
    if (!group->hours++)
        *group =
            (tally){.first = *hour, .hours = 1, .coldest = hour->temperature, .warmest = hour->temperature};
    group->rain_hours += hour->rain > 0;
    group->snow_hours += hour->snow > 0;
    group->event_hours += hour->event != NULL;
    group->coldest = fminf(group->coldest, hour->temperature);
    group->warmest = fmaxf(group->warmest, hour->temperature);
    group->temperature_sum += hour->temperature;
}

static void print_groups(const squall_period *period,
                         bool (*belongs)(const squall_forecast *first, const squall_forecast *next),
                         void (*print)(const squall_period *period, const tally *group))
{
    tally group = {0};
    for (int64_t hour = 0; hour < period->hours && !ferror(stdout); hour++) {
        squall_forecast forecast = squall_period_hour(period, hour);
        if (group.hours && !belongs(&group.first, &forecast)) {
            print(period, &group);
            group.hours = 0;
        }
        count_in(&group, &forecast);
    }
    print(period, &group);
}

static bool same_spell(const squall_forecast *first, const squall_forecast *next)
{
    return first->weather == next->weather && first->source == next->source &&
           first->intensity == next->intensity;
}

static void print_spell(const squall_period *period, const tally *group)
{
    (void)period;
    const squall_forecast *first = &group->first;
    int minute = (int)(first->clock.hour * 60 + 1e-6);
    printf("%04d-%02d-%02d %02d:%02d %6lld  %-14s %9.3g  %4.0f to %3.0f  ", first->clock.year,
           first->clock.month, first->clock.day, minute / 60, minute % 60, (long long)group->hours,
           first->weather, first->intensity, group->coldest + 0.0, group->warmest + 0.0);
    if (first->source == SQUALL_FROM_SPELL)
        printf("the climate: a %s spell%s%s\n",
               first->intensity < 3.5F ? "small"
               : first->intensity < 7  ? "medium"
                                       : "high",
               first->profile ? " of " : "", first->profile ? first->profile : "");
    else if (first->source == SQUALL_FROM_EVENT)
        printf("an event of severity %.2f\n", first->event_severity);
    else
        puts(first->source == SQUALL_FROM_GATHERING ? "the climate: clouds gather"
             : first->source == SQUALL_FROM_CHANCES ? "the zone's chances"
             : first->source == SQUALL_FROM_HOST    ? "--weather"
                                                    : "the zone's start");
}

static bool same_month(const squall_forecast *first, const squall_forecast *next)
{
    return first->clock.month == next->clock.month && first->clock.year == next->clock.year;
}

static void print_month(const squall_period *period, const tally *group)
{
    char room[16];
    printf("%04d %-12s %6lld %8.0f %6.1f %8.0f %7lld %7lld %8lld\n", group->first.clock.year,
           squall_month_name(period, group->first.clock.month, room), (long long)group->hours,
           group->coldest + 0.0, group->temperature_sum / (double)group->hours, group->warmest + 0.0,
           (long long)group->rain_hours, (long long)group->snow_hours, (long long)group->event_hours);
}

void squall_print_forecast_table(const squall_period *period)
{
    puts("From              Hours  Weather        Intensity           \u00b0C  Decided by");
    print_groups(period, same_spell, print_spell);
    puts("\nMonth              Hours  Coldest   Mean  Warmest  Rain h  Snow h  Event h");
    print_groups(period, same_month, print_month);
}
