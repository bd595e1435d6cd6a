#include "base/text.h"
#include "support/worlds.h"

static const squall_frame *at(const char *zone, const char *time)
{
    return squall_world_frame(open_blind_world("%s\nclock: {time: '%s'}", zone, time));
}

static void daylight_and_dusk_follow_sunrise_and_sunset(void **state)
{
    (void)state;
    const struct {
        const char *time;
        double daylight, dusk;
    } table[] = {{"04:30", 0, 0},
                 {"05:00", 0, 1 / 3.0},
                 {"06:00", 0.5, 1},
                 {"06:30", 0.84375, 2 / 3.0},
                 {"07:00", 1, 1 / 3.0},
                 {"14:00", 1, 0},
                 {"18:15", 1, 1 / 6.0},
                 {"19:30", 0.5, 1},
                 {"20:00", 0.15625, 2 / 3.0},
                 {"21:00", 0, 0},
                 {"00:00", 0, 0}};
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        const squall_frame *frame = at("", table[i].time);
        assert_near(frame->daylight, table[i].daylight, 1e-5);
        assert_near(frame->dusk, table[i].dusk, 1e-5);
        assert_near(frame->sky.day, table[i].daylight, 1e-5);
        assert_near(frame->sky.stars, 1 - table[i].daylight, 1e-5);
        assert_int_equal(frame->lamps_lit, table[i].daylight < 0.5);
    }
}

static void sunrise_comes_from_the_month_or_else_the_first_sun(void **state)
{
    (void)state;
    const char *own_sun = "suns: [{name: moon}, {rise: '08:00', set: '16:00'}]";
    assert_near(at(own_sun, "08:00")->daylight, 0.5, 1e-5);
    const squall_frame *frame = at("suns: [{rise: '08:00'}]\ncalendar: {months: [{dawn: '10:00'}]}", "10:00");
    assert_near(frame->daylight, 0.5, 1e-5);
}

static void a_day_takes_twenty_minutes_at_speed_72_and_the_calendar_turns(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {date: 2028-02-28, time: '14:00', speed: 72}");
    squall_date date = run_for(world, 1200)->clock;
    assert_true(date.month == 2 && date.day == 29);
    assert_near(date.hour, 14, 0);
    assert_ok(squall_world_skip_hours(world, 24 * 307));
    date = squall_world_frame(world)->clock;
    assert_true(date.year == 2029 && date.month == 1 && date.day == 1);

    world = open_blind_world("calendar: {months: [{days: 3}, {days: 40}]}\nclock: {date: 1000-2-40}");
    assert_ok(squall_world_skip_hours(world, 24 * 4));
    date = squall_world_frame(world)->clock;
    assert_true(date.year == 1001 && date.month == 2 && date.day == 1);
}

static void suns_rise_from_the_horizon_in_the_east_and_set_in_the_west(void **state)
{
    (void)state;
    const squall_sun *sun = at("", "06:00")->suns[0];
    assert_near(sun->azimuth, 90, 1e-3);
    assert_near(sun->elevation, 0, 1e-3);
    assert_near(sun->light.r, 0, 1e-6);
    sun = at("", "12:45")->suns[0];
    assert_near(sun->azimuth, 180, 1e-3);
    assert_near(sun->light.r, 1, 1e-4);
    sun = at("", "19:29")->suns[0];
    assert_near(sun->azimuth, 270, 0.5);
    assert_between(sun->elevation, 0, 0.5);
    assert_false(at("", "19:30")->suns[0]->visible);
    assert_near(at("suns: {path_angle: 30}", "06:00")->suns[0]->azimuth, 120, 1e-3);
}

static void a_sun_may_be_up_across_midnight_or_for_minutes_or_by_season(void **state)
{
    (void)state;
    const char *suns = "suns:\n- {rise: '22:00', set: '02:00'}\n- {rise: '03:10', set: '03:20'}\n"
                       "- {rise: '09:00', set: '10:00', seasons: {summer: {rise: '03:00', set: '04:00'}}}";
    const squall_frame *frame = at(suns, "00:30");
    assert_true(frame->suns[0]->visible && !frame->suns[1]->visible && !frame->suns[2]->visible);
    frame = at(suns, "03:15");
    assert_true(!frame->suns[0]->visible && frame->suns[1]->visible && frame->suns[2]->visible);
    frame = at(suns, "09:15");
    assert_true(!frame->suns[1]->visible && !frame->suns[2]->visible);
}

static void sunlight_turns_orange_and_moonlight_is_blue_and_faint(void **state)
{
    (void)state;
    squall_color noon = at("", "12:00")->suns[0]->light;
    squall_color evening = at("", "19:00")->suns[0]->light;
    assert_true(noon.b > 0.7F * noon.r && evening.b < 0.2F * evening.r && evening.g > evening.b);
    squall_color moon = at("", "23:59")->suns[1]->light;
    assert_near(moon.b, 0.15, 1e-3);
    assert_true(moon.r < 0.5F * moon.b);
    assert_true(at("suns: {color: [-0.5, 0, 1]}", "12:00")->suns[0]->light.r < -0.1F);
}

static void night_darkens_fog_and_sky_light_but_rooms_turn_warm(void **state)
{
    (void)state;
    const squall_frame *day = at("", "12:00");
    const squall_frame *night = at("", "00:00");
    assert_near(squall_srgb_from_linear(night->fog.color.g), 0.12 * squall_srgb_from_linear(day->fog.color.g),
                1e-4);
    assert_near(squall_srgb_from_linear(night->ambient.g / day->ambient.g), 0.5, 1e-4);
    assert_true(night->ambient.b > 2 * night->ambient.r);
    assert_near(night->ambient_indoors.r, day->ambient_indoors.r, 1e-5);
    assert_true(night->ambient_indoors.b < 0.5F * night->ambient_indoors.r);
}

static void the_moon_goes_through_its_phases_and_pictures(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '23:59:59'}\nsuns: {phase_days: 8, phase: 0.01, "
                                           "phase_textures: [a, b, c, d]}");
    for (int day = 0; day < 10; day++) {
        const squall_sun *moon = squall_world_frame(world)->suns[0];
        assert_true(moon->moon);
        assert_near(moon->phase, day % 8 / 8.0 + 0.01, 1e-4);
        assert_int_equal(moon->picture.name[0], 'a' + day % 8 / 2);
        assert_ok(squall_world_skip_hours(world, 24));
    }
}

static void the_default_light_stands_in_for_the_sun_and_a_foggy_midnight_is_dark(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    assert_near(run_for(world, 1)->default_light.r, 0, 0);
    assert_ok(squall_world_set_weather(world, "fog", 4));
    assert_near(run_for(world, 2)->default_light.r, 0.15, 0.01);
    assert_near(run_for(world, 2)->default_light.r, 0.3, 1e-5);
    assert_near(squall_world_frame(world)->suns[0]->light.r, 0, 0);
    assert_ok(squall_world_set_time(world, "00:00"));
    assert_near(run_for(world, 5)->default_light.r, 0, 0);
    assert_near(at("suns: none", "12:00")->default_light.r, 0.3, 1e-5);
}

static void sky_and_light_cross_fade_when_the_clock_jumps(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    assert_ok(squall_world_set_time(world, "23:00"));
    const squall_frame *frame = squall_world_frame(world);
    assert_near(frame->daylight, 0, 0);
    assert_near(frame->sky.day, 1, 1e-6);
    assert_near(frame->suns[0]->light.r, 1, 1e-3);
    frame = run_for(world, 1.5);
    assert_near(frame->sky.day, 0.5, 0.01);
    assert_near(frame->sky.stars, 0.5, 0.01);
    assert_near(frame->suns[0]->light.r, 0.5, 0.01);
    assert_near(run_for(world, 1.5)->sky.stars, 1, 0);
}

static void a_flare_has_up_to_ten_elements_each_with_its_own_size(void **state)
{
    (void)state;
    const squall_sun *sun =
        at("suns: {flares: true, flare_elements: [{size: 0.5}, {size: 0.25}, {}]}", "12:00")->suns[0];
    assert_int_equal(sun->flare_element_count, 3);
    assert_near(sun->flare_elements[1]->size, 0.25, 0);
    assert_near(sun->flare_elements[1]->offset, 1, 0);
    assert_near(sun->flare, 1, 0);
    assert_near(at("weather: snow", "12:00")->suns[0]->flare, 0, 0);
    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = "suns: {flare_elements: [a, a, a, a, a, a, a, a, a, a, a]}";
    assert_null(squall_world_create(&desc, NULL));
}

static void the_real_sun_matches_the_nrel_example(void **state)
{
    (void)state;
    const squall_sun *sun =
        squall_world_frame(
            open_blind_world("location: {latitude: 39.742476, longitude: -105.1786, utc_offset: -7}\n"
                             "clock: {date: 2003-10-17, time: '12:30:30'}"))
            ->suns[0];
    assert_near(90 - sun->elevation, 50.11162, 0.01);
    assert_near(sun->azimuth, 194.34024, 0.01);
}

/* The total eclipse of 8 April 2024 was greatest at 18:17 UTC, at 25.29 N, 104.14 W. */
static void the_real_moon_covers_the_sun_at_an_eclipse_and_is_full_two_weeks_later(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("location: {latitude: 25.29, longitude: -104.14, utc_offset: 0}\n"
                                           "clock: {date: 2024-04-08, time: '18:17:20'}");
    const squall_frame *frame = squall_world_frame(world);
    assert_true(squall_vec3_length(squall_vec3_subtract(frame->suns[0]->direction,
                                                        frame->suns[1]->direction)) < squall_radians(0.03F));
    assert_ok(squall_world_skip_hours(world, 24 * 7));
    assert_near(squall_world_frame(world)->suns[1]->phase, 0.25, 0.01);
    assert_ok(squall_world_skip_hours(world, 24 * 8.23));
    assert_near(squall_world_frame(world)->suns[1]->phase, 0.5, 0.01);
}

static void the_poles_have_days_and_nights_that_last(void **state)
{
    (void)state;
    squall_world *summer = open_blind_world("location: {latitude: 85}\nclock: {date: 2026-06-21}");
    squall_world *winter = open_blind_world("location: {latitude: -85}\nclock: {date: 2026-06-21}");
    for (int hour = 0; hour < 24; hour++) {
        assert_ok(squall_world_skip_hours(summer, 1));
        assert_ok(squall_world_skip_hours(winter, 1));
        assert_near(squall_world_frame(summer)->daylight, 1, 0);
        assert_near(squall_world_frame(winter)->daylight, 0, 0);
        assert_true(squall_world_forecast(winter, 0)->night && !squall_world_forecast(summer, 0)->night);
    }
}

static void real_stars_turn_about_the_pole_in_a_sidereal_day(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world("location: {latitude: 40}\nclock: {date: 2000-01-01, time: '17:17:17'}");
    /* Right ascension 0 crosses the Greenwich meridian then. */
    const float *turn = squall_world_frame(world)->sky.star_turn;
    squall_vec3 pole = squall_direction(0, 40);
    squall_vec3 equinox = squall_direction(180, 50);
    assert_near(squall_vec3_dot((squall_vec3){turn[3], turn[4], turn[5]}, pole), 1, 1e-5);
    assert_near(squall_vec3_dot((squall_vec3){turn[6], turn[7], turn[8]}, equinox), 1, 1e-5);
    assert_near(turn[0], 1, 1e-4);
    assert_ok(squall_world_skip_hours(world, 23.9345 / 4));
    assert_near(squall_world_frame(world)->sky.star_turn[6], -1, 1e-4);
}

static void the_daylight_and_dusk_to_draw_from_glide_after_a_jump_and_through_a_save(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '19:30'}");
    assert_ok(squall_world_skip_hours(world, 4));
    const squall_frame *frame = squall_world_frame(world);
    assert_true(frame->daylight == 0 && frame->dusk == 0);
    assert_near(frame->shown_daylight, 0.5, 1e-6);
    assert_near(frame->shown_dusk, 1, 1e-6);
    squall_world *restored = open_blind_world("name: Field");
    assert_ok(squall_world_restore(restored, squall_world_save(world)));
    frame = run_for(restored, 1.5);
    assert_near(frame->shown_daylight, 0.25, 0.01);
    assert_near(frame->shown_dusk, 0.5, 0.01);
    frame = run_for(restored, 1.5);
    assert_true(frame->shown_daylight == 0 && frame->shown_dusk == 0);
}

static void the_first_sun_rises_and_sets_with_the_month_and_the_others_keep_their_hours(void **state)
{
    (void)state;
    const char *zone = "suns: [{rise: '06:00', set: '19:30'}, {rise: '06:00', set: '19:30'}]\n"
                       "calendar: {months: [{dawn: '07:30', dusk: '17:30'}]}";
    assert_near(at(zone, "07:30")->suns[0]->elevation, 0, 1e-3);
    assert_near(at(zone, "17:30")->suns[0]->elevation, 0, 1e-3);
    const squall_frame *frame = at(zone, "18:45");
    assert_true(frame->daylight == 0 && !frame->suns[0]->visible && frame->suns[1]->visible);
}

static float sun_at(const char *location, const char *date, const char *time, float *azimuth)
{
    const squall_sun *sun =
        squall_world_frame(
            open_blind_world("location: {%s}\nclock: {date: %s, time: '%s'}", location, date, time))
            ->suns[0];
    *azimuth = sun->azimuth;
    return sun->elevation;
}

static void noon_is_midday_at_any_longitude_and_in_any_year(void **state)
{
    (void)state;
    float azimuth = 0;
    assert_between(sun_at("latitude: 35.7, longitude: 139.7", "2026-06-21", "12:00", &azimuth), 76, 78);
    assert_between(sun_at("latitude: 35.7, longitude: -118.2", "2026-06-21", "12:00", &azimuth), 76, 78);
    assert_true(sun_at("latitude: 35.7, longitude: 139.7, utc_offset: 0", "2026-06-21", "12:00", &azimuth) <
                0);
    const char *const midsummers[] = {"1066-06-21", "4001-06-21", "9999-06-21", "30000-06-21", "99999-06-21"};
    for (size_t i = 0; i < SQUALL_COUNT(midsummers); i++) {
        assert_near(sun_at("latitude: 50", midsummers[i], "12:00", &azimuth), 63.4, 0.4);
        assert_near(azimuth, 180, 3);
    }
    squall_world *world = open_blind_world("location: {latitude: 50}\nclock: {time: '12:00'}");
    assert_ok(squall_world_skip_hours(world, -24.0 * 146097 * 100));
    assert_near(squall_world_frame(world)->suns[0]->elevation, 63.4, 0.4);
}

static void daylight_saving_puts_the_sun_an_hour_back_between_its_dates(void **state)
{
    (void)state;
    const struct {
        const char *saving, *date;
        bool holds;
    } table[] = {{"europe", "2026-03-28", false},
                 {"europe", "2026-03-29", true},
                 {"europe", "2026-10-24", true},
                 {"europe", "2026-10-25", false},
                 {"north_america", "2026-03-07", false},
                 {"north_america", "2026-03-08", true},
                 {"north_america", "2025-11-01", true},
                 {"north_america", "2025-11-02", false},
                 {"australia", "2026-01-01", true},
                 {"australia", "2026-04-05", false},
                 {"australia", "2026-10-04", true},
                 {"new_zealand", "2026-09-27", true},
                 {"{first_day: 10, last_day: 20}", "2026-01-09", false},
                 {"{first_day: 10, last_day: 20}", "2026-01-10", true},
                 {"{first_day: 10, last_day: 20}", "2026-01-20", true},
                 {"{first_day: 10, last_day: 20}", "2026-01-21", false}};
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        char location[128];
        squall_format(location, sizeof location, "latitude: 50, daylight_saving: %s", table[i].saving);
        float azimuth = 0, standard = 0;
        sun_at(location, table[i].date, "13:00", &azimuth);
        sun_at("latitude: 50", table[i].date, table[i].holds ? "12:00" : "13:00", &standard);
        assert_near(azimuth, standard, 0.001);
    }
}

/* Through the two days around a change, by minutes. The sky turns a quarter of a degree in one. */
static void assert_glides(squall_world *world)
{
    squall_vec3 before[2];
    float daylight = 0;
    assert_ok(squall_world_set_clock_speed(world, 3600));
    for (int minute = 0; minute < 2 * 24 * 60; minute++) {
        const squall_frame *frame = squall_world_frame(world);
        for (size_t i = 0; i < 2; i++) {
            squall_vec3 now = frame->suns[i]->direction;
            if (minute)
                assert_between(squall_degrees(squall_vec3_length(squall_vec3_subtract(now, before[i]))), 0,
                               1);
            before[i] = now;
        }
        assert_near(frame->daylight, minute ? daylight : frame->daylight, 0.03);
        daylight = frame->daylight;
        run_for(world, 1 / 60.0);
    }
}

static void nothing_in_the_sky_jumps_when_a_month_a_season_or_daylight_saving_begins(void **state)
{
    (void)state;
    squall_random random = {9};
    for (int round = 0; round < 20; round++) {
        int hours[4][2];
        for (size_t i = 0; i < 4; i++) {
            hours[i][0] = squall_random_int(&random, 0, 23);
            hours[i][1] = (hours[i][0] + squall_random_int(&random, 5, 19)) % 24;
        }
        assert_glides(open_blind_world(
            "clock: {date: 1000-1-1, time: '00:00'}\ncalendar:\n"
            "  months: [{days: 1, dawn: '%d:00', dusk: '%d:00'}, {dawn: '%d:00', dusk: '%d:00'}]\n"
            "  seasons: [{name: warm}, {name: cold, first_day: 2}]\n"
            "suns: [{name: sun}, {name: moon, seasons: {warm: {rise: '%d:00', set: '%d:00'}, cold: {rise: "
            "'%d:00', set: '%d:00'}}}]",
            hours[0][0], hours[0][1], hours[1][0], hours[1][1], hours[2][0], hours[2][1], hours[3][0],
            hours[3][1]));
    }
    assert_glides(open_blind_world(
        "location: {latitude: 50, daylight_saving: europe}\nclock: {date: 2026-03-28, time: '12:00'}"));
}

static void a_new_month_keeps_its_own_sunrise_from_its_first_day(void **state)
{
    (void)state;
    const squall_frame *frame = squall_world_frame(open_blind_world(
        "clock: {date: 1000-2-1, time: '08:00'}\n"
        "calendar: {months: [{dawn: '05:00', dusk: '21:00'}, {dawn: '08:00', dusk: '18:00'}]}"));
    assert_near(frame->daylight, 0.5, 1e-5);
    assert_near(frame->suns[0]->elevation, 0, 1e-3);
    assert_near(frame->suns[1]->elevation, 0, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(daylight_and_dusk_follow_sunrise_and_sunset),
        WORLD_TEST(sunrise_comes_from_the_month_or_else_the_first_sun),
        WORLD_TEST(a_day_takes_twenty_minutes_at_speed_72_and_the_calendar_turns),
        WORLD_TEST(suns_rise_from_the_horizon_in_the_east_and_set_in_the_west),
        WORLD_TEST(a_sun_may_be_up_across_midnight_or_for_minutes_or_by_season),
        WORLD_TEST(sunlight_turns_orange_and_moonlight_is_blue_and_faint),
        WORLD_TEST(night_darkens_fog_and_sky_light_but_rooms_turn_warm),
        WORLD_TEST(the_moon_goes_through_its_phases_and_pictures),
        WORLD_TEST(the_default_light_stands_in_for_the_sun_and_a_foggy_midnight_is_dark),
        WORLD_TEST(sky_and_light_cross_fade_when_the_clock_jumps),
        WORLD_TEST(a_flare_has_up_to_ten_elements_each_with_its_own_size),
        WORLD_TEST(the_real_sun_matches_the_nrel_example),
        WORLD_TEST(the_real_moon_covers_the_sun_at_an_eclipse_and_is_full_two_weeks_later),
        WORLD_TEST(the_poles_have_days_and_nights_that_last),
        WORLD_TEST(real_stars_turn_about_the_pole_in_a_sidereal_day),
        WORLD_TEST(the_daylight_and_dusk_to_draw_from_glide_after_a_jump_and_through_a_save),
        WORLD_TEST(the_first_sun_rises_and_sets_with_the_month_and_the_others_keep_their_hours),
        WORLD_TEST(noon_is_midday_at_any_longitude_and_in_any_year),
        WORLD_TEST(daylight_saving_puts_the_sun_an_hour_back_between_its_dates),
        WORLD_TEST(nothing_in_the_sky_jumps_when_a_month_a_season_or_daylight_saving_begins),
        WORLD_TEST(a_new_month_keeps_its_own_sunrise_from_its_first_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
