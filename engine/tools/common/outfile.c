#include "tools/common/outfile.h"

#include "base/assert.h"
#include "base/text.h"
#include "image/exr.h"
#include "image/half.h"
#include "tools/common/host.h"

#include <errno.h>
#include <stb_image_write.h>
#include <string.h>

const squall_output_kind squall_png_output = {"PNG picture", "png", "\x89PNG\r\n"};
const squall_output_kind squall_hdr_output = {"Radiance picture", "hdr", "#?RADIANCE"};
const squall_output_kind squall_exr_output = {"OpenEXR picture", "exr", "v/1\1"};
const squall_output_kind squall_wav_output = {"WAV sound", "wav", "WAVEfmt "};

const squall_output_kind *squall_picture_output(const char *path)
{
    const char *extension = squall_path_extension(path);
    return squall_same_name(extension, squall_hdr_output.extension)   ? &squall_hdr_output
           : squall_same_name(extension, squall_exr_output.extension) ? &squall_exr_output
                                                                      : &squall_png_output;
}

bool squall_output_name_suits(const squall_output_kind *kind, const char *path)
{
    return !*squall_path_extension(path) || squall_same_name(squall_path_extension(path), kind->extension);
}

static bool is_of_kind(const squall_output_kind *kind, const char *path)
{
    char real[SQUALL_PATH_BYTES];
    if (kind->extension && squall_path_resolve(path, real) &&
        squall_same_name(squall_path_extension(real), kind->extension))
        return true;
    FILE *file = kind->signature ? squall_file_open(path, "r") : NULL;
    if (!file)
        return false;
    char start[256];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return squall_find_text(start, size, kind->signature);
}

squall_status squall_output_check(const squall_output_kind *kind, const char *path, squall_error *error)
{
    squall_file_info old = squall_file_stat(path);
    if (old.type != SQUALL_IS_FILE || strcmp(path, "-") == 0)
        return SQUALL_OK;
    if (squall_is_input(path))
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "%s is read by this run, so it is left as it is; write to another file", path);
    if (old.size && !is_of_kind(kind, path))
        return squall_fail(error, SQUALL_BAD_VALUE,
                           "%s is no %s, so it is left as it is; write to another file", path, kind->name);
    return SQUALL_OK;
}

static squall_status cannot_write(const char *path, squall_error *error)
{
    const char *cause = errno == ENOENT ? "its folder does not exist" : squall_write_failure();
    return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write %s: %s", path, cause);
}

static FILE *open_stream(squall_outfile *file, const char *path)
{
    if (strcmp(path, "-") == 0)
        return stdout;
    squall_file_info old = squall_file_stat(path);
    if (old.type == SQUALL_IS_MISSING && errno != ENOENT)
        return NULL;
    if (old.type != SQUALL_IS_MISSING && old.type != SQUALL_IS_FILE)
        return squall_file_open(path, "w");
    /* Replacing a file keeps any link that leads to it. */
    if (old.type == SQUALL_IS_FILE &&
        (squall_path_is_read_only(path) || !squall_path_resolve(path, file->path)))
        return NULL;
    return squall_draft_file_open(&file->draft, file->path) ? file->draft.stream : NULL;
}

squall_status squall_outfile_open(squall_outfile *file, const squall_output_kind *kind, const char *path,
                                  squall_error *error)
{
    *file = (squall_outfile){.kind = kind};
    if (squall_output_check(kind, path, error))
        return SQUALL_BAD_VALUE;
    squall_format(file->path, sizeof file->path, "%s", path);
    file->stream = open_stream(file, path);
    return file->stream ? SQUALL_OK : cannot_write(path, error);
}

squall_status squall_outfile_commit(squall_outfile *file, squall_error *error)
{
    SQUALL_ASSERT(file->stream);
    if (squall_output_check(file->kind, file->path, error)) {
        squall_outfile_discard(file);
        return SQUALL_BAD_VALUE;
    }
    bool whole = !ferror(file->stream) && fflush(file->stream) == 0;
    if (whole && file->draft.stream) {
        file->stream = NULL;
        whole = squall_draft_file_commit(&file->draft, file->path, true);
        if (whole)
            squall_note_output(file->path);
    }
    squall_status status = whole ? SQUALL_OK : cannot_write(file->path, error);
    squall_outfile_discard(file);
    return status;
}

void squall_outfile_discard(squall_outfile *file)
{
    if (file->draft.stream)
        squall_draft_file_discard(&file->draft);
    else if (file->stream == stdout)
        clearerr(stdout); /* A failure has been reported. */
    else if (file->stream)
        fclose(file->stream);
    file->stream = NULL;
}

static void add_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

squall_status squall_outfile_add_png(squall_outfile *file, squall_size size, const unsigned char *pixels,
                                     squall_error *error)
{
    if (!stbi_write_png_to_func(add_bytes, file->stream, size.width, size.height, 3, pixels, 0))
        return squall_fail_memory(error);
    return SQUALL_OK;
}

squall_status squall_outfile_add_light(squall_outfile *file, squall_size size, float *pixels,
                                       squall_error *error)
{
    for (size_t i = 0; i < 3 * (size_t)size.width * (size_t)size.height; i++)
        pixels[i] = fminf(fmaxf(pixels[i], 0), SQUALL_GREATEST_HALF);
    if (file->kind == &squall_hdr_output)
        return stbi_write_hdr_to_func(add_bytes, file->stream, size.width, size.height, 3, pixels)
                   ? SQUALL_OK
                   : squall_fail_memory(error);
    squall_bytes encoded;
    squall_status status =
        squall_exr_encode(squall_program_host(), size.width, size.height, pixels, &encoded, error);
    if (!status)
        fwrite(encoded.data, 1, encoded.size, file->stream);
    squall_free(squall_program_host(), encoded.data);
    return status;
}

squall_status squall_write_png(const char *path, squall_size size, const unsigned char *pixels,
                               squall_error *error)
{
    squall_outfile file;
    bool failed = squall_outfile_open(&file, &squall_png_output, path, error) ||
                  squall_outfile_add_png(&file, size, pixels, error) || squall_outfile_commit(&file, error);
    squall_outfile_discard(&file);
    return failed ? error->status : SQUALL_OK;
}
