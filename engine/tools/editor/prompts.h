/* Nobody's work is lost without their saying so: neither the edits, nor a change that another program has
 * made to the file. When there are both, the edits go to a file of their own. */
#pragma once

#include "tools/editor/state.h"

typedef enum squall_answer { SQUALL_ANSWER_YES, SQUALL_ANSWER_DISCARD, SQUALL_ANSWER_CANCEL } squall_answer;

/* Before a load: takes up changes on disk, or asks what to do if there are edits too. */
void squall_editor_check_disk(squall_editor *editor);
/* Reads a file into the document, and offers any edits to it that a crash has left. */
void squall_editor_take_up(squall_editor *editor, const char *path);
void squall_editor_keep_recovery_copy(squall_editor *editor, double seconds);

/* These three are for all of the open files. */
void squall_editor_save(squall_editor *editor);
/* For a program that must end now: any edits go to a file of their own. An open file that names a
 * rescued one is rescued too, and its copy names that one's. */
void squall_editor_rescue(squall_editor *editor);
/* Whether nothing would be lost by leaving. If something would, the user is asked, and `leave` is called
 * with the host's `user` once they agree. */
bool squall_editor_may_leave(squall_editor *editor, void (*leave)(void *user));

/* Closes a linked file, once the user has said what becomes of any edits. */
void squall_editor_ask_to_close(squall_editor *editor);

void squall_editor_answer(squall_editor *editor, squall_answer answer);
void squall_editor_show_prompt(squall_editor *editor);
