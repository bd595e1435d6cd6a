/* The clear sky, against what physics says of it. */
#include "base/maths.h"
#include "support/sky_rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 256 };

static sky_rig *clear_sky(void **state, float sun_elevation)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->view.output = SQUALL_OUTPUT_LINEAR;
    rig->view.width = rig->view.height = 2;
    rig->field_of_view = 0.5F;
    rig->sun.color = (squall_color){1, 1, 1};
    rig->frame.sun_count = 1;
    sky_rig_set_sun(rig, 0, sun_elevation);
    return rig;
}

static squall_color look(sky_rig *rig, float from_sun, float elevation)
{
    rig->heading = from_sun;
    rig->pitch = elevation;
    sky_rig_draw(rig);
    return sky_rig_light(rig, WHOLE_PICTURE);
}

static float brightness(sky_rig *rig, float from_sun, float elevation)
{
    return squall_color_luminance(look(rig, from_sun, elevation));
}

/* In the CIE's u'v' plane. */
static float color_difference(squall_color a, squall_color b)
{
    float u[2], v[2];
    for (int i = 0; i < 2; i++) {
        squall_color c = i ? b : a;
        float x = 0.4124F * c.r + 0.3576F * c.g + 0.1805F * c.b, y = squall_color_luminance(c);
        float z = 0.0193F * c.r + 0.1192F * c.g + 0.9505F * c.b;
        u[i] = 4 * x / (x + 15 * y + 3 * z);
        v[i] = 9 * y / (x + 15 * y + 3 * z);
    }
    return hypotf(u[0] - u[1], v[0] - v[1]);
}

typedef struct reference_row {
    float sun, elevation, from_sun, red, green, blue;
} reference_row;

static size_t read_reference(reference_row rows[MOST_ROWS])
{
    FILE *file = fopen(sample_path("sky/reference.csv"), "r");
    assert_non_null(file);
    char line[256];
    assert_non_null(fgets(line, sizeof line, file));
    size_t count = 0;
    while (count < MOST_ROWS && fgets(line, sizeof line, file)) {
        float cells[6];
        char *at = line;
        for (size_t i = 0; i < 6; i++, at++)
            cells[i] = strtof(at, &at);
        rows[count++] = (reference_row){cells[0], cells[1], cells[2], cells[3], cells[4], cells[5]};
    }
    fclose(file);
    return count;
}

/* Each sun height is allowed an exposure of its own. */
static void it_matches_spectral_path_tracing(void **state)
{
    reference_row rows[MOST_ROWS];
    const reference_row *end = rows + read_reference(rows);
    assert_true(end > rows);
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        for (const reference_row *row = rows; row < end;) {
            float sun = row->sun, count = 0, stops = 0, squared_stops = 0, squared_shifts = 0;
            sky_rig *rig = clear_sky(state, sun);
            rig->view.quality = quality;
            for (; row < end && row->sun == sun; row++, count++) {
                squall_color expected = {row->red, row->green, row->blue};
                squall_color seen = look(rig, row->from_sun, row->elevation);
                float error = log2f(squall_color_luminance(seen) / squall_color_luminance(expected));
                stops += error;
                squared_stops += error * error;
                squared_shifts += powf(color_difference(seen, expected), 2);
            }
            float stops_off = sqrtf(squared_stops / count - powf(stops / count, 2));
            float color_off = sqrtf(squared_shifts / count);
            print_message("quality %d, sun at %g: %.3f stop, %.4f u'v'\n", (int)quality, sun, stops_off,
                          color_off);
            assert_between(stops_off, 0, 0.15);
            assert_between(color_off, 0, 0.008);
        }
    }
}

static void noon_is_deepest_blue_far_from_the_sun_and_the_horizon(void **state)
{
    sky_rig *rig = clear_sky(state, 60);
    squall_color deep = look(rig, 180, 50), low = look(rig, 180, 3);
    assert_between(deep.b / deep.r, 4, 5.5); /* Rayleigh's law, for 450 against 620 nm and a little beyond. */
    assert_between(low.b / low.r, 1.3, 2.3);
    assert_true(squall_color_luminance(low) > 4 * squall_color_luminance(deep));
    assert_true(brightness(rig, 0, 45) > 1.5F * squall_color_luminance(deep));
    assert_near(brightness(rig, 70, 20) / brightness(rig, -70, 20), 1, 0.01);
}

/* Without ozone it would be a greyish yellow. */
static void the_zenith_is_blue_in_twilight(void **state)
{
    for (int sun = 0; sun >= -10; sun -= 2) {
        squall_color zenith = look(clear_sky(state, (float)sun), 0, 89);
        assert_true(zenith.b > 1.5F * zenith.g && zenith.g > zenith.r);
    }
}

static void the_belt_of_venus_rises_over_the_earths_shadow(void **state)
{
    float last_belt = 0;
    for (int sun = -1; sun >= -3; sun--) {
        sky_rig *rig = clear_sky(state, (float)sun);
        float belt = 0;
        squall_color pinkest = {0, 1, 0};
        for (int degrees = 2; degrees < 30; degrees++) {
            squall_color color = look(rig, 180, (float)degrees);
            if (color.r / color.g > pinkest.r / pinkest.g) {
                pinkest = color;
                belt = (float)degrees;
            }
        }
        squall_color shadow = look(rig, 180, 1);
        assert_true(belt > last_belt && pinkest.r > 1.1F * pinkest.g);
        assert_true(shadow.r < 0.6F * pinkest.r && shadow.b / shadow.r > pinkest.b / pinkest.r);
        last_belt = belt;
    }
}

static void the_sky_only_darkens_as_the_sun_sinks(void **state)
{
    float last = INFINITY;
    for (int sun = 30; sun >= -12; sun -= sun > 6 ? 4 : 1) {
        sky_rig *rig = clear_sky(state, (float)sun);
        float now = brightness(rig, 90, 40);
        assert_between(now, isinf(last) ? 0 : last / 1.5F, last);
        last = now;
    }
}

static void haze_pales_the_sky_and_spreads_a_glow_around_the_sun(void **state)
{
    sky_rig *rig = clear_sky(state, 30);
    float last_blueness = INFINITY, last_glow = 0;
    for (int haze = 0; haze <= 50; haze += 25) {
        rig->frame.extra_haze = (float)haze - 1;
        squall_color away = look(rig, 180, 40);
        float glow = brightness(rig, 0, 45) / squall_color_luminance(away);
        assert_true(away.b / away.r < 0.9F * last_blueness && glow > 1.1F * last_glow);
        last_blueness = away.b / away.r;
        last_glow = glow;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_matches_spectral_path_tracing),
        cmocka_unit_test(noon_is_deepest_blue_far_from_the_sun_and_the_horizon),
        cmocka_unit_test(the_zenith_is_blue_in_twilight),
        cmocka_unit_test(the_belt_of_venus_rises_over_the_earths_shadow),
        cmocka_unit_test(the_sky_only_darkens_as_the_sun_sinks),
        cmocka_unit_test(haze_pales_the_sky_and_spreads_a_glow_around_the_sun),
    };
    return cmocka_run_group_tests(tests, sky_rig_setup, sky_rig_teardown);
}
