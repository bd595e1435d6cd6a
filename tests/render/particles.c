#include "support/particle_rig.h"
#include "support/sky_rig.h"

#include <string.h>

/* One still particle that fills the middle of the view; `keys` may add to it. */
#define BLOB(z, keys) "{bursts: 1, life: 9, size: 3, shape: {position: [0, 2, " #z "]}, " keys "}"
#define MIDDLE ((test_region){0.49F, 0.48F, 0.51F, 0.52F})

static sky_rig *host;

static int open_host(void **state)
{
    int status = sky_rig_setup(state);
    host = *state;
    return status;
}

static int close_host(void **state)
{
    (void)state;
    return sky_rig_teardown((void **)&host);
}

/* Linear light, before a green wall 10 m away. */
static void face_a_wall(particle_rig *rig)
{
    sky_rig_reset((void **)&host);
    host->view.output = SQUALL_OUTPUT_LINEAR;
    host->wall_metres = 10;
    rig->air.camera = host->view.eye;
}

static test_picture draw(particle_rig *rig)
{
    host->frame.batches = squall_particles_batches(rig->particles, 0, 0, &host->frame.batch_count);
    return sky_rig_draw(host);
}

static squall_color middle(particle_rig *rig)
{
    draw(rig);
    return sky_rig_light(host, MIDDLE);
}

static squall_color middle_with(particle_rig *rig, const char *text)
{
    squall_emitter_id id = particle_rig_spawn(rig, text);
    particle_rig_run(rig, RIG_TICK);
    squall_color color = middle(rig);
    squall_particles_remove(rig->particles, id);
    return color;
}

static void the_three_blends_cover_darken_and_brighten(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    squall_color wall = middle(rig);
    squall_color covered = middle_with(rig, BLOB(-5, "color: '#ff0000', alpha: 0.5"));
    assert_near(covered.r, (1 + wall.r) / 2, 0.01);
    assert_near(covered.g, wall.g / 2, 0.01);
    squall_color darkened = middle_with(rig, BLOB(-5, "color: '#ff0000', blend: multiply"));
    assert_near(darkened.r, wall.r, 0.01);
    assert_near(darkened.g, 0, 0.01);
    squall_color brightened = middle_with(rig, BLOB(-5, "color: '#ff0000', blend: add, glow: 2"));
    assert_near(brightened.r, wall.r + 2, 0.01);
    assert_near(brightened.g, wall.g, 0.01);
}

static void the_nearer_of_two_emitters_is_in_front_from_either_side(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    particle_rig_spawn(rig, BLOB(-4, "color: '#ff0000'"));
    particle_rig_spawn(rig, BLOB(-6, "color: '#0000ff'"));
    particle_rig_run(rig, RIG_TICK);
    assert_near(middle(rig).r, 1, 0.01);
    host->view.eye.z = -10;
    host->heading = 180;
    assert_near(middle(rig).b, 1, 0.01);
}

static void scenery_hides_particles_and_soft_ones_fade_into_it_under_any_depth_convention(void **state)
{
    particle_rig *rig = *state;
    for (int reversed = 0; reversed < 2; reversed++) {
        face_a_wall(rig);
        host->view.reversed_depth = host->infinite_far = reversed;
        float wall = middle(rig).r;
        assert_near(middle_with(rig, BLOB(-11, "blend: add")).r, wall, 0.001);
        assert_near(middle_with(rig, BLOB(-9, "blend: add")).r, wall + 1, 0.01);
        assert_near(middle_with(rig, BLOB(-9, "blend: add, soft: 2")).r, wall + 0.5, 0.03);
    }
}

static void fog_hides_particles_unless_they_say_not(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->frame.fog = (squall_fog){.near = 0, .far = 4, .color = {0.1F, 0.1F, 0.1F}, .murk = 1};
    float fog = middle(rig).r;
    assert_near(middle_with(rig, BLOB(-5, "blend: add")).r, fog, 0.01);
    assert_near(middle_with(rig, BLOB(-5, "blend: add, fog: false")).r, fog + 1, 0.01);
}

static void lit_particles_follow_the_sun_the_flash_and_lamps(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    const char *lit = BLOB(-5, "lit: true");
    float noon = middle_with(rig, lit).r;
    sky_rig_set_sun(host, 0, -40);
    float night = middle_with(rig, lit).r;
    assert_between(night, 0.01, noon / 5);
    assert_near(middle_with(rig, BLOB(-5, "lit: false")).r, 1, 0.01);

    squall_light lamp = {.position = {1, 2, -5}, .color = {2, 0, 0}, .range = 6};
    host->frame.lights = &(const squall_light *){&lamp};
    host->frame.light_count = 1;
    assert_true(middle_with(rig, lit).r > night + 0.3F);
    lamp.cone = 20;
    lamp.direction = (squall_vec3){1, 0, 0};
    assert_near(middle_with(rig, lit).r, night, 0.001);
    host->frame.flash = 1;
    assert_true(middle_with(rig, lit).r > night + 0.3F);
}

static void a_particle_whose_centre_is_out_of_view_still_shows_its_edge(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    test_picture bare = draw(rig);
    particle_rig_spawn(rig, "{bursts: 1, size: 4, shape: {position: [5.5, 2, -5]}}");
    particle_rig_run(rig, RIG_TICK);
    assert_true(mean_difference(bare, draw(rig), (test_region){0.97F, 0.45F, 1, 0.55F}) > 0.3F);
}

static void rain_is_translucent_and_unseen_from_under_water(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->view.width = 480;
    host->view.height = 270;
    test_picture dry = draw(rig);
    host->frame.camera.underwater = true;
    test_picture dry_below = draw(rig);
    particle_rig_layer(rig, "extends: rain", 1);
    assert_near(mean_difference(dry_below, draw(rig), WHOLE_PICTURE), 0, 0);
    host->frame.camera.underwater = false;
    assert_between(mean_difference(dry, draw(rig), WHOLE_PICTURE), 0.01, 0.12);
}

static void rain_seen_from_a_room_keeps_the_light_of_the_open_sky(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->frame.ambient_indoors = (squall_color){2, 0, 0};
    const char *drip = BLOB(-5, "lit: true, stop_at_cover: true");
    float drip_outdoors = middle_with(rig, drip).r;
    host->frame.outdoors = false;
    assert_near(middle_with(rig, drip).r, drip_outdoors, 0.01);
    rig->areas.indoors.by_default = true;
    assert_true(middle_with(rig, drip).r > drip_outdoors + 0.5F);
    rig->areas.indoors.by_default = false;

    particle_rig_layer(rig, "extends: rain", 1);
    test_picture from_a_room = draw(rig);
    host->frame.outdoors = true;
    assert_near(mean_difference(from_a_room, draw(rig), WHOLE_PICTURE), 0, 0);
}

static void rain_shows_against_an_overcast_sky_straight_overhead(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->wall_metres = 0;
    host->pitch = 89;
    host->frame.sky.clouds = 1;
    host->sun.light = (squall_color){0};
    host->view.width = 480;
    host->view.height = 270;
    test_picture dry = draw(rig);
    particle_rig_layer(rig, "extends: rain", 1);
    assert_between(mean_difference(dry, draw(rig), WHOLE_PICTURE), 0.001, 0.1);
}

#define AT(x, y) ((test_region){(x)-0.01F, (y)-0.02F, (x) + 0.01F, (y) + 0.02F})

static void a_ribbon_follows_its_particle_and_fades_toward_its_tail(void **state)
{
    static const char *const kinds[] = {
        "{bursts: 1, life: 9, ribbon: {seconds: 0.5, width: 1}",
        "{rate: 200, life: 0.5, ribbon: {join: true, width: 1, alpha: [0, 1]}",
    };
    particle_rig *rig = *state;
    face_a_wall(rig);
    float wall = middle(rig).r;
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++) {
        char text[256];
        squall_format(text, sizeof text,
                      "%s, size: 0, color: '#ff0000', velocity: [4, 0, 0], shape: {position: [%d, 2, -5]}}",
                      kinds[i], i ? -1 : -3);
        squall_emitter_id id = particle_rig_spawn(rig, text);
        particle_rig_run(rig, 1); /* It now lies from x = -1 to 1. */
        assert_near(middle(rig).r, (1 + wall) / 2, 0.03);
        assert_true(sky_rig_light(host, AT(0.55F, 0.5F)).r > sky_rig_light(host, AT(0.45F, 0.5F)).r + 0.2F);
        assert_near(sky_rig_light(host, AT(0.3F, 0.5F)).r, wall, 0.01);
        assert_near(sky_rig_light(host, AT(0.5F, 0.3F)).r, wall, 0.01);
        squall_particles_remove(rig->particles, id);
    }
}

static void a_mesh_is_a_sprite_with_one_warning_until_it_is_lent_and_then_hides_its_own_far_side(void **state)
{
    const squall_color red = {1, 0, 0}, blue = {0, 0, 1};
    const squall_mesh_corner corners[] = {{{-1, -1, 1}, .color = red}, {{1, -1, 1}, .color = red},
                                          {{0, 1, 1}, .color = red},   {{-1, -1, 0}, .color = blue},
                                          {{1, -1, 0}, .color = blue}, {{0, 1, 0}, .color = blue}};
    particle_rig *rig = *state;
    face_a_wall(rig);
    particle_rig_spawn(rig, BLOB(-5, "mesh: shard, spin: 0, lit: false"));
    particle_rig_run(rig, 0.1);
    assert_near(middle(rig).b, 1, 0.01);
    const char *warning = strstr(rig->host.log, "shard");
    assert_true(warning && !strstr(warning + 1, "shard"));
    assert_int_equal(
        squall_lent_meshes_lend(squall_particles_meshes(rig->particles), "shard", corners, 2, NULL),
        SQUALL_OK);
    squall_color seen = middle(rig);
    assert_near(seen.r, 1, 0.01);
    assert_near(seen.b, 0, 0.01);
}

static void blended_frames_fade_into_each_other_along_rows_and_round_again(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    float shown[2][9];
    for (int blend = 0; blend < 2; blend++) {
        char text[256];
        squall_format(text, sizeof text,
                      BLOB(-5, "texture: leaves, atlas: {columns: 2, rows: 2, frame_rate: 1, blend: %s}"),
                      blend ? "true" : "false");
        squall_emitter_id id = particle_rig_spawn(rig, text);
        for (int i = 0; i < 9; i++) {
            particle_rig_run(rig, i ? 0.5 : RIG_TICK);
            draw(rig);
            shown[blend][i] = sky_rig_light(host, WHOLE_PICTURE).r;
        }
        squall_particles_remove(rig->particles, id);
    }
    for (int i = 1; i < 9; i += 2) {
        float before = shown[0][i - 1], after = shown[0][i + 1];
        assert_true(before != after);
        assert_near(shown[0][i], before, 1e-6);
        assert_near(shown[1][i], (before + after) / 2, 0.1 * fabsf(after - before));
    }
}

static void hot_air_bends_what_is_behind_it_and_has_no_colour(void **state)
{
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->wall_edge = 0.5F;
    test_picture still = draw(rig);
    squall_emitter_id hidden = particle_rig_spawn(
        rig, "{bursts: 1, life: 9, size: 3, shape: {position: [-4, 2, -12]}, distortion: 1}");
    particle_rig_run(rig, RIG_TICK);
    assert_near(mean_difference(still, draw(rig), WHOLE_PICTURE), 0, 0);
    squall_particles_remove(rig->particles, hidden);
    particle_rig_spawn(rig, BLOB(-5, "distortion: 0.2, color: '#ff0000'"));
    particle_rig_run(rig, RIG_TICK);
    test_picture hot = draw(rig);
    assert_true(mean_difference(still, hot, (test_region){0.48F, 0.35F, 0.52F, 0.65F}) > 0.01F);
    assert_near(mean_difference(still, hot, AT(0.42F, 0.5F)), 0, 0.005);
}

static void rain_looks_the_same_far_from_the_origin(void **state)
{
    particle_rig *rig = *state;
    test_picture pictures[2];
    for (int far = 0; far < 2; far++) {
        face_a_wall(rig);
        host->view.eye = rig->air.camera = (squall_point){25000.0 * far + 1000, 2, 0};
        squall_emitter_id id = particle_rig_layer(rig, "extends: rain", 1);
        pictures[far] = draw(rig);
        squall_particles_remove(rig->particles, id);
    }
    assert_near(mean_difference(pictures[0], pictures[1], WHOLE_PICTURE), 0, 1e-4);
}

static void every_layer_changes_the_picture_and_then_allocates_nothing(void **state)
{
    static const char *const names[] = {"rain",   "heavy_rain", "acid_rain", "snow", "blizzard", "sparkles",
                                        "birds",  "wind",       "sand",      "fog",  "dark_fog", "fireflies",
                                        "leaves", "embers",     "drips",     "smog"};
    particle_rig *rig = *state;
    face_a_wall(rig);
    host->wall_metres = 0;
    host->ground = true;
    rig->air.wind.x = 5;
    particle_rig_floor(rig, false);
    test_picture bare = draw(rig);
    for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
        char text[32];
        squall_format(text, sizeof text, "extends: %s", names[i]);
        squall_emitter_id id = particle_rig_layer(rig, text, 1);
        if (mean_difference(bare, draw(rig), WHOLE_PICTURE) < 1e-5F)
            fail_msg("%s does not show", names[i]);
        size_t allocations = host->host.allocations;
        particle_rig_run(rig, 0.5);
        draw(rig);
        assert_int_equal(host->host.allocations, allocations);
        squall_particles_remove(rig->particles, id);
    }
    assert_string_equal(host->host.log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(the_three_blends_cover_darken_and_brighten),
        particle_test(the_nearer_of_two_emitters_is_in_front_from_either_side),
        particle_test(scenery_hides_particles_and_soft_ones_fade_into_it_under_any_depth_convention),
        particle_test(fog_hides_particles_unless_they_say_not),
        particle_test(lit_particles_follow_the_sun_the_flash_and_lamps),
        particle_test(a_particle_whose_centre_is_out_of_view_still_shows_its_edge),
        particle_test(rain_is_translucent_and_unseen_from_under_water),
        particle_test(rain_seen_from_a_room_keeps_the_light_of_the_open_sky),
        particle_test(rain_shows_against_an_overcast_sky_straight_overhead),
        particle_test(a_ribbon_follows_its_particle_and_fades_toward_its_tail),
        particle_test(a_mesh_is_a_sprite_with_one_warning_until_it_is_lent_and_then_hides_its_own_far_side),
        particle_test(blended_frames_fade_into_each_other_along_rows_and_round_again),
        particle_test(hot_air_bends_what_is_behind_it_and_has_no_colour),
        particle_test(rain_looks_the_same_far_from_the_origin),
        particle_test(every_layer_changes_the_picture_and_then_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, open_host, close_host);
}
