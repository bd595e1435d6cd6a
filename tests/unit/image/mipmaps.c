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
        float cutoff = seed % 2 ? 0.5F : 0.6F, coverage = squall_mipmap_coverage(&picture, cutoff);
        while (picture.width > 8) {
            squall_mipmap_halve(&picture, true, true);
            squall_mipmap_keep_coverage(&picture, cutoff, coverage);
            assert_between(squall_mipmap_coverage(&picture, cutoff), coverage, coverage + 0.15);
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
            squall_mipmap_halve(&picture, true, false);
        assert_int_equal(pixels[1], 200);
    }
}

static void colours_are_averaged_as_light_and_data_as_stored(void **state)
{
    (void)state;
    squall_random random = squall_random_stream(1, "pairs", 0);
    for (int i = 0; i < 1024; i++) {
        bool srgb = i % 2, even = i < 512;
        uint8_t one = (uint8_t)(i / 2), other = even ? one : (uint8_t)squall_random_int(&random, 0, 255);
        uint8_t pixels[] = {one, 0, 0, 255, other, 0, 0, 255};
        squall_mipmap_halve(&(squall_picture){2, 1, false, pixels}, srgb, false);
        float light = squall_linear_from_srgb((float)one / 255) + squall_linear_from_srgb((float)other / 255);
        assert_near(pixels[0], srgb ? 255 * squall_srgb_from_linear(light / 2) : (one + other) / 2.0,
                    even ? 0.01 : 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_keep_their_coverage_and_colour_at_every_level),
        cmocka_unit_test(a_clear_pixel_beside_a_leaf_takes_its_colour),
        cmocka_unit_test(a_picture_of_any_shape_halves_to_one_pixel),
        cmocka_unit_test(colours_are_averaged_as_light_and_data_as_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
