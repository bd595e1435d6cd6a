/* OpenGL ES draws what desktop OpenGL does. Mesa's ES is 3.2 with every extension, so it is also seen through
 * functions that make it out to be the barest WebGL 2 that will do. */
#include "support/host_gl.h"
#include "tools/common/shot.h"

#include <EGL/egl.h>
#include <string.h>

static test_host host;
static GladGLContext gl;
static EGLContext desktop, es;
static const char *only_extension = "EXT_color_buffer_half_float";

static void use(EGLContext context)
{
    assert_true(eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    host.log[0] = '\0';
}

static int start(void **state)
{
    (void)state;
    start_gl();
    test_host_init(&host);
    desktop = eglGetCurrentContext();
    assert_true(eglBindAPI(EGL_OPENGL_ES_API));
    es = eglCreateContext(eglGetCurrentDisplay(), NULL, EGL_NO_CONTEXT,
                          (const EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    assert_non_null(es);
    use(es);
    assert_true(gladLoadGLES2Context(&gl, squall_headless_load));
    return 0;
}

static int stop(void **state)
{
    (void)state;
    use(desktop);
    eglDestroyContext(eglGetCurrentDisplay(), es);
    return 0;
}

static const GLubyte *get_bare_string(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 3.0 (WebGL 2.0)" : gl.GetString(name);
}

static const GLubyte *get_bare_extension(GLenum name, GLuint index)
{
    (void)name, (void)index;
    return (const GLubyte *)only_extension;
}

static squall_gl_function load_bare(const char *name)
{
    return strcmp(name, "glGetString") == 0        ? (squall_gl_function)get_bare_string
           : strcmp(name, "glGetStringi") == 0     ? (squall_gl_function)get_bare_extension
           : strcmp(name, "glMapBufferRange") == 0 ? NULL
                                                   : squall_headless_load(name);
}

/* The beam is so high that it is behind the near plane of the sun's shadow map. */
static const char zone[] =
    "terrain: {heightmap: valley_heights, position: [0, -10, 0], size: [400, 64, 400]}\n"
    "start: {position: [0, 3, 30], heading: -20, pitch: -4}\n"
    "water: {position: [-24, -0.7, 8], size: [38, 30]}\n"
    "scenery: [{shape: box, position: [-6, 1, 15], size: 2},\n"
    "          {shape: box, position: [10, 300, 200], size: [20, 2, 800]}]\n"
    "scatter: {mesh: spruce, density: 0.002, area: {radius: 150}, clearings: {radius: 50}}";

static test_picture draw(squall_world *world, const squall_scene *scene,
                         squall_gl_function (*load)(const char *))
{
    squall_renderer *renderer = host_renderer(&host, load);
    test_picture picture = new_picture(160, 90);
    squall_shot shot = {.width = picture.width, .height = picture.height};
    squall_error error;
    if (squall_renderer_set_scene(renderer, scene, &error) ||
        squall_shot_draw(&shot, renderer, squall_world_frame(world), picture.pixels, &error))
        fail_msg("%s", error.message);
    squall_renderer_destroy(renderer);
    return picture;
}

static void a_zone_looks_the_same_and_what_is_missing_is_said_once(void **state)
{
    (void)state;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone_text = zone;
    desc.weather = "clear";
    desc.time = "12:00";
    desc.quality = SQUALL_QUALITY_LOW;
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    squall_scene *scene = world ? squall_scene_create(world, &error) : NULL;
    if (!scene)
        fail_msg("%s", error.message);

    use(desktop);
    test_picture usual = draw(world, scene, NULL);
    save_picture(usual, "desktop");
    use(es);
    test_picture full = draw(world, scene, NULL);
    assert_string_equal(host.log, "");
    assert_between(mean_difference(usual, full, WHOLE_PICTURE), 0, 0.0005);

    test_picture bare = draw(world, scene, load_bare);
    save_picture(bare, "bare");
    assert_between(mean_difference(usual, bare, WHOLE_PICTURE), 0, 0.002);
    const char *said = strstr(host.log, "OES_texture_float_linear");
    assert_true(said && !strstr(said, "going on without"));
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    assert_int_equal(host.live_blocks, 0);
}

static squall_gl *create_bare(squall_error *error)
{
    use(es);
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &host.host;
    desc.load = load_bare;
    return squall_gl_create(&desc, error);
}

static void only_the_first_of_a_hosts_colour_buffers_is_drawn_into(void **state)
{
    (void)state;
    squall_gl *sky = create_bare(NULL);
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    GLuint framebuffer = 0, buffers[2];
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.GenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        gl.BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, buffers[i]);
    }
    gl.DrawBuffers(2, attachments);
    gl.ClearColor(1, 0, 0, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.ColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);

    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = "{}";
    desc.time = "12:00";
    squall_world *world = squall_world_create(&desc, NULL);
    const squall_frame *frame = squall_world_frame(world);
    squall_view view = squall_shot_view(&(squall_shot){.width = 1, .height = 1}, &frame->camera);
    squall_gl_draw_sky(sky, frame, &view);

    for (int i = 0; i < 2; i++) {
        unsigned char rgba[4];
        gl.ReadBuffer(attachments[i]);
        gl.ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
        assert_int_equal(rgba[2] > 100, i == 0);
    }
    GLint second = 0;
    GLboolean mask[4];
    gl.GetIntegerv(GL_DRAW_BUFFER1, &second);
    gl.GetBooleanv(GL_COLOR_WRITEMASK, mask);
    assert_true(second == GL_COLOR_ATTACHMENT1 && mask[0] && !mask[1]);
    assert_string_equal(host.log, "");
    squall_world_destroy(world);
    squall_gl_destroy(sky);
}

static void a_hosts_multisampled_scenery_is_fogged_from_its_own_framebuffer(void **state)
{
    (void)state;
    squall_gl *sky = create_bare(NULL);
    GLuint framebuffers[2], buffers[3];
    gl.GenFramebuffers(2, framebuffers);
    gl.GenRenderbuffers(3, buffers);
    for (int i = 0; i < 3; i++) {
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffers[i > 0]);
        gl.BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, i ? 4 : 0, i < 2 ? GL_RGBA8 : GL_DEPTH24_STENCIL8,
                                          8, 4);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, i < 2 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                                   GL_RENDERBUFFER, buffers[i]);
    }
    gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl.ClearColor(1, 0, 0, 1);
    gl.ClearDepthf(0.999F); /* 100 m off. */
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = "fog: {near: 1, far: 50}";
    squall_world *world = squall_world_create(&desc, NULL);
    const squall_frame *frame = squall_world_frame(world);
    squall_view view = squall_shot_view(&(squall_shot){.width = 4, .height = 4}, &frame->camera);
    view.x = 4;
    squall_gl_draw_on_scenery(sky, frame, &view);

    unsigned char row[8][4];
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[0]);
    gl.BlitFramebuffer(0, 0, 8, 4, 0, 0, 8, 4, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffers[0]);
    gl.ReadPixels(0, 1, 8, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
    assert_true(row[3][2] == 0 && row[4][2] > 150);
    assert_string_equal(host.log, "");
    squall_world_destroy(world);
    squall_gl_destroy(sky);
}

static void the_snippet_compiles_after_an_es_version_line(void **state)
{
    (void)state;
    use(es);
    const char *parts[] = {"#version 300 es\n", squall_gl_snippet(),
                           "in vec3 at; out vec3 color; void main() { color = squall_apply_fog(at, at); }"};
    GLuint shader = gl.CreateShader(GL_FRAGMENT_SHADER);
    gl.ShaderSource(shader, 3, parts, NULL);
    gl.CompileShader(shader);
    char message[1024] = "";
    gl.GetShaderInfoLog(shader, sizeof message, NULL, message);
    assert_string_equal(message, "");
}

static void a_context_that_cannot_draw_into_halves_is_refused_by_name(void **state)
{
    (void)state;
    only_extension = "";
    squall_error error;
    assert_null(create_bare(&error));
    assert_int_equal(error.status, SQUALL_UNAVAILABLE);
    assert_contains(error.message, "EXT_color_buffer_half_float");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_looks_the_same_and_what_is_missing_is_said_once),
        cmocka_unit_test(only_the_first_of_a_hosts_colour_buffers_is_drawn_into),
        cmocka_unit_test(a_hosts_multisampled_scenery_is_fogged_from_its_own_framebuffer),
        cmocka_unit_test(the_snippet_compiles_after_an_es_version_line),
        cmocka_unit_test(a_context_that_cannot_draw_into_halves_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
