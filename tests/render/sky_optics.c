/* Rainbows, halos, coronas and glories, as a host gets them. Each is measured as the light that it adds: what
 * goes when the sun's or moon's `light` is taken away, which the rest of the sky does not read. */
#include "base/maths.h"
#include "support/sky_rig.h"

enum { ROWS = 160 };
static const float VIEW_DEGREES = 20;
static const squall_weather_column SUN_SHOWER = {.precipitation = 1, .precipitation_top = 2000};

static squall_weather_column column;
static squall_weather_field field;
static squall_color added[ROWS]; /* Down the middle of the view. */

static sky_rig *under(void **state, squall_weather_column weather, float sun_elevation)
{
    sky_rig *rig = sky_rig_reset(state);
    sky_rig_set_sun(rig, 180, sun_elevation);
    column = weather;
    field = (squall_weather_field){.columns = &column, .column_count = 1, .zone_sunlight = 1};
    rig->frame.field = &field;
    rig->frame.temperature = 12;
    rig->view.output = SQUALL_OUTPUT_LINEAR;
    rig->view.width = 16;
    rig->view.height = ROWS;
    rig->field_of_view = VIEW_DEGREES;
    return rig;
}

static void look(sky_rig *rig, float heading, float pitch)
{
    rig->heading = heading;
    rig->pitch = pitch;
    const squall_color lights[] = {rig->sun.light, rig->moon.light};
    for (int lit = 0; lit < 2; lit++) {
        rig->sun.light = squall_color_scale(lights[0], (float)lit);
        rig->moon.light = squall_color_scale(lights[1], (float)lit);
        sky_rig_draw(rig);
        for (int row = 0; row < ROWS; row++) {
            test_region line = {0.4F, (float)row / ROWS, 0.6F, (float)(row + 1) / ROWS};
            squall_color light = sky_rig_light(rig, line);
            added[row] = lit ? squall_color_add(light, squall_color_scale(added[row], -1)) : light;
        }
    }
}

/* So many degrees above the middle of the view. */
static squall_color added_at(float degrees)
{
    return added[(int)(ROWS / 2.0F *
                       (1 - tanf(squall_radians(degrees)) / tanf(squall_radians(VIEW_DEGREES / 2))))];
}

static float glow_at(float degrees)
{
    return squall_color_luminance(added_at(degrees));
}

/* Where, between two such angles, a mix of the channels is greatest. */
static float peak_of(squall_color mix, float from, float to)
{
    float best = from, most = -INFINITY;
    for (int step = 0; step <= 100; step++) {
        float degrees = squall_mix(from, to, (float)step / 100);
        squall_color light = squall_color_multiply(added_at(degrees), mix);
        if (light.r + light.g + light.b > most) {
            most = light.r + light.g + light.b;
            best = degrees;
        }
    }
    return best;
}

static const squall_color RED = {1, -1, 0}, BLUE = {-1, 0, 1}, WHITE = {1, 1, 1};

static void a_rainbow_has_red_at_42_and_51_degrees_and_a_dark_band_between(void **state)
{
    for (int sun = 10; sun <= 25; sun += 15) {
        look(under(state, SUN_SHOWER, (float)sun), 0, 46 - (float)sun);
        assert_near(46 + peak_of(RED, -9, 0), 42, 0.4);
        assert_near(46 + peak_of(BLUE, -9, 0), 40.6, 0.6);
        assert_near(46 + peak_of(RED, 0, 9), 51, 0.5);
        assert_near(46 + peak_of(BLUE, 0, 9), 53.2, 0.9);
        float first = glow_at(peak_of(WHITE, -9, 0)), second = glow_at(peak_of(WHITE, 0, 9));
        assert_between(first, 0.05, 0.5);
        assert_between(second / first, 0.1, 0.45);
        assert_true(glow_at(-8) > 0.1F * first && fabsf(glow_at(0)) < 0.01F * first);
    }
}

static float bow_toward(sky_rig *rig, float heading, float pitch)
{
    look(rig, heading, pitch);
    return glow_at(peak_of(WHITE, -9, 9));
}

static void a_rainbow_ends_with_the_rain_or_the_sunlight_and_snow_makes_none(void **state)
{
    sky_rig *rig = under(state, (squall_weather_column){0}, 15);
    squall_weather_cell shower = {2000, -3000, 1500, 1, SUN_SHOWER};
    field.cells = (const squall_weather_cell *[]){&shower};
    field.cell_count = 1;
    assert_true(bow_toward(rig, 36, 9) > 0.05F);
    assert_near(bow_toward(rig, -36, 9), 0, 1e-3);

    rig->wall_metres = 30;
    rig->wall_edge = 1;
    float wall = bow_toward(rig, 36, 9);
    shower.column.snow = 1;
    assert_near(bow_toward(rig, 36, 9), wall, 1e-3);
    rig->wall_metres = 0;
    assert_near(bow_toward(rig, 36, 9), 0, 1e-3);
    shower.column.snow = 0;

    squall_weather_cell cloud = {3500, 0, 3500, 1, {.clouds[SQUALL_CLOUDS_LOW] = {1, 1000, 2000, 0}}};
    shower.column.clouds[SQUALL_CLOUDS_LOW] = cloud.column.clouds[SQUALL_CLOUDS_LOW];
    assert_true(bow_toward(rig, 36, 9) > 0.05F); /* The sun comes in under the shower's own cloud. */
    field.cells = (const squall_weather_cell *[]){&cloud, &shower};
    field.cell_count = 2;
    assert_near(bow_toward(rig, 36, 9), 0, 0.01);
}

static void cirrus_makes_a_halo_with_red_inside_and_a_dog_on_either_side(void **state)
{
    sky_rig *rig =
        under(state, (squall_weather_column){.clouds[SQUALL_CLOUDS_HIGH] = {0.7F, 8000, 8600, 0}}, 15);
    look(rig, 180, 15 + 22);
    float halo = glow_at(peak_of(WHITE, -5, 5));
    assert_near(peak_of(WHITE, -5, 5), 0.3, 0.5);
    assert_true(halo > 0.03F && fabsf(glow_at(-1.5F)) < 1e-3F && peak_of(RED, -5, 5) < peak_of(BLUE, -5, 5));
    for (int side = -1; side <= 1; side += 2) {
        look(rig, 180 + 23.5F * (float)side, 15);
        assert_near(peak_of(WHITE, -9, 9), 0, 0.6);
        assert_true(glow_at(0) > 2 * glow_at(3));
    }
    column.clouds[SQUALL_CLOUDS_HIGH].cover = 0;
    assert_near(bow_toward(rig, 180, 15 + 22), 0, 0);
}

static void thin_cloud_rings_the_moon(void **state)
{
    sky_rig *rig = under(state, (squall_weather_column){0}, -40);
    assert_near(bow_toward(rig, 0, 40), 0, 0);
    test_picture veil = plain_picture(200, 200, 200);
    rig->frame.sky.cloud_sphere = sky_rig_sphere("veil.png", veil);
    rig->frame.sky.clouds = 0.4F;
    look(rig, 0, 40);
    float fringe = peak_of(RED, 2.2F, 4.5F);
    assert_true(added_at(fringe).r > 1.5F * added_at(fringe).b && glow_at(2.3F) > 0.01F);
    assert_true(glow_at(9.9F) < 0.05F * glow_at(2.3F));
    rig->frame.sky.clouds = 1;
    assert_near(bow_toward(rig, 0, 40), 0, 1e-4);
}

static void a_glory_surrounds_the_eyes_shadow_on_cloud_below(void **state)
{
    sky_rig *rig = under(state, (squall_weather_column){.clouds[SQUALL_CLOUDS_LOW] = {1, 300, 700, 0}}, 40);
    rig->view.eye.y = 2000;
    look(rig, 0, -40);
    float ring = peak_of(RED, 1, 5);
    assert_near(peak_of(RED, -5, -1), -ring, 0.3);
    assert_true(added_at(ring).r > added_at(ring).b + 0.03F);
    column.clouds[SQUALL_CLOUDS_LOW].cover = 0.01F;
    assert_near(bow_toward(rig, 0, -40), 0, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rainbow_has_red_at_42_and_51_degrees_and_a_dark_band_between),
        cmocka_unit_test(a_rainbow_ends_with_the_rain_or_the_sunlight_and_snow_makes_none),
        cmocka_unit_test(cirrus_makes_a_halo_with_red_inside_and_a_dog_on_either_side),
        cmocka_unit_test(thin_cloud_rings_the_moon),
        cmocka_unit_test(a_glory_surrounds_the_eyes_shadow_on_cloud_below),
    };
    return cmocka_run_group_tests(tests, sky_rig_setup, sky_rig_teardown);
}
