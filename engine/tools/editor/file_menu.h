/* The menu in which a file is chosen by its thumbnail. The browser shares its cells and its thumbnails. */
#pragma once

#include "tools/editor/assets.h"
#include "tools/editor/state.h"
#include "tools/editor/thumbnail_cache.h"

/* A button with a menu of the files of a kind. Returns the name that was picked, or NULL. */
const char *squall_choose_file(squall_editor *editor, const char *button, squall_file_kind kind);

/* One for all of the open files, made when it is first needed. NULL on failure, which its functions allow. */
squall_thumbnail_cache *squall_editor_thumbnails(squall_editor *editor);
/* The next cell of a gallery. Returns as squall_ui_show_thumbnail(). */
bool squall_show_asset_cell(squall_thumbnail_cache *thumbnails, const squall_listed_asset *asset, bool chosen,
                            const squall_screen_point *press);

/* For the main editor: each frame, before the panel; and at the end, while the window is still open. */
void squall_file_menu_advance(squall_editor *editor);
void squall_file_menu_close(squall_editor *editor);
