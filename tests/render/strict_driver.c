/* Mesa forgives much that other drivers do not. So here the renderer draws through functions that hold it
 * to the letter of OpenGL 3.3: its least limits, no texture read while it is drawn to, and no trust in
 * what a new texture holds. */
#include "base/files.h"
#include "base/text.h"
#include "content/library.h"
#include "support/host_gl.h"
#include "support/soak.h"
#include "tools/common/shot.h"
#include "tools/import/disk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What every driver has. */
enum { UNITS_TO_A_SHADER = 16, UNITS = 48, UNIFORM_VECTORS = 256, ATTRIBUTES = 16, BLOCK_BYTES = 16384 };
/* From KHR_debug. */
enum { DEBUG_OUTPUT = 0x92E0, DEBUG_SYNCHRONOUS = 0x8242, DEBUG_NOTIFICATION = 0x826B };
enum { HIGHEST_NAME = 4096 };

static GladGLContext gl;
static test_host host;
static char complaint[1024];
static bool spoils_new_textures;
static bool really_draws;  /* Otherwise each draw or clear is checked and left empty, which is quicker. */
static bool claims_a_card; /* The renderer gives a graphics card other shaders than a software renderer. */
static size_t draw_count;

#define COMPLAIN_UNLESS(condition, ...) \
    ((condition) || complaint[0] ? 0 : squall_format(complaint, sizeof complaint, __VA_ARGS__))

static GLint integer(GLenum name)
{
    GLint value = 0;
    gl.GetIntegerv(name, &value);
    return value;
}

static GLenum binding_for(GLenum type)
{
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
        return GL_TEXTURE_BINDING_2D;
    case GL_SAMPLER_2D_ARRAY:
    case GL_SAMPLER_2D_ARRAY_SHADOW:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    default:
        return type == GL_SAMPLER_3D ? GL_TEXTURE_BINDING_3D : 0;
    }
}

static bool is_drawn_to(GLint texture)
{
    static const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT};
    for (size_t i = 0; texture && i < SQUALL_COUNT(places); i++) {
        GLint attached = 0;
        gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, places[i],
                                               GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &attached);
        if (attached == texture)
            return true;
    }
    return false;
}

static void check_sampler(GLuint program, const char *name, GLenum binding)
{
    GLint unit = 0, active = integer(GL_ACTIVE_TEXTURE);
    gl.GetUniformiv(program, gl.GetUniformLocation(program, name), &unit);
    COMPLAIN_UNLESS(unit < UNITS, "%s is on unit %d", name, unit);
    gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    COMPLAIN_UNLESS(!is_drawn_to(integer(binding)), "%s is read while it is drawn to", name);
    gl.ActiveTexture((GLenum)active);
}

/* Both shaders' uniforms are counted together, each as at least a whole vector, which errs on the safe side.
 */
static GLsizei check_draw(GLsizei count)
{
    GLuint program = (GLuint)integer(GL_CURRENT_PROGRAM);
    GLint uniforms = 0, samplers = 0, vectors = 0;
    gl.GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        char name[64];
        GLint size = 0, block = 0, offset = 0;
        GLenum type = 0;
        gl.GetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        gl.GetActiveUniformsiv(program, 1, &i, GL_UNIFORM_BLOCK_INDEX, &block);
        gl.GetActiveUniformsiv(program, 1, &i, GL_UNIFORM_OFFSET, &offset);
        COMPLAIN_UNLESS(offset < BLOCK_BYTES, "%s is %d bytes into its block", name, offset);
        samplers += binding_for(type) != 0;
        vectors += block >= 0 ? 0 : size * (type == GL_FLOAT_MAT4 || type == GL_FLOAT_MAT3 ? 4 : 1);
        if (binding_for(type))
            check_sampler(program, name, binding_for(type));
    }
    COMPLAIN_UNLESS(samplers <= UNITS_TO_A_SHADER, "a program has %d samplers", samplers);
    COMPLAIN_UNLESS(vectors <= UNIFORM_VECTORS, "a program has %d vectors of uniforms", vectors);
    draw_count++;
    return really_draws ? count : 0;
}

static void draw_arrays_instanced(GLenum mode, GLint first, GLsizei count, GLsizei copies)
{
    gl.DrawArraysInstanced(mode, first, check_draw(count), copies);
}

static void draw_elements_base_vertex(GLenum mode, GLsizei count, GLenum type, const void *at, GLint base)
{
    gl.DrawElementsBaseVertex(mode, check_draw(count), type, at, base);
}

static void draw_elements_instanced(GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei copies)
{
    gl.DrawElementsInstanced(mode, check_draw(count), type, at, copies);
}

static void clear_buffer(GLenum buffer, GLint index, const GLfloat *value)
{
    if (!really_draws)
        gl.Enable(GL_RASTERIZER_DISCARD);
    gl.ClearBufferfv(buffer, index, value);
    gl.Disable(GL_RASTERIZER_DISCARD);
}

static void enable_attribute(GLuint index)
{
    COMPLAIN_UNLESS(index < ATTRIBUTES, "attribute %u is used", index);
    gl.EnableVertexAttribArray(index);
}

static void make_texture(GLenum kind, GLint level, GLint stored, GLsizei width, GLsizei height, GLint border,
                         GLenum format, GLenum type, const void *pixels)
{
    size_t count = pixels || !spoils_new_textures ? 0 : 4 * (size_t)width * (size_t)height;
    float *rubbish = count ? malloc(count * sizeof *rubbish) : NULL;
    for (size_t i = 0; rubbish && i < count; i++)
        rubbish[i] = stored == GL_RGBA16F ? NAN : (float)(i % 7) / 7;
    gl.TexImage2D(kind, level, stored, width, height, border, format, rubbish ? GL_FLOAT : type,
                  rubbish ? rubbish : pixels);
    free(rubbish);
}

static const GLubyte *get_string(GLenum name)
{
    return name == GL_RENDERER && claims_a_card ? (const GLubyte *)"a graphics card" : gl.GetString(name);
}

static const GLubyte *get_no_extension(GLenum name, GLuint index)
{
    (void)name, (void)index;
    return (const GLubyte *)"";
}

static squall_gl_function load_strictly(const char *name)
{
    static const struct {
        const char *name;
        squall_gl_function function;
    } watched[] = {
        {"glClearBufferfv", (squall_gl_function)clear_buffer},
        {"glDrawArraysInstanced", (squall_gl_function)draw_arrays_instanced},
        {"glDrawElementsBaseVertex", (squall_gl_function)draw_elements_base_vertex},
        {"glDrawElementsInstanced", (squall_gl_function)draw_elements_instanced},
        {"glEnableVertexAttribArray", (squall_gl_function)enable_attribute},
        {"glGetString", (squall_gl_function)get_string},
        {"glGetStringi", (squall_gl_function)get_no_extension},
        {"glTexImage2D", (squall_gl_function)make_texture},
    };
    for (size_t i = 0; i < SQUALL_COUNT(watched); i++)
        if (strcmp(name, watched[i].name) == 0)
            return watched[i].function;
    return squall_headless_load(name);
}

static void hear_driver(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                        const GLchar *message, const void *user)
{
    (void)source, (void)type, (void)id, (void)length, (void)user;
    COMPLAIN_UNLESS(severity == DEBUG_NOTIFICATION, "%s", message);
}

static int start(void **state)
{
    (void)state;
    start_gl();
    test_host_init(&host);
    gladLoadGLContext(&gl, squall_headless_load);
    ((void (*)(GLDEBUGPROC, const void *))squall_headless_load("glDebugMessageCallback"))(hear_driver, NULL);
    gl.Enable(DEBUG_OUTPUT);
    gl.Enable(DEBUG_SYNCHRONOUS);
    return 0;
}

static int count_objects(void)
{
    GLuint newest = 0;
    gl.GenTextures(1, &newest);
    assert_true(newest < HIGHEST_NAME);
    int count = 0;
    gl.UseProgram(0);
    for (GLuint name = 1; name < HIGHEST_NAME; name++)
        count += gl.IsTexture(name) + gl.IsBuffer(name) + gl.IsFramebuffer(name) + gl.IsVertexArray(name) +
                 gl.IsProgram(name) + gl.IsShader(name) + gl.IsQuery(name) + gl.IsRenderbuffer(name) +
                 gl.IsSampler(name);
    return count;
}

typedef struct drawn_zone {
    squall_renderer *renderer;
    squall_world *world;
    squall_scene *scene;
} drawn_zone;

static squall_renderer *make_renderer(void)
{
    return host_renderer(&host, load_strictly);
}

static drawn_zone enter(squall_renderer *renderer, const char *name, const char *text)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone = name;
    desc.zone_text = text;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_error error;
    drawn_zone zone = {renderer, squall_world_create(&desc, &error), NULL};
    zone.scene = zone.world ? squall_scene_create(zone.world, &error) : NULL;
    if (!zone.scene || squall_renderer_set_scene(renderer, zone.scene, &error))
        fail_msg("%s", error.message);
    return zone;
}

static void leave(drawn_zone zone)
{
    assert_int_equal(squall_renderer_set_scene(zone.renderer, NULL, NULL), SQUALL_OK);
    squall_scene_destroy(zone.scene);
    squall_world_destroy(zone.world);
}

static test_picture draw(drawn_zone zone, squall_quality quality, const char *what)
{
    test_picture picture = new_picture(48, 27);
    squall_shot shot = {.width = picture.width, .height = picture.height, .quality = quality};
    squall_error error;
    draw_count = 0;
    if (squall_shot_draw(&shot, zone.renderer, squall_world_frame(zone.world), picture.pixels, &error))
        fail_msg("%s: %s", what, error.message);
    if (complaint[0] || host.log[0] || gl.GetError())
        fail_msg("%s at quality %d: %s%s", what, (int)quality, complaint, host.log);
    assert_true(draw_count > 0);
    return picture;
}

static const char pond[] = "{water: {position: [0, 0.5, 0], size: [40, 40]}, start: {position: [0, 1.7, 25]},"
                           "scenery: {shape: box, position: [0, 1, 15]}, lights: {position: [2, 3, 18]}}";

static void draw_every_weather(squall_renderer *renderer, squall_quality quality)
{
    drawn_zone zone = enter(renderer, NULL, pond);
    squall_world_set_paused(zone.world, true);
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++) {
        char name[64];
        squall_path_stem(name, sizeof name, file->path);
        if (strncmp(file->path, "weather/", strlen("weather/")) != 0)
            continue;
        assert_int_equal(squall_world_set_weather(zone.world, name, 0), SQUALL_OK);
        for (int half = 0; half < 2; half++) {
            assert_int_equal(squall_world_skip_hours(zone.world, 12), SQUALL_OK);
            draw(zone, quality, name);
        }
    }
    squall_world_move_camera(zone.world, (squall_point){0, 0.2, 0}, 0, 30);
    draw(zone, quality, "under water");
    leave(zone);
}

static void no_shipped_zone_weather_or_quality_draws_a_complaint_or_leaves_anything_behind(void **state)
{
    (void)state;
    squall_host plain = squall_host_default();
    squall_arena arena = {.host = &plain};
    squall_paths zones = squall_disk_list(&arena, source_path("zones"), "yaml");
    assert_true(zones.count > 0);
    squall_renderer *renderer = make_renderer();
    for (size_t i = 0; i < zones.count; i++) {
        drawn_zone zone = enter(renderer, zones.items[i], NULL);
        for (squall_quality quality = 0; quality <= SQUALL_QUALITY_HIGH; quality++)
            draw(zone, quality, zones.items[i]);
        leave(zone);
    }
    for (squall_quality quality = 0; quality <= SQUALL_QUALITY_HIGH; quality++)
        draw_every_weather(renderer, quality);

    int objects = count_objects();
    size_t blocks = host.live_blocks;
    draw_every_weather(renderer, SQUALL_QUALITY_HIGH);
    assert_int_equal(count_objects(), objects);
    assert_int_equal(host.live_blocks, blocks);
    squall_renderer_destroy(renderer);
    assert_int_equal(count_objects(), 0);
    assert_int_equal(host.live_blocks, 0);
    squall_arena_free(&arena);
}

static squall_renderer *soaked_renderer;

static void draw_soak(const squall_frame *frame)
{
    static int step;
    unsigned char pixels[48 * 27 * 3];
    squall_shot shot = {.width = 48 - step++ / 50 % 3, .height = 27};
    squall_error error;
    if (squall_shot_draw(&shot, soaked_renderer, frame, pixels, &error))
        fail_msg("%s", error.message);
}

static void random_calls_draw_no_complaint_and_leave_no_object_behind(void **state)
{
    (void)state;
    soaked_renderer = make_renderer();
    int objects[2];
    for (int round = 0; round < 2; round++) {
        squall_buffer history = soak_for(3, 300, draw_soak);
        squall_buffer_free(&history);
        objects[round] = count_objects();
    }
    assert_string_equal(complaint, "");
    assert_true(objects[0] > 0);
    assert_int_equal(objects[1], objects[0]);
    squall_renderer_destroy(soaked_renderer);
    assert_int_equal(count_objects(), 0);
}

static void a_picture_is_the_same_whatever_new_textures_hold(void **state)
{
    (void)state;
    test_picture pictures[2];
    really_draws = true;
    for (int i = 0; i < 2; i++) {
        spoils_new_textures = i;
        drawn_zone zone = enter(make_renderer(), NULL, pond);
        assert_int_equal(squall_world_set_weather(zone.world, "rain", 0), SQUALL_OK);
        pictures[i] = draw(zone, SQUALL_QUALITY_MEDIUM, "rain");
        leave(zone);
        squall_renderer_destroy(zone.renderer);
    }
    assert_true(mean_brightness(pictures[0], WHOLE_PICTURE) > 0.1);
    assert_near(mean_difference(pictures[0], pictures[1], WHOLE_PICTURE), 0, 0);
}

static void a_graphics_card_gets_shaders_that_draw_the_same(void **state)
{
    (void)state;
    static const char *const weathers[] = {"clear", "rain"};
    test_picture pictures[2][2][2];
    for (int card = 0; card < 2; card++) {
        claims_a_card = card;
        squall_renderer *renderer = make_renderer();
        assert_int_equal(squall_renderer_is_software(renderer), !card);
        really_draws = false;
        for (squall_quality quality = 0; card && quality <= SQUALL_QUALITY_HIGH; quality++)
            draw_every_weather(renderer, quality);
        squall_renderer_destroy(renderer);

        really_draws = true;
        drawn_zone zone = enter(make_renderer(), NULL, pond);
        for (int i = 0; i < 2; i++) {
            assert_int_equal(squall_world_set_weather(zone.world, weathers[i], 0), SQUALL_OK);
            pictures[card][i][0] = draw(zone, SQUALL_QUALITY_LOW, weathers[i]);
            pictures[card][i][1] = draw(zone, SQUALL_QUALITY_MEDIUM, weathers[i]);
        }
        leave(zone);
        squall_renderer_destroy(zone.renderer);
    }
    for (int i = 0; i < 4; i++) {
        assert_true(mean_brightness(pictures[1][i / 2][i % 2], WHOLE_PICTURE) > 0.1);
        assert_near(mean_difference(pictures[0][i / 2][i % 2], pictures[1][i / 2][i % 2], WHOLE_PICTURE), 0,
                    2e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shipped_zone_weather_or_quality_draws_a_complaint_or_leaves_anything_behind),
        WORLD_TEST(random_calls_draw_no_complaint_and_leave_no_object_behind),
        cmocka_unit_test(a_picture_is_the_same_whatever_new_textures_hold),
        cmocka_unit_test(a_graphics_card_gets_shaders_that_draw_the_same),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
