/* The panel's page for the weather. Its controls show the frame's own values, so they follow
 * whatever else changes them: the schedule, a key or a script. */
#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

#include <string.h>

#define WEATHER_FADE_SECONDS 4.0F
#define STRIKE_METRES 500.0F

/* A weather is in the last group whose prefix starts its description. */
static const struct {
    const char *title, *prefix;
} groups[] = {{"Weathers", ""}, {"Ambience presets", "Ambience:"}, {"Events", "Event:"}};

bool squall_walk_mode_set_intensity(squall_viewer *viewer, float intensity, float seconds)
{
    viewer->walk->stressed = false;
    return squall_viewer_check(viewer, squall_world_set_intensity(viewer->session.world, intensity, seconds));
}

void squall_walk_mode_hold_weather(squall_viewer *viewer, const char *name)
{
    const squall_catalogue *weathers = &viewer->walk->weathers;
    size_t known = name ? squall_catalogue_find(weathers, name) : weathers->count;
    const char *wanted = known < weathers->count ? weathers->entries[known].reference : name;
    float seconds = viewer->paused ? 0 : WEATHER_FADE_SECONDS;
    if (!squall_viewer_check(viewer, squall_world_set_weather(viewer->session.world, wanted, seconds)))
        return;
    if (!name || viewer->walk->stressed)
        squall_walk_mode_set_intensity(viewer, name ? viewer->walk->unstressed_intensity : -1, seconds);
    squall_notify(&viewer->messages, "%s", name ? name : "The zone's own weather");
}

void squall_walk_mode_strike(squall_viewer *viewer)
{
    const squall_camera *camera = &squall_viewer_frame(viewer)->camera;
    squall_point foot = squall_point_add(
        camera->position, squall_vec3_scale(squall_direction(camera->heading, 0), STRIKE_METRES));
    foot.y = 0;
    foot = squall_item_position(viewer->session.scene, foot, true);
    squall_viewer_check(viewer, squall_world_strike(viewer->session.world, &foot));
}

static void stress(squall_viewer *viewer)
{
    squall_walk_mode *walk = viewer->walk;
    if (!walk->stressed)
        walk->unstressed_intensity = squall_viewer_frame(viewer)->intensity;
    squall_walk_mode_hold_weather(viewer, "stormy");
    walk->stressed = squall_walk_mode_set_intensity(viewer, 10, 0);
}

static size_t group_of(const squall_entry *weather)
{
    const char *description = weather->description ? weather->description : "";
    size_t group = SQUALL_COUNT(groups) - 1;
    while (strncmp(description, groups[group].prefix, strlen(groups[group].prefix)) != 0)
        group--;
    return group;
}

static void show_group(squall_viewer *viewer, size_t group)
{
    const squall_catalogue *weathers = &viewer->walk->weathers;
    squall_ui_heading(groups[group].title);
    for (size_t i = 0, place = 0; i < weathers->count; i++) {
        const char *name = weathers->entries[i].name;
        if (group_of(&weathers->entries[i]) == group &&
            squall_ui_tile(name, squall_same_name(name, squall_viewer_frame(viewer)->weather), place++, 4))
            squall_walk_mode_hold_weather(viewer, name);
    }
}

static void show_controls(squall_viewer *viewer)
{
    float intensity = squall_viewer_frame(viewer)->intensity;
    if (squall_ui_slider("Intensity", &intensity, 0, 10, "%.1f"))
        squall_walk_mode_set_intensity(viewer, intensity, 0);
    if (squall_ui_tile("Zone's own", !squall_world_held_weather(viewer->session.world), 0, 3))
        squall_walk_mode_hold_weather(viewer, NULL);
    if (squall_ui_tile("Bolt", false, 1, 3))
        squall_walk_mode_strike(viewer);
    if (squall_ui_tile("Stress", false, 2, 3))
        stress(viewer);
}

void squall_weather_tab(squall_viewer *viewer)
{
    show_controls(viewer);
    squall_catalogue_describe(&viewer->walk->weathers, SQUALL_FILE_WEATHER);
    show_group(viewer, 0);
    squall_show_weather_map(viewer);
    for (size_t group = 1; group < SQUALL_COUNT(groups); group++)
        show_group(viewer, group);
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
