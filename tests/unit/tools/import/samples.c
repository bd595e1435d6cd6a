/* Real projects: two zones, against what an independent reader finds in them, and a year of climate. */
#include "support/imports.h"

#include <squall/squall.h>

#include <string.h>
#include <strings.h>

#define SCALE 0.25

static const squall_node *read_expected(test_import *import)
{
    static squall_source source;
    source = (squall_source){.path = sample_path("realmcrafter/expected.json"), .folder = ""};
    squall_problems problems = {.arena = &import->library.arena};
    squall_bytes bytes;
    assert_int_equal(squall_file_read(&import->host.host, source.path, 1 << 20, &bytes, NULL), SQUALL_OK);
    const squall_node *root = squall_node_parse(&source, bytes.data, bytes.size, &problems);
    squall_free(&import->host.host, bytes.data);
    assert_non_null(root);
    return root;
}

static double number_in(const squall_node *node)
{
    double number = 0;
    assert_true(squall_parse_number(node->text, &number));
    return number;
}

static double part_of(const squall_node *item, const char *key, size_t axis)
{
    return number_in(squall_node_find(item, key)->children[axis]);
}

/* Checks the length of a list, and the position of each of its items. */
#define assert_placed(expected, key, list) \
    check_placed(expected, key, (list).count, (const char *)&(list).items->position, sizeof *(list).items)

static void check_placed(const squall_node *expected, const char *key, size_t count, const char *first,
                         size_t stride)
{
    assert_int_equal(count, expected->count);
    for (size_t i = 0; i < count; i++) {
        const squall_point *position = (const squall_point *)(first + i * stride);
        assert_near(position->x, part_of(expected->children[i], key, 0) * SCALE, 1e-3);
        assert_near(position->y, part_of(expected->children[i], key, 1) * SCALE, 1e-3);
        assert_near(position->z, part_of(expected->children[i], key, 2) * -SCALE, 1e-3);
    }
}

static const char *mesh_path(const squall_node *area, const squall_node *item)
{
    const squall_node *meshes = squall_node_find(area, "meshes");
    for (size_t i = 0; i < meshes->count; i++)
        if (number_in(squall_node_find(meshes->children[i], "id")) ==
            number_in(squall_node_find(item, "mesh")))
            return squall_node_find(meshes->children[i], "path")->text;
    return "";
}

static void check_scenery(const squall_node *area, const squall_zone *zone)
{
    const squall_node *scenery = squall_node_find(area, "scenery");
    assert_placed(scenery, "position", zone->scenery);
    for (size_t i = 0; i < scenery->count; i++) {
        const squall_node *expected = scenery->children[i];
        const squall_scenery *item = &zone->scenery.items[i];
        assert_non_null(item->mesh.path);
        assert_int_equal(strcasecmp(item->mesh.name + strlen("media/"), mesh_path(area, expected)), 0);
        assert_near(remainder(item->rotation.x + part_of(expected, "rotation", 0), 360), 0, 0.01);
        assert_near(remainder(item->rotation.y - part_of(expected, "rotation", 1), 360), 0, 0.01);
        assert_near(item->scale.y / SCALE / part_of(expected, "scale", 1), 1, 1e-4);
        assert_true(item->catch_rain || strcmp(squall_node_find(expected, "catch_rain")->text, "false") == 0);
    }
}

static void real_zones_match_in_counts_and_positions(void **state)
{
    test_import *import = *state;
    import->desc.source = sample_path("realmcrafter/data");
    import->desc.scale = SCALE;
    run_import(import);
    const squall_node *expected = read_expected(import);
    const squall_node *areas = squall_node_find(expected, "areas");
    assert_int_equal(import->summary.written[SQUALL_FILE_ZONE], areas->count);
    assert_int_equal(import->summary.written[SQUALL_FILE_EMITTER],
                     squall_node_find(expected, "emitters")->count);
    for (size_t i = 0; i < areas->count; i++) {
        const squall_node *area = areas->children[2 * i + 1];
        const squall_zone *zone = load_imported(import, SQUALL_FILE_ZONE, areas->children[2 * i]->text);
        check_scenery(area, zone);
        assert_placed(squall_node_find(area, "water"), "centre", zone->water);
        assert_placed(squall_node_find(area, "colboxes"), "position", zone->colliders);
        assert_placed(squall_node_find(area, "emitters"), "position", zone->emitters);
        assert_placed(squall_node_find(squall_node_find(area, "server"), "portals"), "position",
                      zone->portals);
        assert_near(zone->fog.far, number_in(squall_node_find(squall_node_find(area, "fog"), "far")) * SCALE,
                    0.01);
    }
}

typedef struct season {
    double mean_temperature;
    int rainy_hours, snowy_hours;
} season;

/* Over three years, of the months that have `profile`; with NULL, of them all. */
static season forecast_of(test_import *import, const char *zone_text, const char *profile)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &import->host.host;
    desc.folder = import->desc.output;
    desc.zone_text = zone_text;
    desc.camera = false;
    squall_world *world = squall_world_create(&desc, &import->error);
    if (!world)
        fail_msg("%s", import->error.message);
    season sum = {0};
    int hours = 0;
    for (int hour = 0; hour < 3 * 336 * 24; hour++) {
        const squall_forecast *forecast = squall_world_forecast(world, hour);
        if (profile && strcmp(forecast->profile, profile) != 0)
            continue;
        sum.mean_temperature += forecast->temperature;
        sum.rainy_hours += forecast->rain > 0;
        sum.snowy_hours += forecast->snow > 0;
        hours++;
    }
    squall_world_destroy(world);
    sum.mean_temperature /= hours;
    return sum;
}

static void a_real_year_has_its_seasons_and_is_dry_under_no_weather(void **state)
{
    test_import *import = *state;
    import->desc.source = sample_path("fabulae");
    run_import(import);
    assert_int_equal(import->summary.warnings, 0);
    season winter = forecast_of(import, "extends: Fabulae.yaml", "Winter");
    assert_between(winter.mean_temperature, -25, 0);
    assert_true(winter.snowy_hours > 100 && winter.snowy_hours > 10 * winter.rainy_hours);
    season summer = forecast_of(import, "extends: Fabulae.yaml", "Summer");
    assert_between(summer.mean_temperature, 15, 30);
    assert_true(summer.rainy_hours > 100 && summer.snowy_hours == 0);
    season dry = forecast_of(
        import, "{extends: Fabulae.yaml, climate: {extends: Fabulae, modifiers: [NoWeather]}}", NULL);
    assert_int_equal(dry.rainy_hours + dry.snowy_hours, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(real_zones_match_in_counts_and_positions),
        IMPORT_TEST(a_real_year_has_its_seasons_and_is_dry_under_no_weather),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
