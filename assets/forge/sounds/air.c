/* Moving air. Wind sheds eddies behind whatever it passes, at a rate that goes with its speed, so
 * every band of it climbs in pitch as it grows louder; thin things whistle, and broad ones roar. Fire is
 * the same turbulence, with pockets of steam that burst in the wood. */
#include "sounds/sounds.h"

void forge_wind_sound(void)
{
    static const forge_rush bands[] = {
        {.decibels = -8, .hertz = 90, .sharpness = 0.8F, 0.5F, 1.8F},
        {.decibels = 0, .hertz = 420, .sharpness = 1.3F, 1, 1.1F, .lag = 0, .pan = -0.6F},
        {.decibels = 0, .hertz = 560, .sharpness = 1.3F, 1, 1.1F, .lag = 0.6F, .pan = 0.6F},
        {.decibels = -10, .hertz = 640, .sharpness = 11, 0.8F, 2.2F, .lag = 0.2F, .pan = -0.3F},
        {.decibels = -14, .hertz = 1010, .sharpness = 14, 0.8F, 2.6F, .lag = 0.9F, .pan = 0.4F},
        {.decibels = -13, .hertz = 3200, .sharpness = 0.7F, 0.3F, 2.4F, .lag = 0.5F}, /* leaves */
    };
    forge_track track = forge_track_create("wind", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 5, 0.4F, 11);
    forge_mix_rushes(&track, &flow, bands, SQUALL_COUNT(bands));
    forge_shape(&track, TONE({15, -20}, {45, 0}, {1500, 0}, {16000, -14}));
    forge_save_loop(track, "wind", FORGE_STEREO);
}

void forge_blizzard_sound(void)
{
    static const forge_rush bands[] = {
        {.decibels = 6, .hertz = 62, .sharpness = 1.2F, 0.4F, 1.4F},
        {.decibels = -1, .hertz = 300, .sharpness = 1, 1, 1.2F, .lag = 0.1F, .pan = 0.5F},
        {.decibels = -2, .hertz = 620, .sharpness = 1.6F, 1, 1.2F, .lag = 0.5F, .pan = -0.5F},
        {.decibels = -2, .hertz = 540, .sharpness = 30, 0.7F, 1.6F, .lag = 0, .pan = -0.5F},
        {.decibels = -2, .hertz = 870, .sharpness = 45, 0.7F, 2.2F, .lag = 0.4F, .pan = 0.6F},
        {.decibels = -7, .hertz = 1380, .sharpness = 60, 0.7F, 3, .lag = 0.2F, .pan = -0.2F},
        {.decibels = -15, .hertz = 2150, .sharpness = 60, 0.7F, 3.5F, .lag = 7, .pan = 0.3F},
        {.decibels = -11, .hertz = 5500, .sharpness = 0.8F, 0.2F, 2.2F, .lag = 0.3F}, /* driven snow */
    };
    forge_track track = forge_track_create("blizzard", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 7, 0.36F, 12);
    forge_mix_rushes(&track, &flow, bands, SQUALL_COUNT(bands));
    forge_shape(&track, TONE({12, -20}, {30, 0}, {2500, 0}, {16000, -9}));
    forge_save_loop(track, "blizzard", FORGE_STEREO);
}

/* One pocket bursts, the wood around it rings, and splinters follow. */
static void crack(forge_track *track, float when, float loudness)
{
    float complex amplitude = forge_anywhere(track) * loudness;
    do {
        float hertz = forge_between_pitches(track, 700, 6000);
        forge_puff(track, when, amplitude, forge_between_pitches(track, 0.0002F, 0.002F));
        forge_ring(track, when, amplitude * 0.6F, hertz, 2.5F / hertz);
        when += forge_wait(track, 60);
        amplitude *= forge_between(track, 0.3F, 0.9F);
    } while (forge_between(track, 0, 1) < 0.55F);
}

void forge_fire_sound(void)
{
    static const forge_rush flames[] = {
        {.decibels = 0, .hertz = 95, .sharpness = 1.2F, 0.5F, 1.2F},
        {.decibels = -7, .hertz = 340, .sharpness = 1, 0.7F, 1.6F},
        {.decibels = -17, .hertz = 5000, .sharpness = 0.9F, 0, 2, .lag = 5}, /* steam */
    };
    forge_track track = forge_track_create("fire", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 50, 0.45F, 13);
    forge_mix_rushes(&track, &flow, flames, SQUALL_COUNT(flames));

    forge_track crackle = forge_layer(&track);
    forge_gusts(&flow, 14, 1, 14);
    for (float when = 0; when < forge_seconds(&track);) {
        crack(&crackle, when, 1 / forge_between(&crackle, 1, 14));
        when += forge_wait(&crackle, 30 * forge_flow_at(&flow, &track, when));
    }
    forge_reverberate(&crackle, (forge_space){.seconds = 0.3F, .decibels = -12, .hertz = 6000});
    forge_mix(&track, crackle, -6);
    forge_shape(&track, TONE({15, -20}, {45, 0}, {8000, 0}, {16000, -6}));
    forge_save_loop(track, "fire", FORGE_MONO);
}

/* Acid on a leaf: a spit, and then thousands of tiny bursts that thin out. */
void forge_hiss_sound(void)
{
    const float dying_seconds = 0.35F;
    forge_track track = forge_track_create("hiss", FORGE_1_SECOND);
    for (float when = 0.02F; when < forge_seconds(&track) * 0.9F;) {
        float strength = squall_smoothstep(0, 0.08F, when) * expf(-when / dying_seconds);
        forge_puff(&track, when, sqrtf(strength) / forge_between(&track, 1, 5), 0.0012F);
        if (forge_between(&track, 0, 1) < 0.08F)
            forge_bubble(&track, when, strength * 0.4F, forge_between_pitches(&track, 0.4F, 1.6F));
        when += forge_wait(&track, 150 + 5000 * strength);
    }
    forge_shape(&track, TONE({200, -30}, {2000, -7}, {5500, 0}, {9000, -2}, {16000, -12}));
    forge_save_one_shot(track, "hiss", -18);
}
