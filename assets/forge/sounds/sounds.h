/* The makers of the shipped sounds. */
#pragma once

#include "sounds/master.h"
#include "sounds/sources.h"

/* water.c */
void forge_rain_sound(void);
void forge_rain_surface_sounds(void);
void forge_storm_sound(void);
void forge_ocean_sound(void);
void forge_water_sound(void);
void forge_cave_sound(void);

/* air.c */
void forge_wind_sound(void);
void forge_blizzard_sound(void);
void forge_fire_sound(void);
void forge_hiss_sound(void);

/* thunder.c */
void forge_thunder_sounds(void);
/* Mixes in strikes so far off that they run together into one rolling rumble. */
void forge_mix_far_thunder(forge_track *whole, float decibels);

/* creatures.c */
void forge_night_sound(void);
void forge_birdsong_sound(void);

/* electric.c */
void forge_static_sound(void);
void forge_phaser_sound(void);
