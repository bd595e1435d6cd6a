/* What tests of drawing need: an OpenGL context, and pictures to measure. */
#pragma once

#include "gpu/headless.h"
#include "support/check.h"

/* Makes a context current for the rest of the program, whose loader is squall_headless_load(). Later
 * calls do nothing. */
void start_gl(void);

/* RGB, three bytes each, top row first. The pixels last as long as the program. */
typedef struct test_picture {
    int width, height;
    unsigned char *pixels;
} test_picture;

/* A black one. */
test_picture new_picture(int width, int height);

/* What the framebuffer that is bound for reading holds. */
test_picture read_picture(int width, int height);

/* Writes a PNG in the scratch folder, for a person to look at. */
void save_picture(test_picture picture, const char *name);

/* A rectangle, in shares of a picture's width and height from its top left corner. */
typedef struct test_region {
    float left, top, right, bottom;
} test_region;

#define WHOLE_PICTURE ((test_region){0, 0, 1, 1})

/* Each is of the stored sRGB values, scaled to 0..1. */
squall_color mean_color(test_picture picture, test_region region);
float mean_brightness(test_picture picture, test_region region);
float mean_difference(test_picture a, test_picture b, test_region region);
