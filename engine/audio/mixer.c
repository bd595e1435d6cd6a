#include "audio/mixer.h"

#include "base/maths.h"
#include "platform/sound_card.h"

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
    else if (!squall_sound_card_is_absent(alcGetString(NULL, ALC_DEFAULT_ALL_DEVICES_SPECIFIER)))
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
