/* The asset browser: thumbnails of the files that a zone can name, to drag into the view. */
#pragma once

#include "tools/editor/state.h"

/* These three and squall_browser_take_files() are for the main editor. Each frame, before the panel: */
void squall_browser_advance(squall_editor *editor, double seconds);
/* After the panel. Returns whether something is being dragged out of it, which takes the mouse. */
bool squall_show_browser(squall_editor *editor);
/* While the window is still open. It closes the menu of files too. */
void squall_browser_close(squall_editor *editor);

bool squall_browser_is_shown(const squall_editor *editor);
/* With `to_search` it shows in any case, and takes the keyboard. */
void squall_browser_toggle(squall_editor *editor, bool to_search);

/* Takes whatever files have been dropped on the window. Returns true, with its path, if one is a zone to
 * open. */
bool squall_browser_take_files(squall_editor *editor, char zone[SQUALL_PATH_BYTES]);
