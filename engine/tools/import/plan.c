/* The files that a job will write, and the writing of them. */
#include "tools/import/job.h"

#include "platform/writing.h"
#include "tools/import/disk.h"

#include <ctype.h>
#include <string.h>

struct squall_planned_file {
    struct squall_planned_file *next;
    squall_file_kind kind;
    const char *name;
    const char *source; /* The file to copy; otherwise NULL, and there are bytes. */
    const void *bytes;
    size_t size;
};

typedef struct squall_planned_file planned_file;

const char *squall_job_find(const squall_job *job, const char *name)
{
    for (const planned_file *file = job->first_file; file; file = file->next)
        if (squall_same_text(file->name, name))
            return file->name;
    return NULL;
}

/* On Windows, Trees and trees were one folder. Two would part a mesh from its textures. */
static void spell_folders_as(char *name, const char *earlier)
{
    for (size_t i = 0; name[i] && tolower((unsigned char)name[i]) == tolower((unsigned char)earlier[i]); i++)
        if (name[i] == '/')
            memcpy(name, earlier, i);
}

static const char *add(squall_job *job, planned_file wanted)
{
    const char *found = squall_job_find(job, wanted.name);
    if (found)
        return found;
    char *name = squall_job_text(job, "%s", wanted.name);
    planned_file *file = squall_job_alloc(job, 1, sizeof *file);
    if (wanted.bytes)
        wanted.bytes = squall_arena_text(&job->arena, wanted.bytes, wanted.size);
    for (const planned_file *earlier = job->first_file; earlier; earlier = earlier->next)
        spell_folders_as(name, earlier->name);
    *file = wanted;
    file->name = name;
    *(job->last_file ? &job->last_file->next : &job->first_file) = file;
    job->last_file = file;
    return name;
}

const char *squall_job_add_bytes(squall_job *job, squall_file_kind kind, const char *name, const void *bytes,
                                 size_t size)
{
    return add(job, (planned_file){.kind = kind, .name = name, .bytes = bytes, .size = size});
}

const char *squall_job_add_copy(squall_job *job, squall_file_kind kind, const char *name, const char *source)
{
    return add(job, (planned_file){.kind = kind, .name = name, .source = squall_job_text(job, "%s", source)});
}

static const char *path_of(squall_job *job, const planned_file *file)
{
    const char *output = job->desc->output;
    return squall_job_text(job, "%s%s%s", output, *squall_path_name(output) ? "/" : "", file->name);
}

static squall_status check_nothing_is_in_the_way(squall_job *job, squall_error *error)
{
    const char *first = NULL;
    size_t count = 0;
    for (const planned_file *file = job->first_file; file; file = file->next) {
        const char *path = path_of(job, file);
        if (job->desc->is_input && job->desc->is_input(path))
            return squall_fail(
                error, SQUALL_BAD_VALUE,
                "%s is part of the project, so nothing was written; import into another folder", path);
        bool in_the_way = squall_file_stat(path).type != SQUALL_IS_MISSING || squall_path_is_link(path);
        if (!job->desc->force && in_the_way && (count++ == 0 || file->kind == SQUALL_FILE_ZONE))
            first = path;
    }
    if (count == 0)
        return SQUALL_OK;
    return squall_fail(
        error, SQUALL_BAD_VALUE,
        "%s is already there%s, so nothing was written; use --force to replace what is in the way", first,
        count > 1 ? squall_job_text(job, " (one of %zu such files)", count) : "");
}

static squall_status write_file(squall_job *job, const planned_file *file, squall_error *error)
{
    squall_bytes copy = {0};
    squall_error cause;
    if (file->source && squall_file_read(&job->host, file->source, SQUALL_MAX_IMPORTED_FILE_BYTES, &copy,
                                         &cause) != SQUALL_OK) {
        squall_job_leave_out_for(job, file->kind, file->source, &cause);
        return SQUALL_OK;
    }
    squall_status status =
        squall_disk_write(job->desc->output, file->name, file->source ? copy.data : file->bytes,
                          file->source ? copy.size : file->size, error);
    squall_free(&job->host, copy.data);
    job->summary->written[file->kind] += status == SQUALL_OK;
    return status;
}

/* A project may pass a limit of ours that no single number shows, such as the length of a list. */
static void read_back(squall_job *job, const planned_file *file)
{
    const char *path = path_of(job, file);
    if (file->kind == SQUALL_FILE_ZONE && !*job->summary->first_zone)
        squall_format(job->summary->first_zone, sizeof job->summary->first_zone, "%s", path);
    if (file->kind > SQUALL_LAST_DESCRIPTION || squall_library_load(&job->library, file->kind, "", path))
        return;
    for (const squall_problem *problem = job->library.problems.first; problem; problem = problem->next)
        if (problem->status != SQUALL_OK)
            squall_job_warn(job, path, "it needs mending by hand: %s", problem->message);
}

squall_status squall_job_commit(squall_job *job, squall_error *error)
{
    if (job->arena.failed)
        return squall_fail_memory(error);
    if (!job->first_file)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: nothing in it could be converted", job->desc->source);
    squall_status status = check_nothing_is_in_the_way(job, error);
    for (const planned_file *file = job->first_file; file && status == SQUALL_OK; file = file->next)
        status = write_file(job, file, error);
    for (const planned_file *file = job->first_file; file && status == SQUALL_OK; file = file->next)
        read_back(job, file);
    return status;
}
