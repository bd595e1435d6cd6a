/* Thunder is the sound of a shape. Every few metres of a lightning channel give off an N-shaped
 * pressure wave at the same instant, and they arrive in order of distance. Where a stretch of the channel
 * lies side-on to the listener its waves arrive together, as a clap; where it leads away they string out
 * into a rumble. Air rounds off the waves that have come far, and hills send them back. */
#include "sounds/sounds.h"

#include <stdlib.h>

static const float SOUND_SPEED = 343; /* Metres a second. */
static const float STEP_METRES = 3;

typedef struct strike {
    float distance;    /* Metres from the listener to its foot. */
    float cloud_base;  /* Metres; above it the channel spreads out level. */
    float wave_length; /* Seconds that one N-wave lasts; longer for a stronger stroke. */
    int forks;
} strike;

typedef struct channel {
    squall_vec3 start, course; /* The listener is at the origin. */
    float metres, strength, wave_length;
} channel;

static squall_vec3 jostle(forge_track *track, squall_vec3 direction, float by)
{
    direction.x += forge_between(track, -by, by);
    direction.y += forge_between(track, -by, by);
    direction.z += forge_between(track, -by, by);
    return squall_vec3_normalize(direction);
}

/* A jump up, a steady fall through zero, and a jump back. Each jump takes about `rise` seconds. */
static void add_wave(forge_track *track, float when, float complex amplitude, float length, float rise)
{
    float margin = 3 * rise;
    size_t start = forge_samples(when);
    for (size_t i = 0; i < forge_samples(length + 2 * margin); i++) {
        float seconds = (float)i / FORGE_RATE - margin;
        float window =
            squall_smoothstep(-rise, rise, seconds) - squall_smoothstep(-rise, rise, seconds - length);
        *forge_at(track, start + i) += amplitude * (window * (1 - 2 * seconds / length));
    }
}

/* Walks a channel that kinks at every step and changes its course every hundred metres or so. `struck`
 * is when the flash was, on the track's clock. Returns where it ends. */
static squall_vec3 sound_channel(forge_track *track, float struck, channel along)
{
    squall_vec3 at = along.start;
    squall_vec3 reach = along.course;
    float complex place = forge_anywhere(track);
    for (int step = 0; step < (int)(along.metres / STEP_METRES); step++) {
        if (forge_between(track, 0, 100) < STEP_METRES)
            reach = jostle(track, along.course, 1.1F);
        squall_vec3 direction = jostle(track, reach, 0.5F);
        at = squall_vec3_add(at, squall_vec3_scale(direction, STEP_METRES));
        float distance = squall_vec3_length(at);
        float end_on = squall_vec3_dot(direction, at) / distance;
        float amplitude = along.strength / powf(distance, 0.8F) / (1 + 9 * end_on * end_on);
        float length = along.wave_length * powf(distance / 1000, 0.25F) * forge_between(track, 0.5F, 1.5F);
        float rise = 0.00018F * powf(distance / 1000, 1.4F) * forge_between_pitches(track, 0.4F, 2.5F);
        add_wave(track, fmaxf(struck + distance / SOUND_SPEED, 0), place * amplitude, length, rise);
    }
    return at;
}

/* `heard` is when the first of it arrives. The trunk is walked in pieces, with a fork at each joint. */
static void sound_strike(forge_track *track, float heard, strike bolt)
{
    const int cloud_arms = 4;
    float struck = heard - bolt.distance / SOUND_SPEED;
    squall_vec3 at = {0, 0, bolt.distance};
    for (int i = 0; i < bolt.forks; i++) {
        channel trunk = {at, {0, 1, 0.25F}, bolt.cloud_base / (float)bolt.forks, 1, bolt.wave_length};
        at = sound_channel(track, struck, trunk);
        squall_vec3 outward = jostle(track, (squall_vec3){0, -0.1F, 0.6F}, 1);
        sound_channel(track, struck, (channel){at, outward, 350, 0.35F, bolt.wave_length / 4});
    }
    for (int i = 0; i < cloud_arms; i++) {
        squall_vec3 level = squall_direction(forge_between(track, 70, 290), 15);
        float metres = forge_between(track, 1500, 3400);
        sound_channel(track, struck, (channel){at, level, metres, 0.9F, bolt.wave_length * 1.4F});
    }
}

/* The foot of a near channel, its leaders and its forks are so close that their waves are still shocks, a
 * millisecond or so long. They come in a few volleys, which tear and then die away. */
static void mix_crack(forge_track *whole, int volleys, float decibels)
{
    const int shocks = 160;
    forge_track crack = forge_layer(whole);
    for (int volley = 0; volley < volleys; volley++) {
        float start = 0.025F + 0.07F * (float)volley * forge_between(&crack, 0.8F, 1.2F);
        for (int i = 0; i < shocks; i++) {
            float late = forge_wait(&crack, 14);
            float amplitude =
                forge_between_pitches(&crack, 0.15F, 1) * expf(-5 * late) / (1 + 0.5F * (float)volley);
            add_wave(&crack, start + late, forge_anywhere(&crack) * amplitude,
                     forge_between_pitches(&crack, 0.0002F, 0.003F), 0.00003F);
        }
    }
    forge_reverberate(&crack, (forge_space){.seconds = 3, .decibels = -2, .hertz = 3500, .lumps = 1});
    forge_mix(whole, crack, decibels);
}

/* Each is heard from close by. The world says what distance does to it. */
void forge_thunder_sounds(void)
{
    static const struct {
        const char *name;
        strike bolt;
        int volleys;
    } thunders[] = {
        {"thunder_1", {.distance = 250, .cloud_base = 1200, .wave_length = 0.006F, .forks = 6}, 1},
        {"thunder_2", {.distance = 300, .cloud_base = 1700, .wave_length = 0.0055F, .forks = 4}, 2},
        {"thunder_3", {.distance = 350, .cloud_base = 2100, .wave_length = 0.005F, .forks = 3}, 4},
    };
    for (size_t i = 0; i < SQUALL_COUNT(thunders); i++) {
        forge_track track = forge_track_create(thunders[i].name, FORGE_12_SECONDS);
        forge_track roll = forge_layer(&track);
        /* Some of the channel may lean a little nearer than its foot. */
        sound_strike(&roll, 0.02F + thunders[i].bolt.distance * 0.05F / SOUND_SPEED, thunders[i].bolt);
        forge_reverberate(&roll, (forge_space){.seconds = 9, .decibels = 2, .hertz = 900, .lumps = 1});
        forge_shape(&roll, TONE({10, -24}, {35, -3}, {120, 0}));
        forge_mix(&track, roll, 0);
        mix_crack(&track, thunders[i].volleys, -1.5F);
        forge_save_one_shot(track, thunders[i].name, -8);
    }
}

void forge_mix_far_thunder(forge_track *whole, float decibels)
{
    static const float arrivals[] = {1, 7.5F, 12, 18.5F};
    forge_track rumble = forge_layer(whole);
    for (size_t i = 0; i < SQUALL_COUNT(arrivals); i++)
        sound_strike(&rumble, arrivals[i],
                     (strike){.distance = 5000, .cloud_base = 2500, .wave_length = 0.005F, .forks = 1});
    forge_reverberate(&rumble, (forge_space){.seconds = 12, .decibels = 12, .hertz = 500, .lumps = 1});
    forge_shape(&rumble, TONE({10, -24}, {35, -3}, {120, 0}));
    forge_mix(whole, rumble, decibels);
}
