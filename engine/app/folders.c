#include "app/folders.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool has_one_of(const char *name, const char *const *extensions)
{
    while (*extensions && !squall_same_name(squall_path_extension(name), *extensions))
        extensions++;
    return *extensions != NULL;
}

void squall_visit_files(const char *path, const char *const *extensions, squall_file_visitor *visit,
                        void *user)
{
    FTS *walk = fts_open((char *const[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) {
        visit(user, path, errno);
        return;
    }
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        bool named = entry->fts_level == FTS_ROOTLEVEL;
        if (!named && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR)
            visit(user, entry->fts_path, entry->fts_errno);
        else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC &&
                 (named || has_one_of(entry->fts_name, extensions)))
            visit(user, entry->fts_path, 0);
    }
    fts_close(walk);
}
