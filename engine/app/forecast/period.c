#include "app/forecast/forecast.h"

squall_forecast squall_period_hour(const squall_period *period, int64_t hour)
{
    squall_forecast forecast = *squall_world_forecast(period->world, (double)hour);
    const squall_frame *held = period->held;
    if (!held)
        return forecast;
    forecast.weather = held->weather;
    forecast.source = SQUALL_FROM_HOST;
    forecast.intensity = held->intensity;
    forecast.temperature = forecast.profile ? forecast.temperature : held->temperature;
    forecast.rain = held->rain;
    forecast.snow = held->snow;
    return forecast;
}

const char *squall_source_word(squall_weather_source source)
{
    static const char *const words[] = {
        [SQUALL_FROM_START] = "start",       [SQUALL_FROM_CHANCES] = "chances",
        [SQUALL_FROM_GATHERING] = "climate", [SQUALL_FROM_SPELL] = "climate",
        [SQUALL_FROM_EVENT] = "event",       [SQUALL_FROM_HOST] = "held",
    };
    return words[source];
}

const char *squall_month_name(const squall_period *period, int month, char room[16])
{
    static const char *const gregorian[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                            "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const squall_calendar *calendar = &squall_world_zone(period->world)->calendar;
    if (!calendar->months.count)
        return gregorian[month - 1];
    squall_format(room, 16, "Month %d", month);
    return calendar->months.items[month - 1].name ? calendar->months.items[month - 1].name : room;
}
