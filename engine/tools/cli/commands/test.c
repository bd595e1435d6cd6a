/* squall test: finds Lua files, and hands each to the script library's runner. */
#include "base/files.h"
#include "platform/writing.h"
#include "tools/cli/test_report.h"
#include "tools/common/session.h"
#include "tools/walks/folders.h"

#include <string.h>

typedef struct settings {
    const char *junit, *filter;
    double timeout;
    bool update;
} settings;

static const squall_option options[] = {
    SQUALL_OPTION(settings, filter, TEXT, "--filter", "TEXT",
                  "Run only the tests whose names hold this text."),
    SQUALL_OPTION(settings, junit, TEXT, "--junit", "FILE", "Also write the results as JUnit XML."),
    SQUALL_OPTION(settings, update, SWITCH, "--update", NULL,
                  "Store each picture that is new or has changed."),
    SQUALL_OPTION(settings, timeout, NUMBER, "--timeout", "S",
                  "Seconds of processor time for each test (60).", .min = 0.01, .max = 1e6),
    {0},
};

static void run_file(void *user, const char *path, int cause)
{
    const squall_test_run *run = user;
    if (!cause) {
        squall_test_file(run, path);
        return;
    }
    squall_failure failure = {0};
    squall_format(failure.message, sizeof failure.message, "%s: %s", path, strerror(cause));
    run->report(run->user, &(squall_test_result){.path = path, .failure = &failure});
}

static int run_tests(const squall_call *call)
{
    const settings *given = call->settings;
    if (given->junit &&
        (strcmp(given->junit, "-") == 0 || squall_file_kind_suits(SQUALL_FILE_SCRIPT, given->junit)))
        return squall_usage_error(call->command, "--junit needs a file for its XML, not %s", given->junit);
    squall_error error;
    if (given->junit && squall_output_check(&squall_junit_output, given->junit, &error))
        return squall_report(&error);
    squall_world_desc usual = squall_call_world_desc(call, NULL);
    /* A test's own paths start from its folder. */
    char found[SQUALL_PATH_BYTES];
    char weather[SQUALL_PATH_BYTES];
    if (usual.weather && *squall_path_extension(usual.weather) && squall_disk_locate(usual.weather, found) &&
        squall_path_resolve(found, weather))
        usual.weather = weather;
    squall_offscreen offscreen = {.host = call->host, .quality = usual.quality};
    squall_test_report report;
    squall_test_run run = {
        .services = squall_offscreen_services(&offscreen),
        .filter = given->filter,
        .seed = call->shared.seed,
        .usual = &usual,
        .time_limit = given->timeout,
        .update_pictures = given->update,
        .report = squall_test_report_add,
        .user = &report,
    };
    squall_test_report_begin(&report, call->host);
    for (size_t i = 0; i < call->argument_count; i++)
        squall_walk_files(call->arguments[i], SQUALL_FILE_SCRIPT, INT_MAX, run_file, &run);
    squall_offscreen_close(&offscreen);

    if (squall_test_report_end(&report, given->junit, &error) != SQUALL_OK)
        return squall_report(&error);
    if (report.count == 0 && given->filter)
        squall_say("error: no test was found with \"%s\" in its name", given->filter);
    else if (report.count == 0)
        squall_say(
            "error: no test was found; write one as test(\"name\", function() ... end) in a .lua file");
    return report.count && !report.failed ? SQUALL_EXIT_OK : SQUALL_EXIT_BAD_INPUT;
}

const squall_command squall_command_test = {
    .name = "test",
    .order = 50,
    .summary = "run Lua tests",
    .arguments = "PATH...",
    .min_arguments = 1,
    .max_arguments = SQUALL_ANY_NUMBER,
    .description =
        "Runs the tests in Lua files, and in the .lua files under folders, each in a fresh state. The\n"
        "results go to stdout as TAP. The exit status is 1 when a test fails or none is found. It needs\n"
        "no display, and only tests that take pictures need OpenGL. The shared flags apply to each\n"
        "squall.load that does not say otherwise.",
    .examples = "squall new test sparks.lua && squall test sparks.lua\n"
                "squall test tests --filter porch --seed 7\n"
                "squall test tests --junit results.xml",
    .options = options,
    .defaults = &(const settings){.timeout = 60},
    .settings_size = sizeof(settings),
    .shared_flags = SQUALL_FLAGS_ALL &
                    ~(SQUALL_FLAG_CAMERA | SQUALL_FLAG_SIZE | SQUALL_FLAG_RENDER_SCALE | SQUALL_FLAG_SCRIPT),
    .run = run_tests,
};
