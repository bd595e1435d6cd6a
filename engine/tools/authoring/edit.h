/* Edits to a file of any kind, made in its text. An edit changes the one value that it names: what that value
 * shared with others, through an anchor, a merge key, `extends` or a default, stays as it was for them. */
#pragma once

#include "content/library.h"

typedef enum squall_edit_action {
    SQUALL_EDIT_SET,       /* A key, to `value`. */
    SQUALL_EDIT_UNSET,     /* A key, so that what it overrode shows again. */
    SQUALL_EDIT_APPEND,    /* `value`, to a list. */
    SQUALL_EDIT_DUPLICATE, /* An item; the copy follows it. */
    SQUALL_EDIT_DELETE,    /* An item, of a list or by its key. */
} squall_edit_action;

enum { SQUALL_EDIT_PATH_BYTES = 128 };

typedef struct squall_edit {
    squall_edit_action action;
    const char
        *path; /* Fields, places in lists and keys of items: "scenery.3.position", "layers.rain.amount". */
    const char *value; /* YAML, on one line. */
} squall_edit;

typedef struct squall_edit_context {
    squall_library *library; /* Holds what is made along the way, until it is freed. */
    squall_file_kind kind;
    const char *folder;
    const squall_node *inherited; /* The file that this one extends, or NULL. */
} squall_edit_context;

/* The result is YAML, but is not checked against its kind. On failure `text` is left half done. */
squall_status squall_edit_text(const squall_edit_context *context, const squall_edit *edit,
                               squall_buffer *text, squall_error *error);

/* Where a file gets one of its values. */
typedef struct squall_origin {
    enum { SQUALL_ORIGIN_DEFAULT, SQUALL_ORIGIN_HERE, SQUALL_ORIGIN_ANCHOR, SQUALL_ORIGIN_FILE } kind;
    const squall_node *node; /* Where the value is spelt out; NULL for a default. */
    const char *anchor;
    bool removable; /* This file has a key for it that SQUALL_EDIT_UNSET would take away. */
} squall_origin;

squall_origin squall_origin_of(squall_file_kind kind, const squall_header *file, const char *path);
