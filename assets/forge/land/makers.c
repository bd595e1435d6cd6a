#include "land.h"

const forge_maker forge_land_makers[] = {
    {"valley", forge_land_valley},
    {"mountains", forge_land_mountains},
    {"highlands", forge_land_highlands},
    {"lowlands", forge_land_lowlands},
    {"shore", forge_land_shore},
    {"coast", forge_land_coast},
    {"desert_and_swamp", forge_land_wilds},
    {0},
};
