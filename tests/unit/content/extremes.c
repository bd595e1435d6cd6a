/* Walks every number of every field table, so that a new field is tried without a new test. */
#include "content/library.h"
#include "support/worlds.h"

#include <squall/scene.h>
#include <string.h>

enum { TEXT_BYTES = 4096 };

/* A file with a gap where one value goes. */
typedef struct gapped_file {
    squall_file_kind kind;
    char before[TEXT_BYTES], after[TEXT_BYTES];
} gapped_file;

typedef void (*trial)(const gapped_file *file, const squall_field *field);

static squall_library library;
static size_t field_count, opened_count;

/* How many numbers one value of a field has. */
static int width_of(const squall_field *field)
{
    static const int widths[SQUALL_FIELD_MAP + 1] = {
        [SQUALL_FIELD_INT] = 1,   [SQUALL_FIELD_FLOAT] = 1,   [SQUALL_FIELD_DOUBLE] = 1,
        [SQUALL_FIELD_RANGE] = 1, [SQUALL_FIELD_RAMP] = 1,    [SQUALL_FIELD_CURVE] = 1,
        [SQUALL_FIELD_PAIR] = 1,  [SQUALL_FIELD_VEC3] = 3,    [SQUALL_FIELD_POINT] = 3,
        [SQUALL_FIELD_COLOR] = 3, [SQUALL_FIELD_GRADIENT] = 3};
    return widths[field->type];
}

static void append(char text[TEXT_BYTES], const char *more)
{
    size_t length = strlen(text);
    assert_true(squall_format(text + length, TEXT_BYTES - length, "%s", more) < TEXT_BYTES - length);
}

static void append_value(char text[TEXT_BYTES], const squall_field *field, const char *number)
{
    char triple[TEXT_BYTES];
    squall_format(triple, sizeof triple, "[%s, %s, %s]", number, number, number);
    append(text, width_of(field) == 3 ? triple : number);
}

static void append_required(char text[TEXT_BYTES], const squall_field *field);

static void append_plainest(char text[TEXT_BYTES], const squall_table *table)
{
    append(text, "{");
    for (size_t i = 0; i < table->field_count; i++)
        if (table->fields[i].required)
            append_required(text, &table->fields[i]);
    append(text, "}");
}

/* What stands between a key and its value, or the value of a map's one item. */
static const char *opening_of(const squall_field *field)
{
    return field->type != SQUALL_FIELD_MAP ? ": " : field->hourly ? ": {noon: " : ": {rain: ";
}

static void append_required(char text[TEXT_BYTES], const squall_field *field)
{
    append(text, field->name);
    append(text, ": ");
    if (field->type == SQUALL_FIELD_LINK && field->kind == SQUALL_FILE_PREFAB)
        append(text, "{scenery: {}, water: {}, emitters: sparks, lights: {position: [1, 1, 1]}}");
    else if (field->type == SQUALL_FIELD_LINK)
        append(text, field->kind == SQUALL_FILE_EMITTER ? "sparks" : "fog");
    else if (field->type == SQUALL_FIELD_TIME)
        append(text, "noon");
    else if (field->type == SQUALL_FIELD_CHOICE)
        append(text, field->choices[0]);
    else if (field->table)
        append_plainest(text, field->table);
    else
        append_value(text, field, "1");
    append(text, ", ");
}

static void walk(const gapped_file *outer, const squall_table *table, size_t first, trial try)
{
    for (size_t i = first; i < table->field_count; i++) {
        const squall_field *field = &table->fields[i];
        gapped_file file = *outer;
        append(file.before, "{");
        for (size_t other = first; other < table->field_count; other++)
            if (other != i && table->fields[other].required)
                append_required(file.before, &table->fields[other]);
        append(file.before, field->name);
        bool keyed = field->type == SQUALL_FIELD_MAP;
        append(file.before, opening_of(field));
        append(file.after, keyed ? "}}" : "}");
        field_count += width_of(field) > 0;
        if (field->table)
            walk(&file, field->table, keyed, try);
        else if (width_of(field))
            try(&file, field);
    }
}

static void walk_every_table(trial try)
{
    hide_the_disk();
    field_count = 0;
    for (squall_file_kind kind = 0; kind < SQUALL_FILE_PREFAB;
         kind++) /* A prefab's keys are among a zone's. */
        walk(&(gapped_file){.kind = kind}, squall_kind_table(kind), 0, try);
    assert_true(field_count > 200);
}

static void fill(char text[TEXT_BYTES], const gapped_file *file, const squall_field *field,
                 const char *number)
{
    text[0] = '\0';
    append(text, file->before);
    append_value(text, field, number);
    append(text, file->after);
}

static double least_of(const squall_field *field)
{
    bool is_color = field->type == SQUALL_FIELD_COLOR || field->type == SQUALL_FIELD_GRADIENT;
    return field->min != field->max || is_color ? field->min : -SQUALL_WORLD_LIMIT;
}

static double most_of(const squall_field *field)
{
    bool is_color = field->type == SQUALL_FIELD_COLOR || field->type == SQUALL_FIELD_GRADIENT;
    return field->max > field->min ? field->max : is_color ? 1 : SQUALL_WORLD_LIMIT;
}

static void expect_refusals(const gapped_file *file, const squall_field *field)
{
    char below[32], above[32], text[TEXT_BYTES];
    squall_format(below, sizeof below, "%.0f", floor(least_of(field) - 1 - fabs(least_of(field))));
    squall_format(above, sizeof above, "%.0f", ceil(most_of(field) + 1 + fabs(most_of(field))));
    const char *numbers[] = {".nan", "nan", ".inf", "-inf", "1e999", "1e39", "-1e39", below, above};
    for (size_t i = 0; i < SQUALL_COUNT(numbers); i++) {
        fill(text, file, field, numbers[i]);
        bool named = false;
        assert_null(squall_library_parse(&library, file->kind, "", "x.yaml", text));
        for (const squall_problem *problem = library.problems.first; problem; problem = problem->next)
            named |= problem->status && strncmp(problem->message, field->name, strlen(field->name)) == 0;
        if (!named)
            fail_msg("no error names %s in %s", field->name, text);
    }
}

static void every_field_refuses_what_is_not_finite_or_is_out_of_range(void **state)
{
    (void)state;
    squall_library_init(&library, &world_host.host);
    walk_every_table(expect_refusals);
    squall_library_free(&library);
}

/* Some ends are at odds with another field's default, and the refusal of those is no fault. */
static void run_file(squall_file_kind kind, const char *file)
{
    static const char *const zones[][2] = {
        [SQUALL_FILE_ZONE] = {"", ""},
        [SQUALL_FILE_WEATHER] = {"weather: {start: ", "}"},
        [SQUALL_FILE_EMITTER] = {"emitters: {emitter: ", "}"},
        [SQUALL_FILE_CLIMATE] = {"climate: ", ""},
        [SQUALL_FILE_PREFAB] = {"prefabs: {scale: 0.5, rotation: [10, 20, 30], prefab: ", "}"},
    };
    char text[TEXT_BYTES];
    squall_format(text, sizeof text, "%s%s%s", zones[kind][0], file, zones[kind][1]);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &world_host.host;
    desc.zone_text = text;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_world *world = squall_world_create(&desc, NULL);
    if (!world)
        return;
    opened_count++;
    squall_scene *scene = squall_scene_create(world, NULL);
    for (int round = 0; round < 2; round++) {
        assert_ok(squall_world_update(world, 0.04));
        if (!json_is_finite(squall_world_state(world)))
            fail_msg("%s gives %s", text, squall_world_state(world));
        assert_ok(squall_world_skip_hours(world, 11));
    }
    if (squall_world_restore(world, squall_world_save(world)))
        fail_msg("%s: %s", text, squall_world_error(world)->message);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
}

static void run_both_ends(const gapped_file *file, const squall_field *field)
{
    const double ends[] = {least_of(field), most_of(field)};
    for (size_t i = 0; i < SQUALL_COUNT(ends); i++) {
        char number[32], text[TEXT_BYTES];
        squall_format(number, sizeof number, "%.9g", ends[i]);
        fill(text, file, field, number);
        run_file(file->kind, text);
    }
}

static void the_ends_of_every_range_give_a_finite_state_that_can_be_saved(void **state)
{
    (void)state;
    walk_every_table(run_both_ends);
    assert_true(opened_count > 2 * field_count * 95 / 100);
}

/* Left as they are, these would make each run slow and try nothing new. */
static bool sets_a_count(const squall_field *field)
{
    static const char *const names[] = {"rate", "life", "count", "max_particles", "density"};
    for (size_t i = 0; i < SQUALL_COUNT(names); i++)
        if (strcmp(field->name, names[i]) == 0)
            return true;
    return false;
}

static void append_ends(char text[TEXT_BYTES], const squall_table *table, size_t first, squall_random *random)
{
    append(text, "{");
    for (const squall_field *field = table->fields + first; field < table->fields + table->field_count;
         field++) {
        if (field->required) {
            append_required(text, field);
        } else if ((field->table || width_of(field)) && !sets_a_count(field) &&
                   squall_random_unit(random) < 0.35F) {
            bool keyed = field->type == SQUALL_FIELD_MAP;
            char number[32];
            squall_format(number, sizeof number, "%.9g",
                          squall_random_unit(random) < 0.5F ? least_of(field) : most_of(field));
            append(text, field->name);
            append(text, opening_of(field));
            if (field->table)
                append_ends(text, field->table, keyed, random);
            else
                append_value(text, field, number);
            append(text, keyed ? "}, " : ", ");
        }
    }
    append(text, "}");
}

static void so_do_many_ends_at_once(void **state)
{
    (void)state;
    hide_the_disk();
    opened_count = 0;
    squall_random random = squall_random_stream(1, "ends", 0);
    for (int i = 0; i < 300; i++) {
        squall_file_kind kind = (squall_file_kind)(i % SQUALL_FILE_PREFAB);
        char text[TEXT_BYTES] = "";
        append_ends(text, squall_kind_table(kind), 0, &random);
        run_file(kind, text);
    }
    assert_true(opened_count > 250);
    /* Many of these hold a scatter with no area, or a copy at the edge of the world. */
    opened_count = 0;
    for (int i = 0; i < 30; i++) {
        char text[TEXT_BYTES] = "";
        append_ends(text, squall_kind_table(SQUALL_FILE_PREFAB), 0, &random);
        run_file(SQUALL_FILE_PREFAB, text);
    }
    assert_true(opened_count >= 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_field_refuses_what_is_not_finite_or_is_out_of_range),
        WORLD_TEST(the_ends_of_every_range_give_a_finite_state_that_can_be_saved),
        WORLD_TEST(so_do_many_ends_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
