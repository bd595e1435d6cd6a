/* Times a world that nobody draws. */
#include "platform/program.h"
#include "tools/cli/bench/trial.h"

#include <stdatomic.h>

/* A lap is a second's ticks, so that its time includes whatever only some of them do. */
enum { WARM_UP_SECONDS = 3, TICKS_PER_LAP = SQUALL_TICKS_PER_SECOND };

/* A host's allocator that adds up what is held, in the atomic_size_t that is its `user`. */
static void *resize_and_count(void *user, void *memory, size_t size)
{
    atomic_size_t *held = user;
    size_t had = squall_allocation_size(memory);
    void *resized = squall_host_default().resize(NULL, memory, size);
    if (resized || !size)
        *held += squall_allocation_size(resized) - had;
    return resized;
}

static squall_status time_ticks(squall_session *session, size_t lap_count, squall_figures *figures,
                                squall_error *error)
{
    if (squall_session_run_to(session, WARM_UP_SECONDS, error))
        return error->status;
    squall_lap laps[SQUALL_MOST_LAPS];
    for (size_t i = 0; i < lap_count; i++) {
        squall_lap start = squall_lap_start();
        for (int tick = 0; tick < TICKS_PER_LAP; tick++)
            if (squall_session_update(session, 1.0 / SQUALL_TICKS_PER_SECOND, error))
                return error->status;
        laps[i] = squall_lap_since(start);
    }
    squall_lap lap = squall_lap_median(laps, lap_count);
    squall_figures_add_time(figures, "step",
                            (squall_lap){lap.cpu / TICKS_PER_LAP, lap.clock / TICKS_PER_LAP});
    return SQUALL_OK;
}

squall_status squall_trial_step(const squall_trial *trial, squall_figures *figures, squall_error *error)
{
    atomic_size_t held = 0;
    squall_host host = *trial->world.host;
    host.user = &held;
    host.resize = resize_and_count;
    squall_world_desc desc = trial->world;
    desc.host = &host;

    squall_lap start = squall_lap_start();
    squall_session session;
    if (squall_session_open(&session, &desc, &trial->camera, error))
        return error->status;
    squall_world_frame(session.world); /* Which fills the air. */
    squall_figures_add_time(figures, "open", squall_lap_since(start));
    squall_status status = time_ticks(&session, trial->laps, figures, error);
    squall_figures_add_amount(
        figures, "particles",
        (double)squall_world_particles(session.world, &(squall_particle_filter){0}, NULL, 0));
    squall_figures_add_amount(figures, "heap_mb", (double)held / 1e6);
    squall_session_close(&session);
    return status;
}
