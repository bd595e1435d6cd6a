/* What the forge made, as the loader sees it. */
#include "support/check.h"

#include "scene/mesh.h"

#include <glob.h>

typedef void mesh_check(const char *path, const squall_model *model);

static void check_meshes(const char *pattern, mesh_check *check)
{
    glob_t found;
    assert_int_equal(glob(source_path(pattern), GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        test_host host;
        test_host_init(&host);
        squall_arena arena = {.host = &host.host};
        squall_model model;
        squall_error error;
        if (squall_mesh_load(&arena, found.gl_pathv[i], &model, &error) != SQUALL_OK)
            fail_msg("%s", error.message);
        assert_string_equal(host.log, "");
        check(found.gl_pathv[i], &model);
        squall_arena_free(&arena);
    }
    globfree(&found);
}

static size_t triangles(const squall_model *model, squall_surface_role role, int detail)
{
    size_t count = 0;
    for (size_t i = 0; i < model->surface_count; i++)
        if (model->surfaces[i]->role == role && model->surfaces[i]->lod == detail)
            count += model->surfaces[i]->index_count / 3;
    return count;
}

static void check_levels_shrink(const char *path, const squall_model *model)
{
    for (int level = 1; level < model->lod_count; level++)
        if (triangles(model, SQUALL_SURFACE_ALWAYS, level) >=
            triangles(model, SQUALL_SURFACE_ALWAYS, level - 1))
            fail_msg("level %d of %s saves nothing", level, path);
}

static void every_mesh_loads_with_its_pictures_and_gets_lighter_with_distance(void **state)
{
    (void)state;
    check_meshes("assets/meshes/*.glb", check_levels_shrink);
}

static void check_far_level_is_tiny(const char *path, const squall_model *model)
{
    (void)path;
    assert_in_range(triangles(model, SQUALL_SURFACE_ALWAYS, 3), 1, 60);
    assert_true(triangles(model, SQUALL_SURFACE_COLLIDER, -1) > 0);
}

static void a_woodland_tree_has_a_trunk_to_walk_into_and_a_few_dozen_triangles_from_afar(void **state)
{
    (void)state;
    check_meshes("assets/meshes/{oak,birch,maple,spruce}.glb", check_far_level_is_tiny);
}

static void check_windows_light_up(const char *path, const squall_model *model)
{
    for (int level = 0; level < model->lod_count; level++)
        if (triangles(model, SQUALL_SURFACE_LIT, level) == 0)
            fail_msg("level %d of %s is dark at night", level, path);
}

static void a_house_shows_lamplight_at_every_distance(void **state)
{
    (void)state;
    check_meshes("assets/meshes/{*cottage,*house,inn,windmill}.glb", check_windows_light_up);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mesh_loads_with_its_pictures_and_gets_lighter_with_distance),
        cmocka_unit_test(a_woodland_tree_has_a_trunk_to_walk_into_and_a_few_dozen_triangles_from_afar),
        cmocka_unit_test(a_house_shows_lamplight_at_every_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
