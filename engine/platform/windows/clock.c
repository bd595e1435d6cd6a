#include "platform/clock.h"

#include "platform/windows/win32.h"

double squall_wall_seconds(void)
{
    LARGE_INTEGER count, per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart / (double)per_second.QuadPart;
}

/* Windows adds to these only at each of its scheduler's ticks, some 64 times a second. */
static double cpu_seconds(BOOL(WINAPI *get_times)(HANDLE, FILETIME *, FILETIME *, FILETIME *, FILETIME *),
                          HANDLE of)
{
    FILETIME born, ended, kernel, user;
    get_times(of, &born, &ended, &kernel, &user);
    return (double)(squall_win32_ticks(kernel) + squall_win32_ticks(user)) * 1e-7;
}

double squall_process_cpu_seconds(void)
{
    return cpu_seconds(GetProcessTimes, GetCurrentProcess());
}

double squall_thread_cpu_seconds(void)
{
    return cpu_seconds(GetThreadTimes, GetCurrentThread());
}

/* Sleep() too waits for such a tick, which is a whole frame. */
void squall_sleep(double seconds)
{
    enum { HIGH_RESOLUTION = 2 };
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(int64_t)(seconds * 1e7)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else if (seconds > 0)
        Sleep((DWORD)(seconds * 1000) + 1);
    if (timer)
        CloseHandle(timer);
}
