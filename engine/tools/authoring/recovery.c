/* A copy is the document's text, under one comment that tells which version of the file it grew from. */
#include "tools/authoring/recovery.h"

#include "base/assert.h"
#include "base/random.h"
#include "platform/program.h"
#include "platform/writing.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* For one file: those of viewers that run at once, and those that the user has put off. */
enum { MOST_COPIES = 32 };
enum { HEADER_BYTES = 64 };

static uint64_t hash_of(const char *text)
{
    return squall_hash_bytes(0, text, strlen(text));
}

static size_t write_header(char header[HEADER_BYTES], const squall_document *document)
{
    return squall_format(header, HEADER_BYTES, "# Unsaved edits to version %016" PRIx64 "\n",
                         squall_hash_bytes(0, document->stored.text, document->stored.length));
}

static bool name_copy(char path[SQUALL_PATH_BYTES], const squall_document *document, int number)
{
    char folder[SQUALL_PATH_BYTES];
    char file[SQUALL_PATH_BYTES];
    char stem[HEADER_BYTES];
    squall_document_locate(document, path, file);
    squall_path_stem(stem, sizeof stem, file);
    return squall_state_folder(folder) &&
           squall_format(path, SQUALL_PATH_BYTES, "%s/%s-%016" PRIx64 "-%d.yaml", folder, stem, hash_of(file),
                         number) < SQUALL_PATH_BYTES;
}

static void make_folders_for(const char *path)
{
    char folder[SQUALL_PATH_BYTES];
    squall_path_folder(folder, path);
    if (strlen(folder) < strlen(path) && squall_file_stat(folder).type == SQUALL_IS_MISSING) {
        make_folders_for(folder);
        squall_folder_make(folder);
    }
}

void squall_recovery_leave(squall_recovery *recovery)
{
    if (recovery->lock)
        fclose(recovery->lock);
    *recovery = (squall_recovery){0};
}

void squall_recovery_remove(squall_recovery *recovery)
{
    if (recovery->lock)
        squall_file_remove(recovery->path);
    squall_recovery_leave(recovery);
}

bool squall_recovery_find(squall_recovery *recovery, const squall_document *document)
{
    SQUALL_ASSERT(!recovery->lock);
    for (int number = 1; number <= MOST_COPIES && !recovery->lock; number++)
        if (name_copy(recovery->path, document, number))
            recovery->lock = squall_file_lock(recovery->path);
    recovery->offered = recovery->lock;
    return recovery->offered;
}

squall_status squall_recovery_restore(squall_recovery *recovery, squall_document *document,
                                      squall_error *error)
{
    char header[HEADER_BYTES];
    size_t length = write_header(header, document);
    squall_bytes bytes;
    if (squall_file_read(document->inner, recovery->path, SQUALL_MAX_TEXT_FILE_BYTES + length, &bytes, error))
        return error->status;
    const char *copy = (const char *)bytes.data;
    squall_status status =
        bytes.size < length || copy[length - 1] != '\n'
            ? squall_fail(error, SQUALL_BAD_VALUE, "%s is damaged", recovery->path)
            : squall_document_replace(document, copy + length, memcmp(copy, header, length) != 0, error);
    squall_free(document->inner, bytes.data);
    recovery->offered = status != SQUALL_OK;
    return status;
}

static bool choose_name(char path[SQUALL_PATH_BYTES], const squall_document *document)
{
    for (int number = 1; number <= MOST_COPIES && name_copy(path, document, number); number++)
        if (squall_file_stat(path).type == SQUALL_IS_MISSING) {
            make_folders_for(path);
            return true;
        }
    errno = *path ? EEXIST : ENOENT;
    return false;
}

squall_status squall_recovery_update(squall_recovery *recovery, const squall_document *document,
                                     squall_error *error)
{
    const char *text = squall_document_text(document);
    if (!squall_document_is_edited(document)) {
        if (!recovery->offered)
            squall_recovery_remove(recovery);
        return SQUALL_OK;
    }
    if (recovery->offered)
        squall_recovery_leave(recovery);
    if (recovery->lock && recovery->text_hash == hash_of(text))
        return SQUALL_OK;

    char header[HEADER_BYTES];
    write_header(header, document);
    squall_draft_file draft = {0};
    if ((recovery->lock || choose_name(recovery->path, document)) &&
        squall_draft_file_open(&draft, recovery->path))
        fprintf(draft.stream, "%s%s", header, text);
    if (!draft.stream || !squall_draft_file_commit(&draft, recovery->path, true))
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot keep a recovery copy as %s: %s", recovery->path,
                           strerror(errno));
    if (recovery->lock)
        fclose(recovery->lock);
    recovery->lock = squall_file_lock(recovery->path);
    recovery->text_hash = hash_of(text);
    return SQUALL_OK;
}
