/* All Lua code runs in a coroutine, even where nothing yields. A coroutine that dies keeps its stack, so
 * every failure has a line and a traceback, running out of memory included. */
#include "tools/script/machine.h"

#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

enum { INSTRUCTIONS_PER_CHECK = 20000, DEFAULT_SEED = 1 };

static void *resize(void *user, void *memory, size_t old_size, size_t size)
{
    squall_machine *machine = user;
    const squall_host *host = machine->services.host;
    size_t others = machine->bytes - (memory ? old_size : 0);
    if (size > ((size_t)SQUALL_MAX_SCRIPT_MEGABYTES << 20) - others || (!memory && !size))
        return NULL;
    void *resized = host->resize(host->user, memory, size);
    if (resized || !size)
        machine->bytes = others + size;
    return size ? resized : NULL;
}

void squall_lua_fail(lua_State *lua, const char *format, ...)
{
    char message[sizeof(squall_error)];
    va_list arguments;
    va_start(arguments, format);
    squall_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", message);
    abort();
}

/* ---- Limits ---- */

static void check_limits(lua_State *lua, lua_Debug *where)
{
    squall_machine *machine = squall_machine_of(lua);
    machine->instructions += where ? INSTRUCTIONS_PER_CHECK : 0;
    if (machine->instructions > SQUALL_MAX_SCRIPT_INSTRUCTIONS)
        squall_format(machine->passed_limit, sizeof machine->passed_limit,
                      "the script ran past the limit of %d million instructions without a wait",
                      SQUALL_MAX_SCRIPT_INSTRUCTIONS / 1000000);
    else if (!*machine->passed_limit && squall_wall_seconds() > machine->earliest_deadline &&
             squall_thread_cpu_seconds() > machine->deadline)
        squall_format(machine->passed_limit, sizeof machine->passed_limit,
                      "the script ran past the time limit of %g s", machine->time_limit);
    if (!*machine->passed_limit)
        return;
    /* From here on every instruction fails, so a pcall cannot carry on. */
    lua_sethook(lua, check_limits, LUA_MASKCOUNT, 1);
    lua_pushstring(lua, machine->passed_limit);
    lua_error(lua);
}

void squall_machine_check_time(lua_State *lua)
{
    check_limits(lua, NULL);
}

void squall_machine_waited(lua_State *lua)
{
    squall_machine_of(lua)->instructions = 0;
    check_limits(lua, NULL);
}

/* ---- Running ---- */

static bool resume(squall_machine *machine, lua_State *thread, int argument_count)
{
    machine->instructions = 0;
    machine->deadline = squall_thread_cpu_seconds() + machine->time_limit;
    machine->earliest_deadline = squall_wall_seconds() + machine->time_limit;
    int result_count = 0;
    int status = lua_resume(thread, NULL, argument_count, &result_count);
    if (status == LUA_OK || status == LUA_YIELD) {
        lua_pop(thread, result_count);
        return true;
    }
    squall_failure_read(&machine->failure, thread, machine->path);
    if (status == LUA_ERRMEM)
        squall_format(machine->failure.message, sizeof machine->failure.message,
                      "the script ran out of memory; its limit is %d MB", SQUALL_MAX_SCRIPT_MEGABYTES);
    return false;
}

bool squall_machine_run(squall_machine *machine, lua_CFunction job, void *data)
{
    lua_pushcfunction(machine->errand, job);
    lua_pushlightuserdata(machine->errand, data);
    return resume(machine, machine->errand, 1);
}

bool squall_machine_resume(squall_machine *machine)
{
    machine->wait = 0;
    return resume(machine, machine->story, 0);
}

void squall_machine_compile(lua_State *lua, const char *path)
{
    const squall_host *host = squall_machine_of(lua)->services.host;
    const char *name = lua_pushfstring(lua, "@%s", path);
    squall_bytes file;
    squall_error error;
    if (squall_file_read(host, path, SQUALL_MAX_TEXT_FILE_BYTES, &file, &error) != SQUALL_OK)
        squall_lua_fail(lua, "%s", error.message);
    const char *start = (const char *)file.data;
    const char *code = start + squall_byte_order_mark(start, file.size);
    bool is_text = strlen(start) == file.size;
    int status = luaL_loadbufferx(lua, code, file.size - (size_t)(code - start), name, "t");
    squall_free(host, file.data);
    if (!is_text)
        squall_lua_fail(lua, "%s: this is not UTF-8 text; save the script as UTF-8", path);
    if (status != LUA_OK)
        lua_error(lua);
    lua_remove(lua, -2);
}

/* ---- Opening and closing ---- */

static lua_State *add_thread(lua_State *lua)
{
    lua_State *thread = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_sethook(thread, check_limits, LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK);
    return thread;
}

static int furnish(lua_State *lua)
{
    squall_machine *machine = squall_machine_of(lua);
    squall_lua_add_sandbox(lua);
    squall_lua_add_worlds(lua);
    const char *expect = squall_script_preludes[0].text;
    if (luaL_loadbuffer(lua, expect, strlen(expect), "=expect") != LUA_OK)
        lua_error(lua);
    squall_lua_add_pictures(lua);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, SQUALL_UNCHECKED_KEY);
    machine->story = add_thread(lua);
    machine->errand = add_thread(lua);
    return 0;
}

bool squall_machine_open(squall_machine *machine)
{
    squall_path_folder(machine->folder, machine->path);
    machine->scratch.host = machine->text.host = machine->services.host;
    squall_library_init(&machine->library, machine->services.host);
    machine->latest_seed = machine->seed < 0 ? DEFAULT_SEED : machine->seed;
    machine->lua = lua_newstate(resize, machine);
    if (machine->lua) {
        *(squall_machine **)lua_getextraspace(machine->lua) = machine;
        lua_pushcfunction(machine->lua, furnish);
        if (lua_pcall(machine->lua, 0, 0, 0) == LUA_OK)
            return true;
    }
    machine->failure = (squall_failure){.message = "out of memory"};
    return false;
}

void squall_machine_close(squall_machine *machine)
{
    if (machine->lua)
        lua_close(machine->lua);
    machine->lua = NULL;
    squall_arena_free(&machine->scratch);
    squall_library_free(&machine->library);
    squall_buffer_free(&machine->text);
}
