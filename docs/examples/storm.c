/* A game whose own shader calls Squall's snippet. Every call to Squall is in this file.
 *
 *     storm [WEATHER [TIME]]                in a window, such as `storm snow 17:30`
 *     storm -o FILE.ppm [WEATHER [TIME]]    one picture, with no display */
#include "game.h"

#include <squall/gl.h>

#include <stdio.h>
#include <string.h>

/* The game's own fragment shader. Squall's snippet goes before it. */
static const char surface_shader[] =
    "in vec3 position, normal, albedo;\n"
    "out vec4 result;\n"
    "void main() { result = vec4(squall_shade(albedo, position, normal), 1.0); }\n";

static void play(squall_world *world, squall_gl *gl)
{
    GLuint program =
        pavilion_program((const char *[]){"#version 330 core\n", squall_gl_snippet(), surface_shader}, 3);
    pavilion_camera camera;
    for (double seconds = 0; game_next_frame(&camera, &seconds);) {
        squall_view view = squall_view_default();
        squall_view_set(&view, camera.view, camera.projection, camera.width, camera.height);
        squall_camera_follow_view(world, 0, &view);
        squall_world_update(world, seconds);
        const squall_frame *frame = squall_world_frame(world);

        glUseProgram(program);
        squall_gl_bind_snippet(gl, frame, &view, program, SQUALL_GL_SPARE_UNIT);
        pavilion_draw(program, &camera);
        squall_gl_draw_sky(gl, frame, &view);
        squall_gl_draw_effects(gl, frame, &view);
    }
}

static void print_log(void *user, squall_log_level level, const char *line)
{
    (void)user, (void)level;
    fprintf(stderr, "%s\n", line);
}

int main(int count, char **arguments)
{
    const char *picture = count > 2 && strcmp(arguments[1], "-o") == 0 ? arguments[2] : NULL;
    char **rest = arguments + (picture ? 3 : 1);
    if (!game_open(picture))
        return 1;

    static const char *const media[] = {MEDIA_DIR};
    squall_host host = squall_host_default();
    host.search_paths = media;
    host.search_path_count = 1;
    host.log = print_log;

    squall_world_desc world_desc = squall_world_desc_default();
    world_desc.host = &host;
    world_desc.weather = rest[0] ? rest[0] : "storm";
    world_desc.time = rest[0] ? rest[1] : NULL;
    squall_gl_desc gl_desc = squall_gl_desc_default();
    gl_desc.host = &host;
    gl_desc.load = game_load;

    squall_error error;
    squall_gl *gl = squall_gl_create(&gl_desc, &error);
    world_desc.quality = gl ? squall_gl_quality(gl) : SQUALL_QUALITY_AUTO;
    squall_world *world = gl ? squall_world_create(&world_desc, &error) : NULL;

    /* Rain splashes on the game's mesh, and none falls under it. */
    size_t triangle_count = 0;
    const squall_vec3 *corners = (const squall_vec3 *)pavilion_triangles(&triangle_count);
    bool ready =
        world && squall_world_set_roofs(world, (squall_point){0}, corners, triangle_count) == SQUALL_OK;
    if (ready)
        play(world, gl);
    else
        fprintf(stderr, "%s\n", world ? squall_world_error(world)->message : error.message);

    squall_gl_destroy(gl);
    squall_world_destroy(world);
    return !(game_close() && ready);
}
