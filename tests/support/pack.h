/* Small binary files, written field by field from a format's description. */
#pragma once

#include "support/check.h"

/* Start one as `{0}`. */
typedef struct packed {
    unsigned char bytes[1 << 19];
    size_t size;
    size_t open[300], depth; /* Where the length of each unfinished chunk goes. */
} packed;

/* Each letter of `layout` takes one argument, and writes it little-endian. Spaces mean nothing.
 *   b h i  an int, as 1, 2 or 4 bytes     f  a double, as a float      0  an int: that many zeros
 *   s      text after its 4-byte length   z  text before a zero        t  text alone
 *   {      a tag, then the length of all up to the matching }, which takes no argument
 *   (      the same for 3DS: a 2-byte number, then a length up to ) that counts both */
void pack(packed *file, const char *layout, ...);

/* Writes it to the scratch folder, and empties it. */
const char *save_packed(packed *file, const char *name);

/* A 24-bit TGA of 0xRRGGBB pixels, top row first. */
const char *save_tga(const char *name, int width, int height, const uint32_t *pixels);
