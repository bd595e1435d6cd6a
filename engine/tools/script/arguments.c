#include "tools/script/arguments.h"

#include "content/values.h"
#include <string.h>

static const double BIGGEST_NUMBER = 1e30;

static _Noreturn void refuse(lua_State *lua, int index, const char *what, const char *wanted)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        squall_lua_fail(lua, "%s must be %s, not \"%.60s\"", what, wanted, lua_tostring(lua, index));
    if (lua_isnoneornil(lua, index))
        squall_lua_fail(lua, "%s is missing; it must be %s", what, wanted);
    if (lua_type(lua, index) == LUA_TNUMBER || lua_isboolean(lua, index))
        squall_lua_fail(lua, "%s must be %s, not %s", what, wanted, luaL_tolstring(lua, index, NULL));
    squall_lua_fail(lua, "%s must be %s, not this %s", what, wanted, luaL_typename(lua, index));
}

static bool is_number(lua_State *lua, int index)
{
    return lua_type(lua, index) == LUA_TNUMBER && fabs(lua_tonumber(lua, index)) <= BIGGEST_NUMBER;
}

double squall_lua_number(lua_State *lua, int index, const char *what)
{
    if (!is_number(lua, index))
        refuse(lua, index, what, "a finite number");
    return lua_tonumber(lua, index);
}

double squall_lua_amount(lua_State *lua, int index, const char *what)
{
    if (!is_number(lua, index) || lua_tonumber(lua, index) < 0)
        refuse(lua, index, what, "a finite number, 0 or more");
    return lua_tonumber(lua, index);
}

static int read_integer(lua_State *lua, int index, const char *what)
{
    double number = lua_tonumber(lua, index);
    if (!is_number(lua, index) || number != floor(number) || fabs(number) > INT32_MAX)
        refuse(lua, index, what, "a whole number of at most 2147483647");
    return (int)number;
}

bool squall_lua_boolean(lua_State *lua, int index, const char *what)
{
    if (!lua_isboolean(lua, index))
        refuse(lua, index, what, "true or false");
    return lua_toboolean(lua, index);
}

const char *squall_lua_text(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TSTRING || strlen(lua_tostring(lua, index)) != lua_rawlen(lua, index))
        refuse(lua, index, what, "text");
    return lua_tostring(lua, index);
}

const char *squall_lua_time(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        return squall_lua_text(lua, index, what);
    double hour = lua_tonumber(lua, index);
    if (!is_number(lua, index) || hour < 0 || hour >= 24)
        refuse(lua, index, what, "text such as \"18:30\", or an hour from 0 up to 24");
    int seconds = (int)fmin(round(hour * 3600), 24 * 3600 - 1);
    char text[32];
    squall_format(text, sizeof text, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return lua_pushstring(lua, text);
}

size_t squall_lua_list(lua_State *lua, int index, const char *what)
{
    if (!lua_istable(lua, index))
        refuse(lua, index, what, "a list");
    return lua_rawlen(lua, index);
}

squall_point squall_lua_point(lua_State *lua, int index, const char *what)
{
    static const char *const axes[] = {"x", "y", "z"};
    index = lua_absindex(lua, index);
    size_t length = lua_istable(lua, index) ? lua_rawlen(lua, index) : 1;
    if (length != 0 && length != 3)
        refuse(lua, index, what, "three numbers, such as {0, 1.5, 0}");
    double parts[3];
    for (int i = 0; i < 3; i++) {
        char part[128];
        squall_format(part, sizeof part, "%s of %s", axes[i], what);
        if (length)
            lua_geti(lua, index, i + 1);
        else
            lua_getfield(lua, index, axes[i]);
        parts[i] = squall_lua_number(lua, -1, part);
        lua_pop(lua, 1);
    }
    return (squall_point){parts[0], parts[1], parts[2]};
}

squall_vec3 squall_lua_vec3(lua_State *lua, int index, const char *what)
{
    return squall_point_from(squall_lua_point(lua, index, what), (squall_point){0});
}

squall_color squall_lua_color(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TSTRING) {
        squall_vec3 parts = squall_lua_vec3(lua, index, "a colour");
        return squall_color_from_srgb((squall_color){parts.x, parts.y, parts.z});
    }
    squall_color color;
    squall_error error;
    if (squall_parse_color(lua_tostring(lua, index), &color, &error) != SQUALL_OK)
        squall_lua_fail(lua, "%s", error.message);
    return color;
}

void squall_lua_pair(lua_State *lua, int index, const char *what, double pair[2])
{
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) != 2)
        refuse(lua, index, what, "two numbers, such as {4, 3}");
    for (int i = 0; i < 2; i++) {
        lua_geti(lua, index, i + 1);
        pair[i] = squall_lua_amount(lua, -1, what);
        lua_pop(lua, 1);
    }
}

/* ---- Options ---- */

static void check_key(lua_State *lua, int index, const squall_lua_option *options)
{
    const char *key = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    squall_suggestion suggestion = {.typed = key};
    char all[256] = "";
    for (const squall_lua_option *option = options; option->key; option++) {
        if (key && strcmp(key, option->key) == 0)
            return;
        if (key)
            squall_suggestion_offer(&suggestion, option->key);
        squall_format(all + strlen(all), sizeof all - strlen(all), "%s%s", *all ? ", " : "", option->key);
    }
    if (!key)
        squall_lua_fail(lua, "options need their names, as in {%s = ...}; these are %s", options->key, all);
    if (suggestion.best)
        squall_lua_fail(lua, "there is no option \"%s\"; did you mean \"%s\"?", key, suggestion.best);
    squall_lua_fail(lua, "there is no option \"%s\"; the options are %s", key, all);
}

static void read_option(lua_State *lua, int index, const squall_lua_option *option)
{
    if (option->amount)
        *option->amount = squall_lua_amount(lua, index, option->key);
    if (option->float_number)
        *option->float_number = (float)squall_lua_number(lua, index, option->key);
    if (option->float_amount)
        *option->float_amount = (float)squall_lua_amount(lua, index, option->key);
    if (option->pair)
        squall_lua_pair(lua, index, option->key, option->pair);
    if (option->integer)
        *option->integer = read_integer(lua, index, option->key);
    if (option->boolean)
        *option->boolean = squall_lua_boolean(lua, index, option->key);
    if (option->text)
        *option->text = squall_lua_text(lua, index, option->key);
    if (option->point)
        *option->point = squall_lua_point(lua, index, option->key);
    if (option->vec3)
        *option->vec3 = squall_lua_vec3(lua, index, option->key);
    if (option->index)
        *option->index = index;
}

void squall_lua_read_options(lua_State *lua, int index, const squall_lua_option *options)
{
    if (lua_isnoneornil(lua, index))
        return;
    if (!lua_istable(lua, index))
        refuse(lua, index, "the options", lua_pushfstring(lua, "a table, such as {%s = ...}", options->key));
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1))
        check_key(lua, -2, options);
    for (const squall_lua_option *option = options; option->key; option++) {
        luaL_checkstack(lua, LUA_MINSTACK, NULL);
        if (lua_getfield(lua, index, option->key) != LUA_TNIL)
            read_option(lua, lua_gettop(lua), option);
    }
}

/* ---- Results ---- */

static int index_by_axis(lua_State *lua)
{
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (key[0] < 'x' || key[0] > 'z' || key[1])
        return 0;
    lua_geti(lua, 1, key[0] - 'x' + 1);
    return 1;
}

static void push_triple(lua_State *lua, double first, double second, double third)
{
    const double parts[] = {first, second, third};
    lua_createtable(lua, 3, 0);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(lua, parts[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

void squall_lua_push_point(lua_State *lua, squall_point point)
{
    push_triple(lua, point.x, point.y, point.z);
    if (luaL_newmetatable(lua, "vector")) {
        lua_pushcfunction(lua, index_by_axis);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
}

void squall_lua_set_point(lua_State *lua, const char *key, squall_point point)
{
    squall_lua_push_point(lua, point);
    lua_setfield(lua, -2, key);
}

void squall_lua_set_vec3(lua_State *lua, const char *key, squall_vec3 vector)
{
    squall_lua_set_point(lua, key, (squall_point){vector.x, vector.y, vector.z});
}

void squall_lua_set_color(lua_State *lua, const char *key, squall_color color)
{
    color = squall_color_to_srgb(color);
    push_triple(lua, color.r, color.g, color.b);
    lua_setfield(lua, -2, key);
}

void squall_lua_set_number(lua_State *lua, const char *key, double number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

void squall_lua_set_boolean(lua_State *lua, const char *key, bool value)
{
    lua_pushboolean(lua, value);
    lua_setfield(lua, -2, key);
}

void squall_lua_set_text(lua_State *lua, const char *key, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

void squall_lua_define(lua_State *lua, const char *type, const luaL_Reg *methods)
{
    luaL_newmetatable(lua, type);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_setfield(lua, -2, "__index");
    squall_lua_set_text(lua, "__metatable", type);
}

void *squall_lua_room(lua_State *lua, size_t count, size_t size)
{
    return lua_newuserdatauv(lua, squall_product(count, size), 0);
}
