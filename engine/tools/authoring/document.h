/* A file of any kind that is being edited. The document is its text: an edit makes a
 * new text, which is taken only if it loads, and undo goes back through the earlier ones. The pictures that
 * brushes have changed are undone and saved with it. */
#pragma once

#include "tools/authoring/edit.h"
#include "tools/authoring/pictures.h"

/* It must not move once started. */
typedef struct squall_document {
    squall_host host; /* Reads as `inner` does, but finds the edited text in place of the file. */
    const squall_host *inner;
    char path[SQUALL_PATH_BYTES]; /* "" while there is no file. */
    squall_file_kind kind;
    squall_encoding encoding;
    squall_buffer stored;      /* The file's bytes, as last read or saved. */
    squall_buffer stored_text; /* The same as UTF-8. */
    squall_buffer *versions;   /* Oldest first. */
    size_t version_count, version_capacity, present;
    squall_buffer
        draft; /* While it has a text, `host` finds that. It is no step to undo, and is never saved. */
    struct squall_known_size *sizes; /* Of the files that have been looked for since the draft began. */
    size_t size_count, size_capacity;
    const squall_buffer *trial; /* A text that is being checked. */
    squall_picture_history pictures;
    struct squall_document *sibling; /* The next in a ring of those that are open together. */
} squall_document;

void squall_document_start(squall_document *document, const squall_host *inner);
/* From then on the host of each finds the edits of the other, and of all that have joined that. */
void squall_document_join(squall_document *document, squall_document *other);
void squall_document_part(squall_document *document);
/* Drops the file and the edits. `host` goes on working, and another file may be opened. */
void squall_document_close(squall_document *document);
/* Closes it, and reads a file afresh. `path` is spelt as the library spells it. */
squall_status squall_document_open(squall_document *document, squall_file_kind kind, const char *path,
                                   squall_error *error);

/* Writes its path as it is spelt on disk, and the absolute path that any links lead to. */
void squall_document_locate(const squall_document *document, char path[SQUALL_PATH_BYTES],
                            char target[SQUALL_PATH_BYTES]);
/* UTF-8; "" while there is no file. */
const char *squall_document_text(const squall_document *document);
/* Whether there is anything to save. */
bool squall_document_is_edited(const squall_document *document);
/* Whether something else has changed or removed the file, or one of those pictures, since it was read or
 * saved. */
bool squall_document_is_outdated(const squall_document *document);

/* Gives the first error of a library's latest load, without its place, and logs nothing. */
squall_status squall_explain_failed_load(const squall_library *library, squall_error *error);

/* Makes all of the edits, as one step to undo, or none of them. */
squall_status squall_document_edit(squall_document *document, const squall_edit *edits, size_t count,
                                   squall_error *error);
/* The same, and in that step what has changed in a canvas goes into the picture at `path`. */
squall_status squall_document_paint(squall_document *document, const char *path, const squall_canvas *canvas,
                                    const squall_edit *edits, size_t count, squall_error *error);
/* Makes the draft from the present version, in place of any that there was. On failure that one stays. */
squall_status squall_document_draft(squall_document *document, const squall_edit *edits, size_t count,
                                    squall_error *error);
/* Ends the draft. One that is kept becomes a step to undo. */
squall_status squall_document_end_draft(squall_document *document, bool keep, squall_error *error);
/* Takes a whole text as one step, unchecked. If it is `outdated`, it grew from an earlier version of the
 * file. */
squall_status squall_document_replace(squall_document *document, const char *text, bool outdated,
                                      squall_error *error);
/* Each returns false when there is no such step. */
bool squall_document_undo(squall_document *document);
bool squall_document_redo(squall_document *document);
/* An undo that cannot be redone. */
bool squall_document_retract(squall_document *document);

/* Checks that the text still loads, and writes the file's new bytes, in the encoding that it had. */
squall_status squall_document_export(squall_document *document, squall_buffer *bytes, squall_error *error);
/* The same for a copy in `folder`, with its paths rewritten to find the same files from there. */
squall_status squall_document_export_copy(squall_document *document, const char *folder, squall_buffer *bytes,
                                          squall_error *error);
/* Says that the file now holds those bytes. */
void squall_document_mark_saved(squall_document *document, const squall_buffer *bytes);
