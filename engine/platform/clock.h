/* Clocks, in seconds from some fixed moment. Not for the core. */
#pragma once

/* Monotonic: it never goes back. */
double squall_wall_seconds(void);
/* Processor time: of all the program's threads, and of the calling one. */
double squall_process_cpu_seconds(void);
double squall_thread_cpu_seconds(void);

void squall_sleep(double seconds);
