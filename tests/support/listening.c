#include "support/listening.h"

#include <math.h>
#include <stdlib.h>

squall_audio *open_loopback(test_host *host)
{
    squall_audio_desc desc = squall_audio_desc_default();
    desc.host = &host->host;
    desc.loopback = true;
    squall_audio *audio = squall_audio_create(&desc, NULL);
    assert_non_null(audio);
    return audio;
}

static double with_one_more(double rms, size_t count, double value)
{
    return sqrt((rms * rms * (double)count + value * value) / (double)(count + 1));
}

void hear_tick(squall_audio *audio, const squall_frame *frame, heard *sound)
{
    int16_t samples[SAMPLES_PER_TICK * 2];
    squall_audio_update(audio, frame);
    squall_audio_render(audio, samples, SAMPLES_PER_TICK);
    for (size_t i = 0; i < SAMPLES_PER_TICK; i++, sound->count++) {
        double left = samples[i * 2] / 32768.0;
        double step = sound->count ? fabs(left - sound->previous) : 0;
        sound->left = with_one_more(sound->left, sound->count, left);
        sound->right = with_one_more(sound->right, sound->count, samples[i * 2 + 1] / 32768.0);
        sound->treble = with_one_more(sound->treble, sound->count, step);
        sound->biggest_step = fmax(sound->biggest_step, step);
        sound->previous = left;
    }
}

static unsigned char *put(unsigned char *at, size_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        *at++ = (unsigned char)(value >> (8 * i));
    return at;
}

static unsigned char *put_text(unsigned char *at, const char *text)
{
    while (*text)
        *at++ = (unsigned char)*text++;
    return at;
}

squall_media scratch_tone(const char *name, double hertz, double seconds, int channels)
{
    enum { HEADER_BYTES = 44 };
    size_t frames = (size_t)(seconds * LISTENING_RATE);
    size_t frame_bytes = 2 * (size_t)channels;
    size_t size = HEADER_BYTES + frames * frame_bytes;
    unsigned char *file = malloc(size);
    unsigned char *at = put(put_text(file, "RIFF"), size - 8, 4);
    at = put(put_text(at, "WAVEfmt "), 16, 4);
    at = put(put(put(at, 1, 2), (size_t)channels, 2), LISTENING_RATE, 4);
    at = put(put(put(at, LISTENING_RATE * frame_bytes, 4), frame_bytes, 2), 16, 2);
    at = put(put_text(at, "data"), frames * frame_bytes, 4);
    for (size_t frame = 0; frame < frames; frame++)
        for (int channel = 0; channel < channels; channel++)
            at = put(at, (size_t)lround(16384 * sin(2 * M_PI * hertz * (double)frame / LISTENING_RATE)), 2);
    squall_media tone = {name, scratch_bytes(name, file, size)};
    free(file);
    return tone;
}
