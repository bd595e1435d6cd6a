#include "base/text.h"
#include "sim/zone_access.h"
#include "support/scene_rig.h"

#include <glob.h>

static const squall_portal *find_waypoint(const squall_zone *zone, int number)
{
    char name[16];
    squall_format(name, sizeof name, "route_%d", number);
    for (size_t i = 0; i < zone->portals.count; i++)
        if (zone->portals.items[i].name && squall_same_name(zone->portals.items[i].name, name))
            return &zone->portals.items[i];
    return NULL;
}

static bool is_in_cottage(const scene_rig *rig, squall_point eye)
{
    squall_hit above;
    if (!squall_scene_cast(rig->scene, eye, (squall_vec3){0, 1, 0}, 10, SQUALL_RAY_SEEN, &above) ||
        above.list != SQUALL_LIST_SCENERY)
        return false;
    const squall_instance *house = rig->contents->instances[above.item];
    return house->name && squall_same_name(house->name, "cottage") &&
           hypot(eye.x - house->pose.position.x, eye.z - house->pose.position.z) < 2;
}

static void assert_on_something(const scene_rig *rig, const squall_stance *stance)
{
    assert_int_not_equal(stance->gait, SQUALL_GAIT_FALLING);
    assert_true(stance->feet.y >= ground_at(rig, stance->feet.x, stance->feet.z) - 1e-3);
    squall_hit floor;
    assert_true(
        squall_scene_cast(rig->scene, stance->eye, (squall_vec3){0, -1, 0}, 100, SQUALL_RAY_SOLID, &floor));
    if (stance->gait != SQUALL_GAIT_SWIMMING)
        assert_near(stance->feet.y, floor.position.y, 0.45);
}

static void walk_to(scene_rig *rig, const squall_portal *waypoint)
{
    const squall_stance *stance = squall_walker_stance(rig->walker);
    for (int frame = 0; frame < 30 * 60; frame++) {
        squall_vec3 way = squall_point_from(waypoint->position, stance->feet);
        if (hypotf(way.x, way.z) < 0.1F)
            return;
        squall_controls controls = going(squall_azimuth(way));
        assert_on_something(rig, walk_frame(rig, &controls, 1.0 / 60));
    }
    fail_msg("the way to %s is blocked at %g, %g, %g", waypoint->name, stance->feet.x, stance->feet.y,
             stance->feet.z);
}

static void the_tour_leads_into_the_cottage_and_down_into_the_pond(void **state)
{
    scene_rig *rig = *state;
    open_scene_file(rig, "village");
    assert_string_equal(rig->host.log, "");
    const squall_stance *stance = walk_for(rig, NULL, 0.5);
    bool has_been_indoors = false;
    for (int number = 1; find_waypoint(squall_world_zone(rig->world), number); number++) {
        walk_to(rig, find_waypoint(squall_world_zone(rig->world), number));
        has_been_indoors |= is_in_cottage(rig, stance->eye) && is_sheltered(rig, stance->eye);
    }
    assert_true(has_been_indoors);
    assert_int_equal(stance->gait, SQUALL_GAIT_SWIMMING);

    squall_controls dive = squall_controls_default();
    dive.up = -1;
    walk_for(rig, &dive, 5);
    assert_near(stance->feet.y, ground_at(rig, stance->feet.x, stance->feet.z), 0.1);
    squall_world_move_camera(rig->world, stance->eye, 0, 0);
    assert_true(squall_world_frame(rig->world)->camera.underwater);
}

static void no_wanderer_in_a_shipped_zone_falls_through_or_passes_a_wall(void **state)
{
    scene_rig *rig = *state;
    glob_t zones;
    assert_int_equal(glob(source_path("zones/*.yaml"), 0, NULL, &zones), 0);
    for (size_t i = 0; i < zones.gl_pathc; i++) {
        open_scene_file(rig, zones.gl_pathv[i]);
        assert_int_equal(walk_for(rig, NULL, 0.5)->gait, SQUALL_GAIT_WALKING);
        wander(rig, i, 150);
    }
    globfree(&zones);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(the_tour_leads_into_the_cottage_and_down_into_the_pond),
        scene_test(no_wanderer_in_a_shipped_zone_falls_through_or_passes_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
