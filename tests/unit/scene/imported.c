#include "support/scene_rig.h"
#include "tools/import/import.h"

static void no_wanderer_in_an_imported_zone_falls_through_or_passes_a_wall(void **state)
{
    scene_rig *rig = *state;
    squall_import_desc desc = {sample_path("realmcrafter/data"), scratch_path("imported"),
                               SQUALL_IMPORT_SCALE, .code_page = 1252, .force = true};
    squall_import_summary summary;
    assert_int_equal(squall_import(&rig->host.host, &desc, &summary, NULL), SQUALL_OK);
    const char *zones[] = {"imported/Plains.yaml", "imported/Northern Shrine.yaml"};
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        open_scene_file(rig, scratch_path(zones[i]));
        assert_int_equal(walk_for(rig, NULL, 2)->gait, SQUALL_GAIT_WALKING);
        wander(rig, i, 200);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(no_wanderer_in_an_imported_zone_falls_through_or_passes_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
