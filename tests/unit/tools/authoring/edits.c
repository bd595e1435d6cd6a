#include "base/random.h"
#include "content/emitter.h"
#include "content/read.h"
#include "content/zone.h"
#include "platform/encoding.h"
#include "support/check.h"
#include "tools/authoring/saving.h"

#include <string.h>
#include <sys/stat.h>

#define SET(path, value)             \
    {                                \
        SQUALL_EDIT_SET, path, value \
    }
#define UNSET(path)                   \
    {                                 \
        SQUALL_EDIT_UNSET, path, NULL \
    }
#define APPEND(path, value)             \
    {                                   \
        SQUALL_EDIT_APPEND, path, value \
    }
#define DUPLICATE(path)                   \
    {                                     \
        SQUALL_EDIT_DUPLICATE, path, NULL \
    }
#define DELETE(path)                   \
    {                                  \
        SQUALL_EDIT_DELETE, path, NULL \
    }

static test_host host;
static squall_document document;
static squall_error error;

/* Looking for each missing file in every letter case would take most of the time. */
static int64_t exact_file_size(void *user, const char *path)
{
    (void)user;
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? facts.st_size : -1;
}

static int start(void **state)
{
    (void)state;
    test_host_init(&host);
    host.host.file_size = exact_file_size;
    squall_document_start(&document, &host.host);
    scratch_text("base/art/rock.png", "");
    scratch_text("base/moss.png", "");
    scratch_text("base/puff.yaml", "kind: emitter\n");
    scratch_text("base/parent.yaml", "fog: {far: 300, mist: 0.5}\n"
                                     "weather: {start: rain, intensity: 2}\n"
                                     "terrain: {color: red, materials: [art/rock.png, {texture: moss}]}\n"
                                     "scenery: [{texture: art/rock.png}, {mesh: well, texture: moss}]\n"
                                     "emitters: [puff, {emitter: {extends: puff, texture: moss}}, smoke]\n");
    return 0;
}

static int finish(void **state)
{
    (void)state;
    squall_document_close(&document);
    return host.live_blocks != 0;
}

static void open_text(const char *text)
{
    assert_int_equal(
        squall_document_open(&document, SQUALL_FILE_ZONE, scratch_text("maps/zone.yaml", text), NULL),
        SQUALL_OK);
}

static void make(squall_edit edit)
{
    if (squall_document_edit(&document, &edit, 1, &error))
        fail_msg("%s: %s, in\n%s", edit.path, error.message, squall_document_text(&document));
}

static void save(void)
{
    squall_buffer bytes = {.host = &host.host};
    assert_int_equal(squall_document_export(&document, &bytes, &error), SQUALL_OK);
    scratch_bytes("maps/zone.yaml", bytes.text, bytes.length);
    squall_document_mark_saved(&document, &bytes);
    squall_buffer_free(&bytes);
}

typedef struct example {
    const char *before;
    squall_edit edit;
    const char *after;
} example;

static void try_each_as(squall_file_kind kind, const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(
            squall_document_open(&document, kind, scratch_text("maps/zone.yaml", examples[i].before), NULL),
            SQUALL_OK);
        make(examples[i].edit);
        assert_string_equal(squall_document_text(&document), examples[i].after);
    }
}

static void try_each(const example *examples, size_t count)
{
    try_each_as(SQUALL_FILE_ZONE, examples, count);
}

static void only_the_edited_text_changes(void **state)
{
    (void)state;
    static const example examples[] = {
        {"FOG: { Colour:  red }  # é\n", SET("fog.color", "'#123456'"),
         "FOG: { Colour:  \"#123456\" }  # é\n"},
        {"start: {position: [1.50,2,  3]}", SET("start.position", "[1.5, 2, 4]"),
         "start: {position: [1.50,2,  4]}"},
        {"fog:\r\n    far: 9 # a\r\n\r\n# b\r\nseed: 2\r\n", SET("fog.mist", "1"),
         "fog:\r\n    far: 9 # a\r\n    mist: 1\r\n\r\n# b\r\nseed: 2\r\n"},
        {"# Nothing yet", SET("fog.far", "9"), "# Nothing yet\nfog: {far: 9}\n"},
        {"seed:  # soon\n", SET("seed", "3"), "seed: 3  # soon\n"},
        {"description: |\n  # text\nseed: 1\n", SET("description", "a"), "description: a\nseed: 1\n"},
        {"fog: {far: 9, mist: 1}", UNSET("fog.far"), "fog: {mist: 1}"},
        {"fog: {far: 9, mist: 1}", UNSET("fog.mist"), "fog: {far: 9}"},
        {"lights:\n- range: 3\n  spin: 1\n", UNSET("lights.0.range"), "lights:\n- spin: 1\n"},
        {"lights:\n  - {}\n  # b\n  - {spin: 1}\n", DELETE("lights.0"), "lights:\n  # b\n  - {spin: 1}\n"},
        {"lights:\n  - {} # a\n  - {spin: 1}\n", DELETE("lights.0"), "lights:\n  # a\n  - {spin: 1}\n"},
        {"suns:\n  - {}\n", DELETE("suns.0"), "suns: []\n"},
        {"lights:\n- spin: 1\n  range: 2 # a\n", DUPLICATE("lights.0"),
         "lights:\n- spin: 1\n  range: 2 # a\n- spin: 1\n  range: 2\n"},
        {"seed: 1\n", APPEND("scenery", "{mesh: oak}"), "seed: 1\nscenery:\n  - {mesh: oak}\n"},
        {"scenery: [\n  oak # a\n]", APPEND("scenery", "well"), "scenery: [\n  oak, # a\n  well\n]"},
    };
    try_each(examples, SQUALL_COUNT(examples));
}

static void short_forms_grow_only_when_they_must(void **state)
{
    (void)state;
    static const example examples[] = {
        {"weather: rain\n", SET("weather.start", "snow"), "weather: snow\n"},
        {"weather: rain\n", SET("weather.intensity", "3"), "weather: {start: rain, intensity: 3}\n"},
        {"scenery: oak\n", SET("scenery.0.scale", "2"), "scenery: {mesh: oak, scale: 2}\n"},
        {"water: {tile: 1} # a\n", APPEND("water", "{}"), "water:\n  - {tile: 1} # a\n  - {}\n"},
        {"water:\n  tile: 1 # a\n  depth: 2\n", APPEND("water", "{}"),
         "water:\n  - tile: 1 # a\n    depth: 2\n  - {}\n"},
        {"", SET("terrain.0.color", "red"), "terrain:\n  - {color: red}\n"},
    };
    try_each(examples, SQUALL_COUNT(examples));
}

static void what_is_shared_stays_the_same_for_the_others(void **state)
{
    (void)state;
    static const example examples[] = {
        {"lights: [&a {spin: 1}, *a]", SET("lights.1.spin", "2"),
         "lights: [&a {spin: 1}, {<<: *a, spin: 2}]"},
        {"lights: [&a {spin: 1}, *a, *a]", SET("lights.0.spin", "2"),
         "lights: [{spin: 2}, &a {spin: 1}, *a]"},
        {"lights: [&a {spin: 1}, {<<: *a, spin: 3}]", SET("lights.0.spin", "2"),
         "lights: [&a {spin: 2}, {<<: *a, spin: 3}]"},
        {"lights:\n- &a\n  spin: 1\n- <<: *a\n- *a\n", DELETE("lights.0"),
         "lights:\n- <<: &a {spin: 1}\n- *a\n"},
        {"lights: [&a {spin: 1}, *a]", DUPLICATE("lights.0"), "lights: [&a {spin: 1}, {spin: 1}, *a]"},
        {"extends: ../base/parent.yaml\n", SET("fog.far", "9"),
         "extends: ../base/parent.yaml\nfog: {far: 9}\n"},
        {"extends: ../base/parent.yaml\n", SET("scenery.1.scale", "2"),
         "extends: ../base/parent.yaml\nscenery:\n  - {texture: ../base/art/rock.png}\n"
         "  - {mesh: well, texture: ../base/moss.png, scale: 2}\n"},
        {"", SET("suns.1.height", "9"),
         "suns:\n  - {name: sun, flares: true}\n  - {name: moon, phase_days: 28, texture: moon, height: "
         "9}\n"},
    };
    try_each(examples, SQUALL_COUNT(examples));
}

static void a_bad_edit_changes_nothing_and_says_why(void **state)
{
    (void)state;
    static const example examples[] = {
        {.edit = SET("fog.far", "1"), .after = "must be beyond near"},
        {.edit = SET("fog.far", "[1,"), .after = "fog.far: did not find"},
        {.edit = SET("fog.far", "9\nseed: 2"), .after = "fog.far"},
        {.edit = SET("fog.farr", "9"), .after = "names no key"},
        {.edit = UNSET("fog.far"), .after = "is not set here"},
        {.edit = DELETE("lights.0"), .after = "names no item"},
        {.edit = APPEND("emitters", "campfier"), .after = "did you mean"},
    };
    open_text("fog: {near: 5}\n");
    for (size_t i = 0; i < SQUALL_COUNT(examples); i++) {
        squall_edit both[] = {SET("seed", "2"), examples[i].edit};
        assert_int_not_equal(squall_document_edit(&document, both, 2, &error), SQUALL_OK);
        assert_contains(error.message, examples[i].after);
        assert_false(squall_document_is_edited(&document) || squall_document_undo(&document));
    }
}

static size_t encode(const char *encoding, const char *text, char *bytes, size_t room)
{
    return squall_transcode("UTF-8", text, strlen(text), encoding, bytes, room);
}

static void a_file_keeps_its_encoding(void **state)
{
    (void)state;
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < SQUALL_COUNT(encodings); i++) {
        char file[128];
        size_t size = encode(encodings[i], "\uFEFFname: Été 🌧\r\nseed: 1\r\n", file, sizeof file);
        assert_int_equal(squall_document_open(&document, SQUALL_FILE_ZONE,
                                              scratch_bytes("maps/zone.yaml", file, size), NULL),
                         0);
        make((squall_edit)SET("seed", "22"));
        save();
        size = encode(encodings[i], "\uFEFFname: Été 🌧\r\nseed: 22\r\n", file, sizeof file);
        assert_int_equal(document.stored.length, size);
        assert_memory_equal(document.stored.text, file, size);
    }
}

static void a_change_on_disk_is_noticed_and_its_own_save_is_not(void **state)
{
    (void)state;
    open_text("seed: 1\n");
    make((squall_edit)SET("seed", "2"));
    save();
    assert_false(squall_document_is_outdated(&document) || squall_document_is_edited(&document));
    assert_true(squall_document_undo(&document) && squall_document_is_edited(&document));
    scratch_text("maps/zone.yaml", "seed: 3\n");
    assert_true(squall_document_is_outdated(&document));
}

static void each_value_says_where_it_comes_from(void **state)
{
    (void)state;
    open_text("extends: ../base/parent.yaml\nfog: {far: 90}\n"
              "lights: [&a {spin: &s 1}, {<<: *a, range: *s}, *a]\n");
    squall_library library;
    squall_library_init(&library, &host.host);
    const squall_header *zone = squall_library_load(&library, SQUALL_FILE_ZONE, "", document.path);
    assert_int_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "fog.far").kind, SQUALL_ORIGIN_HERE);
    assert_int_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "fog.near").kind, SQUALL_ORIGIN_DEFAULT);
    assert_contains(squall_origin_of(SQUALL_FILE_ZONE, zone, "fog.mist").node->source->path, "parent.yaml");
    assert_int_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "emitters.0.emitter").kind, SQUALL_ORIGIN_FILE);
    assert_string_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "lights.1.spin").anchor, "a");
    assert_string_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "lights.1.range").anchor, "s");
    assert_string_equal(squall_origin_of(SQUALL_FILE_ZONE, zone, "lights.2.spin").anchor, "a");
    assert_true(squall_origin_of(SQUALL_FILE_ZONE, zone, "lights.1.range").removable);
    assert_false(squall_origin_of(SQUALL_FILE_ZONE, zone, "lights.1.spin").removable);
    squall_library_free(&library);
}

/* ---- Any sequence of edits ---- */

static const char *const untidy_zones[] = {
    "#1;\nx-kit: &kit {color: &tan '#aa8855', Position: &spot [1, 2, 3]} #2;\n"
    "Fog: &air\n    Colour: *tan #3;\n    #4;\n    mist: 0.5\n\n"
    "weather: rain #5;\nregions: {fog: *air}\n"
    "scenery: #6;\n- oak #7;\n#8;\n- &post\n  name: 'a # b & c'\n  position: #9;\n    - &one 1 #10;\n    - "
    "2\n"
    "    - *one\n- <<: [*post, *kit] #11;\n  tile: 2\n- *post\n-\n- {<<: *post, position: *spot}\n"
    "lights: &lamps [ #12;\n  &lamp {name: é, position: *spot}, #13;\n  *lamp #14;\n  , {name, range: 3,}\n  "
    ", name: x ]\n"
    "terrain: &land #15;\n  materials: grass\n  color: red #16;\nwater: none #17;",

    "---\r\n#1;\r\nextends: ../base/parent.yaml #2;\r\nweather: snow\r\nfog: #3;\r\n"
    "terrain:\r\n  name: >\r\n    long\r\n    text\r\n  texture: #4;\r\n...\r\n#5;\r\n",

    "{extends: ../base/parent, #1;\n x-all: &all [{name: a}, {}], lights: *all, water: *all, #2;\n suns: "
    "{name: b}}",

    "#1;",
};

/* The fields whose defaults do not follow from others, with values as they are written back. */
static const struct {
    const char *key, *values[2];
} settings[] = {
    {"name", {"\"#0; a: [b], *c\"", "plain"}},
    {"position", {"[1, 2, 4.5]", "[-7, 0, 3]"}},
    {"color", {"\"#102030\"", "\"#aabbcc\""}},
    {"tile", {"3", "0.5"}},
    {"mist", {"0.25", "1"}},
    {"intensity", {"7", "1"}},
};

static const char *const open_parts[] = {"fog",     "weather",  "suns",  "terrain", "materials",
                                         "scenery", "emitters", "water", "lights",  "regions"};

/* Lists every value of a zone. Given an edit, it lists what the zone should be after it. */
typedef struct listing {
    squall_library *library;
    squall_buffer text;
    const squall_edit *edit;
    bool is_made; /* The edit is in the zone already. */
} listing;

static bool is_target(const listing *list, squall_edit_action action, const char *path)
{
    return list->edit->action == action && strcmp(list->edit->path, path) == 0;
}

static squall_any_list items_of(const squall_field *field, const char *owner)
{
    squall_any_list items;
    memcpy(&items, owner + field->offset, sizeof items);
    return items;
}

static void list_struct(listing *list, const squall_table *table, const char *owner, const char *prefix);

static void list_items(listing *list, const squall_field *field, squall_any_list items, const char *path)
{
    bool appended = is_target(list, SQUALL_EDIT_APPEND, path);
    squall_buffer_format(&list->text, "%s", appended && (!list->is_made || items.count--) ? "one more" : "");
    for (size_t i = 0; i < items.count; i++) {
        const char *item = squall_arena_format(&list->library->arena, "%s.%zu", path, i);
        int copies = list->is_made ? 1
                                   : 1 + is_target(list, SQUALL_EDIT_DUPLICATE, item) -
                                         is_target(list, SQUALL_EDIT_DELETE, item);
        while (copies--)
            list_struct(list, field->table, items.items + i * field->table->size,
                        squall_arena_format(&list->library->arena, "%s.", item));
    }
}

static void list_struct(listing *list, const squall_table *table, const char *owner, const char *prefix)
{
    for (const squall_field *field = table->fields; field < table->fields + table->field_count; field++) {
        const char *path = squall_arena_format(&list->library->arena, "%s%s", prefix, field->name);
        const squall_asset *asset = (const squall_asset *)(owner + field->offset);
        const squall_link *link = (const squall_link *)(owner + field->offset);
        squall_buffer_format(&list->text, "\n%s: ", field->name);
        /* By default the ground level follows the terrain. */
        if (is_target(list, SQUALL_EDIT_UNSET, path) || strcmp(path, "sky.ground_level") == 0)
            continue;
        if (is_target(list, SQUALL_EDIT_SET, path) && !list->is_made)
            squall_buffer_add(&list->text, list->edit->value);
        else if (field->type == SQUALL_FIELD_STRUCT)
            list_struct(list, field->table, owner + field->offset,
                        squall_arena_format(&list->library->arena, "%s.", path));
        else if (field->type == SQUALL_FIELD_LIST)
            list_items(list, field, items_of(field, owner), path);
        else if (field->type == SQUALL_FIELD_ASSET)
            squall_buffer_add(&list->text, asset->path ? asset->path : "no file");
        else if (field->type == SQUALL_FIELD_LINK && link->target && field->kind == SQUALL_FILE_EMITTER)
            list_struct(list, squall_kind_table(field->kind), link->target, "in place");
        else
            squall_library_write_field(list->library, field, owner, &list->text);
    }
}

static bool is_open_part(const char *key)
{
    for (size_t i = 0; i < SQUALL_COUNT(open_parts); i++)
        if (strcmp(key, open_parts[i]) == 0)
            return true;
    return false;
}

/* Wanders down from a struct, and may find nothing to do. */
static squall_edit pick_edit(squall_arena *arena, squall_random *random, const squall_table *table,
                             const char *owner, const char *prefix)
{
    const squall_field *field = &table->fields[squall_random_int(random, 0, (int)table->field_count - 1)];
    const char *path = squall_arena_format(arena, "%s%s", prefix, field->name);
    int dice = squall_random_int(random, 0, 15);
    for (size_t i = 0; i < SQUALL_COUNT(settings); i++)
        if (strcmp(field->name, settings[i].key) == 0 && !(table == &squall_sun_table && i == 0))
            return dice < 5 ? (squall_edit)UNSET(path) : (squall_edit)SET(path, settings[i].values[dice % 2]);
    if (!is_open_part(field->name) || (field->given && !owner[field->given - 1]))
        return (squall_edit){0};
    if (field->type == SQUALL_FIELD_STRUCT)
        return pick_edit(arena, random, field->table, owner + field->offset,
                         squall_arena_format(arena, "%s.", path));
    squall_any_list items = items_of(field, owner);
    bool has_room = items.count < 4 || strcmp(field->name, "scenery") == 0;
    if (items.count == 0 || dice == 0)
        return has_room && dice < 2
                   ? (squall_edit)APPEND(path, field->table->fields->required ? "smoke" : "{}")
                   : (squall_edit){0};
    size_t index = (size_t)squall_random_int(random, 0, (int)items.count - 1);
    path = squall_arena_format(arena, "%s.%zu", path, index);
    if (dice < 3)
        return dice == 1 && has_room ? (squall_edit)DUPLICATE(path) : (squall_edit)DELETE(path);
    return pick_edit(arena, random, field->table, items.items + index * field->table->size,
                     squall_arena_format(arena, "%s.", path));
}

static const char *load_from_disk(squall_library *library)
{
    squall_library_init(library, &host.host);
    const char *zone = squall_library_load(library, SQUALL_FILE_ZONE, "", document.path);
    if (!zone)
        fail_msg("%s", library->problems.first->message);
    return zone;
}

static void make_any_edit(squall_random *random)
{
    squall_library before;
    squall_library after;
    const char *zone = load_from_disk(&before);
    squall_edit edit = {0};
    while (!edit.path ||
           (edit.action == SQUALL_EDIT_UNSET &&
            !squall_origin_of(SQUALL_FILE_ZONE, (const squall_header *)zone, edit.path).removable))
        edit = pick_edit(&before.arena, random, &squall_zone_table, zone, "");
    make(edit);
    save();

    listing expected = {&before, {.host = &host.host}, &edit, false};
    listing found = {&after, {.host = &host.host}, &edit, true};
    list_struct(&expected, &squall_zone_table, zone, "");
    list_struct(&found, &squall_zone_table, load_from_disk(&after), "");
    if (!expected.text.text || !found.text.text || strcmp(expected.text.text, found.text.text) != 0)
        fail_msg("edit %d of %s gave\n%s", edit.action, edit.path, squall_document_text(&document));
    squall_buffer_free(&expected.text);
    squall_buffer_free(&found.text);
    squall_library_free(&before);
    squall_library_free(&after);
}

static void check_comments_and_line_ends(const char *original, const char *text)
{
    for (int number = 1; number < 20; number++) {
        char comment[16];
        squall_format(comment, sizeof comment, "#%d;", number);
        if (strstr(original, comment))
            assert_contains(text, comment);
    }
    for (const char *at = strchr(text, '\n'); at; at = strchr(at + 1, '\n'))
        assert_true((at > text && at[-1] == '\r') == (strchr(original, '\r') != NULL));
}

static void any_edits_save_and_load_back_as_meant_with_their_comments(void **state)
{
    (void)state;
    enum { RUNS = 24, EDITS = 10 };
    for (int run = 0; run < RUNS; run++) {
        squall_random random = squall_random_stream(1, "edits", run);
        const char *original = untidy_zones[run % 2 ? 0 : (size_t)run / 2 % SQUALL_COUNT(untidy_zones)];
        open_text(original);
        for (int i = 0; i < EDITS; i++)
            make_any_edit(&random);
        check_comments_and_line_ends(original, squall_document_text(&document));
        while (squall_document_undo(&document)) {
        }
        assert_string_equal(squall_document_text(&document), original);
        while (squall_document_redo(&document)) {
        }
        assert_false(squall_document_is_edited(&document));
    }
}

static void a_copy_in_another_folder_finds_the_same_files(void **state)
{
    (void)state;
    scratch_text("maps/art/bark.png", "");
    scratch_text("maps/spark.yaml", "kind: emitter\n");
    open_text("emitters: [spark, smoke] # one is ours\n"
              "scenery:\n"
              "  - &tree {name: art/bark.png, texture: &bark 'art/bark.png'}\n"
              "  - {<<: *tree, lightmap: *bark}\n"
              "  - {mesh: well}\n");
    char folder[SQUALL_PATH_BYTES];
    squall_path_folder(folder, scratch_path("copy.yaml"));
    squall_buffer bytes = {.host = &host.host};
    assert_int_equal(squall_document_export_copy(&document, folder, &bytes, &error), SQUALL_OK);
    assert_string_equal(bytes.text, "emitters: [maps/spark.yaml, smoke] # one is ours\n"
                                    "scenery:\n"
                                    "  - &tree {name: art/bark.png, texture: &bark maps/art/bark.png}\n"
                                    "  - {<<: *tree, lightmap: *bark}\n"
                                    "  - {mesh: well}\n");
    squall_buffer_free(&bytes);
}

static void every_kind_of_file_is_edited_undone_and_saved(void **state)
{
    (void)state;
    static const struct {
        squall_file_kind kind;
        const char *before;
        squall_edit edit;
        const char *after;
    } cases[] = {
        {SQUALL_FILE_WEATHER, "extends: rain # wet\n", SET("name", "drizzle"),
         "extends: rain # wet\nname: drizzle\n"},
        {SQUALL_FILE_EMITTER, "shape: {type: sphere} # round\n", SET("shape.radius", "2"),
         "shape: {type: sphere, radius: 2} # round\n"},
        {SQUALL_FILE_EMITTER, "bursts: [{count: 5}]\n", DUPLICATE("bursts.0"),
         "bursts: [{count: 5}, {count: 5}]\n"},
        {SQUALL_FILE_CLIMATE, "extends: temperate\n", SET("check_seconds", "90"),
         "extends: temperate\ncheck_seconds: 90\n"},
    };
    for (size_t i = 0; i < SQUALL_COUNT(cases); i++) {
        const char *path = scratch_text("maps/other.yaml", cases[i].before);
        assert_int_equal(squall_document_open(&document, cases[i].kind, path, NULL), SQUALL_OK);
        assert_int_equal(squall_document_edit(&document, &(squall_edit)SET("scenery", "[]"), 1, &error),
                         SQUALL_BAD_VALUE);
        if (squall_document_edit(&document, &cases[i].edit, 1, &error))
            fail_msg("%s", error.message);
        assert_true(squall_document_undo(&document) && !squall_document_is_edited(&document));
        assert_true(squall_document_redo(&document));

        char saved[2][SQUALL_PATH_BYTES];
        bool outdated = true;
        assert_int_equal(squall_document_save_copy(&document, saved[0], &error), SQUALL_OK);
        assert_int_equal(squall_document_save(&document, saved[1], &outdated, &error), SQUALL_OK);
        assert_false(outdated);
        for (size_t file = 0; file < SQUALL_COUNT(saved); file++) {
            assert_int_equal(squall_document_open(&document, cases[i].kind, saved[file], NULL), SQUALL_OK);
            assert_string_equal(squall_document_text(&document), cases[i].after);
        }
    }
}

static void an_item_is_reached_by_its_key(void **state)
{
    (void)state;
    static const example examples[] = {
        {"layers:\n  rain: 0.5 # a\n  fog: 1\n", SET("layers.rain.amount", "{from: 0, to: 1}"),
         "layers:\n  rain: {from: 0, to: 1} # a\n  fog: 1\n"},
        {"layers: {rain: {from: 0, to: 1}}", SET("layers.rain.when", "night"),
         "layers: {rain: {amount: {from: 0, to: 1}, when: night}}"},
        {"layers: [rain, fog]", SET("layers.fog.amount", "1"), "layers: {rain: {}, fog: {amount: 1}}"},
        {"layers:\n  rain: 1\n  fog: 1 # b\n", DELETE("layers.rain"), "layers:\n  fog: 1 # b\n"},
        {"extends: rain\n", DELETE("layers.rain"), "extends: rain\nlayers: {rain: none}\n"},
        {"extends: rain\nlayers: {rain: 1}", DELETE("layers.rain"), "extends: rain\nlayers: {rain: none}"},
        {"extends: rain\nlayers: [fog]", SET("layers.snow", "1"),
         "extends: rain\nlayers: {fog: {}, rain: none, snow: 1}"},
        {"extends: rain\n", SET("layers.rain.when", "day"),
         "extends: rain\nlayers: {rain: {amount: {from: 0.15, to: 1}, when: day}}\n"},
        {"wind: {from: 1, to: 4}", SET("wind.gusts", "0"), "wind: {speed: {from: 1, to: 4}, gusts: 0}"},
        {"wind: {from: 1, to: 4}", SET("wind.speed", "2"), "wind: 2"},
    };
    try_each_as(SQUALL_FILE_WEATHER, examples, SQUALL_COUNT(examples));
}

static void an_emitter_that_is_written_in_place_is_edited_there(void **state)
{
    (void)state;
    scratch_text("maps/pop.yaml", "bursts: [5, 7]\n");
    static const example examples[] = {
        {"parts:\n  - emitter: # a\n      rate: 9\n", SET("parts.0.emitter.rate", "3"),
         "parts:\n  - emitter: # a\n      rate: 3\n"},
        {"trail: {emitter: {extends: pop}}", SET("trail.emitter.bursts.1.count", "8"),
         "trail: {emitter: {extends: pop, bursts: [5, 8]}}"},
    };
    try_each_as(SQUALL_FILE_EMITTER, examples, SQUALL_COUNT(examples));
    open_text("emitters: [smoke]");
    assert_int_equal(
        squall_document_edit(&document, &(squall_edit)SET("emitters.0.emitter.rate", "1"), 1, &error),
        SQUALL_BAD_VALUE);
}

static void a_curve_over_the_hours_replaces_an_inherited_one(void **state)
{
    (void)state;
    scratch_text("maps/day.yaml", "look: {exposure: {'06:00': 1, '12:00': 2}}");
    open_text("extends: day\n");
    make((squall_edit)SET("look.exposure", "{'07:00': 1, '12:00': 2}"));
    squall_library library;
    squall_library_init(&library, &document.host);
    const squall_zone *zone = squall_library_load(&library, SQUALL_FILE_ZONE, "", document.path);
    assert_int_equal(zone->look.exposure.count, 2);
    squall_library_free(&library);
}

static float rate_in_zone(void)
{
    squall_library library;
    squall_library_init(&library, &document.host);
    const squall_zone *zone = squall_library_load(&library, SQUALL_FILE_ZONE, "", document.path);
    float rate = zone->emitters.items[0].emitter.emitter->rate.max;
    squall_library_free(&library);
    return rate;
}

static void a_zone_finds_the_unsaved_edits_of_a_file_that_is_open_beside_it(void **state)
{
    (void)state;
    squall_document effect;
    squall_document_start(&effect, &host.host);
    squall_document_join(&effect, &document);
    squall_document_open(&effect, SQUALL_FILE_EMITTER, scratch_text("maps/jet.yaml", "rate: 1"), NULL);
    open_text("emitters: [jet]");
    assert_int_equal(squall_document_edit(&effect, &(squall_edit)SET("rate", "2"), 1, &error), SQUALL_OK);
    assert_true(rate_in_zone() == 2);
    assert_int_equal(squall_document_draft(&effect, &(squall_edit)SET("rate", "3"), 1, &error), SQUALL_OK);
    assert_true(rate_in_zone() == 3);
    squall_document_part(&effect);
    squall_document_close(&effect);
    assert_true(rate_in_zone() == 1);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)
    const struct CMUnitTest tests[] = {
        TEST(only_the_edited_text_changes),
        TEST(short_forms_grow_only_when_they_must),
        TEST(what_is_shared_stays_the_same_for_the_others),
        TEST(a_bad_edit_changes_nothing_and_says_why),
        TEST(a_file_keeps_its_encoding),
        TEST(a_copy_in_another_folder_finds_the_same_files),
        TEST(a_change_on_disk_is_noticed_and_its_own_save_is_not),
        TEST(every_kind_of_file_is_edited_undone_and_saved),
        TEST(an_item_is_reached_by_its_key),
        TEST(an_emitter_that_is_written_in_place_is_edited_there),
        TEST(a_curve_over_the_hours_replaces_an_inherited_one),
        TEST(a_zone_finds_the_unsaved_edits_of_a_file_that_is_open_beside_it),
        TEST(each_value_says_where_it_comes_from),
        TEST(any_edits_save_and_load_back_as_meant_with_their_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
