/* A weather or an emitter of the user's own: a copy of another or of the starter, with all of its comments.
 */
#include "tools/editor/new_file.h"

#include "tools/authoring/saving.h"
#include "tools/authoring/transcribe.h"
#include "tools/common/host.h"
#include "tools/editor/linked_files.h"
#include "tools/ui/ui.h"

#include <string.h>

enum { CHOICES_ACROSS = 3 };

extern const squall_shipped_file squall_starters[];

static const char *word_for(squall_file_kind kind)
{
    return kind == SQUALL_FILE_EMITTER ? "effect" : squall_kind_table(kind)->name;
}

/* A borrowed file's copy goes in the current folder. */
static const char *folder_for(const squall_editor *asker)
{
    return asker->open.borrowed ? "" : squall_editor_folder(asker);
}

void squall_editor_begin_file(squall_editor *editor, squall_file_kind kind, const squall_header *from,
                              const char *link)
{
    squall_open_files *open = &squall_editor_main(editor)->open;
    open->new_file = (squall_new_file){.asker = editor, .kind = kind};
    squall_format(open->new_file.from, sizeof open->new_file.from, "%s", from ? from->reference : "");
    squall_format(open->new_file.link, sizeof open->new_file.link, "%s", link ? link : "");
    squall_catalogue_free(&open->choices);
    if (!from)
        squall_catalogue_fill(&open->choices, kind, folder_for(editor));
}

bool squall_editor_is_making_file(squall_editor *editor)
{
    const squall_open_files *open = &squall_editor_main(editor)->open;
    return open->new_file.asker || open->borrowed;
}

/* ---- Making it ---- */

/* What was typed; or else one that is free, after the file that is copied. */
static void name_of(const squall_new_file *wanted, char name[sizeof wanted->name])
{
    char stem[sizeof wanted->name - 16], path[SQUALL_PATH_BYTES];
    squall_path_stem(stem, sizeof stem, *wanted->from ? wanted->from : word_for(wanted->kind));
    const char *bare = stem + (squall_starts_with(stem, "my_") ? strlen("my_") : 0);
    squall_format(name, sizeof wanted->name, "my_%s", bare);
    for (int number = 2; !squall_name_new_file(folder_for(wanted->asker), name, path, NULL) &&
                         squall_file_stat(path).type != SQUALL_IS_MISSING;
         number++)
        squall_format(name, sizeof wanted->name, "my_%s_%d", bare, number);
    if (*wanted->name)
        memcpy(name, wanted->name, sizeof wanted->name);
}

static void add_starter(squall_buffer *text, squall_file_kind kind)
{
    for (const squall_shipped_file *starter = squall_starters; starter->path; starter++)
        if (squall_starts_with(starter->path, squall_kind_table(kind)->name))
            squall_buffer_add(text, starter->text);
}

/* Its paths find the same files from the new folder, and it goes by its new file's name. */
static squall_status add_copy(squall_buffer *text, const squall_new_file *wanted, squall_error *error)
{
    const char *folder = folder_for(wanted->asker);
    squall_library library;
    squall_library_init(&library, &wanted->asker->document.host);
    const squall_header *from = squall_library_load(&library, wanted->kind, "", wanted->from);
    squall_source source = from ? *from->node->source : (squall_source){0};
    const squall_node *root = from ? squall_node_parse(&source, source.text, source.length,
                                                       &(squall_problems){.arena = &library.arena})
                                   : NULL;
    squall_status status =
        root ? SQUALL_OK : squall_fail(error, SQUALL_BAD_FILE, "%s has errors", wanted->from);
    if (root)
        squall_transcribe_file(&(squall_transcriber){&library, folder, text, NULL}, wanted->kind, root,
                               &wanted->asker->document.pictures);
    if (squall_node_find(root, "name") && !text->failed)
        status = squall_edit_text(&(squall_edit_context){&library, wanted->kind, folder, NULL},
                                  &(squall_edit){SQUALL_EDIT_UNSET, "name", NULL}, text, error);
    squall_library_free(&library);
    return status;
}

static squall_status write_file(const squall_new_file *wanted, char path[SQUALL_PATH_BYTES],
                                squall_error *error)
{
    char name[sizeof wanted->name];
    name_of(wanted, name);
    if (squall_name_new_file(folder_for(wanted->asker), name, path, error))
        return error->status;
    squall_buffer text = {.host = wanted->asker->document.inner};
    squall_status status = *wanted->from ? add_copy(&text, wanted, error) : SQUALL_OK;
    if (!*wanted->from)
        add_starter(&text, wanted->kind);
    if (!status)
        status = text.failed ? squall_fail_memory(error) : squall_create_file(path, text.text, error);
    squall_buffer_free(&text);
    return status;
}

static void create(squall_editor *main)
{
    const squall_new_file wanted = main->open.new_file;
    char path[SQUALL_PATH_BYTES], name[SQUALL_PATH_BYTES];
    squall_error error;
    if (write_file(&wanted, path, &error)) {
        squall_say("not made: %s", error.message);
        squall_notify(main->host.messages, "Not made: %s", error.message);
        return;
    }
    squall_say("wrote %s", path);
    squall_notify(main->host.messages, "Made %s", path);
    main->open.new_file.asker = NULL;
    if (main->open.borrowed) {
        squall_editor_reload(main, path);
        return;
    }
    squall_editor *made = squall_editor_open(main, wanted.kind, path);
    squall_editor_turn_to(made);
    if (made && *wanted.link) {
        squall_editor_name_link(wanted.asker, wanted.kind, made->document.path, name);
        squall_editor_set_name(wanted.asker, wanted.link, name);
    } else if (made) {
        squall_editor_use_in_zone(made);
    }
}

/* ---- The page ---- */

static void show_name(squall_new_file *wanted)
{
    char name[sizeof wanted->name];
    name_of(wanted, name);
    squall_ui_begin_scope("File name");
    squall_ui_field("File name", NULL, true, false);
    const char *typed = squall_ui_text_input(name);
    if (typed)
        squall_format(wanted->name, sizeof wanted->name, "%s", typed + strspn(typed, " "));
    squall_ui_end_scope();
}

static void show_choices(squall_new_file *wanted, squall_catalogue *choices)
{
    const char *about = NULL;
    squall_catalogue_describe(choices, wanted->kind);
    squall_ui_heading("Start from");
    if (squall_ui_tile("The starter", !*wanted->from, 0, CHOICES_ACROSS))
        *wanted->from = '\0';
    for (size_t i = 0; i < choices->count; i++) {
        const squall_entry *entry = &choices->entries[i];
        if (squall_ui_tile(entry->name, strcmp(entry->reference, wanted->from) == 0, i + 1, CHOICES_ACROSS))
            squall_format(wanted->from, sizeof wanted->from, "%s", entry->reference);
        about = strcmp(entry->reference, wanted->from) == 0 ? entry->description : about;
    }
    if (about)
        squall_ui_text(SQUALL_UI_QUIET, "%s", about);
}

void squall_show_new_file_page(squall_editor *editor)
{
    squall_editor *main = squall_editor_main(editor);
    squall_new_file *wanted = &main->open.new_file;
    bool borrowed = main->open.borrowed;
    if (!wanted->asker)
        squall_editor_begin_file(main, main->file.kind, main->file.description, NULL);
    char title[SQUALL_PATH_BYTES], from[sizeof wanted->name];
    bool chooses = main->open.choices.count;
    squall_path_stem(from, sizeof from, wanted->from);
    squall_format(title, sizeof title, chooses ? "New %s" : "Your own %s",
                  chooses ? word_for(wanted->kind) : from);
    squall_ui_heading(title);
    if (!chooses)
        squall_ui_text(SQUALL_UI_QUIET,
                       "Others use %s too, so it stays as it is. Its copy goes %s, and takes its place here.",
                       from, borrowed ? "in the current folder" : "beside this file");
    else
        squall_ui_text(SQUALL_UI_QUIET, "It is saved beside the zone, and %s.",
                       wanted->kind == SQUALL_FILE_WEATHER ? "becomes its weather"
                                                           : "placed at the middle of the view");
    show_name(wanted);
    bool made = squall_ui_tile("Create", true, 0, 2U - borrowed);
    bool dropped = !borrowed && squall_ui_tile("Cancel", false, 1, 2);
    if (chooses)
        show_choices(wanted, &main->open.choices);
    if (made && !editor->prompt)
        create(main);
    if (dropped)
        wanted->asker = NULL;
}
