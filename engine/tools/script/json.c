#include "tools/script/arguments.h"

#include "base/json.h"
#include "tools/script/names.h"

#include <string.h>

/* Where in the file a value belongs. */
typedef struct place {
    const char *key;           /* NULL for an item of a list. */
    const char *name;          /* For messages. */
    const squall_table *table; /* The keys that it may have, if they are known. */
    bool takes_list, takes_point;
} place;

static void write_value(lua_State *lua, squall_json *json, place at);

static place item_of(place outer)
{
    return (place){.name = outer.name, .table = outer.table};
}

static place under_key(place outer, const char *key)
{
    const squall_field *field = outer.table ? squall_table_find(outer.table, key) : NULL;
    return (place){key, key, field ? field->table : NULL, field && field->type == SQUALL_FIELD_LIST,
                   field && (field->type == SQUALL_FIELD_POINT || field->type == SQUALL_FIELD_VEC3)};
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

static void write_list(lua_State *lua, squall_json *json, place at)
{
    squall_json_begin_array(json, at.key);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        write_value(lua, json, item_of(at));
    }
    squall_json_end(json);
}

static void write_map(lua_State *lua, squall_json *json, const char *first, place at)
{
    size_t text_keys = 0;
    squall_json_begin_object(json, at.key);
    for (const char *key = first; key; survey_keys(lua, key, &key, &text_keys)) {
        lua_pushstring(lua, key);
        lua_rawget(lua, -2);
        write_value(lua, json, under_key(at, key));
    }
    squall_json_end(json);
}

/* A curve's keys are numbers: {[0] = 0, [0.1] = 1, [1] = 0}. They are written in rising order. */
static void write_curve(lua_State *lua, squall_json *json, size_t count, place at)
{
    double last = -INFINITY;
    squall_json_begin_object(json, at.key);
    for (size_t i = 0; i < count; i++) {
        double next = INFINITY;
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            double key = squall_lua_number(lua, -2, "a key that is not text");
            next = key > last ? fmin(next, key) : next;
        }
        char key[32];
        squall_format(key, sizeof key, "%.15g", last = next);
        lua_pushnumber(lua, next);
        lua_rawget(lua, -2);
        write_value(lua, json, (place){.key = key, .name = at.name, .table = at.table});
    }
    squall_json_end(json);
}

/* Writes {x = 1, y = 2, z = 3} as a list, which is how files have it. */
static void write_point(lua_State *lua, squall_json *json, place at)
{
    squall_json_begin_array(json, at.key);
    for (const char *axis = "xyz"; *axis; axis++) {
        lua_pushlstring(lua, axis, 1);
        lua_rawget(lua, -2);
        write_value(lua, json, item_of(at));
    }
    squall_json_end(json);
}

static void write_table(lua_State *lua, squall_json *json, place at)
{
    enum { MAX_KEYS = 1000 };
    if (json->depth > SQUALL_MAX_NESTING)
        squall_lua_fail(lua, "%s holds itself, or tables more than %d deep", at.name, SQUALL_MAX_NESTING);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const char *first = NULL;
    size_t text_keys = 0;
    size_t count = survey_keys(lua, NULL, &first, &text_keys);
    if (count == 0 && !at.takes_list)
        squall_json_text(json, at.key, NULL);
    else if (count == lua_rawlen(lua, -1) && !text_keys)
        write_list(lua, json, at);
    else if (count > MAX_KEYS)
        squall_lua_fail(lua, "%s has more than %d keys", at.name, MAX_KEYS);
    else if (at.takes_point && count == text_keys)
        write_point(lua, json, at);
    else if (count == text_keys)
        write_map(lua, json, first, at);
    else if (!text_keys)
        write_curve(lua, json, count, at);
    else
        squall_lua_fail(lua, "%s mixes values that have names with values that have none", at.name);
}

static const char *utf8_text(lua_State *lua, const char *what)
{
    const char *text = squall_lua_text(lua, -1, what);
    for (size_t at = 0, length = 0; text[at]; at += length) {
        length = squall_utf8_decode(text + at, &(int32_t){0});
        if (!length)
            squall_lua_fail(lua, "%s is not UTF-8 text; save the script as UTF-8", what);
    }
    return text;
}

/* Pops the value. */
static void write_value(lua_State *lua, squall_json *json, place at)
{
    if (json->text->length > SQUALL_MAX_TEXT_FILE_BYTES)
        squall_lua_fail(lua, "the table is over the limit of %d MB", SQUALL_MAX_TEXT_FILE_BYTES >> 20);
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        squall_json_bool(json, at.key, lua_toboolean(lua, -1));
        break;
    case LUA_TNUMBER:
        squall_json_double(json, at.key, squall_lua_number(lua, -1, at.name));
        break;
    case LUA_TSTRING:
        squall_json_text(json, at.key, utf8_text(lua, at.name));
        break;
    case LUA_TTABLE:
        write_table(lua, json, at);
        break;
    default:
        squall_lua_fail(lua, "%s cannot be a %s", at.name, luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
}

const char *squall_lua_to_json(lua_State *lua, int index, squall_file_kind kind)
{
    squall_buffer *text = &squall_vm_of(lua)->text;
    squall_buffer_clear(text);
    lua_pushvalue(lua, index);
    write_value(lua, &(squall_json){.text = text},
                (place){.name = "the table", .table = squall_kind_table(kind)});
    if (text->failed)
        squall_lua_fail(lua, "out of memory");
    return text->text;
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
    if (node->type == SQUALL_NODE_MAP)
        squall_lua_push_record(lua, 0);
    else
        lua_newtable(lua);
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
    squall_arena *scratch = &squall_vm_of(lua)->scratch;
    squall_arena_free(scratch);
    squall_problems problems = {.arena = scratch};
    squall_source source = {.path = "state", .folder = ""};
    const squall_node *root = json ? squall_node_parse(&source, json, strlen(json), &problems) : NULL;
    if (!root)
        squall_lua_fail(lua, "%s", problems.first ? problems.first->message : "out of memory");
    push_node(lua, root);
}
