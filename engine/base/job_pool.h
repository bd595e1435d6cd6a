/* Work that may be shared among threads. The libraries start none, so a crew is for their caller to lend. */
#ifndef SQUALL_BASE_JOB_POOL_H
#define SQUALL_BASE_JOB_POOL_H

#include <stddef.h>

/* Does items `first` up to `end`, on any thread. */
typedef void squall_chore(void *user, size_t first, size_t end);

/* Returns when all `count` items are done. */
typedef void squall_crew(squall_chore *chore, void *user, size_t count);

#endif
