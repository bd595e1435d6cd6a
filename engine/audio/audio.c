/* The public face of sound. Nothing here is state that a frame cannot give back, so when the card goes
 * away everything is dropped, and a card that comes later picks up from the next frame. */
#include <squall/audio.h>

#include "audio/voices.h"
#include "base/maths.h"

#include <string.h>

enum { DEFAULT_RATE = 48000, MIN_RATE = 8000, MAX_RATE = 192000 };
static const double RETRY_SECONDS = 3;

struct squall_audio {
    squall_host host;
    int loopback_rate; /* 0 for a sound card. */
    float volume;
    double tried_at; /* When a lost card was last looked for, on the frame's clock. */
    squall_mixer mixer;
    squall_bank bank;
    squall_voices voices;
};

void squall_audio_desc_init(squall_audio_desc *desc, size_t size)
{
    static const squall_audio_desc usual = {.struct_size = sizeof(squall_audio_desc),
                                            .sample_rate = DEFAULT_RATE};
    squall_desc_fill(desc, size, &usual);
}

static squall_status open_mixer(squall_audio *audio, squall_error *error)
{
    squall_status status = squall_mixer_open(&audio->mixer, audio->loopback_rate, error);
    if (status != SQUALL_OK)
        return status;
    squall_mixer_enter(&audio->mixer);
    squall_voices_create(&audio->voices);
    squall_mixer_leave(&audio->mixer);
    return SQUALL_OK;
}

static void close_mixer(squall_audio *audio)
{
    squall_mixer_enter(&audio->mixer);
    squall_voices_destroy(&audio->voices);
    squall_bank_unload(&audio->bank);
    squall_mixer_leave(&audio->mixer);
    squall_mixer_close(&audio->mixer);
}

squall_audio *squall_audio_create(const squall_audio_desc *desc, squall_error *error)
{
    squall_audio_desc wanted = squall_audio_desc_default();
    if (squall_desc_adopt(&wanted, desc, error) || squall_host_check(wanted.host, error))
        return NULL;
    if (wanted.loopback && (wanted.sample_rate < MIN_RATE || wanted.sample_rate > MAX_RATE)) {
        squall_error_set(error, SQUALL_BAD_VALUE, "the sample rate (%d) must be from %d to %d",
                         wanted.sample_rate, MIN_RATE, MAX_RATE);
        return NULL;
    }
    squall_host host = squall_host_adopt(wanted.host);
    squall_audio *audio = squall_alloc(&host, 1, sizeof *audio);
    if (!audio) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    audio->host = host;
    audio->loopback_rate = wanted.loopback ? wanted.sample_rate : 0;
    audio->volume = 1;
    audio->bank.arena.host = &audio->host;
    if (open_mixer(audio, error) == SQUALL_OK)
        return audio;
    squall_audio_destroy(audio);
    return NULL;
}

void squall_audio_destroy(squall_audio *audio)
{
    if (!audio)
        return;
    if (audio->mixer.device)
        close_mixer(audio);
    squall_arena_free(&audio->bank.arena);
    squall_host host = audio->host;
    squall_free(&host, audio);
}

static void watch_card(squall_audio *audio, double now)
{
    if (audio->mixer.device && !squall_mixer_connected(&audio->mixer)) {
        close_mixer(audio);
        audio->tried_at = now;
        squall_log(&audio->host, SQUALL_LOG_WARNING, "the sound card has gone; going on silently");
    } else if (!audio->mixer.device && fabs(now - audio->tried_at) >= RETRY_SECONDS) {
        audio->tried_at = now;
        if (open_mixer(audio, NULL) == SQUALL_OK)
            squall_log(&audio->host, SQUALL_LOG_NOTE, "the sound card is back");
    }
}

void squall_audio_update(squall_audio *audio, const squall_frame *frame)
{
    if (!audio)
        return;
    watch_card(audio, frame->seconds);
    if (!audio->mixer.device)
        return;
    squall_mixer_enter(&audio->mixer);
    squall_voices_follow(&audio->voices, &audio->bank, frame, audio->volume);
    squall_mixer_leave(&audio->mixer);
}

void squall_audio_set_volume(squall_audio *audio, float volume)
{
    if (audio && !isnan(volume))
        audio->volume = squall_clamp(volume, 0, 1);
}

void squall_audio_render(squall_audio *audio, int16_t *samples, size_t count)
{
    if (audio && audio->loopback_rate && audio->mixer.device)
        squall_mixer_render(&audio->mixer, samples, count);
    else
        memset(samples, 0, count * 2 * sizeof *samples);
}
