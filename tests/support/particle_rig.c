#include "support/particle_rig.h"

#include <stdlib.h>

int particle_rig_open(void **state)
{
    particle_rig *rig = calloc(1, sizeof *rig);
    *state = rig;
    if (!rig)
        return 1;
    test_host_init(&rig->host);
    squall_library_init(&rig->library, &rig->host.host);
    rig->particles = squall_particles_create(&rig->host.host);
    rig->areas = (squall_areas){.cover = squall_cover_create(&rig->host.host)};
    rig->air = (squall_particle_env){.cover = rig->areas.cover,
                                     .areas = &rig->areas,
                                     .has_camera = true,
                                     .camera = {0, 1.7, 0},
                                     .facing = {0, 0, -1},
                                     .density = 1,
                                     .quality = SQUALL_QUALITY_HIGH};
    return 0;
}

int particle_rig_close(void **state)
{
    particle_rig *rig = *state;
    squall_particles_destroy(rig->particles);
    squall_cover_destroy(rig->air.cover);
    squall_library_free(&rig->library);
    bool leaked = rig->host.live_blocks != 0;
    free(rig->list);
    free(rig);
    return leaked;
}

squall_source_desc particle_rig_describe(particle_rig *rig, const char *text)
{
    const squall_emitter *emitter =
        squall_library_parse(&rig->library, SQUALL_FILE_EMITTER, "", "test", text);
    squall_error error = {0};
    if (squall_problems_report(&rig->library.problems, &error) != SQUALL_OK)
        fail_msg("%s", error.message);
    return (squall_source_desc){
        .emitter = emitter, .pose.basis = SQUALL_IDENTITY_BASIS, .amount = 1, .seconds = INFINITY, .seed = 7};
}

squall_emitter_id particle_rig_add(particle_rig *rig, const squall_source_desc *desc)
{
    squall_emitter_id id = {0};
    assert_int_equal(squall_particles_add(rig->particles, desc, &id, NULL), SQUALL_OK);
    return id;
}

squall_emitter_id particle_rig_spawn(particle_rig *rig, const char *text)
{
    squall_source_desc desc = particle_rig_describe(rig, text);
    return particle_rig_add(rig, &desc);
}

squall_emitter_id particle_rig_layer(particle_rig *rig, const char *text, float amount)
{
    squall_source_desc desc = particle_rig_describe(rig, text);
    desc.layer = true;
    desc.amount = amount;
    squall_emitter_id id = particle_rig_add(rig, &desc);
    squall_particles_settle(rig->particles, &rig->air);
    return id;
}

void particle_rig_floor(particle_rig *rig, bool water)
{
    squall_cover_rectangle floor = {.size = {1e5F, 1e5F}, .water = water};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, &floor, 1, NULL), SQUALL_OK);
}

void particle_rig_run(particle_rig *rig, double seconds)
{
    for (long ticks = lround(seconds * SQUALL_TICKS_PER_SECOND); ticks > 0; ticks--) {
        rig->air.seconds += RIG_TICK;
        squall_particles_advance(rig->particles, &rig->air, RIG_TICK);
    }
}

size_t particle_rig_count(const particle_rig *rig, const char *name)
{
    return squall_particles_list(rig->particles, &(squall_particle_filter){.name = name}, NULL, 0);
}

size_t particle_rig_list(particle_rig *rig, const char *name)
{
    rig->count = particle_rig_count(rig, name);
    free(rig->list);
    rig->list = calloc(rig->count + 1, sizeof *rig->list);
    assert_non_null(rig->list);
    return squall_particles_list(rig->particles, &(squall_particle_filter){.name = name}, rig->list,
                                 rig->count);
}
