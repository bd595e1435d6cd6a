/* The light of the hour as it shows. It follows the almanac exactly, except after the clock has
 * jumped: what showed before, less what the new hour calls for, is kept as a residue that fades. */
#pragma once

#include "sim/time/almanac.h"

typedef struct squall_sunshine {
    squall_bearing bearing;
    squall_color light; /* Before the weather. */
} squall_sunshine;

typedef struct squall_daytime {
    squall_fade residue; /* The share of the residues that is left. */
    float daylight_residue, dusk_residue, mist_residue, day_share_residue;
    squall_sunshine sun_residues[SQUALL_MAX_SUNS];
} squall_daytime;

/* Call it as the clock is moved from one game time to another. */
void squall_daytime_jump(squall_daytime *daytime, squall_almanac *almanac, int64_t from_ms, int64_t to_ms);

typedef struct squall_shown_hour {
    float daylight, dusk;
    float mist; /* 1 at sunrise, and 0 for most of the day. */
} squall_shown_hour;

squall_shown_hour squall_daytime_hour(const squall_daytime *daytime, squall_daylight light);
/* The time of day, 0..1, for what an author has keyed by the hour. */
float squall_daytime_day_share(const squall_daytime *daytime, int64_t ms);
squall_sunshine squall_daytime_sunshine(const squall_daytime *daytime, const squall_zone *zone, size_t index,
                                        squall_sun_place place, squall_daylight light);

void squall_daytime_archive(squall_daytime *daytime, const squall_zone *zone, squall_archive *archive);
