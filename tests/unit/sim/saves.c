#include "support/worlds.h"

#include "base/files.h"
#include "base/text.h"
#include "content/node.h"

#include <string.h>

#define ZONE                                                                                             \
    "clock: {time: '19:00', speed: 300}\nclimate: temperate\nevents: {random: true}\nambience: forest\n" \
    "weather: {chances: {storm: 40}}\nemitters: [{emitter: sparks, seconds: 30}]\n"

static void do_something(squall_world *world, uint64_t seed)
{
    static const char *const weathers[] = {"storm", "snow", "acid_shower", "solar_surge", "blizzard", NULL};
    squall_random random = {seed};
    float number = squall_random_between(&random, 0, 10);
    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = weathers[squall_random_int(&random, 0, 4)];
    const squall_color gradient[] = {{0.2F, 0, 0}, {0, 0, 0.1F}};
    switch (squall_random_int(&random, 0, 7)) {
    case 0:
        assert_ok(squall_world_skip_hours(world, number - 3));
        break;
    case 1:
        assert_ok(squall_world_set_intensity(world, number - 1, 4));
        break;
    case 2:
        assert_ok(squall_world_add_event(world, &event));
        break;
    case 3:
        assert_ok(squall_world_strike(world, NULL));
        break;
    case 4:
        assert_ok(squall_world_set_wind(world, number < 3 ? NULL : &(squall_vec3){number, 0, 1}, 3));
        break;
    case 5:
        assert_ok(squall_world_add_lighting_effect(world, 1 + number, gradient, 2));
        break;
    default:
        assert_ok(squall_world_set_weather(world, weathers[squall_random_int(&random, 0, 5)], number));
    }
    run_for(world, squall_random_int(&random, 1, 200) / 60.0);
}

static void a_world_saved_in_mid_change_goes_on_as_if_never_saved(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        squall_world *original = open_blind_world(ZONE "seed: %d", (int)seed);
        squall_world *restored = open_blind_world(ZONE);
        for (uint64_t step = 0; step < 12; step++)
            do_something(original, 100 * seed + step);
        squall_world_state(original);
        assert_ok(squall_world_restore(restored, squall_world_save(original)));
        for (uint64_t step = 12; step < 24; step++) {
            assert_string_equal(state_but_particles(restored), state_but_particles(original));
            do_something(original, 100 * seed + step);
            do_something(restored, 100 * seed + step);
        }
        assert_string_equal(squall_world_save(restored), squall_world_save(original));
    }
}

static void actors_and_emitters_keep_their_ids_and_ages(void **state)
{
    (void)state;
    squall_world *world = open_world("name: Field");
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter_text = "{name: dots, rate: 100, life: 1}";
    spawn.seconds = 4;
    spawn.position.y = 1;
    squall_emitter_id dots;
    assert_ok(squall_world_add_actor(world, (squall_point){0}, &spawn.attach));
    assert_ok(squall_actor_move(world, spawn.attach, (squall_point){8, 0, 0}, 4));
    assert_ok(squall_world_spawn(world, &spawn, &dots));
    run_for(world, 2);

    squall_world *restored = open_world("name: Field");
    assert_ok(squall_world_restore(restored, squall_world_save(world)));
    assert_near((double)count_of(restored, "dots"), 100, 3);
    run_for(restored, 1);
    squall_point position;
    assert_true(squall_emitter_position(restored, dots, &position));
    assert_true(position.x == 6 && position.y == 1);
    run_for(restored, 1.9);
    assert_true(squall_emitter_alive(restored, dots));
    run_for(restored, 0.2);
    assert_false(squall_emitter_alive(restored, dots));
    assert_ok(squall_actor_remove(restored, spawn.attach));
    assert_int_equal(squall_actor_remove(restored, spawn.attach), SQUALL_NOT_FOUND);
}

static void a_damaged_or_newer_save_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    squall_world *world = open_blind_world(ZONE);
    do_something(world, 1);
    char saved[8192];
    size_t length = squall_format(saved, sizeof saved, "%s", squall_world_save(world));
    do_something(world, 2);
    char before[8192];
    squall_format(before, sizeof before, "%s", squall_world_save(world));
    for (size_t i = 0; i < length; i++) {
        char damaged[8192];
        squall_format(damaged, i + 1, "%s", saved);
        assert_int_equal(squall_world_restore(world, damaged), SQUALL_BAD_FILE);
        memcpy(damaged, saved, length + 1);
        damaged[i] ^= 1;
        assert_int_equal(squall_world_restore(world, damaged), SQUALL_BAD_FILE);
    }
    assert_int_equal(squall_world_restore(world, edited_save(saved, "\"wetness\":", "\"wetness\":9")),
                     SQUALL_BAD_FILE);
    assert_contains(squall_world_error(world)->message, "wetness");
    assert_int_equal(
        squall_world_restore(world, edited_save(saved, "\"squall_save\":1", "\"squall_save\":2")),
        SQUALL_BAD_FILE);
    assert_contains(squall_world_error(world)->message, "newer");
    assert_string_equal(squall_world_save(world), before);
}

static void a_save_names_the_zones_own_files_without_their_folder(void **state)
{
    (void)state;
    squall_world *worlds[2];
    for (size_t i = 0; i < 2; i++) {
        scratch_text(i ? "moved/extra/ash.yaml" : "game/extra/ash.yaml", "temperature: 40");
        squall_world_desc desc = squall_world_desc_default();
        desc.zone = scratch_text(i ? "moved/zone.yaml" : "game/zone.yaml", "name: Field");
        worlds[i] = open_world_as(desc);
    }
    switch_to(worlds[0], "extra/ash.yaml");
    assert_contains(squall_world_save(worlds[0]), "\"weather\":\"extra/ash.yaml\"");
    assert_ok(squall_world_restore(worlds[1], squall_world_save(worlds[0])));
    assert_near(squall_world_frame(worlds[1])->temperature, 40, 0);
}

static squall_status live_a_little(squall_world *world)
{
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter = "sparks";
    const squall_vec3 roof[] = {{0, 3, 0}, {1, 3, 0}, {0, 3, 1}};
    const char *saved = NULL;
    bool failed = squall_world_set_weather(world, "fog", 1) ||
                  squall_world_add_actor(world, (squall_point){0}, &spawn.attach) ||
                  squall_world_spawn(world, &spawn, NULL) ||
                  squall_world_add_water(world, (squall_point){0}, 1, 1, NULL) ||
                  squall_world_set_roofs(world, (squall_point){0}, roof, 1) ||
                  squall_world_update(world, 0.02) || !squall_world_state(world) ||
                  !(saved = squall_world_save(world)) || squall_world_restore(world, saved);
    return failed ? squall_world_error(world)->status : SQUALL_OK;
}

static size_t looks;

static int64_t count_look(void *user, const char *path)
{
    looks++;
    return squall_host_default().file_size(user, path);
}

static void spawning_and_saving_search_for_a_name_only_once(void **state)
{
    (void)state;
    world_host.host.file_size = count_look;
    squall_world *world = open_blind_world("name: Field");
    for (int round = 0; round < 2; round++) {
        looks = 0;
        assert_ok(live_a_little(world));
        assert_int_equal(looks == 0, round == 1);
    }
}

static void each_allocation_can_fail_with_an_error_and_no_leak(void **state)
{
    (void)state;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &world_host.host;
    desc.camera = false;
    desc.zone_text = "water: {}\nlights: {}\nemitters: [sparks]\nweather: rain";
    for (size_t refused = 1;; refused++) {
        world_host.allocations = 0;
        world_host.refuse_at = refused;
        squall_error error = {0};
        squall_world *world = squall_world_create(&desc, &error);
        squall_status status = world ? live_a_little(world) : error.status;
        squall_world_destroy(world);
        assert_int_equal(world_host.live_blocks, 0);
        if (world_host.allocations < refused) {
            assert_true(status == SQUALL_OK && refused > 50);
            break;
        }
        if (status != SQUALL_NO_MEMORY)
            fail_msg("allocation %zu was refused, and the status was %d", refused, status);
    }
}

/* With spaces, the keys in reverse, and every number with an exponent. */
static void respell(const squall_node *node, squall_buffer *text)
{
    bool is_map = node->type == SQUALL_NODE_MAP;
    double number = 0;
    if (node->type != SQUALL_NODE_SCALAR)
        squall_buffer_add(text, is_map ? "{\r\n\t" : "[");
    else if (node->quoted)
        squall_buffer_add_quoted(text, node->text);
    else if (squall_parse_number(node->text, &number))
        squall_buffer_format(text, "%.17e", number);
    else
        squall_buffer_add(text, node->text);
    for (size_t i = 0; i < node->count; i++) {
        size_t last = node->count - 1 - i;
        if (is_map)
            squall_buffer_format(text, "\"%s\": ", node->children[2 * last]->text);
        respell(node->children[is_map ? 2 * last + 1 : i], text);
        squall_buffer_add(text, last ? ", " : "");
    }
    if (node->type != SQUALL_NODE_SCALAR)
        squall_buffer_add(text, is_map ? "}" : "]");
}

static void a_save_survives_being_kept_among_other_json(void **state)
{
    (void)state;
    squall_world *world = open_blind_world(ZONE);
    squall_arena arena = {.host = &world_host.host};
    for (uint64_t seed = 0; seed < 20; seed++) {
        do_something(world, seed);
        const char *saved = squall_arena_format(&arena, "%s", squall_world_save(world));
        squall_source source = {0};
        squall_buffer kept = {.host = &world_host.host};
        respell(squall_node_parse(&source, saved, strlen(saved), &(squall_problems){.arena = &arena}), &kept);
        do_something(world, seed + 100);
        assert_ok(squall_world_restore(world, kept.text));
        assert_string_equal(squall_world_save(world), saved);
        strstr(kept.text, "\"seed\": \"")[20] ^= 1;
        assert_int_equal(squall_world_restore(world, kept.text), SQUALL_BAD_FILE);
        squall_buffer_free(&kept);
    }
    squall_arena_free(&arena);
}

static void so_does_a_save_of_the_first_format(void **state)
{
    (void)state;
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = source_path("tests/fixtures/format_1/zone.yaml");
    squall_world *world = open_world_as(desc);
    squall_bytes saved;
    assert_ok(squall_file_read(&world_host.host, source_path("tests/fixtures/format_1/save.json"), 1 << 20,
                               &saved, NULL));
    squall_arena arena = {.host = &world_host.host};
    squall_source source = {0};
    squall_buffer kept = {.host = &world_host.host};
    respell(squall_node_parse(&source, saved.data, saved.size, &(squall_problems){.arena = &arena}), &kept);
    assert_ok(squall_world_restore(world, kept.text));
    assert_string_equal(squall_world_frame(world)->weather, "first_weather");
    squall_buffer_free(&kept);
    squall_arena_free(&arena);
    squall_free(&world_host.host, saved.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_world_saved_in_mid_change_goes_on_as_if_never_saved),
        WORLD_TEST(actors_and_emitters_keep_their_ids_and_ages),
        WORLD_TEST(a_damaged_or_newer_save_is_refused_and_changes_nothing),
        WORLD_TEST(a_save_names_the_zones_own_files_without_their_folder),
        WORLD_TEST(spawning_and_saving_search_for_a_name_only_once),
        WORLD_TEST(each_allocation_can_fail_with_an_error_and_no_leak),
        WORLD_TEST(a_save_survives_being_kept_among_other_json),
        WORLD_TEST(so_does_a_save_of_the_first_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
