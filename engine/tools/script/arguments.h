/* Values on their way between Lua and C. Each reader raises an error that names `what` was wrong. */
#pragma once

#include "tools/script/vm.h"

/* Finite, and small enough for a float. */
double squall_lua_number(lua_State *lua, int index, const char *what);
/* The same, and not negative. */
double squall_lua_amount(lua_State *lua, int index, const char *what);
bool squall_lua_boolean(lua_State *lua, int index, const char *what);
const char *squall_lua_text(lua_State *lua, int index, const char *what);
/* A time of day as text. An hour such as 18.5 is turned into text, which is pushed. */
const char *squall_lua_time(lua_State *lua, int index, const char *what);
/* `{1, 2, 3}` or `{x = 1, y = 2, z = 3}`. */
squall_point squall_lua_point(lua_State *lua, int index, const char *what);
squall_vec3 squall_lua_vec3(lua_State *lua, int index, const char *what);
/* As files have it, in text; or three sRGB numbers from 0 to 1. */
squall_color squall_lua_color(lua_State *lua, int index);
/* `{4, 3}`, as two amounts. */
void squall_lua_pair(lua_State *lua, int index, const char *what, double pair[2]);
/* The length of a list. */
size_t squall_lua_list(lua_State *lua, int index, const char *what);

/* A key of an options table. Set one of the pointers; what it points to keeps its value when the key is
 * left out. */
typedef struct squall_lua_option {
    const char *key;
    double *amount, *pair;
    float *float_number, *float_amount;
    int *integer;
    bool *boolean;
    const char **text;
    squall_point *point;
    squall_vec3 *vec3;
    int *index; /* For any other value: it is left on the stack, and this is where. */
} squall_lua_option;

/* Reads a table of options, or nil. A key that is not listed is an error. */
#define squall_lua_options(lua, index, ...) \
    squall_lua_read_options(lua, index, (const squall_lua_option[]){__VA_ARGS__, {0}})
void squall_lua_read_options(lua_State *lua, int index, const squall_lua_option *options);

/* Pushes three numbers that answer to both `[1]` and `.x`. */
void squall_lua_push_point(lua_State *lua, squall_point point);

/* Each sets a key of the table on top of the stack. */
void squall_lua_set_number(lua_State *lua, const char *key, double number);
void squall_lua_set_boolean(lua_State *lua, const char *key, bool value);
void squall_lua_set_text(lua_State *lua, const char *key, const char *text);
void squall_lua_set_point(lua_State *lua, const char *key, squall_point point);
void squall_lua_set_vec3(lua_State *lua, const char *key, squall_vec3 vector);
/* Linear light, as the sRGB triple that users read. */
void squall_lua_set_color(lua_State *lua, const char *key, squall_color color);

/* Pushes the metatable of a new type of object, which has these methods. */
void squall_lua_define(lua_State *lua, const char *type, const luaL_Reg *methods);

/* Room that lasts while the value that this pushes does. */
void *squall_lua_room(lua_State *lua, size_t count, size_t size);

/* Lua tables as JSON and back. JSON is also YAML, so a table can stand in for any file. The text lasts until
 * the next call. */
const char *squall_lua_to_json(lua_State *lua, int index, squall_file_kind kind);

void squall_lua_push_json(lua_State *lua, const char *json);
