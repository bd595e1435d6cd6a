/* A misspelt name counts no particles, hears no event and reads as nil, which is just what many a test hopes
 * for. So a name that can match nothing is an error.
 *
 * A name can match if it is in a zone, weather or emitter that the script has used, or in any that ships or
 * lies within its reach: in its folder, a zone's or a search path, or in their subfolders. */
#pragma once

#include "tools/script/vm.h"

typedef enum squall_name_kind {
    SQUALL_NAME_EMITTER,
    SQUALL_NAME_EVENT,
    SQUALL_NAME_EFFECT,
    SQUALL_NAME_SOUND,
    SQUALL_NAME_LAYER,
} squall_name_kind;

void squall_lua_add_names(lua_State *lua);

/* Each learns the names in something. A description may be NULL. */
void squall_lua_learn(lua_State *lua, squall_file_kind kind, const void *description);
void squall_lua_learn_file(lua_State *lua, const char *path);
void squall_lua_learn_world(lua_State *lua, const squall_world *world);
void squall_lua_learn_weathers(lua_State *lua, const squall_world *world);

/* Raises an error, or returns the name under which a state lists the thing. */
const char *squall_lua_check_name(lua_State *lua, squall_name_kind kind, const char *name);

/* A table with room for so many keys, in which it is an error to read one that is nearly among them. */
void squall_lua_push_record(lua_State *lua, int keys);
/* For the table on top: makes it an error to read, from the one under `key`, a name that matches nothing. */
void squall_lua_guard_names(lua_State *lua, const char *key, squall_name_kind kind);
