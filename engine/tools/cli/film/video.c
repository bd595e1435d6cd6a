/* ffmpeg is started without a shell and is handed open files, never names. So no name can be taken
 * for a flag or a protocol, and an encoder that outlives an interrupted run leaves nothing behind. */
#include "tools/cli/film/video.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 48, MAX_LINE_BYTES = 512 };

/* Players want even sides, and take unmarked colours for BT.709. */
#define FOR_PLAYERS \
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "

static const struct squall_video_format {
    const char *extension, *container, *encoding;
    bool silent;
} formats[] = {
    {"mp4", "mp4", FOR_PLAYERS "-crf 18", false},
    {"mov", "mov", FOR_PLAYERS "-crf 18", false},
    {"mkv", "matroska", FOR_PLAYERS "-crf 18", false},
    {"webm", "webm", FOR_PLAYERS "-crf 28 -b:v 0", false},
    {"gif", "gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse", true},
};

const struct squall_video_format *squall_video_format(const char *path)
{
    for (size_t i = 0; i < SQUALL_COUNT(formats); i++)
        if (squall_same_name(squall_path_extension(path), formats[i].extension))
            return &formats[i];
    return NULL;
}

/* `inputs` holds words of our own, apart by spaces. The files become its stdin and stdout. */
static squall_status start_ffmpeg(squall_video *video, const char *inputs, int input, FILE *output,
                                  squall_error *error)
{
    /* Without -xerror it claims success when the end of a file does not fit on the disk. */
    char line[MAX_LINE_BYTES];
    squall_format(line, sizeof line, "ffmpeg -nostdin -xerror -loglevel error -y %s -f %s file:/dev/stdout",
                  inputs, video->format->container);
    char *words[MAX_WORDS] = {0};
    char *rest = line;
    for (size_t count = 0; rest && count + 1 < MAX_WORDS; count++)
        words[count] = strsep(&rest, " ");

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->complaints), STDERR_FILENO);
    int failure = posix_spawnp(&video->encoder, "ffmpeg", &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (!failure)
        return SQUALL_OK;
    video->encoder = 0;
    return squall_fail(error, SQUALL_UNAVAILABLE,
                       "video needs ffmpeg, which %s; numbered frames such as -o frame_####.png do not",
                       failure == ENOENT ? "is not on PATH" : "cannot be started");
}

static squall_status await_ffmpeg(squall_video *video, squall_error *error)
{
    if (video->pipe)
        fclose(video->pipe);
    video->pipe = NULL;
    int outcome = -1;
    waitpid(video->encoder, &outcome, 0);
    video->encoder = 0;
    if (outcome == 0)
        return SQUALL_OK;
    char cause[MAX_LINE_BYTES];
    rewind(video->complaints);
    const char *said = fgets(cause, sizeof cause, video->complaints) ? cause : "it gave no reason";
    return squall_fail(error, SQUALL_UNAVAILABLE, "ffmpeg could not write %s: %.*s", video->file.path,
                       (int)strcspn(said, "\n"), said);
}

squall_status squall_video_open(squall_video *video, const char *path, squall_size size, double fps,
                                bool with_sound, squall_error *error)
{
    *video = (squall_video){.format = squall_video_format(path),
                            .frame_bytes = (size_t)size.width * (size_t)size.height * 3};
    if (squall_outfile_open(&video->file, path, error))
        return error->status;
    int ends[2];
    bool ready =
        !with_sound || video->format->silent || ((video->sound = tmpfile()) && (video->pictures = tmpfile()));
    video->complaints = ready ? tmpfile() : NULL;
    if (!video->complaints || pipe2(ends, O_CLOEXEC) != 0)
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot make a temporary file: %s", strerror(errno));

    /* An encoder that fails is reported, and must not end the program through its pipe. */
    signal(SIGPIPE, SIG_IGN);
    video->pipe = fdopen(ends[1], "wb");
    char inputs[MAX_LINE_BYTES];
    squall_format(inputs, sizeof inputs, "-f rawvideo -pix_fmt rgb24 -s %dx%d -framerate %.9g -i pipe:0 %s",
                  size.width, size.height, fps, video->format->encoding);
    squall_status status =
        video->pipe
            ? start_ffmpeg(video, inputs, ends[0], video->sound ? video->pictures : video->file.stream, error)
            : squall_fail_memory(error);
    close(ends[0]);
    return status;
}

squall_status squall_video_add(squall_video *video, const unsigned char *pixels, squall_error *error)
{
    if (fwrite(pixels, 1, video->frame_bytes, video->pipe) == video->frame_bytes)
        return SQUALL_OK;
    if (await_ffmpeg(video, error))
        return error->status;
    return squall_fail(error, SQUALL_UNAVAILABLE, "ffmpeg stopped before %s was complete", video->file.path);
}

static squall_status add_sound(squall_video *video, squall_error *error)
{
    if (fflush(video->sound) != 0 || ferror(video->sound))
        return squall_fail(error, SQUALL_UNAVAILABLE, "cannot write a temporary file: %s", strerror(errno));
    char inputs[MAX_LINE_BYTES];
    squall_format(inputs, sizeof inputs, "-i file:/dev/stdin -i file:/dev/fd/%d -c:v copy",
                  fileno(video->sound));
    if (start_ffmpeg(video, inputs, fileno(video->pictures), video->file.stream, error))
        return error->status;
    return await_ffmpeg(video, error);
}

squall_status squall_video_finish(squall_video *video, squall_error *error)
{
    if (await_ffmpeg(video, error) || (video->sound && add_sound(video, error)))
        return error->status;
    return squall_outfile_commit(&video->file, error);
}

void squall_video_close(squall_video *video)
{
    if (video->encoder) {
        kill(video->encoder, SIGKILL);
        await_ffmpeg(video, NULL);
    }
    FILE *streams[] = {video->pipe, video->sound, video->pictures, video->complaints};
    for (size_t i = 0; i < SQUALL_COUNT(streams); i++)
        if (streams[i])
            fclose(streams[i]);
    squall_outfile_discard(&video->file);
}
