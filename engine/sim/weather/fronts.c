#include "sim/weather/fronts.h"

#include "sim/time/clock.h"

#include <string.h>

/* Of a front's seconds, the share that it takes to reach the origin. It passes over in the rest. */
static const float APPROACH = 0.4F;
static const float SPEED = 150, LEAST_REACH = 8000; /* It is faster where it would otherwise start closer. */
static const float STAGES[SQUALL_STAGES][2] = {{0, 0.35F}, {0.3F, 0.68F}, {0.72F, 1}}; /* Of its passing. */
static const float GUST_RISE = 0.52F, GUST_PEAK = 0.7F, GUST_END = 0.92F;
static const float GUST_SPEED = 7, CIRRUS_COVER = 0.65F;

squall_passage squall_front_passage(const squall_front *front, float along, float ago)
{
    float progress = (float)(front->elapsed - ago) / front->seconds, presence = front->presence.value;
    squall_passage passage = {0};
    if (front->sweeps) {
        float reach = squall_clamp(SPEED * APPROACH * front->seconds, LEAST_REACH, SQUALL_FRONT_REACH);
        progress = (progress - APPROACH * (1 + squall_clamp(along / reach, -1, 1))) / (1 - APPROACH);
        passage.cirrus = presence * CIRRUS_COVER * fabsf(front->vigour) *
                         squall_smoothstep(0, 0.25F, squall_min(progress, 1 - progress));
        passage.gust = presence * GUST_SPEED * squall_max(front->vigour, 0) *
                       squall_smoothstep(GUST_RISE, GUST_PEAK, progress) *
                       squall_smoothstep(GUST_END, GUST_PEAK, progress);
    }
    for (int stage = 0; stage < SQUALL_STAGES; stage++) {
        const float *span = STAGES[stage];
        passage.shares[stage] =
            presence * (!front->sweeps      ? squall_clamp(progress, 0, 1)
                        : front->vigour < 0 ? squall_smoothstep(1 - span[1], 1 - span[0], progress)
                                            : squall_smoothstep(span[0], span[1], progress));
    }
    return passage;
}

/* Mixes a front into the blend by `share`, and forgets it and all under it. */
static void merge(squall_fronts *fronts, size_t index, squall_blend *blend, float share)
{
    const squall_front *front = &fronts->items[index];
    const squall_blend_entry *own = squall_blend_entry_of(blend, front->weather);
    for (squall_blend_entry *item = blend->items; item < blend->items + blend->count; item++)
        squall_fade_to(&item->weight, item->weight.value * (1 - share) + (item == own ? share : 0), 0);
    squall_fade_to(&blend->strength, squall_mix(blend->strength.value, front->strength.value, share), 0);
    if (share == 1)
        blend->strength = front->strength;
    fronts->count -= index + 1;
    memmove(fronts->items, front + 1, fronts->count * sizeof *front);
}

void squall_fronts_add(squall_fronts *fronts, squall_blend *blend, const squall_front *front)
{
    if (fronts->count == SQUALL_MAX_FRONTS)
        merge(fronts, 0, blend, squall_front_passage(fronts->items, 0, 0).shares[SQUALL_STAGE_FALL]);
    fronts->items[fronts->count++] = *front;
}

squall_front *squall_fronts_latest(squall_fronts *fronts)
{
    squall_front *last = fronts->count ? &fronts->items[fronts->count - 1] : NULL;
    return last && last->presence.target > 0 ? last : NULL;
}

void squall_fronts_advance(squall_fronts *fronts, squall_blend *blend, float seconds)
{
    size_t kept = 0;
    for (squall_front *front = fronts->items; front < fronts->items + fronts->count; front++) {
        front->elapsed += seconds;
        squall_fade_advance(&front->strength, seconds);
        squall_fade_advance(&front->presence, seconds);
        if (front->presence.value + front->presence.target > 0)
            fronts->items[kept++] = *front;
    }
    fronts->count = kept;
    for (size_t i = fronts->count; i-- > 0;) {
        const squall_front *front = &fronts->items[i];
        if (front->presence.value == 1 &&
            front->elapsed >= front->seconds * (front->sweeps ? 1 + APPROACH : 1)) {
            merge(fronts, i, blend, 1);
            return;
        }
    }
}

void squall_fronts_archive(squall_fronts *fronts, squall_archive *archive)
{
    squall_archive_float(archive, "front_x", &fronts->direction.x, -1, 1);
    squall_archive_float(archive, "front_z", &fronts->direction.z, -1, 1);
    fronts->count = squall_archive_begin_list(archive, "fronts", fronts->count, SQUALL_MAX_FRONTS);
    for (squall_front *front = fronts->items; squall_archive_next_record(archive); front++) {
        squall_archive_weather(archive, "weather", &front->weather, true);
        squall_archive_fade(archive, "strength", &front->strength, 0, 1);
        squall_archive_float(archive, "seconds", &front->seconds, 0, SQUALL_LONGEST_FADE_SECONDS);
        front->seconds = squall_max(front->seconds, SQUALL_TICK_SECONDS);
        squall_archive_double(archive, "elapsed", &front->elapsed, 0, 1e15);
        squall_archive_bool(archive, "sweeps", &front->sweeps);
        squall_archive_float(archive, "vigour", &front->vigour, -1, 1);
        squall_archive_fade(archive, "presence", &front->presence, 0, 1);
    }
}
