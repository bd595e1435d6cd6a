#include "tools/cli/capture/capture.h"

#include "base/memory.h"

#include <math.h>

enum { SAMPLE_RATE = 48000, CHANNELS = 2, PAIR_BYTES = CHANNELS * sizeof(int16_t), BLOCK_PAIRS = 1024 };

/* A WAV file's lengths have 32 bits. */
enum { MAX_HOURS = 6 };

/* It is written as it lies in memory, which the build makes sure is little-endian. */
typedef struct wav_header {
    char riff[4];
    uint32_t riff_bytes;
    char wave_format[8];
    uint32_t format_bytes;
    uint16_t encoding, channels;
    uint32_t sample_rate, byte_rate;
    uint16_t pair_bytes, sample_bits;
    char data[4];
    uint32_t data_bytes;
} wav_header;

static int64_t sample_at(double seconds)
{
    return llround(seconds * SAMPLE_RATE);
}

static void add(squall_soundtrack *track, const void *bytes, size_t size)
{
    for (size_t i = 0; i < SQUALL_COUNT(track->copies); i++)
        if (track->copies[i])
            fwrite(bytes, 1, size, track->copies[i]);
}

squall_status squall_soundtrack_open(squall_soundtrack *track, const squall_host *host, double from_seconds,
                                     double to_seconds, squall_error *error)
{
    if (to_seconds - from_seconds > MAX_HOURS * 3600)
        return squall_fail(error, SQUALL_TOO_BIG, "a WAV file holds at most %d hours of sound", MAX_HOURS);
    squall_audio_desc desc = squall_audio_desc_default();
    desc.host = host;
    desc.loopback = true;
    desc.sample_rate = SAMPLE_RATE;
    track->audio = squall_audio_create(&desc, error);
    if (!track->audio)
        return error->status;
    track->first = sample_at(from_seconds);
    track->last = sample_at(to_seconds);

    uint32_t data_bytes = (uint32_t)(track->last - track->first) * PAIR_BYTES;
    const wav_header header = {
        .riff = "RIFF",
        .riff_bytes = data_bytes + (uint32_t)(sizeof header - offsetof(wav_header, wave_format)),
        .wave_format = "WAVEfmt ",
        .format_bytes = offsetof(wav_header, data) - offsetof(wav_header, encoding),
        .encoding = 1,
        .channels = CHANNELS,
        .sample_rate = SAMPLE_RATE,
        .byte_rate = SAMPLE_RATE * PAIR_BYTES,
        .pair_bytes = PAIR_BYTES,
        .sample_bits = 16,
        .data = "data",
        .data_bytes = data_bytes,
    };
    add(track, &header, sizeof header);
    return SQUALL_OK;
}

void squall_soundtrack_mix(squall_soundtrack *track, double from_seconds, double to_seconds)
{
    for (int64_t at = sample_at(from_seconds), end = sample_at(to_seconds); at < end; at += BLOCK_PAIRS) {
        int16_t block[BLOCK_PAIRS][CHANNELS];
        int64_t block_end = at + BLOCK_PAIRS < end ? at + BLOCK_PAIRS : end;
        squall_audio_render(track->audio, block[0], (size_t)(block_end - at));
        int64_t keep_from = at > track->first ? at : track->first;
        int64_t keep_to = block_end < track->last ? block_end : track->last;
        if (keep_from < keep_to)
            add(track, block[keep_from - at], (size_t)(keep_to - keep_from) * PAIR_BYTES);
    }
}
