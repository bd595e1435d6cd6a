/* Files from elsewhere, brought into a zone's folder. */
#include "tools/authoring/collect.h"

#include "base/text.h"
#include "platform/writing.h"
#include "support/check.h"

#include <string.h>

#define TRIANGLE "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nvt 0 0\nf 1/1 3/1 2/1\n"
#define PAINTED "mtllib hut.mtl\nusemtl wall\n" TRIANGLE

static test_host host;
static squall_collected_file file;
static squall_error error;
static char home[SQUALL_PATH_BYTES];

static void remove_all(void *folder, const char *name)
{
    char path[SQUALL_PATH_BYTES];
    squall_path_join(path, folder, name);
    squall_folder_list(path, remove_all, path);
    remove(path);
}

static int make_home(void **state)
{
    (void)state;
    test_host_init(&host);
    squall_path_folder(home, scratch_path("zone/zone.yaml"));
    squall_folder_list(home, remove_all, home);
    return 0;
}

static squall_status try_to_collect(const char *path)
{
    squall_status status = squall_collect_open(&file, &host.host, path, &error);
    status = status ? status : squall_collect(&file, home, &error);
    squall_collect_close(&file);
    return status;
}

static void expect_name(const char *path, const char *name, size_t copies)
{
    assert_int_equal(try_to_collect(path), SQUALL_OK);
    assert_string_equal(file.name, name);
    assert_int_equal(file.copies, copies);
}

static int64_t size_at_home(const char *name)
{
    char path[SQUALL_PATH_BYTES];
    squall_path_join(path, home, name);
    return squall_file_stat(path).size;
}

static const char *copy_picture(const char *name)
{
    squall_bytes bytes;
    assert_int_equal(
        squall_file_read(&host.host, source_path("assets/textures/glow.png"), 1 << 20, &bytes, NULL),
        SQUALL_OK);
    const char *path = scratch_bytes(name, bytes.data, bytes.size);
    squall_free(&host.host, bytes.data);
    return path;
}

static void a_file_is_copied_once_and_never_over_another(void **state)
{
    (void)state;
    expect_name(scratch_text("one/slab.obj", TRIANGLE), "slab", 1);
    expect_name(scratch_path("one/slab.obj"), "slab", 0);
    expect_name(scratch_text("two/slab.obj", "# Another.\n" TRIANGLE), "slab_2", 1);
    expect_name(scratch_path("two/slab.obj"), "slab_2", 0);
    assert_int_equal(size_at_home("meshes/slab.obj"), strlen(TRIANGLE));
}

static void a_copy_does_not_take_the_name_of_what_ships(void **state)
{
    (void)state;
    expect_name(scratch_text("one/Barrel.obj", TRIANGLE), "Barrel_2", 1);
    expect_name(scratch_text("one/smoke.yaml", "kind: emitter\nrate: 3\n"), "smoke_2", 1);
    assert_true(size_at_home("emitters/smoke_2.yaml") > 0);
}

static void what_the_zone_can_already_find_is_not_copied(void **state)
{
    (void)state;
    expect_name(source_path("assets/meshes/barrel.glb"), "barrel", 0);
    expect_name(scratch_text("zone/props/slab.obj", TRIANGLE), "props/slab.obj", 0);
}

static void a_mesh_brings_its_materials_and_pictures_as_they_lay(void **state)
{
    (void)state;
    copy_picture("pack/maps/wall.png");
    scratch_text("pack/models/hut.mtl", "newmtl wall\nmap_Kd ..\\maps\\WALL.png\n");
    expect_name(scratch_text("pack/models/hut.obj", PAINTED), "meshes/hut/models/hut.obj", 3);
    assert_true(size_at_home("meshes/hut/maps/wall.png") > 0);
    expect_name(scratch_path("pack/models/hut.obj"), "meshes/hut/models/hut.obj", 0);
    scratch_text("pack/models/hut.mtl", "newmtl wall\nKd 1 0 0\nmap_Kd ../maps/wall.png\n");
    expect_name(scratch_path("pack/models/hut.obj"), "meshes/hut_2/models/hut.obj", 3);
}

static void a_picture_named_by_an_absolute_path_goes_beside_its_mesh(void **state)
{
    (void)state;
    char text[2 * SQUALL_PATH_BYTES];
    squall_format(text, sizeof text, "newmtl wall\nmap_Kd %s\n", copy_picture("far/wall.png"));
    scratch_text("near/hut.mtl", text);
    expect_name(scratch_text("near/hut.obj", PAINTED), "meshes/hut/hut.obj", 3);
    assert_true(size_at_home("meshes/hut/wall.png") > 0);
}

static void a_prefab_brings_its_own_meshes_and_none_that_ship(void **state)
{
    (void)state;
    scratch_text("farm/meshes/hut.obj", PAINTED);
    scratch_text("farm/meshes/hut.mtl", "newmtl wall\nmap_Kd planks.jpg\n");
    expect_name(scratch_text("farm/farm.yaml", "kind: prefab\nscenery: [hut, barrel]\n"),
                "prefabs/farm/farm.yaml", 3);
    assert_int_equal(file.kind, SQUALL_FILE_PREFAB);
    assert_true(size_at_home("prefabs/farm/meshes/hut.mtl") > 0);
}

static void what_does_not_load_is_refused_uncopied(void **state)
{
    (void)state;
    assert_int_equal(try_to_collect(scratch_text("one/wreck.glb", "junk")), SQUALL_BAD_FILE);
    assert_int_equal(try_to_collect(scratch_text("one/wreck.png", "junk")), SQUALL_BAD_FILE);
    assert_int_equal(try_to_collect(scratch_text("one/notes.txt", "junk")), SQUALL_BAD_FILE);
    assert_contains(error.message, "notes.txt is no mesh");
    assert_int_equal(try_to_collect(home), SQUALL_NOT_FOUND);
    assert_int_equal(size_at_home("meshes") + size_at_home("textures"), 0);
}

static void a_copy_that_cannot_be_made_says_why(void **state)
{
    (void)state;
    scratch_text("zone/meshes", "A file, where the folder would be.");
    assert_int_equal(try_to_collect(scratch_text("one/slab.obj", TRIANGLE)), SQUALL_UNAVAILABLE);
    assert_contains(error.message, "cannot copy slab.obj");
}

#define AT_HOME(test) cmocka_unit_test_setup(test, make_home)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_HOME(a_file_is_copied_once_and_never_over_another),
        AT_HOME(a_copy_does_not_take_the_name_of_what_ships),
        AT_HOME(what_the_zone_can_already_find_is_not_copied),
        AT_HOME(a_mesh_brings_its_materials_and_pictures_as_they_lay),
        AT_HOME(a_picture_named_by_an_absolute_path_goes_beside_its_mesh),
        AT_HOME(a_prefab_brings_its_own_meshes_and_none_that_ship),
        AT_HOME(what_does_not_load_is_refused_uncopied),
        AT_HOME(a_copy_that_cannot_be_made_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
