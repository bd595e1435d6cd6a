#include "platform/threads.h"

#include "platform/windows/win32.h"

/* The jobs are short, so more would cost more to wake than they save. */
enum { MAX_THREADS = 4 };

typedef struct sharing {
    void (*job)(void *user, size_t first, size_t end);
    void *user;
    size_t count, ranges;
    LONG taken;
} sharing;

static void CALLBACK take_ranges(TP_CALLBACK_INSTANCE *instance, void *user, TP_WORK *work)
{
    (void)instance, (void)work;
    sharing *all = user;
    for (size_t mine; (mine = (size_t)InterlockedIncrement(&all->taken)) <= all->ranges;)
        all->job(all->user, all->count * (mine - 1) / all->ranges, all->count * mine / all->ranges);
}

void squall_parallel_for(void (*job)(void *user, size_t first, size_t end), void *user, size_t count)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    sharing all = {job, user, count, .ranges = min(system.dwNumberOfProcessors, MAX_THREADS)};
    TP_WORK *work = CreateThreadpoolWork(take_ranges, &all, NULL);
    for (size_t i = 1; work && i < all.ranges; i++)
        SubmitThreadpoolWork(work);
    take_ranges(NULL, &all, NULL);
    if (work) {
        WaitForThreadpoolWorkCallbacks(work, FALSE);
        CloseThreadpoolWork(work);
    }
}
