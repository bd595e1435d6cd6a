/* Shares plain arithmetic among threads. */
#ifndef SQUALL_STAGE_CREW_H
#define SQUALL_STAGE_CREW_H

#include <stddef.h>

/* Does items `first` up to `end`. It may run on any thread, so it must call neither the host nor OpenGL. */
typedef void squall_chore(const void *user, size_t first, size_t end);

/* Returns when all `count` items are done. */
void squall_crew_share(squall_chore *chore, const void *user, size_t count);

#endif
