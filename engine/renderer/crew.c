#include "renderer/crew.h"

#include <pthread.h>
#include <stdbool.h>

enum { HANDS = 4 };

typedef struct share {
    squall_chore *chore;
    void *user;
    size_t first, end;
    pthread_t thread;
    bool started;
} share;

static void *work(void *user)
{
    const share *mine = user;
    mine->chore(mine->user, mine->first, mine->end);
    return NULL;
}

void squall_crew_share(squall_chore *chore, void *user, size_t count)
{
    share shares[HANDS];
    for (size_t i = 0; i < HANDS; i++) {
        shares[i] =
            (share){.chore = chore, .user = user, .first = count * i / HANDS, .end = count * (i + 1) / HANDS};
        shares[i].started = i > 0 && pthread_create(&shares[i].thread, NULL, work, &shares[i]) == 0;
    }
    for (size_t i = 0; i < HANDS; i++) {
        if (shares[i].started)
            pthread_join(shares[i].thread, NULL);
        else
            work(&shares[i]);
    }
}
