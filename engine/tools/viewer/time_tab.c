/* The panel's page for the clock. Every jump is a skip, so the weather is what waiting would give. */
#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

#define MAX_CLOCK_SPEED 7200.0F
#define LAST_MINUTE (24 - 1 / 60.0F)

squall_clock_text squall_describe_clock(const squall_viewer *viewer)
{
    squall_date clock = squall_viewer_frame(viewer)->clock;
    const char *month =
        squall_calendar_month_name(&squall_world_zone(viewer->session.world)->calendar, clock.month);
    int minute = (int)(clock.hour * 60 + 1e-6) % (24 * 60);
    squall_clock_text text;
    squall_format(text.time, sizeof text.time, "%02d:%02d", minute / 60, minute % 60);
    if (month)
        squall_format(text.date, sizeof text.date, "%d %s %d", clock.day, month, clock.year);
    else
        squall_format(text.date, sizeof text.date, "%04d-%02d-%02d", clock.year, clock.month, clock.day);
    return text;
}

static void skip(squall_viewer *viewer, double hours)
{
    squall_viewer_check(viewer, squall_world_skip_hours(viewer->session.world, hours));
}

void squall_time_tab(squall_viewer *viewer)
{
    static const struct {
        const char *label;
        double hours;
    } skips[] = {{"−1 day", -24}, {"−1 hour", -1}, {"+1 hour", 1}, {"+1 day", 24}};
    squall_world *world = viewer->session.world;
    squall_clock_text text = squall_describe_clock(viewer);
    double now = squall_viewer_frame(viewer)->clock.hour;
    float hour = (float)now;
    if (squall_ui_slider("Time", &hour, 0, LAST_MINUTE, text.time))
        skip(viewer, hour - now);
    int days = squall_ui_drag_steps("Date", text.date);
    if (days)
        skip(viewer, 24.0 * days);
    for (size_t i = 0; i < SQUALL_COUNT(skips); i++)
        if (squall_ui_tile(skips[i].label, false, i, SQUALL_COUNT(skips)))
            skip(viewer, skips[i].hours);
    float speed = (float)squall_world_clock_speed(world);
    if (squall_ui_log_slider("Speed", &speed, 0, MAX_CLOCK_SPEED, "× %.0f"))
        squall_viewer_check(viewer, squall_world_set_clock_speed(world, speed));
    squall_show_transport(viewer, 2);
    squall_show_forecast(viewer);
}
