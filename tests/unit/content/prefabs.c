#include "content/library.h"
#include "scene/scene.h"
#include "sim/zone_access.h"
#include "support/check.h"

#include <string.h>

static test_host host;
static squall_world *world;
static squall_scene *scene;
static squall_error error;

static int start(void **state)
{
    (void)state;
    test_host_init(&host);
    scratch_text("hut.yaml", "kind: prefab\n"
                             "scenery: {position: [4, 1, 0], rotation: [0, 10, 0]}\n"
                             "lights: {type: spot, position: [4, 3, 0], heading: 90}\n"
                             "emitters: {emitter: smoke, position: [4, 5, 0]}\n"
                             "sounds: {sound: fire, position: [4, 1, 0]}\n");
    return 0;
}

static int finish(void **state)
{
    (void)state;
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    scene = NULL;
    world = NULL;
    return host.live_blocks != 0;
}

static const squall_zone *open_file(const char *path)
{
    finish(NULL);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone = path;
    world = squall_world_create(&desc, &error);
    scene = world ? squall_scene_create(world, &error) : NULL;
    return scene ? squall_world_zone(world) : NULL;
}

static const squall_zone *open_zone(const char *text)
{
    const squall_zone *zone = open_file(scratch_text("zone.yaml", text));
    if (!zone)
        fail_msg("%s", error.message);
    return zone;
}

static const char *refusal_of(const char *text)
{
    assert_null(open_file(scratch_text("zone.yaml", text)));
    return error.message;
}

static const squall_pose *pose_of(size_t instance)
{
    return &squall_scene_contents(scene)->instances[instance]->pose;
}

#define assert_at(point, ...) \
    assert_near(squall_vec3_length(squall_point_from(point, (squall_point){__VA_ARGS__})), 0, 1e-3)

static void a_copy_brings_its_lights_emitters_and_sounds_turned_and_scaled(void **state)
{
    (void)state;
    const squall_zone *zone = open_zone("lights: {}\nprefabs: [hut, {prefab: hut.yaml, position: [60, 2, 0], "
                                        "rotation: [0, 90, 0], scale: 2}]");
    const squall_frame *frame = squall_world_frame(world);
    assert_at(pose_of(0)->position, 4, 1, 0);
    assert_at(pose_of(1)->position, 60, 4, -8);
    assert_near(squall_vec3_length(pose_of(1)->basis.x), 2, 1e-5);
    assert_at(frame->lights[2]->position, 60, 8, -8);
    assert_near(frame->lights[2]->direction.z, -1, 1e-5);
    assert_near(frame->lights[2]->range, 20, 0);
    assert_at(zone->emitters.items[1].position, 60, 12, -8);
    assert_at(zone->sounds.items[1].position, 60, 4, -8);
    assert_null(squall_prefab_holding(zone, SQUALL_PREFAB_LIGHTS, 0));
    assert_ptr_equal(squall_prefab_holding(zone, SQUALL_PREFAB_LIGHTS, 2), &zone->prefabs.items[1]);
    assert_int_equal(squall_world_restore(world, squall_world_save(world)), SQUALL_OK);
}

static void tilts_compose_through_nested_prefabs(void **state)
{
    (void)state;
    static const squall_vec3 turns[] = {{25, -70, 40}, {90, 0, 0}, {0, 0, 180}, {-90, 35, 10}};
    for (size_t i = 0; i < SQUALL_COUNT(turns); i++) {
        char text[256];
        squall_format(
            text, sizeof text,
            "prefabs: {prefab: {prefabs: {prefab: hut, rotation: [0, -10, 0]}}, rotation: [%g, %g, %g]}",
            turns[i].x, turns[i].y, turns[i].z);
        open_zone(text);
        squall_basis wanted = squall_basis_from_rotation(turns[i]);
        assert_near(squall_vec3_dot(pose_of(0)->basis.x, wanted.x), 1, 1e-4);
        assert_near(squall_vec3_dot(pose_of(0)->basis.y, wanted.y), 1, 1e-4);
    }
}

static void on_a_slope_a_copy_is_rigid_but_for_what_is_itself_on_the_ground(void **state)
{
    (void)state;
    open_zone("terrain: {heightmap: valley_heights, size: [400, 64, 400]}\n"
              "prefabs:\n"
              "  position: [-20, 0.5, -40]\n"
              "  on_ground: true\n"
              "  prefab: {scenery: {mesh: barrel, position: [0, 0, -20], on_ground: true},\n"
              "           prefabs: {prefab: hut, position: [-4, 0, -20]}}\n");
    double here = 0, there = 0;
    assert_true(squall_scene_ground(scene, -20, -40, &here) && squall_scene_ground(scene, -20, -60, &there));
    assert_true(there > here + 3);
    assert_at(pose_of(0)->position, -20, there + 0.5, -60);
    assert_at(pose_of(1)->position, -20, here + 1.5, -60);
    assert_at(squall_world_frame(world)->lights[0]->position, -20, here + 3.5, -60);
}

static void water_and_fences_turn_with_their_copy(void **state)
{
    (void)state;
    const squall_zone *zone =
        open_zone("prefabs:\n"
                  "  rotation: [0, 45, 0]\n"
                  "  prefab: {water: {position: [0, 1, 0], size: [40, 2]},\n"
                  "           paths: {mesh: fence, points: [[0, 0, 0], [20, 0, 0]]}}\n");
    assert_near(squall_zone_water_level(&zone->water.items[0], (squall_point){10, 0, -10}), 1, 0);
    assert_true(isinf(squall_zone_water_level(&zone->water.items[0], (squall_point){10, 0, 10})));
    squall_point last = pose_of(squall_scene_contents(scene)->instance_count - 1)->position;
    assert_between(last.x, 11, 14.2);
    assert_near(last.z, -last.x, 0.01);
    assert_contains(refusal_of("prefabs: {prefab: {water: {}}, on_ground: true}"), "holds water");
}

static void a_prefab_that_holds_itself_is_refused_with_the_chain(void **state)
{
    (void)state;
    scratch_text("barn.yaml", "kind: prefab\nprefabs: [hut, farm]\n");
    const char *farm = scratch_text("farm.yaml", "kind: prefab\nprefabs: barn.yaml\n");
    assert_contains(refusal_of("prefabs: farm"), "farm.yaml -> barn.yaml -> farm.yaml");
    assert_null(open_file(farm));
    assert_contains(error.message, "farm.yaml -> barn.yaml -> farm.yaml");
}

static void nesting_that_would_explode_is_refused_before_it_does(void **state)
{
    (void)state;
    static const char *const seeds[] = {"lights: {}", "name: nothing"};
    for (size_t seed = 0; seed < SQUALL_COUNT(seeds); seed++) {
        scratch_text("level_0.yaml", seeds[seed]);
        for (int i = 1; i <= 12; i++) {
            char name[32], text[128];
            squall_format(name, sizeof name, "level_%d.yaml", i);
            squall_format(text, sizeof text, "prefabs: [&a level_%d, *a, *a, *a, *a, *a, *a, *a, *a, *a]",
                          i - 1);
            scratch_text(name, text);
        }
        if (seed == 0)
            assert_contains(refusal_of("prefabs: level_12"), "lights is over the limit of 10000 items");
        else
            open_zone("prefabs: level_12");
    }
    assert_contains(refusal_of("prefabs: {scale: 50, prefab: {prefabs: {prefab: hut, scale: 50}}}"),
                    "scale must");
}

static void a_prefab_opens_by_itself_but_takes_only_its_own_keys(void **state)
{
    (void)state;
    assert_int_equal(open_file(scratch_path("hut.yaml"))->scenery.count, 1);
    assert_contains(refusal_of("kind: prefab\nfog: {far: 10}"), "unknown key \"fog\" in prefab");
    assert_contains(refusal_of("prefabs: {prefab: {scatter: {mesh: oak}}}"), "needs an `area`");
}

static void a_zone_is_written_without_what_its_copies_add(void **state)
{
    (void)state;
    squall_library library;
    squall_library_init(&library, &host.host);
    squall_buffer text = {.host = &host.host};
    squall_library_write(&library, SQUALL_FILE_ZONE, open_zone("prefabs: hut"), &text);
    assert_contains(text.text, "prefabs: [hut]");
    assert_null(strstr(text.text, "lights"));
    squall_buffer_free(&text);
    squall_library_free(&library);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_copy_brings_its_lights_emitters_and_sounds_turned_and_scaled),
        TEST(tilts_compose_through_nested_prefabs),
        TEST(on_a_slope_a_copy_is_rigid_but_for_what_is_itself_on_the_ground),
        TEST(water_and_fences_turn_with_their_copy),
        TEST(a_prefab_that_holds_itself_is_refused_with_the_chain),
        TEST(nesting_that_would_explode_is_refused_before_it_does),
        TEST(a_prefab_opens_by_itself_but_takes_only_its_own_keys),
        TEST(a_zone_is_written_without_what_its_copies_add),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
