#include "audio/bank.h"

#include "audio/recording.h"
#include "base/assert.h"

#include <string.h>

/* Past this many samples in all, sounds that no source holds make way. */
enum { MOST_SAMPLES = 256 << 20 };

typedef struct squall_banked_sound {
    struct squall_banked_sound *next;
    const char *key;   /* Its path, or its name when it was not found. */
    ALuint buffers[2]; /* As recorded, and placed. */
    size_t samples[2];
    squall_recording kept; /* In one channel, once it has been asked for dulled. */
    bool unplayable, warned;
} banked_sound;

static banked_sound *find_or_add(squall_bank *bank, squall_media media)
{
    const char *key = media.path ? media.path : media.name;
    if (!key)
        return NULL;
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
    SQUALL_ASSERT(recording->channels == 1 || recording->channels == 2);
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, recording->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, recording->samples,
                 (ALsizei)(recording->frames * sizeof(int16_t)) * recording->channels, recording->rate);
    return buffer;
}

/* OpenAL refuses to delete a buffer that a source holds. */
static void unload_if_idle(squall_bank *bank, banked_sound *sound)
{
    for (size_t i = 0; i < SQUALL_COUNT(sound->buffers); i++) {
        alGetError();
        alDeleteBuffers(1, &sound->buffers[i]);
        if (alGetError() != AL_NO_ERROR)
            continue;
        bank->samples -= sound->samples[i];
        sound->samples[i] = sound->buffers[i] = 0;
    }
    bank->samples -= sound->kept.frames;
    squall_free(bank->arena.host, sound->kept.samples);
    sound->kept = (squall_recording){0};
}

static squall_status make_room(squall_bank *bank, const char *key, size_t samples, squall_error *error)
{
    for (banked_sound *other = bank->sounds; other && bank->samples + samples > MOST_SAMPLES;
         other = other->next)
        unload_if_idle(bank, other);
    if (bank->samples + samples > MOST_SAMPLES)
        return squall_fail(error, SQUALL_TOO_BIG, "%s takes the sounds in use over the limit of %d samples",
                           key, MOST_SAMPLES);
    bank->samples += samples;
    return SQUALL_OK;
}

/* Decodes a sound and counts its samples, or warns and leaves the recording empty. */
static squall_recording load(squall_bank *bank, banked_sound *sound, const char *path, bool placed)
{
    const squall_host *host = bank->arena.host;
    squall_recording recording = {0};
    squall_error error;
    squall_status status = path ? squall_recording_load(host, path, &recording, &error)
                                : squall_fail(&error, SQUALL_NOT_FOUND, "%s: no such sound", sound->key);
    if (recording.cut && !sound->warned)
        squall_log(host, SQUALL_LOG_WARNING, "%s: the sound is cut short; playing what there is", path);
    sound->warned = true;
    if (placed)
        squall_recording_downmix(&recording);
    if (!status && !make_room(bank, sound->key, recording.frames * (size_t)recording.channels, &error))
        return recording;
    squall_log(host, SQUALL_LOG_WARNING, "%s; going on without it", error.message);
    sound->unplayable = true;
    squall_free(host, recording.samples);
    return (squall_recording){0};
}

ALuint squall_bank_buffer(squall_bank *bank, squall_media sound, bool placed)
{
    banked_sound *found = find_or_add(bank, sound);
    if (found && !found->buffers[placed] && !found->unplayable) {
        squall_recording recording = load(bank, found, sound.path, placed);
        found->buffers[placed] = recording.samples ? upload(&recording) : 0;
        found->samples[placed] = recording.frames * (size_t)recording.channels;
        squall_free(bank->arena.host, recording.samples);
    }
    return found ? found->buffers[placed] : 0;
}

ALuint squall_bank_make_dulled(squall_bank *bank, const squall_event *cue)
{
    banked_sound *found = find_or_add(bank, cue->sound);
    if (found && !found->kept.samples && !found->unplayable)
        found->kept = load(bank, found, cue->sound.path, true);
    if (!found || !found->kept.samples)
        return 0;
    squall_recording dulled = found->kept;
    dulled.samples = squall_alloc(bank->arena.host, dulled.frames, sizeof *dulled.samples);
    if (!dulled.samples)
        return 0;
    squall_recording_dull(&found->kept, cue->cutoff, cue->attack, dulled.samples);
    ALuint buffer = upload(&dulled);
    squall_free(bank->arena.host, dulled.samples);
    return buffer;
}

void squall_bank_unload(squall_bank *bank)
{
    for (banked_sound *sound = bank->sounds; sound; sound = sound->next)
        unload_if_idle(bank, sound);
}
