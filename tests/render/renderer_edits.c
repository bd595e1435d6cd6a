/* A renderer that outlasts edits to its zone draws what a new one would. */
#include "scene/terrain_reshape.h"
#include "support/scene_rig.h"
#include "support/shots.h"
#include "tools/authoring/brush.h"
#include "tools/authoring/png.h"

#include <string.h>

#define START "start: {position: [0, 2, 14]}\n"
#define LAWN "terrain: {materials: [{texture: grass, tile: 3}]}\n"
#define WELL "scenery: [{mesh: well, position: [-2, 0, 8]}]\n"
#define HILLS(map, size, more, material) \
    START "terrain: {heightmap: " map ", size: [" size "], " more " materials: [grass, " material "]}\n"

static size_t bytes_of(test_picture picture)
{
    return 3 * (size_t)(picture.width * picture.height);
}

static void expect_what_a_new_set_draws(const test_zone *zone, test_picture before)
{
    test_picture after = shoot(zone);
    assert_memory_not_equal(after.pixels, before.pixels, bytes_of(before));
    assert_int_equal(squall_renderer_set_scene(zone->renderer, zone->scene, NULL), SQUALL_OK);
    assert_memory_equal(shoot(zone).pixels, after.pixels, bytes_of(after));
}

static test_zone reopen(const test_zone *zone, const char *text)
{
    test_zone next = *zone;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &zone->host->host;
    desc.zone_text = text;
    desc.folder = scratch_path("");
    next.world = squall_world_create(&desc, NULL);
    next.scene = squall_scene_create(next.world, NULL);
    assert_non_null(next.scene);
    return next;
}

static void scenery_and_terrain_can_be_rearranged(void **state)
{
    (void)state;
    static const char *const edits[] = {
        START LAWN "scenery: [{mesh: cottage, position: [5, 0, 0]}]\n",
        START WELL "terrain: {position: [0, 1, 0], materials: [{texture: grass, tile: 3}]}\n",
        START WELL "terrain: {materials: [{texture: grass, tile: 3, color: red}]}\n",
        START WELL "terrain: {materials: [{texture: sand, tile: 3, color: red}]}\n",
        START WELL "terrain: none\n",
        START WELL LAWN,
        /* From here on, each differs from the last in one thing. */
        HILLS("swamp_heights", "60, 2, 60", "", "{texture: sand, slope: [3, 90]}"),
        HILLS("shore_heights", "60, 2, 60", "", "{texture: sand, slope: [3, 90]}"),
        HILLS("shore_heights", "40, 2, 60", "", "{texture: sand, slope: [3, 90]}"),
        HILLS("shore_heights", "40, 2, 60", "", "{texture: sand, slope: [0, 90]}"),
        HILLS("shore_heights", "40, 2, 60", "", "{texture: sand, height: [-9, -5]}"),
        HILLS("shore_heights", "40, 2, 60", "position: [0, -6, 0],", "{texture: sand, height: [-9, -5]}"),
        HILLS("shore_heights", "40, 2, 60", "", "{texture: sand, paint: blue}"),
        HILLS("shore_heights", "40, 2, 60", "paint: valley_paint,", "{texture: sand, paint: blue}"),
        HILLS("shore_heights", "40, 2, 60", "paint: valley_paint,", "{texture: sand, paint: red}"),
        HILLS("shore_heights", "40, 2, 60", "", "sand"),
        HILLS("shore_heights", "40, 2, 60", "holes: [{radius: 5}],", "sand"),
        HILLS("shore_heights", "40, 2, 60", "holes: [{radius: 5}], rotation: [0, 0, 8],", "sand"),
        HILLS("shore_heights", "40, 2, 60", "holes: [{radius: 5}], rotation: [0, 0, 8],",
              "{texture: sand, tile: 9}"),
    };
    test_zone zone = open_zone(START LAWN WELL, NULL, NULL);
    for (size_t i = 0; i < SQUALL_COUNT(edits); i++) {
        test_picture before = shoot(&zone);
        test_zone next = reopen(&zone, edits[i]);
        assert_int_equal(squall_renderer_update_scene(zone.renderer, next.scene, NULL), SQUALL_OK);
        squall_scene_destroy(zone.scene);
        squall_world_destroy(zone.world);
        zone = next;
        expect_what_a_new_set_draws(&zone, before);
    }
    close_zone(&zone);
}

static uint32_t red(float east, float south)
{
    (void)east, (void)south;
    return 0xff0000ff;
}

static uint32_t green(float east, float south)
{
    (void)east, (void)south;
    return 0x00ff00ff;
}

static void a_changed_picture_shows_wherever_it_is_used(void **state)
{
    (void)state;
    static const char *const zones[] = {
        START "scenery: [{shape: box, size: [30, 30, 1], texture: coat.png}]",
        START "terrain: {texture: coat.png}",
        START "terrain: {materials: [{texture: coat.png}]}",
        START "terrain: none\nsky: {day: coat.png}\nwater: [{size: [400, 400]}]",
        START "terrain: none\nwater: [{size: [400, 400], color: white, opacity: 1, texture: coat.png}]",
    };
    const test_region below = {0, 0.55F, 1, 1}; /* Where the sky shows only in the water. */
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        scratch_paint("coat.png", 8, red);
        test_zone zone = open_zone(zones[i], "12:00", "clear");
        squall_renderer_reload_pictures(zone.renderer);
        test_picture before = shoot(&zone);
        scratch_paint("coat.png", 8, green);
        squall_renderer_reload_pictures(zone.renderer);
        squall_color was = mean_color(before, below), is = mean_color(shoot(&zone), below);
        if (is.g - is.r < was.g - was.r + 0.05F)
            fail_msg("greener by only %g in:\n%s", is.g - is.r - was.g + was.r, zones[i]);
        expect_what_a_new_set_draws(&zone, before);
        close_zone(&zone);
    }
}

static void a_picture_that_is_damaged_and_mended_comes_back(void **state)
{
    (void)state;
    scratch_paint("coat.png", 8, red);
    test_zone zone = open_zone(START "terrain: {texture: coat.png}", "12:00", "clear");
    test_picture whole = shoot(&zone);
    scratch_text("coat.png", "half a save");
    squall_renderer_reload_pictures(zone.renderer);
    assert_memory_not_equal(shoot(&zone).pixels, whole.pixels, bytes_of(whole));
    assert_non_null(strstr(zone.host->log, "coat.png"));
    scratch_paint("coat.png", 8, red);
    squall_renderer_reload_pictures(zone.renderer);
    assert_memory_equal(shoot(&zone).pixels, whole.pixels, bytes_of(whole));
    close_zone(&zone);
}

static void a_small_change_to_heights_or_paint_shows(void **state)
{
    (void)state;
    enum { SIDE = 65 };
    static const char text[] =
        HILLS("plot.png", "60, 6, 60", "paint: marks.png,", "{texture: sand, paint: red}");
    static uint16_t heights[SIDE * SIDE], marks[4 * SIDE * SIDE];
    test_zone zone = {0};
    for (int edit = 0; edit < 4; edit++) {
        heights[36 * SIDE + 32] = edit == 1 || edit == 2 ? 20000 : 0;
        marks[(size_t)4 * (38 * SIDE + 30)] = edit >= 2 ? UINT8_MAX : 0;
        for (int channels = 1; channels <= 4; channels += 3) {
            test_host files;
            test_host_init(&files);
            squall_buffer file = {.host = &files.host};
            squall_png_encode(channels > 1 ? marks : heights, SIDE, SIDE, channels, true, &file);
            scratch_bytes(channels > 1 ? "marks.png" : "plot.png", file.text, file.length);
            squall_buffer_free(&file);
        }
        if (edit == 0) {
            zone = open_zone(text, NULL, NULL);
            continue;
        }
        test_picture before = shoot(&zone);
        test_zone next = reopen(&zone, text);
        assert_int_equal(squall_renderer_update_scene(zone.renderer, next.scene, NULL), SQUALL_OK);
        squall_scene_destroy(zone.scene);
        squall_world_destroy(zone.world);
        zone = next;
        expect_what_a_new_set_draws(&zone, before);
    }
    close_zone(&zone);
}

static void a_stroke_shows_as_it_goes(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        HILLS("swamp_heights", "60, 2, 60", "paint: valley_paint,", "{texture: sand, paint: alpha}"), "12:00",
        "clear");
    squall_terrain *terrain = (squall_terrain *)squall_scene_contents(zone.scene)->terrains[0];
    for (int paints = 0; paints < 2; paints++) {
        test_picture before = shoot(&zone);
        squall_stroke stroke = {.size = terrain->size,
                                .brush = {paints ? SQUALL_BRUSH_PAINT : SQUALL_BRUSH_RAISE, 4, 1, .adds = 8}};
        assert_int_equal(squall_canvas_make(&stroke.canvas, &zone.host->host,
                                            paints ? terrain->paint.width : (int)terrain->columns,
                                            paints ? terrain->paint.height : (int)terrain->rows,
                                            paints ? 4 : 1, NULL),
                         SQUALL_OK);
        for (int x = -3; x <= 3; x += 3) {
            assert_true(squall_stroke_move(&stroke, (float)x, 4, 0.7F));
            squall_pixel_area area = stroke.swept;
            squall_terrain_change change = {
                stroke.canvas.width, stroke.canvas.height, area.left,     area.top,
                area.right,          area.bottom,          stroke.before, stroke.canvas.levels};
            (paints ? squall_terrain_repaint : squall_terrain_reshape)(terrain, &change);
            squall_box box = squall_terrain_change_bounds(terrain, &change);
            assert_int_equal(squall_renderer_update_terrain(zone.renderer, 0, box.min, box.max, NULL),
                             SQUALL_OK);
        }
        squall_stroke_free(&stroke);
        test_picture during = shoot(&zone);
        assert_int_equal(squall_renderer_set_scene(zone.renderer, zone.scene, NULL), SQUALL_OK);
        test_picture after = shoot(&zone);
        /* Shelter and the choice of patches lag behind. */
        assert_between(mean_difference(during, after, WHOLE_PICTURE) /
                           mean_difference(before, after, WHOLE_PICTURE),
                       0, 0.03);
    }
    assert_int_equal(
        squall_renderer_update_terrain(zone.renderer, 1, (squall_vec3){0}, (squall_vec3){0}, NULL),
        SQUALL_BAD_VALUE);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenery_and_terrain_can_be_rearranged),
        cmocka_unit_test(a_small_change_to_heights_or_paint_shows),
        cmocka_unit_test(a_stroke_shows_as_it_goes),
        cmocka_unit_test(a_changed_picture_shows_wherever_it_is_used),
        cmocka_unit_test(a_picture_that_is_damaged_and_mended_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
