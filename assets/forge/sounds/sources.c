#include "sounds/sources.h"

/* After this many times its decay, a ring is 60 dB down. */
static const float DECAYS_TO_SILENCE = 7;

/* `rise` is the share by which the pitch climbs in each `decay`. */
static void ring(forge_track *track, float when, float complex amplitude, float hertz, float decay,
                 float rise)
{
    size_t start = forge_samples(when);
    for (size_t i = 0; i < forge_samples(decay * DECAYS_TO_SILENCE); i++) {
        float seconds = (float)i / FORGE_RATE;
        float cycles = hertz * seconds * (1 + rise * seconds / decay / 2);
        *forge_at(track, start + i) += amplitude * (expf(-seconds / decay) * sinf(2 * SQUALL_PI * cycles));
    }
}

void forge_ring(forge_track *track, float when, float complex amplitude, float hertz, float decay)
{
    ring(track, when, amplitude, hertz, decay, 0);
}

void forge_puff(forge_track *track, float when, float complex amplitude, float decay)
{
    size_t start = forge_samples(when);
    for (size_t i = 0; i < forge_samples(decay * DECAYS_TO_SILENCE); i++)
        *forge_at(track, start + i) +=
            amplitude * (expf(-(float)i / FORGE_RATE / decay) * forge_between(track, -1, 1));
}

void forge_bubble(forge_track *track, float when, float complex amplitude, float radius_millimetres)
{
    /* Minnaert's resonance, damped by heat flow and by the sound that it gives off. */
    float hertz = 3260 / radius_millimetres;
    float damping = 0.043F * hertz + 0.0014F * powf(hertz, 1.5F);
    ring(track, when, amplitude, hertz, 1 / damping, forge_between(track, 0.02F, 0.14F));
}

void forge_sing(forge_track *track, float when, float complex amplitude, forge_note note)
{
    const float warbles_per_second = 70;
    size_t start = forge_samples(when);
    double angle = 0;
    for (size_t i = 0; i < forge_samples(note.seconds); i++) {
        float seconds = (float)i / FORGE_RATE;
        float share = seconds / note.seconds;
        float hertz = squall_mix(squall_mix(note.from, note.middle, share),
                                 squall_mix(note.middle, note.to, share), share);
        angle += 2 * M_PI * (hertz + note.warble * sinf(2 * SQUALL_PI * warbles_per_second * seconds)) /
                 FORGE_RATE;
        float swell = squall_smoothstep(0, 0.25F, share) * squall_smoothstep(1, 0.5F, share);
        *forge_at(track, start + i) +=
            amplitude * (swell * (float)(sin(angle) + note.overtone * sin(2 * angle)));
    }
}

void forge_mix_noise(forge_track *whole, const forge_tone *curve, float decibels)
{
    forge_track layer = forge_layer(whole);
    for (size_t i = 0; i < layer.length; i++)
        layer.samples[i] = forge_white(&layer);
    forge_shape(&layer, curve);
    forge_mix(whole, layer, decibels);
}

void forge_gusts(forge_flow *flow, int turns, float depth, uint32_t seed)
{
    for (size_t i = 0; i < FORGE_FLOW_STEPS; i++) {
        float phase = (float)i / FORGE_FLOW_STEPS;
        float flutter = forge_wander(phase, turns * 9, seed + 100);
        flow->strength[i] = expf(depth * (forge_wander(phase, turns, seed) + 0.12F * flutter));
    }
}

float forge_flow_at(const forge_flow *flow, const forge_track *track, float when)
{
    return flow->strength[(size_t)(when / forge_seconds(track) * FORGE_FLOW_STEPS) % FORGE_FLOW_STEPS];
}

/* White noise through a state-variable band-pass filter, which stays stable while it is swept. The
 * filter first runs over the end of the noise, so that it arrives at the start as it will when looping. */
static forge_track rush_layer(forge_track *whole, const forge_flow *flow, const forge_rush *rush)
{
    const size_t run_up_steps = FORGE_FLOW_STEPS / 16;
    const size_t step_samples = whole->length / FORGE_FLOW_STEPS;
    const size_t lag_steps = forge_samples(rush->lag) / step_samples;
    forge_track layer = forge_layer(whole);
    for (size_t i = 0; i < layer.length; i++) {
        float complex white = forge_white(&layer);
        layer.samples[i] = crealf(white) * sqrtf(1 - rush->pan) + I * cimagf(white) * sqrtf(1 + rush->pan);
    }
    float complex band_state = 0;
    float complex low_state = 0;
    for (size_t step = FORGE_FLOW_STEPS - run_up_steps; step < 2 * (size_t)FORGE_FLOW_STEPS; step++) {
        float strength = flow->strength[(step - lag_steps) % FORGE_FLOW_STEPS];
        float hertz = fminf(rush->hertz * powf(strength, rush->pitch_power), FORGE_RATE * 0.4F);
        float warp = tanf(SQUALL_PI * hertz / FORGE_RATE);
        float share = 1 / (1 + warp * (warp + 1 / rush->sharpness));
        float gain = powf(strength, rush->amplitude_power);
        for (size_t i = 0; i < step_samples; i++) {
            float complex *sample = forge_at(&layer, step * step_samples + i);
            float complex band = (band_state + warp * (*sample - low_state)) * share;
            band_state = 2 * band - band_state;
            low_state += 2 * warp * band;
            if (step >= FORGE_FLOW_STEPS)
                *sample = band * gain;
        }
    }
    return layer;
}

void forge_mix_rushes(forge_track *whole, const forge_flow *flow, const forge_rush *rushes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        forge_mix(whole, rush_layer(whole, flow, &rushes[i]), rushes[i].decibels);
}
