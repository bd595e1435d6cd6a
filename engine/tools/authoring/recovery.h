/* A copy of a document's unsaved edits, among the user's state files, for when the program crashes. Each is
 * locked while its program runs, so one that is not locked has been left behind. */
#pragma once

#include "tools/authoring/document.h"

/* Zeros while there is no copy. */
typedef struct squall_recovery {
    char path[SQUALL_PATH_BYTES];
    FILE *lock;
    uint64_t edit_hash;
    bool offered; /* It was left behind, and the user has yet to say what becomes of it. */
} squall_recovery;

/* Looks for a copy of this file's edits that was left behind. */
bool squall_recovery_find(squall_recovery *recovery, const squall_document *document);
/* Makes the copy that was found an unsaved edit. If the file has changed since, the document is outdated. */
squall_status squall_recovery_restore(squall_recovery *recovery, squall_document *document,
                                      squall_error *error);

/* Writes the copy if the edits have changed, and removes it if there are none. */
squall_status squall_recovery_update(squall_recovery *recovery, const squall_document *document,
                                     squall_error *error);
void squall_recovery_remove(squall_recovery *recovery);
/* Lets go of the copy, which stays to be found again. */
void squall_recovery_leave(squall_recovery *recovery);
