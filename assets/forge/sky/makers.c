#include "sky/makers.h"

const forge_maker forge_sky_makers[] = {
    {"sky_day", forge_sky_day},
    {"sky_stars", forge_sky_stars},
    {"clouds", forge_sky_clouds},
    {"storm_clouds", forge_sky_storm_clouds},
    {"moon", forge_sky_moon},
    {"flares", forge_sky_flares},
    {0},
};
