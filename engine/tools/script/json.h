/* Lua tables as JSON and back. JSON is also YAML, so a table can stand in for any file. */
#pragma once

#include "tools/script/vm.h"

/* The text lasts until the next call. */
const char *squall_lua_to_json(lua_State *lua, int index, squall_file_kind kind);

void squall_lua_push_json(lua_State *lua, const char *json);
