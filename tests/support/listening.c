#include "support/listening.h"

#include "support/pack.h"

#include <math.h>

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

squall_media scratch_tone(const char *name, double hertz, double seconds, int channels)
{
    static packed file;
    pack(&file, "{ t { hh ii hh } {", "RIFF", "WAVE", "fmt ", 1, channels, LISTENING_RATE,
         LISTENING_RATE * 2 * channels, 2 * channels, 16, "data");
    for (int frame = 0; frame < (int)(seconds * LISTENING_RATE); frame++)
        for (int channel = 0; channel < channels; channel++)
            pack(&file, "h", (int)lround(16384 * sin(2 * M_PI * hertz * frame / LISTENING_RATE)));
    pack(&file, "} }");
    return (squall_media){name, save_packed(&file, name)};
}
