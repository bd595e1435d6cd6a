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

/* Speakers, in the order of the bits of a WAV file's channel mask. */
enum {
    FRONT_LEFT,
    FRONT_RIGHT,
    CENTER,
    LFE,
    BACK_LEFT,
    BACK_RIGHT,
    INNER_LEFT,
    INNER_RIGHT,
    BACK,
    SIDE_LEFT,
    SIDE_RIGHT
};

typedef struct decoder {
    const squall_host *host;
    const char *path;
    squall_cursor bytes;
    squall_recording *recording;
    size_t capacity; /* In samples. */
    squall_error *error;
    uint8_t speakers[MAX_CHANNELS]; /* That of each channel. */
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
    if (!SQUALL_RESERVE(from->host, recording->samples, from->capacity, needed))
        return squall_fail_memory(from->error);
    *added = recording->samples + used;
    recording->frames += frames;
    return SQUALL_OK;
}

/* ---- Ogg Vorbis ---- */

static size_t read_ogg_bytes(void *bytes, size_t size, size_t count, void *user)
{
    squall_cursor *link = user;
    count = count < link->left / size ? count : link->left / size;
    memcpy(bytes, squall_cursor_take(link, count * size).at, count * size);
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
        int16_t *added = NULL;
        squall_status status = add_frames(from, (size_t)size / 2 / (size_t)recording->channels, &added);
        if (status != SQUALL_OK)
            return status;
        memcpy(added, block, (size_t)size);
    }
}

/* A file may chain several streams end to end. libvorbis takes each joint for a hole, and misreads a stream
 * that has the serial number of the last, so each is opened alone. It starts with one or more first pages. */
static squall_cursor take_link(squall_cursor *file)
{
    static const char page_start[] = "OggS"; /* with its zero, which is the version */
    enum { FIRST_PAGE = 2 };
    bool begun = false;
    for (size_t at = 0; at + sizeof page_start < file->left; at++) {
        if (memcmp(file->at + at, page_start, sizeof page_start) != 0)
            continue;
        bool first = file->at[at + sizeof page_start] == FIRST_PAGE;
        if (first && begun)
            return squall_cursor_take(file, at);
        begun = !first;
    }
    return squall_cursor_take(file, file->left);
}

static squall_status decode_ogg(decoder *from)
{
    static const uint8_t speakers[MAX_CHANNELS + 1][MAX_CHANNELS] = {
        [3] = {FRONT_LEFT, CENTER, FRONT_RIGHT},
        [4] = {FRONT_LEFT, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT},
        [5] = {FRONT_LEFT, CENTER, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT},
        [6] = {FRONT_LEFT, CENTER, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT, LFE},
        [7] = {FRONT_LEFT, CENTER, FRONT_RIGHT, SIDE_LEFT, SIDE_RIGHT, BACK, LFE},
        [8] = {FRONT_LEFT, CENTER, FRONT_RIGHT, SIDE_LEFT, SIDE_RIGHT, BACK_LEFT, BACK_RIGHT, LFE},
    };
    squall_recording *recording = from->recording;
    squall_status status = SQUALL_OK;
    while (from->bytes.left && status == SQUALL_OK) {
        squall_cursor link = take_link(&from->bytes);
        OggVorbis_File file;
        if (ov_open_callbacks(&link, &file, NULL, 0, (ov_callbacks){.read_func = read_ogg_bytes}) != 0) {
            recording->cut = true;
            status =
                recording->frames ? SQUALL_OK : refuse(from, "this Ogg file is damaged, or is not Vorbis");
            continue;
        }
        const vorbis_info *format = ov_info(&file, -1);
        if (recording->frames && (format->channels != recording->channels || format->rate != recording->rate))
            status = refuse(from, "the sound changes its rate or its channels midway");
        else
            status = set_format(from, format->channels, format->rate);
        if (status == SQUALL_OK)
            status = decode_ogg_packets(from, &file);
        ov_clear(&file);
    }
    memcpy(from->speakers, speakers[recording->channels], MAX_CHANNELS);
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

/* Channels come in the order of the mask's bits. Any that it leaves out is heard from the centre. */
static void place_speakers(decoder *from, uint32_t mask)
{
    static const uint32_t usual[MAX_CHANNELS + 1] = {
        [3] = 0x7, [4] = 0x33, [5] = 0x37, [6] = 0x3f, [7] = 0x70f, [8] = 0x63f};
    mask = mask ? mask : usual[from->recording->channels];
    for (int channel = 0; channel < from->recording->channels; channel++, mask &= mask - 1)
        from->speakers[channel] =
            mask && __builtin_ctz(mask) <= SIDE_RIGHT ? (uint8_t)__builtin_ctz(mask) : CENTER;
}

static squall_status decode_wav_data(decoder *from, squall_cursor format, squall_cursor data)
{
    int coding = squall_cursor_u16(&format);
    int channels = squall_cursor_u16(&format);
    long rate = squall_cursor_u32(&format);
    squall_cursor_take(&format, 6); /* bytes to a second, and to a frame */
    size_t width = ((size_t)squall_cursor_u16(&format) + 7) / 8;
    uint32_t speaker_mask = 0;
    if (coding == WAV_EXTENSIBLE && format.left >= EXTENSION_BYTES) {
        squall_cursor_take(&format, 4); /* its size, and the bits in use */
        speaker_mask = squall_cursor_u32(&format);
        coding = squall_cursor_u16(&format);
    }
    if (!(coding == WAV_INTEGERS && width >= 1 && width <= 4) && !(coding == WAV_FLOATS && width == 4))
        return refuse(from, "this kind of WAV file cannot be read; save it as 16-bit PCM or as Ogg Vorbis");
    squall_status status = set_format(from, channels, rate);
    if (status != SQUALL_OK)
        return status;
    place_speakers(from, speaker_mask);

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

/* After ITU-R BS.775: the front pair is kept whole, others join at -3 dB, and the LFE is left out. */
static float stereo_sample(const decoder *from, size_t frame, size_t side)
{
    static const float gains[][2] = {
        [FRONT_LEFT] = {1, 0},       [FRONT_RIGHT] = {0, 1},     [CENTER] = {0.7071F, 0.7071F},
        [BACK] = {0.5F, 0.5F},       [BACK_LEFT] = {0.7071F, 0}, [BACK_RIGHT] = {0, 0.7071F},
        [INNER_LEFT] = {1, 0},       [INNER_RIGHT] = {0, 1},     [SIDE_LEFT] = {0.7071F, 0},
        [SIDE_RIGHT] = {0, 0.7071F},
    };
    size_t channels = (size_t)from->recording->channels;
    float sum = 0;
    for (size_t channel = 0; channel < channels; channel++)
        sum += gains[from->speakers[channel]][side] * from->recording->samples[frame * channels + channel];
    return sum;
}

/* The whole is turned down only as far as keeps it from clipping. */
static void downmix_to_stereo(const decoder *from)
{
    squall_recording *recording = from->recording;
    float peak = INT16_MAX;
    for (size_t i = 0; i < 2 * recording->frames; i++)
        peak = fmaxf(peak, fabsf(stereo_sample(from, i / 2, i % 2)));
    for (size_t frame = 0; frame < recording->frames; frame++) {
        const float sides[] = {stereo_sample(from, frame, 0), stereo_sample(from, frame, 1)};
        for (size_t side = 0; side < 2; side++)
            recording->samples[2 * frame + side] = (int16_t)(sides[side] / peak * INT16_MAX);
    }
    recording->channels = 2;
}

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
    decoder from = {host, path, {.at = file.data, .left = file.size}, recording, .error = error};
    status = decode(&from);
    if (status == SQUALL_OK && recording->frames == 0)
        status = refuse(&from, "there is no sound in the file");
    if (status == SQUALL_OK && recording->channels > 2)
        downmix_to_stereo(&from);
    squall_free(host, file.data);
    if (status != SQUALL_OK) {
        squall_free(host, recording->samples);
        *recording = (squall_recording){0};
    }
    return status;
}

void squall_recording_downmix(squall_recording *recording)
{
    for (size_t frame = 0; recording->channels == 2 && frame < recording->frames; frame++)
        recording->samples[frame] =
            (int16_t)((recording->samples[2 * frame] + recording->samples[2 * frame + 1]) / 2);
    recording->channels = 1;
}
