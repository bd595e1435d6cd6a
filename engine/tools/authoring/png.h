/* Writes the PNG files that stb cannot: those of 16 bits. */
#pragma once

#include "base/text.h"

/* One channel is grey, of 16 bits. Four are RGBA of 8, and an alpha that is 0 all over is left out. Unless it
 * is `compressed` the file is large, and many times quicker to write and read. */
void squall_png_encode(const uint16_t *samples, int width, int height, int channels, bool compressed,
                       squall_buffer *file);
