/* Clocks, in seconds from some fixed moment. Not for the core. */
#pragma once

#include <stdint.h>

/* Monotonic: it never goes back. */
double squall_wall_seconds(void);
/* Since 1970, by the clock that stamps files. */
int64_t squall_calendar_nanoseconds(void);
/* Processor time: of all the program's threads, and of the calling one. */
double squall_process_cpu_seconds(void);
double squall_thread_cpu_seconds(void);

void squall_sleep(double seconds);
