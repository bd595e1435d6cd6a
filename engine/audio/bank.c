#include "audio/bank.h"

#include "audio/recording.h"

#include <string.h>

typedef struct squall_banked_sound {
    struct squall_banked_sound *next;
    const char *key;   /* Its path, or its name when it was not found. */
    ALuint buffers[2]; /* As recorded, and placed. */
    bool unplayable, warned;
} banked_sound;

static banked_sound *find_or_add(squall_bank *bank, const char *key)
{
    for (banked_sound *sound = bank->sounds; sound; sound = sound->next)
        if (strcmp(sound->key, key) == 0)
            return sound;
    banked_sound *sound = squall_arena_alloc(&bank->arena, 1, sizeof *sound);
    const char *copy = squall_arena_text(&bank->arena, key, strlen(key));
    if (!sound || !copy)
        return NULL;
    *sound = (banked_sound){.next = bank->sounds, .key = copy};
    bank->sounds = sound;
    return sound;
}

static ALuint upload(const squall_recording *recording)
{
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, recording->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, recording->samples,
                 (ALsizei)(recording->frames * sizeof(int16_t)) * recording->channels, recording->rate);
    return buffer;
}

static void load(const squall_host *host, banked_sound *sound, const char *path, bool placed)
{
    squall_recording recording;
    squall_error error;
    squall_status status = path ? squall_recording_load(host, path, &recording, &error)
                                : squall_fail(&error, SQUALL_NOT_FOUND, "%s: no such sound", sound->key);
    if (status != SQUALL_OK) {
        squall_log(host, SQUALL_LOG_WARNING, "%s; going on without it", error.message);
        sound->unplayable = true;
        return;
    }
    if (recording.cut && !sound->warned)
        squall_log(host, SQUALL_LOG_WARNING, "%s: the sound is cut short; playing what there is", path);
    sound->warned = true;
    if (placed || recording.channels > 2)
        squall_recording_downmix(&recording);
    sound->buffers[placed] = upload(&recording);
    squall_free(host, recording.samples);
}

ALuint squall_bank_buffer(squall_bank *bank, squall_media sound, bool placed)
{
    const char *key = sound.path ? sound.path : sound.name;
    banked_sound *found = key ? find_or_add(bank, key) : NULL;
    if (!found)
        return 0;
    if (!found->buffers[placed] && !found->unplayable)
        load(bank->arena.host, found, sound.path, placed);
    return found->buffers[placed];
}

void squall_bank_unload(squall_bank *bank)
{
    for (banked_sound *sound = bank->sounds; sound; sound = sound->next) {
        alDeleteBuffers(SQUALL_COUNT(sound->buffers), sound->buffers);
        memset(sound->buffers, 0, sizeof sound->buffers);
    }
}
