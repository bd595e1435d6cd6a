/* Neither format's stated length can be trusted: a cut Ogg file decodes short with no error, real ones
 * decode to more or less than they claim, and a WAV file that was written to a pipe claims gigabytes.
 * So both readers take what is really there. */
#include "audio/recording.h"

#include "base/maths.h"

#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { MAX_CHANNELS = 8, MIN_RATE = 1000, MAX_RATE = 384000 };

typedef struct decoder {
    const squall_host *host;
    const char *path;
    const unsigned char *next, *end;
    squall_recording *recording;
    size_t capacity; /* In samples. */
    squall_error *error;
} decoder;

static size_t bytes_left(const decoder *from)
{
    return (size_t)(from->end - from->next);
}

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
    size_t available = bytes_left(from) / size;
    count = count < available ? count : available;
    memcpy(bytes, from->next, count * size);
    from->next += count * size;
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
enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, FORMAT_BYTES = 16, EXTENSIBLE_FORMAT_BYTES = 40 };

static uint32_t little_endian(const unsigned char *bytes, size_t count)
{
    uint32_t value = 0;
    while (count--)
        value = value << 8 | bytes[count];
    return value;
}

static int16_t wav_sample(const unsigned char *bytes, size_t width, bool floats)
{
    if (floats) {
        uint32_t bits = little_endian(bytes, 4);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return (int16_t)(isnan(value) ? 0 : squall_clamp(value, -1, 1) * INT16_MAX);
    }
    return (int16_t)(width == 1 ? (bytes[0] - 128) * 256 : (int)little_endian(bytes + width - 2, 2));
}

static squall_status decode_wav_data(decoder *from, const unsigned char *format, size_t format_size,
                                     size_t size)
{
    uint32_t coding = little_endian(format, 2);
    if (coding == WAV_EXTENSIBLE && format_size >= EXTENSIBLE_FORMAT_BYTES)
        coding = little_endian(format + 24, 2);
    size_t width = (little_endian(format + 14, 2) + 7) / 8;
    if (!(coding == WAV_INTEGERS && width >= 1 && width <= 4) && !(coding == WAV_FLOATS && width == 4))
        return refuse(from, "this kind of WAV file cannot be read; save it as 16-bit PCM or as Ogg Vorbis");
    squall_status status = set_format(from, little_endian(format + 2, 2), little_endian(format + 4, 4));
    if (status != SQUALL_OK)
        return status;

    size_t channels = (size_t)from->recording->channels;
    size_t frames = size / width / channels;
    int16_t *added = NULL;
    status = frames ? add_frames(from, frames, &added) : SQUALL_OK;
    for (size_t i = 0; added && i < frames * channels; i++)
        added[i] = wav_sample(from->next + i * width, width, coding == WAV_FLOATS);
    return status;
}

static squall_status decode_wav(decoder *from)
{
    const unsigned char *format = NULL;
    size_t format_size = 0;
    from->next += RIFF_HEADER_BYTES;
    while (bytes_left(from) >= CHUNK_HEADER_BYTES) {
        const unsigned char *name = from->next;
        size_t claimed = little_endian(name + 4, 4);
        from->next += CHUNK_HEADER_BYTES;
        size_t size = claimed < bytes_left(from) ? claimed : bytes_left(from);
        if (memcmp(name, "fmt ", 4) == 0 && size >= FORMAT_BYTES) {
            format = from->next;
            format_size = size;
        } else if (memcmp(name, "data", 4) == 0 && format) {
            from->recording->cut = size < claimed && claimed <= SQUALL_MAX_SOUND_FILE_BYTES;
            return decode_wav_data(from, format, format_size, size);
        }
        from->next += size + (size % 2 && size < bytes_left(from));
    }
    return refuse(from, "this WAV file is damaged");
}

/* ---- Either ---- */

static squall_status decode(decoder *from)
{
    if (bytes_left(from) >= RIFF_HEADER_BYTES && memcmp(from->next, "OggS", 4) == 0)
        return decode_ogg(from);
    if (bytes_left(from) >= RIFF_HEADER_BYTES && memcmp(from->next, "RIFF", 4) == 0)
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
    decoder from = {host, path, file.data, file.data + file.size, recording, 0, error};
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
