/* Writes a node again, on one line, for another place in its file or for another file. */
#pragma once

#include "content/library.h"
#include "tools/authoring/pictures.h"

typedef struct squall_transcriber {
    squall_library *library; /* Looks up the descriptions that are named. */
    const char *folder;      /* Of the file that the text is for. */
    squall_buffer *text;
    struct squall_renames *renames; /* Optional: notes each name that is rewritten. */
} squall_transcriber;

/* Aliases and merge keys are spelt out. `field` is the one that the node is the value or an item of;
 * with it, each name of a file is rewritten if it would otherwise come to mean another. */
void squall_transcribe(const squall_transcriber *transcriber, const squall_node *node,
                       const squall_field *field);

/* Writes a file's whole text for another folder. Only names of files change, and only those that must. Those
 * of `pictures` that have a `copy` are named by that. */
void squall_transcribe_file(const squall_transcriber *transcriber, squall_file_kind kind,
                            const squall_node *root, const squall_picture_history *pictures);

/* Writes text as a YAML scalar that is safe anywhere, with quotes only if it needs them. */
void squall_add_scalar(squall_buffer *text, const char *value);

/* Writes one number bare, and more as a list. Unless `doubles`, each has only the digits of a float. */
void squall_add_numbers(squall_buffer *text, const double *numbers, size_t count, bool doubles);
/* To the centimetre. */
void squall_add_rounded_point(squall_buffer *text, squall_point point);
