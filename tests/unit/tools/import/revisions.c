/* One project, written in each layout that RealmCrafter has had, and what it becomes. */
#include "content/emitter.h"
#include "image/picture.h"
#include "support/imports.h"

#define assert_triple(value, east, up, south) \
    do {                                      \
        assert_near((value).x, east, 1e-3);   \
        assert_near((value).y, up, 1e-3);     \
        assert_near((value).z, south, 1e-3);  \
    } while (0)

enum { HOUR = 3600, MINUTE = 60 };

static void assert_srgb(squall_color color, double red, double green, double blue)
{
    squall_color typed = squall_color_to_srgb(color);
    assert_triple(((squall_vec3){typed.r, typed.g, typed.b}), red / 255, green / 255, blue / 255);
}

static void check_air(const squall_zone *zone)
{
    assert_string_equal(zone->header.name, "Vale");
    assert_near(zone->fog.near, 200, 0);
    assert_near(zone->fog.far, 1000, 0);
    assert_srgb(zone->fog.color.value[0], 51, 102, 204);
    assert_srgb(zone->light.ambient.value[0], 200, 190, 180);
    assert_near(zone->light.sunless.azimuth, 90, 0.01); /* It points west. */
    assert_near(zone->light.sunless.elevation, 30, 0.01);
    assert_contains(zone->sky.day.path, "été");
    assert_string_equal(zone->sky.clouds.name, "procedural");
}

static void check_scenery(const squall_zone *zone, int revision)
{
    assert_int_equal(zone->scenery.count, 1);
    const squall_scenery *sign = zone->scenery.items;
    assert_non_null(sign->mesh.path);
    assert_non_null(sign->lightmap.path);
    assert_triple(sign->position, 2, 1, -30);
    assert_triple(sign->rotation, -10, 20, 30);
    assert_triple(sign->scale, 2, 3, 4);
    assert_int_equal(sign->collision, SQUALL_COLLISION_NONE);
    assert_int_equal(sign->catch_rain, revision >= 2);
    assert_int_equal(sign->casts_shadows, revision < 3);
    assert_near(sign->draw_range, revision == 5 ? 125 : 0, 0);

    assert_int_equal(zone->lights.count, 1);
    assert_triple(zone->lights.items[0].position, 2, 1, -30);
    assert_srgb(zone->lights.items[0].color, 150, 240, 0);
    assert_int_equal(zone->colliders.count, 1);
    assert_triple(zone->colliders.items[0].position, 1, 2, -3);
    assert_triple(zone->colliders.items[0].rotation, 0, 45, 0);
    assert_triple(zone->colliders.items[0].size, 1, 2, 3);
}

static void check_terrain(const squall_zone *zone, const squall_host *host)
{
    assert_int_equal(zone->terrain.count, 1);
    const squall_terrain_desc *terrain = zone->terrain.items;
    assert_triple(terrain->position, 0, -2, -5);
    assert_triple(terrain->size, 40, 5, 90);
    assert_contains(terrain->texture.path, "ground.tga");
    assert_contains(terrain->detail.path, "detail.tga");
    squall_picture heights;
    assert_int_equal(squall_picture_load(host, terrain->heightmap.path, &heights, NULL), SQUALL_OK);
    assert_int_equal(heights.width, 5);
    for (int pixel = 0; pixel < 25; pixel++) /* The peak is in the south-east. */
        assert_int_equal(heights.pixels[4 * pixel], pixel == 3 * 5 + 3 ? 255 : 51);
    squall_free(host, heights.pixels);
}

static void check_places(const squall_zone *zone)
{
    assert_int_equal(zone->water.count, 1);
    const squall_zone_water *water = zone->water.items;
    assert_triple(water->position, 5, -10, -15);
    assert_near(water->size[0], 4500, 0);
    assert_near(water->size[1], 4000, 0);
    assert_near(water->tile, 6, 0);
    assert_near(water->opacity, 0.7, 1e-6);
    assert_srgb(water->fog_color, 0, 51, 153);

    assert_int_equal(zone->sounds.count, 1);
    const squall_placed_sound *bell = zone->sounds.items;
    assert_non_null(bell->sound.path);
    assert_triple(bell->position, 7, 8, -9);
    assert_near(bell->radius, 15, 0);
    assert_near(bell->volume, 0.4, 1e-6);
    assert_near(bell->every.min, 2 + 5, 0.01);
}

static void check_server_side(const squall_zone *zone)
{
    assert_int_equal(zone->portals.count, 2);
    assert_contains(zone->portals.items[0].zone.path, "Vale.yaml");
    assert_string_equal(zone->portals.items[0].to, "Start");
    assert_near(zone->portals.items[0].radius, 3, 0);
    assert_triple(zone->start.position, -10, -1 + 1.7, -5);
    assert_near(zone->start.heading, 270, 0);

    /* Rain and fog leave storms 20 of their 40, and wind nothing. */
    static const char *const weathers[] = {"rain", "fog", "storm"};
    assert_int_equal(zone->weather.chances.count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(zone->weather.chances.items[i].weather.name, weathers[i]);
        assert_near(zone->weather.chances.items[i].percent, ((double[]){30, 50, 20})[i], 0);
    }
}

static void check_emitter(const squall_zone *zone, int revision)
{
    assert_int_equal(zone->emitters.count, 1);
    assert_triple(zone->emitters.items[0].position, 4, 5, -6);
    assert_triple(zone->emitters.items[0].rotation, -90, 0, 0);
    const squall_emitter *emitter = zone->emitters.items[0].emitter.emitter;
    assert_int_equal(emitter->max_particles, 200);
    assert_near(emitter->rate.min, 60, 0);
    assert_near(emitter->rate.max, 60, 0);
    assert_near(emitter->life.max, 40 / 30.0, 1e-3); /* It has faded out before its 60 ticks are up. */
    assert_triple(emitter->velocity, 1.5, 3, -4.5);
    assert_triple(emitter->velocity_spread, 0.3, 0, 0.6);
    assert_int_equal(emitter->velocity_mode, SQUALL_VELOCITY_OUTWARD);
    assert_triple(emitter->acceleration, 0, -4.5, -0.9);
    assert_int_equal(emitter->shape.type, SQUALL_EMIT_CYLINDER);
    assert_int_equal(emitter->shape.axis, SQUALL_AXIS_Z);
    assert_near(emitter->shape.length, 4, 0);
    assert_near(emitter->shape.radius.max, 1.5, 0);
    assert_near(squall_curve_at(&emitter->size, 0), 1, 1e-3);
    assert_near(squall_curve_at(&emitter->size, 1), 3, 1e-3);
    assert_near(squall_curve_at(&emitter->alpha, 0.3F), 1, 1e-3);
    assert_near(squall_curve_at(&emitter->alpha, 0.5F), 0.75, 1e-2);
    assert_int_equal(emitter->atlas.columns, 4);
    assert_near(emitter->atlas.frame_rate, 10, 0);
    assert_int_equal(emitter->blend, SQUALL_PARTICLE_ADD);
    assert_non_null(emitter->texture.path);
    bool late = revision > 1;
    assert_triple(emitter->acceleration_change, 0, late ? 1.35 : 0, late ? -2.7 : 0);
    assert_srgb(squall_gradient_at(&emitter->color, 1), 255, late ? 0 : 255, late ? 80 : 255);
}

static void check_suns(const squall_zone *zone, int revision)
{
    assert_int_equal(zone->suns.count, 2);
    const squall_zone_sun *sun = &zone->suns.items[0];
    const squall_zone_sun *moon = &zone->suns.items[1];
    assert_true(moon->moon && !sun->moon);
    assert_int_equal(sun->rise, 6 * HOUR + 15 * MINUTE);
    assert_int_equal(sun->set, 19 * HOUR + 45 * MINUTE);
    assert_string_equal(sun->seasons.items[0].season, "Warm");
    assert_int_equal(sun->seasons.items[0].rise, 5 * HOUR + 15 * MINUTE);
    assert_near(sun->path_angle, 0, 0);    /* from the east */
    assert_near(moon->path_angle, -90, 0); /* from the north */
    assert_srgb(squall_color_scale(moon->color, moon->intensity), 30, 40, 80);
    assert_non_null(sun->texture.path);
    assert_int_equal(sun->flares, revision >= 2);
    assert_int_equal(moon->phase_textures.count, revision == 3 ? 8 : 0);
    assert_near(moon->phase_days, revision == 3 ? 24 : 0, 0);
}

static void check_calendar(const squall_zone *zone)
{
    assert_memory_equal(&zone->clock.date, (&(squall_day){812, 2, 16}), sizeof(squall_day));
    assert_int_equal(zone->clock.time, 12 * HOUR + 30 * MINUTE);
    assert_near(zone->clock.speed, 20, 0);
    assert_int_equal(zone->calendar.months.count, 3);
    assert_string_equal(zone->calendar.months.items[1].name, "Février");
    assert_int_equal(zone->calendar.months.items[1].days, 45);
    assert_int_equal(zone->calendar.months.items[2].days, 25);
    assert_int_equal(zone->calendar.seasons.count, 2);
    assert_int_equal(zone->calendar.seasons.items[1].first_day, 41);
    assert_int_equal(zone->calendar.seasons.items[1].dawn, 5 * HOUR);
    assert_int_equal(zone->calendar.seasons.items[1].dusk, 21 * HOUR);
}

static void every_revision_of_every_file_converts_alike(void **state)
{
    static const revisions mixes[] = {
        {1, 1, 1, 1, 1}, {2, 2, 1, 2, 2}, {3, 1, 2, 3, 1}, {4, 2, 2, 1, 2}, {5, 2, 2, 3, 2}};
    test_import *import = *state;
    for (const revisions *mix = mixes; mix < mixes + SQUALL_COUNT(mixes); mix++) {
        write_project(*mix);
        run_import(import);
        assert_string_equal(import->host.log, "[1/1] Vale\n");
        const squall_zone *zone = load_imported(import, SQUALL_FILE_ZONE, "Vale.yaml");
        check_air(zone);
        check_scenery(zone, mix->zone);
        check_terrain(zone, &import->host.host);
        check_places(zone);
        check_server_side(zone);
        check_emitter(zone, mix->emitter);
        check_suns(zone, mix->suns);
        check_calendar(zone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(every_revision_of_every_file_converts_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
