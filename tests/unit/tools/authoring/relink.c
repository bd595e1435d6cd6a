#include "tools/authoring/relink.h"
#include "support/check.h"

#include <string.h>

static void every_key_that_names_a_file_can_be_pointed_at_another(void **state)
{
    (void)state;
    static const struct {
        squall_file_kind kind;
        const char *file, *name, *before, *after;
    } cases[] = {
        {SQUALL_FILE_ZONE, "maps/jet.yaml", "jet2",
         "emitters: [jet, smoke, {emitter: {extends: jet.yaml}}] # jet",
         "emitters: [jet2, smoke, {emitter: {extends: jet2}}] # jet"},
        {SQUALL_FILE_ZONE, "maps/murk.yaml", "murk2", "weather: {start: murk, chances: {murk: 20, rain: 5}}",
         "weather: {start: murk2, chances: {rain: 5, murk2: 20}}"},
        {SQUALL_FILE_WEATHER, "maps/jet.yaml", "jet2", "layers: {jet: 0.5}",
         "layers: {jet: {amount: 0.5, emitter: jet2}}"},
        {SQUALL_FILE_EMITTER, "maps/jet.yaml", "jet2", "extends: jet", "extends: jet2"},
    };
    test_host host;
    squall_document document;
    squall_error error;
    test_host_init(&host);
    squall_document_start(&document, &host.host);
    scratch_text("maps/jet2.yaml", "kind: emitter");
    scratch_text("maps/murk2.yaml", "kind: weather");
    for (size_t i = 0; i < SQUALL_COUNT(cases); i++) {
        const char *path =
            scratch_text(cases[i].file, strstr(cases[i].file, "jet") ? "kind: emitter" : "kind: weather");
        squall_document_open(&document, cases[i].kind, scratch_text("maps/zone.yaml", cases[i].before), NULL);
        assert_true(squall_document_links_to(&document, path));
        assert_int_equal(squall_document_relink(&document, path, cases[i].name, &error), SQUALL_OK);
        assert_string_equal(squall_document_text(&document), cases[i].after);
        assert_false(squall_document_links_to(&document, path));
    }
    squall_document_close(&document);
    assert_int_equal(host.live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_that_names_a_file_can_be_pointed_at_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
