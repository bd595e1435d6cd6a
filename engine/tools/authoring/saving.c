#include "tools/authoring/saving.h"

#include "platform/writing.h"
#include "tools/authoring/png.h"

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

static squall_status fail_to_write(const char *path, squall_error *error)
{
    return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, squall_write_failure());
}

/* Discard the draft afterward, whatever becomes of it. */
static squall_status write_draft(squall_draft_file *draft, const char *path, const squall_buffer *bytes,
                                 squall_error *error)
{
    *draft = (squall_draft_file){0};
    if (bytes->failed)
        return squall_fail_memory(error);
    errno = EISDIR;
    bool written = squall_file_stat(path).type != SQUALL_IS_FOLDER && squall_draft_file_open(draft, path) &&
                   fwrite(bytes->text, 1, bytes->length, draft->stream) == bytes->length &&
                   fflush(draft->stream) == 0;
    return written ? SQUALL_OK : fail_to_write(path, error);
}

/* Writes this picture and those after it. Each waits as a draft until the last is whole, so a full disk
 * changes none. */
static squall_status write_pictures(const squall_host *host, squall_edited_picture *picture,
                                    squall_error *error)
{
    while (picture && !squall_picture_is_edited(picture))
        picture = picture->next;
    if (!picture)
        return SQUALL_OK;
    char path[SQUALL_PATH_BYTES], target[SQUALL_PATH_BYTES];
    memcpy(path, *picture->copy ? picture->copy : picture->path, sizeof path);
    squall_disk_respell(path, sizeof path);
    if (!squall_path_resolve(path, target))
        memcpy(target, path, sizeof path);
    squall_buffer bytes = {.host = host};
    squall_png_encode(picture->samples, picture->width, picture->height, picture->channels, true, &bytes);
    squall_draft_file draft;
    squall_status status = write_draft(&draft, target, &bytes, error);
    if (!status)
        status = write_pictures(host, picture->next, error);
    if (!status && !squall_draft_file_commit(&draft, target, true))
        status = fail_to_write(path, error);
    if (!status && !*picture->copy)
        squall_picture_mark_saved(picture, &bytes);
    squall_draft_file_discard(&draft);
    squall_buffer_free(&bytes);
    return status;
}

/* The text takes its place last, so that it never names a picture that is not there. */
static squall_status write_files(squall_document *document, const char *path, const squall_buffer *bytes,
                                 squall_error *error)
{
    squall_draft_file draft;
    squall_status status = write_draft(&draft, path, bytes, error);
    if (!status)
        status = write_pictures(document->inner, document->pictures.first, error);
    if (!status && !squall_draft_file_commit(&draft, path, true))
        status = fail_to_write(path, error);
    squall_draft_file_discard(&draft);
    return status;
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
        status = write_files(document, target, &bytes, error);
    if (!status && !*outdated)
        squall_document_mark_saved(document, &bytes);
    squall_buffer_free(&bytes);
    return status;
}

squall_status squall_name_new_file(const char *folder, const char *name, char path[SQUALL_PATH_BYTES],
                                   squall_error *error)
{
    char file[SQUALL_PATH_BYTES];
    squall_format(file, sizeof file, "%s%s", name,
                  squall_file_kind_suits(SQUALL_FILE_ZONE, name) ? "" : ".yaml");
    if (!*name || *name == '.' || strpbrk(name, "/\\:*?\"<>|") || !squall_path_join(path, folder, file))
        return squall_fail(error, SQUALL_BAD_VALUE, "\"%s\" cannot be the name of a file", name);
    return SQUALL_OK;
}

squall_status squall_create_file(const char *path, const char *text, squall_error *error)
{
    FILE *file = squall_file_open(path, "wx");
    if (!file && errno == EEXIST)
        return squall_fail(error, SQUALL_BAD_VALUE, "%s exists already, and is left as it is", path);
    if (!file)
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot make %s: %s", path, squall_write_failure());
    bool written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written)
        return SQUALL_OK;
    squall_error_set(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, squall_write_failure());
    squall_file_remove(path);
    return SQUALL_UNAVAILABLE;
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
    for (squall_edited_picture *picture = document->pictures.first; picture; picture = picture->next) {
        char name[SQUALL_PATH_BYTES] = "";
        if (squall_picture_is_edited(picture))
            squall_pictures_name(&document->pictures, copy, picture->channels, name);
        memcpy(picture->copy, name, sizeof name);
    }
    squall_buffer bytes = {.host = document->inner};
    squall_status status = squall_document_export_copy(document, folder, &bytes, error);
    if (!status)
        status = write_files(document, copy, &bytes, error);
    for (squall_edited_picture *picture = document->pictures.first; picture; picture = picture->next)
        *picture->copy = '\0';
    squall_buffer_free(&bytes);
    return status;
}
