/* Lens flares, lightning and the sky's layers, by their pixels. */
#include "base/maths.h"
#include "support/sky_rig.h"

#include "base/memory.h"

typedef struct patch {
    int pixels;
    int left, top, right, bottom; /* Its bounds. */
} patch;

/* Where `lit` is brighter than `unlit` by more than `levels`. */
static patch brightened(test_picture lit, test_picture unlit, int levels)
{
    patch found = {0, lit.width, lit.height, 0, 0};
    for (int i = 0; i < lit.width * lit.height; i++) {
        if (lit.pixels[3 * i + 1] <= unlit.pixels[3 * i + 1] + levels)
            continue;
        int x = i % lit.width;
        int y = i / lit.width;
        found = (patch){found.pixels + 1, x < found.left ? x : found.left, y < found.top ? y : found.top,
                        x >= found.right ? x + 1 : found.right, y + 1};
    }
    return found;
}

static squall_flare_element square;
static const squall_flare_element *const flare[] = {&square};

/* Its flare is one white square, opposite the sun. */
static sky_rig *facing_the_sun(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    square = (squall_flare_element){
        sky_rig_sphere("white.png", plain_picture(255, 255, 255)).picture, 0.2F, 2, {0.4F, 0.4F, 0.4F}};
    sky_rig_set_sun(rig, 0, 35);
    rig->pitch = 20;
    rig->sun.size = 4;
    rig->sun.flare_elements = flare;
    rig->sun.flare_element_count = 1;
    return rig;
}

static float flare_strength(sky_rig *rig)
{
    rig->sun.flare = 0;
    test_picture bare = sky_rig_draw(rig);
    rig->sun.flare = 1;
    return mean_difference(bare, sky_rig_draw(rig), WHOLE_PICTURE);
}

static patch flare_patch(sky_rig *rig)
{
    rig->sun.flare = 0;
    test_picture bare = sky_rig_draw(rig);
    rig->sun.flare = 1;
    return brightened(sky_rig_draw(rig), bare, 0);
}

static void a_flare_keeps_its_shape_and_place_at_any_aspect_ratio(void **state)
{
    sky_rig *rig = facing_the_sun(state);
    rig->view.height = 100;
    for (rig->view.width = 50; rig->view.width <= 400; rig->view.width *= 2) {
        patch seen = flare_patch(rig);
        assert_near(seen.right - seen.left, 20, 1);
        assert_near(seen.bottom - seen.top, 20, 1);
        assert_near(seen.left + seen.right, rig->view.width, 1);
        assert_near(seen.top + seen.bottom, 100 * (1 + tanf(squall_radians(15)) / tanf(squall_radians(30))),
                    2);
    }
}

static void a_flare_is_centred_when_the_sun_is(void **state)
{
    sky_rig *rig = facing_the_sun(state);
    rig->pitch = rig->sun.elevation;
    square.size = 0.6F;
    patch seen = flare_patch(rig);
    assert_near(seen.left + seen.right, rig->view.width, 1);
    assert_near(seen.top + seen.bottom, rig->view.height, 1);
    assert_near(seen.right - seen.left, 0.6 * rig->view.height, 1);
}

static void a_flare_fades_as_a_wall_covers_the_sun_and_none_comes_through(void **state)
{
    sky_rig *rig = facing_the_sun(state);
    square.offset = 1;
    float open = flare_strength(rig);
    assert_true(open > 0.001F);
    for (rig->wall_metres = 0.5F; rig->wall_metres < 4000; rig->wall_metres *= 70) {
        rig->wall_edge = 0.5F;
        assert_between(flare_strength(rig), 0.3 * open, 0.75 * open);
        rig->wall_edge = 0.55F;
        assert_true(flare_strength(rig) == 0);
    }
}

static void there_is_no_flare_from_behind_or_through_cloud_or_water(void **state)
{
    sky_rig *rig = facing_the_sun(state);
    rig->heading = 180;
    rig->pitch = -35;
    assert_true(flare_strength(rig) == 0);

    rig = facing_the_sun(state);
    rig->frame.camera.underwater = true;
    assert_true(flare_strength(rig) == 0);

    rig = facing_the_sun(state);
    square.offset = 1; /* Clear of the aureole, which leaves little room for more light. */
    float open = flare_strength(rig);
    rig->frame.sky.cloud_sphere = sky_rig_sphere("grey.png", plain_picture(128, 128, 128));
    rig->frame.sky.clouds = 0.5F;
    assert_between(flare_strength(rig), 0.1 * open, 0.6 * open);
    rig->frame.sky.clouds = 1;
    assert_true(flare_strength(rig) == 0);
}

static sky_rig *in_a_storm(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->frame.sky.clouds = rig->frame.sky.storm = 1;
    rig->frame.fog = (squall_fog){.far = 270, .color = {0.09F, 0.1F, 0.13F}, .murk = 1};
    rig->frame.bolt = (squall_bolt){.top = {0, 900, -2000}, .foot = {0, 0, -2000}};
    rig->view.width = rig->view.height = 200;
    rig->field_of_view = 30;
    rig->pitch = 12;
    return rig;
}

/* How many rows cross the bolt more than once. */
static int forked_rows(test_picture lit, test_picture unlit)
{
    int rows = 0;
    for (int y = 0; y < lit.height; y++) {
        int crossings = 0;
        bool inside = false;
        for (int i = 3 * y * lit.width + 1; i < 3 * (y + 1) * lit.width; i += 3) {
            bool bright = lit.pixels[i] > unlit.pixels[i] + 40;
            crossings += bright && !inside;
            inside = bright;
        }
        rows += crossings > 1;
    }
    return rows;
}

static void every_bolt_is_forked_and_shows_beyond_the_fog(void **state)
{
    sky_rig *rig = in_a_storm(state);
    test_picture dark = sky_rig_draw(rig);
    test_picture last = dark;
    rig->frame.bolt.alpha = 1;
    for (rig->frame.bolt.seed = 0; rig->frame.bolt.seed < 12; rig->frame.bolt.seed++) {
        test_picture lit = sky_rig_draw(rig);
        patch core = brightened(lit, dark, 90);
        assert_between(core.bottom - core.top, 130, 170);
        assert_between(core.pixels, 130, 2000);
        assert_between(forked_rows(lit, dark), 15, 170);
        assert_true(mean_difference(lit, last, WHOLE_PICTURE) > 0.002F);
        last = lit;
    }
}

/* With no flash, and whether it fills the view or is a few pixels tall. */
static void a_bolt_is_thin_and_reaches_the_ground_from_any_distance(void **state)
{
    static const float distances[] = {250, 2000, 20000};
    for (size_t i = 0; i < SQUALL_COUNT(distances); i++) {
        sky_rig *rig = in_a_storm(state);
        rig->frame.sky.clouds = rig->frame.sky.day = 0; /* Against even fog, so that only the bolt counts. */
        rig->field_of_view = 2.4F * squall_degrees(atanf(450 / fminf(distances[i], 5000)));
        rig->pitch = rig->field_of_view / 3;
        rig->frame.bolt.top.z = rig->frame.bolt.foot.z = -distances[i];
        test_picture dark = sky_rig_draw(rig);
        rig->frame.bolt.alpha = 1;
        test_picture lit = sky_rig_draw(rig);
        patch channel = brightened(lit, dark, 50);
        float horizon =
            100 + 100 * tanf(squall_radians(rig->pitch)) / tanf(squall_radians(rig->field_of_view / 2));
        assert_near(channel.bottom, horizon, 4);
        assert_true(channel.bottom - channel.top > 30);
        assert_between((double)brightened(lit, dark, 150).pixels / (channel.bottom - channel.top), 0, 2.5);
    }
}

static void scenery_hides_a_bolt(void **state)
{
    sky_rig *rig = in_a_storm(state);
    rig->wall_metres = 30;
    test_picture wall = sky_rig_draw(rig);
    rig->frame.bolt.alpha = 1;
    assert_true(mean_difference(wall, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
}

static void scenery_beyond_a_bolt_or_lost_in_the_fog_does_not_hide_it(void **state)
{
    static const struct {
        float fog_far, wall_metres;
    } cases[] = {{9000, 2500}, {270, 260}};
    for (size_t i = 0; i < SQUALL_COUNT(cases); i++) {
        sky_rig *rig = in_a_storm(state);
        rig->infinite_far = true;
        rig->frame.fog.far = cases[i].fog_far;
        rig->wall_metres = cases[i].wall_metres;
        test_picture wall = sky_rig_draw(rig);
        rig->frame.bolt.alpha = 1;
        assert_between(brightened(sky_rig_draw(rig), wall, 60).pixels, 130, 3000);
    }
}

static float rain_over_a_wall(void **state, float metres, float shelter, bool outdoors)
{
    sky_rig *rig = in_a_storm(state);
    rig->frame.outdoors = outdoors;
    rig->frame.camera.shelter = shelter;
    rig->wall_metres = metres;
    test_picture dry = sky_rig_draw(rig);
    rig->frame.rain = 1;
    return mean_difference(dry, sky_rig_draw(rig), WHOLE_PICTURE);
}

static void distant_rain_thickens_with_distance_and_stays_out_of_rooms(void **state)
{
    float near = rain_over_a_wall(state, 15, 0, true);
    assert_between(near, 0.005, 0.2);
    assert_between(rain_over_a_wall(state, 80, 0, true), 1.5 * near, 1);
    assert_true(rain_over_a_wall(state, 2, 0, true) == 0);
    assert_true(rain_over_a_wall(state, 15, 1, true) == 0);
    assert_true(rain_over_a_wall(state, 80, 0, false) == 0);
}

static void a_painted_sky_has_no_band_of_the_fogs_color_under_it(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->frame.sky.day_sphere = sky_rig_sphere("pale.png", plain_picture(170, 185, 200));
    rig->frame.fog.color = (squall_color){0.04F, 0.45F, 1};
    rig->field_of_view = 4;
    squall_color horizon = mean_color(sky_rig_draw(rig), WHOLE_PICTURE);
    rig->pitch = 20;
    assert_near(horizon.r, mean_color(sky_rig_draw(rig), WHOLE_PICTURE).r, 0.08);
}

static void over_painted_clouds_a_layer_of_cloud_is_more_of_the_picture(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->pitch = 40;
    rig->frame.sky.cloud_sphere = sky_rig_sphere("grey.png", plain_picture(128, 128, 128));
    rig->frame.sky.clouds = 0.7F;
    test_picture sphere = sky_rig_draw(rig);
    rig->frame.sky.clouds = 0;
    rig->frame.layers[SQUALL_LAYER_CLOUDS] = 0.7F;
    assert_true(mean_difference(sphere, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
}

static void a_flash_lights_the_clouds_most_where_it_strikes(void **state)
{
    sky_rig *rig = in_a_storm(state);
    rig->pitch = 24;
    float gains[2];
    for (int behind = 0; behind < 2; behind++) {
        rig->heading = 180 * (float)behind;
        rig->frame.flash = 0;
        float dark = mean_brightness(sky_rig_draw(rig), WHOLE_PICTURE);
        rig->frame.flash = 1;
        gains[behind] = mean_brightness(sky_rig_draw(rig), WHOLE_PICTURE) - dark;
    }
    assert_between(gains[1], 0.02, 1);
    assert_between(gains[0], 2 * gains[1], 1);
}

static void each_layer_changes_the_picture_and_a_near_wall_hides_it(void **state)
{
    for (int layer = SQUALL_LAYER_CLOUDS; layer <= SQUALL_LAYER_SMOG; layer++) {
        sky_rig *rig = sky_rig_reset(state);
        bool nightly = layer == SQUALL_LAYER_STARS || layer == SQUALL_LAYER_AURORA;
        sky_rig_set_sun(rig, nightly ? 0 : 10, nightly ? -40 : 30);
        rig->pitch = 15;
        rig->ground = true;
        rig->frame.fog.far = 5000;
        rig->view.width = 320;
        rig->view.height = 180;
        test_picture plain = sky_rig_draw(rig);
        rig->frame.layers[layer] = 1;
        test_picture layered = sky_rig_draw(rig);
        assert_between(brightened(layered, plain, 3).pixels + brightened(plain, layered, 3).pixels, 80,
                       320 * 180);
        assert_string_equal(rig->host.log, "");

        rig->wall_metres = 2;
        rig->sun.light =
            squall_color_scale(rig->sun.light, layer > SQUALL_LAYER_THIN_CLOUDS); /* No shadows. */
        layered = sky_rig_draw(rig);
        rig->frame.layers[layer] = 0;
        assert_true(mean_difference(layered, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
    }
}

static void fog_hides_the_layers_of_cloud(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->frame.sky.day = 0;
    rig->pitch = 40;
    test_picture fog = sky_rig_draw(rig);
    rig->frame.layers[SQUALL_LAYER_CLOUDS] = rig->frame.layers[SQUALL_LAYER_THIN_CLOUDS] = 1;
    assert_true(mean_difference(fog, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
}

static void weather_that_puts_out_the_day_lets_the_aurora_show(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->pitch = 25;
    test_picture noon = sky_rig_draw(rig);
    rig->frame.layers[SQUALL_LAYER_AURORA] = 1;
    assert_true(mean_difference(noon, sky_rig_draw(rig), WHOLE_PICTURE) == 0);
    rig->frame.brightness = 0;
    squall_color dark = mean_color(sky_rig_draw(rig), WHOLE_PICTURE);
    assert_true(dark.b < mean_color(noon, WHOLE_PICTURE).b / 3 && dark.g > 1.5F * dark.r);
}

static void shooting_stars_fall_ten_to_twenty_seconds_apart(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    sky_rig_set_sun(rig, 0, -40);
    rig->frame.sky.star_sphere.source = SQUALL_SPHERE_NONE;
    rig->frame.layers[SQUALL_LAYER_STARS] = 0.01F;
    rig->pitch = 30;
    rig->view.width = 240;
    rig->view.height = 135;
    test_picture quiet = sky_rig_draw(rig);
    double last = 0;
    int falls = 0;
    for (int step = 0; step < 150; step++) {
        rig->frame.seconds = 0.4 * step;
        if (brightened(sky_rig_draw(rig), quiet, 8).pixels < 2 || (falls && rig->frame.seconds < last + 1))
            continue;
        if (falls++)
            assert_between(rig->frame.seconds - last, 9.5, 20.5);
        last = rig->frame.seconds;
    }
    assert_int_equal(falls, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flare_keeps_its_shape_and_place_at_any_aspect_ratio),
        cmocka_unit_test(a_flare_is_centred_when_the_sun_is),
        cmocka_unit_test(a_flare_fades_as_a_wall_covers_the_sun_and_none_comes_through),
        cmocka_unit_test(there_is_no_flare_from_behind_or_through_cloud_or_water),
        cmocka_unit_test(every_bolt_is_forked_and_shows_beyond_the_fog),
        cmocka_unit_test(a_bolt_is_thin_and_reaches_the_ground_from_any_distance),
        cmocka_unit_test(scenery_hides_a_bolt),
        cmocka_unit_test(scenery_beyond_a_bolt_or_lost_in_the_fog_does_not_hide_it),
        cmocka_unit_test(distant_rain_thickens_with_distance_and_stays_out_of_rooms),
        cmocka_unit_test(a_painted_sky_has_no_band_of_the_fogs_color_under_it),
        cmocka_unit_test(over_painted_clouds_a_layer_of_cloud_is_more_of_the_picture),
        cmocka_unit_test(a_flash_lights_the_clouds_most_where_it_strikes),
        cmocka_unit_test(each_layer_changes_the_picture_and_a_near_wall_hides_it),
        cmocka_unit_test(fog_hides_the_layers_of_cloud),
        cmocka_unit_test(weather_that_puts_out_the_day_lets_the_aurora_show),
        cmocka_unit_test(shooting_stars_fall_ten_to_twenty_seconds_apart),
    };
    return cmocka_run_group_tests(tests, sky_rig_setup, sky_rig_teardown);
}
