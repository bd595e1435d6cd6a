/* The shipped highlands, on foot and in the air. */
#include "support/scene_rig.h"

#include "tools/common/walking.h"

static void the_start_is_firm_ground_on_the_summit_over_a_lake(scene_rig *rig)
{
    const squall_stance *stance = walk_for(rig, &(squall_controls){sizeof(squall_controls), .speed = 1}, 1);
    assert_int_equal(stance->gait, SQUALL_GAIT_WALKING);
    assert_between(stance->feet.y, 1490, 1510);
    const squall_terrain *terrain = rig->contents->terrains[0];
    assert_near(terrain->pose.position.y + terrain->highest, stance->feet.y, 3);

    const squall_water *lake = squall_world_frame(rig->world)->waters[0];
    assert_true(ground_at(rig, lake->position.x, lake->position.z) < lake->position.y - 20);
    for (int step = 0; step <= 100; step++)
        for (int edge = 0; edge < 2; edge++) {
            double along = step / 100.0 - 0.5, side = edge - 0.5;
            squall_point at = lake->position;
            assert_true(ground_at(rig, at.x + along * lake->size[0], at.z + side * lake->size[1]) > at.y);
            assert_true(ground_at(rig, at.x + side * lake->size[0], at.z + along * lake->size[1]) > at.y);
        }
}

static const squall_stance *fly(scene_rig *rig, float forward, float up, double seconds)
{
    squall_controls controls = going(90);
    controls.fly = true;
    controls.forward = forward;
    controls.up = up;
    const squall_stance *stance = squall_walker_stance(rig->walker);
    for (int frame = 0; frame < 20 * seconds; frame++) {
        controls.speed = squall_flying_speed(rig->scene, stance->eye);
        walk_frame(rig, &controls, 0.05);
    }
    return stance;
}

static void a_flyer_soon_crosses_it_climbs_20_km_and_lands_gently(scene_rig *rig)
{
    assert_near(squall_flying_speed(rig->scene, squall_walker_stance(rig->walker)->eye), 1, 0);
    assert_true(fly(rig, 0, 1, 31)->eye.y > 20000);
    double west = squall_walker_stance(rig->walker)->eye.x;
    assert_true(fly(rig, 1, 0, 11)->eye.x > west + 10000);
    const squall_stance *stance = squall_walker_stance(rig->walker);
    for (int seconds = 0; stance->feet.y > ground_at(rig, stance->feet.x, stance->feet.z) + 45; seconds++) {
        assert_true(seconds < 35);
        fly(rig, 0, -1, 1);
    }
    assert_between(-stance->velocity.y, 5, 30);
}

/* Both share one opening, which takes a second. */
static void the_highlands_can_be_walked_and_flown(void **state)
{
    open_scene_file(*state, "highlands");
    the_start_is_firm_ground_on_the_summit_over_a_lake(*state);
    a_flyer_soon_crosses_it_climbs_20_km_and_lands_gently(*state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {scene_test(the_highlands_can_be_walked_and_flown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
