#include "sounds/sounds.h"

const forge_maker forge_sounds_makers[] = {
    {"rain.ogg", forge_rain_sound},         {"rain_on", forge_rain_surface_sounds},
    {"storm.ogg", forge_storm_sound},       {"ocean.ogg", forge_ocean_sound},
    {"water.ogg", forge_water_sound},       {"cave.ogg", forge_cave_sound},
    {"wind.ogg", forge_wind_sound},         {"blizzard.ogg", forge_blizzard_sound},
    {"fire.ogg", forge_fire_sound},         {"hiss.ogg", forge_hiss_sound},
    {"thunder", forge_thunder_sounds},      {"night.ogg", forge_night_sound},
    {"birdsong.ogg", forge_birdsong_sound}, {"static.ogg", forge_static_sound},
    {"phaser.ogg", forge_phaser_sound},     {0},
};
