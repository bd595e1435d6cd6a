/* Writing a document and its pictures. A file is replaced in one step, and never over a change that another
 * program has made.
 */
#pragma once

#include "tools/authoring/document.h"

/* A save makes a new file beside the old, so the folder counts too. */
bool squall_document_is_read_only(const squall_document *document);
/* Writes the file's path as it is spelt on disk, and saves there. If the file is `outdated`, it is left
 * alone. */
squall_status squall_document_save(squall_document *document, char path[SQUALL_PATH_BYTES], bool *outdated,
                                   squall_error *error);

/* Writes the path in `folder` for a description that the user has named. ".yaml" is added if need be. */
squall_status squall_name_new_file(const char *folder, const char *name, char path[SQUALL_PATH_BYTES],
                                   squall_error *error);
/* Writes a new file, and never over one that is there. */
squall_status squall_create_file(const char *path, const char *text, squall_error *error);

/* NAME-edited.yaml: beside the file, or failing that in the current folder, and never over another. */
void squall_document_name_copy(const squall_document *document, char copy[SQUALL_PATH_BYTES]);
/* Names a copy, and saves it, with copies of the pictures that are edited. The document stays edited. */
squall_status squall_document_save_copy(squall_document *document, char copy[SQUALL_PATH_BYTES],
                                        squall_error *error);
