/* The coming day as a bar to each hour: its height is the temperature, and its colour the weather. */
#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

#include <string.h>

enum { HOURS_BETWEEN_MARKS = 6, FORECAST_HOURS = 24, MAX_LISTED_CHANGES = 6 };

/* A day of even temperature still spans this many degrees. */
#define LEAST_SPAN 8.0F
#define LOWEST_BAR 0.3F

static squall_color color_of(const squall_forecast *hour)
{
    static const squall_color fair = {0.95F, 0.78F, 0.42F};
    static const squall_color night = {0.36F, 0.38F, 0.55F};
    static const squall_color dull = {0.6F, 0.63F, 0.68F};
    if (hour->rain > 0)
        return squall_color_mix((squall_color){0.45F, 0.7F, 0.95F}, (squall_color){0.15F, 0.4F, 0.95F},
                                hour->rain);
    if (hour->snow > 0)
        return (squall_color){0.95F, 0.97F, 1};
    if (hour->event)
        return (squall_color){0.85F, 0.45F, 0.8F};
    if (strcmp(hour->weather, "clear") != 0)
        return squall_color_scale(dull, hour->night ? 0.7F : 1);
    return hour->night ? night : fair;
}

static void list_changes(const squall_forecast *hours)
{
    for (int i = 0, listed = 0; i < FORECAST_HOURS && listed < MAX_LISTED_CHANGES; i++) {
        if (i > 0 && strcmp(hours[i].weather, hours[i - 1].weather) == 0)
            continue;
        char time[16];
        squall_format(time, sizeof time, "%02ld:00", lround(hours[i].clock.hour) % 24);
        squall_ui_row(i ? time : "Now", "%s, %ld °C", hours[i].weather, lroundf(hours[i].temperature));
        listed++;
    }
}

void squall_show_forecast(squall_viewer *viewer)
{
    squall_world *world = viewer->session.world;
    double past_the_hour = fmod(squall_viewer_frame(viewer)->clock.hour, 1);
    squall_forecast hours[FORECAST_HOURS];
    float coldest = INFINITY;
    float warmest = -INFINITY;
    for (int i = 0; i < FORECAST_HOURS; i++) {
        const squall_forecast *hour = squall_world_forecast(world, fmax(0, i - past_the_hour));
        if (!hour)
            return;
        hours[i] = *hour;
        coldest = fminf(coldest, hour->temperature);
        warmest = fmaxf(warmest, hour->temperature);
    }

    squall_ui_bar bars[FORECAST_HOURS];
    char marks[FORECAST_HOURS][16];
    for (int i = 0; i < FORECAST_HOURS; i++) {
        float warmth = (hours[i].temperature - coldest) / fmaxf(warmest - coldest, LEAST_SPAN);
        squall_format(marks[i], sizeof marks[i], i ? "%02ld:00" : "now", lround(hours[i].clock.hour) % 24);
        bars[i] = (squall_ui_bar){squall_mix(LOWEST_BAR, 1, warmth), color_of(&hours[i]),
                                  i % HOURS_BETWEEN_MARKS ? NULL : marks[i]};
    }
    squall_ui_heading("The coming day");
    bool clicked = false;
    int pointed = squall_ui_bars("forecast", bars, FORECAST_HOURS, &clicked);
    if (pointed >= 0)
        squall_ui_tooltip("%s: %s %.0f, %ld °C\nClick to go there", marks[pointed], hours[pointed].weather,
                          hours[pointed].intensity, lroundf(hours[pointed].temperature));
    list_changes(hours);
    if (squall_world_held_weather(world))
        squall_ui_text(SQUALL_UI_QUIET, "The weather that you are holding hides all this.");
    if (clicked && pointed > 0)
        squall_viewer_check(viewer, squall_world_skip_hours(world, pointed - past_the_hour));
}
