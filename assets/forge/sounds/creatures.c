/* Crickets and birds are nearly pure tones, so what makes them live is timing and distance: no two
 * keep the same beat, each falls silent now and then, and the far ones are mostly echo. */
#include "sounds/sounds.h"

/* ---- Crickets ---- */

/* Each stroke of the wings is a pulse, whose pitch sags as the wing slows. */
typedef struct cricket {
    float hertz, pulses_per_second;
    int pulses; /* To a chirp. */
    float chirps_per_second;
} cricket;

static const cricket field_cricket = {4500, 29, 4, 2.3F};
static const cricket tree_cricket = {2750, 48, 8, 1.9F};
static const cricket ground_cricket = {6900, 62, 40, 0.8F};

static void chirp_all_night(forge_track *track, cricket kind, float loudness)
{
    float complex place = forge_anywhere(track) * loudness;
    float hertz = kind.hertz * forge_between(track, 0.92F, 1.08F);
    float pulse_seconds = forge_between(track, 0.92F, 1.08F) / kind.pulses_per_second;
    int chirps = (int)(forge_seconds(track) * kind.chirps_per_second * forge_between(track, 0.8F, 1.2F));
    float first = forge_between(track, 0, 1);
    uint32_t mood = (uint32_t)squall_random_bits(&track->random);
    for (int chirp = 0; chirp < chirps; chirp++) {
        float phase = (first + (float)chirp + forge_between(track, 0, 0.12F)) / (float)chirps;
        float eagerness = squall_smoothstep(-0.55F, -0.2F, forge_wander(phase, 4, mood));
        int pulses = kind.pulses - (forge_between(track, 0, 1) < 0.25F);
        for (int pulse = 0; pulse < pulses && eagerness > 0; pulse++) {
            float swell = sqrtf(sinf(SQUALL_PI * ((float)pulse + 0.4F) / (float)pulses));
            forge_sing(track, phase * forge_seconds(track) + (float)pulse * pulse_seconds,
                       place * (eagerness * swell * forge_between(track, 0.8F, 1)),
                       (forge_note){pulse_seconds * 0.65F, hertz * 1.02F, hertz, hertz * 0.95F, 0.02F, 0});
        }
    }
}

static void mix_crickets(forge_track *whole, cricket kind, int count, float echo_decibels, float decibels)
{
    forge_track layer = forge_layer(whole);
    for (int i = 0; i < count; i++)
        chirp_all_night(&layer, kind, 1 / sqrtf(1 + (float)i));
    forge_reverberate(&layer, (forge_space){.seconds = 1.1F, .decibels = echo_decibels, .hertz = 9000});
    forge_mix(whole, layer, decibels);
}

void forge_night_sound(void)
{
    forge_track track = forge_track_create("night", FORGE_24_SECONDS);
    mix_crickets(&track, field_cricket, 3, -10, -1);
    mix_crickets(&track, field_cricket, 16, 8, -7);
    mix_crickets(&track, tree_cricket, 7, 2, -4);
    mix_crickets(&track, ground_cricket, 4, 0, -15);
    forge_mix_noise(&track, TONE({15, -15}, {70, 0}, {400, -9}, {3000, -30}, {16000, -50}), -5);
    forge_save_loop(track, "night", FORGE_STEREO);
}

/* ---- Birds ---- */

/* A note, sung `repeats` times with a `gap` after each, its pitch multiplied by `drift` each time. */
typedef struct phrase {
    forge_note note;
    int repeats;
    float gap, drift;
} phrase;

typedef struct bird {
    int songs; /* In one turn of the loop. */
    float loudness;
    float freedom; /* The share by which it may move each phrase's pitch. */
    phrase song[7];
} bird;

static const bird birds[] = {
    /* A chaffinch: a falling run of trills, and a flourish. */
    {3,
     0.7F,
     0.03F,
     {{{0.055F, 6800, 4600, 5200, 0.02F, 0}, 5, 0.055F, 0.99F},
      {{0.05F, 3400, 5600, 3600, 0.03F, 0}, 5, 0.04F, 0.985F},
      {{0.04F, 4400, 2600, 2500, 0.05F, 0}, 6, 0.028F, 0.99F},
      {{0.09F, 2800, 5200, 6000, 0.03F, 0}, 1, 0.02F, 1},
      {{0.16F, 5600, 3200, 2500, 0.05F, 350}, 1, 0, 1}}},
    /* A blackbird: low, fluting and never the same, with a twitter to finish. */
    {4,
     1,
     0.16F,
     {{{0.2F, 1750, 2300, 2050, 0.06F, 0}, 1, 0.05F, 1},
      {{0.11F, 2700, 2000, 2450, 0.05F, 0}, 2, 0.04F, 0.9F},
      {{0.26F, 1900, 1750, 2600, 0.06F, 60}, 1, 0.06F, 1},
      {{0.15F, 2900, 3100, 2100, 0.05F, 130}, 1, 0.07F, 1},
      {{0.045F, 6200, 4000, 5800, 0.02F, 400}, 3, 0.03F, 1.04F}}},
    /* A great tit: two notes, over and over. */
    {3,
     0.35F,
     0.005F,
     {{{0.08F, 5700, 5300, 5350, 0.01F, 0}, 1, 0.04F, 1},
      {{0.13F, 3900, 3700, 3750, 0.02F, 0}, 1, 0.12F, 1},
      {{0.08F, 5700, 5300, 5350, 0.01F, 0}, 1, 0.04F, 1},
      {{0.13F, 3900, 3700, 3750, 0.02F, 0}, 1, 0.12F, 1},
      {{0.08F, 5700, 5300, 5350, 0.01F, 0}, 1, 0.04F, 1},
      {{0.13F, 3900, 3700, 3750, 0.02F, 0}, 1, 0.12F, 1}}},
    /* A willow warbler: a gentle cascade. */
    {2,
     0.4F,
     0.04F,
     {{{0.08F, 4800, 6600, 5400, 0.01F, 0}, 5, 0.06F, 0.975F},
      {{0.11F, 5400, 3400, 4500, 0.02F, 0}, 5, 0.05F, 0.95F},
      {{0.13F, 2700, 3000, 4200, 0.03F, 0}, 2, 0.05F, 0.96F}}},
    /* A sparrow's chirps. */
    {6, 0.25F, 0.08F, {{{0.09F, 3200, 5800, 3300, 0.2F, 500}, 2, 0.24F, 0.97F}}},
};

static void sing_song(forge_track *track, const bird *singer, float when, float complex place, float voice)
{
    for (const phrase *part = singer->song; part->repeats; part++) {
        float pitch = voice * (1 + forge_between(track, -singer->freedom, singer->freedom));
        for (int i = 0; i < part->repeats; i++) {
            forge_note note = part->note;
            note.seconds *= forge_between(track, 0.92F, 1.08F);
            note.from *= pitch;
            note.middle *= pitch * forge_between(track, 0.98F, 1.02F);
            note.to *= pitch;
            forge_sing(track, when, place * forge_between(track, 0.6F, 1), note);
            when += note.seconds + part->gap;
            pitch *= part->drift;
        }
    }
}

static void mix_birds(forge_track *whole, int of_each_kind, float echo_decibels, float decibels)
{
    forge_track layer = forge_layer(whole);
    for (size_t i = 0; i < SQUALL_COUNT(birds) * (size_t)of_each_kind; i++) {
        const bird *singer = &birds[i % SQUALL_COUNT(birds)];
        float complex place = forge_anywhere(&layer) * singer->loudness;
        float voice = forge_between(&layer, 0.93F, 1.07F);
        float first = forge_between(&layer, 0, 1);
        for (int song = 0; song < singer->songs; song++) {
            float phase = (first + (float)song + forge_between(&layer, 0, 0.4F)) / (float)singer->songs;
            sing_song(&layer, singer, phase * forge_seconds(whole), place, voice);
        }
    }
    forge_reverberate(
        &layer, (forge_space){.seconds = 1.4F, .decibels = echo_decibels, .hertz = 7000, .lumps = 0.3F});
    forge_mix(whole, layer, decibels);
}

void forge_birdsong_sound(void)
{
    forge_track track = forge_track_create("birdsong", FORGE_24_SECONDS);
    mix_birds(&track, 1, -7, 0);
    mix_birds(&track, 2, 7, -11);
    forge_mix_noise(&track, TONE({15, -15}, {90, 0}, {600, -6}, {4000, -20}, {16000, -38}), -12);
    forge_save_loop(track, "birdsong", FORGE_STEREO);
}
