/* Structs, lists, maps, and the names of other files. */
#include "content/read.h"

#include <string.h>

enum { MOST_LIST_ITEMS = 100000 };
/* To learn that a file is missing takes dozens of looks at the disk. */
enum { MOST_MISSING_FILES = 1000 };

struct squall_prototype {
    struct squall_prototype *next;
    const squall_table *table;
    void *value;
};

struct squall_name_search {
    struct squall_name_search *next;
    const squall_node *name;
    squall_file_kind kind;
    const void *found; /* A medium's path, or a description. */
    bool missing;
};

const squall_field *squall_table_find(const squall_table *table, const char *key)
{
    for (size_t i = 0; table && key && i < table->field_count; i++)
        if (squall_same_name(table->fields[i].name, key))
            return &table->fields[i];
    return NULL;
}

squall_any_list squall_field_items(const squall_field *field, const void *owner)
{
    squall_any_list list = {0};
    if (field->type == SQUALL_FIELD_LIST || field->type == SQUALL_FIELD_MAP)
        memcpy(&list, (const char *)owner + field->offset, sizeof list);
    if (field->added)
        list.count -= *(const size_t *)((const char *)owner + field->added - 1);
    return list;
}

static bool says_none(const squall_node *node)
{
    return node->type == SQUALL_NODE_SCALAR && squall_same_name(node->text, "none");
}

static bool is_file_name(squall_library *library, const squall_field *field, const squall_node *node)
{
    if (node->type != SQUALL_NODE_SCALAR || !node->text[0]) {
        squall_problem_error(&library->problems, node, "%s must be a name or a path", field->name);
        return false;
    }
    for (const char *at = node->text; *at; at++) {
        if ((unsigned char)*at < ' ') {
            squall_problem_error(&library->problems, node,
                                 "in double quotes a backslash starts an escape; use / in paths");
            return false;
        }
    }
    return true;
}

/* What this load has learnt of a name so far. NULL without memory, or once too many have been missing. */
static struct squall_name_search *cached_search(squall_library *library, squall_file_kind kind,
                                                const squall_node *name)
{
    if (library->missing_count > MOST_MISSING_FILES) {
        library->problems.error_count++; /* It is listed already. */
        return NULL;
    }
    uint64_t hash = squall_random_stream(0, name->text, kind).state;
    struct squall_name_search **chain = &library->searches[hash % SQUALL_COUNT(library->searches)];
    for (struct squall_name_search *known = *chain; known; known = known->next)
        if (known->kind == kind && known->name->source == name->source &&
            strcmp(known->name->text, name->text) == 0)
            return known;
    struct squall_name_search *search = squall_arena_alloc(&library->scratch, 1, sizeof *search);
    library->arena.failed |= !search;
    if (search) {
        *search = (struct squall_name_search){.next = *chain, .name = name, .kind = kind};
        *chain = search;
    }
    return search;
}

static void count_missing(squall_library *library, const squall_node *name)
{
    if (++library->missing_count > MOST_MISSING_FILES)
        squall_problem_add(&library->problems, SQUALL_TOO_BIG, name,
                           "this is past the limit of %d files that cannot be found", MOST_MISSING_FILES);
}

static const char *find_asset(squall_library *library, squall_file_kind kind, const squall_node *name)
{
    struct squall_name_search *search = cached_search(library, kind, name);
    if (!search || search->found || search->missing)
        return search ? search->found : NULL;
    char path[SQUALL_PATH_BYTES];
    const squall_host *host = library->arena.host;
    search->missing = kind == SQUALL_FILE_ZONE
                          ? !squall_library_find_zone(host, name->source->folder, name->text, path)
                          : !squall_file_find(host, kind, name->source->folder, name->text, path);
    if (search->missing)
        count_missing(library, name);
    else
        search->found = squall_arena_text(&library->arena, path, strlen(path));
    return search->found;
}

/* A failure is not remembered, so that each place where the name stands gets its message. */
static const void *find_description(squall_library *library, squall_file_kind kind, const squall_node *name)
{
    struct squall_name_search *search = cached_search(library, kind, name);
    if (!search || search->found)
        return search ? search->found : NULL;
    search->found = squall_library_follow(library, kind, name);
    if (!search->found)
        count_missing(library, name);
    return search->found;
}

/* It shows as an error but counts as a warning, so that the checks which need a whole file still run. */
static void report_missing(squall_library *library, const squall_field *field, const squall_node *node)
{
    squall_problems *problems = &library->problems;
    const squall_problem *before = problems->last;
    char nearest[256];
    if (library->nearest_name && library->nearest_name(library->arena.host, field->kind, node->source->folder,
                                                       node->text, nearest, sizeof nearest))
        squall_problem_warning(problems, node, "%s: there is no file \"%.300s\"; did you mean \"%s\"?",
                               field->name, node->text, nearest);
    else
        squall_problem_warning(problems, node, "%s: there is no file \"%.300s\"", field->name, node->text);
    if (problems->last != before)
        problems->last->status = SQUALL_NOT_FOUND;
}

static void read_asset(squall_library *library, const squall_field *field, const squall_node *node,
                       squall_asset *asset)
{
    *asset = (squall_asset){.node = node};
    if (says_none(node) || !is_file_name(library, field, node))
        return;
    asset->name = node->text;
    asset->path = find_asset(library, field->kind, node);
    if (!asset->path && library->needs_media && node->source->folder &&
        !squall_same_name(node->text, "procedural"))
        report_missing(library, field, node);
}

static void read_link(squall_library *library, const squall_field *field, const squall_node *node,
                      squall_link *link)
{
    *link = (squall_link){0};
    if (says_none(node) && field->kind != SQUALL_FILE_WEATHER && !field->required)
        return;
    if (node->type != SQUALL_NODE_MAP && !is_file_name(library, field, node))
        return;
    link->name = node->type == SQUALL_NODE_MAP ? NULL : node->text;
    link->target = link->name ? find_description(library, field->kind, node)
                              : squall_library_follow(library, field->kind, node);
}

/* A MAP may also be typed as a list of its keys, whose items then have their defaults. An hourly one may be a
 * lone item, for all hours. */
static void read_item(squall_library *library, const squall_field *field, const squall_node *items,
                      size_t index, void *item)
{
    const squall_node *node = items->type == SQUALL_NODE_LIST ? items->children[index] : items;
    if (field->type == SQUALL_FIELD_LIST)
        squall_read_struct(library, field->table, NULL, NULL, node, item);
    else if (items->type == SQUALL_NODE_MAP)
        squall_read_struct(library, field->table, NULL, items->children[2 * index],
                           items->children[2 * index + 1], item);
    else
        squall_read_struct(library, field->table, NULL,
                           node->type == SQUALL_NODE_SCALAR && !field->hourly ? node : NULL, node, item);
}

static void read_items(squall_library *library, const squall_field *field, const squall_node *node,
                       void *value)
{
    bool keyed = field->type == SQUALL_FIELD_MAP && node->type == SQUALL_NODE_MAP;
    size_t count = says_none(node) ? 0 : keyed || node->type == SQUALL_NODE_LIST ? node->count : 1;
    size_t most = field->max > 0 ? (size_t)field->max : MOST_LIST_ITEMS;
    if (count > most || (double)count < field->min) {
        squall_problem_add(&library->problems, count > most ? SQUALL_TOO_BIG : SQUALL_BAD_FILE, node,
                           "%s takes %.0f to %zu items, not %zu", field->name, field->min, most, count);
        return;
    }
    squall_any_list list = {squall_arena_alloc(&library->arena, count, field->table->size), 0};
    for (size_t i = 0; list.items && i < count; i++) {
        char *item = list.items + list.count * field->table->size;
        if ((keyed && !field->hourly && says_none(node->children[2 * i + 1])) ||
            !squall_library_defaults(library, field->table, item))
            continue;
        read_item(library, field, node, i, item);
        list.count++;
    }
    memcpy(value, &list, sizeof list);
}

static void read_field(squall_library *library, const squall_field *field, const squall_node *node,
                       void *owner)
{
    void *value = (char *)owner + field->offset;
    bool absent = field->type == SQUALL_FIELD_STRUCT && field->table->may_be_none && says_none(node);
    if (field->given)
        *((bool *)owner + field->given - 1) = !absent;
    if (absent)
        return;
    if (field->type == SQUALL_FIELD_STRUCT)
        squall_read_struct(library, field->table, NULL, NULL, node, value);
    else if (field->type == SQUALL_FIELD_LIST || field->type == SQUALL_FIELD_MAP)
        read_items(library, field, node, value);
    else if (field->type == SQUALL_FIELD_ASSET)
        read_asset(library, field, node, value);
    else if (field->type == SQUALL_FIELD_LINK)
        read_link(library, field, node, value);
    else
        squall_read_plain(&library->problems, field, node, value);
}

/* A key with nothing after it keeps its default, unless the nothing is a colour taken for a comment. */
static bool is_blank(squall_library *library, const squall_node *node)
{
    if (!squall_node_is_empty(node))
        return false;
    squall_node after = *node;
    after.start = node->end + strspn(node->source->text + node->end, " ");
    after.end = after.start + 1;
    if (!node->text[0] && squall_looks_like_hex_color(node->source->text + after.start))
        squall_problem_error(&library->problems, &after, SQUALL_UNQUOTED_COLOR);
    return true;
}

/* Our word for what other engines call `key`, if the table has it. */
static const char *our_word_for(const squall_table *table, const char *key)
{
    static const char *const words[][2] = {
        {"lifetime", "life"}, {"gravity", "acceleration"}, {"opacity", "alpha"}, {"height", "length"},
        {"radius", "size"},   {"radius", "range"},         {"model", "mesh"},    {"pos", "position"},
        {"yaw", "heading"},   {"objects", "scenery"},      {"image", "texture"}, {"duration", "seconds"},
    };
    for (size_t i = 0; i < SQUALL_COUNT(words); i++)
        if (squall_same_name(key, words[i][0]) && squall_table_find(table, words[i][1]))
            return words[i][1];
    return NULL;
}

static void refuse_key(squall_library *library, const squall_table *table, const squall_table *also,
                       const squall_node *key)
{
    squall_suggestion suggestion = {.typed = key->text, .best = our_word_for(table, key->text)};
    char listed[600] = "";
    for (size_t i = 0; also && i < also->field_count; i++)
        squall_suggestion_offer(&suggestion, also->fields[i].name);
    for (size_t i = 0; i < table->field_count; i++) {
        squall_suggestion_offer(&suggestion, table->fields[i].name);
        size_t length = strlen(listed);
        squall_format(listed + length, sizeof listed - length, "%s%s", i ? ", " : "", table->fields[i].name);
    }
    squall_problems *problems = &library->problems;
    char advice[160];
    if (key->start > 0 && squall_explain_comma(key->source->text, key->start - 1, advice, sizeof advice) &&
        squall_parse_number(key->text, &(double){0}))
        squall_problem_error(problems, key, "%s", advice);
    else if (strstr(key->text, SQUALL_HARD_SPACE))
        squall_problem_error(problems, key, SQUALL_HARD_SPACE_PROBLEM);
    else if (strchr(key->text, ':'))
        squall_problem_error(problems, key, "put a space after the colon in \"%.80s\"", key->text);
    else if (suggestion.best)
        squall_problem_error(problems, key, "unknown key \"%.80s\" in %s; did you mean \"%s\"?", key->text,
                             table->name, suggestion.best);
    else
        squall_problem_error(problems, key, "unknown key \"%.80s\" in %s, whose keys are %s", key->text,
                             table->name, listed);
}

static void read_entries(squall_library *library, const squall_table *table, const squall_table *also,
                         const squall_node *map, void *value)
{
    for (size_t i = 0; i < map->count; i++) {
        const squall_node *key = map->children[2 * i];
        const squall_field *field = squall_table_find(table, key->text);
        if (field && !is_blank(library, map->children[2 * i + 1]))
            read_field(library, field, map->children[2 * i + 1], value);
        /* Keys that start with x- are the author's own, such as a place to keep anchors. */
        else if (!field && also != table && !squall_table_find(also, key->text) &&
                 !squall_starts_with(key->text, "x-"))
            refuse_key(library, table, also, key);
    }
}

static void finish(squall_library *library, const squall_table *table, const squall_node *node, void *value)
{
    if (table->node)
        *(const squall_node **)((char *)value + table->node - 1) = node;
    if (table->finish)
        table->finish(value, node, &library->problems);
}

static void finish_left_out(squall_library *library, const squall_field *field, const squall_node *node,
                            void *owner)
{
    if (field->type != SQUALL_FIELD_STRUCT || field->given)
        return;
    void *value = (char *)owner + field->offset;
    for (size_t i = 0; i < field->table->field_count; i++)
        finish_left_out(library, &field->table->fields[i], node, value);
    finish(library, field->table, node, value);
}

void squall_read_struct(squall_library *library, const squall_table *table, const squall_table *also,
                        const squall_node *key, const squall_node *node, void *value)
{
    size_t errors_before = library->problems.error_count;
    const squall_field *shorthand = squall_table_find(table, table->shorthand);
    bool blank = (key && node == key) || is_blank(library, node);
    bool is_ramp = shorthand && shorthand->type == SQUALL_FIELD_RAMP && squall_node_find(node, "from");
    const squall_node *map = node->type == SQUALL_NODE_MAP && !is_ramp ? node : NULL;
    if (key)
        read_field(library, &table->fields[0], key, value);
    if (map) {
        read_entries(library, table, also, map, value);
    } else if (shorthand && !blank) {
        read_field(library, shorthand, node, value);
    } else if (!blank) {
        squall_problem_error(&library->problems, node, "%s takes keys and values, as in {%s: ...}",
                             table->name,
                             table->fields[table->field_count > 1 && squall_table_find(table, "name")].name);
        return;
    }

    for (size_t i = key ? 1 : 0; i < table->field_count; i++) {
        const squall_field *field = &table->fields[i];
        const squall_node *written = map                               ? squall_node_find(map, field->name)
                                     : shorthand && field == shorthand ? node
                                                                       : NULL;
        if (written && !blank && !squall_node_is_empty(written))
            continue;
        if (key && field->from_key && squall_name_index(field->choices, key->text) < 0)
            read_field(library, field, key, value);
        else if (field->required)
            squall_problem_error(&library->problems, node, "this %s needs \"%s\"", table->name, field->name);
        else
            finish_left_out(library, field, node, value);
    }
    if (library->problems.error_count == errors_before && !library->arena.failed)
        finish(library, table, node, value);
}

static void read_initial(squall_library *library, const squall_field *field, void *owner)
{
    if (field->type == SQUALL_FIELD_STRUCT)
        squall_library_defaults(library, field->table, (char *)owner + field->offset);
    /* An empty list points somewhere too, since C does not allow `items + count` on NULL. */
    if (field->type == SQUALL_FIELD_LIST || field->type == SQUALL_FIELD_MAP)
        memcpy((char *)owner + field->offset, &(squall_any_list){.items = owner}, sizeof(squall_any_list));
    squall_source *source = field->initial ? squall_arena_alloc(&library->arena, 1, sizeof *source) : NULL;
    if (!source)
        return;
    source->path = "(default)";
    const squall_node *node =
        squall_node_parse(source, field->initial, strlen(field->initial), &library->problems);
    squall_field unmarked = *field;
    unmarked.given = 0;
    if (node)
        read_field(library, &unmarked, node, owner);
}

const void *squall_library_prototype(squall_library *library, const squall_table *table)
{
    for (const struct squall_prototype *known = library->prototypes; known; known = known->next)
        if (known->table == table)
            return known->value;
    struct squall_prototype *made = squall_arena_alloc(&library->arena, 1, sizeof *made);
    void *value = squall_arena_alloc(&library->arena, 1, table->size);
    size_t errors_before = library->problems.error_count;
    for (size_t i = 0; value && i < table->field_count; i++)
        read_initial(library, &table->fields[i], value);
    if (!made || library->arena.failed)
        return NULL;
    /* A default may name a file that the search paths override with a broken one. */
    if (library->problems.error_count == errors_before) {
        *made = (struct squall_prototype){library->prototypes, table, value};
        library->prototypes = made;
    }
    return value;
}

bool squall_library_defaults(squall_library *library, const squall_table *table, void *value)
{
    const void *prototype = squall_library_prototype(library, table);
    return prototype && memcpy(value, prototype, table->size);
}
