/* Neither format's stated length can be trusted: a cut Ogg file decodes short with no error, real ones
 * decode to more or less than they claim, and a WAV file that was written to a pipe claims gigabytes.
 * So both readers take what is really there. */
#include "audio/recording.h"

#include "base/cursor.h"
#include "base/maths.h"

#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { MAX_CHANNELS = 8, MIN_RATE = 1000, MAX_RATE = 384000 };

typedef struct decoder {
    const squall_host *host;
    const char *path;
    squall_cursor bytes;
    squall_recording *recording;
    size_t capacity; /* In samples. */
    squall_error *error;
} decoder;

static squall_status refuse(const decoder *from, const char *cause)
{
    return squall_fail(from->error, SQUALL_BAD_FILE, "%s: %s", from->path, cause);
}

static squall_status set_format(decoder *from, long channels, long rate)
{
    if (channels < 1 || channels > MAX_CHANNELS || rate < MIN_RATE || rate > MAX_RATE)
        return squall_fail(from->error, SQUALL_BAD_FILE, "%s: %ld channels at %ld Hz cannot be played",
                           from->path, channels, rate);
    from->recording->channels = (int)channels;
    from->recording->rate = (int)rate;
    return SQUALL_OK;
}

/* Lengthens the recording, and points `added` at the new part. */
static squall_status add_frames(decoder *from, size_t frames, int16_t **added)
{
    squall_recording *recording = from->recording;
    size_t used = recording->frames * (size_t)recording->channels;
    size_t needed = used + frames * (size_t)recording->channels;
    if (needed > SQUALL_MAX_SOUND_SAMPLES)
        return squall_fail(from->error, SQUALL_TOO_BIG, "%s: the sound is over the limit of %d samples",
                           from->path, SQUALL_MAX_SOUND_SAMPLES);
    if (!squall_reserve(from->host, &recording->samples, &from->capacity, needed, sizeof(int16_t)))
        return squall_fail_memory(from->error);
    *added = recording->samples + used;
    recording->frames += frames;
    return SQUALL_OK;
}

/* ---- Ogg Vorbis ---- */

static size_t read_ogg_bytes(void *bytes, size_t size, size_t count, void *user)
{
    decoder *from = user;
    size_t available = from->bytes.left / size;
    count = count < available ? count : available;
    memcpy(bytes, squall_cursor_take(&from->bytes, count * size).at, count * size);
    return count;
}

static squall_status decode_ogg_packets(decoder *from, OggVorbis_File *file)
{
    squall_recording *recording = from->recording;
    for (;;) {
        char block[8192];
        long size = ov_read(file, block, sizeof block, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, 2, true, NULL);
        if (size == OV_HOLE) {
            recording->cut = true;
            continue;
        }
        if (size <= 0) {
            recording->cut |= size < 0 || !ogg_stream_eos(&file->os);
            return SQUALL_OK;
        }
        const vorbis_info *format = ov_info(file, -1);
        if (format->channels != recording->channels || format->rate != recording->rate)
            return refuse(from, "the sound changes its rate or its channels midway");
        int16_t *added = NULL;
        squall_status status = add_frames(from, (size_t)size / 2 / (size_t)recording->channels, &added);
        if (status != SQUALL_OK)
            return status;
        memcpy(added, block, (size_t)size);
    }
}

static squall_status decode_ogg(decoder *from)
{
    OggVorbis_File file;
    if (ov_open_callbacks(from, &file, NULL, 0, (ov_callbacks){.read_func = read_ogg_bytes}) != 0)
        return refuse(from, "this Ogg file is damaged, or is not Vorbis");
    squall_status status = set_format(from, ov_info(&file, -1)->channels, ov_info(&file, -1)->rate);
    if (status == SQUALL_OK)
        status = decode_ogg_packets(from, &file);
    ov_clear(&file);
    return status;
}

/* ---- WAV ---- */

enum { WAV_INTEGERS = 1, WAV_FLOATS = 3, WAV_EXTENSIBLE = 0xfffe };
enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, FORMAT_BYTES = 16, EXTENSION_BYTES = 24 };

static int16_t wav_sample(squall_cursor *data, size_t width, bool floats)
{
    if (floats)
        return (int16_t)(squall_clamp(squall_cursor_f32(data), -1, 1) * INT16_MAX);
    if (width == 1)
        return (int16_t)((squall_cursor_u8(data) - 128) * 256);
    return (int16_t)(squall_cursor_number(data, width) >> 8 * (width - 2));
}

static squall_status decode_wav_data(decoder *from, squall_cursor format, squall_cursor data)
{
    int coding = squall_cursor_u16(&format);
    int channels = squall_cursor_u16(&format);
    long rate = squall_cursor_u32(&format);
    squall_cursor_take(&format, 6); /* bytes to a second, and to a frame */
    size_t width = ((size_t)squall_cursor_u16(&format) + 7) / 8;
    if (coding == WAV_EXTENSIBLE && format.left >= EXTENSION_BYTES) {
        squall_cursor_take(&format, 8); /* its size, the bits in use, and the speakers */
        coding = squall_cursor_u16(&format);
    }
    if (!(coding == WAV_INTEGERS && width >= 1 && width <= 4) && !(coding == WAV_FLOATS && width == 4))
        return refuse(from, "this kind of WAV file cannot be read; save it as 16-bit PCM or as Ogg Vorbis");
    squall_status status = set_format(from, channels, rate);
    if (status != SQUALL_OK)
        return status;

    size_t frames = data.left / width / (size_t)channels;
    int16_t *added = NULL;
    status = frames ? add_frames(from, frames, &added) : SQUALL_OK;
    for (size_t i = 0; added && i < frames * (size_t)channels; i++)
        added[i] = wav_sample(&data, width, coding == WAV_FLOATS);
    return status;
}

static squall_status decode_wav(decoder *from)
{
    squall_cursor *file = &from->bytes;
    squall_cursor format = {0};
    squall_cursor_take(file, RIFF_HEADER_BYTES);
    while (file->left >= CHUNK_HEADER_BYTES) {
        squall_cursor name = squall_cursor_take(file, 4);
        size_t claimed = squall_cursor_u32(file);
        squall_cursor chunk = squall_cursor_take(file, claimed < file->left ? claimed : file->left);
        if (format.left && squall_cursor_match(&name, "data")) {
            from->recording->cut = chunk.left < claimed && claimed <= SQUALL_MAX_SOUND_FILE_BYTES;
            return decode_wav_data(from, format, chunk);
        }
        if (squall_cursor_match(&name, "fmt ") && chunk.left >= FORMAT_BYTES)
            format = chunk;
        squall_cursor_take(file, chunk.left % 2);
    }
    return refuse(from, "this WAV file is damaged");
}

/* ---- Either ---- */

static squall_status decode(decoder *from)
{
    squall_cursor start = from->bytes;
    if (start.left >= RIFF_HEADER_BYTES && squall_cursor_match(&start, "OggS"))
        return decode_ogg(from);
    if (start.left >= RIFF_HEADER_BYTES && squall_cursor_match(&start, "RIFF"))
        return decode_wav(from);
    return refuse(from, "this is neither Ogg Vorbis nor WAV");
}

squall_status squall_recording_load(const squall_host *host, const char *path, squall_recording *recording,
                                    squall_error *error)
{
    *recording = (squall_recording){0};
    squall_bytes file;
    squall_status status = squall_file_read(host, path, SQUALL_MAX_SOUND_FILE_BYTES, &file, error);
    if (status != SQUALL_OK)
        return status;
    decoder from = {host, path, {.at = file.data, .left = file.size}, recording, 0, error};
    status = decode(&from);
    if (status == SQUALL_OK && recording->frames == 0)
        status = refuse(&from, "there is no sound in the file");
    squall_free(host, file.data);
    if (status != SQUALL_OK) {
        squall_free(host, recording->samples);
        *recording = (squall_recording){0};
    }
    return status;
}

void squall_recording_downmix(squall_recording *recording)
{
    const int16_t *next = recording->samples;
    for (size_t frame = 0; frame < recording->frames; frame++) {
        int sum = 0;
        for (int channel = 0; channel < recording->channels; channel++)
            sum += *next++;
        recording->samples[frame] = (int16_t)(sum / recording->channels);
    }
    recording->channels = 1;
}
