#include "image/picture.h"

#include "support/pack.h"

#include <stdlib.h>
#include <string.h>

enum { RED_565 = 0xf800, BLUE_565 = 0x001f, EACH_SHADE_IN_TURN = (int)0xe4e4e4e4 };

static packed file;
static test_host host;
static squall_error error;

static void begin(int width, int height, const char *code, int flags, int bits, const uint32_t masks[4])
{
    file.size = 0;
    pack(&file, "t ii ii 0 i t i", "DDS ", 124, 0, height, width, 60, flags, code, bits);
    pack(&file, "iiii 0", masks[0], masks[1], masks[2], masks[3], 20);
}

static void begin_compressed(int width, int height, const char *code)
{
    begin(width, height, code, 4, 0, (uint32_t[4]){0});
}

static squall_status decode(size_t size, squall_picture *picture)
{
    void *exact = memcpy(malloc(size + !size), file.bytes, size);
    squall_status status = squall_dds_decode(&host.host, "x.dds", exact, size, false, picture, &error);
    free(exact);
    return status;
}

/* `pixels` are 0xRRGGBBAA. */
static void expect_first_pixels(bool has_alpha, const uint32_t *pixels, size_t count)
{
    squall_picture picture;
    assert_int_equal(decode(file.size, &picture), SQUALL_OK);
    assert_int_equal(picture.has_alpha, has_alpha);
    for (size_t i = 0; i < count * 4; i++)
        assert_int_equal(picture.pixels[i], (pixels[i / 4] >> (24 - 8 * (i % 4))) & 255);
    squall_free(&host.host, picture.pixels);
}

static void dxt1_has_four_shades_or_three_and_a_clear_one(void **state)
{
    (void)state;
    begin_compressed(4, 4, "DXT1");
    pack(&file, "hh i", RED_565, BLUE_565, EACH_SHADE_IN_TURN);
    expect_first_pixels(false, (uint32_t[]){0xff0000ff, 0x0000ffff, 0xaa0055ff, 0x5500aaff}, 4);
    begin_compressed(4, 4, "DXT1");
    pack(&file, "hh i", BLUE_565, RED_565, EACH_SHADE_IN_TURN);
    expect_first_pixels(true, (uint32_t[]){0x0000ffff, 0xff0000ff, 0x7f007fff, 0}, 4);
}

static void dxt3_stores_alpha_and_dxt5_blends_it(void **state)
{
    (void)state;
    begin_compressed(4, 4, "DXT3");
    pack(&file, "h 0 hh i", 0xf810, 6, BLUE_565, RED_565, EACH_SHADE_IN_TURN);
    expect_first_pixels(true, (uint32_t[]){0x0000ff00, 0xff000011, 0x5500aa88, 0xaa0055ff}, 4);
    begin_compressed(4, 4, "DXT5");
    pack(&file, "bb h 0 hh i", 210, 0, 07210, 4, RED_565, 0, 0);
    expect_first_pixels(true, (uint32_t[]){0xff0000d2, 0xff000000, 0xff0000b4, 0xff00001e}, 4);
    begin_compressed(4, 4, "DXT5");
    pack(&file, "bb h 0 hh i", 50, 100, 07652, 4, RED_565, 0, 0);
    expect_first_pixels(true, (uint32_t[]){0xff00003c, 0xff00005a, 0xff000000, 0xff0000ff}, 4);
}

static void blocks_may_hang_over_the_edge(void **state)
{
    (void)state;
    begin_compressed(5, 2, "DXT1");
    pack(&file, "hh i hh i", RED_565, 0, 0, BLUE_565, 0, 0);
    expect_first_pixels(
        false, (uint32_t[]){0xff0000ff, 0xff0000ff, 0xff0000ff, 0xff0000ff, 0x0000ffff, 0xff0000ff}, 6);
}

static void uncompressed_pixels_follow_their_masks(void **state)
{
    (void)state;
    begin(1, 1, "none", 0x41, 32, (uint32_t[]){0xff0000, 0xff00, 0xff, 0xff000000});
    pack(&file, "bbbb", 0x33, 0x22, 0x11, 0x44);
    expect_first_pixels(true, (uint32_t[]){0x11223344}, 1);
    begin(1, 1, "none", 0x40, 16, (uint32_t[]){0xf800, 0x07e0, 0x001f, 0});
    pack(&file, "h", 0x07ff);
    expect_first_pixels(false, (uint32_t[]){0x00ffffff}, 1);
    begin(1, 1, "none", 0x20000, 8, (uint32_t[]){0xff, 0, 0, 0});
    pack(&file, "b", 0x60);
    expect_first_pixels(false, (uint32_t[]){0x606060ff}, 1);
}

static void what_cannot_be_read_says_why(void **state)
{
    (void)state;
    squall_picture picture;
    begin_compressed(4, 4, "DX10");
    assert_int_equal(decode(file.size, &picture), SQUALL_BAD_FILE);
    assert_contains(error.message, "x.dds: a DDS picture must be DXT1 to DXT5");
    begin_compressed(65536, 65536, "DXT1");
    assert_int_equal(decode(file.size, &picture), SQUALL_TOO_BIG);
    begin_compressed(8, 4, "DXT5");
    pack(&file, "0", 32);
    for (size_t size = 0; size < file.size; size++)
        assert_int_equal(decode(size, &picture), SQUALL_BAD_FILE);
    assert_int_equal(host.live_blocks, 0);
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dxt1_has_four_shades_or_three_and_a_clear_one),
        cmocka_unit_test(dxt3_stores_alpha_and_dxt5_blends_it),
        cmocka_unit_test(blocks_may_hang_over_the_edge),
        cmocka_unit_test(uncompressed_pixels_follow_their_masks),
        cmocka_unit_test(what_cannot_be_read_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
