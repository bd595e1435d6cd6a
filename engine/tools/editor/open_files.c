#include "tools/editor/open_files.h"

#include "platform/writing.h"
#include "tools/authoring/transcribe.h"
#include "tools/editor/state.h"

#include <string.h>

void squall_editor_init(squall_editor *editor, const squall_host *files, squall_editor_host host)
{
    *editor = (squall_editor){
        .host = host,
        .marks.host = files,
        .open = {.choices.arena.host = files, .own = {{.arena.host = files}, {.arena.host = files}}}};
    squall_document_start(&editor->document, files);
}

void squall_editor_free(squall_editor *editor)
{
    squall_recovery_leave(&editor->recovery);
    squall_marks_clear(&editor->marks);
    squall_arena_free(&editor->held_points);
    squall_stroke_free(&editor->terrain.stroke);
    squall_document_close(&editor->document);
}

squall_editor *squall_editor_main(squall_editor *editor)
{
    return editor->open.main ? editor->open.main : editor;
}

squall_editor *squall_editor_in_front(squall_editor *editor)
{
    editor = squall_editor_main(editor);
    for (squall_editor *each = editor; each; each = each->open.next)
        if (each->prompt)
            return each;
    return editor->open.front ? editor->open.front : editor;
}

void squall_editor_turn_to(squall_editor *editor)
{
    if (!editor)
        return;
    squall_editor_main(editor)->open.wanted = editor;
    squall_editor_main(editor)->open.new_file.asker = NULL;
}

squall_editor *squall_editor_first_edited(squall_editor *editor)
{
    editor = squall_editor_main(editor);
    for (squall_editor *each = editor->open.next; each; each = each->open.next)
        if (squall_document_is_edited(&each->document))
            return each;
    return squall_document_is_edited(&editor->document) ? editor : NULL;
}

/* ---- Whose files are whose ---- */

bool squall_file_is_own(const squall_host *host, const char *home, const squall_header *file)
{
    const squall_source *source = file->node->source;
    if (!source->folder || !squall_path_within(home, source->path))
        return false;
    for (size_t i = 0; i < host->search_path_count; i++) {
        const char *shared = host->search_paths[i];
        if (squall_path_within(shared, source->path) && strcmp(shared, home) != 0 &&
            squall_path_within(home, shared))
            return false;
    }
    return true;
}

void squall_editor_name_link(const squall_editor *owner, squall_file_kind kind, const char *path,
                             char name[SQUALL_PATH_BYTES])
{
    const char *folder = squall_editor_folder(owner), *within = squall_path_within(folder, path);
    squall_library library;
    squall_library_init(&library, &owner->document.host);
    squall_path_stem(name, SQUALL_PATH_BYTES, path);
    const squall_header *found = squall_library_load(&library, kind, folder, name);
    bool by_stem = found && found->node->source->folder && strcmp(found->node->source->path, path) == 0;
    if (!by_stem && (within || !squall_path_resolve(path, name)))
        squall_format(name, SQUALL_PATH_BYTES, "%s", within ? within : path);
    squall_library_free(&library);
}

void squall_editor_set_name(squall_editor *editor, const char *path, const char *name)
{
    squall_buffer value = {.host = editor->document.inner};
    squall_add_scalar(&value, name);
    if (!value.failed)
        squall_editor_edit(editor, &(squall_edit){SQUALL_EDIT_SET, path, value.text}, 1);
    squall_buffer_free(&value);
}
