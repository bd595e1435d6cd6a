/* What comes of letting go of a file over the view, from the browser or from the desktop. */
#pragma once

#include "tools/editor/placing.h"

/* All that one drop does. Start one as `{.batch.arena.host = host}`. */
typedef struct squall_drop {
    squall_edit_batch batch;
    squall_group touched; /* What it adds or changes, which is then selected. */
    char outcome[160];    /* Of the latest file, in words: "Texture of roof". */
    size_t ground;        /* Where that is a picture for the ground to wear: its terrain, counted from 1. */
} squall_drop;

/* Whether a file of that kind becomes an item of its own, and if so which. */
bool squall_drop_makes_item(const squall_editor *editor, squall_file_kind kind, const char *name,
                            squall_new_item *item);
/* Adds what a file would do at a place in the window. With NULL, an item goes in the middle of the view, and
 * a picture onto the selection. Returns false, with the reason as the outcome, if it would do nothing. */
bool squall_drop_add(squall_drop *drop, const squall_editor *editor, squall_file_kind kind, const char *name,
                     const squall_screen_point *at);
void squall_drop_add_item(squall_drop *drop, const squall_editor *editor, squall_new_item *item,
                          const squall_screen_point *at);
/* Makes it one step to undo, and frees it. */
bool squall_drop_finish(squall_drop *drop, squall_editor *editor);
/* Adds an item where the camera looks, and selects it. `key` and its text are optional. */
void squall_editor_add(squall_editor *editor, const squall_field *list, const char *key, const char *text);

/* Takes files from the desktop: `paths` holds `count` of them, each ending with a zero. They are collected
 * into the zone's folder and, unless `at` is NULL, dropped there. If one is a zone, nothing is done but to
 * write its path and return true. */
bool squall_drop_files(squall_editor *editor, const char *paths, size_t count, const squall_screen_point *at,
                       char zone[SQUALL_PATH_BYTES]);
