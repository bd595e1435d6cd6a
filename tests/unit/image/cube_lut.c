/* Reading .cube files. */
#include "image/cube_lut.h"
#include "support/check.h"

#define SWAPS_RED_AND_BLUE(end) \
    "0 0 0" end "0 0 1" end "0 1 0" end "0 1 1" end "1 0 0" end "1 0 1" end "1 1 0" end "1 1 1"

static test_host host;

static squall_color through(const char *text, squall_color color)
{
    squall_cube_lut lut;
    squall_error error;
    if (squall_cube_lut_load(&host.host, scratch_text("a.cube", text), &lut, &error))
        fail_msg("%s", error.message);
    color = squall_cube_lut_apply(&lut, color);
    squall_free(&host.host, lut.entries);
    return color;
}

static void a_cube_is_the_same_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "LUT_3D_SIZE 2\n" SWAPS_RED_AND_BLUE("\n"),
        "\xef\xbb\xbf# Graded\r\nTITLE \"Dusk 2\"\r\n\r\nlut_3d_size\t2\r\nDOMAIN_MIN 0.0 0.0 "
        "0.0\r\n" SWAPS_RED_AND_BLUE(" \r\n\r\n  ") "\r\n",
        "LUT_3D_SIZE 2\r" SWAPS_RED_AND_BLUE(" # next\r"),
        "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n0 0 0\n2e0 2 2\n" SWAPS_RED_AND_BLUE("\n"),
    };
    for (size_t i = 0; i < SQUALL_COUNT(texts); i++) {
        squall_color color = through(texts[i], (squall_color){0.2F, 0.5F, 1});
        assert_near(color.r, 1, 1e-6);
        assert_near(color.g, 0.5, 1e-6);
        assert_near(color.b, 0.2, 1e-6);
    }
    assert_near(through("LUT_1D_SIZE 3\n0 0 0\n0 0.9 0\n1 1 1", (squall_color){0, 0.25F, 0}).g, 0.45, 1e-6);
}

static void a_bad_one_is_refused_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"LUT_3D_SIZE 9999\n", "a.cube:1: the size must be from 2 to 129"},
        {"LUT_3D_SIZE 2\r\n0 0 0\r\n0,5 0,5 0,5\r\n", "a.cube:3: an entry is three numbers, with points"},
        {"LUT_3D_SIZE 2\n0 0 0\n", "1 of 8 entries"},
        {"LUT_1D_SIZE 2\n0 0 0\nLUT_1D_SIZE 9\n1 1 1", "a.cube:3: a keyword"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "a.cube:4: there are more"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1", "its domain"},
        {"0 0 0", "must come first"},
        {"", "no LUT_3D_SIZE"},
    };
    for (size_t i = 0; i < SQUALL_COUNT(cases); i++) {
        squall_cube_lut lut;
        squall_error error;
        assert_int_equal(squall_cube_lut_load(&host.host, scratch_text("a.cube", cases[i][0]), &lut, &error),
                         SQUALL_BAD_FILE);
        assert_contains(error.message, cases[i][1]);
    }
    assert_int_equal(host.live_blocks, 0);
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_is_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_one_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
