/* The latest events, in a ring. Each reader keeps the serial of the last one that it has seen. */
#pragma once

#include <squall/frame.h>

enum { SQUALL_JOURNAL_EVENTS = 4096 };

typedef struct squall_journal {
    uint64_t latest;
    double seconds; /* What new events are stamped with. */
    squall_event ring[SQUALL_JOURNAL_EVENTS];
} squall_journal;

static inline void squall_journal_add(squall_journal *journal, squall_event event)
{
    event.serial = ++journal->latest;
    event.seconds = journal->seconds;
    journal->ring[event.serial % SQUALL_JOURNAL_EVENTS] = event;
}

/* The event after the one with serial `*seen`, or the oldest still kept; NULL when there is no more. */
static inline const squall_event *squall_journal_next(const squall_journal *journal, uint64_t *seen)
{
    if (*seen >= journal->latest)
        return NULL;
    if (journal->latest - *seen > SQUALL_JOURNAL_EVENTS)
        *seen = journal->latest - SQUALL_JOURNAL_EVENTS;
    return &journal->ring[++*seen % SQUALL_JOURNAL_EVENTS];
}
