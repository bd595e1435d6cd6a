/* An imported zone, drawn: nothing is mirrored, turned the wrong way, or inside out. */
#include "support/imports.h"
#include "support/shots.h"

#include <string.h>

static const char imported_vale[] = "extends: out/Vale.yaml";

/* `channels` has those that should be bright, as in "rg" for yellow. */
static void assert_hue(squall_color color, const char *channels)
{
    const float levels[] = {color.r, color.g, color.b};
    float brightest = fmaxf(color.r, fmaxf(color.g, color.b));
    assert_between(brightest, 0.3, 1);
    for (size_t i = 0; i < 3; i++) {
        bool bright = strchr(channels, "rgb"[i]);
        assert_between(levels[i] / brightest, bright ? 0.8 : 0, bright ? 1 : 0.7);
    }
}

/* Where a corner of the terrain's grid lies, by Blitz3D's rule for yaw: X goes to (cos, 0, sin). */
static squall_point on_terrain(double yaw, double x, double z)
{
    double turn = squall_radians((float)yaw);
    double east = -40 + 20 * x * cos(turn) - 45 * z * sin(turn);
    double north = -80 + 20 * x * sin(turn) + 45 * z * cos(turn);
    return (squall_point){east / 2, -1, -north / 2};
}

static void check_terrain(const test_zone *zone, double yaw)
{
    static const struct {
        double x, z;
        const char *hue;
    } quarters[] = {{1, 3, "r"}, {3, 3, "g"}, {1, 1, "b"}, {3, 1, "rg"}};
    squall_point eye = on_terrain(yaw, 2, 2);
    eye.y = 70;
    assert_int_equal(squall_world_move_camera(zone->world, eye, 0, -89), SQUALL_OK);
    test_picture picture = shoot(zone);
    save_picture(picture, "terrain.png");
    for (size_t i = 0; i < SQUALL_COUNT(quarters); i++) {
        squall_point place = on_terrain(yaw, quarters[i].x, quarters[i].z);
        assert_true(squall_scene_ground(zone->scene, place.x, place.z, &place.y));
        assert_near(place.y, i == 3 ? 3 : -1, 0.05); /* The peak is in the yellow quarter. */
        assert_hue(mean_color(picture, region_at(zone, place.x, place.y, place.z)), quarters[i].hue);
    }
}

/* The sign is magenta on its left and cyan on its right, for one who stands south of it. */
static void check_sign(const test_zone *zone)
{
    squall_basis turn = squall_basis_from_rotation((squall_vec3){-10, 20, 30});
    assert_int_equal(squall_world_move_camera(zone->world, (squall_point){2, 4, -20}, 0, 0), SQUALL_OK);
    test_picture picture = shoot(zone);
    save_picture(picture, "sign.png");
    for (int side = -1; side <= 1; side += 2) {
        squall_point place = squall_point_add((squall_point){2, 1, -30},
                                              squall_basis_apply(&turn, (squall_vec3){(float)side, 3, 0}));
        assert_hue(mean_color(picture, region_at(zone, place.x, place.y, place.z)), side < 0 ? "rb" : "gb");
    }
}

static void each_revision_looks_as_it_did_in_realmcrafter(void **state)
{
    for (int revision = 1; revision <= 5; revision++) {
        write_project(
            (revisions){revision, 1 + revision % 2, 1 + revision % 2, 1 + revision % 3, 1 + revision % 2});
        run_import(*state);
        test_zone zone = open_zone(imported_vale, NULL, "clear");
        check_terrain(&zone, 0);
        check_sign(&zone);
        assert_string_equal(zone.host->log, "");
        close_zone(&zone);
    }
}

static void a_terrain_turns_about_its_corner(void **state)
{
    static packed file;
    write_project(NEWEST_REVISIONS);
    pack_zone_header(&file, 5);
    pack(&file, "0 h", 8, 1);
    pack_terrain(&file, -43, 3, 1);
    pack(&file, "h", 0);
    save_in_project(&file, "Areas/Vale.dat");
    run_import(*state);
    test_zone zone = open_zone(imported_vale, NULL, "clear");
    check_terrain(&zone, -43);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(each_revision_looks_as_it_did_in_realmcrafter),
        IMPORT_TEST(a_terrain_turns_about_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
