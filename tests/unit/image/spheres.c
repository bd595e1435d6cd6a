/* Cube maps, and the light of a panorama. */
#include "base/text.h"
#include "image/cube_map.h"
#include "image/exr.h"
#include "image/panorama.h"
#include "image/sky_light.h"
#include "support/pack.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 8, FACES = 6, MOST_PIXELS = 12 * SIDE * SIDE };

static test_host host;
static squall_error error;

/* OpenGL's own table, in which z is north. A pixel's colour is its direction, plus 1. */
static squall_vec3 toward(int face, int x, int y)
{
    float s = (2 * (float)x + 1) / SIDE - 1, t = (2 * (float)y + 1) / SIDE - 1;
    const squall_vec3 table[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return squall_vec3_add(squall_vec3_normalize(table[face]), (squall_vec3){1, 1, 1});
}

/* A letter for each cell, row by row: 0 to 5 for a face, a to f for one upside down, or a space. */
static const char *scratch_cells(const char *name, int columns, const char *cells)
{
    squall_vec3 pixels[MOST_PIXELS] = {0};
    int width = columns * SIDE, height = (int)strlen(cells) / columns * SIDE;
    for (int i = 0; i < width * height; i++) {
        int cell = (unsigned char)cells[i / width / SIDE * columns + i % width / SIDE], x = i % SIDE,
            y = i / width % SIDE;
        if (cell != ' ')
            pixels[i] =
                cell < 'a' ? toward(cell - '0', x, y) : toward(cell - 'a', SIDE - 1 - x, SIDE - 1 - y);
    }
    squall_bytes file;
    assert_int_equal(squall_exr_encode(&host.host, width, height, &pixels[0].x, &file, &error), SQUALL_OK);
    const char *path = scratch_bytes(name, file.data, file.size);
    squall_free(&host.host, file.data);
    return path;
}

static void expect_directions(const char *path)
{
    squall_raster sky;
    assert_int_equal(squall_sphere_load(&host.host, path, &sky, &error), SQUALL_OK);
    assert_int_equal(sky.width, 2 * sky.height);
    for (int i = 0; i < sky.width * sky.height; i++) {
        int row = i / sky.width;
        squall_vec3 expected =
            squall_direction(360 * ((float)(i % sky.width) + 0.5F) / (float)sky.width - 180,
                             90 - 180 * ((float)row + 0.5F) / (float)sky.height);
        float seen[3];
        for (size_t j = 0, at = 4 * (size_t)i; j < 3; j++, at++)
            seen[j] = (sky.floats ? sky.floats[at] : (float)sky.bytes[at] / 127) - 1;
        assert_near(
            squall_vec3_length(squall_vec3_subtract((squall_vec3){seen[0], seen[1], -seen[2]}, expected)), 0,
            0.1);
    }
    squall_raster_free(&host.host, &sky);
    assert_int_equal(host.live_blocks, 0);
}

static void crosses_and_strips_become_panoramas(void **state)
{
    (void)state;
    expect_directions(scratch_cells("wide.exr", 4, " 2  1405 3  "));
    expect_directions(scratch_cells("shifted.exr", 4, "  2 5140  3 "));
    expect_directions(scratch_cells("tall.exr", 3, " 2 140 3  f "));
    expect_directions(scratch_cells("row.exr", 6, "012345"));
    expect_directions(scratch_cells("column.exr", 1, "012345"));
    expect_directions(scratch_cells("another_engines.exr", 6, "10cd45"));
}

static void a_dds_cube_map_gives_all_its_faces(void **state)
{
    (void)state;
    static packed file;
    pack(&file, "t ii ii ii i 0 i t i", "DDS ", 124, 0, SIDE, SIDE, 0, 0, 2, 48, 0x40, "    ", 24);
    pack(&file, "iiii ii 0", 0xff, 0xff00, 0xff0000, 0, 0, 0xfe00, 12);
    for (int face = 0; face < FACES; face++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            squall_vec3 color = squall_vec3_scale(toward(face, i % SIDE, i / SIDE), 127);
            pack(&file, "bbb", (int)color.x, (int)color.y, (int)color.z);
        }
        pack(&file, "0", 3 * SIDE * SIDE / 4);
    }
    expect_directions(scratch_bytes("cube.dds", file.bytes, file.size));
}

static void expect_plain(const char *path, int width)
{
    squall_raster sky;
    assert_int_equal(squall_sphere_load(&host.host, path, &sky, &error), SQUALL_OK);
    assert_int_equal(sky.width, width);
    squall_raster_free(&host.host, &sky);
}

static void a_panorama_with_a_cubes_shape_or_name_is_left_alone(void **state)
{
    (void)state;
    expect_plain(scratch_cells("full.exr", 4, "012345012345"), 4 * SIDE);
    expect_plain(scratch_cells("wide_px.exr", 2, "01"), 2 * SIDE);
    expect_plain(scratch_cells("cloud_top.exr", 1, "0"), SIDE);
}

static void expect_refusal(const char *path, const char *cause)
{
    squall_raster sky;
    assert_int_not_equal(squall_sphere_load(&host.host, path, &sky, &error), SQUALL_OK);
    assert_contains(error.message, cause);
    assert_int_equal(host.live_blocks, 0);
}

static void one_face_brings_the_other_five(void **state)
{
    (void)state;
    static const char *const sets[][FACES] = {
        {"px.exr", "nx.exr", "py.exr", "ny.exr", "pz.exr", "nz.exr"},
        {"DuskRight.exr", "DuskLeft.exr", "DuskUp.exr", "DuskDown.exr", "DuskFront.exr", "DuskBack.exr"},
        {"a_RT.exr", "a_LF.exr", "a_UP.exr", "a_DN.exr", "a_FT.exr", "a_BK.exr"}};
    for (size_t set = 0; set < SQUALL_COUNT(sets); set++) {
        for (int face = 0; face < FACES; face++)
            scratch_cells(sets[set][face], 1, (char[]){(char)('0' + face), '\0'});
        for (size_t face = 0; face < FACES; face++)
            expect_directions(scratch_path(sets[set][face]));
    }
    scratch_cells("nz.exr", 2, "01");
    expect_refusal(scratch_path("px.exr"), "must be 8 by 8");
    assert_int_equal(remove(scratch_path("ny.exr")), 0);
    expect_refusal(scratch_path("px.exr"), "ny.exr is missing");
}

/* Red east of north and south, over an even blue; with a sun in one pixel. */
static squall_sky_light light_of(float east, float sun)
{
    enum { WIDTH = 128, HEIGHT = 64, SUN_X = 16, SUN_Y = 21 };
    static float pixels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], (float[]){x >= WIDTH / 2 ? east : 0, 0, 0.5F, 1}, sizeof pixels[y][x]);
    pixels[SUN_Y][SUN_X][1] = sun * SQUALL_PI / squall_panorama_row(WIDTH, HEIGHT, SUN_Y).solid_angle;
    return squall_sky_light_of(&(squall_raster){WIDTH, HEIGHT, .floats = pixels[0][0]});
}

static void a_panoramas_light_is_its_sun_its_glow_and_the_rest(void **state)
{
    (void)state;
    squall_sky_light even = light_of(0, 0);
    assert_near(even.ambient.b, 0.5, 0.002);
    assert_near(even.glow.b + even.sun.b + even.ambient.r, 0, 0.002);

    squall_sky_light light = light_of(2, 3);
    assert_near(light.sun.g, 3, 0.02);
    assert_near(squall_vec3_dot(light.toward_sun, squall_direction(-133.6F, 29.5F)), 1, 1e-4);
    assert_near(light.ambient.r + light.glow.r * light.toward_glow.y, 1, 0.01);
    assert_near(light.glow.r * light.toward_glow.x, 1, 0.01);
    assert_near(light.ambient.g, 0, 0.01);
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crosses_and_strips_become_panoramas),
        cmocka_unit_test(a_dds_cube_map_gives_all_its_faces),
        cmocka_unit_test(a_panorama_with_a_cubes_shape_or_name_is_left_alone),
        cmocka_unit_test(one_face_brings_the_other_five),
        cmocka_unit_test(a_panoramas_light_is_its_sun_its_glow_and_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
