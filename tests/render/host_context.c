/* The OpenGL library as a guest in someone else's context. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "support/sky_rig.h"

#include <string.h>

/* Tables, noise, a picture, stars, a flare and a wall: something of everything. */
static sky_rig *busy_night(void **state)
{
    static const squall_flare_element glow = {.size = 0.5F, .offset = 1, .color = {0.2F, 0.2F, 0.2F}};
    static const squall_flare_element *const elements[] = {&glow};
    sky_rig *rig = sky_rig_reset(state);
    sky_rig_set_sun(rig, 180, -30);
    sky_rig_place(&rig->moon, 15, 32);
    rig->moon.picture = (squall_media){"moon", source_path("assets/textures/moon.png")};
    rig->moon.flare = 1;
    rig->moon.flare_elements = elements;
    rig->moon.flare_element_count = 1;
    rig->frame.sky.clouds = 0.4F;
    rig->pitch = 15;
    rig->ground = true;
    rig->wall_metres = 20;
    rig->wall_edge = 0.25F;
    return rig;
}

static squall_gl *create(const test_host *host, squall_error *error)
{
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &host->host;
    desc.load = squall_headless_load;
    return squall_gl_create(&desc, error);
}

static void renew(sky_rig *rig)
{
    squall_gl_destroy(rig->gl);
    rig->gl = create(&rig->host, NULL);
}

static void unusual_state_is_unchanged_and_gives_the_same_pixels(void **state)
{
    sky_rig *rig = busy_night(state);
    test_picture usual = sky_rig_draw(rig);
    /* A new object, so that its tables and uploads are made under that state too. */
    renew(rig);
    host_make_state_unusual();
    squall_gl_draw_sky(rig->gl, &rig->frame, &rig->view);
    host_check_state_and_tidy();
    rig->before_squall = host_make_state_unusual;
    rig->after_squall = host_check_state_and_tidy;
    assert_true(mean_difference(usual, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
    assert_string_equal(rig->host.log, "");
}

static void every_depth_convention_gives_the_same_picture(void **state)
{
    sky_rig *rig = busy_night(state);
    test_picture forward = sky_rig_draw(rig);
    for (int convention = 7; convention >= 0; convention--) {
        rig->view.reversed_depth = convention & 1;
        rig->view.zero_to_one = convention & 2;
        rig->infinite_far = convention & 4;
        host_set_clip_control(&rig->view);
        assert_between(mean_difference(forward, sky_rig_draw(rig), WHOLE_PICTURE), 0, 0.001);
    }
}

static void srgb_output_is_linear_output_exposed_and_toned(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->frame.sky.day = 0;
    rig->view.output = SQUALL_OUTPUT_LINEAR;
    rig->frame.fog.color = (squall_color){0.02F, 0.18F, 5};
    sky_rig_draw(rig);
    squall_color linear = sky_rig_light(rig, WHOLE_PICTURE);
    assert_near(linear.r, 0.02, 0.0001);
    assert_near(linear.b, 5, 0.01);

    rig->view.output = SQUALL_OUTPUT_SRGB;
    rig->frame.fog.color.b = 1.2F;
    squall_color shown = mean_color(sky_rig_draw(rig), WHOLE_PICTURE);
    assert_near(shown.r, squall_srgb_from_linear(0.02F), 0.03);
    assert_near(shown.g, squall_srgb_from_linear(0.18F), 0.03);
    assert_between(shown.b, 0.85, 0.97);
}

static void the_snippet_darkens_a_hosts_ground_as_it_gets_wet(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->ground = true;
    rig->pitch = -90;
    float dry = mean_brightness(sky_rig_draw(rig), WHOLE_PICTURE);
    rig->frame.wetness = 1;
    assert_between(mean_brightness(sky_rig_draw(rig), WHOLE_PICTURE), 0.6 * dry, 0.85 * dry);
}

/* The right half of the picture is shaded by position, and the eye looks down from under the roof. */
static void a_hosts_floor_stays_dry_under_its_cover_wherever_that_moves(void **state)
{
    static const squall_vec3 roof[] = {{-9, 9, -9}, {9, 9, -9}, {0, 9, 9}};
    static const squall_vec3 slope[] = {{-99, -99, -99}, {99, 99, -99}, {0, 0, 99}};
    const test_region right = {0.55F, 0, 1, 1};
    sky_rig *rig = sky_rig_reset(state);
    rig->ground = true;
    rig->pitch = -90;
    float dry = mean_brightness(sky_rig_draw(rig), right);
    rig->frame.snow_cover = 1;
    test_picture snowy = sky_rig_draw(rig);
    assert_true(mean_brightness(snowy, right) > dry + 0.2F);

    squall_world *world = squall_world_create(NULL, NULL);
    squall_cover_id cover;
    assert_int_equal(squall_world_add_cover(world, roof, 1, &cover), SQUALL_OK);
    for (int step = 0; step < 4; step++) {
        squall_point place = {-1000.3 + 37 * step, 0, 500.7 - 70 * step};
        rig->view.eye = (squall_point){place.x, rig->view.eye.y, place.z};
        squall_world_move_camera(world, rig->view.eye, 0, -90);
        for (int away = 0; away <= 30; away += 30) {
            squall_world_move_cover(world, cover, squall_point_add(place, (squall_vec3){0, 0, (float)away}),
                                    NULL);
            rig->frame.shelter = squall_world_frame(world)->shelter;
            assert_near(mean_brightness(sky_rig_draw(rig), right), away ? mean_brightness(snowy, right) : dry,
                        0.03);
        }
    }

    /* Ground that is given as cover does not shelter itself. */
    squall_world_set_roofs(world, (squall_point){0}, slope, 1);
    squall_world_move_camera(world, (squall_point){0}, 0, 0);
    const squall_shelter_map *map = squall_frame_shelter(squall_world_frame(world));
    int middle = SQUALL_SHELTER_SIDE / 2;
    const uint8_t *height = map->texels[(map->first[1] + middle) % SQUALL_SHELTER_SIDE * SQUALL_SHELTER_SIDE +
                                        (map->first[0] + middle) % SQUALL_SHELTER_SIDE]
                                .height;
    assert_between(map->corner.y + SQUALL_SHELTER_STEP * (256 * height[0] + height[1]), -0.3,
                   -SQUALL_SHELTER_SPACING + 0.01);
    squall_world_destroy(world);
}

static void wet_ground_mirrors_the_sky_at_a_glancing_angle_and_snow_whitens_it(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->ground = true;
    const test_region far_ground = {0, 0.55F, 1, 0.6F};
    squall_color dry = mean_color(sky_rig_draw(rig), far_ground);
    rig->frame.wetness = 1;
    assert_true(mean_color(sky_rig_draw(rig), far_ground).b > 1.3 * dry.b);
    rig->frame.wetness = 0;
    rig->frame.snow_cover = 1;
    squall_color snowy = mean_color(sky_rig_draw(rig), far_ground);
    assert_true(snowy.r > 0.8 && snowy.g > 0.8 && snowy.b > 0.8);
}

static void exposure_lifts_the_night_without_making_it_day(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    assert_near(squall_gl_exposure(&rig->frame), 1, 0.1);
    sky_rig_set_sun(rig, 0, -40);
    assert_between(squall_gl_exposure(&rig->frame), 2, 3);
    assert_between(squall_gl_exposure(&(squall_frame){0}), 1, 3);
}

static void a_picture_does_not_depend_on_what_was_drawn_before(void **state)
{
    sky_rig *rig = busy_night(state);
    test_picture first = sky_rig_draw(rig);
    squall_random random = squall_random_stream(1, "history", 0);
    for (int round = 0; round < 6; round++) {
        float nudge = squall_random_between(&random, -1, 1) * (round % 2 ? 0.1F : 20);
        sky_rig_place(&rig->moon, 15 + nudge, 32 + nudge);
        rig->frame.sky.cloud_drift[0] = 100 * nudge;
        rig->frame.fog.mist = fabsf(nudge) / 20;
        rig->view.width = squall_random_int(&random, 1, 200);
        sky_rig_draw(rig);
        assert_true(mean_difference(first, sky_rig_draw(busy_night(state)), WHOLE_PICTURE) == 0);
    }
}

static void a_steady_frame_allocates_nothing(void **state)
{
    sky_rig *rig = busy_night(state);
    sky_rig_draw(rig);
    size_t allocations = rig->host.allocations;
    rig->frame.seconds = rig->frame.sky.cloud_drift[0] = 50;
    sky_rig_draw(rig);
    assert_int_equal(rig->host.allocations, allocations);
}

static void a_missing_picture_is_one_warning_and_the_procedural_sphere(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    test_picture procedural = sky_rig_draw(rig);
    const squall_media broken[] = {{"nowhere", NULL}, {"damaged", scratch_text("damaged.png", "no picture")}};
    for (size_t i = 0; i < SQUALL_COUNT(broken); i++) {
        rig->host.log[0] = '\0';
        rig->frame.sky.day_sphere = (squall_sphere){SQUALL_SPHERE_PICTURE, broken[i]};
        sky_rig_draw(rig);
        assert_true(mean_difference(procedural, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
        assert_contains(rig->host.log, broken[i].name);
        assert_ptr_equal(strchr(rig->host.log, '\n'), strrchr(rig->host.log, '\n'));
    }
}

static void creating_fails_cleanly_with_no_loader_or_no_memory(void **state)
{
    (void)state;
    squall_error error;
    assert_null(squall_gl_create(NULL, &error));
    assert_int_equal(error.status, SQUALL_BAD_VALUE);

    test_host host;
    squall_gl *gl = NULL;
    for (size_t refused = 1; !gl; refused++) {
        test_host_init(&host);
        host.refuse_at = refused;
        gl = create(&host, &error);
        assert_true(gl ? refused > 1 : error.status == SQUALL_NO_MEMORY);
        squall_gl_destroy(gl);
        assert_int_equal(host.live_blocks, 0);
    }
}

static void a_view_with_no_size_or_no_projection_draws_nothing(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    test_picture noon = sky_rig_draw(rig);
    sky_rig_set_sun(rig, 0, -40);
    squall_view empty = rig->view;
    empty.height = 0;
    squall_view flat = rig->view;
    memset(flat.projection, 0, sizeof flat.projection);
    squall_gl_draw_sky(rig->gl, &rig->frame, &empty);
    squall_gl_draw_sky(rig->gl, &rig->frame, &flat);
    assert_int_equal(host_gl()->GetError(), GL_NO_ERROR);
    assert_true(mean_difference(noon, read_picture(noon.width, noon.height), WHOLE_PICTURE) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unusual_state_is_unchanged_and_gives_the_same_pixels),
        cmocka_unit_test(every_depth_convention_gives_the_same_picture),
        cmocka_unit_test(srgb_output_is_linear_output_exposed_and_toned),
        cmocka_unit_test(the_snippet_darkens_a_hosts_ground_as_it_gets_wet),
        cmocka_unit_test(a_hosts_floor_stays_dry_under_its_cover_wherever_that_moves),
        cmocka_unit_test(wet_ground_mirrors_the_sky_at_a_glancing_angle_and_snow_whitens_it),
        cmocka_unit_test(exposure_lifts_the_night_without_making_it_day),
        cmocka_unit_test(a_picture_does_not_depend_on_what_was_drawn_before),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_missing_picture_is_one_warning_and_the_procedural_sphere),
        cmocka_unit_test(creating_fails_cleanly_with_no_loader_or_no_memory),
        cmocka_unit_test(a_view_with_no_size_or_no_projection_draws_nothing),
    };
    return cmocka_run_group_tests(tests, sky_rig_setup, sky_rig_teardown);
}
