/* A cell moves in a straight line, so when it came over a place and when it left are the roots of a
 * quadratic. The ground there went toward the cell's for as long as that lasted, and has been going back
 * since. So a track needs no map, and is exact at any place and after any skip. */
#include "base/ground_weather.h"

static const float EDGE[2] = {0.78F, 0.98F}; /* Shares of a radius. Even the rim's light rain wets. */
static const float FREEZING_ABOVE_LINE = 3 / SQUALL_LAPSE_RATE; /* Metres, up to which fresh snow melts. */
static const float TOP_SOFTNESS = 0.25F;                        /* A share of its height. */

static squall_ground mix_ground(const squall_ground *from, const squall_ground *to, float share)
{
    return (squall_ground){
        squall_mix(from->wetness, to->wetness, share), squall_mix(from->snow_cover, to->snow_cover, share),
        squall_mix(from->high_snow, to->high_snow, share), squall_mix(from->snow_line, to->snow_line, share)};
}

squall_ground squall_ground_of_strips(const squall_ground_weather *weather, double along)
{
    if (weather->strip_count == 1)
        return weather->strips[0];
    float last = (float)(weather->strip_count - 1);
    float place = squall_clamp((float)(along / weather->spacing) + last / 2, 0, last);
    size_t first = (size_t)squall_min(place, last - 1);
    return mix_ground(&weather->strips[first], &weather->strips[first + 1], place - (float)first);
}

/* ---- Tracks ---- */

typedef struct passage {
    double left;   /* When the cell left the place, or now if it is still there. */
    float seconds; /* For which it was there. */
    float nearest; /* Metres that its centre came to. */
} passage;

/* Returns false if the cell has never been within `reach` of the place. */
static bool find_passage(const squall_ground_track *track, double now, double x, double z, float reach,
                         passage *found)
{
    double east = x - track->x, south = z - track->z, first = 0,
           last = fmin(now, track->ends) - track->begins;
    double speed_squared = track->velocity[0] * track->velocity[0] + track->velocity[1] * track->velocity[1];
    double closest =
        speed_squared > 0 ? (east * track->velocity[0] + south * track->velocity[1]) / speed_squared : 0;
    double nearest = closest < 0 ? 0 : closest > last ? last : closest;
    double miss_east = east - track->velocity[0] * nearest, miss_south = south - track->velocity[1] * nearest;
    double squared = miss_east * miss_east + miss_south * miss_south;
    if (last <= 0 || squared >= (double)reach * reach)
        return false;
    if (speed_squared > 0) {
        double half = sqrt(((double)reach * reach - squared) / speed_squared +
                           (closest - nearest) * (closest - nearest));
        first = closest > half ? closest - half : 0;
        last = closest + half < last ? closest + half : last;
    }
    *found = (passage){track->begins + last, (float)(last - first), (float)sqrt(squared)};
    return true;
}

/* How much could have dried and melted since a time, where 1 is all. */
typedef struct losses {
    float seconds, dried, melted;
} losses;

static losses losses_since(const squall_ground_weather *weather, double time)
{
    losses lost = {.seconds = (float)(weather->seconds - time)};
    double until = weather->seconds;
    for (size_t i = weather->drying_count; i-- > 0 && until > time;) {
        const squall_ground_drying *spell = &weather->drying[i];
        double from = i && spell->begins > time ? spell->begins : time;
        lost.dried += spell->dry_rate * (float)(until - from) / SQUALL_DRYING_SECONDS;
        lost.melted += spell->melt_rate * (float)(until - from) / SQUALL_MELTING_SECONDS;
        until = from;
    }
    return lost;
}

/* Melting snow wets the ground until it is gone. */
static float thaw_wetness(float snow, const losses *lost)
{
    float melting = squall_min(snow, lost->melted);
    if (melting <= 0)
        return 0;
    return squall_min(melting * SQUALL_MELTING_SECONDS / SQUALL_SOAKING_SECONDS, SQUALL_THAW_WETNESS) -
           lost->dried * (1 - melting / lost->melted);
}

static squall_ground after_passage(const squall_ground *around, const squall_ground_track *track,
                                   const passage *stay, const losses *lost)
{
    float share = squall_smoothstep(EDGE[1] * track->radius, EDGE[0] * track->radius, stay->nearest);
    squall_ground ground = mix_ground(around, &track->ground, share);
    float settled = stay->seconds / SQUALL_SETTLING_SECONDS;
    ground.wetness = squall_approach(around->wetness, ground.wetness, stay->seconds / SQUALL_SOAKING_SECONDS,
                                     stay->seconds / SQUALL_DRYING_SECONDS);
    ground.snow_cover = squall_approach(around->snow_cover, ground.snow_cover, settled,
                                        track->melt_rate * stay->seconds / SQUALL_MELTING_SECONDS);
    float high_snow =
        squall_min(share * track->ground.high_snow, settled) - lost->seconds / SQUALL_HIGH_SNOW_SECONDS;

    ground.wetness =
        squall_approach(ground.wetness, around->wetness, lost->seconds / SQUALL_SOAKING_SECONDS, lost->dried);
    ground.wetness = squall_max(ground.wetness, thaw_wetness(ground.snow_cover - around->snow_cover, lost));
    ground.snow_cover = squall_approach(ground.snow_cover, around->snow_cover,
                                        lost->seconds / SQUALL_SETTLING_SECONDS, lost->melted);
    ground.high_snow = squall_max(around->high_snow, high_snow);
    float line =
        track->ground.snow_line +
        squall_min(lost->melted * SQUALL_MELTING_SECONDS * SQUALL_SNOW_LINE_SPEED, FREEZING_ABOVE_LINE);
    ground.snow_line = squall_mix(around->snow_line, line, high_snow > 0 ? high_snow / ground.high_snow : 0);
    return ground;
}

squall_ground squall_ground_at(const squall_ground_weather *weather, double x, double z)
{
    squall_ground ground =
        squall_ground_of_strips(weather, x * weather->direction[0] + z * weather->direction[1]);
    for (size_t i = 0; i < weather->track_count; i++) {
        const squall_ground_track *track = &weather->tracks[i];
        passage stay;
        if (!find_passage(track, weather->seconds, x, z, EDGE[1] * track->radius, &stay))
            continue;
        losses lost = losses_since(weather, stay.left);
        ground = after_passage(&ground, track, &stay, &lost);
    }
    return ground;
}

squall_ground squall_ground_raised(squall_ground ground, float top, float height)
{
    float frozen = squall_smoothstep(-0.5F, 0.5F, (height - ground.snow_line) / SQUALL_SLEET_DEPTH);
    float reached = top > 0 ? squall_smoothstep(top, top * (1 - TOP_SOFTNESS), height) : 1;
    ground.wetness *= (1 - frozen) * reached;
    ground.snow_cover = squall_max(ground.snow_cover, ground.high_snow * frozen) * reached;
    return ground;
}

/* ---- What there is ---- */

/* The most that a track can have left where its cell was at a time. `varies` unless that is nothing. */
static squall_ground_survey survey_track(const squall_ground_weather *weather,
                                         const squall_ground_track *track, double left, float height)
{
    losses lost = losses_since(weather, left);
    const squall_ground *own = &track->ground;
    squall_ground_survey survey = {
        .wet = own->wetness > lost.dried || thaw_wetness(own->snow_cover, &lost) > 0,
        .snowy = own->snow_cover > lost.melted || (own->high_snow > lost.seconds / SQUALL_HIGH_SNOW_SECONDS &&
                                                   height > own->snow_line - SQUALL_SLEET_DEPTH / 2)};
    survey.varies = survey.wet || survey.snowy || lost.seconds < SQUALL_SETTLING_SECONDS;
    return survey;
}

bool squall_ground_track_is_gone(const squall_ground_weather *weather, const squall_ground_track *track)
{
    return track->ends < weather->seconds && !survey_track(weather, track, track->ends, INFINITY).varies;
}

squall_ground_survey squall_ground_survey_of(const squall_ground_weather *weather, squall_point centre,
                                             float reach, float height)
{
    squall_ground_survey survey = {weather->top > 0 && height > weather->top * (1 - TOP_SOFTNESS), false,
                                   false};
    for (const squall_ground *strip = weather->strips; strip < weather->strips + weather->strip_count;
         strip++) {
        bool frozen = height > strip->snow_line - SQUALL_SLEET_DEPTH / 2;
        survey.varies |= frozen && (strip->wetness > 0 || strip->high_snow > strip->snow_cover);
        survey.varies |=
            strip->wetness != weather->strips->wetness || strip->snow_cover != weather->strips->snow_cover;
        survey.wet |= strip->wetness > 0;
        survey.snowy |= strip->snow_cover > 0 || (frozen && strip->high_snow > 0);
    }
    for (size_t i = 0; i < weather->track_count; i++) {
        const squall_ground_track *track = &weather->tracks[i];
        passage stay;
        if (!find_passage(track, weather->seconds, centre.x, centre.z, track->radius + reach, &stay))
            continue;
        squall_ground_survey own = survey_track(weather, track, stay.left, height);
        survey.varies |= own.varies;
        /* Some of its snow may be melting, even if all that it left last is still falling. */
        survey.wet |= own.wet || (own.snowy && track->ground.snow_cover > 0);
        survey.snowy |= own.snowy;
    }
    return survey;
}
