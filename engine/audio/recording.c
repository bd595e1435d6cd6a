/* Neither format's stated length can be trusted: a cut Ogg file decodes short with no error, real ones
 * decode to more or less than they claim, and a WAV file that was written to a pipe claims gigabytes.
 * So both readers take what is really there. */
#include "audio/recording.h"

#include "base/cursor.h"
#include "base/maths.h"

#include <string.h>

#define OV_EXCLUDE_STATIC_CALLREARS
#include <vorbis/vorbisfile.h>

enum { MAX_CHANNELS = 8, MIN_RATE = 1000, MAX_RATE = 384000 };

#ifdef SQUALL_FEW_FORMATS
enum {
    LEFT = 1,
    RIGHT,
    CENTER,
    LFE,
    REAR_LEFT,
    REAR_RIGHT,
    REAR,
    SIDE_LEFT,
    SIDE_RIGHT,
    NEAR_LEFT,
    NEAR_RIGHT
};
#else
#include <sndfile.h>
enum {
    LEFT = SF_CHANNEL_MAP_LEFT,
    RIGHT = SF_CHANNEL_MAP_RIGHT,
    CENTER = SF_CHANNEL_MAP_CENTER,
    LFE = SF_CHANNEL_MAP_LFE,
    REAR_LEFT = SF_CHANNEL_MAP_REAR_LEFT,
    REAR_RIGHT = SF_CHANNEL_MAP_REAR_RIGHT,
    REAR = SF_CHANNEL_MAP_REAR_CENTER,
    SIDE_LEFT = SF_CHANNEL_MAP_SIDE_LEFT,
    SIDE_RIGHT = SF_CHANNEL_MAP_SIDE_RIGHT,
    NEAR_LEFT = SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER,
    NEAR_RIGHT = SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER,
};
#endif

typedef struct decoder {
    const squall_host *host;
    const char *path;
    squall_cursor bytes;
    squall_recording *recording;
    size_t capacity; /* In samples. */
    squall_error *error;
    int speakers[MAX_CHANNELS]; /* That of each channel. */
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
    const bool big_endian = !*(const unsigned char *)&(uint16_t){1};
    for (;;) {
        char block[8192];
        long size = ov_read(file, block, sizeof block, big_endian, 2, true, NULL);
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
    static const int speakers[MAX_CHANNELS + 1][MAX_CHANNELS] = {
        [3] = {LEFT, CENTER, RIGHT},
        [4] = {LEFT, RIGHT, REAR_LEFT, REAR_RIGHT},
        [5] = {LEFT, CENTER, RIGHT, REAR_LEFT, REAR_RIGHT},
        [6] = {LEFT, CENTER, RIGHT, REAR_LEFT, REAR_RIGHT, LFE},
        [7] = {LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, REAR, LFE},
        [8] = {LEFT, CENTER, RIGHT, SIDE_LEFT, SIDE_RIGHT, REAR_LEFT, REAR_RIGHT, LFE},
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
    memcpy(from->speakers, speakers[recording->channels], sizeof from->speakers);
    return status;
}

/* ---- WAV, FLAC and MP3 ---- */

#ifdef SQUALL_FEW_FORMATS

static squall_status decode_sndfile(decoder *from)
{
    return squall_fail(from->error, SQUALL_UNAVAILABLE,
                       "%s: " SQUALL_LEFT_OUT("WAV, FLAC or MP3", "libsndfile"), from->path);
}

#else

typedef struct memory_file {
    const unsigned char *bytes;
    sf_count_t size, at;
} memory_file;

static sf_count_t memory_size(void *user)
{
    return ((memory_file *)user)->size;
}

static sf_count_t memory_tell(void *user)
{
    return ((memory_file *)user)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    memory_file *file = user;
    offset += whence == SEEK_CUR ? file->at : whence == SEEK_END ? file->size : 0;
    return file->at = offset < 0 ? 0 : offset > file->size ? file->size : offset;
}

static sf_count_t memory_read(void *bytes, sf_count_t count, void *user)
{
    memory_file *file = user;
    sf_count_t from = file->at;
    count = memory_seek(count, SEEK_CUR, file) - from;
    memcpy(bytes, file->bytes + from, (size_t)count);
    return count;
}

/* libsndfile fits a WAV file's length to what is there, so that one's own claim is read. */
static bool ends_early(SNDFILE *file, const SF_INFO *format, size_t frames, size_t file_size)
{
    SF_CHUNK_INFO data = {.id = "data", .id_size = 4};
    SF_CHUNK_ITERATOR *chunk = sf_get_chunk_iterator(file, &data);
    if (chunk && sf_get_chunk_size(chunk, &data) == SF_ERR_NO_ERROR)
        return data.datalen > file_size && data.datalen <= SQUALL_MAX_SOUND_FILE_BYTES;
    return (format->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && (sf_count_t)frames < format->frames &&
           format->frames != SF_COUNT_MAX;
}

static squall_status decode_sndfile_blocks(decoder *from, SNDFILE *file)
{
    enum { BLOCK_FRAMES = 512 };
    float block[BLOCK_FRAMES * MAX_CHANNELS];
    for (sf_count_t frames = 0; (frames = sf_readf_float(file, block, BLOCK_FRAMES)) > 0;) {
        int16_t *added = NULL;
        squall_status status = add_frames(from, (size_t)frames, &added);
        if (status != SQUALL_OK)
            return status;
        for (sf_count_t i = 0; i < frames * from->recording->channels; i++)
            added[i] =
                (int16_t)(isnan(block[i]) ? 0 : squall_clamp(block[i] * -INT16_MIN, INT16_MIN, INT16_MAX));
    }
    return SQUALL_OK;
}

static squall_status decode_sndfile(decoder *from)
{
    static const int usual_speakers[MAX_CHANNELS + 1][MAX_CHANNELS] = {
        [3] = {LEFT, RIGHT, CENTER},
        [4] = {LEFT, RIGHT, REAR_LEFT, REAR_RIGHT},
        [5] = {LEFT, RIGHT, CENTER, REAR_LEFT, REAR_RIGHT},
        [6] = {LEFT, RIGHT, CENTER, LFE, REAR_LEFT, REAR_RIGHT},
        [7] = {LEFT, RIGHT, CENTER, LFE, REAR, SIDE_LEFT, SIDE_RIGHT},
        [8] = {LEFT, RIGHT, CENTER, LFE, REAR_LEFT, REAR_RIGHT, SIDE_LEFT, SIDE_RIGHT},
    };
    memory_file memory = {from->bytes.at, (sf_count_t)from->bytes.left, 0};
    SF_VIRTUAL_IO calls = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    SF_INFO format = {0};
    SNDFILE *file = sf_open_virtual(&calls, SFM_READ, &format, &memory);
    if (!file)
        return refuse(from, "this is damaged, or is not Ogg Vorbis, WAV, FLAC or MP3");
    squall_status status = set_format(from, format.channels, format.samplerate);
    if (status == SQUALL_OK) {
        if (!sf_command(file, SFC_GET_CHANNEL_MAP_INFO, from->speakers, format.channels * (int)sizeof(int)))
            memcpy(from->speakers, usual_speakers[format.channels], sizeof from->speakers);
        status = decode_sndfile_blocks(from, file);
        from->recording->cut = ends_early(file, &format, from->recording->frames, from->bytes.left);
    }
    sf_close(file);
    return status;
}

#endif

/* ---- Any ---- */

/* After ITU-R BS.775: the front pair is kept whole, others join at -3 dB, and the LFE is left out. */
static float speaker_gain(int speaker, size_t side)
{
    const float half_power = 0.7071F;
    switch (speaker) {
    case LEFT:
    case NEAR_LEFT:
        return side == 0;
    case RIGHT:
    case NEAR_RIGHT:
        return side == 1;
    case REAR_LEFT:
    case SIDE_LEFT:
        return side == 0 ? half_power : 0;
    case REAR_RIGHT:
    case SIDE_RIGHT:
        return side == 1 ? half_power : 0;
    case REAR:
        return half_power * half_power;
    case LFE:
        return 0;
    default:
        return half_power;
    }
}

static float stereo_sample(const decoder *from, size_t frame, size_t side)
{
    size_t channels = (size_t)from->recording->channels;
    float sum = 0;
    for (size_t channel = 0; channel < channels; channel++)
        sum += speaker_gain(from->speakers[channel], side) *
               from->recording->samples[frame * channels + channel];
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

squall_status squall_recording_load(const squall_host *host, const char *path, squall_recording *recording,
                                    squall_error *error)
{
    *recording = (squall_recording){0};
    squall_bytes file;
    squall_status status = squall_file_read(host, path, SQUALL_MAX_SOUND_FILE_BYTES, &file, error);
    if (status != SQUALL_OK)
        return status;
    decoder from = {host, path, {.at = file.data, .left = file.size}, recording, .error = error};
    squall_cursor start = from.bytes;
    status = squall_cursor_match(&start, "OggS") ? decode_ogg(&from) : decode_sndfile(&from);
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

/* A state-variable Butterworth filter. OpenAL's own is a shelf at 5 kHz, far above where thunder lies. */
void squall_recording_dull(const squall_recording *recording, float cutoff, float attack, int16_t *dulled)
{
    const float damping = 1.4142F;
    float rate = (float)recording->rate;
    float warp = tanf(SQUALL_PI * squall_min(cutoff / rate, 0.45F));
    float share = 1 / (1 + warp * (warp + damping));
    float fade_step = 1 / (attack * rate + 1);
    float band_state = 0;
    float low_state = 0;
    for (size_t i = 0; i < recording->frames; i++) {
        float fade = squall_min((float)(i + 1) * fade_step, 1);
        float band = (band_state + warp * (recording->samples[i] * fade * fade - low_state)) * share;
        float low = low_state + warp * band;
        band_state = 2 * band - band_state + 1e-12F; /* Never subnormal, which is slow. */
        low_state = 2 * low - low_state;
        dulled[i] = (int16_t)squall_clamp(low, INT16_MIN, INT16_MAX);
    }
}
