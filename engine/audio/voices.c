/* The world has already applied distance and fades, so all that is left to OpenAL is direction,
 * muffling and echo. It ramps a change of gain across its next block, but stops and pauses a source
 * dead, with a click. So a voice is first turned down, and halted only after its sample offset has
 * moved, which shows that the mixer has been round. */
#include "audio/voices.h"

#include "base/assert.h"
#include "base/maths.h"
#include "base/random.h"

static const float STALE_CUE_SECONDS = 0.5F; /* A long simulate() leaves cues that are not worth playing. */
static const float MUFFLED_TREBLE = 0.01F;   /* The gain at 5 kHz when wholly muffled. */
static const float LOOP_RADIUS_METRES = 1;   /* Nearer than this, a placed loop is all around. */
static const float CUE_BREADTH = 0.6F;       /* Thunder comes from a broad piece of the sky. */
static const float EVICTION_MARGIN = 2;      /* So that two like sounds do not take turns at a voice. */

static const float SEALED_GAIN = 0.45F;  /* Of what comes through the walls, against under an open roof. */
static const float WIDE_OPENING = 0.06F; /* The share of directions at which a door lets all in. */
static const float FAINTEST_LEAK = 0.01F;
static const float DOORWAY_METRES = 2.5F;    /* Where it is put, which sets how wide it sounds. */
static const float ENCLOSURE_SECONDS = 0.3F; /* The frame's moves in small steps. */
static const uint32_t DOORWAY_MARK = UINT32_C(1) << 30;

/* A stone hall or a cave. */
static const struct {
    ALenum parameter;
    float value;
} reverb_settings[] = {
    {AL_REVERB_GAIN, 0.5F},
    {AL_REVERB_GAINHF, 0.7F},
    {AL_REVERB_DECAY_TIME, 2.8F},
    {AL_REVERB_DECAY_HFRATIO, 0.7F},
    {AL_REVERB_REFLECTIONS_GAIN, 0.5F},
    {AL_REVERB_REFLECTIONS_DELAY, 0.02F},
    {AL_REVERB_LATE_REVERB_GAIN, 1},
    {AL_REVERB_LATE_REVERB_DELAY, 0.03F},
};

void squall_voices_create(squall_voices *voices)
{
    *voices = (squall_voices){0};
    alDistanceModel(AL_NONE);
    alGenFilters(1, &voices->low_pass);
    alFilteri(voices->low_pass, AL_FILTER_TYPE, AL_FILTER_LOWPASS);

    ALuint reverb = 0;
    alGenEffects(1, &reverb);
    alEffecti(reverb, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    for (size_t i = 0; i < SQUALL_COUNT(reverb_settings); i++)
        alEffectf(reverb, reverb_settings[i].parameter, reverb_settings[i].value);
    alGenAuxiliaryEffectSlots(1, &voices->reverb_slot);
    alAuxiliaryEffectSloti(voices->reverb_slot, AL_EFFECTSLOT_EFFECT, (ALint)reverb);
    alDeleteEffects(1, &reverb);

    /* They are listed from worst to best. The default one gives a cricket a ghost at another pitch. */
    ALint best_resampler = alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1;
    for (size_t i = 0; i < SQUALL_MAX_VOICES; i++) {
        alGenSources(1, &voices->all[i].source);
        alSourcei(voices->all[i].source, AL_SOURCE_RESAMPLER_SOFT, best_resampler);
    }
}

static void release(squall_voice *voice)
{
    alSourceRewind(voice->source);
    alSourcei(voice->source, AL_BUFFER, 0);
    if (voice->owns_buffer)
        alDeleteBuffers(1, &voice->buffer);
    voice->buffer = 0;
}

void squall_voices_destroy(squall_voices *voices)
{
    for (size_t i = 0; i < SQUALL_MAX_VOICES; i++) {
        release(&voices->all[i]);
        alDeleteSources(1, &voices->all[i].source);
    }
    alDeleteAuxiliaryEffectSlots(1, &voices->reverb_slot);
    alDeleteFilters(1, &voices->low_pass);
}

static ALint source_value(const squall_voice *voice, ALenum which)
{
    ALint value = 0;
    alGetSourcei(voice->source, which, &value);
    return value;
}

/* ---- Who gets a voice ---- */

/* A free one, or else the quietest. */
static squall_voice *voice_to_steal(squall_voice *first, const squall_voice *end)
{
    squall_voice *quietest = first;
    for (squall_voice *voice = first; voice < end; voice++) {
        if (!voice->buffer)
            return voice;
        if (voice->gain < quietest->gain)
            quietest = voice;
    }
    return quietest;
}

static void assign(squall_voice *voice, squall_voice wanted)
{
    SQUALL_ASSERT(!voice->buffer && wanted.buffer);
    wanted.source = voice->source;
    wanted.muted_at = -1;
    *voice = wanted;
    alSourcei(voice->source, AL_BUFFER, (ALint)voice->buffer);
    alSourcei(voice->source, AL_LOOPING, voice->looping);
    alSourcei(voice->source, AL_SOURCE_RELATIVE, !voice->placed);
    alSourcei(voice->source, AL_SOURCE_SPATIALIZE_SOFT, voice->placed);
}

static squall_voice *voice_of_loop(squall_voices *voices, uint32_t id, ALuint buffer)
{
    for (squall_voice *voice = voices->all; voice < voices->all + SQUALL_LOOP_VOICES; voice++)
        if (voice->loop_id == id && voice->buffer == buffer)
            return voice;
    return NULL;
}

/* Two fires that began at the same sample would sound like one, through a pipe. */
static void stagger(const squall_voice *voice)
{
    ALint bytes = 0;
    ALint channels = 1;
    alGetBufferi(voice->buffer, AL_SIZE, &bytes);
    alGetBufferi(voice->buffer, AL_CHANNELS, &channels);
    uint64_t samples = (uint64_t)(bytes / channels) / sizeof(int16_t);
    if (samples)
        alSourcei(voice->source, AL_SAMPLE_OFFSET, (ALint)(squall_hash(voice->loop_id) % samples));
}

/* With no voice free, a much quieter loop is ended, and its voice is kept for this one. */
static squall_voice *start_loop(squall_voices *voices, const squall_loop *loop, ALuint buffer)
{
    squall_voice *voice = voice_to_steal(voices->all, voices->all + SQUALL_LOOP_VOICES);
    if (voice->buffer) {
        voice->ending |= voice->gain * EVICTION_MARGIN < loop->gain;
        return NULL;
    }
    if (loop->gain * EVICTION_MARGIN < voices->refused_gain)
        return NULL;
    assign(voice,
           (squall_voice){.buffer = buffer, .looping = true, .placed = loop->placed, .loop_id = loop->id});
    if (voice->placed)
        stagger(voice);
    return voice;
}

typedef struct roll_call {
    bool listed[SQUALL_LOOP_VOICES];
    float refused_gain;
} roll_call;

static void follow_loop(squall_voices *voices, const squall_loop *loop, ALuint buffer, roll_call *roll)
{
    squall_voice *voice = voice_of_loop(voices, loop->id, buffer);
    if (!voice)
        voice = start_loop(voices, loop, buffer);
    if (!voice) {
        roll->refused_gain = fmaxf(roll->refused_gain, loop->gain);
        return;
    }
    voice->gain = loop->gain;
    voice->position = loop->position;
    voice->sheltered = loop->placed || loop->indoors;
    roll->listed[voice - voices->all] = true;
}

static void follow_enclosure(squall_voices *voices, const squall_frame *frame)
{
    const squall_enclosure *around = &frame->camera_enclosure;
    float step = voices->has_followed
                     ? fminf((float)fabs(frame->seconds - voices->followed_at) / ENCLOSURE_SECONDS, 1)
                     : 1;
    squall_vec3 doorway = squall_vec3_scale(around->toward_opening,
                                            around->share * sqrtf(fminf(around->opening / WIDE_OPENING, 1)));
    voices->enclosure = squall_mix(voices->enclosure, around->share, step);
    voices->doorway = squall_vec3_mix(voices->doorway, doorway, step);
    voices->followed_at = frame->seconds;
    voices->has_followed = true;
}

/* In a room, what is all around outside is heard twice: dull through the walls, and clear from the opening.
 */
static void follow_loops(squall_voices *voices, squall_bank *bank, const squall_frame *frame)
{
    roll_call roll = {0};
    float leak = squall_vec3_length(voices->doorway);
    squall_point doorway = squall_point_add(
        frame->camera.position, squall_vec3_scale(squall_vec3_normalize(voices->doorway), DOORWAY_METRES));
    for (size_t i = 0; i < frame->loop_count; i++) {
        squall_loop loop = *frame->loops[i];
        ALuint buffer = loop.gain > 0 ? squall_bank_buffer(bank, loop.sound, loop.placed) : 0;
        if (!buffer)
            continue;
        bool outside = !loop.placed && !loop.indoors;
        if (outside && leak > FAINTEST_LEAK)
            follow_loop(
                voices,
                &(squall_loop){loop.id ^ DOORWAY_MARK, loop.sound, loop.gain * leak, true, doorway, false},
                buffer, &roll);
        loop.gain *= outside ? squall_mix(1, SEALED_GAIN, voices->enclosure) : 1;
        follow_loop(voices, &loop, buffer, &roll);
    }
    voices->refused_gain = roll.refused_gain;
    for (size_t i = 0; i < SQUALL_LOOP_VOICES; i++)
        voices->all[i].ending |= !roll.listed[i];
}

static void start_cue(squall_voices *voices, squall_bank *bank, const squall_event *cue)
{
    squall_voice *voice = voice_to_steal(voices->all + SQUALL_LOOP_VOICES, voices->all + SQUALL_MAX_VOICES);
    if (voice->buffer)
        return;
    bool dulled = cue->cutoff > 0;
    ALuint buffer =
        dulled ? squall_bank_make_dulled(bank, cue) : squall_bank_buffer(bank, cue->sound, cue->placed);
    if (buffer)
        assign(voice, (squall_voice){.buffer = buffer,
                                     .placed = cue->placed,
                                     .owns_buffer = dulled,
                                     .gain = cue->gain,
                                     .position = cue->position});
}

static void start_cues(squall_voices *voices, squall_bank *bank, const squall_frame *frame)
{
    /* Another world counts its events from 1 again. */
    if (frame->event_count && frame->events[frame->event_count - 1]->serial < voices->last_serial)
        voices->last_serial = 0;
    for (size_t i = 0; i < frame->event_count; i++) {
        const squall_event *event = frame->events[i];
        if (event->serial <= voices->last_serial)
            continue;
        voices->last_serial = event->serial;
        if (event->gain > 0 && frame->seconds - event->seconds < STALE_CUE_SECONDS)
            start_cue(voices, bank, event);
    }
}

/* ---- How each one sounds ---- */

static void spatialize(const squall_voice *voice, const squall_camera *camera)
{
    squall_vec3 offset =
        voice->placed ? squall_point_from(voice->position, camera->position) : (squall_vec3){0};
    float distance = squall_vec3_length(offset);
    squall_vec3 toward = squall_vec3_normalize(offset);
    alSource3f(voice->source, AL_POSITION, toward.x, toward.y, toward.z);
    alSourcef(voice->source, AL_SOURCE_RADIUS,
              voice->looping ? LOOP_RADIUS_METRES / fmaxf(distance, 0.01F) : CUE_BREADTH);
}

/* A roof dulls the weather, but not a fire or a cave's own drips. Water dulls both. */
static void muffle(const squall_voices *voices, const squall_voice *voice, const squall_frame *frame)
{
    bool spared = voice->sheltered && !frame->camera.underwater;
    alFilterf(voices->low_pass, AL_LOWPASS_GAINHF, spared ? 1 : powf(MUFFLED_TREBLE, frame->muffle));
    alSourcei(voice->source, AL_DIRECT_FILTER, (ALint)voices->low_pass);
    alSource3i(voice->source, AL_AUXILIARY_SEND_FILTER, (ALint)voices->reverb_slot, 0,
               (ALint)voices->low_pass);
}

/* Returns true once the voice is silent. */
static bool mute(squall_voice *voice)
{
    ALint offset = source_value(voice, AL_SAMPLE_OFFSET);
    if (voice->muted_at < 0) {
        alSourcef(voice->source, AL_GAIN, 0);
        voice->muted_at = offset;
    }
    return offset != voice->muted_at || source_value(voice, AL_SOURCE_STATE) != AL_PLAYING;
}

static void update_voice(const squall_voices *voices, squall_voice *voice, const squall_frame *frame,
                         float volume)
{
    ALint state = source_value(voice, AL_SOURCE_STATE);
    if (state == AL_STOPPED || (voice->ending && mute(voice))) {
        release(voice);
    } else if (frame->paused || voice->ending) {
        if (mute(voice))
            alSourcePause(voice->source);
    } else {
        spatialize(voice, &frame->camera);
        muffle(voices, voice, frame);
        alSourcef(voice->source, AL_GAIN, voice->gain * volume);
        voice->muted_at = -1;
        if (state != AL_PLAYING)
            alSourcePlay(voice->source);
    }
}

static void orient_listener(const squall_camera *camera)
{
    squall_vec3 ahead = squall_direction(camera->heading, camera->pitch);
    squall_vec3 up = squall_direction(camera->heading, camera->pitch + 90);
    alListenerfv(AL_ORIENTATION, (const float[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
}

void squall_voices_follow(squall_voices *voices, squall_bank *bank, const squall_frame *frame, float volume)
{
    if (!frame->paused && volume > 0) {
        start_cues(voices, bank, frame);
        follow_enclosure(voices, frame);
        follow_loops(voices, bank, frame);
    }
    orient_listener(&frame->camera);
    alAuxiliaryEffectSlotf(voices->reverb_slot, AL_EFFECTSLOT_GAIN, frame->paused ? 0 : frame->reverb);
    for (squall_voice *voice = voices->all; voice < voices->all + SQUALL_MAX_VOICES; voice++)
        if (voice->buffer)
            update_voice(voices, voice, frame, volume);
}
