#include "sounds/track.h"

#include "noise.h"

#include <stdlib.h>

forge_track forge_track_create(const char *name, forge_length length)
{
    return (forge_track){length, forge_alloc(length, sizeof(float complex)),
                         squall_random_stream(1, name, 0)};
}

forge_track forge_layer(forge_track *whole)
{
    return (forge_track){whole->length, forge_alloc(whole->length, sizeof(float complex)),
                         (squall_random){squall_random_bits(&whole->random)}};
}

float forge_rms(const forge_track *track)
{
    double energy = 0;
    for (size_t i = 0; i < track->length; i++)
        energy += crealf(track->samples[i] * conjf(track->samples[i]));
    return (float)sqrt(energy / (double)track->length);
}

void forge_scale(forge_track *track, float by)
{
    for (size_t i = 0; i < track->length; i++)
        track->samples[i] *= by;
}

void forge_mix(forge_track *whole, forge_track layer, float decibels)
{
    float gain = forge_gain(decibels) / forge_rms(&layer);
    for (size_t i = 0; i < whole->length; i++)
        whole->samples[i] += layer.samples[i] * gain;
    free(layer.samples);
}

/* The fast Fourier transform, in place. A `direction` of -1 gives the spectrum, and 1 brings it back. */
static void transform(forge_track *track, int direction)
{
    float complex *values = track->samples;
    for (size_t i = 1, reversed = 0; i < track->length; i++) {
        for (size_t bit = track->length / 2; !((reversed ^= bit) & bit);)
            bit /= 2;
        if (i < reversed) {
            float complex kept = values[i];
            values[i] = values[reversed];
            values[reversed] = kept;
        }
    }
    for (size_t half = 1; half < track->length; half *= 2) {
        double complex step = cexp(I * (direction * M_PI / (double)half));
        for (size_t start = 0; start < track->length; start += half * 2) {
            double complex turn = 1;
            for (size_t i = start; i < start + half; i++, turn *= step) {
                float complex odd = values[i + half] * (float complex)turn;
                values[i + half] = values[i] - odd;
                values[i] += odd;
            }
        }
    }
    if (direction > 0)
        forge_scale(track, 1 / (float)track->length);
}

static float curve_gain(const forge_tone *curve, float hertz)
{
    while (curve[1].hertz > 0 && curve[1].hertz < hertz)
        curve++;
    if (curve[1].hertz == 0 || hertz <= curve->hertz)
        return forge_gain(curve->decibels);
    float share = logf(hertz / curve->hertz) / logf(curve[1].hertz / curve->hertz);
    return forge_gain(squall_mix(curve->decibels, curve[1].decibels, share));
}

void forge_shape(forge_track *track, const forge_tone *curve)
{
    transform(track, -1);
    track->samples[0] = track->samples[track->length / 2] = 0;
    for (size_t bin = 1; bin < track->length / 2; bin++) {
        float gain = curve_gain(curve, (float)bin / forge_seconds(track));
        track->samples[bin] *= gain;
        track->samples[track->length - bin] *= gain;
    }
    transform(track, 1);
}

/* What the space makes of one click: the click, and then noise that dies away and dulls. */
static forge_track impulse_response(forge_track *track, forge_space space)
{
    const size_t first_echo = forge_samples(0.015F);
    forge_track response = forge_layer(track);
    uint32_t seed = (uint32_t)squall_random_bits(&response.random);
    float complex dull = 0;
    float complex duller = 0;
    for (size_t i = 0; i < forge_samples(space.seconds); i++) {
        float share = (float)i / (float)forge_samples(space.seconds);
        float follow = 1 - expf(-2 * SQUALL_PI * space.hertz / (1 + 6 * share) / FORGE_RATE);
        dull += (forge_white(&response) - dull) * follow;
        duller += (dull - duller) * follow;
        float decibels = -60 * share + 14 * space.lumps * forge_wander(share, 18, seed);
        *forge_at(&response, first_echo + i) = duller * forge_gain(decibels);
    }
    /* The level is that of the band which the echoes keep. */
    float bandwidth = fminf(1, space.hertz / FORGE_RATE);
    forge_scale(&response, forge_gain(space.decibels) * sqrtf(bandwidth / (float)response.length) /
                               forge_rms(&response));
    response.samples[0] = 1;
    return response;
}

void forge_reverberate(forge_track *track, forge_space space)
{
    forge_track response = impulse_response(track, space);
    transform(&response, -1);
    transform(track, -1);
    for (size_t bin = 0; bin < track->length; bin++)
        track->samples[bin] *= response.samples[bin];
    transform(track, 1);
    free(response.samples);
}

float forge_wander(float phase, int turns, uint32_t seed)
{
    return 2 * forge_tiling_fractal((float)squall_wrap(phase, 1), 0.37F, turns, 1, 3, seed);
}
