#include "tools/viewer/census.h"

#include "platform/clock.h"

#define SECONDS_A_FRAME 0.008

void squall_census_begin(squall_census *census, const squall_emitter_stage *stage, squall_world_desc desc,
                         double length)
{
    squall_census_end(census);
    *census = (squall_census){.host = *desc.host, .length = length};
    census->host.log = NULL; /* The stage that is seen has said it all. */
    desc.host = &census->host;
    squall_viewpoint camera = squall_orbit_viewpoint((squall_orbit[]){squall_emitter_stage_orbit(stage, 1)});
    squall_emitter_stage_open(stage, desc, &camera, &census->session, NULL, &(squall_error){0});
}

void squall_census_advance(squall_census *census)
{
    for (double until = squall_wall_seconds() + SECONDS_A_FRAME;
         census->session.world && squall_wall_seconds() < until;) {
        double seconds = census->length * (double)census->known / SQUALL_CENSUS_STEPS;
        bool failed = squall_session_run_to(&census->session, seconds, &(squall_error){0});
        size_t count = squall_world_particles(census->session.world, &(squall_particle_filter){0}, NULL, 0);
        census->counts[census->known++] = (float)count;
        census->peak = count > census->peak ? count : census->peak;
        census->last_alive = count ? seconds : census->last_alive;
        if (failed || census->known > SQUALL_CENSUS_STEPS)
            squall_census_end(census);
    }
}

void squall_census_end(squall_census *census)
{
    squall_session_close(&census->session);
}
