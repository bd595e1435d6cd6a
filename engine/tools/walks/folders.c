#include "tools/walks/folders.h"

#include "base/text.h"
#include "platform/program.h"

#include <errno.h>
#include <string.h>

typedef struct walk {
    squall_file_kind kind;
    squall_file_visitor *visit;
    void *user;
    int depth;
    const char *folder;
    squall_file_id id;
    const struct walk *outer;
} walk;

static void visit_entry(void *user, const char *name);

static void enter(walk *inner)
{
    /* A link may lead back to a folder that holds it. */
    for (const walk *outer = inner->outer; outer; outer = outer->outer)
        if (memcmp(&outer->id, &inner->id, sizeof inner->id) == 0)
            return;
    if (!squall_folder_list(inner->folder, visit_entry, inner))
        inner->visit(inner->user, inner->folder, errno);
}

static void visit_entry(void *user, const char *name)
{
    const walk *in = user;
    char path[SQUALL_PATH_BYTES];
    if (name[0] == '.')
        return;
    squall_format(path, sizeof path, "%s%s%s", in->folder, *squall_path_name(in->folder) ? "/" : "", name);
    squall_file_info info = squall_file_stat(path);
    if (info.type == SQUALL_IS_FOLDER && in->depth > 0)
        enter(&(walk){in->kind, in->visit, in->user, in->depth - 1, path, info.id, in});
    else if (info.type != SQUALL_IS_FOLDER && squall_file_kind_suits(in->kind, name))
        in->visit(in->user, path, info.type == SQUALL_IS_MISSING ? errno : 0);
}

void squall_walk_files(const char *path, squall_file_kind kind, int depth, squall_file_visitor *visit,
                       void *user)
{
    squall_file_info info = squall_file_stat(*path ? path : ".");
    if (info.type == SQUALL_IS_FOLDER)
        enter(&(walk){kind, visit, user, depth, path, info.id, NULL});
    else
        visit(user, path, info.type == SQUALL_IS_MISSING ? errno : 0);
}

bool squall_path_from_program(char path[SQUALL_PATH_BYTES], const char *name)
{
    char program[SQUALL_PATH_BYTES] = "", folder[SQUALL_PATH_BYTES];
    bool known = squall_path_root(name) || squall_program_path(program);
    squall_path_folder(folder, program);
    return squall_path_join(path, folder, name) && known;
}
