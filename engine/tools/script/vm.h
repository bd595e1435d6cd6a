/* One Lua state, with its allow-list and its limits. The limits stop a script that runs away by
 * mistake; they are no defence against a hostile one. */
#pragma once

#include "base/text.h"
#include "content/library.h"
#include "tools/script/failure.h"
#include "tools/script/script.h"

#include <lauxlib.h>

enum {
    SQUALL_MAX_SCRIPT_INSTRUCTIONS = 100000000, /* between one wait and the next */
    SQUALL_MAX_SCRIPT_MEGABYTES = 256,
    SQUALL_MAX_SCRIPT_WORLDS = 16,
};

typedef struct squall_vm {
    /* Set these, and zero the rest. */
    squall_script_services services;
    const char *path;
    int64_t seed;                   /* Negative leaves each zone its own. */
    const squall_world_desc *usual; /* What squall.load starts from. NULL for the defaults. */
    double time_limit;              /* Seconds of processor time for each run. */
    bool update_pictures;           /* Store a picture that differs, in place of failing. */

    char folder[SQUALL_PATH_BYTES];
    lua_State *lua;
    lua_State *script_thread; /* The coroutine of a script that drives a host's world. */
    lua_State *call_thread;   /* The coroutine of everything that runs straight through. */
    double wait;              /* The seconds for which the script last yielded. */
    size_t bytes;
    int64_t instructions;
    double deadline;          /* In processor time. */
    double earliest_deadline; /* On the wall clock, which is quicker to read. */
    char passed_limit[128];   /* Once set, the script cannot go on. */
    int world_count;
    bool surveyed;       /* The files within its reach have been searched for names. */
    int64_t latest_seed; /* Of the latest world that it loaded, or else of math.random. */

    /* Lua's errors jump straight out of C functions, so what those borrow is kept and freed here. */
    squall_arena scratch;
    squall_library library;
    squall_buffer text;
    squall_failure failure;
} squall_vm;

extern const squall_shipped_file squall_script_preludes[];

/* The registry's key for a function that fails if any `expect` has had no check. */
#define SQUALL_UNCHECKED_KEY "unchecked"

/* Each returns false when the script fails; `failure` says why, and only closing is left to do. */
bool squall_vm_open(squall_vm *vm);
/* Calls `job` with `data` as its one, light argument. */
bool squall_vm_run(squall_vm *vm, lua_CFunction job, void *data);
/* Runs the script until it yields or ends. */
bool squall_vm_resume(squall_vm *vm);

void squall_vm_close(squall_vm *vm);

/* ---- For C functions that Lua has called; these raise Lua errors ---- */

static inline squall_vm *squall_vm_of(lua_State *lua)
{
    return *(squall_vm **)lua_getextraspace(lua);
}

/* Pushes a file as a function. */
void squall_vm_compile(lua_State *lua, const char *path);

/* For a call that may take long, since the count of instructions does not see into one. */
void squall_vm_check_time(lua_State *lua);
/* A wait is progress: it starts the count of instructions again, but not the time. */
void squall_vm_waited(lua_State *lua);

/* Raises a message at the script's line. */
_Noreturn void squall_lua_fail(lua_State *lua, const char *format, ...) SQUALL_PRINTF(2);

/* Each adds its part to a new state. */
void squall_lua_add_sandbox(lua_State *lua);
void squall_lua_add_worlds(lua_State *lua);
/* Also pushes the function that compares a picture with a stored one, for the prelude. */
void squall_lua_add_pictures(lua_State *lua);
