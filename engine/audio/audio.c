/* The public face of sound. Nothing here is state that a frame cannot give back, so when the card goes
 * away everything is dropped, and a card that comes later picks up from the next frame. */
#include <squall/audio.h>

#include "audio/voices.h"
#include "base/maths.h"
#include "platform/sound_card.h"

enum { DEFAULT_RATE = 48000, MIN_RATE = 8000, MAX_RATE = 192000 };
static const double RETRY_SECONDS = 3;

struct squall_audio {
    squall_host host;
    int loopback_rate; /* 0 for a sound card. */
    float volume;
    double tried_at;   /* When a lost card was last looked for, on the frame's clock. */
    ALCdevice *device; /* A sound card or a loopback mixer; NULL while there is none. */
    ALCcontext *context;
    squall_bank bank;
    squall_voices voices;
};

void squall_audio_desc_init(squall_audio_desc *desc, size_t size)
{
    static const squall_audio_desc usual = {.struct_size = sizeof(squall_audio_desc),
                                            .sample_rate = DEFAULT_RATE};
    squall_desc_fill(desc, size, &usual);
}

/* Every al...() call needs this first. It changes the context of this thread only. Put back the one that it
 * returns, and a host's own use of OpenAL sees nothing. */
static ALCcontext *enter(const squall_audio *audio)
{
    ALCcontext *displaced = alcGetThreadContext();
    alcSetThreadContext(audio->context);
    return displaced;
}

static squall_status open_mixer(squall_audio *audio, squall_error *error)
{
    /* Loopback is mixed as floats, because OpenAL dithers integers: silence would not be zeros. */
    const ALCint loopback[][2] = {{ALC_FREQUENCY, audio->loopback_rate},
                                  {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                  {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                  {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
                                  {0, 0}};
    ALCdevice *device = NULL;
    if (audio->loopback_rate)
        device = alcLoopbackOpenDeviceSOFT(NULL);
    else if (!squall_sound_card_is_absent(alcGetString(NULL, ALC_DEFAULT_ALL_DEVICES_SPECIFIER)))
        device = alcOpenDevice(NULL);
    if (!device)
        return squall_fail(error, SQUALL_UNAVAILABLE, "there is no sound card");
    audio->context = alcCreateContext(device, audio->loopback_rate ? (const ALCint *)loopback : NULL);
    if (!audio->context) {
        alcCloseDevice(device);
        return squall_fail(error, SQUALL_UNAVAILABLE, "the sound card cannot be started");
    }
    audio->device = device;
    ALCcontext *displaced = enter(audio);
    squall_voices_create(&audio->voices);
    alcSetThreadContext(displaced);
    return SQUALL_OK;
}

static void close_mixer(squall_audio *audio)
{
    ALCcontext *displaced = enter(audio);
    squall_voices_destroy(&audio->voices);
    squall_bank_unload(&audio->bank);
    alcSetThreadContext(displaced);
    alcDestroyContext(audio->context);
    alcCloseDevice(audio->device);
    audio->device = NULL;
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
    if (audio->device)
        close_mixer(audio);
    squall_arena_free(&audio->bank.arena);
    squall_host host = audio->host;
    squall_free(&host, audio);
}

static void watch_card(squall_audio *audio, double now)
{
    ALCint connected = ALC_TRUE;
    if (audio->device)
        alcGetIntegerv(audio->device, ALC_CONNECTED, 1, &connected);
    if (!connected) {
        close_mixer(audio);
        audio->tried_at = now;
        squall_log(&audio->host, SQUALL_LOG_WARNING, "the sound card has gone; going on silently");
    } else if (!audio->device && fabs(now - audio->tried_at) >= RETRY_SECONDS) {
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
    if (!audio->device)
        return;
    ALCcontext *displaced = enter(audio);
    squall_voices_follow(&audio->voices, &audio->bank, frame, audio->volume);
    alcSetThreadContext(displaced);
}

void squall_audio_set_volume(squall_audio *audio, float volume)
{
    if (audio && !isnan(volume))
        audio->volume = squall_clamp(volume, 0, 1);
}

void squall_audio_render(squall_audio *audio, int16_t *samples, size_t count)
{
    enum { BLOCK_PAIRS = 1024 };
    while (count) {
        float block[BLOCK_PAIRS * 2] = {0};
        size_t pairs = count < BLOCK_PAIRS ? count : BLOCK_PAIRS;
        if (audio && audio->loopback_rate && audio->device)
            alcRenderSamplesSOFT(audio->device, block, (ALCsizei)pairs);
        for (size_t i = 0; i < pairs * 2; i++)
            *samples++ = (int16_t)lrintf(squall_clamp(block[i], -1, 1) * INT16_MAX);
        count -= pairs;
    }
}
