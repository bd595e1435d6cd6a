#include "tools/cli/media_check.h"

#include "audio/recording.h"
#include "content/read.h"
#include "image/picture.h"
#include "scene/mesh.h"
#include "tools/script/script.h"

#include <string.h>

typedef struct seen_file {
    const char *path;
    struct seen_file *next;
} seen_file;

typedef struct survey {
    const squall_host *host;
    squall_library *library;
    seen_file *seen;
} survey;

static bool is_new(survey *work, const char *path)
{
    for (const seen_file *file = work->seen; file; file = file->next)
        if (strcmp(file->path, path) == 0)
            return false;
    seen_file *file = squall_arena_alloc(&work->library->arena, 1, sizeof *file);
    if (!file)
        return false;
    *file = (seen_file){path, work->seen};
    work->seen = file;
    return true;
}

static squall_status try_file(const squall_host *host, squall_file_kind kind, const char *path,
                              squall_error *error)
{
    squall_status status = SQUALL_OK;
    if (kind == SQUALL_FILE_TEXTURE) {
        squall_picture picture = {0};
        status = squall_picture_load(host, path, &picture, error);
        squall_free(host, picture.pixels);
    } else if (kind == SQUALL_FILE_SOUND) {
        squall_recording recording = {0};
        status = squall_recording_load(host, path, &recording, error);
        squall_free(host, recording.samples);
    } else if (kind == SQUALL_FILE_MESH) {
        squall_arena arena = {.host = host};
        status = squall_mesh_load(&arena, path, &(squall_model){0}, error);
        squall_arena_free(&arena);
    } else if (kind == SQUALL_FILE_SCRIPT) {
        status = squall_script_check(host, path, error);
    }
    return status;
}

static bool is_authored(const squall_node *node)
{
    return node && node->source->folder;
}

static void check_asset(survey *work, squall_file_kind kind, const squall_asset *asset)
{
    squall_error error;
    if (asset->path && is_authored(asset->node) && is_new(work, asset->path) &&
        try_file(work->host, kind, asset->path, &error))
        squall_problem_add(&work->library->problems, error.status, asset->node, "%.*s",
                           (int)strcspn(error.message, "\n"), error.message);
}

static void check_struct(survey *work, const squall_table *table, const char *value);

static void check_description(survey *work, squall_file_kind kind, const squall_heading *heading)
{
    if (heading && is_authored(heading->node) && (!heading->reference || is_new(work, heading->reference)))
        check_struct(work, squall_kind_table(kind), (const char *)heading);
}

static void check_items(survey *work, const squall_table *table, const void *value)
{
    squall_any_list list;
    memcpy(&list, value, sizeof list);
    for (size_t i = 0; i < list.count; i++)
        check_struct(work, table, list.items + i * table->size);
}

static void check_struct(survey *work, const squall_table *table, const char *value)
{
    for (const squall_field *field = table->fields; field != table->fields + table->field_count; field++) {
        const void *member = value + field->offset;
        if (field->type == SQUALL_FIELD_ASSET)
            check_asset(work, field->kind, member);
        else if (field->type == SQUALL_FIELD_LINK)
            check_description(work, field->kind, ((const squall_link *)member)->target);
        else if (field->type == SQUALL_FIELD_STRUCT)
            check_struct(work, field->table, member);
        else if (field->type == SQUALL_FIELD_LIST || field->type == SQUALL_FIELD_MAP)
            check_items(work, field->table, member);
    }
}

void squall_check_media(const squall_host *host, squall_library *library, squall_file_kind kind,
                        const void *description)
{
    check_description(&(survey){host, library, NULL}, kind, description);
}
