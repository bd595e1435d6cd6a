#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

/* The threads last only as long as the job, so more would cost more to start than they save. */
enum { MAX_THREADS = 4 };

typedef struct range {
    void (*job)(void *user, size_t first, size_t end);
    void *user;
    size_t first, end;
    pthread_t thread;
    bool started;
} range;

static size_t core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static void *work(void *user)
{
    const range *mine = user;
    mine->job(mine->user, mine->first, mine->end);
    return NULL;
}

void squall_parallel_for(void (*job)(void *user, size_t first, size_t end), void *user, size_t count)
{
    range ranges[MAX_THREADS];
    size_t threads = core_count();
    threads = threads < MAX_THREADS ? threads : MAX_THREADS;
    for (size_t i = 0; i < threads; i++) {
        ranges[i] = (range){job, user, .first = count * i / threads, .end = count * (i + 1) / threads};
        ranges[i].started = i > 0 && pthread_create(&ranges[i].thread, NULL, work, &ranges[i]) == 0;
    }
    for (size_t i = 0; i < threads; i++) {
        if (ranges[i].started)
            pthread_join(ranges[i].thread, NULL);
        else
            work(&ranges[i]);
    }
}
