#include "support/scene_rig.h"

#include "base/text.h"

#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#define CHEST_HEIGHT 1.2F

int scene_rig_setup(void **state)
{
    scene_rig *rig = calloc(1, sizeof *rig);
    if (rig)
        test_host_init(&rig->host);
    *state = rig;
    return !rig;
}

static void close_scene(scene_rig *rig)
{
    squall_walker_destroy(rig->walker);
    squall_scene_destroy(rig->scene);
    squall_world_destroy(rig->world);
    rig->walker = NULL;
    rig->scene = NULL;
    rig->world = NULL;
}

int scene_rig_teardown(void **state)
{
    scene_rig *rig = *state;
    close_scene(rig);
    size_t leaked = rig->host.live_blocks;
    free(rig);
    return leaked != 0;
}

static bool open_described(scene_rig *rig, squall_world_desc desc)
{
    close_scene(rig);
    rig->host.log[0] = '\0';
    desc.host = &rig->host.host;
    rig->world = squall_world_create(&desc, &rig->error);
    if (!rig->world)
        fail_msg("%s", rig->error.message);
    rig->scene = squall_scene_create(rig->world, &rig->error);
    if (!rig->scene)
        return false;
    rig->contents = squall_scene_contents(rig->scene);
    rig->walker = squall_walker_create(rig->scene, squall_world_frame(rig->world)->camera.position, NULL);
    assert_non_null(rig->walker);
    return true;
}

bool try_scene(scene_rig *rig, const char *format, ...)
{
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, format);
    assert_true(squall_vformat(text, sizeof text, format, arguments) < sizeof text);
    va_end(arguments);
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = scratch_text("zone.yaml", text);
    return open_described(rig, desc);
}

void open_scene_file(scene_rig *rig, const char *path)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = path;
    desc.weather = "clear";
    if (!open_described(rig, desc))
        fail_msg("%s", rig->error.message);
}

/* stb writes only 8 bits a channel, but grey with alpha has the same layout as 16-bit grey. The header's
 * checksum is left stale, which our decoder does not look at. */
static void relabel_as_deep_grey(const char *path)
{
    const long depth_at = 24;
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_int_equal(fseek(file, depth_at, SEEK_SET), 0);
    assert_int_equal(fwrite((uint8_t[]){16, 0}, 1, 2, file), 2);
    assert_int_equal(fclose(file), 0);
}

static void write_png(const char *name, int side, int bytes, const uint32_t *pixels)
{
    uint8_t *packed = test_malloc((size_t)(side * side * bytes));
    for (int i = 0; i < side * side * bytes; i++)
        packed[i] = (uint8_t)(pixels[i / bytes] >> 8 * (bytes - 1 - i % bytes));
    assert_true(stbi_write_png(scratch_path(name), side, side, bytes, packed, 0));
    test_free(packed);
}

void scratch_heightmap(const char *name, int side, int bits, float (*level)(float east, float south))
{
    uint32_t *pixels = test_calloc((size_t)side * (size_t)side, sizeof *pixels);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            pixels[y * side + x] = (uint32_t)lroundf(
                level((float)x / (float)(side - 1), (float)y / (float)(side - 1)) * (float)((1 << bits) - 1));
    write_png(name, side, bits / 8, pixels);
    test_free(pixels);
    if (bits == 16)
        relabel_as_deep_grey(scratch_path(name));
}

void scratch_paint(const char *name, int side, uint32_t (*rgba)(float east, float south))
{
    uint32_t *pixels = test_calloc((size_t)side * (size_t)side, sizeof *pixels);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            pixels[y * side + x] = rgba(((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side);
    write_png(name, side, 4, pixels);
    test_free(pixels);
}

double ground_at(const scene_rig *rig, double x, double z)
{
    double height = 0;
    assert_true(squall_scene_ground(rig->scene, x, z, &height));
    return height;
}

bool is_sheltered(const scene_rig *rig, squall_point place)
{
    squall_sample sample;
    assert_int_equal(squall_world_sample(rig->world, place, &sample), SQUALL_OK);
    return sample.sheltered;
}

const squall_stance *walk_frame(scene_rig *rig, const squall_controls *controls, double seconds)
{
    const squall_stance *stance = squall_walker_stance(rig->walker);
    squall_point before = stance->feet;
    assert_int_equal(
        squall_walker_update(rig->walker, controls, squall_world_frame(rig->world), seconds, NULL),
        SQUALL_OK);
    squall_vec3 moved = squall_point_from(stance->feet, before);
    before.y += CHEST_HEIGHT;
    if (squall_scene_cast(rig->scene, before, moved, squall_vec3_length(moved), SQUALL_RAY_SOLID, NULL))
        fail_msg("the walker passed through something, to %g, %g, %g", stance->feet.x, stance->feet.y,
                 stance->feet.z);
    return stance;
}

const squall_stance *walk_for(scene_rig *rig, const squall_controls *controls, double seconds)
{
    for (long frame = lround(seconds * 60); frame > 0; frame--)
        walk_frame(rig, controls, 1.0 / 60);
    return squall_walker_stance(rig->walker);
}

squall_controls going(float heading)
{
    squall_controls controls = squall_controls_default();
    controls.forward = 1;
    controls.heading = heading;
    return controls;
}

void wander(scene_rig *rig, uint64_t seed, int seconds)
{
    const squall_stance *stance = squall_walker_stance(rig->walker);
    squall_point start = stance->feet;
    squall_random random = {seed};
    double travelled = 0;
    for (int second = 0; second < seconds; second++) {
        squall_point before = stance->feet;
        squall_vec3 home = squall_point_from(start, before);
        bool far = squall_vec3_length(home) > 50;
        squall_controls controls = going(far ? squall_azimuth(home) + squall_random_between(&random, -80, 80)
                                             : squall_random_between(&random, 0, 360));
        controls.run = true;
        controls.up = squall_random_unit(&random) < 0.3F;
        walk_for(rig, &controls, 1);
        assert_true(
            squall_scene_cast(rig->scene, stance->eye, (squall_vec3){0, -1, 0}, 100, SQUALL_RAY_SOLID, NULL));
        travelled += squall_vec3_length(squall_point_from(stance->feet, before));
    }
    assert_between(travelled / seconds, 1, 10);
}
