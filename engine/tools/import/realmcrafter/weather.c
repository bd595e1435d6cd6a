/* Zones get our weathers. The project's own rain, snow and sounds become weathers beside those. */
#include "tools/import/realmcrafter/convert.h"

/* The zone at the end of the chain of those that follow another's weather. A circle ends at its first. */
static const rc_area *leader_of(rc_project *project, const rc_area *area)
{
    const rc_area *first_of_circle = NULL;
    for (size_t step = 0; step < 2 * project->areas.count; step++) {
        const rc_area *followed = squall_rc_find_area(project, area->server.follows);
        if (!followed && *area->server.follows)
            squall_job_warn(project->job, area->path,
                            "its weather follows \"%s\", which is not among the zones", area->server.follows);
        if (!followed)
            return area;
        area = followed;
        if (step >= project->areas.count && (!first_of_circle || area < first_of_circle))
            first_of_circle = area;
    }
    return first_of_circle ? first_of_circle : area;
}

/* Weather is a function of chances, seed and time, so two zones that share the first two are linked. */
void squall_rc_convert_weather(rc_project *project, const rc_area *area, squall_zone *zone)
{
    static const char *const names[RC_WEATHERS] = {"rain", "snow", "fog", "storm", "wind"};
    const rc_area *leader = leader_of(project, area);
    zone->seed = (int)(squall_random_stream(0, leader->name, 0).state % 10000);
    int left = 100;
    for (size_t i = 0; i < RC_WEATHERS; i++) {
        int percent = leader->server.chances[i] < left ? leader->server.chances[i] : left;
        left -= percent;
        squall_chance *chance =
            percent ? squall_job_append(project->job, &zone->weather.chances, &squall_chance_table) : NULL;
        if (chance)
            *chance = (squall_chance){.weather = {.name = names[i]}, .percent = (float)percent};
    }
}

/* Ogg in later versions, and WAV in the first. */
static const char *weather_sound(rc_project *project, const char *name)
{
    static const char *const extensions[] = {"ogg", "wav"};
    squall_found_media found;
    for (size_t i = 0; name && i < SQUALL_COUNT(extensions); i++)
        if (squall_media_find(project->job, project->folder, "Sounds/Weather",
                              squall_job_text(project->job, "%s.%s", name, extensions[i]), &found))
            return squall_media_copy_sound(project->job, found);
    return NULL;
}

typedef struct own_weather {
    const char *name;
    const char *emitter, *loop;
    float height; /* Of the emitter above the camera, in units. */
    bool thunders;
} own_weather;

static void add_layer(rc_project *project, const own_weather *weather, squall_buffer *text)
{
    squall_job *job = project->job;
    const char *emitter = squall_job_find(
        job, squall_job_text(job, "emitters/%s.yaml", squall_job_own_name(job, weather->emitter)));
    if (!emitter)
        return;
    squall_buffer_format(text,
                         "layers:\n  %s:\n    amount: 1\n    emitter:\n      extends: ", weather->emitter);
    squall_add_path_from_subfolder(job, text, emitter);
    squall_buffer_format(text, "\n      shape: {position: [0, %.4g, 0]}\n",
                         (double)(weather->height * project->scale));
}

static void add_sounds(rc_project *project, const own_weather *weather, squall_buffer *text)
{
    const char *loop = weather_sound(project, weather->loop);
    if (loop) {
        squall_buffer_add(text, "sounds:\n  - ");
        squall_add_path_from_subfolder(project->job, text, loop);
        squall_buffer_add(text, "\n");
    }
    const char *heading = "lightning:\n  thunder:\n";
    for (int i = 1; weather->thunders && i <= 3; i++) {
        const char *thunder = weather_sound(project, squall_job_text(project->job, "Thunder%d", i));
        if (!thunder)
            continue;
        squall_buffer_format(text, "%s    - ", heading);
        squall_add_path_from_subfolder(project->job, text, thunder);
        squall_buffer_add(text, "\n");
        heading = "";
    }
}

void squall_rc_add_own_weathers(rc_project *project)
{
    static const own_weather weathers[] = {
        {.name = "rain", .emitter = "rain", .height = 25, .loop = "Rain"},
        {.name = "storm", .emitter = "rain", .height = 25, .loop = "Rain", .thunders = true},
        {.name = "snow", .emitter = "snow", .height = 20},
        {.name = "wind", .loop = "Wind"},
    };
    for (const own_weather *weather = weathers; weather < weathers + SQUALL_COUNT(weathers); weather++) {
        squall_buffer text = {.host = &project->job->host};
        squall_begin_weather(&text, weather->name, "With the project's own particles and sounds.");
        size_t bare = text.length;
        if (weather->emitter)
            add_layer(project, weather, &text);
        add_sounds(project, weather, &text);
        if (text.length > bare)
            squall_job_add_buffer(project->job, SQUALL_FILE_WEATHER,
                                  squall_job_text(project->job, "weather/%s_imported.yaml", weather->name),
                                  &text);
        squall_buffer_free(&text);
    }
}
