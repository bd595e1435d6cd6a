/* Editors come and go only between frames, since a file may be closed by its own button or its own question.
 */
#include "tools/editor/linked_files.h"

#include "tools/editor/dropping.h"
#include "tools/editor/prompts.h"

#include <string.h>

/* ---- Opening and closing ---- */

static void free_library(const squall_host *host, squall_library *library)
{
    if (library)
        squall_library_free(library);
    squall_free(host, library);
}

/* On failure the last good description stays. */
static squall_status describe(squall_editor *editor, const char *path, squall_error *error)
{
    squall_library *library = squall_alloc(editor->document.inner, 1, sizeof *library);
    if (!library)
        return squall_fail_memory(error);
    squall_library_init(library, &editor->document.host);
    const squall_header *description = squall_library_load(library, editor->file.kind, "", path);
    squall_status status = description ? SQUALL_OK : squall_explain_failed_load(library, error);
    free_library(editor->document.inner, description ? editor->open.library : library);
    if (status)
        return status;
    editor->open.library = library;
    editor->file.description = description;
    return SQUALL_OK;
}

static void destroy(squall_editor *editor)
{
    const squall_host *host = editor->document.inner;
    editor->open.next = NULL;
    free_library(host, editor->open.library);
    squall_document_part(&editor->document);
    squall_editor_free(editor);
    squall_free(host, editor);
}

squall_editor *squall_editor_open(squall_editor *editor, squall_file_kind kind, const char *path)
{
    squall_editor *main = squall_editor_main(editor), *last = main;
    while (last->open.next && strcmp(last->document.path, path) != 0)
        last = last->open.next;
    if (strcmp(last->document.path, path) == 0) {
        last->open.closing = false;
        return last;
    }
    squall_editor *linked = squall_alloc(main->document.inner, 1, sizeof *linked);
    if (!linked)
        return NULL;
    squall_editor_init(linked, main->document.inner, main->host);
    squall_document_join(&linked->document, &main->document);
    linked->open.main = main;
    linked->file.kind = kind;
    squall_error error;
    if (describe(linked, path, &error)) {
        squall_notify(main->host.messages, "%s cannot be opened: %s", squall_path_name(path), error.message);
        destroy(linked);
        return NULL;
    }
    last->open.next = linked;
    squall_editor_take_up(linked, linked->file.description->node->source->path);
    return linked;
}

void squall_editor_follow_linked(squall_editor *editor)
{
    squall_editor *front = editor->open.front;
    if (front && front != editor)
        describe(front, front->document.path, &(squall_error){0});
}

static bool has_crashed_edits(const squall_host *host, const char *path)
{
    squall_document document;
    squall_recovery recovery = {0};
    squall_document_start(&document, host);
    squall_format(document.path, sizeof document.path, "%s", path);
    bool found = squall_recovery_find(&recovery, &document);
    squall_recovery_leave(&recovery);
    return found;
}

void squall_editor_renew_linked(squall_editor *editor)
{
    const char *home = editor->file.description->node->source->folder;
    editor->open.new_file.asker = NULL;
    for (squall_editor *each = editor->open.next; each; each = each->open.next)
        each->open.closing = !each->prompt && !squall_document_is_edited(&each->document);
    squall_catalogue nearby = {.arena.host = editor->document.inner};
    for (squall_file_kind kind = SQUALL_FILE_WEATHER; home && kind <= SQUALL_FILE_EMITTER; kind++) {
        squall_catalogue_fill(&nearby, kind, home);
        for (size_t i = 0; i < nearby.count; i++) {
            const char *path = nearby.entries[i].reference;
            if (path != nearby.entries[i].name && squall_path_within(home, path) &&
                has_crashed_edits(editor->document.inner, path))
                squall_editor_open(editor, kind, path);
        }
    }
    squall_catalogue_free(&nearby);
}

static void drop_closed(squall_editor *editor, bool all)
{
    squall_open_files *open = &editor->open;
    for (squall_editor **link = &open->next; *link;) {
        squall_editor *each = *link;
        if (!all && !each->open.closing) {
            link = &each->open.next;
            continue;
        }
        *link = each->open.next;
        open->front = open->front == each ? NULL : open->front;
        open->wanted = open->wanted == each ? NULL : open->wanted;
        open->new_file.asker = open->new_file.asker == each ? NULL : open->new_file.asker;
        destroy(each);
    }
}

void squall_editor_close_linked(squall_editor *editor)
{
    drop_closed(editor, true);
    squall_catalogue_free(&editor->open.choices);
    for (size_t i = 0; i < SQUALL_COUNT(editor->open.own); i++)
        squall_catalogue_free(&editor->open.own[i]);
}

void squall_editor_use_in_zone(squall_editor *linked)
{
    squall_editor *main = linked->open.main;
    char name[SQUALL_PATH_BYTES];
    squall_editor_name_link(main, linked->file.kind, linked->document.path, name);
    if (linked->file.kind == SQUALL_FILE_WEATHER)
        squall_editor_set_name(main, "weather.start", name);
    else
        squall_editor_add(main, squall_file_list(&main->file, "emitters"), "emitter", name);
}

/* ---- Each frame ---- */

/* The weather that is being tuned or chosen. It stays while one of its own emitters is. */
static const char *weather_to_show(squall_editor *editor)
{
    const squall_open_files *open = &editor->open;
    const squall_editor *front = squall_editor_in_front(editor);
    if (open->new_file.asker && open->new_file.kind == SQUALL_FILE_WEATHER)
        return open->new_file.from;
    return front == editor                           ? ""
           : front->file.kind == SQUALL_FILE_WEATHER ? front->document.path
                                                     : open->previewed;
}

/* The user may hold another from elsewhere in the panel, so it is held again each time that the page returns.
 */
static void preview_weather(squall_editor *editor)
{
    squall_open_files *open = &editor->open;
    const char *wanted = weather_to_show(editor);
    bool shown = false;
    for (const squall_editor *each = editor; each; each = each->open.next)
        shown |= each->active;
    if (strcmp(wanted, open->previewed) != 0 || (*wanted && shown && !open->was_shown)) {
        squall_world_set_weather(*editor->host.world, *wanted ? wanted : NULL, 0);
        if (!*wanted)
            squall_world_set_intensity(*editor->host.world, -1, 0);
        memmove(open->previewed, wanted, strlen(wanted) + 1);
    }
    open->was_shown = shown;
}

void squall_editor_advance_linked(squall_editor *editor)
{
    squall_open_files *open = &editor->open;
    if (open->wanted) {
        squall_editor_settle(open->front ? open->front : editor);
        open->front = open->wanted;
        open->wanted = NULL;
        squall_editor_follow_linked(editor);
    }
    drop_closed(editor, false);
    preview_weather(editor);
}
