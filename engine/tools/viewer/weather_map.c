/* The Weather page's map of cloud and rain around the camera, and the storm that can be sent across it. */
#include "base/weather_field.h"
#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

static const struct {
    const char *name, *bar_label;
    float reach, bar; /* Metres: from the camera to the map's edge, and of its scale bar. */
} zooms[] = {{"Near", "2 km", 6000, 2000}, {"Far", "10 km", 30000, 10000}};

/* sRGB. Rain runs through a weather radar's colours as it grows heavier. */
static const squall_color OPEN_SKY = {0.1F, 0.19F, 0.32F}, CLOUD = {0.8F, 0.83F, 0.87F},
                          STORM_CLOUD = {0.47F, 0.48F, 0.54F};
static const squall_color RAIN[] = {{0.2F, 0.7F, 0.4F}, {0.95F, 0.85F, 0.2F}, {0.9F, 0.2F, 0.2F}};
/* Of a column's precipitation. */
static const float DRIZZLE = 0.1F, STEADY_RAIN = 0.5F, HEAVY_RAIN = 0.68F, TORRENTIAL_RAIN = 0.85F;
static const float RAIN_OPACITY = 0.85F, VEIL_OPACITY = 0.3F;
static const float SHAPES_REACH = 10000; /* Metres. */

/* A storm is full-grown when its rain arrives, and has passed before it begins to die. */
static const float STORM_RADIUS = 1500, STORM_SPEED = 30,
                   STORM_INTENSITY = 8; /* Metres, and metres a second. */
static const float STORM_ARRIVAL_SECONDS = 75, STORM_SECONDS = 300;
static const float CALM_SPEED = 0.1F; /* Metres a second. In less wind, a storm comes from straight ahead. */

typedef struct map_view {
    const squall_weather_field *field;
    squall_point centre;
    float reach;
} map_view;

/* Clouds that are finer than the map show as a veil: the upper ones always, and from afar all. */
static float cloud_at(const map_view *view, squall_weather_column column, squall_point place)
{
    float open = 1;
    for (int family = 0; family < SQUALL_CLOUD_FAMILIES; family++) {
        bool upper = family >= SQUALL_CLOUDS_MIDDLE;
        if (!upper && view->reach <= SHAPES_REACH)
            continue;
        open *= 1 - column.clouds[family].cover * (upper ? VEIL_OPACITY : 1);
        column.clouds[family].cover = 0;
    }
    return 1 - open * (1 - squall_field_read_clouds(view->field, &column, place).overhead);
}

static squall_color color_at(const void *user, float east, float south)
{
    const map_view *view = user;
    squall_point place = {view->centre.x + east * view->reach, view->field->ground_level,
                          view->centre.z + south * view->reach};
    squall_weather_column column = squall_field_column(view->field, place.x, place.z);
    float cloud = cloud_at(view, column, place);
    squall_color sky = squall_color_mix(OPEN_SKY, squall_color_mix(CLOUD, STORM_CLOUD, column.gloom), cloud);

    float falling = column.precipitation;
    squall_color rain =
        squall_color_mix(RAIN[0], RAIN[1], squall_smoothstep(STEADY_RAIN, HEAVY_RAIN, falling));
    rain = squall_color_mix(rain, RAIN[2], squall_smoothstep(HEAVY_RAIN, TORRENTIAL_RAIN, falling));
    return squall_color_mix(sky, rain, RAIN_OPACITY * squall_smoothstep(0, DRIZZLE, falling));
}

static void show_map(const squall_viewer *viewer)
{
    const squall_frame *frame = squall_viewer_frame(viewer);
    size_t zoom = viewer->walk->map_zoom;
    map_view view = {frame->field, frame->camera.position, zooms[zoom].reach};
    squall_ui_ring rings[SQUALL_MAX_WEATHER_CELLS];
    for (size_t i = 0; i < view.field->cell_count; i++) {
        const squall_weather_cell *cell = view.field->cells[i];
        rings[i] = (squall_ui_ring){(float)(cell->x - view.centre.x) / view.reach,
                                    (float)(cell->z - view.centre.z) / view.reach, cell->radius / view.reach};
    }
    squall_size size = viewer->window.logical;
    float slope = tanf(squall_radians(viewer->field_of_view) / 2) * (float)size.width / (float)size.height;
    squall_ui_show_map("Map", &(squall_ui_map){color_at, &view, rings, view.field->cell_count,
                                               frame->camera.heading, 2 * squall_degrees(atanf(slope)),
                                               zooms[zoom].bar / view.reach, zooms[zoom].bar_label});
}

const char *squall_compass_point(float heading)
{
    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    return points[lround(squall_wrap(heading, 360) / 45) % 8];
}

static void send_storm(squall_viewer *viewer)
{
    const squall_frame *frame = squall_viewer_frame(viewer);
    squall_vec3 wind = {frame->wind.x, 0, frame->wind.z};
    squall_vec3 downwind = squall_vec3_length(wind) > CALM_SPEED
                               ? squall_vec3_normalize(wind)
                               : squall_direction(frame->camera.heading + 180, 0);
    squall_weather_cell_desc storm = squall_weather_cell_desc_default();
    storm.weather = "storm";
    storm.position =
        squall_point_add(frame->camera.position,
                         squall_vec3_scale(downwind, -STORM_RADIUS - STORM_SPEED * STORM_ARRIVAL_SECONDS));
    storm.velocity = squall_vec3_scale(downwind, STORM_SPEED);
    storm.radius = STORM_RADIUS;
    storm.intensity = STORM_INTENSITY;
    storm.seconds = STORM_SECONDS;
    if (squall_viewer_check(viewer, squall_world_add_weather_cell(viewer->session.world, &storm, NULL)))
        squall_notify(&viewer->messages, "A storm is building to the %s, and will be here in %.0f s",
                      squall_compass_point(squall_degrees(atan2f(-downwind.x, downwind.z))),
                      STORM_ARRIVAL_SECONDS);
}

void squall_show_weather_map(squall_viewer *viewer)
{
    squall_ui_heading("Around you");
    show_map(viewer);
    squall_ui_same_line(0);
    squall_ui_begin_column();
    for (size_t i = 0; i < SQUALL_COUNT(zooms); i++)
        if (squall_ui_tile(zooms[i].name, i == viewer->walk->map_zoom, i, SQUALL_COUNT(zooms)))
            viewer->walk->map_zoom = i;
    squall_ui_legend(OPEN_SKY, "Open sky");
    squall_ui_legend(CLOUD, "Cloud");
    squall_ui_legend(RAIN[0], "Rain or snow");
    squall_ui_legend(RAIN[1], "Heavy");
    squall_ui_legend(RAIN[2], "Torrential");
    if (squall_ui_tile("Send a storm", false, 0, 1))
        send_storm(viewer);
    squall_ui_end_column();
}
