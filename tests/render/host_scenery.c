/* The short way to embed: weather on scenery that knows nothing of Squall, the snippet's lighting, views from
 * matrices, and the mistakes that are said aloud. */
#include "support/host_gl.h"
#include "support/worlds.h"

#include <cglm/cam.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 64 };

/* The eye is 2 m up, and looks north over grey ground. A wall 8 m off leans over the left of the view. */
static const test_region NEAR_GROUND = {0.55F, 0.85F, 0.95F, 1}, FAR_GROUND = {0.6F, 0.51F, 1, 0.53F};
static const test_region WALL = {0, 0.3F, 0.15F, 0.6F}, LOW_SKY = {0.6F, 0.46F, 1, 0.48F};
static const test_region GROUND = {0.5F, 0.55F, 1, 1};
static const char *const VERTEX_SHADER =
    "uniform mat4 clip; out vec3 position, normal;\n"
    "const vec3 corners[6] = vec3[6](vec3(-3000, -2, -3000), vec3(3000, -2, -3000), vec3(0, -2, 100),\n"
    "    vec3(-20, -2, -8), vec3(-1, -2, -8), vec3(-6, 12, -8));\n"
    "void main() { position = corners[gl_VertexID]; gl_Position = clip * vec4(position, 1);\n"
    "    normal = gl_VertexID < 3 ? vec3(0, 1, 0) : vec3(0, 0, 1); }";

static test_host host;
static squall_gl *gl;
static GLuint plain_program, lit_program;
static host_target screen;

static GLuint program_of(const char *body)
{
    static const char head[] = "#version 330 core\n",
                      inputs[] = "in vec3 position, normal; out vec4 result;\n";
    const GladGLContext *context = host_gl();
    GLuint program = context->CreateProgram();
    const char *texts[2][4] = {{head, VERTEX_SHADER, "", ""}, {head, squall_gl_snippet(), inputs, body}};
    for (int i = 0; i < 2; i++) {
        GLuint shader = context->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        context->ShaderSource(shader, 4, texts[i], NULL);
        context->CompileShader(shader);
        context->AttachShader(program, shader);
    }
    context->LinkProgram(program);
    return program;
}

static int set_up(void **state)
{
    (void)state;
    plain_program = program_of("void main() { result = vec4(0.6, 0.6, 0.6, 0.5); }");
    lit_program =
        program_of("void main() { result = vec4(squall_shade(vec3(0.3), position, normal), 1.0); }");
    test_host_init(&host);
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &host.host;
    desc.load = squall_headless_load;
    return (gl = squall_gl_create(&desc, NULL)) ? 0 : -1;
}

static int tear_down(void **state)
{
    (void)state;
    squall_gl_destroy(gl);
    return host.live_blocks ? -1 : 0;
}

static squall_world *world_in(const char *weather, const char *more)
{
    return open_blind_world("weather: %s\n%s", weather, more);
}

static squall_view usual_view(void)
{
    mat4 matrix, projection;
    glm_look((vec3){0, 2, 0}, (vec3){0, 0, -1}, GLM_YUP, matrix);
    glm_perspective(glm_rad(60), (float)WIDTH / HEIGHT, 0.2F, 5000, projection);
    squall_view view = squall_view_default();
    squall_view_set(&view, matrix[0], projection[0], WIDTH, HEIGHT);
    return view;
}

static void draw_scenery(GLuint program, const squall_view *view)
{
    static GLuint no_vertices;
    const GladGLContext *context = host_gl();
    if (!no_vertices)
        context->GenVertexArrays(1, &no_vertices);
    context->Viewport(view->x, view->y, WIDTH, HEIGHT);
    context->ClearColor(0, 0, 0, 1);
    context->ClearDepth(!view->reversed_depth);
    context->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    context->Enable(GL_DEPTH_TEST);
    context->DepthFunc(view->reversed_depth ? GL_GREATER : GL_LESS);
    context->UseProgram(program);
    context->UniformMatrix4fv(context->GetUniformLocation(program, "clip"), 1, GL_FALSE, view->projection);
    context->BindVertexArray(no_vertices);
    context->DrawArrays(GL_TRIANGLES, 0, 6);
}

static test_picture weathered(const squall_frame *frame, squall_view view)
{
    host_target_bind(&screen, WIDTH, HEIGHT, GL_RGBA8);
    draw_scenery(plain_program, &view);
    squall_gl_draw_all(gl, frame, &view);
    assert_int_equal(host_gl()->GetError(), GL_NO_ERROR);
    return read_picture(WIDTH, HEIGHT);
}

static test_picture shaded(const squall_frame *frame)
{
    squall_view view = usual_view();
    host_target_bind(&screen, WIDTH, HEIGHT, GL_RGBA8);
    host_gl()->UseProgram(lit_program);
    squall_gl_bind_snippet(gl, frame, &view, lit_program, SQUALL_GL_SPARE_UNIT);
    draw_scenery(lit_program, &view);
    return read_picture(WIDTH, HEIGHT);
}

static void a_clear_afternoon_leaves_scenery_as_it_was_and_night_darkens_it_unless_it_is_lit(void **state)
{
    (void)state;
    squall_world *world = world_in("clear", "");
    squall_view view = usual_view();
    assert_near(mean_brightness(weathered(squall_world_frame(world), view), WALL), 0.6, 0.02);
    assert_ok(squall_world_set_time(world, "01:00"));
    const squall_frame *night = run_for(world, 20);
    assert_between(mean_brightness(weathered(night, view), WALL), 0.1, 0.4);
    view.scenery_is_lit = true;
    assert_near(mean_brightness(weathered(night, view), WALL), 0.6, 0.01);
    assert_string_equal(host.log, "");
}

static void far_scenery_fades_into_the_sky(void **state)
{
    (void)state;
    squall_world *world = world_in("clear", "fog: {near: 10, far: 40}");
    test_picture picture = weathered(squall_world_frame(world), usual_view());
    assert_near(mean_brightness(picture, FAR_GROUND), mean_brightness(picture, LOW_SKY), 0.03);
    assert_true(mean_brightness(picture, FAR_GROUND) > 0.7F);
    assert_near(mean_brightness(picture, NEAR_GROUND), 0.6, 0.02);
}

static void a_cloud_shades_the_ground_under_it(void **state)
{
    (void)state;
    squall_world *world = world_in("{start: clear, cells: {weather: storm, radius: 9000}}", "");
    squall_frame frame = *squall_world_frame(world);
    squall_view view = usual_view();
    view.scenery_is_lit = true;
    assert_true(frame.suns[0]->light.g > 0.5F);
    assert_between(mean_brightness(weathered(&frame, view), WALL), 0.2, 0.45);
}

static void snow_and_wet_lie_on_open_ground_but_not_on_walls_or_under_cover(void **state)
{
    (void)state;
    squall_world *world = world_in("clear", "");
    for (int covered = 0; covered < 2; covered++) {
        squall_frame dry = *squall_world_frame(world);
        dry.field = NULL;
        squall_frame wet = dry, snowy = dry;
        wet.wetness = 0.5F;
        snowy.snow_cover = 1;
        float usual = mean_brightness(weathered(&dry, usual_view()), NEAR_GROUND);
        test_picture white = weathered(&snowy, usual_view());
        float whitened = mean_brightness(white, NEAR_GROUND) - usual;
        float darkened = usual - mean_brightness(weathered(&wet, usual_view()), NEAR_GROUND);
        assert_between(whitened, covered ? -0.02 : 0.2, covered ? 0.02 : 1);
        assert_between(darkened, covered ? -0.02 : 0.05, covered ? 0.02 : 1);
        assert_near(mean_brightness(white, WALL), usual, 0.02);
        assert_ok(squall_world_add_catch_plane(world, (squall_point){0, 20, 0}, 14, 14, NULL));
    }
}

static void lamps_and_lightning_light_both_kinds_of_scenery(void **state)
{
    (void)state;
    squall_frame frame = *squall_world_frame(world_in("clear", "clock: {time: '01:00'}"));
    const test_picture dark[] = {weathered(&frame, usual_view()), shaded(&frame)};
    frame.flash = 1;
    const test_picture flashed[] = {weathered(&frame, usual_view()), shaded(&frame)};
    /* More lamps than the snippet takes, with the one that matters last. */
    const squall_light distant = {{0, 1, -500}, {0, 1, 0}, .range = 10},
                       red = {{1.5, 1, -4}, {1, 0, 0}, .range = 4};
    const squall_light *lights[20];
    for (frame.light_count = 0; frame.light_count < SQUALL_COUNT(lights); frame.light_count++)
        lights[frame.light_count] = frame.light_count + 1 < SQUALL_COUNT(lights) ? &distant : &red;
    frame.lights = lights;
    frame.flash = 0;
    const test_picture lamplit[] = {weathered(&frame, usual_view()), shaded(&frame)};
    for (int i = 0; i < 2; i++) {
        assert_true(mean_brightness(flashed[i], GROUND) > mean_brightness(dark[i], GROUND) + 0.1F);
        assert_true(mean_color(lamplit[i], NEAR_GROUND).r > mean_color(dark[i], NEAR_GROUND).r + 0.1F);
        assert_between(mean_difference(lamplit[i], dark[i], WALL), 0, 0.005);
    }
}

static void the_snippet_lights_what_faces_the_sun(void **state)
{
    (void)state;
    squall_frame frame = *squall_world_frame(world_in("clear", ""));
    squall_sun sun = *frame.suns[0];
    frame.suns = (const squall_sun *[]){&sun};
    frame.sun_count = 1;
    sun.direction = squall_direction(180, 30);
    test_picture from_behind = shaded(&frame);
    sun.direction = squall_direction(70, 30);
    test_picture from_ahead = shaded(&frame);
    assert_true(mean_brightness(from_behind, WALL) > mean_brightness(from_ahead, WALL) + 0.15F);
    assert_near(mean_brightness(from_behind, NEAR_GROUND), mean_brightness(from_ahead, NEAR_GROUND), 0.01);
}

typedef struct framebuffer_kind {
    GLenum color, depth;
    int samples, corner;
} framebuffer_kind;

/* Returns the renderbuffers' framebuffer, which the caller deletes. */
static GLuint bind_framebuffer(framebuffer_kind kind)
{
    static GLuint buffers[2];
    const GladGLContext *context = host_gl();
    GLuint framebuffer = 0;
    context->GenFramebuffers(1, &framebuffer);
    context->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    context->DeleteRenderbuffers(2, buffers);
    context->GenRenderbuffers(2, buffers);
    for (int i = 0; i < (kind.depth ? 2 : 1); i++) {
        context->BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        context->RenderbufferStorageMultisample(GL_RENDERBUFFER, kind.samples, i ? kind.depth : kind.color,
                                                kind.corner + WIDTH, kind.corner + HEIGHT);
        context->FramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                         GL_RENDERBUFFER, buffers[i]);
    }
    return framebuffer;
}

static void any_framebuffer_and_either_direction_of_depth_give_the_same_picture(void **state)
{
    (void)state;
    const GladGLContext *context = host_gl();
    const squall_frame *frame = squall_world_frame(world_in("snow", ""));
    test_picture wanted = weathered(frame, usual_view());
    const framebuffer_kind kinds[] = {{GL_RGB8, .depth = GL_DEPTH24_STENCIL8},
                                      {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24, .corner = 8},
                                      {GL_RGBA8, GL_DEPTH32F_STENCIL8, 4, 8}};
    for (const framebuffer_kind *kind = kinds; kind < kinds + SQUALL_COUNT(kinds); kind++) {
        squall_view view = usual_view();
        view.x = view.y = kind->corner;
        GLuint framebuffer = bind_framebuffer(*kind);
        draw_scenery(plain_program, &view);
        squall_gl_draw_all(gl, frame, &view);
        host_target_bind(&screen, WIDTH, HEIGHT, GL_RGBA8);
        context->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        context->BlitFramebuffer(view.x, view.y, view.x + WIDTH, view.y + HEIGHT, 0, 0, WIDTH, HEIGHT,
                                 GL_COLOR_BUFFER_BIT, GL_NEAREST);
        context->DeleteFramebuffers(1, &framebuffer);
        context->BindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
        assert_between(mean_difference(wanted, read_picture(WIDTH, HEIGHT), WHOLE_PICTURE), 0, 0.006);
    }
    squall_view reversed = usual_view();
    reversed.projection[10] *= -1;
    reversed.projection[14] *= -1;
    squall_view_set(&reversed, reversed.view, reversed.projection, WIDTH, HEIGHT);
    assert_true(reversed.reversed_depth);
    assert_between(mean_difference(wanted, weathered(frame, reversed), WHOLE_PICTURE), 0, 0.003);
    assert_string_equal(host.log, "");
}

static void the_pass_leaves_the_hosts_state_and_alpha_alone(void **state)
{
    (void)state;
    const squall_frame *frame = squall_world_frame(world_in("rain", ""));
    squall_view view = usual_view();
    host_target_bind(&screen, WIDTH, HEIGHT, GL_RGBA8);
    draw_scenery(plain_program, &view);
    host_make_state_unusual();
    squall_gl_draw_on_scenery(gl, frame, &view);
    host_check_state_and_tidy();
    unsigned char pixel[4];
    host_gl()->BindFramebuffer(GL_FRAMEBUFFER, screen.framebuffer);
    host_gl()->ReadPixels(WIDTH / 2, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_true(pixel[1] < 140);
    assert_near(pixel[3], 127.5, 1);
}

static void a_view_that_states_no_quality_is_low_on_a_software_renderer(void **state)
{
    (void)state;
    if (!strstr((const char *)host_gl()->GetString(GL_RENDERER), "llvmpipe"))
        skip();
    const squall_frame *frame = squall_world_frame(world_in("snow", ""));
    squall_view low = usual_view();
    low.quality = SQUALL_QUALITY_LOW;
    assert_int_equal(squall_gl_quality(gl), SQUALL_QUALITY_LOW);
    assert_true(mean_difference(weathered(frame, usual_view()), weathered(frame, low), WHOLE_PICTURE) == 0);
}

static void a_camera_follows_a_view(void **state)
{
    (void)state;
    squall_world *world = world_in("clear", "");
    const float aims[][2] = {{0, 0}, {75, 30}, {250, -60}, {130, 90}, {310, -90}};
    for (size_t i = 0; i < SQUALL_COUNT(aims); i++) {
        squall_vec3 ahead = squall_direction(aims[i][0], aims[i][1]),
                    up = squall_direction(aims[i][0], aims[i][1] + 90);
        mat4 matrix;
        glm_look((vec3){30, 4, -50}, (vec3){ahead.x, ahead.y, ahead.z}, (vec3){up.x, up.y, up.z}, matrix);
        squall_view view = usual_view();
        squall_view_set(&view, matrix[0], view.projection, WIDTH, HEIGHT);
        assert_ok(squall_camera_follow_view(world, 0, &view));
        squall_camera camera = squall_world_frame(world)->camera;
        assert_near(squall_vec3_length(squall_point_from(camera.position, (squall_point){30, 4, -50})), 0,
                    1e-3);
        assert_near(remainder(camera.heading - aims[i][0], 360), 0, 0.01);
        assert_near(camera.pitch, aims[i][1], 0.01);
    }
}

static void transpose(float matrix[16])
{
    mat4 copy;
    memcpy(copy, matrix, sizeof copy);
    glm_mat4_transpose(copy);
    memcpy(matrix, copy, sizeof copy);
}

static void wrong_matrices_are_named(void **state)
{
    (void)state;
    const squall_view good = usual_view();
    squall_view wrong[] = {good, good, good, good, good, good};
    transpose(wrong[0].projection);
    transpose(wrong[1].view);
    squall_view_set(&wrong[2], good.projection, good.view, WIDTH, HEIGHT);
    memset(wrong[3].projection, 0, sizeof good.projection);
    wrong[4].view[5] = NAN;
    wrong[5].struct_size = 0;
    const char *causes[] = {"projection is row-major",
                            "view matrix is row-major",
                            "changed places",
                            "perspective",
                            "no rotation",
                            "struct_size"};
    for (size_t i = 0; i < SQUALL_COUNT(wrong); i++) {
        squall_error error;
        assert_int_equal(squall_view_check(&wrong[i], &error), SQUALL_BAD_VALUE);
        assert_contains(error.message, causes[i]);
    }
}

static void expect_said_once(const char *words)
{
    assert_contains(host.log, words);
    assert_null(strstr(strstr(host.log, words) + 1, words));
    host.log[0] = '\0';
}

static void each_mistake_is_said_once(void **state)
{
    (void)state;
    const GladGLContext *context = host_gl();
    const squall_frame *frame = squall_world_frame(open_world("weather: rain"));
    const squall_view good = usual_view();
    squall_view views[] = {good, good, good};
    transpose(views[0].projection);
    views[1].reversed_depth = true;
    views[2].eye.x = 500;
    const char *said[] = {"row-major", "`reversed_depth` should be false", "500 m from"};
    for (size_t i = 0; i < 2 * SQUALL_COUNT(views); i++) {
        squall_gl_draw_sky(gl, frame, &views[i / 2]);
        if (i % 2)
            expect_said_once(said[i / 2]);
    }

    GLuint textured =
        program_of("uniform sampler2D texture0;\n"
                   "void main() { result = texture(texture0, normal.xy) * squall_cloud_shadow(position); }");
    context->UseProgram(textured);
    squall_gl_bind_snippet(gl, frame, &good, lit_program, SQUALL_GL_SPARE_UNIT);
    expect_said_once("is not in use");
    squall_gl_bind_snippet(gl, frame, &good, textured, -1);
    expect_said_once("not -1");
    squall_gl_bind_snippet(gl, frame, &good, textured, 0);
    squall_gl_draw_sky(gl, frame, &good);
    assert_null(strstr(host.log, "taken"));
    expect_said_once("`texture0`");
    squall_gl_bind_snippet(gl, frame, &good, textured, 0);
    context->ActiveTexture(GL_TEXTURE0);
    context->BindTexture(GL_TEXTURE_2D, 0);
    squall_gl_draw_sky(gl, frame, &good);
    expect_said_once("unit 0");

    GLuint without_depth = bind_framebuffer((framebuffer_kind){.color = GL_RGBA8});
    for (int i = 0; i < 2; i++)
        squall_gl_draw_on_scenery(gl, frame, &good);
    expect_said_once("`depth_texture`");
    context->DeleteFramebuffers(1, &without_depth);
    assert_int_equal(context->GetError(), GL_NO_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_clear_afternoon_leaves_scenery_as_it_was_and_night_darkens_it_unless_it_is_lit),
        WORLD_TEST(far_scenery_fades_into_the_sky),
        WORLD_TEST(a_cloud_shades_the_ground_under_it),
        WORLD_TEST(snow_and_wet_lie_on_open_ground_but_not_on_walls_or_under_cover),
        WORLD_TEST(lamps_and_lightning_light_both_kinds_of_scenery),
        WORLD_TEST(the_snippet_lights_what_faces_the_sun),
        WORLD_TEST(any_framebuffer_and_either_direction_of_depth_give_the_same_picture),
        WORLD_TEST(the_pass_leaves_the_hosts_state_and_alpha_alone),
        WORLD_TEST(a_view_that_states_no_quality_is_low_on_a_software_renderer),
        WORLD_TEST(a_camera_follows_a_view),
        WORLD_TEST(wrong_matrices_are_named),
        WORLD_TEST(each_mistake_is_said_once),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
