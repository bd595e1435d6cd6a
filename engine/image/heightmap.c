/* Terrain tools do not agree on what a .raw file holds, and it has no header to say. Its length narrows that
 * down, and the land does the rest: neighbouring heights are alike in their high bytes, and not in their low.
 */
#include "image/heightmap.h"

#include "base/cursor.h"
#include "base/files.h"
#include "base/text.h"
#include "image/hdr.h"

#include <stdlib.h>

static const float HIGHEST_LEVEL = 1e6F;

static bool is_level(float value)
{
    return fabsf(value) <= HIGHEST_LEVEL;
}

static float float_at(const unsigned char *bytes)
{
    uint32_t bits = squall_cursor_u32(&(squall_cursor){.at = bytes, .left = sizeof bits});
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* How much bytes differ from those `lag` before them, summed over every `step`th from `first`. */
static uint64_t roughness(squall_bytes file, size_t first, size_t step, size_t lag)
{
    uint64_t sum = 0;
    for (size_t i = first + lag; i < file.size; i += step)
        sum += (uint64_t)abs(file.data[i] - file.data[i - lag]);
    return sum;
}

static bool holds_floats(squall_bytes file)
{
    bool plausible = roughness(file, 0, 1, sizeof(float)) < roughness(file, 0, 1, 1);
    for (size_t i = 0; plausible && i + sizeof(float) <= file.size; i += sizeof(float))
        plausible = is_level(float_at(file.data + i));
    return plausible;
}

static bool is_big_endian(squall_bytes file)
{
    uint64_t first = roughness(file, 0, 2, 2);
    return first > 0 && 4 * first < roughness(file, 1, 2, 2);
}

/* Either the pixels or the cells between them have that aspect. */
static bool fit_shape(size_t bytes, size_t bytes_each, float aspect, squall_grey_picture *map)
{
    size_t count = bytes / bytes_each;
    for (size_t height = 2; bytes % bytes_each == 0 && height <= SQUALL_MAX_PICTURE_SIDE; height++) {
        size_t width = count / height;
        if (count % height == 0 && (fabsf((float)width - aspect * (float)height) < 0.5F ||
                                    fabsf((float)width - 1 - aspect * (float)(height - 1)) < 0.5F)) {
            *map = (squall_grey_picture){.width = (int)width, .height = (int)height};
            return true;
        }
    }
    return false;
}

/* Returns the bytes of each height, or 0. */
static size_t find_layout(const char *extension, squall_bytes file, float aspect, squall_grey_picture *map)
{
    bool any = squall_same_text(extension, "raw");
    const struct {
        size_t bytes;
        bool possible;
    } depths[] = {{2, any || squall_same_text(extension, "r16")},
                  {4, any ? holds_floats(file) : squall_same_text(extension, "r32")},
                  {1, any}};
    for (size_t i = 0; i < SQUALL_COUNT(depths); i++)
        if (depths[i].possible && (fit_shape(file.size, depths[i].bytes, 1, map) ||
                                   fit_shape(file.size, depths[i].bytes, aspect, map)))
            return depths[i].bytes;
    return 0;
}

static squall_status check_size(const char *path, const squall_grey_picture *map, squall_error *error)
{
    if (map->width < 2 || map->height < 2)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: a heightmap needs at least 2 by 2 pixels", path);
    if (map->width > SQUALL_MAX_HEIGHTMAP_SIDE || map->height > SQUALL_MAX_HEIGHTMAP_SIDE)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "%s: %d by %d is over a heightmap's limit of %d pixels a side", path, map->width,
                           map->height, SQUALL_MAX_HEIGHTMAP_SIDE);
    return SQUALL_OK;
}

static squall_status make_levels(const squall_host *host, const char *path, squall_grey_picture *map,
                                 squall_error *error)
{
    squall_status status = check_size(path, map, error);
    if (status != SQUALL_OK)
        return status;
    map->levels = squall_alloc(host, (size_t)map->width * (size_t)map->height, sizeof *map->levels);
    return map->levels ? SQUALL_OK : squall_fail_memory(error);
}

static squall_status decode_bare(const squall_host *host, const char *path, squall_bytes file, float aspect,
                                 squall_grey_picture *map, squall_error *error)
{
    size_t each = find_layout(squall_path_extension(path), file, aspect, map);
    if (!each)
        return squall_fail(
            error, SQUALL_BAD_FILE,
            "%s: %zu bytes make no heightmap that is square, or has the shape of the terrain's size", path,
            file.size);
    squall_status status = make_levels(host, path, map, error);
    map->eight_bit = each == 1;
    size_t high = each == 2 && !is_big_endian(file);
    for (size_t i = 0; status == SQUALL_OK && i < file.size / each; i++) {
        const unsigned char *at = file.data + each * i;
        map->levels[i] = each == 4   ? float_at(at)
                         : each == 2 ? (float)(at[high] << 8 | at[!high]) / UINT16_MAX
                                     : (float)*at / UINT8_MAX;
    }
    return status;
}

static squall_status decode_floats(const squall_host *host, const char *path, squall_bytes file,
                                   squall_grey_picture *map, squall_error *error)
{
    squall_raster raster;
    squall_status status = squall_hdr_decode(host, path, file.data, file.size, &raster, error);
    *map = (squall_grey_picture){.width = raster.width, .height = raster.height};
    status = status ? status : make_levels(host, path, map, error);
    /* Some tools fill all three colours, and some only red. */
    for (size_t i = 0; status == SQUALL_OK && i < squall_raster_pixels(&raster); i++)
        map->levels[i] = raster.floats[4 * i];
    squall_raster_free(host, &raster);
    return status;
}

static squall_status decode(const squall_host *host, const char *path, squall_bytes file, float aspect,
                            squall_grey_picture *map, squall_error *error)
{
    const char *extension = squall_path_extension(path);
    if (squall_same_text(extension, "raw") || squall_same_text(extension, "r16") ||
        squall_same_text(extension, "r32"))
        return decode_bare(host, path, file, aspect, map, error);
    if (squall_hdr_detect(file.data, file.size))
        return decode_floats(host, path, file, map, error);
    squall_status status = squall_picture_decode_grey(host, path, file, map, error);
    return status ? status : check_size(path, map, error);
}

squall_status squall_heightmap_load(const squall_host *host, const char *path, float aspect,
                                    squall_grey_picture *map, squall_error *error)
{
    *map = (squall_grey_picture){0};
    squall_bytes file;
    squall_status status = squall_file_read(host, path, SQUALL_MAX_PICTURE_BYTES, &file, error);
    status = status ? status : decode(host, path, file, aspect, map, error);
    squall_free(host, file.data);
    for (int i = 0; status == SQUALL_OK && i < map->width * map->height; i++)
        if (!is_level(map->levels[i]))
            return squall_fail(error, SQUALL_BAD_FILE,
                               "%s: the height in column %d of row %d is no number, or is beyond a million",
                               path, i % map->width, i / map->width);
    return status;
}
