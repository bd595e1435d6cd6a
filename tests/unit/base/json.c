#include "base/json.h"

#include "support/check.h"

static void write_sample(squall_json *json)
{
    squall_json_begin_object(json, NULL);
    squall_json_text(json, "a\"", "{[");
    squall_json_begin_array(json, "b");
    squall_json_begin_object(json, NULL);
    squall_json_end(json);
    squall_json_float(json, NULL, 0.1F);
    squall_json_rounded(json, NULL, -0.0, 3);
    squall_json_rounded(json, NULL, 2.0 / 3, 3);
    squall_json_text(json, NULL, NULL);
    squall_json_end(json);
    json->line_break = !json->compact;
    squall_json_bool(json, "c", true);
    squall_json_end(json);
}

static void commas_and_brackets_fall_in_their_places(void **state)
{
    (void)state;
    squall_host host = squall_host_default();
    squall_buffer text = {.host = &host};
    write_sample(&(squall_json){.text = &text});
    assert_string_equal(text.text, "{\"a\\\"\": \"{[\", \"b\": [{}, 0.1, 0, 0.667, null],\n  \"c\": true}");
    squall_buffer_clear(&text);
    write_sample(&(squall_json){.text = &text, .compact = true});
    assert_string_equal(text.text, "{\"a\\\"\":\"{[\",\"b\":[{},0.1,0,0.667,null],\"c\":true}");
    squall_buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(commas_and_brackets_fall_in_their_places)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
