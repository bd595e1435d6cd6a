#include "support/soak.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_IDS = 4 };

static const char *const zones[] = {
    "{clock: {speed: 720.5}, climate: temperate, events: {random: true}, water: {position: [0, -1, 0]}}",
    ("{weather: {chances: {fog: 30, wind: 30}}, clock: {speed: 7200}, emitters: {emitter: torch}, "
     "regions: {position: [0, 0, 0], size: [20, 20, 20], ambience: cave, outdoors: false}}"),
    "{location: {latitude: 78.25, longitude: 15.5}, ambience: forest}",
};
static const char *const weathers[] = {"clear", "fog",         "wind",   "storm",
                                       "snow",  "solar_surge", "absent", NULL};

typedef struct soak {
    squall_random random;
    squall_world *world;
    bool spoilt; /* A number that no call takes has been drawn for this one. */
    squall_actor_id actors[KEPT_IDS];
    squall_emitter_id emitters[KEPT_IDS];
    squall_area_id areas[KEPT_IDS];
} soak;

static size_t pick(soak *run, size_t count)
{
    return (size_t)squall_random_int(&run->random, 0, (int)count - 1);
}

static float number(soak *run, float low, float high)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY, 1e30F};
    if (pick(run, 25))
        return squall_random_between(&run->random, low, high);
    run->spoilt = true;
    return bad[pick(run, SQUALL_COUNT(bad))];
}

static squall_point place(soak *run)
{
    float x = number(run, -30, 30), y = number(run, -3, 8), z = number(run, -30, 30);
    return (squall_point){x, y, z};
}

static squall_status steer(soak *run)
{
    squall_world *world = run->world;
    const char *weather = weathers[pick(run, SQUALL_COUNT(weathers))];
    float amount = number(run, 0, 1);
    squall_weather_event_desc event = squall_weather_event_desc_default();
    switch (pick(run, 8)) {
    case 0:
        return squall_world_set_weather(world, weather, 3 * amount);
    case 1:
        return squall_world_set_intensity(world, 10 * amount, number(run, 0, 2));
    case 2:
        return squall_world_set_wind(world, &(squall_vec3){30 * amount, 0, 5}, number(run, 0, 2));
    case 3:
        return squall_world_skip_hours(world, 100 * amount - 30);
    case 4:
        return squall_world_set_clock_speed(world, 86400 * amount);
    case 5:
        return squall_world_add_lighting_effect(world, number(run, 0.1F, 2), &(squall_color){amount, 0, 0},
                                                1);
    case 6:
        event.weather = weather;
        event.severity = amount;
        return squall_world_add_event(world, &event);
    default:
        return squall_world_move_camera(world, place(run), 360 * amount, 0);
    }
}

static squall_status furnish(soak *run)
{
    squall_world *world = run->world;
    size_t id = pick(run, KEPT_IDS);
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.position = place(run);
    switch (pick(run, 7)) {
    case 0:
        return squall_world_add_actor(world, spawn.position, &run->actors[id]);
    case 1:
        return squall_actor_move(world, run->actors[id], spawn.position, number(run, 0, 2));
    case 2:
        spawn.emitter = "sparks";
        spawn.attach = run->actors[id];
        spawn.delay = number(run, 0, 1);
        spawn.seconds = 1;
        return squall_world_spawn(world, &spawn, &run->emitters[id]);
    case 3:
        return squall_world_add_catch_plane(world, spawn.position, number(run, 1, 9), 5, &run->areas[id]);
    case 4:
        return squall_world_add_water(world, spawn.position, 5, number(run, 1, 9), &run->areas[id]);
    case 5:
        return squall_world_move_area(world, run->areas[id], spawn.position);
    default:
        return squall_world_strike(world, &spawn.position);
    }
}

static squall_status take_away(soak *run)
{
    size_t id = pick(run, KEPT_IDS);
    if (pick(run, 2))
        return squall_actor_remove(run->world, run->actors[id]);
    if (pick(run, 2))
        return squall_world_remove_area(run->world, run->areas[id]);
    squall_emitter_stop(run->world, run->emitters[id]);
    return squall_world_restore(run->world, squall_world_save(run->world));
}

/* As the viewer does for an edit, and for a portal. */
static void open_another(soak *run)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &world_host.host;
    desc.zone_text = zones[pick(run, SQUALL_COUNT(zones))];
    desc.quality = SQUALL_QUALITY_LOW;
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    if (!world)
        fail_msg("%s", error.message);
    if (run->world && pick(run, 2) &&
        (run->random.state & 1 ? squall_world_carry_over_all : squall_world_carry_over)(world, run->world))
        fail_msg("%s", squall_world_error(world)->message);
    squall_world_destroy(run->world);
    run->world = world;
}

static void check_frame(const squall_frame *frame)
{
    const float shares[] = {frame->daylight,  frame->wetness,    frame->snow_cover, frame->sky.day,
                            frame->sky.stars, frame->sky.clouds, frame->sky.storm};
    for (size_t i = 0; i < SQUALL_COUNT(shares); i++)
        assert_between(shares[i], 0, 1.0001);
    assert_between(frame->fog.near, 0, frame->fog.far);
    assert_between(frame->intensity, 0, 10);
}

static void take_a_step(soak *run, squall_buffer *history)
{
    static squall_status (*const calls[])(soak *) = {steer, steer, furnish, furnish, take_away};
    char *before = strdup(squall_world_save(run->world));
    run->spoilt = false;
    squall_status status = calls[pick(run, SQUALL_COUNT(calls))](run);
    assert_true(status != SQUALL_BAD_FILE && (status || !run->spoilt));
    if (status)
        assert_string_equal(squall_world_save(run->world), before);
    free(before);
    assert_ok(squall_world_update(run->world, squall_random_between(&run->random, 0, 0.1F)));
    check_frame(squall_world_frame(run->world));
    const char *state = squall_world_state(run->world);
    if (!json_is_finite(state))
        fail_msg("%s", state);
    squall_buffer_add(history, state);
}

squall_buffer soak_for(uint64_t seed, int steps, void (*present)(const squall_frame *frame))
{
    soak run = {.random = squall_random_stream(seed, "soak", 0)};
    squall_buffer history = {.host = &world_host.host};
    for (int step = 0; step < steps; step++) {
        if (step % 100 == 0)
            open_another(&run);
        take_a_step(&run, &history);
        if (present)
            present(squall_world_frame(run.world));
    }
    squall_buffer_add(&history, squall_world_save(run.world));
    squall_world_destroy(run.world);
    return history;
}
