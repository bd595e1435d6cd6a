#include "base/random.h"
#include "image/picture.h"
#include "support/pack.h"

#include <stdlib.h>
#include <string.h>

static packed file;
static test_host host;
static squall_error error;

/* Five by three. Colour n of the palette has n for its red. */
static void write_bitmap(int bits, const char *runs, size_t size)
{
    file.size = 0;
    pack(&file, "t 0 i iii hh i 0", "BM", 8, 14 + 40 + 16 * 4, 40, 5, 3, 1, bits, bits == 8 ? 1 : 2, 20);
    for (int i = 0; i < 16; i++)
        pack(&file, "bbbb", 9, 8, i, 0);
    for (size_t i = 0; i < size; i++)
        pack(&file, "b", runs[i]);
}

static squall_status decode(size_t size, squall_picture *picture)
{
    void *exact = memcpy(malloc(size), file.bytes, size);
    squall_status status = squall_picture_decode(&host.host, "x.bmp", exact, size, picture, &error);
    free(exact);
    return status;
}

static void expect_colours(const char *top_row_first)
{
    squall_picture picture;
    assert_int_equal(decode(file.size, &picture), SQUALL_OK);
    assert_true(picture.width == 5 && picture.height == 3 && !picture.has_alpha);
    for (size_t i = 0; i < 15; i++)
        assert_memory_equal(picture.pixels + 4 * i,
                            ((uint8_t[]){(uint8_t)(top_row_first[i] - '0'), 8, 9, 255}), 4);
    squall_free(&host.host, picture.pixels);
}

/* A run and three literal pixels; a run that passes the edge; a jump and one pixel. */
static const char eight_bits[] = "\2\7\0\3\1\2\3\0\0\0\6\4\0\0\0\2\3\0\1\5\0\1";
static const char four_bits[] = "\2\x76\0\3\x12\x30\0\0\6\x45\0\0\0\2\3\0\1\x50\0\1";

static void runs_literals_and_jumps_give_their_pixels(void **state)
{
    (void)state;
    write_bitmap(8, eight_bits, sizeof eight_bits - 1);
    expect_colours("000504444477123");
    write_bitmap(4, four_bits, sizeof four_bits - 1);
    expect_colours("000504545476123");
}

static void damage_gives_a_picture_or_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    squall_picture picture;
    write_bitmap(8, eight_bits, sizeof eight_bits - 1);
    assert_int_equal(decode(file.size - 6, &picture), SQUALL_BAD_FILE);
    assert_contains(error.message, "cut short");
    squall_random random = {5};
    for (int round = 0; round < 1000; round++) {
        write_bitmap(round % 2 ? 4 : 8, eight_bits, sizeof eight_bits - 1);
        file.bytes[squall_random_bits(&random) % file.size] = (unsigned char)squall_random_bits(&random);
        squall_status status = decode(file.size, &picture);
        assert_int_equal(status == SQUALL_OK, picture.pixels != NULL);
        squall_free(&host.host, picture.pixels);
    }
    assert_int_equal(host.live_blocks, 0);
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_literals_and_jumps_give_their_pixels),
        cmocka_unit_test(damage_gives_a_picture_or_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
