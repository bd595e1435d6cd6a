#include "tools/editor/browser.h"

#include "tools/ui/ui.h"

const char *squall_choose_file(squall_editor *editor, const char *button, squall_file_kind kind)
{
    bool opened = false;
    if (!squall_ui_begin_menu(button, &opened))
        return NULL;
    if (opened) {
        squall_catalogue_fill(&editor->names, kind, editor->file.description->node->source->folder);
        squall_catalogue_add_paths(&editor->names, kind, editor->file.description->node->source->folder);
        *editor->filter = '\0';
    }
    bool entered = squall_ui_filter(editor->filter, sizeof editor->filter, opened);
    size_t exact = squall_catalogue_find(&editor->names, editor->filter);
    const char *picked = entered && exact < editor->names.count ? editor->names.entries[exact].name : NULL;
    for (size_t i = 0; i < editor->names.count; i++) {
        const char *name = editor->names.entries[i].name;
        if (squall_contains(name, editor->filter) && (squall_ui_menu_item(name) || (entered && !picked)))
            picked = name;
    }
    squall_ui_end_menu();
    return picked;
}
