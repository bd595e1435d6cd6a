#include "content/emitter.h"
#include "content/library.h"
#include "content/zone.h"
#include "platform/encoding.h"
#include "support/check.h"

#include <string.h>

static test_host host;
static squall_library library;

static int open_library(void **state)
{
    (void)state;
    test_host_init(&host);
    squall_library_init(&library, &host.host);
    return 0;
}

static int close_library(void **state)
{
    (void)state;
    squall_library_free(&library);
    return host.live_blocks != 0;
}

static const void *load(squall_file_kind kind, const char *name)
{
    const void *description = squall_library_load(&library, kind, scratch_path(""), name);
    squall_problems_report(&library.problems, NULL);
    if (!description)
        fail_msg("%s", host.log);
    return description;
}

static const squall_zone *zone_from(const char *text)
{
    host.log[0] = '\0';
    const squall_zone *zone =
        squall_library_parse(&library, SQUALL_FILE_ZONE, scratch_path(""), "z.yaml", text);
    squall_problems_report(&library.problems, NULL);
    return zone;
}

/* Two descriptions are the same when they are written the same. */
static const char *written(squall_file_kind kind, const void *description)
{
    if (!description)
        fail_msg("%s", host.log);
    squall_buffer buffer = {.host = &host.host};
    squall_library_write(&library, kind, description, &buffer);
    const char *text = squall_arena_text(&library.arena, buffer.text, buffer.length);
    squall_buffer_free(&buffer);
    return text;
}

static const char clean[] = "name: \u00c9tang\n"
                            "clock: {date: 2026-06-21, time: \"18:30\"}\n"
                            "fog: {near: 10, far: 200, color: \"#ffa500\"}\n"
                            "weather: {start: rain_storm}\n"
                            "catch_planes:\n"
                            "  - {position: [1, 2, 3], size: [4, 4]}\n"
                            "  - {position: [5, 2, 3], size: [4, 4]}\n";

static void a_name_alone_is_a_zone(void **state)
{
    (void)state;
    const squall_zone *zone = zone_from("name: Empty");
    assert_string_equal(zone->header.name, "Empty");
    assert_int_equal(zone->terrain.count, 1);
    assert_int_equal(zone->suns.count, 2);
    assert_true(!zone->suns.items[0].moon && zone->suns.items[1].moon);
    assert_string_equal(zone->weather.start.weather->header.name, "clear");
    assert_int_equal(zone->clock.time, 14 * 3600);
    assert_near(zone->clock.speed, 0, 0);
}

static void other_spellings_give_the_same_zone(void **state)
{
    (void)state;
    const char *spellings[] = {
        "\xef\xbb\xbfNAME: \u00c9tang\r\n\r\nClock: {Date: 21 June 2026, Time: 6:30 pm}\r\n"
        "FOG:\r\n  Near: 10.0\r\n  Far: 2e2\r\n  Colour: Orange\r\nweather: rain_storm\r\n"
        "Catch-Planes:\r\n- &one {position: [1, 2, 3], size: 4}\r\n- {<<: *one, position: [5, 2, 3]}\r\n",
        "---\nname: '\u00c9tang'\nclock: {date: 2026/6/21, time: '18:30:00'}\nx-kept: &far 200\n"
        "fog: {near: 10, far: *far, color: 'FFA500'}\nweather: {start: rain_storm}\nwater:\n"
        "catch_planes: [{position: [1,2,3]}, {position: [5,2,3]}]\n",
    };
    const char *expected = written(SQUALL_FILE_ZONE, zone_from(clean));
    assert_contains(expected, "color: \"#ffa500\"");
    for (size_t i = 0; i < SQUALL_COUNT(spellings); i++)
        assert_string_equal(written(SQUALL_FILE_ZONE, zone_from(spellings[i])), expected);
    assert_string_equal(zone_from("weather: Rain Storm")->weather.start.weather->header.name, "rain_storm");
}

static void utf16_gives_the_same_zone(void **state)
{
    (void)state;
    char wide[1024] = "\xff\xfe";
    scratch_bytes("wide.yaml", wide,
                  2 + squall_transcode("UTF-8", clean, strlen(clean), "UTF-16LE", wide + 2, sizeof wide - 2));
    assert_string_equal(written(SQUALL_FILE_ZONE, load(SQUALL_FILE_ZONE, "wide.yaml")),
                        written(SQUALL_FILE_ZONE, zone_from(clean)));
}

static void each_mistake_gets_its_place_and_its_cause(void **state)
{
    (void)state;
    const char *mistakes[][2] = {
        {"name: \u00e9\u00e9\nfog: {n\u00e9ar: 1, fra: 5}",
         "z.yaml:2:16: error: unknown key \"fra\" in fog; did you mean \"far\"?"},
        {"fog:\n\tnear: 1", "z.yaml:2:1: error: a tab cannot indent a line; use spaces"},
        {"fog:\n  color: #ff8800\n", "z.yaml:2:10: error: a # starts a comment"},
        {"fog: {color: #ff8800}\nseed: 1\n", "z.yaml:1:14: error: a # starts a comment"},
        {"fog: {color: #ff8800}", "z.yaml:1:14: error: a # starts a comment"},
        {"fog: {color: #ff8800}\n\n# The end.\n", "z.yaml:1:14: error: a # starts a comment"},
        {"lights:\n  - {position: [6, 2.2, 3], color: #ffc880, range: 9}\n",
         "z.yaml:2:36: error: a # starts"},
        {"lights:\n  - {name: \"#1\", color: #ffc880}\n  - {range: 9}\n", "z.yaml:2:25: error: a # starts"},
        {"fog:\n  near: 1,5", "decimal comma"},
        {"fog: {near: 1,5}", "decimal comma"},
        {"start: {position: [0, 1,7, 2]}", "decimal comma"},
        {"fog:\n  far: 1,500", "far: 1,500 could be 1500 or 1.5; write the one"},
        {"fog: {far: 1,500, near: 2}", "1,500 could be 1500 or 1.5"},
        {"start: {position: [0, 2, -12,250]}", "12,250 could be 12250 or 12.25"},
        {"fog:\n  far: 1,500.5", "write 1500.5"},
        {"fog:\n  far: 1.500,5", "decimal comma; write 1500.5"},
        {"seed: 1,500,000", "write 1500000"},
        {"reverb: 0,250", "decimal comma; write 0.25"},
        {"clock: {date: 21-06-26}", "z.yaml:1:15: error: \"21-06-26\" is ambiguous"},
        {"clock: {date: 21 June 26}", "all four digits"},
        {"clock: {time: 015}", "not a time of day"},
        {"clock: {time: 1260}", "not a time of day"},
        {"fog: {color: lightgren}", "lightgreen"},
        {"fog: {near: 50, far: 20}", "z.yaml:1:22: error: fog far (20) must be beyond near (50)"},
        {"fog: {far: .nan}", "far must be a number"},
        {"fog: {far: 1e999}", "far must be a number"},
        {"fog: {color: [255, 0, 0]}", "color must be from 0 to 1, not 255"},
        {"seed: 1\nSeed: 2", "z.yaml:2:1: error: \"Seed\" is given twice"},
        {"seed: 1.5", "whole number"},
        {"weather: {chances: {rain: 80, snow: 30}}", "add up to 110"},
        {"weather: strom", "there is no weather \"strom\"; did you mean \"storm\"?"},
        {"clock: {time: 25:00}", "not a time of day"},
        {"clock: {date: 06/07/2026}", "year-month-day"},
        {"clock: {date: 2026-02-29}", "there is no day 29"},
        {"sky: {day: \"textures\\new.png\"}", "use / in paths"},
        {"sky: {day: \"textures\\sky.png\"}", "use / in paths"},
        {"format: 2\nnovelty: 1", "format 2 needs a newer Squall"},
        {"kind: weather", "this file's kind is weather"},
        {"emitters: [{position: [0, 0, 0]}]", "needs \"emitter\""},
        {"x-a: &a [*a]", "no complete value above has this &anchor"},
        {"name: a\n---\nname: b", "one document"},
        {"name: \xe9t\xe9 ", "save the file as UTF-8"},
        {"seed:\u00a01\nname: a", "z.yaml:1:6: error: a non-breaking space"},
        {"fog:\n\u00a0\u00a0far: 9", "z.yaml:2:1: error: a non-breaking space"},
        {"```yaml\nname: a\n```", "is Markdown"},
        {"name: Act 1: the mill", "quote text that holds a colon"},
        {"just some words", "this is no zone file"},
    };
    for (size_t i = 0; i < SQUALL_COUNT(mistakes); i++) {
        assert_null(zone_from(mistakes[i][0]));
        assert_contains(host.log, mistakes[i][1]);
    }
}

static void every_problem_is_reported_at_once(void **state)
{
    (void)state;
    assert_null(zone_from("outdoors: maybe\nfog: {far: -1}\nwater: [{size: [1, 2, 3]}]\nsuns: 5"));
    assert_int_equal(library.problems.error_count, 4);
}

static void deep_or_exploding_files_are_refused(void **state)
{
    (void)state;
    char text[4096] = "x-a: ";
    memset(text + strlen(text), '[', 2000);
    assert_null(zone_from(text));
    assert_contains(host.log, "limit of 32 levels of nesting");

    size_t length = squall_format(text, sizeof text, "x-0: &a0 [1, 1]\n");
    for (int i = 1; i < 25; i++)
        length += squall_format(text + length, sizeof text - length, "x-%d: &a%d [*a%d, *a%d]\n", i, i, i - 1,
                                i - 1);
    assert_null(zone_from(text));
    assert_contains(host.log, "with its aliases expanded");
}

static void extending_merges_maps_and_keeps_paths_with_their_files(void **state)
{
    (void)state;
    scratch_text("base/sky.png", "");
    scratch_text("base/base.yaml",
                 "name: Base\nsky: {day: sky.png}\nfog: {near: 5, far: 100}\nwater: [{}, {}]");
    const squall_zone *zone = zone_from("extends: base/base.yaml\nfog: {far: 300}\nwater: [{}]");
    assert_near(zone->fog.near, 5, 0);
    assert_near(zone->fog.far, 300, 0);
    assert_int_equal(zone->water.count, 1);
    assert_contains(zone->sky.day.path, "base/sky.png");
}

static void files_that_extend_or_start_each_other_are_refused(void **state)
{
    (void)state;
    scratch_text("hen.yaml", "extends: egg.yaml");
    scratch_text("egg.yaml", "extends: hen");
    assert_null(zone_from("extends: hen.yaml"));
    assert_contains(host.log, "egg.yaml:1:10: error:");
    assert_contains(host.log, "in a circle");

    scratch_text("shell.yaml", "on_death: star");
    scratch_text("star.yaml", "trail: {emitter: {landing: shell}}");
    assert_null(zone_from("emitters: shell"));
    assert_contains(host.log, "shell.yaml -> star.yaml -> shell.yaml");
}

static void a_bare_name_finds_the_nearest_file_of_its_kind(void **state)
{
    (void)state;
    scratch_text("own/weather/rain.yaml", "extends: rain\ntemperature: 33");
    scratch_text("own/snow.yaml", "name: A zone called snow\nscenery: []");
    scratch_text("own/cave.yaml", "ambience: cave\nweather: {start: rain, chances: {snow: 5}}");
    const squall_zone *zone = load(SQUALL_FILE_ZONE, "own/cave.yaml");
    assert_near(zone->weather.start.weather->temperature, 33, 0);
    assert_int_equal(zone->weather.start.weather->precipitation, SQUALL_RAIN);
    assert_int_equal(zone->weather.chances.items[0].weather.weather->precipitation, SQUALL_SNOW);
    assert_int_equal(zone->ambience.weather->layers.count, 2);
}

static void every_shipped_file_loads_and_is_written_back_the_same(void **state)
{
    (void)state;
    size_t count = 0;
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++, count++) {
        squall_file_kind kind = squall_library_kind_of(
            &library, source_path(squall_arena_format(&library.arena, "assets/%s", file->path)));
        const char *text =
            written(kind, load(kind, squall_arena_text(&library.arena, squall_path_name(file->path),
                                                       strlen(squall_path_name(file->path)) - 5)));
        assert_string_equal(host.log, "");
        const void *again = squall_library_parse(&library, kind, scratch_path("nowhere"), "again.yaml", text);
        squall_problems_report(&library.problems, NULL);
        assert_string_equal(written(kind, again), text);
    }
    assert_true(count > 30);
}

static void a_gregorian_date_that_the_zones_calendar_lacks_is_only_a_warning(void **state)
{
    (void)state;
    const squall_zone *zone = zone_from("clock: {date: 2026-06-21}\ncalendar: {months: [{days: 30}]}");
    assert_contains(host.log, "z.yaml:1:15: warning: there is no month 6");
    assert_non_null(zone);
    assert_true(zone->clock.date.year == 2026 && zone->clock.date.month == 1 && zone->clock.date.day == 1);
    assert_null(zone_from("clock: {date: 2026-1-40}\ncalendar: {months: [{days: 30}]}"));
}

static void an_emitter_with_bursts_is_written_with_its_rate(void **state)
{
    (void)state;
    const char *const texts[] = {"bursts: 5", "{bursts: 5, rate: 20}"};
    for (size_t i = 0; i < SQUALL_COUNT(texts); i++) {
        const void *first = squall_library_parse(&library, SQUALL_FILE_EMITTER, "", "first.yaml", texts[i]);
        const squall_emitter *again = squall_library_parse(&library, SQUALL_FILE_EMITTER, "", "again.yaml",
                                                           written(SQUALL_FILE_EMITTER, first));
        assert_near(again->rate.max, i ? 20 : 0, 0);
    }
}

static void times_dates_and_colours_are_read_as_they_are_meant(void **state)
{
    (void)state;
    assert_int_equal(zone_from("clock: {time: 0015}")->clock.time, 15 * 60);
    assert_int_equal(zone_from("clock: {time: 1830h}")->clock.time, 18 * 3600 + 30 * 60);
    assert_int_equal(zone_from("clock: {time: 15}")->clock.time, 15 * 3600);
    assert_int_equal(zone_from("clock: {date: 0021-06-26}")->clock.date.year, 21);
    assert_int_equal(zone_from("clock: {date: 21-1-26}\ncalendar: {months: [{days: 30}]}")->clock.date.year,
                     21);
    assert_contains(written(SQUALL_FILE_ZONE, zone_from("fog: {color: lightgreen}")), "#90ee90");
    assert_contains(written(SQUALL_FILE_ZONE, zone_from("fog: {color: Dark Slate-Grey}")), "#2f4f4f");
}

static void a_zone_with_no_kind_does_not_become_its_neighbours_weather(void **state)
{
    (void)state;
    static const char *const zones[] = {"name: Forest", "", "fog: {color: green}\nreverb: 0.2",
                                        "extends: village", "extends: glade"};
    scratch_text("wood/glade.yaml", "scenery: []");
    scratch_text("wood/path.yaml", "ambience: forest");
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        scratch_text("wood/forest.yaml", zones[i]);
        squall_library_free(&library);
        host.log[0] = '\0';
        const squall_zone *zone = load(SQUALL_FILE_ZONE, "wood/path.yaml");
        assert_int_equal(zone->ambience.weather->layers.count, 3);
        assert_int_equal(strstr(host.log, "forest.yaml is taken for a zone") != NULL, i < 3);
    }
}

static void a_weather_with_no_kind_is_still_found(void **state)
{
    (void)state;
    scratch_text("moor/gloom.yaml", "reverb: 0.25");
    scratch_text("moor/rain.yaml", "extends: rain\nreverb: 0.5");
    scratch_text("moor/weather/snow.yaml", "reverb: 0.75");
    scratch_text("moor/moor.yaml", "ambience: gloom\nweather: {start: rain, chances: {snow: 5}}");
    const squall_zone *zone = load(SQUALL_FILE_ZONE, "moor/moor.yaml");
    assert_near(zone->ambience.weather->reverb, 0.25, 0);
    assert_near(zone->weather.start.weather->reverb, 0.5, 0);
    assert_near(zone->weather.chances.items[0].weather.weather->reverb, 0.75, 0);
    assert_string_equal(host.log, "");
}

static void a_portal_passes_over_a_file_that_is_no_zone(void **state)
{
    (void)state;
    scratch_text("gate/village.yaml", "precipitation: rain");
    scratch_text("gate/ruin.yaml", "scenery: [");
    scratch_text("gate/gate.yaml", "portals: [{zone: village}, {zone: ruin}]");
    const squall_zone *zone = load(SQUALL_FILE_ZONE, "gate/gate.yaml");
    assert_contains(zone->portals.items[0].zone.path, "zones/village");
    assert_contains(zone->portals.items[1].zone.path, "gate/ruin.yaml");
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_library, close_library)
    const struct CMUnitTest tests[] = {
        TEST(a_name_alone_is_a_zone),
        TEST(other_spellings_give_the_same_zone),
        TEST(utf16_gives_the_same_zone),
        TEST(each_mistake_gets_its_place_and_its_cause),
        TEST(every_problem_is_reported_at_once),
        TEST(deep_or_exploding_files_are_refused),
        TEST(extending_merges_maps_and_keeps_paths_with_their_files),
        TEST(files_that_extend_or_start_each_other_are_refused),
        TEST(a_bare_name_finds_the_nearest_file_of_its_kind),
        TEST(every_shipped_file_loads_and_is_written_back_the_same),
        TEST(a_gregorian_date_that_the_zones_calendar_lacks_is_only_a_warning),
        TEST(an_emitter_with_bursts_is_written_with_its_rate),
        TEST(times_dates_and_colours_are_read_as_they_are_meant),
        TEST(a_zone_with_no_kind_does_not_become_its_neighbours_weather),
        TEST(a_weather_with_no_kind_is_still_found),
        TEST(a_portal_passes_over_a_file_that_is_no_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
