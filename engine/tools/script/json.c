#include "tools/script/json.h"

#include "tools/script/arguments.h"
#include "tools/script/names.h"

#include <string.h>

/* Where in the file a value belongs. */
typedef struct place {
    const char *key;           /* For messages. */
    const squall_table *table; /* The keys that it may have, if they are known. */
    bool takes_list, takes_point;
    int depth;
} place;

static void write_value(lua_State *lua, squall_buffer *json, place at);

/* A NULL `key` is an item of a list. */
static place inside(place outer, const char *key)
{
    if (!key)
        return (place){outer.key, outer.table, false, false, outer.depth + 1};
    const squall_field *field = outer.table ? squall_table_find(outer.table, key) : NULL;
    return (place){key, field ? field->table : NULL, field && field->type == SQUALL_FIELD_LIST,
                   field && (field->type == SQUALL_FIELD_POINT || field->type == SQUALL_FIELD_VEC3),
                   outer.depth + 1};
}

/* Counts the keys of the table on top, and finds the first of its text keys that sorts after `last`.
 * Lua's own order changes from run to run. */
static size_t survey_keys(lua_State *lua, const char *last, const char **next, size_t *text_keys)
{
    size_t count = 0;
    *next = NULL;
    *text_keys = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            continue;
        const char *key = lua_tostring(lua, -2);
        ++*text_keys;
        if ((!last || strcmp(key, last) > 0) && (!*next || strcmp(key, *next) < 0))
            *next = key;
    }
    return count;
}

static void write_list(lua_State *lua, squall_buffer *json, place at)
{
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, -1); i++) {
        squall_buffer_add(json, i == 1 ? "[" : ", ");
        lua_rawgeti(lua, -1, i);
        write_value(lua, json, inside(at, NULL));
    }
    squall_buffer_add(json, "]");
}

static void write_map(lua_State *lua, squall_buffer *json, const char *first, place at)
{
    size_t text_keys = 0;
    for (const char *key = first; key; survey_keys(lua, key, &key, &text_keys)) {
        squall_buffer_add(json, key == first ? "{" : ", ");
        squall_buffer_add_quoted(json, key);
        squall_buffer_add(json, ": ");
        lua_pushstring(lua, key);
        lua_rawget(lua, -2);
        write_value(lua, json, inside(at, key));
    }
    squall_buffer_add(json, "}");
}

/* A curve's keys are numbers: {[0] = 0, [0.1] = 1, [1] = 0}. They are written in rising order. */
static void write_curve(lua_State *lua, squall_buffer *json, size_t count, place at)
{
    double last = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double next = INFINITY;
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            double key = squall_lua_number(lua, -2, "a key that is not text");
            next = key > last ? fmin(next, key) : next;
        }
        squall_buffer_add(json, i ? ", " : "{");
        squall_buffer_add_double(json, last = next);
        squall_buffer_add(json, ": ");
        lua_pushnumber(lua, next);
        lua_rawget(lua, -2);
        write_value(lua, json, inside(at, NULL));
    }
    squall_buffer_add(json, "}");
}

/* Writes {x = 1, y = 2, z = 3} as a list, which is how files have it. */
static void write_point(lua_State *lua, squall_buffer *json, place at)
{
    for (const char *axis = "xyz"; *axis; axis++) {
        squall_buffer_add(json, *axis == 'x' ? "[" : ", ");
        lua_pushlstring(lua, axis, 1);
        lua_rawget(lua, -2);
        write_value(lua, json, inside(at, NULL));
    }
    squall_buffer_add(json, "]");
}

static void write_table(lua_State *lua, squall_buffer *json, place at)
{
    enum { MAX_KEYS = 1000 };
    if (at.depth > SQUALL_MAX_NESTING)
        squall_lua_fail(lua, "%s holds itself, or tables more than %d deep", at.key, SQUALL_MAX_NESTING);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *first = NULL;
    size_t text_keys = 0;
    size_t count = survey_keys(lua, NULL, &first, &text_keys);
    if (count == 0)
        squall_buffer_add(json, at.takes_list ? "[]" : "null");
    else if (count == lua_rawlen(lua, -1) && !text_keys)
        write_list(lua, json, at);
    else if (count > MAX_KEYS)
        squall_lua_fail(lua, "%s has more than %d keys", at.key, MAX_KEYS);
    else if (at.takes_point && count == text_keys)
        write_point(lua, json, at);
    else if (count == text_keys)
        write_map(lua, json, first, at);
    else if (!text_keys)
        write_curve(lua, json, count, at);
    else
        squall_lua_fail(lua, "%s mixes values that have names with values that have none", at.key);
}

/* Pops the value. */
static void write_value(lua_State *lua, squall_buffer *json, place at)
{
    if (json->length > SQUALL_MAX_TEXT_FILE_BYTES)
        squall_lua_fail(lua, "the table is over the limit of %d MB", SQUALL_MAX_TEXT_FILE_BYTES >> 20);
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        squall_buffer_add(json, lua_toboolean(lua, -1) ? "true" : "false");
        break;
    case LUA_TNUMBER:
        squall_buffer_add_double(json, squall_lua_number(lua, -1, at.key));
        break;
    case LUA_TSTRING:
        squall_buffer_add_quoted(json, squall_lua_text(lua, -1, at.key));
        break;
    case LUA_TTABLE:
        write_table(lua, json, at);
        break;
    default:
        squall_lua_fail(lua, "%s cannot be a %s", at.key, luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
}

const char *squall_lua_to_json(lua_State *lua, int index, squall_file_kind kind)
{
    squall_buffer *json = &squall_machine_of(lua)->text;
    squall_buffer_clear(json);
    lua_pushvalue(lua, index);
    write_value(lua, json, (place){.key = "the table", .table = squall_kind_table(kind)});
    if (json->failed)
        squall_lua_fail(lua, "out of memory");
    return json->text;
}

static void push_scalar(lua_State *lua, const squall_node *node)
{
    if (node->quoted)
        lua_pushstring(lua, node->text);
    else if (strcmp(node->text, "true") == 0 || strcmp(node->text, "false") == 0)
        lua_pushboolean(lua, node->text[0] == 't');
    else if (!lua_stringtonumber(lua, node->text))
        lua_pushnil(lua);
}

static void push_node(lua_State *lua, const squall_node *node)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (node->type == SQUALL_NODE_SCALAR) {
        push_scalar(lua, node);
        return;
    }
    lua_newtable(lua);
    if (node->type == SQUALL_NODE_MAP)
        squall_lua_guard_keys(lua);
    for (size_t i = 0; i < node->count; i++) {
        if (node->type == SQUALL_NODE_LIST) {
            push_node(lua, node->children[i]);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        } else {
            push_node(lua, node->children[i * 2 + 1]);
            lua_setfield(lua, -2, node->children[i * 2]->text);
        }
    }
}

void squall_lua_push_json(lua_State *lua, const char *json)
{
    squall_arena *scratch = &squall_machine_of(lua)->scratch;
    squall_arena_free(scratch);
    squall_problems problems = {.arena = scratch};
    squall_source source = {.path = "state", .folder = ""};
    const squall_node *root = json ? squall_node_parse(&source, json, strlen(json), &problems) : NULL;
    if (!root)
        squall_lua_fail(lua, "%s", problems.first ? problems.first->message : "out of memory");
    push_node(lua, root);
}
