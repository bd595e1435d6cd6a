#include "tools/editor/file_menu.h"

#include "tools/common/thumbnail.h"
#include "tools/ui/gallery.h"

#include <string.h>

typedef struct squall_file_menu {
    squall_thumbnail_cache *thumbnails;
    squall_asset_list files;
} squall_file_menu;

/* NULL when out of memory. */
static squall_file_menu *menu_of(squall_editor *editor)
{
    editor = squall_editor_main(editor);
    if (!editor->file_menu &&
        (editor->file_menu = squall_alloc(editor->document.inner, 1, sizeof(squall_file_menu))))
        editor->file_menu->thumbnails = squall_thumbnail_cache_create(editor->document.inner);
    return editor->file_menu;
}

squall_thumbnail_cache *squall_editor_thumbnails(squall_editor *editor)
{
    const squall_file_menu *menu = menu_of(editor);
    return menu ? menu->thumbnails : NULL;
}

bool squall_show_asset_cell(squall_thumbnail_cache *thumbnails, const squall_listed_asset *asset, bool chosen,
                            const squall_screen_point *press)
{
    if (!squall_ui_next_cell())
        return false;
    const squall_cached_thumbnail *made =
        squall_thumbnail_cache_get(thumbnails, asset->kind, asset->reference);
    bool compiled_in = !asset->own && strcmp(asset->name, asset->reference) == 0;
    return squall_ui_show_thumbnail(
        &(squall_ui_thumbnail){asset->name, squall_path_name(asset->name),
                               compiled_in ? "Built in" : asset->reference, made->caption, made->texture,
                               made->failed                       ? SQUALL_UI_BROKEN_ICON
                               : asset->kind == SQUALL_FILE_SOUND ? SQUALL_UI_SOUND_ICON
                                                                  : SQUALL_UI_NO_ICON,
                               asset->own, chosen},
        press);
}

const char *squall_choose_file(squall_editor *editor, const char *button, squall_file_kind kind)
{
    bool opened = false;
    if (!squall_ui_begin_menu(button, &opened))
        return NULL;
    squall_file_menu *menu = menu_of(editor);
    if (!menu) {
        squall_ui_end_menu();
        return NULL;
    }
    if (opened) {
        squall_asset_list_start(&menu->files, editor->document.inner, squall_editor_folder(editor));
        squall_asset_list_fill(&menu->files, &kind, 1);
        *editor->filter = '\0';
    }
    bool entered = squall_ui_filter(editor->filter, sizeof editor->filter, opened);
    bool pictured = squall_thumbnail_suits(kind);
    const squall_listed_asset *picked = NULL, *best = NULL;
    if (pictured)
        squall_ui_begin_gallery();
    for (size_t i = 0; i < menu->files.count; i++) {
        const squall_listed_asset *asset = &menu->files.items[i];
        if (!squall_asset_matches(asset, editor->filter))
            continue;
        best = squall_asset_better_match(best, asset, editor->filter);
        if (pictured ? squall_show_asset_cell(menu->thumbnails, asset, false, NULL)
                     : squall_ui_menu_item(asset->name))
            picked = asset;
    }
    if (pictured)
        squall_ui_end_gallery("Nothing has that name.", picked != NULL);
    squall_ui_end_menu();
    picked = entered ? best : picked;
    return picked ? picked->name : NULL;
}

void squall_file_menu_advance(squall_editor *editor)
{
    if (editor->file_menu)
        squall_thumbnail_cache_advance(editor->file_menu->thumbnails);
}

void squall_file_menu_close(squall_editor *editor)
{
    squall_file_menu *menu = editor->file_menu;
    if (!menu)
        return;
    squall_thumbnail_cache_destroy(menu->thumbnails);
    squall_asset_list_free(&menu->files);
    squall_free(editor->document.inner, menu);
    editor->file_menu = NULL;
}
