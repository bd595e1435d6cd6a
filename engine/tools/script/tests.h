/* Runs the tests in a Lua file. Each gets a fresh Lua state, in which the file is run again from the
 * top, so that no test can change another. */
#pragma once

#include "tools/script/failure.h"
#include "tools/script/script.h"

typedef struct squall_test_result {
    const char *path;
    const char *name;              /* NULL when the file failed before any test could run. */
    const squall_failure *failure; /* NULL unless it failed. */
    const char *skipped;           /* The reason; NULL unless it was skipped. */
    int64_t seed;                  /* Of the last world that it loaded. */
} squall_test_result;

typedef struct squall_test_run {
    squall_script_services services;
    const char *filter;             /* Only tests whose names hold this, in any letter case. NULL for all. */
    int64_t seed;                   /* Negative leaves each zone its own. */
    const squall_world_desc *usual; /* What squall.load starts from. NULL for the defaults. */
    double time_limit;              /* Seconds of processor time for each test. */
    bool update_pictures;
    /* Told of each test as it ends. The result lasts only for the call. */
    void (*report)(void *user, const squall_test_result *result);
    void *user;
} squall_test_run;

void squall_test_file(const squall_test_run *run, const char *path);
