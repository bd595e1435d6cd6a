/* Emitters that a host gives as text. A script may make up a new one for every spawn, and a library forgets
 * nothing, so they are read a few dozen to a library, which is freed once none of them is running. */
#pragma once

#include "content/library.h"
#include "sim/particles/actors.h"

enum { SQUALL_EMITTERS_A_LIBRARY = 32 };

typedef struct squall_inline_library {
    struct squall_inline_library *older;
    squall_library library;
    const squall_emitter *read[SQUALL_EMITTERS_A_LIBRARY]; /* NULL for a text that was refused. */
    size_t count;
    bool in_use;
} squall_inline_library;

static inline bool squall_inline_library_is_full(const squall_inline_library *library)
{
    return library && library->count == SQUALL_EMITTERS_A_LIBRARY;
}

/* Sets `running`'s emitter and library. `newest` heads a list, which starts as NULL. */
squall_status squall_inline_emitters_read(squall_inline_library **newest, const squall_host *host,
                                          const char *folder, const char *text,
                                          squall_running_emitter *running, squall_error *error);
/* Frees the libraries that `actors`, which may be NULL, has no use for. */
void squall_inline_emitters_release(squall_inline_library **newest, const squall_actors *actors);
