#include "sim/particles/inline_emitters.h"

squall_status squall_inline_emitters_read(squall_inline_library **newest, const squall_host *host,
                                          const char *folder, const char *text,
                                          squall_running_emitter *running, squall_error *error)
{
    squall_inline_library *store = *newest;
    if (!store || squall_inline_library_is_full(store)) {
        store = squall_alloc(host, 1, sizeof *store);
        if (!store)
            return squall_fail_memory(error);
        squall_library_init(&store->library, host);
        store->older = *newest;
        *newest = store;
    }
    running->library = store;
    running->emitter = squall_library_parse(&store->library, SQUALL_FILE_EMITTER, folder, "emitter", text);
    bool known = false;
    for (size_t i = 0; running->emitter && i < store->count; i++)
        known |= store->read[i] == running->emitter;
    if (!known)
        store->read[store->count++] = running->emitter;
    squall_status status = squall_problems_report(&store->library.problems, error);
    return status || running->emitter ? status
                                      : squall_fail(error, SQUALL_BAD_FILE, "the emitter has errors");
}

void squall_inline_emitters_release(squall_inline_library **newest, const squall_actors *actors)
{
    for (size_t i = 0; actors && i < actors->emitter_count; i++) {
        const squall_running_emitter *running = &actors->emitters[i];
        if (running->library && squall_particles_alive(actors->particles, running->source))
            running->library->in_use = true;
    }
    for (squall_inline_library **link = newest, *store; (store = *link);) {
        if (store->in_use) {
            store->in_use = false;
            link = &store->older;
            continue;
        }
        *link = store->older;
        const squall_host *host = store->library.arena.host;
        squall_library_free(&store->library);
        squall_free(host, store);
    }
}
