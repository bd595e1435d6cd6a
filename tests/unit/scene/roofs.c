#include "base/text.h"
#include "support/scene_rig.h"

#include <stdlib.h>

static size_t held_bytes, most_bytes;

static void *resize_and_weigh(void *user, void *memory, size_t size)
{
    (void)user;
    max_align_t *block = memory ? (max_align_t *)memory - 1 : NULL;
    held_bytes += size - (block ? *(size_t *)block : 0);
    most_bytes = held_bytes > most_bytes ? held_bytes : most_bytes;
    if (!size) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    *(size_t *)block = size;
    return block + 1;
}

static void five_thousand_cottages_share_a_roof_and_are_all_dry_inside(void **state)
{
    scene_rig *rig = *state;
    rig->host.host.resize = resize_and_weigh;
    squall_buffer zone = {.host = &rig->host.host};
    squall_buffer_add(&zone, "scenery:\n");
    for (int i = 0; i < 5000; i++)
        squall_buffer_format(
            &zone, "- {mesh: cottage, position: [%d, 0, %d], rotation: [%d, %d, 0], roughness: 0.%d}\n",
            i % 70 * 30, i / 70 * 30, i % 2 * 5, i * 7 % 360, i % 100);
    open_scene_file(rig, scratch_text("cottages.yaml", zone.text));
    squall_free(zone.host, zone.text);
    assert_between((double)most_bytes, 1e6, 100e6);
    for (size_t i = 0; i < rig->contents->instance_count; i++) {
        squall_point floor = rig->contents->instances[i]->pose.position;
        assert_true(is_sheltered(rig, squall_point_add(floor, (squall_vec3){0.5F, 1.5F, -0.5F})));
        assert_false(is_sheltered(rig, squall_point_add(floor, (squall_vec3){15, 1.5F, 0})));
    }
}

/* There are enough leaning boulders that the later ones share a mesh. */
static void rain_stops_where_a_ray_from_above_does(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: {size: [200, 0, 200], rotation: [0, 30, 0]}\n"
                    "scenery:\n"
                    "- {position: [0, 9, 0], size: [30, 1, 9], rotation: [0, 40, 0], scale: [-1, 1, 1]}\n"
                    "- {position: [20, 9, 20], size: [9, 3, 30], scale: [1, -1, 1]}\n"
                    "- {shape: cone, position: [-20, 9, 20], size: 25, rotation: [70, 0, 10]}\n"
                    "- {shape: sphere, position: [-20, 9, -20], size: [30, 5, 20], rotation: [0, 25, 0]}\n"
                    "scatter: {mesh: boulder, density: 0.1, lean: 60, collision: mesh, catch_rain: true}");
    const squall_scatter *boulders = rig->contents->scatters[0];
    assert_true(boulders->copy_count * rig->contents->models[boulders->model]->index_count / 3 > 400000);
    squall_random random = {4};
    for (int i = 0; i < 4000; i++) {
        squall_point from = {squall_random_between(&random, -60, 60), 30,
                             squall_random_between(&random, -60, 60)};
        squall_hit hit;
        assert_true(squall_scene_cast(rig->scene, from, (squall_vec3){0, -1, 0}, 99, SQUALL_RAY_SEEN, &hit));
        if (hit.normal.y < 0.1F)
            continue;
        assert_true(is_sheltered(rig, squall_point_add(hit.position, (squall_vec3){0, -0.01F, 0})));
        assert_false(is_sheltered(rig, squall_point_add(hit.position, (squall_vec3){0, 0.01F, 0})));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(five_thousand_cottages_share_a_roof_and_are_all_dry_inside),
        scene_test(rain_stops_where_a_ray_from_above_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
