/* One world serves several cameras, each with its own weather. */
#include "support/worlds.h"

#include <string.h>

static const squall_point FAR_EAST = {20000, 2, 0};
static const char STORM_IN_THE_EAST[] =
    "start: {position: [0, 2, 0]}\n"
    "weather: {start: clear, cells: {weather: storm, position: [20000, 0, 0], radius: 3000, intensity: 8}}";

static squall_camera_id add_camera(squall_world *world, squall_point position)
{
    squall_camera_id camera = 0;
    assert_ok(squall_world_add_camera(world, position, &camera));
    return camera;
}

/* Fails if any of them is not around the frame's own camera. */
static size_t drops_in(const squall_frame *frame, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->batch_count; i++) {
        const squall_particle_batch *batch = frame->batches[i];
        if (strcmp(batch->name, name) != 0)
            continue;
        squall_point first = squall_particle_batch_get(batch, 0).position;
        assert_between(squall_vec3_length(squall_point_from(first, frame->camera.position)), 0, 100);
        count += batch->count;
    }
    return count;
}

static void cameras_far_apart_have_their_own_rain_in_frames_that_stand_together(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain\nemitters: {emitter: campfire}");
    run_for(world, 0.5);
    squall_camera_id east = add_camera(world, FAR_EAST);
    size_t at_once = drops_in(squall_camera_frame(world, east), "rain");
    const squall_frame *first = run_for(world, 0.5), *second = squall_camera_frame(world, east);
    size_t drops = drops_in(first, "rain");
    assert_true(drops > 1000);
    assert_near((double)drops_in(second, "rain") / (double)drops, 1, 0.2);
    assert_near((double)at_once / (double)drops, 1, 0.2);
    assert_true(first->light_count == 1 && second->light_count == 1);

    assert_ok(squall_world_set_weather(world, "snow", 0));
    assert_true(drops_in(squall_camera_frame(world, east), "snow") > 1000);
    assert_int_equal(drops_in(squall_camera_frame(world, east), "rain"), 0);
}

static void an_added_camera_sees_and_hears_what_the_first_would_in_its_place(void **state)
{
    (void)state;
    squall_world *shared = open_world(STORM_IN_THE_EAST), *alone = open_world(STORM_IN_THE_EAST);
    squall_camera_id east = add_camera(shared, FAR_EAST);
    move_to(alone, FAR_EAST.x, FAR_EAST.y, FAR_EAST.z);
    const squall_frame *dry = run_for(shared, 1), *wet = squall_camera_frame(shared, east);
    const squall_frame *wanted = run_for(alone, 1);
    assert_true(dry->rain == 0 && drops_in(dry, "rain") == 0 && gain_of(dry, "rain") == 0);
    assert_true(wet->rain > 0.5F && wet->rain == wanted->rain && wet->wetness == wanted->wetness);
    assert_string_equal(wet->weather, "storm");
    assert_memory_equal(&wet->fog, &wanted->fog, sizeof wet->fog);
    assert_int_equal(wet->effect_count, wanted->effect_count);
    assert_true(wet->loop_count > dry->loop_count);
    assert_int_equal(wet->loop_count, wanted->loop_count);
    for (size_t i = 0; i < wet->loop_count; i++)
        assert_near(gain_of(wet, wanted->loops[i]->sound.name), gain_of(wanted, wanted->loops[i]->sound.name),
                    1e-4);
}

static void each_has_its_own_shelter_water_and_ambience(void **state)
{
    (void)state;
    squall_world *world = open_world("start: {position: [0, 2, 0]}\n"
                                     "regions: {position: [500, 0, 0], size: [50, 50, 50], ambience: snow}");
    squall_camera_id other = add_camera(world, FAR_EAST);
    assert_ok(squall_world_add_catch_plane(world, (squall_point){20000, 5, 0}, 10, 10, NULL));
    const squall_frame *first = squall_world_frame(world), *second = squall_camera_frame(world, other);
    assert_true(second->camera.sheltered && !first->camera.sheltered);
    assert_near(squall_frame_shelter(second)->corner.x - squall_frame_shelter(first)->corner.x, 20000, 5);

    assert_ok(squall_world_add_water(world, (squall_point){20000, 4, 0}, 10, 10, NULL));
    assert_true(squall_camera_frame(world, other)->camera.underwater);
    assert_false(squall_world_frame(world)->camera.underwater);

    assert_ok(squall_camera_move(world, other, (squall_point){500, 2, 0}, 0, 0));
    assert_int_equal(drops_in(run_for(world, 3), "snow"), 0);
    assert_true(drops_in(squall_camera_frame(world, other), "snow") > 100);
}

static void a_camera_that_comes_jumps_and_goes_changes_nothing_for_the_first(void **state)
{
    (void)state;
    squall_world *visited = open_world("weather: clear"), *alone = open_world("weather: clear");
    assert_ok(squall_world_set_weather(visited, "rain", 1));
    assert_ok(squall_world_set_weather(alone, "rain", 1));
    squall_camera_id visitor = add_camera(visited, FAR_EAST);
    for (int i = 0; i < 5; i++) {
        assert_ok(squall_camera_move(visited, visitor, (squall_point){100.0 * i, 2, 0}, 0, 0));
        run_for(visited, 0.25);
        run_for(alone, 0.25);
    }
    squall_camera_remove(visited, visitor);
    assert_true(count_of(alone, "rain") > 100);
    assert_string_equal(squall_world_state(visited), squall_world_state(alone));
    assert_string_equal(squall_world_save(visited), squall_world_save(alone));
}

static void lightning_strikes_near_each_by_turns_and_is_faint_from_afar(void **state)
{
    (void)state;
    squall_world *world = open_blind_world(
        "weather: {start: {lightning: {interval: [2, 3], distance: [500, 900], min_intensity: 0}}}");
    squall_camera_id east = add_camera(world, FAR_EAST);
    int flashes[2] = {0};
    for (int tick = 0; tick < 60 * SQUALL_TICKS_PER_SECOND; tick++) {
        const squall_frame *frames[] = {run_for(world, 1.0 / SQUALL_TICKS_PER_SECOND),
                                        squall_camera_frame(world, east)};
        if (!count_events(frames[0], "flash"))
            continue;
        bool nearer = frames[0]->bolt.foot.x > FAR_EAST.x / 2;
        flashes[nearer]++;
        assert_true(frames[nearer]->flash > 0.5F && frames[!nearer]->flash < frames[nearer]->flash / 2);
    }
    assert_true(flashes[0] > 5 && flashes[1] > 5);
}

static void ids_last_through_saves_and_reloads_and_stale_ones_are_harmless(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    squall_camera_id gone = add_camera(world, FAR_EAST), kept = add_camera(world, FAR_EAST), extra = 0;
    squall_camera_remove(world, gone);
    for (int i = 2; i < SQUALL_MAX_CAMERAS; i++)
        assert_true(add_camera(world, (squall_point){0}) != gone);
    assert_int_equal(squall_world_add_camera(world, FAR_EAST, &extra), SQUALL_TOO_BIG);
    assert_int_equal(squall_camera_move(world, gone, FAR_EAST, 0, 0), SQUALL_NOT_FOUND);
    assert_int_equal(squall_camera_move(world, kept, (squall_point){NAN, 0, 0}, 0, 0), SQUALL_BAD_VALUE);
    assert_null(squall_camera_frame(world, gone));
    squall_camera_remove(world, gone);
    squall_camera_remove(world, 0);
    assert_ptr_equal(squall_camera_frame(world, 0), squall_world_frame(world));

    assert_ok(squall_world_restore(world, squall_world_save(open_world("weather: rain"))));
    squall_world *reloaded = open_world("weather: rain");
    assert_ok(squall_world_carry_over_all(reloaded, world));
    assert_null(squall_camera_frame(reloaded, gone));
    assert_true(squall_camera_frame(reloaded, kept)->camera.position.x == FAR_EAST.x);
    assert_true(drops_in(squall_camera_frame(reloaded, kept), "rain") > 1000);
}

static void adding_one_can_fail_at_each_allocation_and_then_changes_nothing(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    size_t drops = count_of(world, NULL), refusals = 0;
    squall_camera_id camera = 0;
    for (;; refusals++) {
        world_host.refuse_at = world_host.allocations + refusals + 1;
        squall_status status = squall_world_add_camera(world, FAR_EAST, &camera);
        world_host.refuse_at = 0;
        if (!status)
            break;
        assert_int_equal(status, SQUALL_NO_MEMORY);
        assert_int_equal(count_of(world, NULL), drops);
    }
    assert_true(refusals > 3);
    size_t allocations = world_host.allocations;
    run_for(world, 0.2);
    assert_true(drops_in(squall_camera_frame(world, camera), "rain") > 1000);
    assert_int_equal(world_host.allocations, allocations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(cameras_far_apart_have_their_own_rain_in_frames_that_stand_together),
        WORLD_TEST(an_added_camera_sees_and_hears_what_the_first_would_in_its_place),
        WORLD_TEST(each_has_its_own_shelter_water_and_ambience),
        WORLD_TEST(a_camera_that_comes_jumps_and_goes_changes_nothing_for_the_first),
        WORLD_TEST(lightning_strikes_near_each_by_turns_and_is_faint_from_afar),
        WORLD_TEST(ids_last_through_saves_and_reloads_and_stale_ones_are_harmless),
        WORLD_TEST(adding_one_can_fail_at_each_allocation_and_then_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
