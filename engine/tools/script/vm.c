/* All Lua code runs in a coroutine, even where nothing yields. A coroutine that dies keeps its stack, so
 * every failure has a line and a traceback, running out of memory included. */
#include "tools/script/vm.h"

#include "base/assert.h"
#include "platform/clock.h"

#include <stdlib.h>
#include <string.h>

enum { INSTRUCTIONS_PER_CHECK = 20000, DEFAULT_SEED = 1 };

static void *resize(void *user, void *memory, size_t old_size, size_t size)
{
    squall_vm *vm = user;
    const squall_host *host = vm->services.host;
    size_t others = vm->bytes - (memory ? old_size : 0);
    if (size > ((size_t)SQUALL_MAX_SCRIPT_MEGABYTES << 20) - others || (!memory && !size))
        return NULL;
    void *resized = host->resize(host->user, memory, size);
    if (resized || !size)
        vm->bytes = others + size;
    return size ? resized : NULL;
}

void squall_lua_fail(lua_State *lua, const char *format, ...)
{
    char message[sizeof(squall_error)];
    SQUALL_FORMAT_ARGUMENTS(message, format);
    luaL_error(lua, "%s", message);
    abort();
}

/* ---- Limits ---- */

static void check_limits(lua_State *lua, lua_Debug *where)
{
    squall_vm *vm = squall_vm_of(lua);
    vm->instructions += where ? INSTRUCTIONS_PER_CHECK : 0;
    if (vm->instructions > SQUALL_MAX_SCRIPT_INSTRUCTIONS)
        squall_format(vm->passed_limit, sizeof vm->passed_limit,
                      "the script ran past the limit of %d million instructions without a wait",
                      SQUALL_MAX_SCRIPT_INSTRUCTIONS / 1000000);
    else if (!*vm->passed_limit && squall_wall_seconds() > vm->earliest_deadline &&
             squall_thread_cpu_seconds() > vm->deadline)
        squall_format(vm->passed_limit, sizeof vm->passed_limit, "the script ran past the time limit of %g s",
                      vm->time_limit);
    if (!*vm->passed_limit)
        return;
    /* From here on every instruction fails, so a pcall cannot carry on. */
    lua_sethook(lua, check_limits, LUA_MASKCOUNT, 1);
    lua_pushstring(lua, vm->passed_limit);
    lua_error(lua);
}

void squall_vm_check_time(lua_State *lua)
{
    check_limits(lua, NULL);
}

void squall_vm_waited(lua_State *lua)
{
    squall_vm_of(lua)->instructions = 0;
    check_limits(lua, NULL);
}

/* ---- Running ---- */

static bool resume(squall_vm *vm, lua_State *thread, int argument_count)
{
    vm->instructions = 0;
    vm->deadline = squall_thread_cpu_seconds() + vm->time_limit;
    vm->earliest_deadline = squall_wall_seconds() + vm->time_limit;
    int result_count = 0;
    int status = lua_resume(thread, NULL, argument_count, &result_count);
    if (status == LUA_OK || status == LUA_YIELD) {
        lua_pop(thread, result_count);
        return true;
    }
    squall_failure_read(&vm->failure, thread, vm->path);
    if (status == LUA_ERRMEM)
        squall_format(vm->failure.message, sizeof vm->failure.message,
                      "the script ran out of memory; its limit is %d MB", SQUALL_MAX_SCRIPT_MEGABYTES);
    return false;
}

bool squall_vm_run(squall_vm *vm, lua_CFunction job, void *data)
{
    lua_pushcfunction(vm->call_thread, job);
    lua_pushlightuserdata(vm->call_thread, data);
    return resume(vm, vm->call_thread, 1);
}

bool squall_vm_resume(squall_vm *vm)
{
    vm->wait = 0;
    return resume(vm, vm->script_thread, 0);
}

void squall_vm_compile(lua_State *lua, const char *path)
{
    const squall_host *host = squall_vm_of(lua)->services.host;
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

static int open_libraries(lua_State *lua)
{
    squall_vm *vm = squall_vm_of(lua);
    squall_lua_add_sandbox(lua);
    squall_lua_add_worlds(lua);
    const char *expect = squall_script_preludes[0].text;
    if (luaL_loadbuffer(lua, expect, strlen(expect), "=expect") != LUA_OK)
        lua_error(lua);
    squall_lua_add_pictures(lua);
    lua_call(lua, 1, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, SQUALL_UNCHECKED_KEY);
    vm->script_thread = add_thread(lua);
    vm->call_thread = add_thread(lua);
    return 0;
}

bool squall_vm_open(squall_vm *vm)
{
    squall_path_folder(vm->folder, vm->path);
    vm->scratch.host = vm->text.host = vm->services.host;
    squall_library_init(&vm->library, vm->services.host);
    vm->latest_seed = vm->seed < 0 ? DEFAULT_SEED : vm->seed;
    vm->lua = lua_newstate(resize, vm);
    if (vm->lua) {
        *(squall_vm **)lua_getextraspace(vm->lua) = vm;
        lua_pushcfunction(vm->lua, open_libraries);
        if (lua_pcall(vm->lua, 0, 0, 0) == LUA_OK)
            return true;
    }
    vm->failure = (squall_failure){.message = "out of memory"};
    return false;
}

void squall_vm_close(squall_vm *vm)
{
    if (vm->lua)
        lua_close(vm->lua);
    SQUALL_ASSERT(vm->bytes == 0 && vm->world_count == 0);
    vm->lua = NULL;
    squall_arena_free(&vm->scratch);
    squall_library_free(&vm->library);
    squall_buffer_free(&vm->text);
}
