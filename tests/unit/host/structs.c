/* A program that was compiled against other headers than the library's keeps working. */
#include "support/worlds.h"

#include <squall/scene.h>

#include <string.h>

enum { UNTOUCHED = 0xAB };

static void an_older_callers_description_is_not_overrun_and_later_members_default(void **state)
{
    (void)state;
    const size_t older_size = offsetof(squall_world_desc, weather);
    squall_world_desc desc;
    memset(&desc, UNTOUCHED, sizeof desc);
    squall_world_desc_init(&desc, older_size);
    assert_int_equal(desc.struct_size, older_size);
    for (size_t i = older_size; i < sizeof desc; i++)
        assert_int_equal(((unsigned char *)&desc)[i], UNTOUCHED);

    desc.time = "03:00";
    squall_world *world = squall_world_create(&desc, NULL);
    assert_non_null(world);
    assert_near(squall_world_frame(world)->clock.hour, 3, 1e-9);
    assert_string_equal(squall_world_frame(world)->weather, "clear");
    assert_true(squall_world_frame(world)->camera.present);
    squall_world_destroy(world);
}

static void a_newer_callers_members_are_zeroed_and_ignored(void **state)
{
    (void)state;
    struct {
        squall_spawn_desc known;
        uint64_t newer;
    } desc;
    memset(&desc, UNTOUCHED, sizeof desc);
    squall_spawn_desc_init(&desc.known, sizeof desc);
    assert_int_equal(desc.newer, 0);
    desc.known.emitter = "sparks";
    desc.newer = 7;
    assert_ok(squall_world_spawn(open_world("name: Empty"), &desc.known, NULL));
}

static void a_struct_that_did_not_start_from_its_defaults_is_refused(void **state)
{
    (void)state;
    squall_error error;
    assert_null(squall_world_create(&(squall_world_desc){.zone = "village"}, &error));
    assert_contains(error.message, "struct_size");

    squall_host host = {.resize = world_host.host.resize};
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    assert_null(squall_world_create(&desc, &error));
    assert_contains(error.message, "struct_size");
    host.struct_size = sizeof host;
    assert_null(squall_world_create(&desc, &error));
    assert_contains(error.message, "read_file");

    squall_world *world = open_world("name: Empty");
    assert_int_equal(squall_world_spawn(world, &(squall_spawn_desc){.emitter = "sparks"}, NULL),
                     SQUALL_BAD_VALUE);
    assert_contains(squall_world_error(world)->message, "struct_size");
}

/* A caller allocates these, or they lie in the middle of a frame or a batch. */
static void structs_that_cannot_grow_keep_their_size(void **state)
{
    (void)state;
    if (sizeof(void *) != 8)
        skip();
    assert_int_equal(sizeof(squall_error), 1028);
    assert_int_equal(sizeof(squall_media), 16);
    assert_int_equal(sizeof(squall_sample), 64);
    assert_int_equal(sizeof(squall_particle), 88);
    assert_int_equal(sizeof(squall_particle_filter), 104);
    assert_int_equal(sizeof(squall_hit), 96);
    assert_int_equal(sizeof(squall_date), 24);
    assert_int_equal(sizeof(squall_sky), 176);
    assert_int_equal(sizeof(squall_fog), 32);
    assert_int_equal(sizeof(squall_camera), 48);
    assert_int_equal(sizeof(squall_bolt), 56);
    assert_int_equal(sizeof(squall_particle_look), 64);
    assert_int_equal(sizeof(squall_picture), 24);
    assert_int_equal(sizeof(squall_pose), 64);
    assert_int_equal(sizeof(squall_vertex), 60);
    assert_int_equal(sizeof(squall_texture_source), 48);
    assert_int_equal(sizeof(squall_material_layer), 88);
    assert_int_equal(sizeof(squall_scatter_copy), 60);
    assert_int_equal(sizeof(squall_scatter_cell), 64);
    assert_int_equal(sizeof(squall_terrain_sample), 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_older_callers_description_is_not_overrun_and_later_members_default),
        WORLD_TEST(a_newer_callers_members_are_zeroed_and_ignored),
        WORLD_TEST(a_struct_that_did_not_start_from_its_defaults_is_refused),
        WORLD_TEST(structs_that_cannot_grow_keep_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
