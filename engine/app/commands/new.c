/* `squall new`: a commented file to start from. */
#include "app/command.h"
#include "content/library.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

extern const squall_shipped_file squall_starters[];

static const squall_shipped_file *find_starter(const char *kind)
{
    for (const squall_shipped_file *starter = squall_starters; starter->path; starter++) {
        char stem[32];
        squall_path_stem(stem, sizeof stem, starter->path);
        if (squall_same_name(stem, kind))
            return starter;
    }
    return NULL;
}

static squall_status create(const char *path, const char *text, squall_error *error)
{
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return squall_fail(error, SQUALL_BAD_VALUE, "%s exists already, and is left as it is", path);
    if (!file)
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot make %s: %s", path, strerror(errno));
    bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written)
        return SQUALL_OK;
    squall_error_set(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
    remove(path);
    return SQUALL_UNAVAILABLE;
}

static int run(const squall_call *call)
{
    const squall_shipped_file *starter = find_starter(call->arguments[0]);
    if (!starter)
        return squall_usage_error(call->command,
                                  "it makes a zone, weather, emitter, climate or test, not \"%s\"",
                                  call->arguments[0]);
    const char *typed = call->arguments[1];
    const char *extension = *squall_path_extension(typed) ? "" : strrchr(starter->path, '.');
    char path[SQUALL_PATH_BYTES];
    if (!*squall_path_name(typed) ||
        squall_format(path, sizeof path, "%s%s", typed, extension) >= sizeof path)
        return squall_usage_error(call->command, "\"%s\" cannot be the name of a file", typed);
    squall_error error;
    if (create(path, starter->text, &error))
        return squall_report(&error);
    squall_say("wrote %s", path);
    return SQUALL_EXIT_OK;
}

const squall_command squall_command_new = {
    .name = "new",
    .order = 70,
    .summary = "write a commented starter that works",
    .arguments = "zone|weather|emitter|climate|test FILE",
    .min_arguments = 2,
    .max_arguments = 2,
    .description =
        "Writes a small file that works as it stands, with comments that say what to change. It never\n"
        "overwrites. A name with no extension gets .yaml, or for a test .lua.",
    .examples = "squall new zone meadow.yaml && squall view meadow.yaml\n"
                "squall new emitter embers.yaml && squall emitter embers.yaml",
    .run = run,
};
