/* Squall's sky and weather around a game's own geometry. Every call to Squall is in this file.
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
    "in float outdoors;\n"
    "uniform vec3 ambient, sunlight, toward_sun;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    vec3 wet = squall_apply_wetness(albedo, position, normal);\n"
    "    vec3 paint = squall_apply_snow(wet, position, normal);\n"
    "    float sun = max(dot(normal, toward_sun), 0.0) * squall_cloud_shadow(position) * outdoors;\n"
    "    vec3 color = paint * (ambient * (0.7 + 0.3 * normal.y) + sunlight * sun);\n"
    "    color = squall_apply_sheen(color, position, normal);\n"
    "    result = vec4(squall_present(squall_apply_fog(color, position)), 1.0);\n"
    "}\n";

/* This game has one directional light, so it takes the strongest. */
static void set_lights(GLuint program, const squall_frame *frame)
{
    squall_color light = frame->default_light;
    squall_vec3 toward = frame->default_direction;
    for (size_t i = 0; i < frame->sun_count; i++)
        if (frame->suns[i]->light.g > light.g) {
            light = frame->suns[i]->light;
            toward = frame->suns[i]->direction;
        }
    squall_color sky = frame->ambient;
    float flash = 0.5F * frame->flash;
    glUniform3f(glGetUniformLocation(program, "ambient"), sky.r + flash, sky.g + flash, sky.b + flash);
    glUniform3f(glGetUniformLocation(program, "sunlight"), light.r, light.g, light.b);
    glUniform3f(glGetUniformLocation(program, "toward_sun"), toward.x, toward.y, toward.z);
}

static void play(squall_world *world, squall_gl *gl)
{
    GLuint program =
        game_program((const char *[]){"#version 330 core\n", squall_gl_snippet(), surface_shader}, 3);
    game_camera camera;
    for (double seconds = 0; game_next_frame(&camera, &seconds);) {
        squall_view view = squall_view_default();
        view.eye = (squall_point){camera.eye[0], camera.eye[1], camera.eye[2]};
        memcpy(view.view, camera.view, sizeof view.view);
        memcpy(view.projection, camera.projection, sizeof view.projection);
        view.width = camera.width;
        view.height = camera.height;

        squall_world_move_camera(world, view.eye, camera.heading, camera.pitch);
        squall_world_update(world, seconds);
        const squall_frame *frame = squall_world_frame(world);

        glUseProgram(program);
        squall_gl_bind_snippet(gl, frame, &view, program, 0);
        set_lights(program, frame);
        game_draw(program, &camera);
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
    squall_world *world = squall_world_create(&world_desc, &error);
    squall_gl *gl = world ? squall_gl_create(&gl_desc, &error) : NULL;

    /* Rain splashes on the game's mesh, and none falls under it. */
    size_t triangle_count = 0;
    const squall_vec3 *corners = (const squall_vec3 *)game_triangles(&triangle_count);
    bool ready = gl && squall_world_set_roofs(world, (squall_point){0}, corners, triangle_count) == SQUALL_OK;
    if (ready)
        play(world, gl);
    else
        fprintf(stderr, "%s\n", gl ? squall_world_error(world)->message : error.message);

    squall_gl_destroy(gl);
    squall_world_destroy(world);
    return !(game_close() && ready);
}
