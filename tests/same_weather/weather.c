/* Prints what some worlds do, to the last bit, for builds on different systems to compare. It needs only the
 * core.
 *
 *     same_weather ROOT run FOLDER        runs each world, and leaves a save of it in the folder
 *     same_weather ROOT resume FOLDER     goes on from those saves
 *
 * ROOT is the source, for its zones. */
#include <squall/squall.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORTS = 4, MOST_PARTICLES = 1 << 17, SAVE_BYTES = 1 << 22 };

static const struct scene {
    const char *zone, *weather, *date, *time, *emitters[6];
} scenes[] = {
    {"village", "storm", "2026-06-21", "17:30", {"campfire", "fountain", "birds"}},
    {"highlands", "blizzard", "2027-01-05", "09:00", {"explosion", "firework"}},
    {"coast", NULL, "2026-08-12", "18:20", {"waterfall", "portal", "comet"}},
    {"desert", "tornado", "2026-03-03", "12:00", {"dust_devil", "magic"}},
    {"twin_suns", "hail", NULL, "05:45", {"leaves", "fireflies"}},
    {"classic", NULL, NULL, "23:00", {"sparks"}},
};

static void require(bool holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "%s\n", complaint);
        exit(1);
    }
}

#define TRY(world, call) require((call) == SQUALL_OK, squall_world_error(world)->message)

/* FNV-1a. */
static uint64_t hash(uint64_t key, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        key = (key ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    return key;
}

static void report_particles(squall_world *world)
{
    static squall_particle particles[MOST_PARTICLES];
    size_t count = squall_world_particles(world, &(squall_particle_filter){0}, particles, MOST_PARTICLES);
    uint64_t key = 0;
    for (size_t i = 0; i < count && i < MOST_PARTICLES; i++)
        key = hash(key, &particles[i], offsetof(squall_particle, reserved));
    printf("%" PRIu64 " particles, %016" PRIx64 "\n", (uint64_t)count, key);
}

static void report_surroundings(squall_world *world)
{
    for (int i = 0; i < 12; i++) {
        squall_sample at = {0};
        TRY(world, squall_world_sample(world, (squall_point){700.5 * i * i, 2 + 30 * i, -911.25 * i}, &at));
        const squall_forecast *ahead = squall_world_forecast(world, 41.5 * i);
        printf("%.9g %.9g %.9g %.9g; then %s %.9g %.9g\n", at.precipitation, at.temperature, at.wind.x,
               at.wind.z, ahead->weather, ahead->intensity, ahead->temperature);
    }
}

static void run(squall_world *world)
{
    for (int i = 0; i < REPORTS; i++) {
        TRY(world,
            squall_world_move_camera(world, (squall_point){3.1 * i, 2, -1.7 * i}, 50.0F * (float)i, 5));
        TRY(world, squall_world_simulate(world, 1.21));
        puts(squall_world_state(world));
        report_particles(world);
        if (i % 2)
            TRY(world, squall_world_skip_hours(world, 31.3));
    }
    report_surroundings(world);
    puts(squall_world_save(world));
}

static void begin(squall_world *world, const struct scene *scene)
{
    TRY(world, squall_world_add_catch_plane(world, (squall_point){4, 3, 0}, 6, 6, NULL));
    for (int i = 0; scene->emitters[i]; i++) {
        squall_spawn_desc spawn = squall_spawn_desc_default();
        spawn.emitter = scene->emitters[i];
        spawn.position = (squall_point){3 * i, 1, -6};
        TRY(world, squall_world_spawn(world, &spawn, NULL));
    }
}

static void play(const squall_host *host, const struct scene *scene, bool resumes, const char *folder)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = host;
    desc.zone = scene->zone;
    desc.seed = resumes ? 0 : 7 + (scene - scenes);
    desc.weather = resumes ? NULL : scene->weather;
    desc.date = scene->date;
    desc.time = scene->time;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_error error = {0};
    squall_world *world = squall_world_create(&desc, &error);
    require(world, error.message);

    static char path[4096], save[SAVE_BYTES];
    snprintf(path, sizeof path, "%s/%s.json", folder, scene->zone);
    FILE *file = fopen(path, resumes ? "rb" : "wb");
    require(file, path);
    if (resumes) {
        save[fread(save, 1, sizeof save - 1, file)] = '\0';
        TRY(world, squall_world_restore(world, save));
    } else {
        begin(world, scene);
    }
    run(world);
    require((resumes || fputs(squall_world_save(world), file) >= 0) && fclose(file) == 0, path);
    squall_world_destroy(world);
}

int main(int count, char **words)
{
    require(count == 4, "Usage: same_weather ROOT run|resume FOLDER");
    char assets[4096];
    snprintf(assets, sizeof assets, "%s/assets", words[1]);
    squall_host host = squall_host_default();
    host.search_paths = (const char *[]){assets, words[1]};
    host.search_path_count = 2;
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        play(&host, &scenes[i], strcmp(words[2], "resume") == 0, words[3]);
    return 0;
}
