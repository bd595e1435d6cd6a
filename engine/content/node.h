/* A YAML file as a tree whose nodes remember where they stood in the text, so that a message can
 * point at one and an editor can replace just that one. */
#pragma once

#include "base/memory.h"

enum {
    SQUALL_MAX_TEXT_FILE_BYTES = 16 << 20,
    SQUALL_MAX_NESTING = 32,
    SQUALL_MAX_MAP_KEYS = 256,
    SQUALL_MAX_ANCHORS = 1024,
    SQUALL_MAX_NODES = 2000000, /* counting each use of an alias in full */
};

typedef enum squall_encoding {
    SQUALL_UTF8,
    SQUALL_UTF8_WITH_BOM,
    SQUALL_UTF16_LITTLE,
    SQUALL_UTF16_BIG,
} squall_encoding;

typedef struct squall_source {
    const char *path;   /* For messages. */
    const char *folder; /* Where its relative paths start; NULL for what is compiled in. */
    const char *text;   /* UTF-8 with no BOM, whatever the file had. */
    size_t length;
    squall_encoding encoding;
} squall_source;

typedef enum squall_node_type { SQUALL_NODE_SCALAR, SQUALL_NODE_LIST, SQUALL_NODE_MAP } squall_node_type;

typedef struct squall_node {
    squall_node_type type;
    bool quoted; /* A scalar that is text, whatever it looks like. */
    bool flow;   /* A list or map in brackets. */
    const char *text;
    /* A list has `count` children. A map has twice that: key, value, key, value. What a merge key
     * brings in follows the map's own entries, and the merge key itself is left out. */
    const struct squall_node **children;
    size_t count;
    size_t own_count;                            /* Of those, how many are written here. */
    const struct squall_node *merge_key, *merge; /* The `<<` and its value, if there is one. */
    const struct squall_node *alias_of;          /* Set when the text here is `*anchor`. */
    const char *anchor;                          /* Its own name, or that of what it is an alias of. */
    const squall_source *source;
    size_t start, end; /* Bytes of source->text, up to the value's own last character. */
} squall_node;

typedef struct squall_problem {
    squall_status status; /* SQUALL_OK marks a warning. */
    const char *message;
    const squall_source *source;
    size_t start, end;
    struct squall_problem *next;
} squall_problem;

/* Everything that is wrong with a set of files. Start one as `{.arena = arena}`. */
typedef struct squall_problems {
    squall_arena *arena;
    squall_arena *scratch; /* If set, it keeps the problems themselves, so that they can be freed sooner. */
    squall_problem *first, *last;
    size_t error_count, warning_count;
} squall_problems;

void squall_problem_add(squall_problems *problems, squall_status status, const squall_node *at,
                        const char *format, ...) SQUALL_PRINTF(4);

#define squall_problem_error(problems, at, ...) squall_problem_add(problems, SQUALL_BAD_FILE, at, __VA_ARGS__)
#define squall_problem_warning(problems, at, ...) squall_problem_add(problems, SQUALL_OK, at, __VA_ARGS__)

/* Both count from 1; the column counts characters. */
typedef struct squall_line_column {
    size_t line, column;
} squall_line_column;

squall_line_column squall_source_locate(const squall_source *source, size_t offset);

/* Writes `file:line:column: error: message`. */
void squall_problem_describe(const squall_problem *problem, char *text, size_t size);

/* Sends each problem to the host's log. Returns the first error, which also goes to `error`. */
squall_status squall_problems_report(const squall_problems *problems, squall_error *error);

/* Logs `file:line:column: warning: message` at once, for what is found after the files are read. */
void squall_node_warn(const squall_host *host, const squall_node *at, const char *format, ...)
    SQUALL_PRINTF(3);

/* Parses `bytes` into problems->arena, filling in the text and encoding of `source`, which must live
 * as long. Returns NULL, having added a problem, when they are not one YAML document. */
const squall_node *squall_node_parse(squall_source *source, const void *bytes, size_t size,
                                     squall_problems *problems);

/* A map's value for `key`, in any letter case; NULL when there is none, or `map` is no map. */
const squall_node *squall_node_find(const squall_node *map, const char *key);
/* The same, or failing that `map` itself: the place for a message about that key. */
const squall_node *squall_node_of_key(const squall_node *map, const char *key);

/* `over`, with whatever it leaves out taken from `under`: maps merge key by key, all the way down.
 * NULL when out of memory. */
const squall_node *squall_node_merge(squall_arena *arena, const squall_node *over, const squall_node *under);

/* Of what it says, however that is laid out. */
uint64_t squall_node_hash(const squall_node *node, uint64_t hash);

/* Whether `text` starts with a colour such as #ff8800, which YAML takes for a comment. */
bool squall_looks_like_hex_color(const char *text);

#define SQUALL_HARD_SPACE "\xc2\xa0"
#define SQUALL_HARD_SPACE_PROBLEM "a non-breaking space, as pasted from a web page, is here; type a plain one"
#define SQUALL_UNQUOTED_COLOR "a # starts a comment, so put this colour in quotes, as in \"#ff8800\""

/* Whether nothing was written, or `~`, or `null`. */
bool squall_node_is_empty(const squall_node *node);
