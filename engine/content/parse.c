/* Builds a node tree from libyaml's events. libyaml's own loader would accept repeated keys, let
 * aliases loop or explode, and forget where each value stood. */
#include "base/assert.h"
#include "base/text.h"
#include "content/node.h"
#include "platform/encoding.h"

#include <string.h>
#include <yaml.h>

typedef struct anchor {
    const char *name;
    const squall_node *node;
    size_t weight; /* Nodes in it, with its own aliases expanded. */
    int height;
} anchor;

typedef struct tree_parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    yaml_mark_t last_start, last_end; /* Of the event before it. */
    squall_source *source;
    squall_problems *problems;
    squall_arena *arena;
    size_t character, byte; /* One place in the text: libyaml counts characters, and we count bytes. */
    size_t weight;
    int deepest;
    anchor *anchors;
    size_t anchor_count, anchor_capacity;
    const squall_node **stack; /* The children of every list and map that is still open. */
    size_t stack_count, stack_capacity;
} tree_parser;

static size_t byte_at(tree_parser *parser, yaml_mark_t mark)
{
    const char *text = parser->source->text;
    for (; parser->character < mark.index && parser->byte < parser->source->length; parser->character++)
        while ((text[++parser->byte] & 0xc0) == 0x80) {
        }
    for (; parser->character > mark.index; parser->character--)
        while (--parser->byte && (text[parser->byte] & 0xc0) == 0x80) {
        }
    return parser->byte;
}

SQUALL_PRINTF(3) static void *refuse(tree_parser *parser, size_t byte, const char *format, ...)
{
    char message[256];
    SQUALL_FORMAT_ARGUMENTS(message, format);
    squall_node at = {.source = parser->source, .start = byte, .end = byte + 1};
    squall_problem_error(parser->problems, &at, "%s", message);
    return NULL;
}

static bool refuse_past_limit(tree_parser *parser, const char *what, int limit)
{
    size_t byte = byte_at(parser, parser->event.start_mark);
    squall_node at = {.source = parser->source, .start = byte, .end = byte + 1};
    squall_problem_add(parser->problems, SQUALL_TOO_BIG, &at, "the file passes the limit of %d %s", limit,
                       what);
    return false;
}

/* An unquoted colour in brackets makes a comment of the closing one, and libyaml blames whatever comes
 * next, which may be the end of the file. Returns the last such colour before `end`, or 0. */
static size_t color_hiding_a_bracket(const char *text, size_t end)
{
    size_t found = 0;
    for (size_t at = 0; at < end; at += strcspn(text + at, "\n") + 1) {
        const char *line = text + at;
        size_t comment = strcspn(line, "#\n");
        while (comment > 0 && line[comment] == '#' && line[comment - 1] != ' ')
            comment += 1 + strcspn(line + comment + 1, "#\n");
        size_t last = comment;
        while (last > 0 && line[last - 1] == ' ')
            last--;
        if (last > 0 && last < comment && strchr(":,[", line[last - 1]) &&
            squall_looks_like_hex_color(line + comment) &&
            strcspn(line + comment, "]}\n") < strcspn(line + comment, "\n"))
            found = at + comment;
    }
    return found < end ? found : 0;
}

/* Whether libyaml found no block for the line that starts at `first`, or took it for more of the value
 * on the line above. It blames `byte`. */
static bool is_misplaced(const tree_parser *parser, size_t first, size_t byte)
{
    const yaml_parser_t *yaml = &parser->yaml;
    if (strstr(yaml->problem, "mapping values"))
        return parser->last_start.line < yaml->problem_mark.line &&
               parser->last_end.line == yaml->problem_mark.line;
    return byte == first && (strstr(yaml->problem, "expected key") || strstr(yaml->problem, "expected '-'"));
}

static bool starts_an_item(const char *text)
{
    return text[0] == '-' && strchr(" \r\n", text[1]);
}

static bool starts_a_key(const char *text)
{
    return text[strcspn(text, ":[]{},\n")] == ':';
}

/* libyaml names the rule that broke. For the common mistakes, name the cause and the cure instead. */
static void explain_syntax_error(tree_parser *parser)
{
    const yaml_parser_t *yaml = &parser->yaml;
    const char *text = parser->source->text;
    if (yaml->error == YAML_MEMORY_ERROR) {
        parser->arena->failed = true;
        return;
    }
    if (yaml->error == YAML_READER_ERROR) {
        size_t byte = parser->source->encoding == SQUALL_UTF8 ? yaml->problem_offset : 0;
        refuse(parser, byte, "this is not UTF-8 text; save the file as UTF-8");
        return;
    }
    size_t byte = byte_at(parser, yaml->problem_mark);
    size_t line = byte;
    while (line > 0 && text[line - 1] != '\n')
        line--;
    size_t indent = line + strspn(text + line, " ");
    size_t opened = yaml->context ? byte_at(parser, yaml->context_mark) : byte;
    size_t color = opened;
    while (color < byte && !squall_looks_like_hex_color(text + color))
        color++;
    if (!strstr(yaml->problem, "','") || color >= byte || text[color - 1] != ' ')
        color = yaml->flow_level ? color_hiding_a_bracket(text, byte) : 0;

    /* A key whose colon has no plain space after it runs on into the next line, which gets the blame. */
    size_t line_before = line ? line - 1 : 0;
    while (line_before > 0 && text[line_before - 1] != '\n')
        line_before--;
    const char *hard_space = squall_find_text(
        text + line_before, byte - line_before + strcspn(text + byte, "\n"), SQUALL_HARD_SPACE);

    if (text[indent] == '\t')
        refuse(parser, indent, "a tab cannot indent a line; use spaces");
    else if (hard_space)
        refuse(parser, (size_t)(hard_space - text), SQUALL_HARD_SPACE_PROBLEM);
    else if (strncmp(text + indent, "```", 3) == 0)
        refuse(parser, indent, "this ``` line is Markdown, not YAML; remove it");
    else if (is_misplaced(parser, indent, byte) && starts_an_item(text + indent))
        refuse(parser, indent,
               "this item is outside any list; move it up to its list, before the next key, and line it up "
               "with the items there");
    else if (is_misplaced(parser, indent, byte) && byte == indent && starts_a_key(text + indent))
        refuse(parser, indent,
               "an indent of %zu puts this key out of line; line it up with the keys beside it",
               indent - line);
    else if (strstr(yaml->problem, "mapping values"))
        refuse(
            parser, byte,
            "a key cannot start here; line it up with the keys beside it, or quote text that holds a colon");
    else if (strstr(yaml->problem, "escape") || strstr(yaml->problem, "hexdecimal"))
        refuse(parser, byte, "in double quotes a backslash starts an escape; use / in paths");
    else if (color)
        refuse(parser, color, SQUALL_UNQUOTED_COLOR);
    else if (yaml->context)
        refuse(parser, byte, "%s, %s on line %zu", yaml->problem, yaml->context, yaml->context_mark.line + 1);
    else
        refuse(parser, byte, "%s", yaml->problem);
}

static bool next_event(tree_parser *parser)
{
    parser->last_start = parser->event.start_mark;
    parser->last_end = parser->event.end_mark;
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(&parser->yaml, &parser->event))
        return true;
    explain_syntax_error(parser);
    return false;
}

static bool reserve(tree_parser *parser, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (!squall_reserve(parser->arena->host, items, capacity, needed, size))
        parser->arena->failed = true;
    return !parser->arena->failed;
}

static bool push(tree_parser *parser, const squall_node *node)
{
    if (!node ||
        !reserve(parser, &parser->stack, &parser->stack_capacity, parser->stack_count + 1, sizeof(void *)))
        return false;
    parser->stack[parser->stack_count++] = node;
    return true;
}

static bool has_key(const tree_parser *parser, size_t first, const char *key)
{
    for (size_t i = first; i < parser->stack_count; i += 2)
        if (squall_same_name(parser->stack[i]->text, key))
            return true;
    return false;
}

static bool push_entry(tree_parser *parser, size_t first, const squall_node *key, const squall_node *value)
{
    if (parser->stack_count - first >= 2 * SQUALL_MAX_MAP_KEYS)
        return refuse_past_limit(parser, "keys in one map", SQUALL_MAX_MAP_KEYS);
    return push(parser, key) && push(parser, value);
}

/* Brings in what `<<: *anchor`, or a list of anchors, has and the open map lacks. */
static bool merge_into(tree_parser *parser, size_t first, const squall_node *from)
{
    if (from->type == SQUALL_NODE_SCALAR)
        return refuse(parser, from->start, "<< takes a map, or a list of maps");
    bool merged = true;
    for (size_t i = 0; merged && i < from->count; i++) {
        if (from->type == SQUALL_NODE_LIST)
            merged = merge_into(parser, first, from->children[i]);
        else if (!has_key(parser, first, from->children[2 * i]->text))
            merged = push_entry(parser, first, from->children[2 * i], from->children[2 * i + 1]);
    }
    return merged;
}

static const squall_node *read_node(tree_parser *parser, int depth);

/* Reads one key and its value. A merge key's value goes to `map`, to be brought in last. */
static const squall_node *read_entry(tree_parser *parser, int depth, size_t first, squall_node *map)
{
    const squall_node *key = read_node(parser, depth);
    const squall_node *value = key && next_event(parser) ? read_node(parser, depth) : NULL;
    if (!value)
        return NULL;
    if (key->type != SQUALL_NODE_SCALAR)
        return refuse(parser, key->start, "a key must be a word, not a list or a map");
    bool merges = !key->quoted && strcmp(key->text, "<<") == 0;
    if (merges ? map->merge != NULL : has_key(parser, first, key->text)) {
        squall_problem_error(parser->problems, key, "\"%s\" is given twice; keep one", key->text);
    } else if (merges) {
        map->merge_key = key;
        map->merge = value;
    } else if (!push_entry(parser, first, key, value)) {
        return NULL;
    }
    return value;
}

static bool read_children(tree_parser *parser, squall_node *node, int depth)
{
    size_t first = parser->stack_count;
    bool is_map = node->type == SQUALL_NODE_MAP;
    for (;;) {
        if (!next_event(parser))
            return false;
        if (parser->event.type == YAML_SEQUENCE_END_EVENT || parser->event.type == YAML_MAPPING_END_EVENT)
            break;
        const squall_node *last = is_map ? read_entry(parser, depth, first, node) : read_node(parser, depth);
        if (!last || (!is_map && !push(parser, last)))
            return false;
        node->end = last->end;
    }
    /* A block's own end mark lies after the comments of whatever follows it. */
    if (node->flow)
        node->end = byte_at(parser, parser->event.end_mark);
    node->own_count = (parser->stack_count - first) / (is_map ? 2 : 1);
    if (node->merge && !merge_into(parser, first, node->merge))
        return false;

    size_t count = parser->stack_count - first;
    node->children = squall_arena_alloc(parser->arena, count, sizeof(void *));
    for (size_t i = 0; node->children && i < count; i++)
        node->children[i] = parser->stack[first + i];
    node->count = is_map ? count / 2 : count;
    parser->stack_count = first;
    return node->children;
}

static bool within_limits(tree_parser *parser, size_t weight, int depth)
{
    parser->weight += weight;
    parser->deepest = depth > parser->deepest ? depth : parser->deepest;
    if (depth > SQUALL_MAX_NESTING)
        return refuse_past_limit(parser, "levels of nesting", SQUALL_MAX_NESTING);
    if (parser->weight > SQUALL_MAX_NODES)
        return refuse_past_limit(parser, "values, with its aliases expanded", SQUALL_MAX_NODES);
    return true;
}

/* An anchor is known only once its node is whole, so an alias can never lie inside its own target. */
static const squall_node *read_alias(tree_parser *parser, squall_node *node, int depth)
{
    for (size_t i = parser->anchor_count; i-- > 0;) {
        const anchor *found = &parser->anchors[i];
        if (strcmp(found->name, (const char *)parser->event.data.alias.anchor) != 0)
            continue;
        squall_node here = *node;
        *node = *found->node;
        node->alias_of = found->node;
        node->start = here.start;
        node->end = here.end;
        return within_limits(parser, found->weight, depth + found->height) ? node : NULL;
    }
    return refuse(parser, node->start, "no complete value above has this &anchor");
}

static bool add_anchor(tree_parser *parser, anchor made)
{
    if (parser->anchor_count == SQUALL_MAX_ANCHORS)
        return refuse_past_limit(parser, "anchors", SQUALL_MAX_ANCHORS);
    if (!reserve(parser, &parser->anchors, &parser->anchor_capacity, parser->anchor_count + 1, sizeof made))
        return false;
    parser->anchors[parser->anchor_count++] = made;
    return true;
}

/* Fills in what the present event says of the node, and returns its anchor's name, if any. */
static const yaml_char_t *begin_node(tree_parser *parser, squall_node *node)
{
    const yaml_event_t *event = &parser->event;
    if (event->type == YAML_SCALAR_EVENT) {
        node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
        node->text = squall_arena_text(parser->arena, (const char *)event->data.scalar.value,
                                       event->data.scalar.length);
        return event->data.scalar.anchor;
    }
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->type = SQUALL_NODE_LIST;
        node->flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        return event->data.sequence_start.anchor;
    }
    node->type = SQUALL_NODE_MAP;
    node->flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    return event->data.mapping_start.anchor;
}

static const squall_node *read_node(tree_parser *parser, int depth)
{
    SQUALL_ASSERT(depth <= SQUALL_MAX_NESTING + 1);
    squall_node *node = squall_arena_alloc(parser->arena, 1, sizeof *node);
    if (!node)
        return NULL;
    *node = (squall_node){.text = "", .source = parser->source};
    node->start = byte_at(parser, parser->event.start_mark);
    node->end = byte_at(parser, parser->event.end_mark);
    if (parser->event.type == YAML_ALIAS_EVENT)
        return read_alias(parser, node, depth);

    const yaml_char_t *typed = begin_node(parser, node);
    const char *name = typed ? squall_arena_format(parser->arena, "%s", typed) : NULL;
    node->anchor = name;
    size_t weight_before = parser->weight;
    if (parser->arena->failed || !within_limits(parser, 1, depth))
        return NULL;
    int deepest_before = parser->deepest;
    parser->deepest = depth;
    if (node->type != SQUALL_NODE_SCALAR && !read_children(parser, node, depth + 1))
        return NULL;
    if (name &&
        !add_anchor(parser, (anchor){name, node, parser->weight - weight_before, parser->deepest - depth}))
        return NULL;
    parser->deepest = deepest_before > parser->deepest ? deepest_before : parser->deepest;
    return node;
}

/* Keeps the text that spans refer to, in the encoding that libyaml found. */
static bool keep_text(tree_parser *parser, const char *bytes, size_t size)
{
    squall_source *source = parser->source;
    yaml_encoding_t found = parser->yaml.encoding;
    if (found != YAML_UTF16LE_ENCODING && found != YAML_UTF16BE_ENCODING) {
        size_t bom = squall_byte_order_mark(bytes, size);
        source->encoding = bom ? SQUALL_UTF8_WITH_BOM : SQUALL_UTF8;
        source->length = size - bom;
        source->text = squall_arena_text(parser->arena, bytes + bom, source->length);
        return source->text;
    }
    source->encoding = found == YAML_UTF16LE_ENCODING ? SQUALL_UTF16_LITTLE : SQUALL_UTF16_BIG;
    size_t room = 2 * size + 1;
    char *out = squall_arena_alloc(parser->arena, room, 1);
    source->text = out;
    if (out)
        squall_transcode("UTF-16", bytes, size, "UTF-8", out, room);
    source->length = out ? strlen(out) : 0;
    return out;
}

static const squall_node *read_document(tree_parser *parser, const char *bytes, size_t size)
{
    bool started = yaml_parser_parse(&parser->yaml, &parser->event);
    if (!keep_text(parser, bytes, size))
        return NULL;
    if (!started)
        explain_syntax_error(parser);
    if (!started || !next_event(parser))
        return NULL;
    if (parser->event.type == YAML_STREAM_END_EVENT) {
        squall_node *nothing = squall_arena_alloc(parser->arena, 1, sizeof *nothing);
        if (nothing)
            *nothing = (squall_node){.text = "", .source = parser->source};
        return nothing;
    }
    const squall_node *root = next_event(parser) ? read_node(parser, 1) : NULL;
    if (!root || !next_event(parser) || !next_event(parser))
        return NULL;
    if (parser->event.type != YAML_STREAM_END_EVENT)
        return refuse(parser, byte_at(parser, parser->event.start_mark),
                      "a file holds one document; remove this ---, or move what follows to its own file");
    return root;
}

const squall_node *squall_node_parse(squall_source *source, const void *bytes, size_t size,
                                     squall_problems *problems)
{
    tree_parser parser = {.source = source, .problems = problems, .arena = problems->arena};
    if (!yaml_parser_initialize(&parser.yaml)) {
        problems->arena->failed = true;
        return NULL;
    }
    yaml_parser_set_input_string(&parser.yaml, bytes, size);
    const squall_node *root = read_document(&parser, bytes, size);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    squall_free(parser.arena->host, parser.anchors);
    squall_free(parser.arena->host, parser.stack);
    return root;
}
