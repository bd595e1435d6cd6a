/* The parts of Lua's own library that a script gets: those that only compute. */
#include "tools/script/arguments.h"

#include <lualib.h>

static const luaL_Reg libraries[] = {
    {LUA_GNAME, luaopen_base},       {LUA_MATHLIBNAME, luaopen_math}, {LUA_STRLIBNAME, luaopen_string},
    {LUA_TABLIBNAME, luaopen_table}, {LUA_UTF8LIBNAME, luaopen_utf8}, {LUA_COLIBNAME, luaopen_coroutine},
};

static const char *const allowed[] = {
    "_G",     "_VERSION", "assert",       "coroutine", "error",    "getmetatable", "ipairs",
    "math",   "next",     "pairs",        "pcall",     "rawequal", "rawget",       "rawlen",
    "rawset", "select",   "setmetatable", "string",    "table",    "tonumber",     "tostring",
    "type",   "utf8",     "xpcall",       NULL,
};

static int print(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    /* Straight to the host, since squall_log() would cut a long line such as a save. */
    const squall_host *host = squall_vm_of(lua)->services.host;
    if (host->log)
        host->log(host->user, SQUALL_LOG_NOTE, lua_tostring(lua, -1));
    return 0;
}

/* Its upvalue holds what each file returned, by path. */
static int require(lua_State *lua)
{
    const squall_vm *vm = squall_vm_of(lua);
    const char *name = squall_lua_text(lua, 1, "the script to require");
    char path[SQUALL_PATH_BYTES];
    if (!squall_file_find(vm->services.host, SQUALL_FILE_SCRIPT, vm->folder, name, path))
        squall_lua_fail(lua, "there is no script called \"%s\" beside this one", name);
    if (lua_getfield(lua, lua_upvalueindex(1), path) != LUA_TNIL)
        return 1;
    squall_vm_compile(lua, path);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(1), path);
    return 1;
}

void squall_lua_add_sandbox(lua_State *lua)
{
    for (size_t i = 0; i < SQUALL_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        lua_pop(lua, 1);
    }
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (squall_name_index(allowed, lua_tostring(lua, -2)) < 0) {
            lua_pushnil(lua);
            lua_setglobal(lua, lua_tostring(lua, -3));
        }
    }
    lua_register(lua, "print", print);
    lua_newtable(lua);
    lua_pushcclosure(lua, require, 1);
    lua_setglobal(lua, "require");

    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, squall_vm_of(lua)->latest_seed);
    lua_call(lua, 1, 0);
    lua_pop(lua, 2);
}
