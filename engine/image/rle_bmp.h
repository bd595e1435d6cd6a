/* Run-length encoded BMP pictures, which stb_image does not read. */
#pragma once

#include "image/picture.h"

/* Whether a file's contents are those of such a picture. If so, writes the size that it claims. */
bool squall_rle_detect(const void *bytes, size_t size, int *width, int *height);

/* Fills the pixels of a picture of that size. False for a file that is cut short. */
bool squall_rle_decode(const void *bytes, size_t size, squall_picture *picture);
