#include "tools/script/failure.h"

#include "base/text.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TRACED_CALLS = 12 };

/* Lua shortens a long path in its messages to "...the/end/of/it". */
static bool names_file(const char *written, size_t length, const char *path)
{
    size_t dots = strncmp(written, "...", 3) == 0 ? 3 : 0;
    size_t whole = strlen(path);
    size_t tail = length - dots;
    return (dots ? tail <= whole : tail == whole) && memcmp(written + dots, path + whole - tail, tail) == 0;
}

/* Moves a leading "path:line: " from the message to the failure's place. */
static void take_place(squall_failure *failure, const char *path)
{
    char *message = failure->message;
    for (char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
        char *end = NULL;
        long line = strtol(colon + 1, &end, 10);
        if (line > 0 && strncmp(end, ": ", 2) == 0 && names_file(message, (size_t)(colon - message), path)) {
            squall_format(failure->file, sizeof failure->file, "%s", path);
            failure->line = (int)line;
            memmove(message, end + 2, strlen(end + 2) + 1);
            return;
        }
    }
}

/* Walks the table, because looking a key up would first allocate it. */
static void copy_field(lua_State *thread, const char *key, char *text, size_t size)
{
    lua_pushnil(thread);
    for (; lua_next(thread, -2); lua_pop(thread, 1))
        if (lua_type(thread, -2) == LUA_TSTRING && lua_type(thread, -1) == LUA_TSTRING &&
            strcmp(lua_tostring(thread, -2), key) == 0)
            squall_format(text, size, "%s", lua_tostring(thread, -1));
}

static void read_message(squall_failure *failure, lua_State *thread)
{
    char *message = failure->message;
    squall_format(message, sizeof failure->message, "a %s value was raised as an error",
                  luaL_typename(thread, -1));
    if (lua_type(thread, -1) == LUA_TSTRING) {
        squall_format(message, sizeof failure->message, "%s", lua_tostring(thread, -1));
    } else if (lua_istable(thread, -1) && lua_checkstack(thread, 2)) {
        copy_field(thread, "message", message, sizeof failure->message);
        copy_field(thread, "expected", failure->expected, sizeof failure->expected);
        copy_field(thread, "actual", failure->actual, sizeof failure->actual);
        static const char *const keys[] = {"expected_picture", "actual_picture", "difference_picture"};
        for (size_t i = 0; i < SQUALL_COUNT(keys); i++)
            copy_field(thread, keys[i], failure->pictures[i], sizeof failure->pictures[i]);
    }
}

/* Lua says only that a name is nil. For these we know why. */
static void add_advice(squall_failure *failure)
{
    static const char *const advice[][2] = {
        {"(global 'test')", "a file of tests is run by `squall test`"},
        {"(global 'world')", "a test opens its own, with `local world = squall.load(...)`"},
        {"(global 'os')", "scripts have no os; world:state().t is the time"},
        {"(global 'io')", "scripts have no io; print writes to stderr"},
        {"(global 'wait')", "write world:wait(seconds)"},
    };
    size_t used = strlen(failure->message);
    for (size_t i = 0; i < SQUALL_COUNT(advice); i++)
        if (strstr(failure->message, "a nil value") && strstr(failure->message, advice[i][0]))
            squall_format(failure->message + used, sizeof failure->message - used, ": %s", advice[i][1]);
}

static void trace_call(squall_failure *failure, const lua_Debug *call)
{
    size_t used = strlen(failure->traceback);
    char *end = failure->traceback + used;
    size_t room = sizeof failure->traceback - used;
    const char *path = call->source + 1;
    if (call->name)
        squall_format(end, room, "%s:%d: in %s\n", path, call->currentline, call->name);
    else if (call->linedefined)
        squall_format(end, room, "%s:%d: in the function from line %d\n", path, call->currentline,
                      call->linedefined);
    else
        squall_format(end, room, "%s:%d: at the top level\n", path, call->currentline);
}

void squall_failure_read(squall_failure *failure, lua_State *thread, const char *path)
{
    *failure = (squall_failure){0};
    squall_format(failure->file, sizeof failure->file, "%s", path);
    read_message(failure, thread);
    take_place(failure, path);
    add_advice(failure);

    lua_Debug call;
    for (int level = 0, traced = 0; traced < MAX_TRACED_CALLS && lua_getstack(thread, level, &call);
         level++) {
        lua_getinfo(thread, "Sln", &call);
        if (call.source[0] != '@')
            continue;
        if (!failure->line) {
            squall_format(failure->file, sizeof failure->file, "%s", call.source + 1);
            failure->line = call.currentline;
            take_place(failure, call.source + 1);
        }
        trace_call(failure, &call);
        traced++;
    }
}

squall_status squall_failure_report(const squall_failure *failure, squall_error *error)
{
    if (!error)
        return SQUALL_BAD_FILE;
    if (failure->line)
        squall_error_set(error, SQUALL_BAD_FILE, "%s:%d: %s", failure->file, failure->line, failure->message);
    else
        squall_error_set(error, SQUALL_BAD_FILE, "%s", failure->message);
    for (const char *call = failure->traceback, *end = NULL; (end = strchr(call, '\n')); call = end + 1)
        squall_error_set(error, SQUALL_BAD_FILE, "%s\n    %.*s", error->message, (int)(end - call), call);
    return SQUALL_BAD_FILE;
}
