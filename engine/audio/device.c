#include "audio/device.h"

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

squall_status squall_device_open(squall_device *device, int loopback_rate, squall_error *error)
{
    /* Loopback is mixed as floats, because OpenAL dithers integers: silence would not be zeros. */
    const ALCint loopback[][2] = {{ALC_FREQUENCY, loopback_rate},
                                  {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                  {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                  {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE},
                                  {0, 0}};
    *device = (squall_device){0};
    if (loopback_rate)
        device->device = alcLoopbackOpenDeviceSOFT(NULL);
    else if (!alsa_has_no_card())
        device->device = alcOpenDevice(NULL);
    if (!device->device)
        return squall_fail(error, SQUALL_UNAVAILABLE, "there is no sound card");
    device->context = alcCreateContext(device->device, loopback_rate ? (const ALCint *)loopback : NULL);
    if (device->context)
        return SQUALL_OK;
    squall_device_close(device);
    return squall_fail(error, SQUALL_UNAVAILABLE, "the sound card cannot be started");
}

void squall_device_close(squall_device *device)
{
    if (device->context)
        alcDestroyContext(device->context);
    alcCloseDevice(device->device);
    *device = (squall_device){0};
}

void squall_device_enter(squall_device *device)
{
    device->displaced = alcGetThreadContext();
    alcSetThreadContext(device->context);
}

void squall_device_leave(squall_device *device)
{
    alcSetThreadContext(device->displaced);
}

bool squall_device_connected(const squall_device *device)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device->device, ALC_CONNECTED, 1, &connected);
    return connected;
}

void squall_device_render(const squall_device *device, int16_t *samples, size_t count)
{
    enum { BLOCK_PAIRS = 1024 };
    while (count) {
        float block[BLOCK_PAIRS * 2];
        size_t pairs = count < BLOCK_PAIRS ? count : BLOCK_PAIRS;
        alcRenderSamplesSOFT(device->device, block, (ALCsizei)pairs);
        for (size_t i = 0; i < pairs * 2; i++)
            *samples++ = (int16_t)lrintf(squall_clamp(block[i], -1, 1) * INT16_MAX);
        count -= pairs;
    }
}
