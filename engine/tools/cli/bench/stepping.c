/* Times a world that nobody draws. */
#include "base/maths.h"
#include "base/memory.h"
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

/* A lap asks for the weather at a thousand places in the open air, 10 m apart. */
static void time_samples(squall_world *world, size_t lap_count, squall_figures *figures)
{
    enum { PLACES = 1000 };
    squall_lap laps[SQUALL_MOST_LAPS];
    for (size_t i = 0; i < lap_count; i++) {
        squall_sample sample;
        squall_lap start = squall_lap_start();
        for (int place = 0; place < PLACES; place++)
            squall_world_sample(world, (squall_point){10.0 * place, 300, 0}, &sample);
        laps[i] = squall_lap_since(start);
    }
    squall_figures_add_time(figures, "thousand_samples", squall_lap_median(laps, lap_count));
}

/* A hundred covered lorries, which drive in circles. */
static squall_status time_traffic(squall_world *world, size_t lap_count, squall_figures *figures)
{
    enum { ROWS = 10, LORRIES = ROWS * ROWS };
    static const squall_vec3 ROOF[] = {{-4, 3, -1.25F}, {4, 3, -1.25F}, {4, 3.5F, 0},   {-4, 3, -1.25F},
                                       {4, 3.5F, 0},    {-4, 3.5F, 0},  {-4, 3, 1.25F}, {4, 3, 1.25F},
                                       {4, 3.5F, 0},    {-4, 3, 1.25F}, {4, 3.5F, 0},   {-4, 3.5F, 0}};
    squall_cover_id lorries[LORRIES];
    squall_status status = SQUALL_OK;
    for (int i = 0; i < LORRIES && !status; i++)
        status = squall_world_add_cover(world, ROOF, SQUALL_COUNT(ROOF) / 3, &lorries[i]);
    squall_lap moves[SQUALL_MOST_LAPS], steps[SQUALL_MOST_LAPS];
    for (size_t lap = 0; lap < lap_count && !status; lap++) {
        squall_lap start = squall_lap_start();
        for (int i = 0; i < LORRIES && !status; i++) {
            int column = i % ROWS - ROWS / 2, row = i / ROWS - ROWS / 2;
            float heading = (float)lap + 37 * (float)i;
            squall_point place = squall_point_add((squall_point){15.0 * column, 0, 15.0 * row},
                                                  squall_vec3_scale(squall_direction(heading, 0), 4));
            status = squall_world_move_cover(world, lorries[i], place, &(squall_vec3){0, -heading, 0});
        }
        squall_world_cover_height(world, 0, 0); /* The first search after moves does a part of their work. */
        moves[lap] = squall_lap_since(start);
        start = squall_lap_start();
        status = status ? status : squall_world_update(world, 1.0 / SQUALL_TICKS_PER_SECOND);
        steps[lap] = squall_lap_since(start);
    }
    if (status)
        return status;
    squall_figures_add_time(figures, "move", squall_lap_median(moves, lap_count));
    squall_figures_add_time(figures, "step", squall_lap_median(steps, lap_count));
    return SQUALL_OK;
}

squall_status squall_trial_traffic(const squall_trial *trial, squall_figures *figures, squall_error *error)
{
    squall_session session;
    if (squall_session_open(&session, &trial->world, &trial->camera, error))
        return error->status;
    squall_status status = squall_session_run_to(&session, 1, error);
    if (!status && (status = time_traffic(session.world, trial->laps, figures)))
        *error = *squall_world_error(session.world);
    squall_session_close(&session);
    return status;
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
    time_samples(session.world, trial->laps, figures);
    squall_figures_add_amount(figures, "particles",
                              (double)squall_world_particles(session.world, NULL, NULL, 0));
    squall_figures_add_amount(figures, "heap_mb", (double)held / 1e6);
    squall_session_close(&session);
    return status;
}
