/* Sets a finished track's level, writes it as sounds/NAME.ogg, and frees it. */
#pragma once

#include "sounds/track.h"

/* A sound that is always given a place needs only one channel. */
typedef enum forge_channels { FORGE_MONO = 1, FORGE_STEREO = 2 } forge_channels;

/* Every loop is as loud as every other. */
void forge_save_loop(forge_track track, const char *name, forge_channels channels);

/* It starts and ends in silence, and its loudest 0.4 s are at `loudness`, in LUFS. */
void forge_save_one_shot(forge_track track, const char *name, float loudness);
