/* Every zone is read before any is converted, because portals and weather link one to another. */
#include "platform/encoding.h"
#include "tools/import/disk.h"
#include "tools/import/realmcrafter/convert.h"

static const char damaged[] = "the file is damaged, or is from a version of RealmCrafter that is not known";

static squall_paths list_files(rc_project *project, const char *subfolder, const char *extension)
{
    char folder[SQUALL_PATH_BYTES];
    if (!squall_disk_find_folder(project->folder, subfolder, folder))
        return (squall_paths){0};
    return squall_disk_list(&project->job->arena, folder, extension);
}

/* What RealmCrafter's server starts with when it has no file. */
static rc_calendar default_calendar(void)
{
    rc_calendar calendar = {.year = 1,
                            .day = 1,
                            .hour = 12,
                            .speed = 10,
                            .days_in_year = 336,
                            .season_count = 4,
                            .month_count = 12};
    for (int i = 0; i < (int)calendar.season_count; i++)
        calendar.seasons[i] = (rc_period){.name = "", .first_day = 84 * i, .dawn_hour = 6, .dusk_hour = 18};
    for (int i = 0; i < (int)calendar.month_count; i++)
        calendar.months[i] = (rc_period){.name = "", .first_day = 28 * i};
    return calendar;
}

static void read_calendar(rc_project *project)
{
    const char *path = squall_job_text(project->job, "%s/Server Data/Environment.dat", project->folder);
    squall_bytes bytes;
    bool present = squall_job_read(project->job, path, &bytes);
    if (present && squall_rc_read_calendar(rc_reader_of(project, bytes), &project->calendar))
        return;
    if (present)
        squall_job_warn(project->job, path, "%s; the default calendar stands in", damaged);
    project->calendar = default_calendar();
}

static void read_suns(rc_project *project)
{
    const char *path = squall_job_text(project->job, "%s/Game Data/Suns.dat", project->folder);
    squall_bytes bytes;
    if (!squall_job_read(project->job, path, &bytes))
        return;
    project->has_suns = squall_rc_read_suns(rc_reader_of(project, bytes), &project->suns);
    if (!project->has_suns)
        squall_job_warn(project->job, path, "%s; our sun and moon stand in", damaged);
}

static void read_server_side(rc_project *project, rc_area *area)
{
    const char *path = squall_job_text(project->job, "%s/Server Data/Areas/%s", project->folder,
                                       squall_path_name(area->path));
    squall_bytes bytes;
    bool present = squall_job_read(project->job, path, &bytes);
    if (present && squall_rc_read_server_zone(rc_reader_of(project, bytes), &area->server))
        return;
    if (present)
        squall_job_warn(project->job, path, "%s; the zone has no portals or weather chances", damaged);
    area->server = (rc_server_zone){.follows = ""};
}

static bool read_area(rc_project *project, const char *path, rc_area *area)
{
    squall_job *job = project->job;
    squall_bytes bytes;
    *area = (rc_area){.name = squall_job_stem(job, path), .path = path};
    if (!squall_job_name_is_usable(job, SQUALL_FILE_ZONE, path))
        return false;
    const rc_area *namesake = squall_rc_find_area(project, area->name);
    if (namesake) {
        squall_job_leave_out(job, SQUALL_FILE_ZONE, path, "%s has the same name", namesake->path);
        return false;
    }
    if (!squall_job_read(job, path, &bytes) ||
        !squall_rc_read_zone(rc_reader_of(project, bytes), &area->zone)) {
        squall_job_leave_out(job, SQUALL_FILE_ZONE, path, "%s; the zone is left out", damaged);
        return false;
    }
    area->file = squall_job_text(job, "%s.yaml", area->name);
    read_server_side(project, area);
    return true;
}

static void read_areas(rc_project *project)
{
    squall_paths paths = list_files(project, "Areas", "dat");
    project->areas.items = squall_job_alloc(project->job, paths.count, sizeof(rc_area));
    for (size_t i = 0; i < paths.count; i++)
        if (read_area(project, paths.items[i], &project->areas.items[project->areas.count]))
            project->areas.count++;
}

const rc_area *squall_rc_find_area(const rc_project *project, const char *name)
{
    for (size_t i = 0; i < project->areas.count; i++)
        if (squall_same_text(project->areas.items[i].name, name))
            return &project->areas.items[i];
    return NULL;
}

static void convert_area(rc_project *project, const rc_area *area)
{
    squall_zone zone;
    squall_job_defaults(project->job, &squall_zone_table, &zone);
    zone.header.name = area->name;
    zone.header.description = "Imported from RealmCrafter.";
    zone.outdoors = area->zone.outdoors;
    squall_rc_convert_calendar(project, &zone);
    squall_rc_convert_sky(project, area, &zone);
    squall_rc_convert_weather(project, area, &zone);
    squall_rc_convert_terrains(project, area, &zone);
    squall_rc_convert_things(project, area, &zone);
    squall_rc_convert_start(project, area, &zone);
    squall_job_add_description(project->job, SQUALL_FILE_ZONE, area->file, &zone);
}

static void convert_emitters(rc_project *project)
{
    squall_paths paths = list_files(project, "Emitter Configs", "rpc");
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = squall_path_name(paths.items[i]);
        if (squall_job_name_is_usable(project->job, SQUALL_FILE_EMITTER, paths.items[i]))
            squall_rc_emitter(
                project, squall_job_text(project->job, "%.*s", (int)(strlen(name) - strlen(".rpc")), name),
                RC_NO_ID);
    }
}

bool squall_rc_recognise(const char *folder)
{
    char found[SQUALL_PATH_BYTES];
    return squall_disk_find_folder(folder, "Areas", found) ||
           squall_disk_find_folder(folder, "Emitter Configs", found);
}

squall_status squall_rc_convert(squall_job *job, const char *folder, squall_error *error)
{
    rc_project project = {.job = job, .folder = folder, .scale = (float)job->desc->scale};
    squall_format(project.code_page, sizeof project.code_page, "CP%d", job->desc->code_page);
    if (squall_transcode(project.code_page, "", 0, "UTF-8", &(char){0}, 1) == SIZE_MAX)
        return squall_fail(error, SQUALL_BAD_VALUE, "%d is not a Windows code page that this system knows",
                           job->desc->code_page);
    squall_rc_read_databases(&project);
    read_calendar(&project);
    read_suns(&project);
    read_areas(&project);
    for (size_t i = 0; i < project.areas.count; i++) {
        squall_log(&job->host, SQUALL_LOG_NOTE, "[%zu/%zu] %s", i + 1, project.areas.count,
                   project.areas.items[i].name);
        convert_area(&project, &project.areas.items[i]);
    }
    if (project.protected_count)
        squall_job_warn(job, project.first_protected,
                        "this mesh%s protected or damaged, so the author's originals are needed; until then "
                        "a cube stands in at every placement",
                        project.protected_count > 1
                            ? squall_job_text(job, " and %zu more are", project.protected_count - 1)
                            : " is");
    job->summary->left_out[SQUALL_FILE_MESH] += project.protected_count;
    convert_emitters(&project);
    squall_rc_add_own_weathers(&project);
    return SQUALL_OK;
}
