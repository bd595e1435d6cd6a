/* Pictures of linear light with no upper limit: Radiance .hdr and OpenEXR files. */
#pragma once

#include "base/memory.h"

enum { SQUALL_MAX_HDR_PIXELS = 8192 * 4608 };

/* RGBA, top row first: either sRGB bytes or linear floats. */
typedef struct squall_raster {
    int width, height;
    bool has_alpha; /* Otherwise every pixel is opaque. */
    uint8_t *bytes;
    float *floats;
} squall_raster;

static inline size_t squall_raster_pixels(const squall_raster *raster)
{
    return (size_t)raster->width * (size_t)raster->height;
}

void squall_raster_free(const squall_host *host, squall_raster *raster);
/* For decoders: checks the size against the limits, and makes black floats. */
squall_status squall_raster_make_floats(const squall_host *host, const char *name, int64_t width,
                                        int64_t height, squall_raster *raster, squall_error *error);

bool squall_hdr_detect(const void *bytes, size_t size);
/* The floats are as the file has them: any number, or none. `name` is for messages. */
squall_status squall_hdr_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                squall_raster *raster, squall_error *error);
/* The same for use as an ordinary picture: what is brighter than 1 is white. */
squall_status squall_hdr_decode_clipped(const squall_host *host, const char *name, const void *bytes,
                                        size_t size, squall_picture *picture, squall_error *error);

/* ---- Radiance's .hdr files ---- */

bool squall_rgbe_detect(const void *bytes, size_t size);
/* Free the raster even when this fails. */
squall_status squall_rgbe_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_raster *raster, squall_error *error);
