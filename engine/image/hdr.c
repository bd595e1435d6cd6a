#include "image/hdr.h"

#include "base/cursor.h"
#include "base/maths.h"
#include "image/exr.h"
#include "image/picture.h"

void squall_raster_free(const squall_host *host, squall_raster *raster)
{
    squall_free(host, raster->bytes);
    squall_free(host, raster->floats);
    *raster = (squall_raster){0};
}

squall_status squall_raster_make_floats(const squall_host *host, const char *name, int64_t width,
                                        int64_t height, squall_raster *raster, squall_error *error)
{
    if (width < 1 || height < 1)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the picture has no pixels", name);
    if (width > SQUALL_MAX_PICTURE_SIDE || height > SQUALL_MAX_PICTURE_SIDE ||
        width * height > SQUALL_MAX_HDR_PIXELS)
        return squall_fail(
            error, SQUALL_TOO_BIG,
            "%s: %lld by %lld is over an HDR picture's limit of %d pixels a side and %d in all", name,
            (long long)width, (long long)height, SQUALL_MAX_PICTURE_SIDE, SQUALL_MAX_HDR_PIXELS);
    *raster = (squall_raster){(int)width, (int)height,
                              .floats = squall_alloc(host, (size_t)(width * height), sizeof(float[4]))};
    return raster->floats ? SQUALL_OK : squall_fail_memory(error);
}

static bool is_exr(const void *bytes, size_t size)
{
    return squall_cursor_match(&(squall_cursor){.at = bytes, .left = size}, "v/1\1");
}

bool squall_hdr_detect(const void *bytes, size_t size)
{
    return squall_rgbe_detect(bytes, size) || is_exr(bytes, size);
}

squall_status squall_hdr_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                squall_raster *raster, squall_error *error)
{
    *raster = (squall_raster){0};
    squall_status status;
    if (!is_exr(bytes, size))
        status = squall_rgbe_decode(host, name, bytes, size, raster, error);
    else
#ifdef SQUALL_FEW_FORMATS
        status =
            squall_fail(error, SQUALL_UNAVAILABLE, "%s: " SQUALL_LEFT_OUT("EXR pictures", "OpenEXR"), name);
#else
        status = squall_exr_decode(host, name, bytes, size, raster, error);
#endif
    if (status != SQUALL_OK)
        squall_raster_free(host, raster);
    for (size_t i = 0; !raster->has_alpha && i < squall_raster_pixels(raster); i++)
        raster->floats[4 * i + 3] = 1;
    return status;
}

squall_status squall_hdr_decode_clipped(const squall_host *host, const char *name, const void *bytes,
                                        size_t size, squall_picture *picture, squall_error *error)
{
    squall_raster raster;
    squall_status status = squall_hdr_decode(host, name, bytes, size, &raster, error);
    if (status != SQUALL_OK)
        return status;
    size_t count = 4 * squall_raster_pixels(&raster);
    uint8_t *pixels = squall_alloc(host, count, 1);
    for (size_t i = 0; pixels && i < count; i++) {
        float value = fminf(fmaxf(raster.floats[i], 0), 1);
        pixels[i] = (uint8_t)lroundf(UINT8_MAX * (i % 4 == 3 ? value : squall_srgb_from_linear(value)));
    }
    if (pixels)
        *picture = (squall_picture){raster.width, raster.height, raster.has_alpha, pixels};
    squall_raster_free(host, &raster);
    return pixels ? SQUALL_OK : squall_fail_memory(error);
}
