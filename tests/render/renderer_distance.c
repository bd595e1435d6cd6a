/* What is kilometres away: impostors of trees, and the shadows of mountains. */
#include "support/shots.h"

#include "base/text.h"
#include "support/scene_rig.h"

#define GREY_PLAIN "terrain: {color: '#b0a0a0'}\nfog: {near: 20000, far: 30000}\nclock: {speed: 0}\n"

/* What is green in a picture. */
typedef struct greenery {
    float pixels;
    float amount; /* In which a pixel that is partly covered counts for less. */
    squall_color color;
} greenery;

static greenery greenery_in(test_picture picture)
{
    greenery found = {0};
    for (const unsigned char *at = picture.pixels; at < picture.pixels + 3 * picture.width * picture.height;
         at += 3)
        if (at[1] > at[0] && at[1] > at[2] + 4) {
            found.pixels++;
            found.amount += (float)(at[1] - at[0]);
            found.color = squall_color_add(found.color, (squall_color){at[0], at[1], at[2]});
        }
    found.color = squall_color_scale(found.color, 1 / (255 * squall_max(found.pixels, 1)));
    return found;
}

static test_zone open_lone_tree(const char *mesh, squall_point *foot)
{
    char text[512];
    squall_format(text, sizeof text,
                  GREY_PLAIN
                  "scatter: [{mesh: %s, density: 0.01, scale: 1, color_variation: 0, casts_shadows: false,"
                  " area: {position: [5, 0, 5], size: [9.9, 9.9]}}]",
                  mesh);
    test_zone zone = open_zone(text, "10:00", "clear");
    const squall_scatter *scatter = squall_scene_contents(zone.scene)->scatters[0];
    assert_int_equal(scatter->copy_count, 1);
    *foot = scatter->cells[0].origin;
    return zone;
}

/* Through a lens that keeps the tree the same size at any distance. */
static greenery seen_from(test_zone *zone, squall_point foot, float metres, float heading, float pitch)
{
    foot.y += 5;
    zone->shot.field_of_view = squall_degrees(2 * atanf(10 / metres));
    squall_world_move_camera(
        zone->world, squall_point_add(foot, squall_vec3_scale(squall_direction(heading, pitch), -metres)),
        heading, pitch);
    return greenery_in(shoot(zone));
}

static size_t triangles_of(const test_zone *zone)
{
    return squall_renderer_stats(zone->renderer)->triangles;
}

static void a_tree_keeps_its_size_and_light_as_it_becomes_an_impostor(void **state)
{
    (void)state;
    static const float views[][2] = {{0, -8}, {130, -30}, {40, -45}, {300, -63}, {250, -80}};
    squall_point foot;
    test_zone zone = open_lone_tree("spruce", &foot);
    for (size_t i = 0; i < SQUALL_COUNT(views); i++) {
        greenery mesh = seen_from(&zone, foot, 42, views[i][0], views[i][1]);
        assert_true(mesh.pixels > 200);
        for (int metres = 50; metres < 75; metres += 4) {
            greenery seen = seen_from(&zone, foot, (float)metres, views[i][0], views[i][1]);
            assert_between(seen.amount / mesh.amount, 0.8, 1.25);
            assert_near(seen.color.g, mesh.color.g, 0.05);
        }
    }
    close_zone(&zone);
}

#define FAR_FOREST                                                                                    \
    GREY_PLAIN "start: {position: [0, 500, 0], pitch: -10}\nscatter: [{mesh: spruce, density: 0.01, " \
               "area: {position: [0, 0, -3000], size: [2000, 2000]}"

static void a_forest_shows_from_kilometres_away_for_few_triangles(void **state)
{
    (void)state;
    test_zone zone = open_zone(FAR_FOREST "}]", "12:00", "clear");
    size_t trees = squall_scene_contents(zone.scene)->scatters[0]->copy_count;
    test_picture picture = shoot(&zone);
    assert_true(greenery_in(picture).pixels > 0.004F * (float)(picture.width * picture.height));
    assert_true(trees > 39000 && triangles_of(&zone) < trees / 2);
    close_zone(&zone);
}

static void impostors_keep_to_their_draw_range_and_their_colour(void **state)
{
    (void)state;
    test_picture bare = picture_of_zone(FAR_FOREST ", height: [5, 6]}]", "12:00", "clear");
    test_picture ranged = picture_of_zone(FAR_FOREST ", draw_range: 1900}]", "12:00", "clear");
    test_picture red = picture_of_zone(FAR_FOREST ", color: '#ff2020'}]", "12:00", "clear");
    assert_near(mean_difference(bare, ranged, WHOLE_PICTURE), 0, 1e-4);
    assert_true(mean_difference(bare, red, WHOLE_PICTURE) > 0.001F);
    assert_near(greenery_in(red).pixels, greenery_in(bare).pixels, 0);
}

static float peak(float east, float south)
{
    return fmaxf(1 - 8 * hypotf(east - 0.5F, south - 0.5F), 0);
}

static void a_mountain_shades_the_land_kilometres_behind_it(void **state)
{
    (void)state;
    scratch_heightmap("peak.png", 129, 16, peak);
    static const char *const times[] = {"06:50", "17:10", "07:10"};
    for (size_t i = 0; i < SQUALL_COUNT(times); i++) {
        test_zone zone =
            open_zone("terrain: {heightmap: peak.png, size: [8000, 1200, 8000], color: '#c0c0c0'}\n"
                      "sky: {ground_level: 9000}\nfog: {near: 20000, far: 30000}\n"
                      "suns: [{rise: '06:00', set: '18:00', height: 85, path_angle: 40}]\n"
                      "start: {position: [0, 6000, 0], pitch: -89}",
                      times[i], "clear");
        squall_vec3 sun = squall_world_frame(zone.world)->suns[0]->direction;
        squall_vec3 away = squall_vec3_scale(squall_vec3_normalize((squall_vec3){sun.x, 0, sun.z}), -1800);
        test_picture picture = shoot(&zone);
        float behind = mean_brightness(picture, region_at(&zone, away.x, 0, away.z));
        float beside = mean_brightness(picture, region_at(&zone, away.z, 0, -away.x));
        float before = mean_brightness(picture, region_at(&zone, -away.x, 0, -away.z));
        assert_true(behind < 0.92F * beside);
        assert_near(before, beside, 0.04);
        close_zone(&zone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_keeps_its_size_and_light_as_it_becomes_an_impostor),
        cmocka_unit_test(a_forest_shows_from_kilometres_away_for_few_triangles),
        cmocka_unit_test(impostors_keep_to_their_draw_range_and_their_colour),
        cmocka_unit_test(a_mountain_shades_the_land_kilometres_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
