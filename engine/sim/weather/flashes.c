#include "sim/weather/flashes.h"

enum { HELD_TICKS = SQUALL_TICKS_PER_SECOND + 1 };

bool squall_flash_limit_take(squall_flash_limit *limit, int64_t tick)
{
    for (size_t i = 0; i < SQUALL_FLASHES_A_SECOND; i++) {
        if (limit->free_tick[i] <= tick) {
            limit->free_tick[i] = tick + HELD_TICKS;
            return true;
        }
    }
    return false;
}

void squall_flash_limit_keep(squall_flash_limit *limit, int64_t tick)
{
    for (size_t i = 0; i < SQUALL_FLASHES_A_SECOND; i++) {
        if (limit->free_tick[i] == tick - 1 + HELD_TICKS) {
            limit->free_tick[i]++;
            return;
        }
    }
}

void squall_flash_limit_archive(squall_flash_limit *limit, squall_archive *archive)
{
    size_t count =
        squall_archive_begin_list(archive, "flashes", SQUALL_FLASHES_A_SECOND, SQUALL_FLASHES_A_SECOND);
    for (size_t i = 0; i < count; i++)
        squall_archive_count(archive, NULL, &limit->free_tick[i]);
    squall_archive_end(archive);
}
