/* `trace MEDIA ZONE WEATHER TIME SECONDS` prints what `squall trace` would, from WebAssembly. */
#include <squall/scene.h>
#include <stdio.h>
#include <stdlib.h>

static void print_line(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fprintf(stderr, "%s\n", line);
}

int main(int count, char **arguments)
{
    if (count != 6)
        return 2;
    squall_host host = squall_host_default();
    host.log = print_line;
    host.search_paths = (const char *const *)&arguments[1];
    host.search_path_count = 1;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    desc.zone = arguments[2];
    desc.weather = arguments[3];
    desc.time = arguments[4];
    desc.quality = SQUALL_QUALITY_HIGH;
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    if (!world || !squall_scene_create(world, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    puts(squall_world_state(world));
    for (long left = strtol(arguments[5], NULL, 10); left > 0 && !squall_world_simulate(world, 1); left--)
        puts(squall_world_state(world));
    return 0;
}
