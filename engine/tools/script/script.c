#include "tools/script/script.h"

#include "tools/script/world.h"

static const double TIME_LIMIT_SECONDS = 30;
static const double TICK_SECONDS = 1.0 / SQUALL_TICKS_PER_SECOND;
static const double ROUNDING_SECONDS = 1e-6;

struct squall_script {
    squall_vm vm;
    char path[SQUALL_PATH_BYTES];
    squall_world *world;
    const squall_scene *scene;   /* That it starts with. */
    squall_lua_world *lua_world; /* The reference keeps it alive. */
    int world_reference;
    double now, wake; /* On the frame's clock. `wake` is infinite once the script has ended. */
    bool failed;
};

static int begin(lua_State *lua)
{
    squall_script *script = lua_touserdata(lua, 1);
    squall_lua_push_world(lua, script->world, script->scene);
    script->lua_world = lua_touserdata(lua, -1);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "world");
    script->world_reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    squall_vm_compile(lua, script->path);
    lua_xmove(lua, script->vm.script_thread, 1);
    return 0;
}

static int deliver_events(lua_State *lua)
{
    const squall_script *script = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->world_reference);
    lua_replace(lua, 1);
    squall_lua_deliver_events(lua);
    return 0;
}

/* A wait counts from when the last one should have ended, so that late frames do not add up. It lasts
 * at least a tick, so that the world always moves on. */
static bool go_on(squall_script *script)
{
    squall_vm *vm = &script->vm;
    double lateness = script->now - script->wake;
    if (!squall_vm_resume(vm))
        return false;
    script->now = squall_world_frame(script->world)->seconds;
    script->wake = lua_status(vm->script_thread) == LUA_YIELD
                       ? script->now + fmax(vm->wait - lateness, TICK_SECONDS)
                       : INFINITY;
    return true;
}

squall_script *squall_script_start(const squall_script_services *services, squall_world *world,
                                   const squall_scene *scene, const char *path, int64_t seed,
                                   squall_error *error)
{
    squall_script *script = squall_alloc(services->host, 1, sizeof *script);
    if (!script) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    squall_format(script->path, sizeof script->path, "%s", path);
    script->world = world;
    script->scene = scene;
    script->now = script->wake = squall_world_frame(world)->seconds;
    squall_vm *vm = &script->vm;
    *vm = (squall_vm){
        .services = *services, .path = script->path, .seed = seed, .time_limit = TIME_LIMIT_SECONDS};
    if (squall_vm_open(vm) && squall_vm_run(vm, begin, script) && go_on(script))
        return script;
    squall_failure_report(&vm->failure, error);
    squall_script_destroy(script);
    return NULL;
}

static int compile(lua_State *lua)
{
    squall_vm_compile(lua, squall_vm_of(lua)->path);
    return 0;
}

squall_status squall_script_check(const squall_host *host, const char *path, squall_error *error)
{
    squall_vm vm = {.services.host = host, .path = path, .time_limit = TIME_LIMIT_SECONDS};
    bool sound = squall_vm_open(&vm) && squall_vm_run(&vm, compile, NULL);
    squall_status status = sound ? SQUALL_OK : squall_failure_report(&vm.failure, error);
    squall_vm_close(&vm);
    return status;
}

squall_status squall_script_resume(squall_script *script, squall_error *error)
{
    if (!script || script->failed)
        return SQUALL_OK;
    const squall_frame *frame = squall_world_frame(script->world);
    script->now = frame->seconds;
    script->failed = (frame->event_count && !squall_vm_run(&script->vm, deliver_events, script)) ||
                     (script->now >= script->wake - ROUNDING_SECONDS && !go_on(script));
    return script->failed ? squall_failure_report(&script->vm.failure, error) : SQUALL_OK;
}

void squall_script_move(squall_script *script, squall_world *world, const squall_scene *scene)
{
    if (!script)
        return;
    script->world = world;
    *script->lua_world = (squall_lua_world){.world = world, .scene = scene};
}

double squall_script_seconds_left(const squall_script *script)
{
    return script && !script->failed ? script->wake - script->now : INFINITY;
}

void squall_script_destroy(squall_script *script)
{
    if (!script)
        return;
    squall_vm_close(&script->vm);
    squall_free(script->vm.services.host, script);
}
