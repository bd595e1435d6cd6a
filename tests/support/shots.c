#include "support/shots.h"

#include "base/maths.h"
#include "support/host_gl.h"

#include <stdlib.h>

static test_host host;
static squall_renderer *renderer;

static void stop_renderer(void)
{
    squall_renderer_destroy(renderer);
}

static void start_renderer(void)
{
    if (renderer)
        return;
    test_host_init(&host);
    renderer = host_renderer(&host, NULL);
    atexit(stop_renderer);
}

test_zone open_zone(const char *text, const char *time, const char *weather)
{
    start_renderer();
    host.log[0] = '\0';
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone_text = text;
    desc.folder = scratch_path("");
    desc.time = time;
    desc.weather = weather;
    desc.quality = SQUALL_QUALITY_LOW;

    squall_error error;
    test_zone zone = {
        .host = &host, .renderer = renderer, .shot = {.width = 192, .height = 108, .field_of_view = 60}};
    zone.world = squall_world_create(&desc, &error);
    zone.scene = zone.world ? squall_scene_create(zone.world, &error) : NULL;
    if (!zone.scene || squall_renderer_set_scene(renderer, zone.scene, &error))
        fail_msg("%s", error.message);
    return zone;
}

void close_zone(test_zone *zone)
{
    assert_int_equal(squall_renderer_set_scene(renderer, NULL, NULL), SQUALL_OK);
    squall_scene_destroy(zone->scene);
    squall_world_destroy(zone->world);
}

test_picture shoot_frame(const test_zone *zone, const squall_frame *frame)
{
    test_picture picture = new_picture(zone->shot.width, zone->shot.height);
    squall_error error;
    if (squall_shot_draw(&zone->shot, zone->renderer, frame, picture.pixels, &error))
        fail_msg("%s", error.message);
    return picture;
}

test_picture shoot(const test_zone *zone)
{
    return shoot_frame(zone, squall_world_frame(zone->world));
}

test_picture picture_of_zone(const char *text, const char *time, const char *weather)
{
    test_zone zone = open_zone(text, time, weather);
    test_picture picture = shoot(&zone);
    close_zone(&zone);
    return picture;
}

test_region region_at(const test_zone *zone, double x, double y, double z)
{
    const squall_camera *camera = &squall_world_frame(zone->world)->camera;
    squall_vec3 offset = squall_point_from((squall_point){x, y, z}, camera->position);
    squall_vec3 forward = squall_direction(camera->heading, camera->pitch);
    squall_vec3 right = squall_direction(camera->heading + 90, 0);
    float height = 2 * tanf(squall_radians(zone->shot.field_of_view) / 2) * squall_vec3_dot(offset, forward);
    float width = height * (float)zone->shot.width / (float)zone->shot.height;
    float across = 0.5F + squall_vec3_dot(offset, right) / width;
    float down = 0.5F - squall_vec3_dot(offset, squall_vec3_cross(right, forward)) / height;
    assert_between(across, 0.02, 0.98);
    assert_between(down, 0.02, 0.98);
    return (test_region){across - 0.01F, down - 0.015F, across + 0.01F, down + 0.015F};
}
