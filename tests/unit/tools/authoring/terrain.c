/* Brushes, and the pictures that they change: what a scene makes of them, before and after a save. */
#include "support/check.h"
#include "tools/authoring/recovery.h"
#include "tools/authoring/saving.h"
#include "tools/authoring/terrain_edits.h"

#include <squall/scene.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OK(call) assert_int_equal(call, SQUALL_OK)
#define PLOT "terrain: {size: [64, 8, 64], materials: [grass]} # mine\n"
enum { SIDE = 65 };

static test_host host;
static squall_document document;
static squall_library library;
static squall_error error;

static int start(void **state)
{
    (void)state;
    test_host_init(&host);
    squall_document_start(&document, &host.host);
    squall_library_init(&library, &document.host);
    use_state_folder(scratch_path("state"));
    return 0;
}

static int finish(void **state)
{
    (void)state;
    squall_library_free(&library);
    squall_document_close(&document);
    return host.live_blocks != 0;
}

/* In a folder that no earlier run has used. */
static const char *open_new(const char *text)
{
    char folder[SQUALL_PATH_BYTES], path[SQUALL_PATH_BYTES];
    squall_format(folder, sizeof folder, "%s", scratch_path("XXXXXX"));
    assert_non_null(mkdtemp(folder));
    squall_format(path, sizeof path, "%s/zone.yaml", squall_path_name(folder));
    const char *file = scratch_text(path, text);
    OK(squall_document_open(&document, SQUALL_FILE_ZONE, file, &error));
    return file;
}

/* It lasts until the next call. */
static const char *beside(const char *name)
{
    static char path[SQUALL_PATH_BYTES];
    squall_path_folder(path, document.path);
    squall_path_join(path, path, name);
    return path;
}

static uint64_t hash_of(const char *path)
{
    squall_bytes file;
    OK(squall_file_read(&host.host, path, SIZE_MAX / 2, &file, &error));
    uint64_t hash = squall_hash_bytes(0, file.data, file.size);
    squall_free(&host.host, file.data);
    return hash;
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static squall_edited_terrain first_terrain(void)
{
    squall_library_free(&library);
    squall_library_init(&library, &document.host);
    const squall_zone *zone = squall_library_load(&library, SQUALL_FILE_ZONE, "", document.path);
    assert_non_null(zone);
    return (squall_edited_terrain){&document, zone, 0};
}

static void dab(squall_brush brush, float x, float z, float seconds)
{
    squall_edited_terrain terrain = first_terrain();
    squall_stroke stroke;
    brush.radius = 8;
    brush.strength = 1;
    OK(squall_terrain_begin_stroke(terrain, brush, &stroke, &error));
    assert_true(squall_stroke_move(&stroke, x, z, seconds));
    OK(squall_terrain_end_stroke(terrain, &stroke, &error));
    squall_stroke_free(&stroke);
}

static void raise_at(float x, float z, float seconds)
{
    dab((squall_brush){.kind = seconds > 0 ? SQUALL_BRUSH_RAISE : SQUALL_BRUSH_LOWER}, x, z, fabsf(seconds));
}

static void save(void)
{
    bool outdated = true;
    OK(squall_document_save(&document, (char[SQUALL_PATH_BYTES]){0}, &outdated, &error));
    assert_false(outdated || squall_document_is_edited(&document) || squall_document_is_outdated(&document));
}

typedef struct sight {
    double height;
    float weights[SQUALL_MAX_TERRAIN_MATERIALS];
    size_t copies; /* Of the first scatter, anywhere. */
} sight;

static sight look(const squall_host *files, const char *zone, float x, float z)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = files;
    desc.zone = zone;
    squall_world *world = squall_world_create(&desc, &error);
    squall_scene *scene = world ? squall_scene_create(world, &error) : NULL;
    if (!scene)
        fail_msg("%s", error.message);
    const squall_contents *contents = squall_scene_contents(scene);
    sight seen = {.copies = contents->scatter_count ? contents->scatters[0]->copy_count : 0};
    assert_true(squall_scene_ground(scene, x, z, &seen.height));
    squall_terrain_sample sample;
    squall_terrain_sample_row(contents->terrains[0], &x, 1, z, &sample);
    memcpy(seen.weights, sample.weights, sizeof seen.weights);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    return seen;
}

static sight shown(float x, float z)
{
    return look(&document.host, document.path, x, z);
}

static sight on_disk(float x, float z)
{
    return look(&host.host, document.path, x, z);
}

static void open_sculpted(void)
{
    open_new(PLOT);
    OK(squall_terrain_start(first_terrain(), SIDE, 0, &error));
    raise_at(10, -20, 0.5F);
    save();
}

static void a_stroke_shows_at_once_and_reaches_the_disk_only_when_saved(void **state)
{
    (void)state;
    open_new(PLOT);
    OK(squall_terrain_start(first_terrain(), SIDE, 0, &error));
    raise_at(10, -20, 0.5F);
    double top = shown(10, -20).height;
    assert_between(top, 1, 7);
    assert_near(shown(-10, 20).height, 0, 0);
    assert_int_equal(access(beside("zone_heights.png"), F_OK), -1);
    save();
    assert_string_equal(
        squall_document_text(&document),
        "terrain: {size: [64, 7, 64], materials: [grass], heightmap: zone_heights.png} # mine\n");
    assert_near(on_disk(10, -20).height, top, 0);

    raise_at(10, -20, 0.0002F); /* Far less than a step of 8 bits. */
    assert_true(squall_document_is_edited(&document));
    save();
    assert_between(on_disk(10, -20).height - top, 0.0005, 0.002);
    assert_true(squall_document_undo(&document));
    save();
    assert_near(on_disk(10, -20).height, top, 0);
}

static void any_strokes_are_undone_and_redone_exactly(void **state)
{
    (void)state;
    enum { STROKES = 12 };
    open_sculpted();
    OK(squall_document_open(&document, SQUALL_FILE_ZONE, document.path, &error));
    squall_random random = {7};
    double heights[STROKES + 1] = {shown(9, -19).height};
    for (int i = 1; i <= STROKES; i++) {
        dab((squall_brush){.kind = (squall_brush_kind)(i % SQUALL_BRUSH_PAINT)},
            squall_random_between(&random, 7, 11), squall_random_between(&random, -21, -17),
            squall_random_between(&random, 0.1F, 3));
        heights[i] = shown(9, -19).height;
        assert_true(heights[i] != heights[i - 1]);
    }
    for (int i = STROKES; i-- > 0;) {
        assert_true(squall_document_undo(&document));
        assert_near(shown(9, -19).height, heights[i], 0);
    }
    assert_false(squall_document_is_edited(&document) || squall_document_undo(&document));
    for (int i = 1; squall_document_redo(&document); i++)
        assert_near(shown(9, -19).height, heights[i], 0);
}

static void ground_goes_past_black_and_white_and_the_rest_stays(void **state)
{
    (void)state;
    open_sculpted();
    double top = shown(10, -20).height;
    raise_at(-20, 20, -3);
    raise_at(20, 20, 6);
    assert_between(shown(-20, 20).height, -30, -10);
    assert_between(shown(20, 20).height, 20, 60);
    assert_near(shown(10, -20).height, top, 0.002);
    assert_near(shown(0, 0).height, 0, 0.002);
}

static void a_picture_that_is_not_the_zones_own_is_copied(void **state)
{
    (void)state;
    open_sculpted();
    char outside[SQUALL_PATH_BYTES], texts[5][2 * SQUALL_PATH_BYTES];
    squall_format(outside, sizeof outside, "%s", beside("zone_heights.png"));
    const char *shipped = source_path("assets/textures/swamp_heights.png");
    uint64_t hashes = hash_of(outside) + hash_of(shipped);
    squall_format(texts[0], sizeof texts[0], "terrain: swamp_heights");
    squall_format(texts[1], sizeof texts[1], "terrain: '%s'", outside);
    squall_format(texts[2], sizeof texts[2], "extends: '%s'", document.path);
    squall_format(texts[3], sizeof texts[3], "terrain: link.png");
    squall_format(texts[4], sizeof texts[4],
                  "terrain: [hard.png, {heightmap: hard.png, position: [900, 0, 0]}]");
    for (size_t i = 0; i < SQUALL_COUNT(texts); i++) {
        open_new(texts[i]);
        assert_int_equal(symlink(outside, beside("link.png")) + link(outside, beside("hard.png")), 0);
        write_text(beside("zone_heights.png"), "someone else's");
        double before = shown(0, 0).height;
        raise_at(0, 0, 0.5F);
        save();
        assert_contains(squall_document_text(&document), "zone_heights_2.png");
        assert_between(on_disk(0, 0).height - before, 0.5, 7);
        assert_true(hash_of(outside) + hash_of(shipped) == hashes);
    }
}

static void a_picture_changed_on_disk_is_kept_and_a_copy_takes_the_edits(void **state)
{
    (void)state;
    open_sculpted();
    raise_at(0, 0, 0.5F);
    write_text(beside("zone_heights.png"), "from another program");
    uint64_t theirs = hash_of(beside("zone_heights.png"));
    bool outdated = false;
    char copy[SQUALL_PATH_BYTES];
    OK(squall_document_save(&document, copy, &outdated, &error));
    assert_true(outdated);
    OK(squall_document_save_copy(&document, copy, &error));
    assert_true(hash_of(beside("zone_heights.png")) == theirs);
    assert_near(look(&host.host, copy, 0, 0).height, shown(0, 0).height, 0);
}

static void a_save_that_fails_changes_no_file(void **state)
{
    (void)state;
    open_sculpted();
    uint64_t hashes = hash_of(document.path) + hash_of(beside("zone_heights.png"));
    raise_at(0, 0, -3);
    OK(squall_terrain_add_material(first_terrain(), "dirt", &error));
    assert_int_equal(mkdir(beside("zone_paint.png"), 0777), 0);
    bool outdated = false;
    assert_int_not_equal(squall_document_save(&document, (char[SQUALL_PATH_BYTES]){0}, &outdated, &error),
                         SQUALL_OK);
    assert_contains(error.message, "zone_paint.png");
    assert_true(hash_of(document.path) + hash_of(beside("zone_heights.png")) == hashes);
    assert_true(squall_document_is_edited(&document));
}

static void strokes_are_recovered_after_a_crash(void **state)
{
    (void)state;
    open_sculpted();
    squall_recovery recovery = {0};
    for (int i = 0; i < 2; i++) {
        raise_at(0, 0, 0.3F);
        OK(squall_recovery_update(&recovery, &document, &error));
    }
    double top = shown(0, 0).height;
    squall_recovery_leave(&recovery);
    OK(squall_document_open(&document, SQUALL_FILE_ZONE, document.path, &error));
    assert_true(squall_recovery_find(&recovery, &document));
    OK(squall_recovery_restore(&recovery, &document, &error));
    assert_near(shown(0, 0).height, top, 0);
    assert_true(squall_document_is_edited(&document) && !squall_document_is_outdated(&document));
    assert_true(squall_document_undo(&document));
    assert_near(shown(0, 0).height, 0, 0);

    write_text(beside("zone_heights.png"), "changed since");
    OK(squall_recovery_restore(&recovery, &document, &error));
    assert_true(squall_document_is_outdated(&document));
    for (off_t size = 12000; size > 1000; size -= 3500) {
        OK(squall_document_open(&document, SQUALL_FILE_ZONE, document.path, &error));
        assert_int_equal(truncate(recovery.path, size), 0);
        assert_int_equal(squall_recovery_restore(&recovery, &document, &error), SQUALL_BAD_VALUE);
        assert_false(squall_document_is_edited(&document));
    }
    squall_recovery_remove(&recovery);
}

static void materials_and_scatter_are_painted_and_cleared(void **state)
{
    (void)state;
    open_new(PLOT "scatter: [{mesh: fire_ring, density: 0.1}]\n");
    size_t all = shown(0, 0).copies;
    OK(squall_terrain_add_material(first_terrain(), "dirt", &error));
    OK(squall_terrain_add_material(first_terrain(), "sand", &error));
    OK(squall_terrain_add_scatter(first_terrain(), "fire_ring", &error));
    OK(squall_terrain_paint_scatter(first_terrain(), 0, &error));
    assert_int_equal(shown(0, 0).copies, all);
    dab((squall_brush){SQUALL_BRUSH_PAINT, .removes = squall_paint_bit(SQUALL_PAINT_ALPHA)}, -20, -20, 1);
    assert_between((double)(all - shown(0, 0).copies), 10, 25); /* The brush covers 200 square metres. */
    for (size_t material = 3; material-- > 0;) {
        dab(squall_material_brush(first_terrain().zone->terrain.items, material), 10, 20, 1);
        assert_near(shown(10, 20).weights[material], 1, 0);
    }
    assert_int_equal(squall_terrain_add_material(first_terrain(), "mud", &error), SQUALL_TOO_BIG);
    save();
    assert_int_equal(on_disk(0, 0).copies, shown(0, 0).copies);
}

static void hills_leave_the_middle_level_and_any_zone_can_have_them(void **state)
{
    (void)state;
    static const char *const texts[] = {"name: Bare\n", "terrain: none\n", "terrain: {color: red}\n"};
    for (size_t i = 0; i < SQUALL_COUNT(texts); i++) {
        open_new(texts[i]);
        OK(squall_terrain_start(first_terrain(), SIDE, 5, &error));
        assert_near(shown(10, 10).height, 0, 0);
        assert_between(shown(200, 0).height, 5, 60);
        assert_between(shown(2000, 0).height, 5, 300);
    }
}

/* ---- The brushes alone ---- */

static squall_stroke on_hills(squall_brush_kind kind)
{
    squall_stroke stroke = {.size = {64, 20, 64}, .brush = {kind, .radius = 10, .strength = 1}};
    OK(squall_canvas_make(&stroke.canvas, &host.host, SIDE, SIDE, SQUALL_HEIGHT_CHANNELS, &error));
    squall_canvas_make_hills(&stroke.canvas, 3);
    return stroke;
}

static float roughness_at(const squall_canvas *canvas, int x, int y)
{
    float sum = 0;
    for (const float *at = squall_canvas_at(canvas, x - 4, y); at <= squall_canvas_at(canvas, x + 4, y); at++)
        sum += fabsf(at[-1] - 2 * at[0] + at[1]);
    return sum;
}

static void each_brush_does_its_work_and_none_beyond_its_reach(void **state)
{
    (void)state;
    squall_stroke plain = on_hills(SQUALL_BRUSH_RAISE);
    for (squall_brush_kind kind = 0; kind < SQUALL_BRUSH_PAINT; kind++) {
        squall_stroke stroke = on_hills(kind);
        for (int frame = 0; frame < 30; frame++)
            assert_true(squall_stroke_move(&stroke, 16, 0, 1.0F / 30));
        float lost = 0, gained = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE - 48, y = i / SIDE - 32;
            float change = stroke.canvas.levels[i] - plain.canvas.levels[i];
            assert_true(change == 0 || x * x + y * y < 12 * 12);
            *(change < 0 ? &lost : &gained) += fabsf(change);
        }
        assert_true((lost > 0) == (kind != SQUALL_BRUSH_RAISE) &&
                    (gained > 0) == (kind != SQUALL_BRUSH_LOWER));
        if (kind == SQUALL_BRUSH_SMOOTH)
            assert_true(roughness_at(&stroke.canvas, 48, 32) < roughness_at(&plain.canvas, 48, 32) / 2);
        if (kind == SQUALL_BRUSH_FLATTEN)
            assert_near(*squall_canvas_at(&stroke.canvas, 44, 32), *squall_canvas_at(&plain.canvas, 48, 32),
                        1e-3);
        if (kind == SQUALL_BRUSH_ERODE)
            assert_true(lost > gained);
        squall_random random = {kind};
        for (int i = 0; i < 20; i++) /* Over the edges, for the sanitizers. */
            assert_true(squall_stroke_move(&stroke, squall_random_between(&random, -60, 60),
                                           squall_random_between(&random, -60, 60), 0.1F));
        squall_stroke_free(&stroke);
    }
    squall_stroke_free(&plain);
}

static void long_erosion_digs_no_pits(void **state)
{
    (void)state;
    squall_stroke stroke = on_hills(SQUALL_BRUSH_ERODE);
    stroke.brush.radius = 20;
    for (int frame = 0; frame < 200; frame++)
        assert_true(squall_stroke_move(&stroke, 16, 16, 0.1F));
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_between(stroke.canvas.levels[i], -0.02, 1);
    squall_stroke_free(&stroke);
}

static void a_quick_stroke_is_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    float levels[2];
    for (int i = 0; i < 2; i++) {
        squall_stroke stroke = on_hills(SQUALL_BRUSH_RAISE);
        int frames = i ? 60 : 2;
        for (int frame = 0; frame <= frames; frame++)
            assert_true(
                squall_stroke_move(&stroke, 50 * (float)frame / (float)frames - 25, 0, 0.5F / (float)frames));
        levels[i] = *squall_canvas_at(&stroke.canvas, 32, 32);
        squall_stroke_free(&stroke);
    }
    assert_between(levels[0] / levels[1], 0.97, 1.03);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        TEST(a_stroke_shows_at_once_and_reaches_the_disk_only_when_saved),
        TEST(any_strokes_are_undone_and_redone_exactly),
        TEST(ground_goes_past_black_and_white_and_the_rest_stays),
        TEST(a_picture_that_is_not_the_zones_own_is_copied),
        TEST(a_picture_changed_on_disk_is_kept_and_a_copy_takes_the_edits),
        TEST(a_save_that_fails_changes_no_file),
        TEST(strokes_are_recovered_after_a_crash),
        TEST(materials_and_scatter_are_painted_and_cleared),
        TEST(hills_leave_the_middle_level_and_any_zone_can_have_them),
        TEST(each_brush_does_its_work_and_none_beyond_its_reach),
        TEST(long_erosion_digs_no_pits),
        TEST(a_quick_stroke_is_the_same_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
