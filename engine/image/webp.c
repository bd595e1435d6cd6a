#include "image/webp.h"

#ifdef SQUALL_FEW_FORMATS

#include <string.h>

/* Any size will do, on the way to being refused. */
bool squall_webp_measure(const void *bytes, size_t size, int *width, int *height)
{
    if (size < 12 || memcmp(bytes, "RIFF", 4) != 0 || memcmp((const char *)bytes + 8, "WEBP", 4) != 0)
        return false;
    *width = *height = 1;
    return true;
}

squall_status squall_webp_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_picture *picture, squall_error *error)
{
    (void)host, (void)bytes, (void)size;
    *picture = (squall_picture){0};
    return squall_fail(error, SQUALL_UNAVAILABLE, "%s: " SQUALL_LEFT_OUT("WebP pictures", "libwebp"), name);
}

#else

#include <webp/decode.h>

enum { RGBA = 4 };

bool squall_webp_measure(const void *bytes, size_t size, int *width, int *height)
{
    return WebPGetInfo(bytes, size, width, height);
}

squall_status squall_webp_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_picture *picture, squall_error *error)
{
    *picture = (squall_picture){0};
    WebPBitstreamFeatures webp = {0};
    WebPGetFeatures(bytes, size, &webp);
    size_t pixel_bytes = (size_t)webp.width * (size_t)webp.height * RGBA;
    uint8_t *pixels = squall_alloc(host, pixel_bytes, 1);
    if (!pixels)
        return squall_fail_memory(error);
    if (!WebPDecodeRGBAInto(bytes, size, pixels, pixel_bytes, webp.width * RGBA)) {
        squall_free(host, pixels);
        return squall_fail(error, SQUALL_BAD_FILE, "%s: not a whole, still WebP picture", name);
    }
    *picture = (squall_picture){
        .width = webp.width, .height = webp.height, .pixels = pixels, .has_alpha = webp.has_alpha};
    return SQUALL_OK;
}

#endif
