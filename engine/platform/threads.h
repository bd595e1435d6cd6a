/* Work shared among threads. Not for the core: a library starts none, and is lent this by its caller. */
#pragma once

#include <stddef.h>

/* Splits `count` items into ranges, `first` up to `end`, and returns when `job` has done them all. */
void squall_parallel_for(void (*job)(void *user, size_t first, size_t end), void *user, size_t count);
