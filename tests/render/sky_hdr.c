/* HDR skies: how they show, and how they light the scene. */
#include "base/text.h"
#include "image/exr.h"
#include "image/panorama.h"
#include "support/shots.h"

enum { WIDTH = 256, HEIGHT = 128, SIDE = 16 };

static const squall_color WEST = {0.1F, 0.2F, 0.4F}, EAST = {3, 1, 0.5F};

/* Its sun, of this strength, is in the north at 45 degrees. */
static test_zone open_sky(const char *name, float sun, const char *rest, const char *time)
{
    static squall_color pixels[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i / WIDTH][i % WIDTH] = i % WIDTH < WIDTH / 2 ? WEST : EAST;
    pixels[HEIGHT / 4][WIDTH / 2].g +=
        sun * SQUALL_PI / squall_panorama_row(WIDTH, HEIGHT, HEIGHT / 4).solid_angle;
    squall_host host = squall_host_default();
    squall_bytes file;
    assert_int_equal(squall_exr_encode(&host, WIDTH, HEIGHT, &pixels[0][0].r, &file, NULL), SQUALL_OK);
    scratch_bytes(name, file.data, file.size);
    squall_free(&host, file.data);
    char text[512];
    squall_format(text, sizeof text, "sky: {day: %s}\nterrain: {color: white}\n%s", name, rest);
    test_zone zone = open_zone(text, time, "none");
    zone.shot =
        (squall_shot){SIDE, SIDE, SQUALL_QUALITY_LOW, .field_of_view = 1, .output = SQUALL_OUTPUT_LINEAR};
    return zone;
}

static squall_color look(const test_zone *zone, squall_point from, float heading, float pitch)
{
    squall_color pixels[SIDE][SIDE];
    assert_int_equal(squall_world_move_camera(zone->world, from, heading, pitch), SQUALL_OK);
    assert_int_equal(squall_shot_capture_floats(&zone->shot, zone->renderer, squall_world_frame(zone->world),
                                                &pixels[0][0].r, NULL),
                     SQUALL_OK);
    return pixels[SIDE / 2][SIDE / 2];
}

static const squall_point EYE = {0, 2, 0};

static void it_shows_unclipped_and_far_ground_fades_into_it(void **state)
{
    (void)state;
    test_zone zone = open_sky("halves.exr", 0, "suns: []\nfog: {far: 100}", "12:00");
    for (int pitch = -1; pitch < 80; pitch += pitch < 3 ? 2 : 30) {
        squall_color east = look(&zone, EYE, 90, (float)pitch), west = look(&zone, EYE, 270, (float)pitch);
        assert_near(east.r, EAST.r, 0.02 * EAST.r);
        assert_near(west.b, WEST.b, 0.02 * WEST.b);
        assert_near(west.r, WEST.r, 0.02 * WEST.r);
    }
    close_zone(&zone);
}

static void it_lights_the_ground_and_the_walls_that_face_its_bright_side(void **state)
{
    (void)state;
    test_zone zone = open_sky("halves.exr", 0,
                              "suns: []\nscenery: [{position: [0, 2, -20], size: 4, color: white}]", "12:00");
    squall_color ground = look(&zone, EYE, 0, -89);
    assert_near(ground.r / ((EAST.r + WEST.r) / 2), 1, 0.2);
    assert_near(ground.b / ((EAST.b + WEST.b) / 2), 1, 0.2);
    assert_true(look(&zone, (squall_point){9, 2, -20}, 270, 0).r >
                2 * look(&zone, (squall_point){-9, 2, -20}, 90, 0).r);
    close_zone(&zone);
}

static void its_sun_casts_shadows_in_place_of_the_zones_until_night(void **state)
{
    (void)state;
    static const char roof[] = "scenery: [{position: [0, 6, -6], size: [4, 0.2, 4]}]";
    test_zone zone = open_sky("sunny.exr", 4, roof, "12:00");
    float shaded = look(&zone, EYE, 0, -89).g, open = look(&zone, (squall_point){9, 2, 0}, 0, -89).g;
    assert_near(open - shaded, 4 * sqrt(0.5), 0.5);
    const squall_sun *own = squall_world_frame(zone.world)->suns[0];
    assert_between(look(&zone, (squall_point){9, 2, 0}, own->azimuth, own->elevation).g, 0, EAST.g * 1.02);
    close_zone(&zone);

    zone = open_sky("sunny.exr", 4, roof, "00:00");
    const squall_frame *frame = squall_world_frame(zone.world);
    assert_ptr_equal(squall_gl_relight(squall_renderer_gl(zone.renderer), frame), frame);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_unclipped_and_far_ground_fades_into_it),
        cmocka_unit_test(it_lights_the_ground_and_the_walls_that_face_its_bright_side),
        cmocka_unit_test(its_sun_casts_shadows_in_place_of_the_zones_until_night),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
