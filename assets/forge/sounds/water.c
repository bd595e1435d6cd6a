/* Water itself is nearly silent. What we hear is the tap of a drop on something solid, and the ringing
 * of the bubbles that water traps: one for a drip, dozens for a lapping wavelet, and so many for surf or
 * distant rain that they merge into noise. */
#include "sounds/sounds.h"

/* ---- Rain ---- */

/* A share of what rain falls on, and how it rings when a drop hits it. The shares of a list add up to 1. */
typedef struct surface {
    float share;
    float low_hertz, high_hertz;
    float cycles; /* Until the ring has fallen to a third. */
    float loudness;
    float bubble_chance;
    float splash; /* The hiss of the drop's own spray, which does not come through a roof. */
} surface;

static const surface open_ground[] = {
    {0.25F, 1200, 6500, 1.3F, 1.0F, 0, 0.2F},   /* grass */
    {0.45F, 150, 1100, 0.9F, 0.5F, 0, 0.2F},    /* soil */
    {0.15F, 4000, 12000, 0.8F, 1.2F, 0, 0.2F},  /* stone */
    {0.15F, 2000, 8000, 0.7F, 0.6F, 0.3F, 0.2F} /* puddles */
};
static const surface roof_from_below[] = {
    {0.55F, 110, 320, 2.0F, 0.8F, 0, 0}, /* boards */
    {0.45F, 350, 1100, 2.5F, 0.9F, 0, 0} /* tiles */
};
static const surface leaves[] = {
    {0.70F, 1100, 3200, 1.6F, 1.0F, 0, 0.15F}, /* small ones */
    {0.30F, 500, 1200, 1.4F, 0.7F, 0, 0.15F}   /* broad ones */
};
static const surface open_water[] = {{1, 4000, 11000, 0.6F, 0.7F, 0.45F, 0.35F}};

static void fall(forge_track *track, const surface *hit, float when, float mean_millimetres)
{
    const float nearest_metres = 1.6F;
    const float farthest_metres = 8;
    /* Sizes fall off exponentially (Marshall and Palmer), and big drops fall faster. */
    float size = fminf(0.6F - mean_millimetres * logf(1 - forge_between(track, 0, 1)), 2.4F);
    float speed = 9.65F - 10.3F * expf(-0.6F * size);
    float distance = nearest_metres + farthest_metres * sqrtf(forge_between(track, 0, 1));

    for (float pick = forge_between(track, 0, 0.999F); pick > hit->share; hit++)
        pick -= hit->share;
    float complex amplitude = forge_anywhere(track) * (hit->loudness * size * speed / distance);
    float hertz = forge_between_pitches(track, hit->low_hertz, hit->high_hertz);
    forge_ring(track, when, amplitude, hertz, hit->cycles / hertz);
    forge_puff(track, when, amplitude * hit->splash, 0.0006F * size);
    if (forge_between(track, 0, 1) < hit->bubble_chance)
        forge_bubble(track, when + 0.02F, amplitude * 0.7F, forge_between_pitches(track, 0.35F, 2.2F));
}

static void mix_drops(forge_track *whole, const surface *surfaces, const forge_flow *flow, float per_second,
                      float mean_millimetres, float decibels)
{
    forge_track drops = forge_layer(whole);
    for (float when = 0; when < forge_seconds(whole);) {
        fall(&drops, surfaces, when, mean_millimetres);
        when += forge_wait(&drops, per_second * forge_flow_at(flow, whole, when));
    }
    forge_reverberate(&drops, (forge_space){.seconds = 0.5F, .decibels = -9, .hertz = 7000});
    forge_mix(whole, drops, decibels);
}

void forge_rain_sound(void)
{
    forge_track track = forge_track_create("rain", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 7, 0.2F, 1);
    mix_drops(&track, open_ground, &flow, 1100, 0.5F, 0);
    forge_mix_noise(&track,
                    TONE({20, -14}, {60, 4}, {120, 10}, {250, 4}, {500, 1}, {1000, -2}, {2500, -8},
                         {8000, -17}, {16000, -24}),
                    4);
    forge_save_loop(track, "rain", FORGE_STEREO);
}

/* These three are heard over `rain`, so each holds only what is its own. */
void forge_rain_surface_sounds(void)
{
    static const struct {
        const char *name;
        const surface *surfaces;
        float per_second;
        float drips_per_second; /* Of the water that gathers, and falls in big drops. */
        forge_tone wash[5];     /* All the drops that are too far to tell apart. */
    } loops[] = {
        {"rain_on_roof", roof_from_below, 420, 9, {{30, -14}, {160, 0}, {600, -9}, {3000, -42}}},
        {"rain_on_leaves", leaves, 380, 22, {{200, -22}, {1800, 0}, {4000, -6}, {12000, -24}}},
        {"rain_on_water", open_water, 1500, 40, {{500, -24}, {3000, -6}, {9000, 0}, {16000, -6}}},
    };
    for (size_t i = 0; i < SQUALL_COUNT(loops); i++) {
        forge_track track = forge_track_create(loops[i].name, FORGE_12_SECONDS);
        forge_flow flow;
        forge_gusts(&flow, 4, 0.15F, (uint32_t)i + 11);
        mix_drops(&track, loops[i].surfaces, &flow, loops[i].per_second, 0.5F, 0);
        mix_drops(&track, loops[i].surfaces, &flow, loops[i].drips_per_second, 4, -8);
        forge_mix_noise(&track, loops[i].wash, -3);
        forge_save_loop(track, loops[i].name, FORGE_STEREO);
    }
}

void forge_storm_sound(void)
{
    static const forge_rush sheets[] = {
        {.decibels = -3, .hertz = 1900, .sharpness = 0.5F, 0.4F, 1.2F, .lag = 0, .pan = -0.6F},
        {.decibels = -3, .hertz = 2400, .sharpness = 0.5F, 0.4F, 1.2F, .lag = 0.7F, .pan = 0.6F},
        {.decibels = -5, .hertz = 380, .sharpness = 1.1F, 0.8F, 2.0F, .lag = 0.3F},
    };
    forge_track track = forge_track_create("storm", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 6, 0.35F, 2);
    mix_drops(&track, open_ground, &flow, 3500, 0.8F, 0);
    forge_mix_rushes(&track, &flow, sheets, SQUALL_COUNT(sheets));
    forge_mix_far_thunder(&track, 4);
    forge_save_loop(track, "storm", FORGE_STEREO);
}

/* ---- Waves ---- */

/* Adds a surge to a flow: it builds for `rise` seconds up to `crest`, then ebbs. */
static void surge(forge_flow *flow, const forge_track *track, float crest, float rise, float ebb,
                  float height)
{
    float length = forge_seconds(track);
    for (size_t i = 0; i < FORGE_FLOW_STEPS; i++) {
        float since = (float)squall_wrap((float)i / FORGE_FLOW_STEPS * length - crest + rise, length) - rise;
        float built = squall_smoothstep(-rise, 0, since);
        flow->strength[i] += height * built * built * expf(-fmaxf(since, 0) / ebb);
    }
}

/* Small bubbles far outnumber big ones, which are louder. */
static void mix_bubbles(forge_track *whole, const forge_flow *flow, float per_second, float smallest,
                        float biggest, float decibels)
{
    forge_track bubbles = forge_layer(whole);
    for (float when = 0; when < forge_seconds(whole);) {
        float strength = forge_flow_at(flow, whole, when);
        float radius = smallest * powf(biggest / smallest, powf(forge_between(&bubbles, 0, 1), 1.6F));
        float nearness = powf(forge_between(&bubbles, 0.2F, 1), 3);
        forge_bubble(&bubbles, when, forge_anywhere(&bubbles) * (sqrtf(radius * strength) * nearness),
                     radius);
        when += forge_wait(&bubbles, per_second * strength);
    }
    forge_mix(whole, bubbles, decibels);
}

void forge_ocean_sound(void)
{
    /* A wave thumps as it falls, roars along the shore, and then hisses up the sand. */
    static const forge_rush surf[] = {
        {.decibels = -3, .hertz = 110, .sharpness = 0.9F, 0.2F, 1.6F},
        {.decibels = 0, .hertz = 520, .sharpness = 0.7F, 0.35F, 1.1F, .lag = 0.1F, .pan = -0.6F},
        {.decibels = -1, .hertz = 760, .sharpness = 0.7F, 0.35F, 1.1F, .lag = 0.8F, .pan = 0.6F},
        {.decibels = -7, .hertz = 2800, .sharpness = 0.6F, -0.2F, 1.0F, .lag = 1.4F},
    };
    forge_track track = forge_track_create("ocean", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 20, 0.25F, 3);
    surge(&flow, &track, 3.0F, 2.0F, 2.2F, 6);
    surge(&flow, &track, 11.4F, 2.6F, 1.8F, 4.2F);
    surge(&flow, &track, 18.2F, 1.6F, 1.9F, 5.2F);
    for (size_t i = 0; i < FORGE_FLOW_STEPS; i++)
        flow.strength[i] *= expf(0.15F * forge_wander((float)i / FORGE_FLOW_STEPS, 70, 4)) / 5;
    forge_mix_rushes(&track, &flow, surf, SQUALL_COUNT(surf));
    mix_bubbles(&track, &flow, 2500, 0.4F, 5, -10);
    forge_shape(&track, TONE({15, -20}, {45, 0}, {3000, 0}, {16000, -9}));
    forge_save_loop(track, "ocean", FORGE_STEREO);
}

void forge_water_sound(void)
{
    static const forge_rush slosh[] = {
        {.decibels = -6, .hertz = 420, .sharpness = 2, 0.3F, 0.8F},
        {.decibels = -13, .hertz = 2200, .sharpness = 0.8F, 0.2F, 1.1F, .lag = 0.1F},
    };
    const int wavelets = 19;
    forge_track track = forge_track_create("water", FORGE_24_SECONDS);
    forge_flow flow;
    for (size_t i = 0; i < FORGE_FLOW_STEPS; i++)
        flow.strength[i] = 0.1F;
    for (int i = 0; i < wavelets; i++) {
        float crest = ((float)i + forge_between(&track, 0, 0.7F)) / (float)wavelets * forge_seconds(&track);
        float height = forge_between_pitches(&track, 0.4F, 1.5F);
        surge(&flow, &track, crest, 0.35F, forge_between(&track, 0.15F, 0.35F), height);
    }
    forge_mix_rushes(&track, &flow, slosh, SQUALL_COUNT(slosh));
    mix_bubbles(&track, &flow, 260, 0.8F, 7, -2);
    mix_bubbles(&track, &flow, 16, 5, 14, -4);
    forge_shape(&track, TONE({30, -20}, {120, 0}, {4000, 0}, {16000, -10}));
    forge_save_loop(track, "water", FORGE_MONO);
}

/* ---- A cave ---- */

/* Each stalactite drips at its own pace, into its own pool. */
static void mix_drips(forge_track *whole, float decibels)
{
    static const struct {
        int count;
        float millimetres, loudness;
    } stalactites[] = {{5, 3.4F, 1},     {7, 2.1F, 0.7F},   {3, 4.8F, 0.6F},
                       {11, 1.5F, 0.3F}, {13, 2.7F, 0.16F}, {17, 1.9F, 0.08F}};
    forge_track drips = forge_layer(whole);
    for (size_t i = 0; i < SQUALL_COUNT(stalactites); i++) {
        float complex place = forge_anywhere(&drips) * stalactites[i].loudness;
        float interval = forge_seconds(whole) / (float)stalactites[i].count;
        float first = forge_between(&drips, 0, 1);
        for (int drip = 0; drip < stalactites[i].count; drip++) {
            float when = (first + (float)drip + forge_between(&drips, 0, 0.3F)) * interval;
            float radius = stalactites[i].millimetres * forge_between(&drips, 0.85F, 1.15F);
            forge_puff(&drips, when, place * 0.25F, 0.0007F);
            forge_bubble(&drips, when + 0.018F, place * forge_between(&drips, 0.6F, 1), radius);
        }
    }
    forge_reverberate(&drips, (forge_space){.seconds = 4, .decibels = 5, .hertz = 5000, .lumps = 0.4F});
    forge_mix(whole, drips, decibels);
}

void forge_cave_sound(void)
{
    /* A draught sounds the passages like organ pipes, whose pitch does not follow it. */
    static const forge_rush passages[] = {
        {.decibels = 0, .hertz = 58, .sharpness = 5, 0, 1},
        {.decibels = -3, .hertz = 97, .sharpness = 9, 0, 1.5F, .lag = 4, .pan = -0.4F},
        {.decibels = -6, .hertz = 163, .sharpness = 12, 0, 2, .lag = 9, .pan = 0.4F},
        {.decibels = -11, .hertz = 271, .sharpness = 14, 0, 2.5F, .lag = 15},
    };
    forge_track track = forge_track_create("cave", FORGE_24_SECONDS);
    forge_flow flow;
    forge_gusts(&flow, 4, 0.35F, 5);
    forge_mix_rushes(&track, &flow, passages, SQUALL_COUNT(passages));
    forge_shape(&track, TONE({15, -20}, {40, 0}, {500, 0}, {8000, -8}));
    mix_drips(&track, -6);

    forge_track far_stream = forge_layer(&track);
    mix_bubbles(&far_stream, &flow, 300, 0.5F, 4, 0);
    forge_reverberate(&far_stream, (forge_space){.seconds = 3, .decibels = 10, .hertz = 6000});
    forge_mix(&track, far_stream, -14);
    forge_save_loop(track, "cave", FORGE_STEREO);
}
