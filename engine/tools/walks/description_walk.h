/* Everything that a description names or holds, by way of its field tables. */
#pragma once

#include "content/fields.h"

typedef struct squall_description_visitor {
    /* For the description and each that it links to, however often. Returns whether to go inside. */
    bool (*enter)(void *user, squall_file_kind kind, const squall_header *header);
    void (*asset)(void *user, squall_file_kind kind, const squall_asset *asset);
    void *user;
} squall_description_visitor;

/* `description` may be NULL. */
void squall_walk_description(const squall_description_visitor *visitor, squall_file_kind kind,
                             const void *description);
