/* `squall new`: a commented file to start from. */
#include "content/library.h"
#include "tools/authoring/saving.h"
#include "tools/common/command.h"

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

/* A test is about the emitter of its own name, if one lies beside it. */
static void aim_test(const squall_host *host, const char *path, const char *starter, squall_buffer *text)
{
    static const char usual[] = "\"sparks\"";
    char folder[SQUALL_PATH_BYTES], stem[SQUALL_PATH_BYTES], found[SQUALL_PATH_BYTES];
    squall_path_folder(folder, path);
    squall_path_stem(stem, sizeof stem, path);
    squall_host nearby = *host;
    nearby.search_path_count = 0;
    squall_library library;
    squall_library_init(&library, host);
    const char *place = strstr(starter, usual);
    if (place && squall_file_find(&nearby, SQUALL_FILE_EMITTER, folder, stem, found) &&
        squall_library_kind_of(&library, found) == SQUALL_FILE_EMITTER) {
        squall_buffer_add_bytes(text, starter, (size_t)(place - starter));
        squall_buffer_add_quoted(text, stem);
        starter = place + strlen(usual);
    }
    squall_buffer_add(text, starter);
    squall_library_free(&library);
}

static int run(const squall_call *call)
{
    const squall_shipped_file *starter = find_starter(call->arguments[0]);
    if (!starter)
        return squall_usage_error(call->command,
                                  "it makes a zone, weather, emitter, climate, prefab or test, not \"%s\"",
                                  call->arguments[0]);
    const char *typed = call->arguments[1];
    const char *extension = *squall_path_extension(typed) ? "" : strrchr(starter->path, '.');
    char path[SQUALL_PATH_BYTES];
    if (!*squall_path_name(typed) ||
        squall_format(path, sizeof path, "%s%s", typed, extension) >= sizeof path)
        return squall_usage_error(call->command, "\"%s\" cannot be the name of a file", typed);
    squall_buffer text = {.host = call->host};
    if (squall_same_name(call->arguments[0], "test"))
        aim_test(call->host, path, starter->text, &text);
    else
        squall_buffer_add(&text, starter->text);
    squall_error error;
    squall_status status =
        text.failed ? squall_fail_memory(&error) : squall_create_file(path, text.text, &error);
    squall_buffer_free(&text);
    if (status)
        return squall_report(&error);
    squall_say("wrote %s", path);
    return SQUALL_EXIT_OK;
}

const squall_command squall_command_new = {
    .name = "new",
    .order = 70,
    .summary = "write a commented starter that works",
    .arguments = "zone|weather|emitter|climate|prefab|test FILE",
    .min_arguments = 2,
    .max_arguments = 2,
    .description =
        "Writes a small file that works as it stands, with comments that say what to change. It never\n"
        "overwrites. A name with no extension gets .yaml, or for a test .lua. A test is about the\n"
        "emitter of the same name, if one lies beside it.",
    .examples = "squall new zone meadow.yaml && squall view meadow.yaml\n"
                "squall new emitter puff.yaml && squall new test puff.lua && squall test puff.lua",
    .run = run,
};
