#include "tools/script/tests.h"

#include "tools/script/arguments.h"

#include <string.h>

/* One run of a file. */
typedef struct pass {
    squall_vm vm;
    size_t chosen; /* The test to run, counted from 1; 0 only lists them. */
    size_t count;
    squall_buffer *names; /* When listing: each name, ended by a zero. */
    bool testing;
    char skipped[256];
} pass;

static const char CHOSEN_TEST[] = "chosen test";

static int test(lua_State *lua)
{
    pass *run = lua_touserdata(lua, lua_upvalueindex(1));
    const char *name = squall_lua_text(lua, 1, "the test's name");
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (run->testing)
        squall_lua_fail(lua, "a test cannot be inside another");
    if (run->names)
        squall_buffer_add_bytes(run->names, name, strlen(name) + 1);
    if (++run->count == run->chosen) {
        lua_settop(lua, 2);
        lua_setfield(lua, LUA_REGISTRYINDEX, CHOSEN_TEST);
    }
    return 0;
}

static int skip(lua_State *lua)
{
    pass *run = lua_touserdata(lua, lua_upvalueindex(1));
    if (!run->testing)
        squall_lua_fail(lua, "skip belongs inside a test");
    const char *reason = lua_isnoneornil(lua, 1) ? "" : squall_lua_text(lua, 1, "the reason");
    squall_format(run->skipped, sizeof run->skipped, "%s", *reason ? reason : "skipped");
    squall_lua_fail(lua, "skipped");
}

static int run_file(lua_State *lua)
{
    static const luaL_Reg globals[] = {{"test", test}, {"skip", skip}, {0}};
    pass *run = lua_touserdata(lua, 1);
    lua_pushglobaltable(lua);
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, globals, 1);
    squall_vm_compile(lua, run->vm.path);
    lua_call(lua, 0, 0);
    if (!run->chosen)
        return 0;
    if (lua_getfield(lua, LUA_REGISTRYINDEX, CHOSEN_TEST) == LUA_TNIL)
        squall_lua_fail(lua, "the file did not define this test when it was run again");
    run->testing = true;
    lua_call(lua, 0, 0);
    lua_getfield(lua, LUA_REGISTRYINDEX, SQUALL_UNCHECKED_KEY);
    lua_call(lua, 0, 0);
    return 0;
}

/* Reports a test however it ends, but a listing only when it fails. */
static bool make_pass(const squall_test_run *run, const char *path, const char *name, pass *made)
{
    squall_vm *vm = &made->vm;
    *vm = (squall_vm){.services = run->services,
                      .path = path,
                      .seed = run->seed,
                      .usual = run->usual,
                      .time_limit = run->time_limit,
                      .update_pictures = run->update_pictures};
    bool passed = squall_vm_open(vm) && squall_vm_run(vm, run_file, made);
    squall_vm_close(vm);
    if (passed && made->names && made->names->failed) {
        vm->failure = (squall_failure){.message = "out of memory"};
        passed = false;
    }
    bool skipped = *made->skipped && !passed && strstr(vm->failure.message, "skipped");
    if (name || !passed)
        run->report(run->user, &(squall_test_result){.path = path,
                                                     .name = name,
                                                     .failure = passed || skipped ? NULL : &vm->failure,
                                                     .skipped = skipped ? made->skipped : NULL,
                                                     .seed = vm->latest_seed});
    return passed;
}

void squall_test_file(const squall_test_run *run, const char *path)
{
    squall_buffer names = {.host = run->services.host};
    pass listing = {.names = &names};
    if (make_pass(run, path, NULL, &listing)) {
        const char *name = names.text;
        for (size_t i = 1; i <= listing.count; i++, name += strlen(name) + 1)
            if (!run->filter || squall_contains(name, run->filter))
                make_pass(run, path, name, &(pass){.chosen = i});
    }
    squall_buffer_free(&names);
}
