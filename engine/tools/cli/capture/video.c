/* ffmpeg is started without a shell and is handed open files, never names. So no name can be taken
 * for a flag or a protocol, and an encoder that outlives an interrupted run leaves nothing behind. */
#include "tools/cli/capture/video.h"

#include "base/assert.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

enum { MAX_WORDS = 48, MAX_LINE_BYTES = 512, MAX_ENCODERS = 4 };

#define RAW_FRAMES "-f rawvideo -pix_fmt rgb24 -s %dx%d -framerate %.9g -i pipe:0 "
/* Players want even sides, and take unmarked colours for BT.709. */
#define FOR_PLAYERS \
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "

#define X264 "libx264 -crf 18"
#define OPENH264 "libopenh264 -b:v 20M"
#define VP9 "libvpx-vp9 -crf 28 -b:v 0"
#define AV1 "libsvtav1 -crf 28"

/* Builds of ffmpeg differ in their encoders, and one left to choose may pick a codec that no browser plays.
 */
static const struct squall_video_format {
    squall_output_kind kind;
    const char *container;
    const char *encoders[MAX_ENCODERS]; /* The best first. A GIF has none. */
} formats[] = {
    {{"MP4 video", "mp4", NULL}, "mp4", {X264, OPENH264, VP9, AV1}},
    {{"QuickTime video", "mov", NULL}, "mov", {X264, OPENH264}},
    {{"Matroska video", "mkv", NULL}, "matroska", {X264, OPENH264, VP9, AV1}},
    {{"WebM video", "webm", NULL}, "webm", {VP9, AV1, "libvpx -crf 10 -b:v 20M"}},
    {{"GIF", "gif", NULL}, "gif", {NULL}},
};

const struct squall_video_format *squall_video_format(const char *path)
{
    for (size_t i = 0; i < SQUALL_COUNT(formats); i++)
        if (squall_same_name(squall_path_extension(path), formats[i].kind.extension))
            return &formats[i];
    return NULL;
}

static squall_status open_temporary(squall_temporary_file *file, squall_error *error)
{
    squall_temporary_file_close(file);
    *file = squall_temporary_file_open();
    return file->stream
               ? SQUALL_OK
               : squall_fail(error, SQUALL_UNAVAILABLE, "cannot make a temporary file: %s", strerror(errno));
}

/* The format makes words of our own, apart by spaces. */
SQUALL_PRINTF(5)
static squall_status start_ffmpeg(squall_video *video, FILE *output, const char *container,
                                  squall_error *error, const char *format, ...)
{
    char options[MAX_LINE_BYTES];
    SQUALL_FORMAT_ARGUMENTS(options, format);
    /* Without -xerror it claims success when the end of a file does not fit on the disk. */
    char line[MAX_LINE_BYTES];
    squall_format(line, sizeof line, "ffmpeg -nostdin -xerror -loglevel error -y %s -f %s file:%s", options,
                  container, squall_stdout_path);
    char *words[MAX_WORDS] = {strtok(line, " ")};
    for (size_t i = 1; words[i - 1]; i++) {
        SQUALL_ASSERT(i < MAX_WORDS);
        words[i] = strtok(NULL, " ");
    }
    if (open_temporary(&video->complaints, error))
        return SQUALL_UNAVAILABLE;
    if (squall_process_start(&video->ffmpeg, words, output, video->complaints.stream))
        return SQUALL_OK;
    return squall_fail(error, SQUALL_UNAVAILABLE,
                       "video needs ffmpeg, which %s; numbered frames such as -o frame_####.png do not",
                       errno == ENOENT ? "is not on PATH" : "cannot be started");
}

static squall_status await_ffmpeg(squall_video *video, squall_error *error)
{
    if (squall_process_wait(&video->ffmpeg))
        return SQUALL_OK;
    char cause[MAX_LINE_BYTES];
    rewind(video->complaints.stream);
    const char *said = fgets(cause, sizeof cause, video->complaints.stream) ? cause : "it gave no reason";
    return squall_fail(error, SQUALL_UNAVAILABLE, "ffmpeg could not write %s: %.*s", video->file.path,
                       (int)strcspn(said, "\r\n"), said);
}

/* Each is tried on a small frame, since an encoder may be listed and yet lack its library. */
static squall_status choose_encoder(squall_video *video, const char **encoder, squall_error *error)
{
    enum { SIDE = 64 };
    static const unsigned char black[SIDE * SIDE * 3];
    const struct squall_video_format *format = video->format;
    char names[MAX_LINE_BYTES] = "";
    squall_error reason;
    for (size_t i = 0; i < MAX_ENCODERS && (*encoder = format->encoders[i]); i++) {
        if (open_temporary(&video->pictures, error) ||
            start_ffmpeg(video, video->pictures.stream, format->container, error,
                         RAW_FRAMES FOR_PLAYERS "-c:v %s", SIDE, SIDE, 1.0, *encoder))
            return SQUALL_UNAVAILABLE;
        fwrite(black, 1, sizeof black, video->ffmpeg.input);
        if (!await_ffmpeg(video, i ? NULL : &reason))
            return SQUALL_OK;
        squall_format(names + strlen(names), sizeof names - strlen(names), "%s%.*s", i ? ", " : "",
                      (int)strcspn(*encoder, " "), *encoder);
    }
    return squall_fail(error, SQUALL_UNAVAILABLE, "%s; for a .%s that browsers can play it needs one of %s",
                       reason.message, format->kind.extension, names);
}

squall_status squall_video_open(squall_video *video, const char *path, squall_size size, double fps,
                                bool with_sound, squall_error *error)
{
    *video = (squall_video){.format = squall_video_format(path),
                            .frame_bytes = (size_t)size.width * (size_t)size.height * 3};
    bool is_gif = !video->format->encoders[0];
    const char *encoder = NULL;
    if (squall_outfile_open(&video->file, &video->format->kind, path, error) ||
        (!is_gif && choose_encoder(video, &encoder, error)) || open_temporary(&video->pictures, error) ||
        (is_gif ? open_temporary(&video->palette, error)
                : with_sound && open_temporary(&video->sound, error)))
        return error->status;
    /* A GIF's palette depends on all its frames, so they wait in a file, without loss, and not in memory. */
    if (is_gif)
        return start_ffmpeg(video, video->pictures.stream, "nut", error, RAW_FRAMES "-c:v ffv1", size.width,
                            size.height, fps);
    return start_ffmpeg(video, with_sound ? video->pictures.stream : video->file.stream,
                        video->format->container, error, RAW_FRAMES FOR_PLAYERS "-c:v %s", size.width,
                        size.height, fps, encoder);
}

squall_status squall_video_add(squall_video *video, const unsigned char *pixels, squall_error *error)
{
    if (fwrite(pixels, 1, video->frame_bytes, video->ffmpeg.input) == video->frame_bytes)
        return SQUALL_OK;
    if (await_ffmpeg(video, error))
        return error->status;
    return squall_fail(error, SQUALL_UNAVAILABLE, "ffmpeg stopped before %s was complete", video->file.path);
}

/* Writes the file from the pictures and one more input. */
static squall_status combine(squall_video *video, const squall_temporary_file *other, const char *options,
                             squall_error *error)
{
    if (fflush(other->stream) != 0 || ferror(other->stream))
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write a temporary file: %s", strerror(errno));
    if (start_ffmpeg(video, video->file.stream, video->format->container, error, "-i file:%s -i file:%s %s",
                     video->pictures.path, other->path, options))
        return error->status;
    return await_ffmpeg(video, error);
}

static squall_status reduce_to_palette(squall_video *video, squall_error *error)
{
    if (start_ffmpeg(video, video->palette.stream, "nut", error, "-i file:%s -vf palettegen -c:v ffv1",
                     video->pictures.path) ||
        await_ffmpeg(video, error))
        return error->status;
    return combine(video, &video->palette, "-lavfi paletteuse", error);
}

squall_status squall_video_finish(squall_video *video, squall_error *error)
{
    if (await_ffmpeg(video, error) || (video->palette.stream && reduce_to_palette(video, error)) ||
        (video->sound.stream && combine(video, &video->sound, "-c:v copy", error)))
        return error->status;
    return squall_outfile_commit(&video->file, error);
}

void squall_video_close(squall_video *video)
{
    squall_process_kill(&video->ffmpeg);
    squall_temporary_file *files[] = {&video->sound, &video->pictures, &video->palette, &video->complaints};
    for (size_t i = 0; i < SQUALL_COUNT(files); i++)
        squall_temporary_file_close(files[i]);
    squall_outfile_discard(&video->file);
}
