/* Light in the air: shafts, beams, rooms and aerial perspective, for the renderer and for a host. */
#include "support/shots.h"
#include "support/sky_rig.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

/* Black, 8 m wide, 4 high and 60 long, around the eye. The roof and the north wall are left to each test. */
#define FLOOR_AND_THREE_WALLS                                         \
    "{position: [0, 0, -20], size: [9, 0.2, 61], color: black}, "     \
    "{position: [-4.25, 2, -20], size: [0.5, 5, 61], color: black}, " \
    "{position: [4.25, 2, -20], size: [0.5, 5, 61], color: black}, "  \
    "{position: [0, 2, 10.25], size: [9, 5, 0.5], color: black}, "
#define ROOF "{position: [0, 4.25, -20], size: [9, 0.5, 61], color: black}, "
#define BACKDROP "{position: [0, 10, -12], size: [80, 40, 1], color: black}"

static const test_region CENTRE = {0.48F, 0.47F, 0.52F, 0.53F};

static test_zone open_small(const char *text, const char *time, const char *weather, squall_quality quality)
{
    test_zone zone = open_zone(text, time, weather);
    zone.shot.width = 96;
    zone.shot.height = 54;
    zone.shot.quality = quality;
    return zone;
}

static float centre_of(const char *text, const char *time, const char *weather, squall_quality quality)
{
    test_zone zone = open_small(text, time, weather, quality);
    float brightness = mean_brightness(shoot(&zone), CENTRE);
    close_zone(&zone);
    return brightness;
}

static float brightness_at(const test_zone *zone, test_picture picture, double x, double y, double z)
{
    return mean_brightness(picture, region_at(zone, x, y, z));
}

/* The fog's far distance is 20 m, and the end of the hall 30 m off. */
static void fog_stays_out_of_a_long_hall_and_shows_through_its_door(void **state)
{
    (void)state;
#define HALL "fog: {far: 200}\nstart: {position: [0, 2, -20]}\nscenery: [" FLOOR_AND_THREE_WALLS
#define END_WALL "{position: [0, 2, -50.25], size: [9, 5, 0.5], color: black}]"
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        float clear = centre_of(HALL ROOF END_WALL, "12:00", "clear", quality);
        assert_near(centre_of(HALL ROOF END_WALL, "12:00", "fog", quality), clear, 0.05);
        assert_true(centre_of(HALL END_WALL, "12:00", "fog", quality) > clear + 0.4F);
        assert_true(centre_of(HALL ROOF "{position: [0, 2, -64], size: [30, 20, 1], color: black}]", "12:00",
                              "fog", quality) > clear + 0.3F);
    }
}

static void an_indoor_zone_or_a_region_keeps_its_own_fog(void **state)
{
    (void)state;
#define RED_FOG "fog: {near: 0, far: 50, color: red}\nstart: {position: [0, 2, -20]}\nscenery: ["
    float kept_out =
        centre_of(RED_FOG FLOOR_AND_THREE_WALLS ROOF END_WALL, "12:00", "clear", SQUALL_QUALITY_LOW);
    assert_true(centre_of("outdoors: false\n" RED_FOG FLOOR_AND_THREE_WALLS ROOF END_WALL, "12:00", "clear",
                          SQUALL_QUALITY_LOW) > kept_out + 0.1F);
    assert_true(centre_of("regions: {size: [20, 20, 200], fog: {near: 0, far: 50, color: red}}\n" RED_FOG
                              FLOOR_AND_THREE_WALLS ROOF END_WALL,
                          "12:00", "clear", SQUALL_QUALITY_LOW) > kept_out + 0.1F);
}

/* The noon sun is overhead, and comes through a slit across the roof, 6 m ahead. */
static void dust_shows_a_sunbeam_in_a_room_and_nothing_with_the_slit_shut(void **state)
{
    (void)state;
#define DUSTY(dust, roofs)                                                                                   \
    "fog: {dust: " dust "}\nsuns: {rise: '06:00', set: '18:00', height: 90}\nstart: {position: [0, 2, 0]}\n" \
    "scenery: [" FLOOR_AND_THREE_WALLS roofs END_WALL
#define SLIT_ROOF                                                    \
    "{position: [0, 4.25, 2.5], size: [9, 0.5, 16], color: black}, " \
    "{position: [0, 4.25, -28.75], size: [9, 0.5, 43.5], color: black}, "
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        float clean = centre_of(DUSTY("0", SLIT_ROOF), "12:00", "clear", quality);
        assert_true(centre_of(DUSTY("1", SLIT_ROOF), "12:00", "clear", quality) > clean + 0.08F);
        assert_near(centre_of(DUSTY("1", ROOF), "12:00", "clear", quality), clean, 0.02);
    }
}

static void mist_is_darker_in_the_shadow_of_scenery_and_drifts(void **state)
{
    (void)state;
    test_zone zone =
        open_small("fog: {mist_top: 30}\nweather: {start: {fog: {mist: 0.5}}}\n"
                   "suns: {rise: '06:00', set: '18:00', height: 90}\nstart: {position: [0, 5, 10]}\n"
                   "scenery: [{position: [-10, 30, 0], size: [20, 1, 30]}, " BACKDROP "]",
                   "12:00", NULL, SQUALL_QUALITY_LOW);
    test_picture picture = shoot(&zone);
    assert_true(brightness_at(&zone, picture, 8, 5, -11) > brightness_at(&zone, picture, -8, 5, -11) + 0.08F);
    squall_frame later = *squall_world_frame(zone.world);
    assert_true(mean_difference(picture, shoot_frame(&zone, &later), WHOLE_PICTURE) == 0);
    later.seconds += 0.1;
    assert_between(mean_difference(picture, shoot_frame(&zone, &later), WHOLE_PICTURE), 0, 0.002);
    later.seconds += 60;
    assert_between(mean_difference(picture, shoot_frame(&zone, &later), WHOLE_PICTURE), 0.01, 0.2);
    close_zone(&zone);
}

#define BEAM                                                                                                \
    "fog: {far: 900}\nstart: {position: [0, 10, 20]}\n"                                                     \
    "lights: [{type: spot, position: [-12, 10, 0], heading: 90, pitch: 0, cone: 10, range: 80, intensity: " \
    "4}]\n"

static void a_beam_shows_in_fog_until_a_wall_cuts_it(void **state)
{
    (void)state;
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        test_zone zone =
            open_small(BEAM "scenery: {position: [3, 10, 0], size: [0.2, 8, 8]}", "00:30", "fog", quality);
        test_picture picture = shoot(&zone);
        assert_true(brightness_at(&zone, picture, -3, 10, 0) >
                    brightness_at(&zone, picture, -3, 17, 0) + 0.08F);
        assert_near(brightness_at(&zone, picture, -17, 10, 0), brightness_at(&zone, picture, -17, 13, 0),
                    0.04);
        assert_near(brightness_at(&zone, picture, 10, 10, 0), brightness_at(&zone, picture, 10, 15, 0), 0.02);
        close_zone(&zone);
    }
}

/* Black smoke or a black pane, at z = 6 or -6: before the beam, or behind it. */
static void smoke_and_glass_hide_a_beam_only_from_in_front(void **state)
{
    (void)state;
    const char *things[] = {
        "emitters: {emitter: { color: black, life: 2, rate: 30, prewarm: true, size: 5}, "
        "position: [0, 10, %d]}",
        "scenery: {position: [0, 10, %d], size: [6, 6, 0.1], color: '#202020', transmission: 1}"};
    float bare = centre_of(BEAM, "00:30", "fog", SQUALL_QUALITY_LOW);
    for (int i = 0; i < 4; i++) {
        char thing[200], text[500];
        squall_format(thing, sizeof thing, things[i / 2], i % 2 ? -6 : 6);
        squall_format(text, sizeof text, "%s%s", BEAM, thing);
        float seen = centre_of(text, "00:30", "fog", SQUALL_QUALITY_LOW) / bare;
        assert_between(seen, i % 2 ? 0.85 : 0, i % 2 ? 1.05 : 0.7);
    }
}

static void lightning_lights_the_fog_before_a_black_wall(void **state)
{
    (void)state;
    test_zone zone = open_small("fog: {far: 400}\nstart: {position: [0, 10, 10]}\nscenery: " BACKDROP,
                                "00:30", "fog", SQUALL_QUALITY_LOW);
    squall_frame frame = *squall_world_frame(zone.world);
    float dark = mean_brightness(shoot_frame(&zone, &frame), CENTRE), lit[2];
    frame.flash = 1;
    for (int behind = 0; behind < 2; behind++) {
        frame.bolt = (squall_bolt){.top = {0, 400, behind ? 300 : -300}, .foot = {0, 0, behind ? 300 : -300}};
        lit[behind] = mean_brightness(shoot_frame(&zone, &frame), CENTRE);
    }
    assert_true(lit[1] > dark + 0.02F && lit[0] > lit[1] + 0.05F);
    close_zone(&zone);
}

/* ---- A host ---- */

static sky_rig *small_rig(void **state)
{
    sky_rig *rig = sky_rig_reset(state);
    rig->view.output = SQUALL_OUTPUT_LINEAR;
    rig->view.width = 64;
    rig->view.height = 36;
    rig->infinite_far = true;
    return rig;
}

static squall_color wall_at(sky_rig *rig, float metres)
{
    rig->wall_metres = metres;
    sky_rig_draw(rig);
    return sky_rig_light(rig, CENTRE);
}

static void far_hills_turn_blue_by_day_and_take_the_sunsets_colour(void **state)
{
    sky_rig *rig = small_rig(state);
    rig->frame.fog = (squall_fog){.near = 0, .far = 1e5F};
    squall_color near = wall_at(rig, 1), far = wall_at(rig, 3900);
    assert_true(far.b - near.b > 0.04F && far.b - near.b > 1.5F * (far.r - near.r));
    rig->frame.extra_haze = 10;
    assert_true(wall_at(rig, 3900).r > far.r + 0.03F);
    sky_rig_set_sun(rig, 10, 1);
    near = wall_at(rig, 1);
    far = wall_at(rig, 3900);
    assert_true(far.r - near.r > 1.5F * (far.b - near.b));
}

static void near_and_far_keep_their_meaning_under_any_clouds(void **state)
{
    squall_random random = squall_random_stream(1, "fog", 0);
    for (int round = 0; round < 8; round++) {
        sky_rig *rig = small_rig(state);
        sky_rig_set_sun(rig, squall_random_between(&random, -30, 30), squall_random_between(&random, 10, 50));
        rig->view.eye.x = squall_random_between(&random, 0, 2e4F);
        rig->frame.sky.clouds = squall_random_between(&random, 0.6F, 0.95F);
        rig->frame.fog.far = expf(squall_random_between(&random, 3, 8));
        rig->frame.fog.near = rig->frame.fog.far * squall_random_between(&random, 0.1F, 0.8F);
        float metres = 0.99F * rig->frame.fog.near;
        squall_color before = wall_at(rig, metres), lost = wall_at(rig, rig->frame.fog.far);
        assert_near(wall_at(rig, 1.3F * rig->frame.fog.far).g, lost.g, 0.002);
        rig->frame.fog.near = 9e4F;
        rig->frame.fog.far = 1e5F;
        assert_near(wall_at(rig, metres).g, before.g, 0.001);
    }
}

/* Over strips across a wall: the range of what the air's light adds to a picture that has none. */
static float streaks_over(sky_rig *rig, test_picture plain)
{
    enum { STRIPS = 16 };
    test_picture picture = sky_rig_draw(rig);
    float least = INFINITY, most = -INFINITY;
    for (int i = 0; i < STRIPS; i++) {
        test_region strip = {(float)i / STRIPS, 0.3F, (float)(i + 1) / STRIPS, 0.34F};
        float added = mean_brightness(picture, strip) - mean_brightness(plain, strip);
        least = fminf(least, added);
        most = fmaxf(most, added);
    }
    return most - least;
}

static void a_broken_deck_and_the_sun_rays_layer_streak_the_air_before_a_hosts_scenery(void **state)
{
    sky_rig *rig = small_rig(state);
    sky_rig_set_sun(rig, 0, 30);
    rig->frame.fog = (squall_fog){.near = 0, .far = 1500};
    rig->wall_metres = 600;
    test_picture plain = sky_rig_draw(rig);
    rig->frame.layers[SQUALL_LAYER_SUN_RAYS] = 1;
    assert_between(streaks_over(rig, plain), 0.03, 0.5);

    /* With no light from the sun, the deck is the same but for its shafts. */
    rig->frame.layers[SQUALL_LAYER_SUN_RAYS] = 0;
    rig->frame.sky.clouds = 0.85F;
    rig->wall_metres = rig->frame.fog.far;
    rig->sun.light = (squall_color){0};
    plain = sky_rig_draw(rig);
    sky_rig_set_sun(rig, 0, 30);
    assert_between(streaks_over(rig, plain), 0.03, 0.9);
}

/* The sun is overhead, and the map has a roof 10 m above the eye, over all that is to the west. */
static void a_lent_shadow_map_casts_shafts_whichever_way_its_depths_run(void **state)
{
    const GladGLContext *gl = host_gl();
    GLuint map = 0;
    gl->GenTextures(1, &map);
    sky_rig *rig = small_rig(state);
    sky_rig_set_sun(rig, 0, 89.9F);
    rig->frame.fog.mist = 1;
    rig->frame.fog.mist_top = 40;
    rig->wall_metres = 20;
    const test_region west = {0.2F, 0.45F, 0.3F, 0.55F}, east = {0.7F, 0.45F, 0.8F, 0.55F};
    sky_rig_draw(rig);
    float unshaded[] = {sky_rig_light(rig, west).g, sky_rig_light(rig, east).g};
    /* The third has the roof taken away, and nothing else to tell it from the second. */
    const float depths[][2] = {{0.4F, 1}, {0.6F, 0}, {0, 0}};
    for (int round = 0; round < 3; round++) {
        gl->ActiveTexture(GL_TEXTURE0);
        gl->BindTexture(GL_TEXTURE_2D, map);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 2, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                       depths[round]);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        const float matrix[16] = {
            [0] = 0.01F, [6] = round ? 0.01F : -0.01F, [9] = 0.01F, [12] = 0.5F, 0.5F, 0.5F, 1};
        memcpy(rig->view.shadow_matrix, matrix, sizeof matrix);
        rig->view.shadow_texture = map;
        sky_rig_draw(rig);
        assert_between(sky_rig_light(rig, west).g / unshaded[0], round < 2 ? 0.2 : 0.99,
                       round < 2 ? 0.8 : 1.01);
        assert_near(sky_rig_light(rig, east).g / unshaded[1], 1, 0.02);
    }
    gl->DeleteTextures(1, &map);
}

/* The rig's wall stands 8 m inside the hall, and the world that lends its frame knows the hall's roof. */
static void a_hosts_room_is_clear_of_the_fog(void **state)
{
    float fogged[2];
    for (int roofed = 0; roofed < 2; roofed++) {
        test_zone zone = open_zone(roofed ? HALL ROOF END_WALL : HALL END_WALL, "12:00", "fog");
        sky_rig *rig = small_rig(state);
        const squall_frame *frame = squall_world_frame(zone.world);
        rig->frame.fog = frame->fog;
        rig->frame.camera = frame->camera;
        rig->frame.camera_enclosure = frame->camera_enclosure;
        rig->frame.shelter = frame->shelter;
        rig->view.eye = frame->camera.position;
        fogged[roofed] = wall_at(rig, 8).b - wall_at(rig, 0.2F).b;
        close_zone(&zone);
    }
    assert_true(fogged[0] > 0.1F && fabsf(fogged[1]) < 0.01F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_stays_out_of_a_long_hall_and_shows_through_its_door),
        cmocka_unit_test(an_indoor_zone_or_a_region_keeps_its_own_fog),
        cmocka_unit_test(dust_shows_a_sunbeam_in_a_room_and_nothing_with_the_slit_shut),
        cmocka_unit_test(mist_is_darker_in_the_shadow_of_scenery_and_drifts),
        cmocka_unit_test(a_beam_shows_in_fog_until_a_wall_cuts_it),
        cmocka_unit_test(smoke_and_glass_hide_a_beam_only_from_in_front),
        cmocka_unit_test(lightning_lights_the_fog_before_a_black_wall),
        cmocka_unit_test(far_hills_turn_blue_by_day_and_take_the_sunsets_colour),
        cmocka_unit_test(near_and_far_keep_their_meaning_under_any_clouds),
        cmocka_unit_test(a_broken_deck_and_the_sun_rays_layer_streak_the_air_before_a_hosts_scenery),
        cmocka_unit_test(a_hosts_room_is_clear_of_the_fog),
        cmocka_unit_test(a_lent_shadow_map_casts_shafts_whichever_way_its_depths_run),
    };
    return cmocka_run_group_tests(tests, sky_rig_setup, sky_rig_teardown);
}
