/* The libraries live on what a host lends them: its files, its memory and its threads. */
#include "base/text.h"
#include "support/listening.h"
#include "support/worlds.h"

#include <squall/scene.h>

#include <pthread.h>
#include <string.h>

/* ---- Files ---- */

static const char *const archive[][2] = {
    {"pack/zones/harbour.yaml", "weather: haar\nterrain: none\nscenery: {mesh: sail}"},
    {"pack/weather/haar.yaml", "kind: weather\nextends: fog\ntemperature: 3"},
    {"pack/meshes/sail.obj", "v -9 5 -9\nv 9 5 -9\nv 0 5 9\nf 1 2 3\n"},
};

static const char *unpack(const char *path)
{
    for (size_t i = 0; i < SQUALL_COUNT(archive); i++)
        if (strcmp(path, archive[i][0]) == 0)
            return archive[i][1];
    return NULL;
}

static int64_t packed_size(void *user, const char *path)
{
    (void)user;
    return unpack(path) ? (int64_t)strlen(unpack(path)) : -1;
}

static bool read_packed(void *user, const char *path, void *bytes, size_t size)
{
    (void)user;
    return unpack(path) && memcpy(bytes, unpack(path), size);
}

static void a_zone_and_all_that_it_names_can_come_from_an_archive(void **state)
{
    (void)state;
    world_host.host.file_size = packed_size;
    world_host.host.read_file = read_packed;
    world_host.host.search_paths = (const char *const[]){"pack"};
    world_host.host.search_path_count = 1;
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = "harbour";
    squall_world *world = open_world_as(desc);
    assert_near(squall_world_frame(world)->temperature, 3, 1e-4);

    squall_scene *scene = squall_scene_create(world, NULL);
    assert_non_null(scene);
    squall_hit hit;
    assert_true(
        squall_scene_cast(scene, (squall_point){0}, (squall_vec3){0, 1, 0}, 9, SQUALL_RAY_SEEN, &hit));
    assert_near(hit.distance, 5, 1e-4);
    squall_scene_destroy(scene);
}

/* ---- Memory ---- */

static void each_allocation_of_a_scene_and_a_walker_can_fail_with_an_error_and_no_leak(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("scenery: {shape: box}");
    /* The world keeps the roofs that a scene gives it. */
    squall_scene_destroy(squall_scene_create(world, NULL));
    const size_t blocks = world_host.live_blocks;
    size_t failures = 0;
    for (squall_walker *walker = NULL; !walker; failures += !walker) {
        world_host.refuse_at = world_host.allocations + failures + 1;
        squall_error error = {0};
        squall_scene *scene = squall_scene_create(world, &error);
        walker = scene ? squall_walker_create(scene, (squall_point){5, 2, 0}, &error) : NULL;
        assert_int_equal(error.status, walker ? SQUALL_OK : SQUALL_NO_MEMORY);
        squall_walker_destroy(walker);
        squall_scene_destroy(scene);
        assert_int_equal(world_host.live_blocks, blocks);
    }
    assert_true(failures > 5 && world_host.allocations < world_host.refuse_at);
}

static void each_allocation_of_audio_can_fail_with_an_error_and_no_leak(void **state)
{
    (void)state;
    const squall_media sounds[] = {scratch_tone("tone.wav", 200, 0.1, 2),
                                   {"phaser", source_path("assets/sounds/phaser.ogg")}};
    for (size_t i = 0; i < SQUALL_COUNT(sounds); i++) {
        const squall_loop loop = {.id = 1, .sound = sounds[i], .gain = 1};
        const squall_frame frame = {.loops = (const squall_loop *const[]){&loop}, .loop_count = 1};
        test_host host = {0};
        size_t refused = 0;
        while (host.allocations >= refused) {
            test_host_init(&host);
            host.refuse_at = ++refused;
            squall_audio_desc desc = squall_audio_desc_default();
            desc.host = &host.host;
            desc.loopback = true;
            squall_error error = {0};
            squall_audio *audio = squall_audio_create(&desc, &error);
            heard sound = {0};
            for (int tick = 0; tick < 6; tick++)
                hear_tick(audio, &frame, &sound);
            squall_audio_destroy(audio);
            assert_int_equal(host.live_blocks, 0);
            /* Either it says so, or it asks again on the next frame and all is well. */
            assert_true(error.status == SQUALL_NO_MEMORY || strstr(host.log, "memory") || sound.left > 0.001);
        }
        assert_true(refused > 3);
    }
}

/* ---- Threads ---- */

typedef struct life {
    int64_t seed;
    char last_state[4096];
} life;

static void *live(void *user)
{
    life *own = user;
    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = "clock: {speed: 600}\nweather: storm\nemitters: [campfire]";
    desc.seed = own->seed;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_world *world = squall_world_create(&desc, NULL);
    if (world && !squall_world_strike(world, NULL) && !squall_world_simulate(world, 1))
        squall_format(own->last_state, sizeof own->last_state, "%s", squall_world_state(world));
    squall_world_destroy(world);
    return NULL;
}

static void worlds_on_separate_threads_run_as_each_would_alone(void **state)
{
    (void)state;
    enum { THREADS = 3 };
    life together[THREADS] = {{.seed = 0}, {.seed = 1}, {.seed = 2}};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, live, &together[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < THREADS; i++) {
        life alone = {.seed = i};
        live(&alone);
        assert_string_equal(together[i].last_state, alone.last_state);
        assert_string_not_equal(together[i].last_state, together[(i + 1) % THREADS].last_state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_zone_and_all_that_it_names_can_come_from_an_archive),
        WORLD_TEST(each_allocation_of_a_scene_and_a_walker_can_fail_with_an_error_and_no_leak),
        WORLD_TEST(each_allocation_of_audio_can_fail_with_an_error_and_no_leak),
        WORLD_TEST(worlds_on_separate_threads_run_as_each_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
