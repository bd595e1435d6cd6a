#include "base/text.h"
#include "support/worlds.h"

#define ZONE "clock: {speed: 72}\nclimate: temperate\n"

static void count_event(void *user, const squall_event *event)
{
    (void)event;
    ++*(int *)user;
}

static void the_time_weather_and_camera_go_on_and_the_edit_shows_at_once(void **state)
{
    (void)state;
    squall_world *old = open_world(ZONE "fog: {far: 1000}");
    assert_ok(squall_world_set_weather(old, "rain", 2));
    assert_ok(squall_world_set_clock_speed(old, 10));
    move_to(old, 5, 2, 0);
    const squall_frame before = *run_for(old, 6);
    squall_world *world = open_world(ZONE "fog: {far: 500}");
    assert_null(squall_world_held_weather(world));
    assert_ok(squall_world_carry_over(world, old));
    const squall_frame *after = squall_world_frame(world);
    assert_true(after->seconds == 6 && after->clock.hour == before.clock.hour &&
                after->camera.position.x == 5);
    assert_true(before.wetness > 0.1F && after->wetness == before.wetness);
    assert_near(after->fog.far, before.fog.far / 2, 0.01);
    assert_string_equal(squall_world_held_weather(world), "rain");
    assert_near(squall_world_clock_speed(world), 10, 0);
    assert_true(count_of(world, "rain") > 1000);
}

static void the_hosts_ids_and_listener_outlast_an_edit_to_the_zones_own_lists(void **state)
{
    (void)state;
    squall_world *old = open_blind_world("emitters: [smoke, smoke]\nwater: {size: 2}");
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter_text = "{name: trail}";
    squall_emitter_id trail;
    squall_area_id pond;
    int events = 0;
    assert_ok(squall_world_add_actor(old, (squall_point){1, 2, 3}, &spawn.attach));
    assert_ok(squall_world_spawn(old, &spawn, &trail));
    assert_ok(squall_world_add_water(old, (squall_point){10, 4, 0}, 2, 2, &pond));
    run_for(old, 1);
    squall_world_listen(old, count_event, &events);

    squall_world *bare = open_blind_world("name: Field");
    assert_ok(squall_world_carry_over(bare, old));
    assert_true(count_of(bare, "trail") == 0 && squall_world_cover_height(bare, 10, 0) == -INFINITY);

    const char *const edits[] = {"name: Field", "emitters: [smoke, smoke, smoke]\ncatch_planes: {size: 1}"};
    for (size_t i = 0; i < SQUALL_COUNT(edits); i++) {
        squall_world *world = open_blind_world("%s", edits[i]);
        assert_ok(squall_world_carry_over_all(world, old));
        assert_ok(squall_world_restore(world, squall_world_save(world)));
        assert_ok(squall_actor_move(world, spawn.attach, (squall_point){7, 0, 0}, 0));
        squall_point place = {0};
        assert_true(squall_emitter_position(world, trail, &place) && place.x == 7 &&
                    count_of(world, "trail") > 0);
        assert_near(squall_world_cover_height(world, 10, 0), 4, 0);
        assert_int_equal(squall_world_frame(world)->water_count, 1);
        old = world;
    }
    assert_ok(squall_world_remove_area(old, pond));
    assert_ok(squall_world_strike(old, NULL));
    run_for(old, 0.1);
    assert_true(events > 0);
}

static void a_reload_that_cannot_work_is_refused_and_the_old_world_runs_on(void **state)
{
    (void)state;
    squall_world *old = open_blind_world(ZONE);
    switch_to(old, scratch_text("ash.yaml", "kind: weather\ntemperature: 40"));
    scratch_text("ash.yaml", "kind: weather\ntemperature: hot");
    squall_world *world = open_blind_world(ZONE);
    assert_true(squall_world_carry_over_all(world, old));
    assert_contains(squall_world_error(world)->message, "temperature");
    assert_string_equal(run_for(old, 1)->weather, "ash");
    assert_int_equal(squall_world_carry_over(old, world), SQUALL_BAD_VALUE);
    assert_int_equal(squall_world_carry_over(world, world), SQUALL_BAD_VALUE);
}

static double slope(void *user, double x, double z)
{
    (void)user, (void)z;
    return x / 2;
}

static void a_host_can_lend_its_own_ground_and_ask_for_a_suns_path(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("lights: {position: [10, 1, 0], on_ground: true, when: always}");
    squall_world_set_ground(world, slope, NULL);
    const squall_frame *frame = squall_world_frame(world);
    assert_near(frame->lights[0]->position.y, 6, 0);
    assert_near(squall_world_sun_direction(world, 0, 14).y, frame->suns[0]->direction.y, 1e-6);
    assert_near(squall_world_sun_direction(world, 0, 6).x, 1, 1e-6);
    assert_near(squall_vec3_length(squall_world_sun_direction(world, 2, 6)), 0, 0);
    assert_near(squall_vec3_length(squall_world_sun_direction(world, 0, NAN)), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_time_weather_and_camera_go_on_and_the_edit_shows_at_once),
        WORLD_TEST(the_hosts_ids_and_listener_outlast_an_edit_to_the_zones_own_lists),
        WORLD_TEST(a_reload_that_cannot_work_is_refused_and_the_old_world_runs_on),
        WORLD_TEST(a_host_can_lend_its_own_ground_and_ask_for_a_suns_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
