/* A Fabulae game's calendar and weather, as a climate and a small zone that uses it. */
#include "tools/import/fabulae/convert.h"

#include <string.h>

bool squall_fabulae_recognise(const char *folder)
{
    static const char *const signs[] = {"config.xml", "calendar.xml"};
    char path[SQUALL_PATH_BYTES];
    for (size_t i = 0; i < SQUALL_COUNT(signs); i++)
        if (squall_path_join(path, folder, signs[i]) && squall_host_default().file_size(NULL, path) >= 0)
            return true;
    return false;
}

const char *squall_fabulae_path(const fabulae_module *module, const char *section, const char *key,
                                const char *otherwise)
{
    const char *name = squall_xml_text(squall_xml_child(module->config, section), key, otherwise);
    int length = (int)strlen(name);
    return squall_job_text(module->job, "%s/%.*s", module->folder, length - (name[length - 1] == '/'), name);
}

static void add_box(squall_job *job, squall_point position, squall_vec3 size, squall_zone *zone)
{
    squall_scenery *box = squall_job_append(job, &zone->scenery, &squall_scenery_table);
    box->position = position;
    box->size = size;
    squall_parse_color("#8a6a4a", &box->color, NULL);
}

/* Fabulae's maps are flat pictures. A roof on four posts gives somewhere to watch the rain from. */
static void add_shelter(squall_job *job, squall_zone *zone)
{
    const double north = -9;
    add_box(job, (squall_point){0, 2.7, north}, (squall_vec3){5, 0.15F, 5}, zone);
    for (int corner = 0; corner < 4; corner++)
        add_box(job, (squall_point){corner % 2 ? 2 : -2, 1.32, north + (corner < 2 ? 2 : -2)},
                (squall_vec3){0.18F, 2.64F, 0.18F}, zone);
}

squall_status squall_fabulae_convert(squall_job *job, const char *folder, squall_error *error)
{
    fabulae_module module = {.job = job, .folder = folder};
    squall_climate climate;
    squall_zone zone;
    squall_job_defaults(job, &squall_climate_table, &climate);
    squall_job_defaults(job, &squall_zone_table, &zone);
    module.config = squall_xml_read(job, squall_job_text(job, "%s/config.xml", folder));
    squall_fabulae_convert_climate(&module, &climate);
    if (climate.profiles.count == 0)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: there is no weather profile here",
                           squall_fabulae_path(&module, "folders", "weatherProfiles", "weather"));
    zone.header.name = "Fabulae";
    zone.header.description = "To try a modifier, write climate: {extends: Fabulae, modifiers: [NAME]}.";
    zone.climate.name =
        squall_job_add_description(job, SQUALL_FILE_CLIMATE, "climates/Fabulae.yaml", &climate);
    zone.clock.speed =
        squall_xml_number(job, squall_xml_child(module.config, "time"), "localTimeMultiplier", 60);
    squall_fabulae_convert_calendar(&module, &climate, &zone);
    add_shelter(job, &zone);
    squall_job_add_description(job, SQUALL_FILE_ZONE, "Fabulae.yaml", &zone);
    return SQUALL_OK;
}
