/* The forge makes Squall's media from arithmetic alone, the same on every run. It is a tool, not a
 * library: when something fails it says so and exits. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

/* Writes one file, or a few that belong together, under the current folder. A group's list of them
 * ends with zeros. */
typedef struct forge_maker {
    const char *name;
    void (*make)(void);
} forge_maker;

_Noreturn void forge_fail(const char *format, ...) SQUALL_PRINTF(1);

/* Zeroed memory, for free(). */
void *forge_alloc(size_t count, size_t size);
