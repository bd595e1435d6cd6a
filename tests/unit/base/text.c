#include "base/text.h"
#include "base/files.h"
#include "base/random.h"
#include "support/check.h"

static void only_finite_decimal_numbers_are_numbers(void **state)
{
    (void)state;
    double number = 0;
    assert_true(squall_parse_number("-1.5e2", &number));
    assert_near(number, -150, 0);
    const char *refused[] = {"", "nan", "inf", "1e999", "0x10", "1,5", "1.5 m", "-"};
    for (size_t i = 0; i < SQUALL_COUNT(refused); i++)
        assert_false(squall_parse_number(refused[i], &number));
}

static void written_numbers_read_back_exactly(void **state)
{
    (void)state;
    squall_host host = squall_host_default();
    squall_buffer buffer = {.host = &host};
    squall_random random = {7};
    for (int i = 0; i < 2000; i++) {
        float number = squall_random_between(&random, -1, 1) * (float)squall_random_int(&random, 1, 100000);
        double back = 0;
        squall_buffer_clear(&buffer);
        squall_buffer_add_float(&buffer, number);
        assert_true(squall_parse_number(buffer.text, &back));
        assert_near((float)back, number, 0);
    }
    squall_buffer_clear(&buffer);
    squall_buffer_add_float(&buffer, 0.1F);
    assert_string_equal(buffer.text, "0.1");
    squall_buffer_free(&buffer);
}

static void quoted_text_stays_text(void **state)
{
    (void)state;
    squall_host host = squall_host_default();
    squall_buffer buffer = {.host = &host};
    squall_buffer_add_quoted(&buffer, "a \"b\" \\ %s\n\u00e9\u2028\xe9");
    assert_string_equal(buffer.text, "\"a \\\"b\\\" \\\\ %s\\u000a\u00e9\\u2028\\ufffd\"");
    squall_buffer_free(&buffer);
}

static void a_near_miss_is_suggested_and_a_far_one_is_not(void **state)
{
    (void)state;
    squall_suggestion near = {.typed = "postion"};
    squall_suggestion far = {.typed = "banana"};
    const char *keys[] = {"rotation", "position", "scale"};
    for (size_t i = 0; i < SQUALL_COUNT(keys); i++) {
        squall_suggestion_offer(&near, keys[i]);
        squall_suggestion_offer(&far, keys[i]);
    }
    assert_string_equal(near.best, "position");
    assert_null(far.best);
}

static void files_are_found_in_any_letter_case_and_with_backslashes(void **state)
{
    (void)state;
    squall_host host = squall_host_default();
    scratch_text("Textures/\u00c9t\u00e9 Sky.PNG", "sky");
    const char *names[] = {"textures\\\u00e9t\u00e9 sky.png", ".\\TEXTURES\\\u00c9T\u00c9 SKY.png",
                           "\u00e9t\u00e9 sky"};
    for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
        char path[SQUALL_PATH_BYTES];
        squall_bytes bytes;
        assert_true(squall_file_find(&host, SQUALL_FILE_TEXTURE, scratch_path(""), names[i], path));
        assert_int_equal(squall_file_read(&host, path, 100, &bytes, NULL), SQUALL_OK);
        assert_string_equal((char *)bytes.data, "sky");
        squall_free(&host, bytes.data);
    }
}

static void letters_are_read_one_at_a_time_and_only_from_utf8(void **state)
{
    (void)state;
    int32_t letter = 0;
    assert_int_equal(squall_utf8_decode("\u00e9t\u00e9", &letter), 2);
    assert_int_equal(letter, 0xe9);
    assert_int_equal(squall_utf8_decode("\U0001f327!", &letter), 4);
    assert_int_equal(letter, 0x1f327);
    /* Nothing, Latin-1, a cut letter, an overlong one, and half of a UTF-16 pair. */
    static const char *const unreadable[] = {"", "\xe9t\xe9", "\xe2\x80", "\xc0\xaf", "\xed\xa0\x80"};
    for (size_t i = 0; i < SQUALL_COUNT(unreadable); i++)
        assert_int_equal(squall_utf8_decode(unreadable[i], &letter), 0);
}

static void an_accent_matches_whether_or_not_it_is_stored_apart(void **state)
{
    (void)state;
    squall_host host = squall_host_default();
    char path[SQUALL_PATH_BYTES];
    scratch_text("Mode\u0300les/cafe\u0301.glb", "");
    scratch_text("Mode\u0300les/\ud55c.glb", "");
    const char *found[] = {"mod\u00e8les/caf\u00e9.glb", "MOD\u00c8LES/CAF\u00c9",
                           "mod\u00e8les/\u1112\u1161\u11ab"};
    for (size_t i = 0; i < SQUALL_COUNT(found); i++)
        assert_true(squall_file_find(&host, SQUALL_FILE_MESH, scratch_path(""), found[i], path));
    assert_false(squall_file_find(&host, SQUALL_FILE_MESH, scratch_path(""), "mod\u00e8les/cafe", path));
    assert_true(squall_same_name("\u00c9t\u00e9", "e\u0301te\u0301"));
    assert_false(squall_same_name("\u00e9t\u00e9", "\u00e8t\u00e9"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_are_read_one_at_a_time_and_only_from_utf8),
        cmocka_unit_test(only_finite_decimal_numbers_are_numbers),
        cmocka_unit_test(written_numbers_read_back_exactly),
        cmocka_unit_test(quoted_text_stays_text),
        cmocka_unit_test(a_near_miss_is_suggested_and_a_far_one_is_not),
        cmocka_unit_test(files_are_found_in_any_letter_case_and_with_backslashes),
        cmocka_unit_test(an_accent_matches_whether_or_not_it_is_stored_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
