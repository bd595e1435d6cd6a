#include "forge.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GROUP(name) extern const forge_maker forge_##name##_makers[];
GROUPS
#undef GROUP

#define GROUP(name) {#name, forge_##name##_makers},
static const struct group {
    const char *name;
    const forge_maker *makers;
} groups[] = {GROUPS{0}};

void forge_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("forge: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *forge_alloc(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        forge_fail("out of memory");
    return memory;
}

/* Makes the group or the file with this name; NULL makes everything. */
static void make(const char *name)
{
    bool found = false;
    for (const struct group *group = groups; group->name; group++) {
        for (const forge_maker *maker = group->makers; maker->name; maker++) {
            if (name && strcmp(name, group->name) != 0 && strcmp(name, maker->name) != 0)
                continue;
            fprintf(stderr, "%s: %s\n", group->name, maker->name);
            maker->make();
            found = true;
        }
    }
    if (name && !found)
        forge_fail("nothing is called %s", name);
}

int main(int count, char **arguments)
{
    if (count < 2)
        forge_fail("usage: squall_forge ASSETS_FOLDER [GROUP or NAME]...");
    if (chdir(arguments[1]) != 0)
        forge_fail("cannot enter %s", arguments[1]);
    if (count == 2)
        make(NULL);
    for (int i = 2; i < count; i++)
        make(arguments[i]);
    return 0;
}
