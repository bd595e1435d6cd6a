#include "support/worlds.h"

#include "base/text.h"

#include <string.h>

test_host world_host;
static squall_world *worlds[128];
static size_t world_count;
static squall_arena texts;

int begin_worlds(void **state)
{
    (void)state;
    test_host_init(&world_host);
    texts = (squall_arena){.host = &world_host.host};
    return 0;
}

int end_worlds(void **state)
{
    (void)state;
    while (world_count)
        squall_world_destroy(worlds[--world_count]);
    squall_arena_free(&texts);
    return world_host.live_blocks != 0;
}

void check_ok(squall_status status, const char *file, int line)
{
    if (status == SQUALL_OK)
        return;
    for (size_t i = 0; i < world_count; i++)
        print_error("%s\n", squall_world_error(worlds[i])->message);
    _fail(file, line);
}

static int64_t no_such_file(void *user, const char *path)
{
    (void)user, (void)path;
    return -1;
}

void hide_the_disk(void)
{
    world_host.host.file_size = no_such_file;
}

squall_world *open_world_as(squall_world_desc desc)
{
    assert_true(world_count < SQUALL_COUNT(worlds));
    squall_error error;
    desc.host = &world_host.host;
    desc.folder = scratch_path("");
    desc.quality = SQUALL_QUALITY_LOW;
    worlds[world_count] = squall_world_create(&desc, &error);
    if (!worlds[world_count])
        fail_msg("%s", error.message);
    return worlds[world_count++];
}

static squall_world *open_text(bool camera, const char *format, va_list arguments)
{
    char text[4096];
    squall_vformat(text, sizeof text, format, arguments);
    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = text;
    desc.camera = camera;
    return open_world_as(desc);
}

squall_world *open_world(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    squall_world *world = open_text(true, format, arguments);
    va_end(arguments);
    return world;
}

squall_world *open_blind_world(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    squall_world *world = open_text(false, format, arguments);
    va_end(arguments);
    return world;
}

const squall_frame *run_for(squall_world *world, double seconds)
{
    assert_ok(squall_world_simulate(world, seconds));
    return squall_world_frame(world);
}

const squall_frame *move_to(squall_world *world, double x, double y, double z)
{
    assert_ok(squall_world_move_camera(world, (squall_point){x, y, z}, 0, 0));
    return squall_world_frame(world);
}

const squall_frame *switch_to(squall_world *world, const char *weather)
{
    assert_ok(squall_world_set_weather(world, weather, 0));
    return squall_world_frame(world);
}

size_t count_of(squall_world *world, const char *emitter)
{
    return squall_world_particles(world, &(squall_particle_filter){.name = emitter}, NULL, 0);
}

size_t count_within(squall_world *world, const char *emitter, squall_point min, squall_point max)
{
    return squall_world_particles(
        world, &(squall_particle_filter){.name = emitter, .boxed = true, .min = min, .max = max}, NULL, 0);
}

float gain_of(const squall_frame *frame, const char *sound)
{
    for (size_t i = 0; i < frame->loop_count; i++)
        if (strcmp(frame->loops[i]->sound.name, sound) == 0)
            return frame->loops[i]->gain;
    return 0;
}

float effect_of(const squall_frame *frame, const char *name)
{
    for (size_t i = 0; i < frame->effect_count; i++)
        if (strcmp(frame->effects[i]->name, name) == 0)
            return frame->effects[i]->value;
    return NAN;
}

size_t count_events(const squall_frame *frame, const char *type)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->event_count; i++)
        count += strcmp(frame->events[i]->type, type) == 0;
    return count;
}

const char *state_but_particles(squall_world *world)
{
    const char *state = squall_world_state(world);
    const char *particles = strstr(state, "\"particles\"");
    return squall_arena_format(&texts, "%.*s%s", (int)(particles - state), state, strchr(particles, '}') + 1);
}

const char *edited_save(const char *saved, const char *from, const char *to)
{
    const char *found = strstr(saved, from);
    assert_non_null(found);
    const char *rest = found + strlen(from);
    const char *body = squall_arena_format(&texts, "%.*s%s%.*s", (int)(found - saved), saved, to,
                                           (int)(strstr(rest, ",\"check\":") - rest), rest);
    unsigned long long hash = 0;
    for (const char *at = body; *at; at++)
        hash = squall_hash(hash + (unsigned char)*at + 1);
    return squall_arena_format(&texts, "%s,\"check\":\"%016llx\"}", body, hash);
}
