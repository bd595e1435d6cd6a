#include "tools/authoring/saving.h"

#include "platform/writing.h"

#include <errno.h>
#include <string.h>

bool squall_document_is_read_only(const squall_document *document)
{
    char path[SQUALL_PATH_BYTES];
    char target[SQUALL_PATH_BYTES];
    squall_document_locate(document, path, target);
    squall_path_folder(path, target);
    return squall_path_is_read_only(target) || squall_path_is_read_only(path);
}

static squall_status write_file(const char *path, const squall_buffer *bytes, squall_error *error)
{
    squall_draft_file draft;
    if (squall_draft_file_open(&draft, path))
        fwrite(bytes->text, 1, bytes->length, draft.stream);
    if (draft.stream && squall_draft_file_commit(&draft, path, true))
        return SQUALL_OK;
    return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, strerror(errno));
}

squall_status squall_document_save(squall_document *document, char path[SQUALL_PATH_BYTES], bool *outdated,
                                   squall_error *error)
{
    char target[SQUALL_PATH_BYTES];
    squall_document_locate(document, path, target);
    squall_buffer bytes = {.host = document->inner};
    squall_status status = squall_document_export(document, &bytes, error);
    /* The last look at the disk comes after the check, which takes a moment. */
    *outdated = !status && squall_document_is_outdated(document);
    if (!status && !*outdated)
        status = write_file(target, &bytes, error);
    if (!status && !*outdated)
        squall_document_mark_saved(document, &bytes);
    squall_buffer_free(&bytes);
    return status;
}

void squall_document_name_copy(const squall_document *document, char copy[SQUALL_PATH_BYTES])
{
    squall_path_folder(copy, document->path);
    const char *path = squall_path_is_read_only(copy) ? squall_path_name(document->path) : document->path;
    const char *extension = squall_path_extension(path);
    int stem = (int)(strlen(path) - strlen(extension) - (*extension != '\0'));
    squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited.yaml", stem, path);
    for (int number = 2; squall_file_stat(copy).type != SQUALL_IS_MISSING; number++)
        squall_format(copy, SQUALL_PATH_BYTES, "%.*s-edited-%d.yaml", stem, path, number);
}

squall_status squall_document_save_copy(squall_document *document, char copy[SQUALL_PATH_BYTES],
                                        squall_error *error)
{
    char folder[SQUALL_PATH_BYTES];
    squall_document_name_copy(document, copy);
    squall_path_folder(folder, copy);
    squall_buffer bytes = {.host = document->inner};
    squall_status status = squall_document_export_copy(document, folder, &bytes, error);
    if (!status)
        status = write_file(copy, &bytes, error);
    squall_buffer_free(&bytes);
    return status;
}
