#include "sim/weather/ground_tracks.h"

#include <string.h>

static const double DRY_SHARE = 0.16; /* Of a cell's life, at each end: its cloud is too thin to rain. */
static const double OPENING_SECONDS =
    3600; /* For which a zone's own cells have rained when its world opens. */
static const double NEVER = 1e15;

static double end_of(const squall_cell *cell)
{
    return cell->seconds > 0 ? cell->birth + cell->seconds * (1 - DRY_SHARE) : NEVER;
}

static squall_ground_track track_of(const squall_cell *cell, const squall_weather_traits *traits,
                                    const squall_weather_view *view)
{
    double begins = cell->seconds > 0 ? cell->birth + cell->seconds * DRY_SHARE
                    : cell->id > 0    ? fmin(cell->birth, view->seconds)
                                      : fmin(cell->birth, view->seconds) - OPENING_SECONDS;
    if (cell->presence.seconds_left > 0)
        begins = fmax(begins, view->seconds + cell->presence.seconds_left / 2);
    squall_point start = squall_cell_position(cell, begins);
    bool snows = cell->weather->precipitation == SQUALL_SNOW;
    squall_exposure exposure = {snows ? 0 : traits->fall, snows ? traits->fall : 0, traits->temperature, 1,
                                squall_snow_below(view->zone)};
    return (squall_ground_track){.begins = begins,
                                 .ends = end_of(cell),
                                 .x = start.x,
                                 .z = start.z,
                                 .velocity = {cell->velocity.x, cell->velocity.z},
                                 .radius = cell->radius,
                                 .melt_rate = squall_melt_rate(&exposure),
                                 .ground = squall_ground_under(&exposure),
                                 .cell = cell->id};
}

/* An edit of the zone may have put another cell under the same id. */
static bool is_on(const squall_ground_track *track, const squall_cell *cell)
{
    if (track->cell != cell->id)
        return false;
    squall_point start = squall_cell_position(cell, track->begins);
    return track->radius == cell->radius && track->velocity[0] == cell->velocity.x &&
           track->velocity[1] == cell->velocity.z && fabs(start.x - track->x) + fabs(start.z - track->z) < 1;
}

static void drop(squall_ground_tracks *tracks, size_t index)
{
    tracks->count--;
    memmove(&tracks->items[index], &tracks->items[index + 1],
            (tracks->count - index) * sizeof *tracks->items);
}

/* With no room, the one that ended first gives way. */
static void add(squall_ground_tracks *tracks, squall_ground_track track)
{
    if (tracks->count == SQUALL_MAX_GROUND_TRACKS) {
        size_t oldest = 0;
        for (size_t i = 1; i < tracks->count; i++)
            oldest = tracks->items[i].ends < tracks->items[oldest].ends ? i : oldest;
        drop(tracks, oldest);
    }
    tracks->items[tracks->count++] = track;
}

static void begin_tracks(squall_ground_tracks *tracks, const squall_weather_view *view,
                         const squall_cell *cell)
{
    if (cell->presence.target == 0 || end_of(cell) <= view->seconds)
        return;
    for (const squall_ground_track *track = tracks->items; track < tracks->items + tracks->count; track++)
        if (track->ends == end_of(cell) && is_on(track, cell))
            return;
    for (const squall_live_cell *live = view->cells; live < view->cells + view->cell_count; live++)
        if (live->id == cell->id)
            add(tracks, track_of(cell, &live->traits, view));
}

static void end_track(squall_ground_track *track, const squall_cell *cells, size_t count, double now)
{
    const squall_cell *cell = cells;
    while (cell < cells + count && !is_on(track, cell))
        cell++;
    if (cell == cells + count)
        track->ends = now;
    else if (cell->presence.target == 0)
        track->ends = fmin(track->ends, now + cell->presence.seconds_left / 2);
}

/* With no room, two old spells become one that dries and melts as much as both did. */
static void note_drying(squall_ground_tracks *tracks, squall_ground_drying now)
{
    squall_ground_drying *spells = tracks->drying;
    size_t count = tracks->drying_count;
    if (count && spells[count - 1].dry_rate == now.dry_rate && spells[count - 1].melt_rate == now.melt_rate)
        return;
    if (count == SQUALL_MAX_DRYING_SPELLS) {
        float later =
            (float)((spells[3].begins - spells[2].begins) / fmax(spells[3].begins - spells[1].begins, 1e-3));
        spells[1].dry_rate = squall_mix(spells[1].dry_rate, spells[2].dry_rate, squall_clamp(later, 0, 1));
        spells[1].melt_rate = squall_mix(spells[1].melt_rate, spells[2].melt_rate, squall_clamp(later, 0, 1));
        memmove(&spells[2], &spells[3], (--count - 2) * sizeof *spells);
    }
    spells[count] = now;
    tracks->drying_count = count + 1;
}

void squall_ground_tracks_follow(squall_ground_tracks *tracks, const squall_weather_view *view,
                                 const squall_cell *cells, size_t cell_count, const squall_exposure *around)
{
    squall_ground_weather weather = {.seconds = view->seconds};
    squall_ground_tracks_show(tracks, &weather);
    for (size_t i = tracks->count; i-- > 0;) {
        if (tracks->items[i].ends > view->seconds)
            end_track(&tracks->items[i], cells, cell_count, view->seconds);
        else if (squall_ground_track_is_gone(&weather, &tracks->items[i]))
            drop(tracks, i);
    }
    for (size_t i = 0; i < cell_count; i++)
        begin_tracks(tracks, view, &cells[i]);
    if (tracks->count)
        note_drying(tracks,
                    (squall_ground_drying){view->seconds, squall_dry_rate(around), squall_melt_rate(around)});
    else
        tracks->drying_count = 0;
}

void squall_ground_tracks_show(const squall_ground_tracks *tracks, squall_ground_weather *weather)
{
    weather->tracks = tracks->items;
    weather->track_count = tracks->count;
    weather->drying = tracks->drying;
    weather->drying_count = tracks->drying_count;
}

void squall_ground_tracks_archive(squall_ground_tracks *tracks, squall_archive *archive)
{
    const double FAR = 1e20;
    const float FAST = 1e6F;
    tracks->count = squall_archive_begin_list(archive, "tracks", tracks->count, SQUALL_MAX_GROUND_TRACKS);
    for (squall_ground_track *track = tracks->items; squall_archive_next_record(archive); track++) {
        squall_archive_count(archive, "cell", &track->cell);
        squall_archive_double(archive, "begins", &track->begins, -FAR, FAR);
        squall_archive_double(archive, "ends", &track->ends, -FAR, FAR);
        squall_archive_double(archive, "x", &track->x, -FAR, FAR);
        squall_archive_double(archive, "z", &track->z, -FAR, FAR);
        squall_archive_float(archive, "east", &track->velocity[0], -FAST, FAST);
        squall_archive_float(archive, "south", &track->velocity[1], -FAST, FAST);
        squall_archive_float(archive, "radius", &track->radius, 0, SQUALL_WIDEST_CELL);
        track->radius = squall_max(track->radius, 1);
        squall_archive_float(archive, "melt_rate", &track->melt_rate, 0, 2);
        squall_ground_archive(&track->ground, archive);
    }
    tracks->drying_count =
        squall_archive_begin_list(archive, "drying", tracks->drying_count, SQUALL_MAX_DRYING_SPELLS);
    for (squall_ground_drying *spell = tracks->drying; squall_archive_next_record(archive); spell++) {
        squall_archive_double(archive, "begins", &spell->begins, -FAR, FAR);
        squall_archive_float(archive, "dry_rate", &spell->dry_rate, 0, SQUALL_MOST_DRY_RATE);
        squall_archive_float(archive, "melt_rate", &spell->melt_rate, 0, 2);
    }
}
