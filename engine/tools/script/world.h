/* A world as a script holds it, shared by the files that give it methods. */
#pragma once

#include "tools/script/arguments.h"

/* Its user value is its list of listeners, or nil while it has none. */
typedef struct squall_lua_world {
    squall_world *world;
    const squall_scene *scene;
    squall_scene *own_scene; /* Set when the script loaded it; otherwise a host runs it. */
    uint64_t heard;          /* The serial of the latest event that the listeners have had. */
    uint64_t stated;         /* And of the latest that state() has returned. */
    bool has_news;
} squall_lua_world;

/* The world that a method was called on. */
squall_lua_world *squall_lua_self(lua_State *lua);

/* Raises the world's error, unless the call went well. Returns 0, for a method with no results. */
int squall_lua_check(lua_State *lua, const squall_world *world, squall_status status);

/* Pushes a world that a host runs. */
void squall_lua_push_world(lua_State *lua, squall_world *world, const squall_scene *scene);

/* Calls the listeners of the world at index 1 with the events of its frame that they have not had. */
void squall_lua_deliver_events(lua_State *lua);

/* The text at `index` as the world should be given it, so that a file is found beside the script. */
const char *squall_lua_file_name(lua_State *lua, int index, squall_file_kind kind, const char *what);

/* The world's methods, by the file that has them. */
extern const luaL_Reg squall_lua_weather_methods[], squall_lua_query_methods[], squall_lua_handle_methods[],
    squall_lua_picture_methods[];

/* Defines actors, emitters, forces, areas and weather cells. */
void squall_lua_add_handles(lua_State *lua);
