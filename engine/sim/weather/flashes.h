/* The limit of three flashes in any second (WCAG 2.3.1), which lightning and lighting effects share. */
#pragma once

#include "sim/time/clock.h"

enum { SQUALL_FLASHES_A_SECOND = 3 };

/* A flash takes a slot, and keeps it until a second after it has stopped brightening. */
typedef struct squall_flash_limit {
    int64_t free_tick[SQUALL_FLASHES_A_SECOND];
} squall_flash_limit;

/* Returns whether a flash may begin on this tick, and if so counts it. */
bool squall_flash_limit_take(squall_flash_limit *limit, int64_t tick);
/* For a flash that was brightening on the tick before, and still is. */
void squall_flash_limit_keep(squall_flash_limit *limit, int64_t tick);
void squall_flash_limit_archive(squall_flash_limit *limit, squall_archive *archive);
