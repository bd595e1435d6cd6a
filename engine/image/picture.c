/* stb_image decodes all but DDS, WebP, HDR, EXR and run-length BMP. Its allocation hooks take no argument
 * through which to reach the host, so it works in the C library's memory, and the result is copied out. */
#include "image/picture.h"

#include "image/hdr.h"
#include "image/webp.h"

#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum { RGBA = 4 };

static squall_status fail_damaged(const char *name, squall_error *error)
{
    return squall_fail(error, SQUALL_BAD_FILE,
                       "%s: not a whole PNG, JPEG, TGA, BMP, DDS, WebP, HDR or EXR picture (%s)", name,
                       stbi_failure_reason());
}

/* From the header alone, so that a small file cannot ask for gigabytes. */
static squall_status check_size(const char *name, const void *bytes, size_t size, squall_error *error)
{
    int width = 0;
    int height = 0;
    if (size > SQUALL_MAX_PICTURE_BYTES)
        return squall_fail(error, SQUALL_TOO_BIG, "%s: the file is over the limit of %d MB", name,
                           SQUALL_MAX_PICTURE_BYTES >> 20);
    if (!squall_rle_detect(bytes, size, &width, &height) &&
        !squall_webp_measure(bytes, size, &width, &height) &&
        !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL))
        return fail_damaged(name, error);
    int64_t rows = llabs(height); /* A BMP that is stored top row first says so with a minus sign. */
    if (width < 1 || rows < 1)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the picture has no pixels", name);
    if (width > SQUALL_MAX_PICTURE_SIDE || rows > SQUALL_MAX_PICTURE_SIDE ||
        width * rows > SQUALL_MAX_PICTURE_PIXELS)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "%s: %d by %lld is over the limit of %d pixels a side and %d in all", name, width,
                           (long long)rows, SQUALL_MAX_PICTURE_SIDE, SQUALL_MAX_PICTURE_PIXELS);
    return SQUALL_OK;
}

static squall_status decode_runs(const squall_host *host, const char *name, const void *bytes, size_t size,
                                 squall_picture *picture, squall_error *error)
{
    picture->height = abs(picture->height);
    picture->pixels = squall_alloc(host, (size_t)picture->width * (size_t)picture->height, RGBA);
    if (!picture->pixels)
        return squall_fail_memory(error);
    if (squall_rle_decode(bytes, size, picture))
        return SQUALL_OK;
    squall_free(host, picture->pixels);
    *picture = (squall_picture){0};
    return squall_fail(error, SQUALL_BAD_FILE, "%s: the BMP picture is cut short", name);
}

squall_status squall_picture_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                    squall_picture *picture, squall_error *error)
{
    *picture = (squall_picture){0};
    if (squall_dds_detect(bytes, size))
        return squall_dds_decode(host, name, bytes, size, false, picture, error);
    if (squall_hdr_detect(bytes, size))
        return squall_hdr_decode_clipped(host, name, bytes, size, picture, error);
    squall_status status = check_size(name, bytes, size, error);
    if (status != SQUALL_OK)
        return status;
    if (squall_rle_detect(bytes, size, &picture->width, &picture->height))
        return decode_runs(host, name, bytes, size, picture, error);
    if (squall_webp_measure(bytes, size, &picture->width, &picture->height))
        return squall_webp_decode(host, name, bytes, size, picture, error);
    int channels = 0;
    void *decoded =
        stbi_load_from_memory(bytes, (int)size, &picture->width, &picture->height, &channels, RGBA);
    if (!decoded)
        return fail_damaged(name, error);
    picture->has_alpha = channels % 2 == 0;
    size_t pixel_bytes = (size_t)picture->width * (size_t)picture->height * RGBA;
    picture->pixels = squall_alloc(host, pixel_bytes, 1);
    if (picture->pixels)
        memcpy(picture->pixels, decoded, pixel_bytes);
    stbi_image_free(decoded);
    return picture->pixels ? SQUALL_OK : squall_fail_memory(error);
}

squall_status squall_picture_load(const squall_host *host, const char *path, squall_picture *picture,
                                  squall_error *error)
{
    *picture = (squall_picture){0};
    squall_bytes file;
    squall_status status = squall_file_read(host, path, SQUALL_MAX_PICTURE_BYTES, &file, error);
    if (status == SQUALL_OK)
        status = squall_picture_decode(host, path, file.data, file.size, picture, error);
    squall_free(host, file.data);
    return status;
}

static squall_status decode_deep_grey(const squall_host *host, const char *name, squall_bytes file,
                                      squall_grey_picture *grey, squall_error *error)
{
    squall_status status = check_size(name, file.data, file.size, error);
    if (status != SQUALL_OK)
        return status;
    int channels = 0;
    uint16_t *decoded =
        stbi_load_16_from_memory(file.data, (int)file.size, &grey->width, &grey->height, &channels, 1);
    if (!decoded)
        return fail_damaged(name, error);
    size_t count = (size_t)grey->width * (size_t)grey->height;
    grey->levels = squall_alloc(host, count, sizeof *grey->levels);
    for (size_t i = 0; grey->levels && i < count; i++)
        grey->levels[i] = (float)decoded[i] / UINT16_MAX;
    stbi_image_free(decoded);
    return grey->levels ? SQUALL_OK : squall_fail_memory(error);
}

static squall_status decode_shallow_grey(const squall_host *host, const char *name, squall_bytes file,
                                         squall_grey_picture *grey, squall_error *error)
{
    squall_picture picture;
    squall_status status = squall_picture_decode(host, name, file.data, file.size, &picture, error);
    if (status != SQUALL_OK)
        return status;
    size_t count = (size_t)picture.width * (size_t)picture.height;
    *grey = (squall_grey_picture){picture.width, picture.height, .eight_bit = true,
                                  .levels = squall_alloc(host, count, sizeof *grey->levels)};
    for (size_t i = 0; grey->levels && i < count; i++) {
        const uint8_t *pixel = picture.pixels + i * RGBA;
        grey->levels[i] = (float)(pixel[0] + pixel[1] + pixel[2]) / (3 * UINT8_MAX);
    }
    squall_free(host, picture.pixels);
    return grey->levels ? SQUALL_OK : squall_fail_memory(error);
}

squall_status squall_picture_decode_grey(const squall_host *host, const char *name, squall_bytes file,
                                         squall_grey_picture *picture, squall_error *error)
{
    *picture = (squall_grey_picture){0};
    return stbi_is_16_bit_from_memory(file.data, (int)file.size)
               ? decode_deep_grey(host, name, file, picture, error)
               : decode_shallow_grey(host, name, file, picture, error);
}
