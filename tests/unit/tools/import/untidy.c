/* Real projects: files that are absent, odd or damaged, and names that lead anywhere. */
#include "content/emitter.h"
#include "image/picture.h"
#include "scene/mesh.h"
#include "support/imports.h"
#include "tools/import/realmcrafter/records.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static packed file;
static const int no_chances[5];

static const squall_zone *zone_of(test_import *import, const char *name)
{
    return load_imported(import, SQUALL_FILE_ZONE, name);
}

static void write_zone_with(const char *name, int mesh, int texture)
{
    pack_zone_header(&file, 5);
    pack(&file, "h", 1);
    pack_scenery(&file, 5, mesh, texture, "");
    pack(&file, "0", 10);
    save_in_project(&file, name);
}

static squall_bytes contents_of(test_import *import, const char *path)
{
    squall_bytes bytes;
    assert_int_equal(squall_file_read(&import->host.host, path, 1 << 20, &bytes, NULL), SQUALL_OK);
    return bytes;
}

static void assert_pixel(test_import *import, const char *path, size_t index, const char *rgba)
{
    squall_picture picture;
    assert_int_equal(squall_picture_load(&import->host.host, path, &picture, NULL), SQUALL_OK);
    assert_memory_equal(picture.pixels + 4 * index, rgba, 4);
    squall_free(&import->host.host, picture.pixels);
}

static void a_lone_zone_file_gets_every_default(void **state)
{
    test_import *import = *state;
    pack_zone_header(&file, 2);
    pack(&file, "0", 12);
    save_in_project(&file, "AREAS/ Storm .DAT");
    import->desc.source = project_path("");
    run_import(import);
    const squall_zone *zone = zone_of(import, "Storm.yaml");
    assert_int_equal(zone->calendar.months.count, 12);
    assert_int_equal(zone->calendar.months.items[11].days, 28);
    assert_int_equal(zone->calendar.seasons.items[3].first_day, 253);
    assert_int_equal(zone->clock.time, 12 * 3600);
    assert_int_equal(zone->suns.count, 2);
    assert_int_equal(zone->terrain.count, 0);
    assert_string_equal(zone->sky.day.name, "procedural");
    assert_contains(import->host.log, "Textures.dat: warning: entry 1 is in use, but there is no such file");
    assert_non_null(load_imported(import, SQUALL_FILE_WEATHER, "storm"));
}

static void only_media_in_use_are_copied_and_none_hides_ours(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    assert_int_equal(
        link(project_path("Emitter Configs/Ember glow.rpc"), project_path("Emitter Configs/Rain.rpc")), 0);
    assert_int_equal(link(project_path("Sounds/bell.wav"), project_path("Sounds/Weather/Rain.wav")), 0);
    run_import(import);
    assert_true(was_written("media/Textures/ground.tga"));
    assert_false(was_written("media/Textures/unused.tga"));
    const squall_weather *ours = load_imported(import, SQUALL_FILE_WEATHER, "rain");
    const squall_weather *theirs = load_imported(import, SQUALL_FILE_WEATHER, "rain_imported");
    assert_contains(ours->sounds.items[0].sound.path, "assets/sounds/rain.ogg");
    assert_contains(theirs->sounds.items[0].sound.path, "media/Sounds/Weather/Rain.wav");
    const squall_emitter *drops = theirs->layers.items[0].emitter.emitter;
    assert_int_equal(drops->max_particles, 200);
    assert_true(drops->stop_at_cover);
    assert_int_not_equal(
        ((const squall_emitter *)load_imported(import, SQUALL_FILE_EMITTER, "rain"))->max_particles, 200);
}

static void pictures_get_the_alpha_that_their_flags_mean_and_skies_are_mirrored(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    write_zone_with("Areas/Bush.dat", SIGN_MESH, LEAF_PICTURE);
    run_import(import);
    const char *leaf = zone_of(import, "Bush.yaml")->scenery.items[0].texture.path;
    assert_pixel(import, leaf, 0, "\0\0\0\0");
    assert_pixel(import, leaf, 1, "\0\1\0\xff");
    const squall_zone *vale = zone_of(import, "Vale.yaml");
    assert_pixel(import, vale->emitters.items[0].emitter.emitter->texture.path, 1, "\x30\x60\x90\x60");
    assert_pixel(import, vale->sky.day.path, 0, "\x80\xc0\xff\xff");
}

static void scenery_painted_with_the_sun_is_taken_for_a_mistake(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    write_zone_with("Areas/Bush.dat", SIGN_MESH, 0);
    run_import(import);
    assert_null(zone_of(import, "Bush.yaml")->scenery.items[0].texture.name);
    assert_contains(import->host.log, "Bush.dat: warning: scenery is painted with texture 0");
}

static void linked_zones_share_chances_and_seed_even_in_a_circle(void **state)
{
    static const char *const links[][2] = {
        {"Cellar", "HOUSE"}, {"House", "vale"}, {"Egg", "Hen"}, {"Hen", "Egg"}};
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    for (size_t i = 0; i < SQUALL_COUNT(links); i++) {
        char name[32];
        squall_format(name, sizeof name, "Areas/%s.dat", links[i][0]);
        write_zone_with(name, SIGN_MESH, NO_ID);
        write_server_zone(links[i][0], 2, (int[5]){0, 10 + (int)i}, links[i][1], false);
    }
    run_import(import);
    assert_int_equal(zone_of(import, "Cellar.yaml")->seed, zone_of(import, "Vale.yaml")->seed);
    assert_int_equal(zone_of(import, "Cellar.yaml")->weather.chances.count, 3);
    assert_int_equal(zone_of(import, "Hen.yaml")->seed, zone_of(import, "Egg.yaml")->seed);
    assert_int_not_equal(zone_of(import, "Hen.yaml")->seed, zone_of(import, "Vale.yaml")->seed);
    assert_near(zone_of(import, "Hen.yaml")->weather.chances.items[0].percent, 12, 0);
}

static void a_zone_with_no_portal_starts_on_dry_ground(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    /* Level ground at y = -2 from (-40, -80) to (40, 100), and water over all of it south of z = 20. */
    pack_zone_header(&file, 5);
    pack(&file, "h h h f fff ff bbb b hh h", 0, 1, NO_ID, 10.0, 0.0, 5.0, -480.0, 1000.0, 1000.0, 0, 0, 0, 50,
         0, 0, 1);
    pack_terrain(&file, 0, -1, -1);
    pack(&file, "h", 0);
    save_in_project(&file, "Areas/Shore.dat");
    write_server_zone("Shore", 1, no_chances, "", false);
    run_import(import);
    squall_point eye = zone_of(import, "Shore.yaml")->start.position;
    assert_between(eye.x, -20, 20);
    assert_between(eye.z, -50, -10);
    assert_near(eye.y, -1 + 1.7, 1e-3);
}

static void a_start_that_faces_a_wall_turns_round(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    /* The portal is at (-20, 3, 10) and faces west. */
    pack_zone_header(&file, 1);
    pack(&file, "h h fff fff fff bb h b ss 0", 1, SIGN_MESH, -26.0, 0.0, 10.0, 0.0, 90.0, 0.0, 9.0, 9.0, 9.0,
         0, 0, NO_ID, 3, "", "", 10);
    save_in_project(&file, "Areas/Vale.dat");
    run_import(import);
    assert_near(zone_of(import, "Vale.yaml")->start.heading, 90, 0);
}

static void a_clock_that_stopped_at_night_opens_by_day(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    FILE *calendar = fopen(project_path("Server Data/Environment.dat"), "r+b");
    assert_true(calendar && fseek(calendar, 8, SEEK_SET) == 0 && fputc(23, calendar) == 23 &&
                fclose(calendar) == 0);
    run_import(import);
    assert_int_equal(zone_of(import, "Vale.yaml")->clock.time,
                     (10 * 60 + 20) * 60); /* The day runs from 5 to 21. */
}

/* Imports a zone with the extra mesh in it, and loads the result. */
static squall_model import_mesh(test_import *import, const char *name, bool animated)
{
    write_mesh_database(2, name, animated);
    write_zone_with("Areas/Vale.dat", EXTRA_MESH, NO_ID);
    import->desc.force = true;
    run_import(import);
    assert_string_equal(import->host.log, "[1/1] Vale\n");
    squall_model model;
    const char *path = zone_of(import, "Vale.yaml")->scenery.items[0].mesh.path;
    assert_int_equal(squall_mesh_load(&import->library.arena, path, &model, NULL), SQUALL_OK);
    return model;
}

/* The triangle is (0, 0, 3), (0, 2, 3), (1, 0, 3) in Blitz3D's space, and faces the origin. */
static void assert_masked_triangle(const squall_model *model)
{
    assert_near(model->bounds.max.x, 1, 1e-4);
    assert_near(model->bounds.max.y, 2, 1e-4);
    assert_near(model->bounds.max.z, -3, 1e-4);
    assert_near(model->vertices[0].normal.z, 1, 1e-4);
    assert_int_equal(model->surfaces[0]->material->blend, SQUALL_BLEND_CUT_OUT);
    assert_int_equal(model->surfaces[0]->material->layers[0].texture.alpha, SQUALL_ALPHA_BLACK_IS_CLEAR);
    assert_contains(model->surfaces[0]->material->layers[0].texture.path, "out/media/Meshes/m_fern.tga");
}

static void x_and_3ds_meshes_keep_their_place_and_their_masks(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    save_tga("project/Data/Meshes/m_fern.tga", 1, 1, (uint32_t[]){0});
    pack(&file, "t",
         "xof 0302txt 0032\nMesh { 3; 0;0;3;, 0;2;3;, 1;0;3;; 1; 3;0,1,2;;\n"
         "MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; }\nMeshMaterialList { 1; 1; 0;;\n"
         "Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"m_fern.tga\"; } } } }\n");
    save_in_project(&file, "Meshes/fern.x");
    squall_model model = import_mesh(import, "fern.x", false);
    assert_masked_triangle(&model);

    pack(&file, "( ( ( (z) ((z)) )", 0x4d4d, 0x3d3d, 0xafff, 0xa000, "leaf", 0xa200, 0xa300, "m_fern.tga");
    pack(&file, "( z ( ( h fff fff fff )", 0x4000, "fern", 0x4100, 0x4110, 3, 0.0, 3.0, 0.0, 1.0, 3.0, 0.0,
         0.0, 3.0, 2.0);
    pack(&file, "( h ff ff ff )", 0x4140, 3, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0);
    pack(&file, "( h hhhh ( z h h ) ) ) ) ) )", 0x4120, 1, 0, 1, 2, 0, 0x4130, "leaf", 1, 0);
    save_in_project(&file, "Meshes/fern.3ds");
    model = import_mesh(import, "fern.3ds", false);
    assert_masked_triangle(&model);
}

static void write_raised_square(const char *name)
{
    pack(&file, "{ i { z fff fff ffff", "BB3D", 1, "NODE", "", 0.0, 50.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0,
         0.0);
    pack_b3d_square(&file);
    pack(&file, "} }");
    save_in_project(&file, name);
}

static void an_animated_mesh_loses_its_roots_transform(void **state)
{
    write_project(NEWEST_REVISIONS);
    write_raised_square("Meshes/flag.b3d");
    assert_near(import_mesh(*state, "flag.b3d", false).bounds.min.y, 50, 0);
    assert_near(import_mesh(*state, "flag.b3d", true).bounds.min.y, 0, 0);
}

static void animated_scenery_stands_loops_or_goes_back_and_forth(void **state)
{
    enum { MODES = 4, MODE_OFFSET = 2 + 9 * sizeof(float) };
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    write_mesh_database(2, "flag.b3d", true);
    pack(&file, "{ i { z fff fff ffff", "BB3D", 1, "NODE", "", 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0,
         0.0);
    pack_b3d_square(&file);
    pack(&file, "{ iif } { i i fff } } }", "ANIM", 0, 10, 30.0, "KEYS", 1, 10, 0.0, 1.0, 0.0);
    save_in_project(&file, "Meshes/flag.b3d");
    pack_zone_header(&file, 5);
    pack(&file, "h", MODES);
    for (int mode = 0; mode < MODES; mode++) {
        size_t start = file.size;
        pack_scenery(&file, 5, EXTRA_MESH, NO_ID, "");
        file.bytes[start + MODE_OFFSET] = (unsigned char)mode;
    }
    pack(&file, "0", 10);
    save_in_project(&file, "Areas/Vale.dat");
    run_import(import);
    const squall_scenery *items = zone_of(import, "Vale.yaml")->scenery.items;
    assert_string_equal(items[0].animation, "none");
    assert_true(!items[1].animation && !items[1].back_and_forth && !items[2].animation &&
                items[2].back_and_forth);
    assert_string_equal(items[3].animation, "none");
    assert_contains(import->host.log, "flag.b3d is animated when clicked");
}

static void a_bumped_mesh_wears_the_pictures_named_after_it(void **state)
{
    write_project(NEWEST_REVISIONS);
    write_raised_square("Meshes/Bumped/wall.b3d");
    save_tga("project/Data/Meshes/Bumped/wall_color.jpg", 1, 1, (uint32_t[]){0x808080});
    save_tga("project/Data/Meshes/Bumped/wall_normal.jpg", 1, 1, (uint32_t[]){0x8080ff});
    squall_material material = *import_mesh(*state, "bumped\\wall.b3d", false).surfaces[0]->material;
    assert_contains(material.layers[0].texture.path, "wall_COLOR.jpg");
    assert_contains(material.maps[SQUALL_MAP_NORMAL].texture.path, "wall_NORMAL.jpg");
}

static void each_damaged_file_is_named_and_the_rest_imports(void **state)
{
    static const char *const damaged[] = {"Areas/Ruin.dat",
                                          "Emitter Configs/Ember glow.rpc",
                                          "Game Data/Suns.dat",
                                          "Server Data/Areas/Vale.dat",
                                          "Server Data/Environment.dat",
                                          "Textures/ground.tga",
                                          "Sounds/bell.wav"};
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    for (size_t i = 0; i < SQUALL_COUNT(damaged); i++) {
        pack(&file, "t", "damaged");
        save_in_project(&file, damaged[i]);
    }
    assert_int_equal(unlink(project_path("Meshes/Props/sign.tga")), 0);
    run_import(import);
    for (size_t i = 0; i < SQUALL_COUNT(damaged); i++)
        if (!strcasestr(import->host.log, damaged[i]))
            fail_msg("%s is not named in: %s", damaged[i], import->host.log);
    assert_contains(import->host.log, "Ruin.dat: warning: the file is damaged");
    assert_contains(import->host.log, "SIGN.tga");
    assert_int_equal(import->summary.written[SQUALL_FILE_ZONE], 1);
    assert_int_equal(import->summary.left_out[SQUALL_FILE_ZONE], 1);
    assert_int_equal(import->summary.left_out[SQUALL_FILE_EMITTER], 1);
    assert_int_equal(zone_of(import, "Vale.yaml")->scenery.count, 1);
}

static bool reads(size_t which, rc_reader reader)
{
    static rc_server_zone server;
    rc_media_record record;
    switch (which) {
    case 0:
        return squall_rc_read_zone(reader, &(rc_zone){0});
    case 1:
        return squall_rc_read_emitter(reader, &(rc_emitter){0});
    case 2:
        return squall_rc_read_suns(reader, &(rc_suns){0});
    case 3:
        return squall_rc_read_calendar(reader, &(rc_calendar){0});
    case 4:
        return squall_rc_read_server_zone(reader, &server);
    case 5:
        return squall_rc_read_media_record(reader, RC_MESHES, LIGHT_MESH, &record);
    default:
        return squall_rc_read_media_record(reader, RC_TEXTURES, LEAF_PICTURE, &record);
    }
}

static const char *const data_files[] = {
    "Areas/Vale.dat",
    "Emitter Configs/Ember glow.rpc",
    "Game Data/Suns.dat",
    "Server Data/Environment.dat",
    "Server Data/Areas/Vale.dat",
    "Game Data/Meshes.dat",
    "Game Data/Textures.dat",
};

static void a_file_cut_at_any_byte_is_refused_or_is_an_older_layout(void **state)
{
    enum { EVERY_BYTE_WITHIN = 600, STEP_THROUGH_EMPTY_SLOTS = 199 };
    test_import *import = *state;
    squall_arena arena = {.host = &import->host.host};
    rc_reader reader = {.arena = &arena, .code_page = "CP1252"};
    write_project(NEWEST_REVISIONS);
    for (size_t which = 0; which < SQUALL_COUNT(data_files); which++) {
        squall_bytes whole = contents_of(import, project_path(data_files[which]));
        size_t accepted = 0;
        for (size_t size = 0; size <= whole.size; size++) {
            if (size > EVERY_BYTE_WITHIN && size + EVERY_BYTE_WITHIN < whole.size &&
                size % STEP_THROUGH_EMPTY_SLOTS)
                continue;
            void *exact = memcpy(malloc(size + !size), whole.data, size);
            reader.bytes = (squall_cursor){.at = exact, .left = size};
            accepted += reads(which, reader);
            free(exact);
            squall_arena_free(&arena);
        }
        assert_between((double)accepted, 1, 3);
        squall_free(&import->host.host, whole.data);
    }
}

static void garbled_numbers_still_give_files_that_load(void **state)
{
    test_import *import = *state;
    squall_random random = squall_random_stream(7, "garble", 0);
    write_project(NEWEST_REVISIONS);
    import->desc.force = true;
    for (size_t round = 0; round < 120; round++) {
        const char *name = data_files[round % 4];
        squall_bytes whole = contents_of(import, project_path(name));
        memcpy(file.bytes, whole.data, whole.size);
        file.size = whole.size;
        for (int i = 0; i < 6; i++) /* as the top byte of a float, these make it huge, tiny or negative */
            file.bytes[squall_random_bits(&random) % whole.size] =
                (unsigned char)"\x7e\xfe\x01\xc2\x4f\xff"[i];
        save_in_project(&file, name);
        run_import(import);
        memcpy(file.bytes, whole.data, whole.size);
        file.size = whole.size;
        save_in_project(&file, name);
        squall_free(&import->host.host, whole.data);
    }
}

static void no_name_leads_outside_the_project_or_the_output(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    write_raised_square("../../secret.b3d");
    write_raised_square("Meshes/flag.b3d");
    write_zone_with("Areas/Vale.dat", EXTRA_MESH, NO_ID);
    write_mesh_database(2, "..\\..\\..\\secret.b3d", false);
    run_import(import);
    assert_int_equal(import->summary.written[SQUALL_FILE_MESH], 0);
    assert_contains(import->host.log, "secret.b3d: warning: no such file");
    import_mesh(import, "..\\..\\..\\project\\Data\\Meshes\\flag.b3d", false);
    assert_true(was_written("media/Meshes/flag.b3d"));
}

static void nothing_is_replaced_without_force_or_written_through_a_link(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    const char *mine = scratch_text("mine.yaml", "mine");
    assert_int_equal(symlink(mine, scratch_path("out/Vale.yaml")), 0);
    assert_int_not_equal(try_import(import), SQUALL_OK);
    assert_contains(import->error.message, "out/Vale.yaml is already there");
    assert_false(was_written("media"));

    import->desc.force = true;
    assert_int_equal(symlink(scratch_path("elsewhere/"), scratch_path("out/media")), 0);
    assert_int_equal(try_import(import), SQUALL_UNAVAILABLE);
    assert_int_equal(rmdir(scratch_path("elsewhere")), 0); /* which shows that it is empty */

    assert_int_equal(unlink(scratch_path("out/media")), 0);
    run_import(import);
    assert_string_equal(zone_of(import, "Vale.yaml")->header.name, "Vale");
    assert_int_equal(import->host.host.file_size(NULL, mine), 4);
}

static void names_may_be_in_another_code_page(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    assert_int_equal(rename(project_path("Textures/Skies/été.tga"), project_path("Textures/Skies/йtй.tga")),
                     0);
    import->desc.code_page = 1251;
    run_import(import);
    assert_contains(zone_of(import, "Vale.yaml")->sky.day.path, "йtй");
}

static void scrambled_meshes_cost_one_warning_and_no_placement(void **state)
{
    test_import *import = *state;
    write_project(NEWEST_REVISIONS);
    write_mesh_database(2, "wall.b3d", false);
    static const char *const meshes[] = {"Meshes/wall.b3d", "Meshes/Props/sign.b3d"};
    squall_random random = {1};
    for (size_t i = 0; i < SQUALL_COUNT(meshes); i++) {
        pack(&file, "{ i { z fff fff ffff", "BB3D", 1, "NODE", "", 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0,
             0.0, 0.0);
        pack(&file, "{ i { iii", "MESH", -1, "VRTS", 0, 0, 0);
        for (int number = 0; number < 3 * 8; number++)
            pack(&file, "i", (int)squall_random_bits(&random));
        pack(&file, "} { i iii } } } }", "TRIS", -1, 0, 1, 2);
        save_in_project(&file, meshes[i]);
    }
    pack_zone_header(&file, 5);
    pack(&file, "h", 3);
    for (int i = 0; i < 3; i++)
        pack_scenery(&file, 5, i ? EXTRA_MESH : SIGN_MESH, NO_ID, "");
    pack(&file, "0", 10);
    save_in_project(&file, "Areas/Vale.dat");
    run_import(import);
    assert_int_equal(import->summary.warnings, 1);
    assert_contains(import->host.log,
                    "this mesh and 1 more are protected or damaged, so the author's originals");
    const squall_zone *zone = zone_of(import, "Vale.yaml");
    assert_int_equal(zone->scenery.count, 3);
    const squall_scenery *wall = &zone->scenery.items[2];
    assert_string_equal(wall->mesh.name, "media/Meshes/wall.b3d");
    squall_model cube;
    assert_int_equal(squall_mesh_load(&import->library.arena, wall->mesh.path, &cube, NULL), SQUALL_OK);
    assert_between((cube.bounds.max.y - cube.bounds.min.y) * wall->scale.y, 0.5, 1.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_lone_zone_file_gets_every_default),
        IMPORT_TEST(only_media_in_use_are_copied_and_none_hides_ours),
        IMPORT_TEST(pictures_get_the_alpha_that_their_flags_mean_and_skies_are_mirrored),
        IMPORT_TEST(scenery_painted_with_the_sun_is_taken_for_a_mistake),
        IMPORT_TEST(linked_zones_share_chances_and_seed_even_in_a_circle),
        IMPORT_TEST(a_zone_with_no_portal_starts_on_dry_ground),
        IMPORT_TEST(a_start_that_faces_a_wall_turns_round),
        IMPORT_TEST(a_clock_that_stopped_at_night_opens_by_day),
        IMPORT_TEST(x_and_3ds_meshes_keep_their_place_and_their_masks),
        IMPORT_TEST(an_animated_mesh_loses_its_roots_transform),
        IMPORT_TEST(animated_scenery_stands_loops_or_goes_back_and_forth),
        IMPORT_TEST(a_bumped_mesh_wears_the_pictures_named_after_it),
        IMPORT_TEST(each_damaged_file_is_named_and_the_rest_imports),
        IMPORT_TEST(a_file_cut_at_any_byte_is_refused_or_is_an_older_layout),
        IMPORT_TEST(garbled_numbers_still_give_files_that_load),
        IMPORT_TEST(no_name_leads_outside_the_project_or_the_output),
        IMPORT_TEST(nothing_is_replaced_without_force_or_written_through_a_link),
        IMPORT_TEST(names_may_be_in_another_code_page),
        IMPORT_TEST(scrambled_meshes_cost_one_warning_and_no_placement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
