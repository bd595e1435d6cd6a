/* `squall list`: the names that a file or a flag can use. */
#include "content/library.h"
#include "tools/common/catalogue.h"
#include "tools/common/command.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 100 };

/* Descriptions get a line each; media, which have nothing to say, flow across the page. */
static void print_kind(squall_library *library, squall_file_kind kind)
{
    squall_catalogue list = {.arena.host = library->arena.host};
    squall_catalogue_fill(&list, kind, NULL);
    printf("%s:\n", squall_file_kind_folder(kind));
    int column = 0;
    for (size_t i = 0; i < list.count; i++) {
        const char *name = list.entries[i].name;
        if (kind <= SQUALL_LAST_DESCRIPTION) {
            const squall_header *header = squall_library_load(library, kind, NULL, name);
            const char *about = !header ? "(has errors)" : header->description ? header->description : "";
            printf("  %-*s%s\n", *about ? 14 : 0, name, about);
            continue;
        }
        if (column + 2 + (int)strlen(name) > COLUMNS) {
            puts("");
            column = 0;
        }
        column += printf("  %s", name);
    }
    if (column)
        puts("");
    squall_catalogue_free(&list);
}

static bool is_called(squall_file_kind kind, const char *word)
{
    static const char *const singular[] = {"zone",   "weather", "emitter", "climate",
                                           "prefab", "texture", "sound",   "mesh"};
    return squall_same_name(word, singular[kind]) || squall_same_name(word, squall_file_kind_folder(kind));
}

static int run(const squall_call *call)
{
    const char *wanted = call->arguments[0];
    squall_library library;
    squall_library_init(&library, call->host);
    int printed = 0;
    for (squall_file_kind kind = 0; kind <= SQUALL_FILE_MESH; kind++) {
        if (wanted && !is_called(kind, wanted))
            continue;
        fputs(printed++ ? "\n" : "", stdout);
        print_kind(&library, kind);
    }
    squall_library_free(&library);
    return printed ? SQUALL_EXIT_OK
                   : squall_usage_error(call->command, "there is no kind of file called \"%s\"", wanted);
}

const squall_command squall_command_list = {
    .name = "list",
    .order = 100,
    .summary = "name the zones, weathers, emitters and media that ship",
    .arguments = "[zones|weather|emitters|climates|prefabs|textures|sounds|meshes]",
    .max_arguments = 1,
    .description =
        "Lists every name that a file or a flag can use as it stands: what ships, and what lies in the\n"
        "folders of SQUALL_PATH.",
    .examples = "squall list\nsquall list weather",
    .run = run,
};
