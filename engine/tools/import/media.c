#include "tools/import/media.h"

#include "audio/recording.h"
#include "base/cursor.h"

#include <stb_image_write.h>
#include <string.h>

/* Writes `typed` with forward slashes, and without spaces around its steps or steps that lead up. */
static void tidy_steps(const char *typed, char tidy[SQUALL_PATH_BYTES])
{
    size_t used = 0;
    tidy[0] = '\0';
    while (*typed && used < SQUALL_PATH_BYTES) {
        typed += strspn(typed, "/\\ ");
        size_t whole = strcspn(typed, "/\\");
        size_t length = whole;
        while (length && (typed[length - 1] == ' ' || typed[length - 1] == '.'))
            length--;
        if (length)
            used += squall_format(tidy + used, SQUALL_PATH_BYTES - used, "%s%.*s", used ? "/" : "",
                                  (int)length, typed);
        typed += whole;
    }
}

static bool find_exactly(squall_job *job, const char *folder, const char *subfolder, const char *name,
                         squall_found_media *found)
{
    char within[SQUALL_PATH_BYTES];
    char path[SQUALL_PATH_BYTES];
    if (!squall_path_join(within, subfolder, name) || !squall_path_join(path, folder, within) ||
        job->host.file_size(job->host.user, path) < 0)
        return false;
    *found = (squall_found_media){squall_job_text(job, "%s", path), squall_job_text(job, "media/%s", within)};
    return true;
}

bool squall_media_find(squall_job *job, const char *folder, const char *subfolder, const char *typed,
                       squall_found_media *found)
{
    char tidy[SQUALL_PATH_BYTES];
    tidy_steps(typed, tidy);
    /* Spaces that look stray may be on the disk too. */
    bool stays_inside = !strstr(typed, "..") && !strchr("/\\", typed[0]);
    if (stays_inside && find_exactly(job, folder, subfolder, typed, found))
        return true;
    for (const char *rest = tidy; *rest; rest += strspn(rest, "/")) {
        if (find_exactly(job, folder, subfolder, rest, found) || find_exactly(job, folder, "", rest, found))
            return true;
        rest += strcspn(rest, "/");
    }
    return false;
}

const char *squall_media_copy_sound(squall_job *job, squall_found_media sound)
{
    unsigned char start[4];
    squall_cursor signature = {.at = start, .left = sizeof start};
    bool is_signed = job->host.read_file(job->host.user, sound.path, start, sizeof start) &&
                     (squall_cursor_match(&signature, "OggS") || squall_cursor_match(&signature, "RIFF"));
    if (is_signed || squall_media_sound_seconds(job, sound.path) > 0)
        return squall_job_add_copy(job, SQUALL_FILE_SOUND, sound.name, sound.path);
    squall_job_leave_out(job, SQUALL_FILE_SOUND, sound.path,
                         "only Ogg Vorbis, WAV, FLAC and MP3 sounds can be played");
    return NULL;
}

float squall_media_sound_seconds(squall_job *job, const char *path)
{
    squall_recording sound;
    if (squall_recording_load(&job->host, path, &sound, NULL) != SQUALL_OK)
        return 0;
    squall_free(&job->host, sound.samples);
    return (float)sound.frames / (float)sound.rate;
}

bool squall_media_load_picture(squall_job *job, const char *path, squall_picture *picture)
{
    squall_error error;
    if (squall_picture_load(&job->host, path, picture, &error) == SQUALL_OK)
        return true;
    squall_job_leave_out_for(job, SQUALL_FILE_TEXTURE, path, &error);
    return false;
}

const char *squall_media_copy_picture(squall_job *job, squall_found_media picture)
{
    const char *copy = squall_job_find(job, picture.name);
    squall_picture decoded;
    if (copy || !squall_media_load_picture(job, picture.path, &decoded))
        return copy;
    squall_free(&job->host, decoded.pixels);
    return squall_job_add_copy(job, SQUALL_FILE_TEXTURE, picture.name, picture.path);
}

static void keep_bytes(void *buffer, void *bytes, int size)
{
    squall_buffer_add_bytes(buffer, bytes, (size_t)size);
}

const char *squall_media_add_png(squall_job *job, const char *name, int width, int height, int channels,
                                 const uint8_t *pixels)
{
    squall_buffer file = {.host = &job->host};
    if (!stbi_write_png_to_func(keep_bytes, &file, width, height, channels, pixels, width * channels))
        file.failed = true;
    return squall_job_add_buffer(job, SQUALL_FILE_TEXTURE, name, &file);
}
