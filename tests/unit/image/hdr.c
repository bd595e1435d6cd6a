/* Radiance and OpenEXR files, and heightmaps. */
#include "base/random.h"
#include "base/text.h"
#include "image/exr.h"
#include "image/heightmap.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1

enum { WIDTH = 21, HEIGHT = 37, SIDE = 33 };

static test_host host;
static squall_error error;
static squall_raster raster;

static squall_status decode(const void *bytes, size_t size)
{
    squall_raster_free(&host.host, &raster);
    void *exact = memcpy(malloc(size + !size), bytes, size);
    squall_status status = squall_hdr_decode(&host.host, "x", exact, size, &raster, &error);
    free(exact);
    return status;
}

static int expect_no_leaks(void **state)
{
    (void)state;
    squall_raster_free(&host.host, &raster);
    return host.live_blocks != 0;
}

static const char runs[] = "#?RADIANCE\r\n# made by hand\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 8\r\n"
                           "\2\2\0\10\210\200\3\100\40\20\205\0\210\0\207\201\1\213";

static void radiance_rows_are_runs_or_plain_and_may_come_in_any_order(void **state)
{
    (void)state;
    assert_int_equal(decode(BYTES(runs)), SQUALL_OK);
    assert_memory_equal(raster.floats, ((float[]){1, 0.5F, 0, 1, 1, 0.25F, 0, 1}), sizeof(float[8]));
    assert_near(raster.floats[28], 1024, 0);

    assert_int_equal(decode(BYTES("#?RGBE\n\n+Y 2 -X 2\n\200\0\0\201\200\0\0\202\200\0\0\203\200\0\0\204")),
                     SQUALL_OK);
    for (size_t i = 0; i < 4; i++)
        assert_near(raster.floats[4 * i], 8 >> i, 0);
}

static void fill(float *pixels)
{
    squall_random random = squall_random_stream(1, "pixels", 0);
    for (size_t i = 0; i < (size_t)3 * WIDTH * HEIGHT; i++)
        pixels[i] = exp2f(squall_random_between(&random, -12, 15));
}

static void an_exr_file_keeps_the_whole_range_of_light(void **state)
{
    (void)state;
    static float pixels[3 * WIDTH * HEIGHT];
    fill(pixels);
    squall_bytes file;
    assert_int_equal(squall_exr_encode(&host.host, WIDTH, HEIGHT, pixels, &file, &error), SQUALL_OK);
    assert_int_equal(decode(file.data, file.size), SQUALL_OK);
    assert_true(raster.width == WIDTH && raster.height == HEIGHT && !raster.has_alpha);
    for (size_t i = 0; i < SQUALL_COUNT(pixels); i++)
        assert_near(raster.floats[i / 3 * 4 + i % 3] / pixels[i], 1, 0.001);

    squall_picture clipped;
    assert_int_equal(squall_picture_decode(&host.host, "x", BYTES(runs), &clipped, &error), SQUALL_OK);
    assert_memory_equal(clipped.pixels, "\377\274\0\377", 4);
    squall_free(&host.host, clipped.pixels);

    for (size_t size = 4; size < file.size; size += size < 400 ? 1 : 37)
        assert_int_equal(decode(file.data, size), SQUALL_BAD_FILE);
    squall_free(&host.host, file.data);
}

static void a_damaged_or_oversized_radiance_file_is_refused(void **state)
{
    (void)state;
    for (size_t size = 0; size < sizeof runs - 1; size++)
        assert_int_equal(decode(runs, size), SQUALL_BAD_FILE);
    assert_contains(error.message, "cut short");
    assert_int_equal(decode(BYTES("#?RGBE\n\n-Y 1 +X 8\n\2\2\0\10\211\200")), SQUALL_BAD_FILE);
    assert_int_equal(decode(BYTES("#?RGBE\n\n-Y 0 +X 8\n")), SQUALL_BAD_FILE);
    size_t allocations = host.allocations;
    assert_int_equal(decode(BYTES("#?RGBE\n\n-Y 8192 +X 16384\n")), SQUALL_TOO_BIG);
    assert_int_equal(decode(BYTES("#?RGBE\n\n-Y 99999999999999999999 +X 99999999999\n")), SQUALL_TOO_BIG);
    assert_int_equal(host.allocations, allocations);
}

static float hill(int x, int y)
{
    return 0.5F + 0.3F * sinf((float)x / 9) * cosf((float)y / 7) + (float)y / 300;
}

/* `code` is b for bytes, l or h for 16 bits with the low or the high byte first, or f for floats. */
static const char *scratch_hill(const char *name, int width, int height, char code)
{
    static unsigned char bytes[4 * 2 * SIDE * SIDE];
    size_t size = 0, each = code == 'b' ? 1 : code == 'f' ? 4 : 2;
    for (int i = 0; i < width * height; i++) {
        float level = hill(i % width, i / width);
        uint32_t bits = (uint32_t)lroundf(level * (code == 'b' ? UINT8_MAX : UINT16_MAX));
        if (code == 'f')
            memcpy(&bits, &level, sizeof bits);
        for (size_t byte = 0; byte < each; byte++)
            bytes[size++] = (unsigned char)(bits >> 8 * (code == 'h' ? 1 - byte : byte));
    }
    return scratch_bytes(name, bytes, size);
}

static void bare_heightmaps_give_away_their_depth_order_and_shape(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        int width, height;
        char code;
        float tolerance;
    } files[] = {{"a.r16", SIDE, SIDE, 'l', 1e-5F}, {"b.RAW", SIDE, SIDE, 'l', 1e-5F},
                 {"c.raw", 32, 32, 'h', 1e-5F},     {"d.r32", 32, 32, 'f', 0},
                 {"e.raw", SIDE, SIDE, 'f', 0},     {"f.raw", 32, 32, 'b', 2e-3F},
                 {"g.r16", 65, SIDE, 'l', 1e-5F},   {"h.raw", 64, 32, 'l', 1e-5F}};
    for (size_t i = 0; i < SQUALL_COUNT(files); i++) {
        squall_grey_picture map;
        const char *path = scratch_hill(files[i].name, files[i].width, files[i].height, files[i].code);
        float aspect = files[i].width == files[i].height ? 1.5F : 2;
        assert_int_equal(squall_heightmap_load(&host.host, path, aspect, &map, &error), SQUALL_OK);
        assert_true(map.width == files[i].width && map.height == files[i].height);
        assert_int_equal(map.eight_bit, files[i].code == 'b');
        for (int at = 0; at < map.width * map.height; at++)
            assert_near(map.levels[at], hill(at % map.width, at / map.width), files[i].tolerance);
        squall_free(&host.host, map.levels);
    }
}

static void expect_refusal(const char *path, const char *cause)
{
    squall_grey_picture map;
    assert_int_equal(squall_heightmap_load(&host.host, path, 1, &map, &error), SQUALL_BAD_FILE);
    assert_contains(error.message, cause);
    squall_free(&host.host, map.levels);
}

static void a_heightmap_with_no_shape_or_a_hole_is_refused(void **state)
{
    (void)state;
    expect_refusal(scratch_hill("cut.r16", SIDE, SIDE - 2, 'l'), "2046 bytes make no heightmap");
    expect_refusal(scratch_text("empty.raw", ""), "0 bytes make no heightmap");
    expect_refusal(scratch_bytes("hole.r32", (float[]){0, 1, NAN, 0}, 16), "column 0 of row 1");
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(radiance_rows_are_runs_or_plain_and_may_come_in_any_order, expect_no_leaks),
        cmocka_unit_test_teardown(an_exr_file_keeps_the_whole_range_of_light, expect_no_leaks),
        cmocka_unit_test_teardown(a_damaged_or_oversized_radiance_file_is_refused, expect_no_leaks),
        cmocka_unit_test_teardown(bare_heightmaps_give_away_their_depth_order_and_shape, expect_no_leaks),
        cmocka_unit_test_teardown(a_heightmap_with_no_shape_or_a_hole_is_refused, expect_no_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
