#include "platform/sound_card.h"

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
bool squall_sound_card_is_absent(const char *device_name)
{
    void *alsa =
        device_name && strcmp(device_name, "ALSA Default") == 0 ? dlopen("libasound.so.2", RTLD_LAZY) : NULL;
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
