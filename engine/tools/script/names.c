#include "tools/script/names.h"

#include "sim/zone_access.h"
#include "tools/walks/description_walk.h"
#include "tools/walks/folders.h"

#include <string.h>

/* Each kind's table in the registry leads from a name to the one under which a state lists it. */
static const char *const kinds[] = {"emitters", "events", "effects", "sounds", "sky layers"};
/* Sets in the registry: the files that have been learnt, and the folders to search. */
static const char FILES[] = "learnt files", FOLDERS[] = "folders with names";

/* Returns whether it is new. */
static bool put(lua_State *lua, const char *table, const char *name, const char *listed)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, table);
    bool is_new = lua_getfield(lua, -1, name) == LUA_TNIL;
    if (is_new || name == listed) {
        lua_pushstring(lua, listed);
        lua_setfield(lua, -3, name);
    }
    lua_pop(lua, 2);
    return is_new;
}

static void add(lua_State *lua, squall_name_kind kind, const char *name)
{
    if (name)
        put(lua, kinds[kind], name, name);
}

/* ---- Learning ---- */

static void learn_weather(lua_State *lua, const squall_weather *weather)
{
    for (size_t i = 0; i < weather->effects.count; i++)
        add(lua, SQUALL_NAME_EFFECT, weather->effects.items[i].name);
    for (size_t i = 0; i < weather->pulses.count; i++) {
        const squall_pulse *pulse = &weather->pulses.items[i];
        add(lua, SQUALL_NAME_EVENT, pulse->name);
        for (size_t j = 0; j < pulse->effects.count; j++)
            add(lua, SQUALL_NAME_EVENT, pulse->effects.items[j].name);
    }
}

static bool learn_header(void *lua, squall_file_kind kind, const squall_header *header)
{
    if (header->reference && !put(lua, FILES, header->node->source->path, ""))
        return false;
    if (kind == SQUALL_FILE_WEATHER)
        learn_weather(lua, (const squall_weather *)header);
    if (kind == SQUALL_FILE_EMITTER)
        add(lua, SQUALL_NAME_EMITTER, header->name);
    if (kind == SQUALL_FILE_EMITTER && header->reference) {
        char stem[SQUALL_PATH_BYTES];
        squall_path_stem(stem, sizeof stem, header->node->source->path);
        put(lua, kinds[SQUALL_NAME_EMITTER], stem, header->name);
    }
    return true;
}

static void learn_asset(void *lua, squall_file_kind kind, const squall_asset *asset)
{
    if (kind == SQUALL_FILE_SOUND)
        add(lua, SQUALL_NAME_SOUND, asset->name);
}

void squall_lua_learn(lua_State *lua, squall_file_kind kind, const void *description)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    squall_walk_description(&(squall_description_visitor){learn_header, learn_asset, lua}, kind, description);
}

void squall_lua_learn_file(lua_State *lua, const char *path)
{
    squall_library *library = &squall_vm_of(lua)->library;
    squall_file_kind kind = squall_library_kind_of(library, path);
    if (kind == SQUALL_FILE_WEATHER || kind == SQUALL_FILE_EMITTER)
        squall_lua_learn(lua, kind, squall_library_load(library, kind, "", path));
}

void squall_lua_learn_weathers(lua_State *lua, const squall_world *world)
{
    for (size_t i = 0; squall_world_loaded_weather(world, i); i++)
        squall_lua_learn(lua, SQUALL_FILE_WEATHER, squall_world_loaded_weather(world, i));
}

void squall_lua_learn_world(lua_State *lua, const squall_world *world)
{
    const squall_zone *zone = squall_world_zone(world);
    const char *folder = zone->header.node->source->folder;
    if (folder && put(lua, FOLDERS, folder, ""))
        squall_vm_of(lua)->surveyed = false;
    squall_lua_learn(lua, SQUALL_FILE_ZONE, zone);
    squall_lua_learn_weathers(lua, world);
}

static void learn_found(void *lua, const char *path, int cause)
{
    if (!cause)
        squall_lua_learn_file(lua, path);
}

/* This reads many files, so it waits until a name is not known. */
static void survey(lua_State *lua)
{
    squall_vm *vm = squall_vm_of(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, FOLDERS);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        squall_walk_files(lua_tostring(lua, -2), SQUALL_FILE_EMITTER, 1, learn_found, lua);
    lua_pop(lua, 1);
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++) {
        char name[SQUALL_PATH_BYTES];
        squall_path_stem(name, sizeof name, file->path);
        for (squall_file_kind kind = SQUALL_FILE_WEATHER; kind <= SQUALL_FILE_EMITTER; kind++)
            if (strstr(file->path, squall_file_kind_folder(kind)) == file->path)
                squall_lua_learn(lua, kind, squall_library_load(&vm->library, kind, NULL, name));
    }
    squall_library_free(&vm->library);
    vm->surveyed = true;
}

/* ---- Checking ---- */

/* Offers the keys of the table on top. Returns the one that is the same name, or NULL. */
static const char *offer_keys(lua_State *lua, squall_suggestion *suggestion)
{
    const char *same = NULL;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            continue;
        const char *key = lua_tostring(lua, -2);
        same = squall_same_name(key, suggestion->typed) ? key : same;
        /* Of two that are as near, the first in order, since Lua's own changes from run to run. */
        squall_suggestion other = {.typed = suggestion->typed};
        squall_suggestion_offer(&other, key);
        if (other.best && suggestion->best && other.distance == suggestion->distance &&
            strcmp(key, suggestion->best) < 0)
            *suggestion = other;
        squall_suggestion_offer(suggestion, key);
    }
    return same;
}

static const char *look_up(lua_State *lua, squall_name_kind kind, squall_suggestion *suggestion)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, kinds[kind]);
    if (lua_getfield(lua, -1, suggestion->typed) == LUA_TNIL) {
        lua_pop(lua, 1);
        const char *same = offer_keys(lua, suggestion);
        lua_getfield(lua, -1, same ? same : suggestion->typed);
    }
    const char *listed = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return listed;
}

const char *squall_lua_check_name(lua_State *lua, squall_name_kind kind, const char *name)
{
    squall_suggestion suggestion = {.typed = name};
    const char *listed = look_up(lua, kind, &suggestion);
    if (!listed && !squall_vm_of(lua)->surveyed) {
        survey(lua);
        listed = look_up(lua, kind, &suggestion);
    }
    if (!listed && suggestion.best)
        squall_lua_fail(lua, "no %.*s is called \"%s\"; did you mean \"%s\"?", (int)strlen(kinds[kind]) - 1,
                        kinds[kind], name, suggestion.best);
    if (!listed)
        squall_lua_fail(lua, "no %.*s is called \"%.200s\", in this script's worlds or in a file near it",
                        (int)strlen(kinds[kind]) - 1, kinds[kind], name);
    return listed;
}

/* The table and the key are the arguments, and the kind is the upvalue. */
static int index_by_name(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    const char *name = lua_tostring(lua, 2);
    squall_name_kind kind = (squall_name_kind)lua_tointeger(lua, lua_upvalueindex(1));
    squall_suggestion spelling = {.typed = name};
    lua_pushvalue(lua, 1);
    const char *key = offer_keys(lua, &spelling);
    if (key) {
        lua_getfield(lua, 1, key);
        return 1;
    }
    const char *listed = squall_lua_check_name(lua, kind, name);
    if (!squall_same_name(listed, name))
        squall_lua_fail(lua, "the state lists %s as \"%s\"; world:count(\"%s\") counts it alone", name,
                        listed, name);
    return 0;
}

static int index_by_key(lua_State *lua)
{
    squall_suggestion suggestion = {.typed = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : ""};
    /* Any single letter is near `t`, and a state has `events` even while it has no `event`. */
    if (strlen(suggestion.typed) < 2 || strcmp(suggestion.typed, "event") == 0)
        return 0;
    lua_pushvalue(lua, 1);
    offer_keys(lua, &suggestion);
    if (suggestion.best)
        squall_lua_fail(lua, "there is no key \"%s\"; did you mean \"%s\"?", suggestion.typed,
                        suggestion.best);
    return 0;
}

void squall_lua_push_record(lua_State *lua, int keys)
{
    lua_createtable(lua, 0, keys);
    luaL_setmetatable(lua, "record");
}

void squall_lua_guard_names(lua_State *lua, const char *key, squall_name_kind kind)
{
    lua_getfield(lua, -1, key);
    lua_newtable(lua);
    lua_pushinteger(lua, kind);
    lua_pushcclosure(lua, index_by_name, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

void squall_lua_add_names(lua_State *lua)
{
    static const char *const events[] = {"lightning",     "flash",       "thunder",       "sound",
                                         "event_started", "event_ended", "effect_loaded", "effect_changed"};
    for (size_t i = 0; i < SQUALL_COUNT(events); i++)
        add(lua, SQUALL_NAME_EVENT, events[i]);
    for (const char *const *layer = squall_sky_layer_names; *layer; layer++)
        add(lua, SQUALL_NAME_LAYER, *layer);
    /* What those with no name of their own are counted as. */
    add(lua, SQUALL_NAME_EMITTER, "emitter");
    add(lua, SQUALL_NAME_EMITTER, "landing");
    add(lua, SQUALL_NAME_EMITTER, "on_death");
    add(lua, SQUALL_NAME_EMITTER, "trail");
    const squall_vm *vm = squall_vm_of(lua);
    put(lua, FOLDERS, vm->folder, "");
    for (size_t i = 0; i < vm->services.host->search_path_count; i++)
        put(lua, FOLDERS, vm->services.host->search_paths[i], "");
    luaL_newmetatable(lua, "record");
    lua_pushcfunction(lua, index_by_key);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}
