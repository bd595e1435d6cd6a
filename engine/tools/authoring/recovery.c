/* A copy is the document's text, under one comment that tells which version of the file it grew from.
 * If pictures are edited, a zero follows, and then each one's heading and samples. */
#include "tools/authoring/recovery.h"

#include "base/assert.h"
#include "base/random.h"
#include "image/heightmap.h"
#include "platform/program.h"
#include "platform/writing.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* For one file: those of viewers that run at once, and those that the user has put off. */
enum { MOST_COPIES = 32 };
enum { HEADER_BYTES = 64 };

typedef struct picture_heading {
    char name[SQUALL_PATH_BYTES]; /* From the document's folder. */
    uint64_t stored;
    int64_t width, height, channels;
} picture_heading;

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

/* The size of its samples in bytes; 0 if it is damaged. */
static size_t check_heading(const picture_heading *heading)
{
    bool sound = memchr(heading->name, 0, sizeof heading->name) && heading->width > 0 &&
                 heading->height > 0 && heading->width <= SQUALL_MAX_HEIGHTMAP_SIDE &&
                 heading->height <= SQUALL_MAX_HEIGHTMAP_SIDE &&
                 (heading->channels == SQUALL_HEIGHT_CHANNELS || heading->channels == SQUALL_PAINT_CHANNELS);
    return sound ? (size_t)(heading->width * heading->height * heading->channels) * sizeof(uint16_t) : 0;
}

static squall_status restore_picture(squall_document *document, const picture_heading *heading,
                                     const unsigned char *samples, squall_error *error)
{
    char folder[SQUALL_PATH_BYTES], path[SQUALL_PATH_BYTES];
    squall_path_folder(folder, document->path);
    if (!squall_path_join(path, folder, heading->name))
        return squall_fail(error, SQUALL_BAD_VALUE, "the path of %s is too long", heading->name);
    squall_canvas canvas;
    squall_status status = squall_canvas_make(&canvas, document->inner, (int)heading->width,
                                              (int)heading->height, (int)heading->channels, error);
    for (size_t i = 0; !status && i < squall_canvas_level_count(&canvas); i++) {
        uint16_t sample = 0;
        memcpy(&sample, samples + i * sizeof sample, sizeof sample);
        canvas.levels[i] = (float)sample / squall_picture_white(canvas.channels);
    }
    canvas.changed = squall_canvas_whole(&canvas);
    if (!status)
        status = squall_pictures_put(&document->pictures, path, &canvas, error);
    if (!status)
        squall_pictures_find(&document->pictures, path)->stored = heading->stored;
    squall_canvas_free(&canvas);
    return status;
}

/* They join the step that the text has made, or take it back. */
static squall_status restore_pictures(const squall_recovery *recovery, squall_document *document,
                                      squall_bytes copy, squall_error *error)
{
    squall_status status = SQUALL_OK;
    for (size_t at = strlen((const char *)copy.data) + 1; !status && at < copy.size;) {
        picture_heading heading = {0};
        if (copy.size - at >= sizeof heading)
            memcpy(&heading, copy.data + at, sizeof heading);
        size_t size = check_heading(&heading);
        at += sizeof heading;
        status = !size || size > copy.size - at
                     ? squall_fail(error, SQUALL_BAD_VALUE, "%s is damaged", recovery->path)
                     : restore_picture(document, &heading, copy.data + at, error);
        at += size;
    }
    if (status)
        squall_document_retract(document);
    return status;
}

static void write_pictures(FILE *stream, const squall_document *document)
{
    char folder[SQUALL_PATH_BYTES];
    squall_path_folder(folder, document->path);
    if (squall_pictures_edit_hash(&document->pictures))
        fputc(0, stream);
    for (const squall_edited_picture *picture = document->pictures.first; picture; picture = picture->next) {
        if (!squall_picture_is_edited(picture))
            continue;
        picture_heading heading = {"", picture->stored, picture->width, picture->height, picture->channels};
        const char *name = picture->path + strlen(folder);
        squall_format(heading.name, sizeof heading.name, "%s", name + (*name == '/'));
        fwrite(&heading, sizeof heading, 1, stream);
        fwrite(picture->samples, 1, check_heading(&heading), stream);
    }
}

squall_status squall_recovery_restore(squall_recovery *recovery, squall_document *document,
                                      squall_error *error)
{
    char header[HEADER_BYTES];
    size_t length = write_header(header, document);
    squall_bytes bytes;
    if (squall_file_read(document->inner, recovery->path, SQUALL_MAX_PICTURE_BYTES, &bytes, error))
        return error->status;
    const char *copy = (const char *)bytes.data;
    squall_status status =
        strlen(copy) < length || copy[length - 1] != '\n'
            ? squall_fail(error, SQUALL_BAD_VALUE, "%s is damaged", recovery->path)
            : squall_document_replace(document, copy + length, memcmp(copy, header, length) != 0, error);
    if (!status)
        status = restore_pictures(recovery, document, bytes, error);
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
    uint64_t edit_hash = hash_of(text) + squall_pictures_edit_hash(&document->pictures);
    if (recovery->lock && recovery->edit_hash == edit_hash)
        return SQUALL_OK;

    char header[HEADER_BYTES];
    write_header(header, document);
    squall_draft_file draft = {0};
    if ((recovery->lock || choose_name(recovery->path, document)) &&
        squall_draft_file_open(&draft, recovery->path)) {
        fprintf(draft.stream, "%s%s", header, text);
        write_pictures(draft.stream, document);
    }
    if (!draft.stream || !squall_draft_file_commit(&draft, recovery->path, true))
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot keep a recovery copy as %s: %s", recovery->path,
                           squall_write_failure());
    if (recovery->lock)
        fclose(recovery->lock);
    recovery->lock = squall_file_lock(recovery->path);
    recovery->edit_hash = edit_hash;
    return SQUALL_OK;
}
