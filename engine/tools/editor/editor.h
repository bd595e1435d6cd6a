/* The editor, as the program around it sees it. It edits whichever file was last given to
 * squall_editor_follow(), and does nothing until there is one. The keys, the toolbar, the page and Esc are
 * for squall_editor_in_front(). */
#pragma once

#include "tools/editor/browser.h"
#include "tools/editor/commands.h"
#include "tools/editor/prompts.h"

/* Their owner is the editor. */
extern const squall_key_binding squall_editor_tool_keys[];

/* Read files through `editor->document.host` from then on, so that unsaved edits load as if they were
 * saved. The editor must not move. */
void squall_editor_start(squall_editor *editor, const squall_host *files, squall_editor_host host);
void squall_editor_close(squall_editor *editor);
/* After a load: makes the document that of the file that is running. */
void squall_editor_follow(squall_editor *editor, squall_loaded_file file);

/* Each frame: before the world moves; in the panel, while the editor's page shows; and after the panel. */
void squall_editor_advance(squall_editor *editor, double seconds);
void squall_editor_show_toolbar(squall_editor *editor);
void squall_editor_show_page(squall_editor *editor);
void squall_editor_show(squall_editor *editor);

/* Takes Esc, if there is something to back out of. */
bool squall_editor_back(squall_editor *editor);
