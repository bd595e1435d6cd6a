#include "image/mipmaps.h"

#include "base/random.h"
#include "support/check.h"

enum { SIDE = 64 };

/* Green leaves, scattered over clear black. */
static squall_picture leaves(uint8_t pixels[4 * SIDE * SIDE], int seed, float share)
{
    squall_random random = squall_random_stream(1, "leaves", seed);
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t *pixel = &pixels[4 * i];
        bool leaf = squall_random_unit(&random) < share;
        pixel[0] = pixel[2] = 0;
        pixel[1] = leaf ? 200 : 0;
        pixel[3] = leaf ? (uint8_t)squall_random_int(&random, 160, 255) : 0;
    }
    return (squall_picture){SIDE, SIDE, true, pixels};
}

static void leaves_keep_their_coverage_and_colour_at_every_level(void **state)
{
    (void)state;
    uint8_t pixels[4 * SIDE * SIDE];
    for (int seed = 0; seed < 20; seed++) {
        squall_picture picture = leaves(pixels, seed, 0.1F + 0.02F * (float)seed);
        float coverage = squall_mipmap_coverage(&picture);
        while (picture.width > 8) {
            squall_mipmap_halve(&picture, true);
            squall_mipmap_keep_coverage(&picture, coverage);
            assert_between(squall_mipmap_coverage(&picture), coverage, coverage + 0.15);
            for (int i = 0; i < picture.width * picture.height; i++)
                assert_true(pixels[4 * i + 3] < 128 || pixels[4 * i + 1] >= 198);
        }
    }
}

static void a_clear_pixel_beside_a_leaf_takes_its_colour(void **state)
{
    (void)state;
    uint8_t pixels[] = {0, 0, 0, 0, 10, 200, 30, 255, 0, 0, 0, 0};
    squall_picture picture = {3, 1, true, pixels};
    squall_mipmap_bleed(&picture);
    const uint8_t expected[] = {10, 200, 30, 0, 10, 200, 30, 255, 10, 200, 30, 0};
    assert_memory_equal(pixels, expected, sizeof expected);
}

static void a_picture_of_any_shape_halves_to_one_pixel(void **state)
{
    (void)state;
    uint8_t pixels[4 * SIDE * SIDE];
    for (int width = 1; width < SIDE; width += 7) {
        squall_picture picture = leaves(pixels, 0, 1);
        picture.width = width;
        picture.height = SIDE - width;
        while (picture.width > 1 || picture.height > 1)
            squall_mipmap_halve(&picture, false);
        assert_int_equal(pixels[1], 200);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_keep_their_coverage_and_colour_at_every_level),
        cmocka_unit_test(a_clear_pixel_beside_a_leaf_takes_its_colour),
        cmocka_unit_test(a_picture_of_any_shape_halves_to_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
