/* Loading worlds, and letting time pass in them. A world that the script loaded runs as fast as it can
 * within `wait`. One that a host runs cannot be stepped from here, so there `wait` yields. */
#include "tools/script/world.h"

#include "platform/writing.h"
#include "sim/zone_access.h"
#include "tools/script/names.h"

#include <string.h>

static const double DEFAULT_WAIT_SECONDS = 1.0 / SQUALL_TICKS_PER_SECOND;
static const double MAX_WAIT_SECONDS = 365.0 * 24 * 3600;
static const char *const qualities[] = {"low", "medium", "high"};

squall_lua_world *squall_lua_self(lua_State *lua)
{
    squall_lua_world *self = luaL_testudata(lua, 1, "world");
    if (!self || !self->world)
        squall_lua_fail(lua, "call a world's methods with a colon, as in world:wait(1)");
    squall_vm_check_time(lua);
    return self;
}

static _Noreturn void fail_with(lua_State *lua, const squall_error *error)
{
    /* A line and a column mean nothing in text that was made from a table. */
    const char *cause = strstr(error->message, ": error: ");
    bool from_table = cause && (strncmp(error->message, "zone:", strlen("zone:")) == 0 ||
                                strncmp(error->message, "emitter:", strlen("emitter:")) == 0);
    squall_lua_fail(lua, "%s", from_table ? cause + strlen(": error: ") : error->message);
}

int squall_lua_check(lua_State *lua, const squall_world *world, squall_status status)
{
    if (status != SQUALL_OK)
        fail_with(lua, squall_world_error(world));
    return 0;
}

const char *squall_lua_file_name(lua_State *lua, int index, squall_file_kind kind, const char *what)
{
    const squall_vm *vm = squall_vm_of(lua);
    const char *name = squall_lua_text(lua, index, what);
    squall_host nearby = *vm->services.host;
    nearby.search_path_count = 0;
    char found[SQUALL_PATH_BYTES];
    char absolute[SQUALL_PATH_BYTES];
    /* A host's world starts its paths from somewhere else. */
    if (!squall_lua_self(lua)->own_scene && squall_file_find(&nearby, kind, vm->folder, name, found) &&
        squall_path_resolve(found, absolute))
        return lua_pushstring(lua, absolute);
    return name;
}

static squall_quality quality_named(lua_State *lua, const char *name)
{
    for (size_t i = 0; i < SQUALL_COUNT(qualities); i++)
        if (squall_same_name(name, qualities[i]))
            return (squall_quality)i;
    squall_lua_fail(lua, "quality must be low, medium or high, not \"%s\"", name);
}

/* ---- Loading ---- */

static squall_lua_world *push_new(lua_State *lua)
{
    squall_lua_world *self = lua_newuserdatauv(lua, sizeof *self, 1);
    *self = (squall_lua_world){0};
    luaL_setmetatable(lua, "world");
    return self;
}

void squall_lua_push_world(lua_State *lua, squall_world *world, const squall_scene *scene)
{
    *push_new(lua) = (squall_lua_world){.world = world, .scene = scene};
    squall_lua_learn_world(lua, world);
}

static void note_news(void *user, const squall_event *event)
{
    (void)event;
    ((squall_lua_world *)user)->has_news = true;
}

static int64_t read_seed(lua_State *lua, int index)
{
    double seed = squall_lua_number(lua, index, "seed");
    if (seed < 0 || seed > UINT32_MAX || seed != floor(seed))
        squall_lua_fail(lua, "seed must be a whole number from 0 to %u, not %.15g", UINT32_MAX, seed);
    return (int64_t)seed;
}

/* The camera option is a switch, or a position, whose place on the stack goes to `position_at`. */
static squall_world_desc read_desc(lua_State *lua, int *position_at)
{
    const squall_vm *vm = squall_vm_of(lua);
    squall_world_desc desc = vm->usual ? *vm->usual : squall_world_desc_default();
    desc.host = vm->services.host;
    desc.folder = vm->folder;
    int seed_at = 0, time_at = 0, camera_at = 0;
    const char *quality = qualities[desc.quality];
    squall_lua_options(lua, 2, {"seed", .index = &seed_at}, {"time", .index = &time_at},
                       {"date", .text = &desc.date}, {"weather", .text = &desc.weather},
                       {"intensity", .float_amount = &desc.intensity}, {"camera", .index = &camera_at},
                       {"reduced_motion", .boolean = &desc.reduced_motion}, {"quality", .text = &quality});
    desc.seed = seed_at ? read_seed(lua, seed_at) : vm->seed;
    if (time_at)
        desc.time = squall_lua_time(lua, time_at, "time");
    if (camera_at && lua_istable(lua, camera_at))
        *position_at = camera_at;
    else if (camera_at)
        desc.camera = squall_lua_boolean(lua, camera_at, "camera");
    desc.quality = quality_named(lua, quality);
    if (lua_istable(lua, 1))
        desc.zone_text = squall_lua_to_json(lua, 1, SQUALL_FILE_ZONE);
    else if (!lua_isnil(lua, 1))
        desc.zone = squall_lua_text(lua, 1, "the zone");
    return desc;
}

static int load(lua_State *lua)
{
    squall_vm *vm = squall_vm_of(lua);
    squall_vm_check_time(lua);
    /* Lua cannot see how big a world is, so it would be in no hurry to free those that are done with. */
    lua_gc(lua, LUA_GCCOLLECT);
    if (vm->world_count == SQUALL_MAX_SCRIPT_WORLDS)
        squall_lua_fail(lua, "a script may hold at most %d worlds at once", SQUALL_MAX_SCRIPT_WORLDS);
    lua_settop(lua, 2);
    int position_at = 0;
    squall_world_desc desc = read_desc(lua, &position_at);
    squall_lua_world *self = push_new(lua);
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    squall_scene *scene = world ? squall_scene_create(world, &error) : NULL;
    if (!scene) {
        squall_world_destroy(world);
        fail_with(lua, &error);
    }
    *self = (squall_lua_world){.world = world, .scene = scene, .own_scene = scene};
    squall_world_listen(world, note_news, self);
    vm->world_count++;
    squall_lua_learn_world(lua, world);
    vm->latest_seed = desc.seed < 0 ? squall_world_zone(world)->seed : desc.seed;
    if (position_at) {
        const squall_frame *frame = squall_world_frame(world);
        squall_point position = squall_lua_point(lua, position_at, "camera");
        squall_lua_check(
            lua, world,
            squall_world_move_camera(world, position, frame->camera.heading, frame->camera.pitch));
    }
    return 1;
}

static int collect(lua_State *lua)
{
    squall_lua_world *self = lua_touserdata(lua, 1);
    if (self->own_scene) {
        squall_scene_destroy(self->own_scene);
        squall_world_destroy(self->world);
        squall_vm_of(lua)->world_count--;
    }
    *self = (squall_lua_world){0};
    return 0;
}

/* ---- Time ---- */

static squall_lua_world *loaded_self(lua_State *lua, const char *method)
{
    squall_lua_world *self = squall_lua_self(lua);
    if (!self->own_scene)
        squall_lua_fail(lua, "%s is only for a world from squall.load; the program runs this one", method);
    return self;
}

static void step(lua_State *lua, squall_lua_world *self, squall_status (*advance)(squall_world *, double),
                 double seconds)
{
    self->has_news = false;
    squall_lua_check(lua, self->world, advance(self->world, seconds));
    if (self->has_news)
        squall_lua_deliver_events(lua);
    squall_vm_waited(lua);
}

static int wait(lua_State *lua)
{
    squall_lua_world *self = squall_lua_self(lua);
    squall_vm *vm = squall_vm_of(lua);
    double seconds = lua_isnoneornil(lua, 2) ? DEFAULT_WAIT_SECONDS : squall_lua_amount(lua, 2, "seconds");
    if (seconds > MAX_WAIT_SECONDS)
        squall_lua_fail(lua, "a wait may be at most a year, not %g seconds", seconds);
    if (!self->own_scene) {
        if (lua != vm->script_thread || !lua_isyieldable(lua))
            squall_lua_fail(lua, "only the script itself can wait for this world, not a listener, a "
                                 "coroutine or a required file");
        vm->wait = seconds;
        return lua_yield(lua, 0);
    }
    /* Listeners hear of each event in its own tick. Without any, steps are only for the time limit. */
    double stride = lua_getiuservalue(lua, 1, 1) == LUA_TNIL ? 1 : DEFAULT_WAIT_SECONDS;
    int64_t strides = (int64_t)(seconds / stride);
    for (int64_t i = 0; i < strides; i++)
        step(lua, self, squall_world_simulate, stride);
    step(lua, self, squall_world_simulate, fmax(seconds - (double)strides * stride, 0));
    return 0;
}

static int update(lua_State *lua)
{
    squall_lua_world *self = loaded_self(lua, "update");
    step(lua, self, squall_world_update, squall_lua_amount(lua, 2, "seconds"));
    return 0;
}

static int set_paused(lua_State *lua)
{
    squall_world *world = loaded_self(lua, "set_paused")->world;
    squall_world_set_paused(world, squall_lua_boolean(lua, 2, "paused"));
    return 0;
}

/* ---- Camera, comfort and saves ---- */

static int move_camera(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_point position = squall_lua_point(lua, 2, "the position");
    squall_camera view = squall_world_frame(world)->camera;
    squall_lua_options(lua, 3, {"heading", .float_number = &view.heading},
                       {"pitch", .float_number = &view.pitch});
    return squall_lua_check(lua, world, squall_world_move_camera(world, position, view.heading, view.pitch));
}

static int set_reduced_motion(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_world_set_reduced_motion(world, squall_lua_boolean(lua, 2, "reduced motion"));
    return 0;
}

static int set_quality(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_quality quality = quality_named(lua, squall_lua_text(lua, 2, "quality"));
    return squall_lua_check(lua, world, squall_world_set_quality(world, quality));
}

static int report_frame(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_pushnumber(lua, squall_world_report_frame(world, squall_lua_amount(lua, 2, "seconds")));
    return 1;
}

static int save(lua_State *lua)
{
    if (!lua_pushstring(lua, squall_world_save(squall_lua_self(lua)->world)))
        squall_lua_fail(lua, "out of memory");
    return 1;
}

static int restore(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return squall_lua_check(lua, world, squall_world_restore(world, squall_lua_text(lua, 2, "the save")));
}

static const luaL_Reg methods[] = {
    {"wait", wait},
    {"update", update},
    {"set_paused", set_paused},
    {"move_camera", move_camera},
    {"set_reduced_motion", set_reduced_motion},
    {"set_quality", set_quality},
    {"report_frame", report_frame},
    {"save", save},
    {"restore", restore},
    {0},
};

void squall_lua_add_worlds(lua_State *lua)
{
    squall_lua_add_names(lua);
    squall_lua_add_handles(lua);
    squall_lua_define(lua, "world", methods);
    lua_pushcfunction(lua, collect);
    lua_setfield(lua, -2, "__gc");
    lua_getfield(lua, -1, "__index");
    luaL_setfuncs(lua, squall_lua_weather_methods, 0);
    luaL_setfuncs(lua, squall_lua_query_methods, 0);
    luaL_setfuncs(lua, squall_lua_handle_methods, 0);
    luaL_setfuncs(lua, squall_lua_picture_methods, 0);
    lua_pop(lua, 2);

    lua_newtable(lua);
    lua_pushcfunction(lua, load);
    lua_setfield(lua, -2, "load");
    squall_lua_set_text(lua, "version", SQUALL_VERSION);
    lua_setglobal(lua, "squall");
}
