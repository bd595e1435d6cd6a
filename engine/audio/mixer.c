#include "audio/mixer.h"

#include "base/maths.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <string.h>

typedef void (*alsa_reporter)(const char *file, int line, const char *function, int code, const char *format,
                              va_list arguments);

static void report_nothing(const char *file, int line, const char *function, int code, const char *format,
                           va_list arguments)
{
    (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

/* OpenAL falls back on ALSA, which lists a default device even on a machine with no card, and both
 * print a page about it when it fails to open. So try it first through ALSA itself, whose messages can
 * be turned off for one thread. */
static bool alsa_has_no_card(void)
{
    const char *name = alcGetString(NULL, ALC_DEFAULT_ALL_DEVICES_SPECIFIER);
    void *alsa = name && strcmp(name, "ALSA Default") == 0 ? dlopen("libasound.so.2", RTLD_LAZY) : NULL;
    if (!alsa)
        return false;
    enum { PLAYBACK = 0, WITHOUT_BLOCKING = 1 };
    alsa_reporter (*set_reporter)(alsa_reporter) = dlsym(alsa, "snd_lib_error_set_local");
    int (*open_stream)(void **, const char *, int, int) = dlsym(alsa, "snd_pcm_open");
    int (*close_stream)(void *) = dlsym(alsa, "snd_pcm_close");
    void *stream = NULL;
    alsa_reporter previous = set_reporter(report_nothing);
    bool opened = open_stream(&stream, "default", PLAYBACK, WITHOUT_BLOCKING) == 0;
    if (opened)
        close_stream(stream);
    set_reporter(previous);
    dlclose(alsa);
    return !opened;
}

squall_status squall_mixer_open(squall_mixer *mixer, int loopback_rate, squall_error *error)
{
    /* Loopback is mixed as floats, because OpenAL dithers integers: silence would not be zeros. */
    const ALCint loopback[][2] = {{ALC_FREQUENCY, loopback_rate},
                                  {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                  {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                  {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
                                  {0, 0}};
    *mixer = (squall_mixer){0};
    if (loopback_rate)
        mixer->device = alcLoopbackOpenDeviceSOFT(NULL);
    else if (!alsa_has_no_card())
        mixer->device = alcOpenDevice(NULL);
    if (!mixer->device)
        return squall_fail(error, SQUALL_UNAVAILABLE, "there is no sound card");
    mixer->context = alcCreateContext(mixer->device, loopback_rate ? (const ALCint *)loopback : NULL);
    if (mixer->context)
        return SQUALL_OK;
    squall_mixer_close(mixer);
    return squall_fail(error, SQUALL_UNAVAILABLE, "the sound card cannot be started");
}

void squall_mixer_close(squall_mixer *mixer)
{
    if (mixer->context)
        alcDestroyContext(mixer->context);
    alcCloseDevice(mixer->device);
    *mixer = (squall_mixer){0};
}

void squall_mixer_enter(squall_mixer *mixer)
{
    mixer->displaced = alcGetThreadContext();
    alcSetThreadContext(mixer->context);
}

void squall_mixer_leave(squall_mixer *mixer)
{
    alcSetThreadContext(mixer->displaced);
}

bool squall_mixer_connected(const squall_mixer *mixer)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(mixer->device, ALC_CONNECTED, 1, &connected);
    return connected;
}

void squall_mixer_render(const squall_mixer *mixer, int16_t *samples, size_t count)
{
    enum { BLOCK_PAIRS = 1024 };
    while (count) {
        float block[BLOCK_PAIRS * 2];
        size_t pairs = count < BLOCK_PAIRS ? count : BLOCK_PAIRS;
        alcRenderSamplesSOFT(mixer->device, block, (ALCsizei)pairs);
        for (size_t i = 0; i < pairs * 2; i++)
            *samples++ = (int16_t)lrintf(squall_clamp(block[i], -1, 1) * INT16_MAX);
        count -= pairs;
    }
}
