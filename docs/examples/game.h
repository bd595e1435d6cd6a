/* A window or a picture, and a clock, around the pavilion. It knows nothing of Squall. */
#ifndef GAME_H
#define GAME_H

#include "pavilion.h"

#include <stdbool.h>

typedef void (*game_function)(void);

/* Opens a window or, given a path, draws a few frames with no display and keeps the last there as a PPM. */
bool game_open(const char *picture);
/* Returns false if the picture could not be written. */
bool game_close(void);

game_function game_load(const char *name);

/* Shows the last frame and clears for the next. Returns false when it is time to stop. */
bool game_next_frame(pavilion_camera *camera, double *seconds);

#endif
