/* Profiles go into one climate. Each modifier is a climate file of its own, as ours are, and each
 * level of rain or snow that has sounds is a weather that extends ours. */
#include "tools/import/fabulae/convert.h"

#include "tools/import/disk.h"
#include "tools/import/media.h"

#include <string.h>

/* Profiles mostly repeat each other's sounds, and then share one weather. */
struct fabulae_weather {
    struct fabulae_weather *next;
    const char *text, *file;
};

static const char *copy_track(const fabulae_module *module, const squall_xml *track)
{
    const char *typed = squall_xml_text(track, "filename", "");
    squall_found_media found;
    if (squall_media_find(module->job, module->folder, "", typed, &found))
        return squall_media_copy_sound(module->job, found);
    squall_job_leave_out(module->job, SQUALL_FILE_SOUND,
                         squall_job_text(module->job, "%s/%s", module->folder, typed), "no such file");
    return NULL;
}

/* Returns whether the group had any sound. */
static bool add_sounds(const fabulae_module *module, const squall_xml *group, const char *key,
                       squall_buffer *text)
{
    size_t before = text->length;
    for (const squall_xml *track = squall_xml_child(group, "track"); track; track = squall_xml_next(track)) {
        const char *sound = copy_track(module, track);
        if (!sound)
            continue;
        if (text->length == before)
            squall_buffer_format(text, "%s:\n", key);
        squall_buffer_add(text, "  - {sound: ");
        squall_add_path_from_subfolder(module->job, text, sound);
        if (squall_xml_child(group, "chanceToPlay"))
            squall_buffer_format(
                text, ", chance: %g",
                squall_clamp(squall_xml_number(module->job, group, "chanceToPlay", 100), 0, 100));
        squall_buffer_add(text, "}\n");
    }
    return text->length > before;
}

static const char *add_weather(fabulae_module *module, const char *profile, const char *name,
                               const char *text)
{
    squall_job *job = module->job;
    for (const struct fabulae_weather *known = module->weathers; known; known = known->next)
        if (strcmp(known->text, text) == 0)
            return known->file;
    const char *file = squall_job_text(job, "weather/%s.yaml", name);
    if (squall_job_find(job, file))
        file = squall_job_text(job, "weather/%s_%s.yaml", profile, name);
    file = squall_job_add_bytes(job, SQUALL_FILE_WEATHER, file, text, strlen(text));
    struct fabulae_weather *weather = squall_job_alloc(job, 1, sizeof *weather);
    *weather = (struct fabulae_weather){module->weathers, squall_job_text(job, "%s", text), file};
    module->weathers = weather;
    return file;
}

/* `kind` is rain or snow. */
static void convert_level(fabulae_module *module, const squall_xml *effects, const char *profile,
                          const char *kind, const char *level, squall_link *weather)
{
    squall_job *job = module->job;
    const squall_xml *sounds =
        squall_xml_child(squall_xml_child(squall_xml_child(effects, kind), level), "sounds");
    squall_buffer text = {.host = &job->host};
    squall_begin_weather(&text, kind,
                         squall_job_text(job, "A %s spell of %s, with the game's own sounds.", level, kind));
    squall_buffer_format(&text, "name: %s\n", kind);
    bool loops = add_sounds(module, squall_xml_child(sounds, "continuous"), "continuous_sounds", &text);
    if (loops)
        squall_buffer_add(&text, "sounds: []\n");
    bool any = add_sounds(module, squall_xml_child(sounds, "random"), "random_sounds", &text) || loops;
    job->arena.failed |= text.failed;
    if (any && !text.failed)
        *weather = (squall_link){
            .name = squall_job_text(
                job, "../%s",
                add_weather(module, profile, squall_job_text(job, "%s_%s", kind, level), text.text))};
    squall_buffer_free(&text);
}

static void convert_levels(fabulae_module *module, const squall_xml *effects, const char *profile,
                           const char *kind, squall_spell_weathers *weathers)
{
    convert_level(module, effects, profile, kind, "small", &weathers->small);
    convert_level(module, effects, profile, kind, "medium", &weathers->medium);
    convert_level(module, effects, profile, kind, "high", &weathers->high);
}

static squall_range range_in(squall_job *job, const squall_xml *parent, const char *min, const char *max,
                             squall_range otherwise)
{
    float low = squall_xml_number(job, parent, min, otherwise.min);
    return (squall_range){low, squall_xml_number(job, parent, max, otherwise.max)};
}

static squall_spell_chances chances_in(squall_job *job, const squall_xml *root, float least)
{
    const squall_xml *stored = squall_xml_child(root, "precipitation");
    float small = fmaxf(squall_xml_number(job, stored, "chanceForSmall", 0), least);
    float medium = fmaxf(squall_xml_number(job, stored, "chanceForMedium", 0), least);
    return (squall_spell_chances){small, medium,
                                  fmaxf(squall_xml_number(job, stored, "chanceForHigh", 0), least)};
}

static void add_profile(fabulae_module *module, const squall_xml *root, const char *name,
                        squall_climate *climate)
{
    squall_job *job = module->job;
    squall_profile *profile = squall_job_append(job, &climate->profiles, &squall_profile_table);
    profile->name = name;
    profile->temperature =
        range_in(job, squall_xml_child(root, "temperature"), "min", "max", (squall_range){0});
    profile->duration_seconds = range_in(job, squall_xml_child(root, "precipitation"), "durationMin",
                                         "durationMax", profile->duration_seconds);
    squall_spell_chances chances = chances_in(job, root, 0);
    float sum = chances.small + chances.medium + chances.high;
    float share = sum > 100 ? 99.99F / sum : 1; /* under 100, however each is rounded */
    profile->chances =
        (squall_spell_chances){chances.small * share, chances.medium * share, chances.high * share};
    convert_levels(module, squall_xml_child(root, "weatherEffects"), name, "rain", &profile->rain);
    convert_levels(module, squall_xml_child(root, "weatherEffects"), name, "snow", &profile->snow);
}

static void add_modifier(squall_job *job, const squall_xml *root, const char *name)
{
    squall_climate file;
    squall_job_defaults(job, &squall_climate_table, &file);
    squall_modifier *modifier = squall_job_append(job, &file.modifiers, &squall_modifier_table);
    squall_range warmer =
        range_in(job, squall_xml_child(root, "temperature"), "min", "max", (squall_range){0});
    modifier->temperature[0] = warmer.min;
    modifier->temperature[1] = warmer.max;
    modifier->chances = chances_in(job, root, -INFINITY);
    file.header.description = "A modifier.";
    squall_job_add_description(job, SQUALL_FILE_CLIMATE, squall_job_text(job, "climates/%s.yaml", name),
                               &file);
}

static void expect_setting(squall_job *job, const squall_xml *parent, const char *name, float ours)
{
    if (squall_xml_number(job, parent, name, ours) != ours)
        squall_job_warn(job, squall_xml_place(job, squall_xml_child(parent, name)),
                        "%s is always %g in Squall", name, ours);
}

static void convert_settings(const fabulae_module *module, squall_climate *climate)
{
    squall_job *job = module->job;
    const squall_xml *weather = squall_xml_child(module->config, "weather");
    climate->chances_per = SQUALL_PER_DAY;
    climate->check_seconds =
        range_in(job, weather, "minimumUpdateInterval", "maximumUpdateInterval", climate->check_seconds);
    climate->snow_below = squall_xml_number(job, weather, "snowTemperatureThreshold", climate->snow_below);
    climate->night_temperature =
        squall_xml_number(job, weather, "nightTemperatureModifier", climate->night_temperature);
    const squall_xml *sounds = squall_xml_child(squall_xml_child(module->config, "audio"), "weather");
    expect_setting(job, sounds, "interiorVolumeModifier", 0.3F);
    expect_setting(job, sounds, "soundsUpdateInterval", 5);
}

void squall_fabulae_convert_climate(fabulae_module *module, squall_climate *climate)
{
    squall_job *job = module->job;
    convert_settings(module, climate);
    squall_paths paths = squall_disk_list(
        &job->arena, squall_fabulae_path(module, "folders", "weatherProfiles", "weather"), "xml");
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *name = squall_job_stem(job, path);
        const squall_xml *root =
            squall_job_name_is_usable(job, SQUALL_FILE_CLIMATE, path) ? squall_xml_read(job, path) : NULL;
        if (!root)
            continue;
        if (squall_same_text(root->name, "weatherProfileModifier"))
            add_modifier(job, root, name);
        else if (!squall_same_text(root->name, "weatherProfile"))
            squall_job_leave_out(job, SQUALL_FILE_CLIMATE, path,
                                 "this is neither a weather profile nor a modifier");
        else if (squall_climate_profile(climate, name))
            squall_job_leave_out(job, SQUALL_FILE_CLIMATE, path, "another profile has the same name");
        else
            add_profile(module, root, name, climate);
    }
}
