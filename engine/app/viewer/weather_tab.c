/* The panel's page for the weather. Its controls show the frame's own values, so they follow
 * whatever else changes them: the schedule, a key or a script. */
#include "app/viewer/ui.h"
#include "app/viewer/visit.h"

#define WEATHER_FADE_SECONDS 4.0F
#define STRIKE_METRES 500.0F

void squall_visit_hold_weather(squall_viewer *viewer, const char *name)
{
    const squall_catalogue *weathers = &viewer->visit->weathers;
    size_t known = name ? squall_catalogue_find(weathers, name) : weathers->count;
    const char *wanted = known < weathers->count ? weathers->entries[known].reference : name;
    float seconds = viewer->paused ? 0 : WEATHER_FADE_SECONDS;
    if (!squall_viewer_check(viewer, squall_world_set_weather(viewer->session.world, wanted, seconds)))
        return;
    if (!name)
        squall_world_set_intensity(viewer->session.world, -1, seconds);
    squall_viewer_notify(viewer, "%s", name ? name : "The zone's own weather");
}

void squall_visit_strike(squall_viewer *viewer)
{
    const squall_camera *camera = &squall_viewer_frame(viewer)->camera;
    squall_point foot = squall_point_add(
        camera->position, squall_vec3_scale(squall_direction(camera->heading, 0), STRIKE_METRES));
    foot.y = 0;
    foot = squall_item_position(viewer->session.scene, foot, true);
    squall_viewer_check(viewer, squall_world_strike(viewer->session.world, &foot));
}

static void choose_weather(squall_viewer *viewer)
{
    const squall_visit *visit = viewer->visit;
    for (size_t i = 0; i < visit->weathers.count; i++) {
        const char *name = visit->weathers.entries[i].name;
        if (squall_ui_tile(name, squall_same_name(name, squall_viewer_frame(viewer)->weather), i, 4))
            squall_visit_hold_weather(viewer, name);
    }
    float intensity = squall_viewer_frame(viewer)->intensity;
    if (squall_ui_slider("Intensity", &intensity, 0, 10, "%.1f"))
        squall_world_set_intensity(viewer->session.world, intensity, 0);
    if (squall_ui_tile("Zone's own", !squall_world_held_weather(viewer->session.world), 0, 3))
        squall_visit_hold_weather(viewer, NULL);
    if (squall_ui_tile("Bolt", false, 1, 3))
        squall_visit_strike(viewer);
    if (squall_ui_tile("Stress", false, 2, 3)) {
        squall_visit_hold_weather(viewer, "stormy");
        squall_world_set_intensity(viewer->session.world, 10, 0);
    }
}

void squall_weather_tab(squall_viewer *viewer)
{
    choose_weather(viewer);
    squall_ui_heading("Wind");
    squall_vec3 wind = squall_viewer_frame(viewer)->wind;
    if (squall_choose_wind(&wind))
        squall_world_set_wind(viewer->session.world, &wind, 0);
    if (squall_ui_button("The weather's own wind"))
        squall_world_set_wind(viewer->session.world, NULL, WEATHER_FADE_SECONDS);

    const squall_frame *frame = squall_viewer_frame(viewer);
    squall_ui_heading("Now");
    squall_ui_row("Air", "%.1f °C; seen through for %.0f m", frame->temperature, frame->fog.far);
    squall_ui_row("Ground", "%.0f%% wet, %.0f%% snow", frame->wetness * 100, frame->snow_cover * 100);
    if (frame->event)
        squall_ui_row("Event", "%s, severity %.2f", frame->event, frame->event_severity);
    for (size_t i = 0; i < frame->effect_count; i++)
        squall_ui_row(frame->effects[i]->name, "%.2f", frame->effects[i]->value);
}
