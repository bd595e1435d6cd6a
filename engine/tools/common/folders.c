#include "tools/common/folders.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

void squall_walk_mode_files(const char *path, squall_file_kind kind, squall_file_visitor *visit, void *user)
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
                 (named || squall_file_kind_suits(kind, entry->fts_name)))
            visit(user, entry->fts_path, 0);
    }
    fts_close(walk);
}
