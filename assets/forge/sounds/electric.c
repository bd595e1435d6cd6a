/* The sounds of a solar surge: sparks and hum as a radio would hear them, through a phaser. */
#include "sounds/sounds.h"

#include <stdlib.h>

/* Adds the track to a copy of itself that has passed through a row of all-pass filters. Where the two
 * are out of step they cancel, and those notches sweep up and down `sweeps` times. */
static void phase(forge_track *track, int sweeps, float low_hertz, float high_hertz)
{
    enum { STAGES = 8, RUN_UP_SAMPLES = 8192 };
    const float feedback = 0.6F;
    float complex states[STAGES] = {0};
    float complex delayed = 0;
    for (size_t i = track->length - RUN_UP_SAMPLES; i < 2 * track->length; i++) {
        float sweep = 0.5F + 0.5F * cosf(2 * SQUALL_PI * (float)sweeps * (float)i / (float)track->length);
        float warp = tanf(SQUALL_PI * low_hertz * powf(high_hertz / low_hertz, sweep) / FORGE_RATE);
        float coefficient = (warp - 1) / (warp + 1);
        delayed = *forge_at(track, i) + feedback * delayed;
        for (int stage = 0; stage < STAGES; stage++) {
            float complex passed = coefficient * delayed + states[stage];
            states[stage] = delayed - coefficient * passed;
            delayed = passed;
        }
        if (i >= track->length)
            *forge_at(track, i) += delayed;
    }
}

/* An arc that strikes a hundred times a second, never quite alike. */
static void mix_buzz(forge_track *whole, const forge_flow *flow, float decibels)
{
    const int strikes = (int)(100 * forge_seconds(whole));
    forge_track buzz = forge_layer(whole);
    for (int i = 0; i < strikes; i++) {
        float when = (float)i / (float)strikes * forge_seconds(whole);
        float complex amplitude = (1 + I) * sqrtf(forge_flow_at(flow, whole, when));
        forge_ring(&buzz, when, amplitude, 130, 0.004F);
        forge_puff(&buzz, when, amplitude * forge_between(&buzz, 0, 0.6F), 0.0005F);
    }
    forge_mix(whole, buzz, decibels);
}

void forge_static_sound(void)
{
    forge_track track = forge_track_create("static", FORGE_12_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 12, 1.2F, 21);
    forge_track sparks = forge_layer(&track);
    for (float when = 0; when < forge_seconds(&track);) {
        forge_puff(&sparks, when, forge_anywhere(&sparks) / forge_between(&sparks, 1, 9), 0.0005F);
        when += forge_wait(&sparks, 160 * forge_flow_at(&flow, &track, when));
    }
    forge_mix(&track, sparks, -3);
    mix_buzz(&track, &flow, -3);
    forge_mix_noise(&track, TONE({30, -10}, {200, 0}, {3000, -8}, {16000, -22}), 0);
    phase(&track, 3, 300, 2600);
    forge_shape(&track, TONE({15, -24}, {60, 0}, {5000, 0}, {16000, -10}));
    forge_save_loop(track, "static", FORGE_STEREO);
}

/* Detuned tones dive together, like a whistler from the upper air. */
void forge_phaser_sound(void)
{
    const int tones = 7;
    forge_track track = forge_track_create("phaser", FORGE_1_SECOND);
    for (int i = 0; i < tones; i++) {
        float pitch = forge_between(&track, 0.94F, 1.06F) / (float)(1 + i % 3);
        forge_sing(&track, 0.01F * (float)i, 1,
                   (forge_note){0.95F, 4600 * pitch, 500 * pitch, 260 * pitch, 0.5F, 130 * pitch});
    }
    forge_puff(&track, 0.03F, 2, 0.12F);
    phase(&track, 2, 350, 3200);
    forge_reverberate(&track, (forge_space){.seconds = 0.8F, .decibels = -5, .hertz = 5000});
    forge_save_one_shot(track, "phaser", -18);
}
