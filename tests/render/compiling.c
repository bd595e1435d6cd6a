/* Shaders compiled ahead of a picture, and beside the frames. */
#include "support/host_gl.h"
#include "support/shots.h"

#include <string.h>

static const char yard[] = "start: {position: [0, 1.7, 10]}\n"
                           "scenery: {shape: box, position: [0, 1.5, 0], scale: [4, 3, 2], color: red}\n";
static const test_region ON_THE_BOX = {0.48F, 0.48F, 0.52F, 0.52F};
static host_target screen;
static size_t links;
static bool claims_a_card, driver_is_busy;

static void link_program(GLuint program)
{
    links++;
    host_gl()->LinkProgram(program);
}

static const GLubyte *get_string(GLenum name)
{
    return name == GL_RENDERER && claims_a_card ? (const GLubyte *)"A card" : host_gl()->GetString(name);
}

static void get_program(GLuint program, GLenum name, GLint *value)
{
    enum { COMPLETION_STATUS = 0x91B1 };
    host_gl()->GetProgramiv(program, name, value);
    if (name == COMPLETION_STATUS && driver_is_busy)
        *value = GL_FALSE;
}

static squall_gl_function load(const char *name)
{
    return strcmp(name, "glLinkProgram") == 0    ? (squall_gl_function)link_program
           : strcmp(name, "glGetString") == 0    ? (squall_gl_function)get_string
           : strcmp(name, "glGetProgramiv") == 0 ? (squall_gl_function)get_program
                                                 : squall_headless_load(name);
}

/* A renderer that has compiled nothing. */
static squall_renderer *new_renderer(const test_zone *zone)
{
    squall_renderer *renderer = host_renderer(zone->host, load);
    assert_int_equal(squall_renderer_set_scene(renderer, zone->scene, NULL), SQUALL_OK);
    return renderer;
}

static test_picture draw(const test_zone *zone, squall_renderer *renderer, uint64_t history)
{
    squall_shot shot = zone->shot;
    shot.history = history;
    shot.cut = true; /* No picture is blended with the last. */
    squall_error error;
    host_target_bind(&screen, shot.width, shot.height, GL_RGBA8);
    host_gl()->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    if (squall_shot_draw(&shot, renderer, squall_world_frame(zone->world), NULL, &error))
        fail_msg("%s", error.message);
    return read_picture(shot.width, shot.height);
}

static void assert_as_if_it_had_waited(const test_zone *zone, test_picture picture)
{
    assert_between(mean_difference(picture, draw(zone, zone->renderer, 1), WHOLE_PICTURE), 0, 5e-4);
}

static void assert_catches_up(const test_zone *zone, squall_renderer *renderer, squall_gl *helper)
{
    while (squall_gl_compile_next(squall_renderer_gl(renderer), helper))
        continue;
    assert_as_if_it_had_waited(zone, draw(zone, renderer, 1));
}

static void bring(const test_zone *zone, const char *weather)
{
    assert_int_equal(squall_world_set_weather(zone->world, weather, 0), SQUALL_OK);
    assert_int_equal(squall_world_simulate(zone->world, 3), SQUALL_OK);
}

static void a_rehearsal_draws_nothing_and_lists_all_that_the_picture_needs(void **state)
{
    (void)state;
    test_zone zone = open_zone(yard, "12:00", "cloudy");
    squall_renderer *renderer = new_renderer(&zone);
    squall_gl *gl = squall_renderer_gl(renderer);
    squall_gl_set_compiling(gl, SQUALL_COMPILE_REHEARSE);
    links = 0;
    assert_between(mean_brightness(draw(&zone, renderer, 1), WHOLE_PICTURE), 0, 0);
    assert_int_equal(links, 0);
    size_t listed = squall_gl_shaders_left(gl);
    while (squall_gl_compile_next(gl, NULL))
        continue;
    assert_true(listed > 10);
    assert_int_equal(squall_gl_shaders_left(gl), 0);

    squall_gl_set_compiling(gl, SQUALL_COMPILE_AT_ONCE);
    test_picture picture = draw(&zone, renderer, 1);
    assert_int_equal(links, listed);
    assert_as_if_it_had_waited(&zone, picture);
    squall_renderer_destroy(renderer);
    close_zone(&zone);
}

static void a_first_picture_can_do_without_its_smoke_and_then_catches_up(void **state)
{
    (void)state;
    test_zone zone = open_zone("start: {position: [0, 1.7, 10]}\n"
                               "scenery: {shape: box, position: [0, 1.5, 0], scale: [4, 3, 2], color: red}\n"
                               "lights: {position: [-3, 1, 3], range: 4, color: blue}\n"
                               "emitters: {emitter: smoke, position: [3, 0, 5]}\n",
                               "12:00", "cloudy");
    squall_renderer *renderer = new_renderer(&zone), *other = host_renderer(zone.host, NULL);
    squall_gl *gl = squall_renderer_gl(renderer), *helper = squall_renderer_gl(other);
    squall_gl_set_compiling(gl, SQUALL_COMPILE_REHEARSE);
    draw(&zone, renderer, 1);
    while (squall_gl_shaders_needed(gl))
        assert_true(squall_gl_compile_next(gl, helper));
    size_t left = squall_gl_shaders_left(gl);
    assert_true(left >= 3);

    squall_gl_set_compiling(gl, SQUALL_COMPILE_MEANWHILE);
    test_picture first = draw(&zone, renderer, 1), whole = draw(&zone, zone.renderer, 1);
    assert_int_equal(squall_gl_shaders_left(gl), left); /* It waited for none of them. */
    assert_between(mean_difference(first, whole, (test_region){0, 0, 0.6F, 1}), 0, 5e-3);
    assert_between(mean_difference(first, whole, (test_region){0.7F, 0.2F, 0.9F, 0.7F}), 0.01, 1);
    assert_catches_up(&zone, renderer, helper);
    squall_renderer_destroy(other);
    squall_renderer_destroy(renderer);
    close_zone(&zone);
}

static void a_live_view_goes_on_into_new_weather_and_catches_up_with_its_helper(void **state)
{
    (void)state;
    test_zone zone = open_zone(yard, "12:00", "clear");
    squall_renderer *renderer = new_renderer(&zone), *other = host_renderer(zone.host, NULL);
    squall_gl *gl = squall_renderer_gl(renderer), *helper = squall_renderer_gl(other);
    draw(&zone, renderer, 1);
    assert_false(squall_gl_compile_next(gl, helper));
    squall_gl_set_compiling(gl, SQUALL_COMPILE_MEANWHILE);

    bring(&zone, "rain");
    links = 0;
    squall_color box = mean_color(draw(&zone, renderer, 1), ON_THE_BOX);
    assert_int_equal(links, 0);
    assert_true(box.r > 0.15F && box.r > 1.5F * box.g);
    assert_true(squall_gl_shaders_left(gl) > 2);
    assert_catches_up(&zone, renderer, helper);
    squall_renderer_destroy(other);
    squall_renderer_destroy(renderer);
    close_zone(&zone);
}

static void a_driver_that_compiles_in_parallel_needs_no_helper_and_a_pure_picture_still_waits(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: none", "12:00", "clear"); /* A card's filters are slow here. */
    claims_a_card = driver_is_busy = true;
    squall_renderer *renderer = new_renderer(&zone);
    zone.renderer = new_renderer(&zone); /* A card's pictures differ a little. */
    squall_gl *gl = squall_renderer_gl(renderer);
    draw(&zone, renderer, 1);
    squall_gl_set_compiling(gl, SQUALL_COMPILE_MEANWHILE);
    bring(&zone, "rain");
    test_picture meanwhile = draw(&zone, renderer, 1);
    assert_true(squall_gl_shaders_left(gl) > 2);
    assert_between(mean_difference(meanwhile, draw(&zone, renderer, 1), WHOLE_PICTURE), 0, 5e-4);

    test_picture pure = draw(&zone, renderer, 0);
    assert_between(mean_difference(meanwhile, pure, WHOLE_PICTURE), 2e-3, 1);
    assert_as_if_it_had_waited(&zone, pure);

    bring(&zone, "snow");
    draw(&zone, renderer, 1);
    assert_true(squall_gl_shaders_left(gl) > 0);
    driver_is_busy = false;
    assert_as_if_it_had_waited(&zone, draw(&zone, renderer, 1));
    assert_int_equal(squall_gl_shaders_left(gl), 0);
    squall_renderer_destroy(renderer);
    squall_renderer_destroy(zone.renderer);
    close_zone(&zone);
    claims_a_card = false;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rehearsal_draws_nothing_and_lists_all_that_the_picture_needs),
        cmocka_unit_test(a_first_picture_can_do_without_its_smoke_and_then_catches_up),
        cmocka_unit_test(a_live_view_goes_on_into_new_weather_and_catches_up_with_its_helper),
        cmocka_unit_test(a_driver_that_compiles_in_parallel_needs_no_helper_and_a_pure_picture_still_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
