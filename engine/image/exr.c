/* The only calls to OpenEXR, through its C library. That works a chunk at a time: some rows, or a tile. Its
 * allocation hooks cannot reach the host, so a chunk lies in the C library's memory. */
#include "image/exr.h"

#include "base/cursor.h"
#include "base/text.h"
#include "image/half.h"
#include "image/picture.h"

#include <openexr.h>

enum {
    RGB = 3,
    ALPHA = 3,
    RGBA = 4,
    PART = 0,
    MOST_CHUNK_BYTES = 512 << 20,
    MOST_SAMPLES = 8 * SQUALL_MAX_HDR_PIXELS
};

/* The file, in memory. */
typedef struct stream {
    const squall_host *host;
    const unsigned char *read;
    unsigned char *written;
    size_t size, capacity;
} stream;

static int64_t read_at(exr_const_context_t exr, void *user, void *to, uint64_t size, uint64_t offset,
                       exr_stream_error_func_ptr_t fail)
{
    (void)exr, (void)fail;
    const stream *file = user;
    if (offset >= file->size)
        return 0;
    size = size < file->size - offset ? size : file->size - offset;
    memcpy(to, file->read + offset, size);
    return (int64_t)size;
}

static int64_t write_at(exr_const_context_t exr, void *user, const void *from, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t fail)
{
    (void)exr, (void)fail;
    stream *file = user;
    if (!SQUALL_RESERVE(file->host, file->written, file->capacity, offset + size))
        return -1;
    memcpy(file->written + offset, from, size);
    file->size = offset + size > file->size ? offset + size : file->size;
    return (int64_t)size;
}

static int64_t size_of(exr_const_context_t exr, void *user)
{
    (void)exr;
    return (int64_t)((const stream *)user)->size;
}

static void stay_quiet(exr_const_context_t exr, exr_result_t code, const char *message)
{
    (void)exr, (void)code, (void)message;
}

static exr_context_initializer_t settings_for(stream *file)
{
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = stay_quiet;
    settings.user_data = file;
    settings.read_fn = read_at;
    settings.write_fn = write_at;
    settings.size_fn = size_of;
    settings.max_tile_width = settings.max_tile_height = SQUALL_MAX_PICTURE_SIDE;
    return settings;
}

/* ---- Reading ---- */

/* The first of the file's channels with one of these names, alone or else after a layer's; or -1. */
static int find_channel(const exr_attr_chlist_t *list, const char *name, const char *long_name)
{
    for (int layered = 0; layered < 2; layered++) {
        for (int i = 0; i < list->num_channels; i++) {
            const char *own = list->entries[i].name.str;
            own = layered ? squall_path_extension(own) : own;
            if (squall_same_text(own, name) || squall_same_text(own, long_name))
                return i;
        }
    }
    return -1;
}

/* Without all three colours the picture is grey: its luminance, its red, or whatever it has. */
static void choose_channels(const exr_attr_chlist_t *list, int chosen[RGBA])
{
    static const char *const names[RGBA][2] = {{"R", "red"}, {"G", "green"}, {"B", "blue"}, {"A", "alpha"}};
    for (size_t i = 0; i < RGBA; i++)
        chosen[i] = find_channel(list, names[i][0], names[i][1]);
    if (chosen[0] >= 0 && chosen[1] >= 0 && chosen[2] >= 0)
        return;
    int luminance = find_channel(list, "Y", "luminance");
    chosen[0] = luminance >= 0 ? luminance : chosen[0] >= 0 ? chosen[0] : list->num_channels - 1;
    chosen[1] = chosen[2] = -1;
    chosen[ALPHA] = chosen[ALPHA] == chosen[0] ? -1 : chosen[ALPHA];
}

static float read_sample(squall_cursor *samples, int type)
{
    uint32_t bits = (uint32_t)squall_cursor_number(samples, type == EXR_PIXEL_HALF ? 2 : 4);
    if (type == EXR_PIXEL_HALF)
        return squall_float_from_half((uint16_t)bits);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return type == EXR_PIXEL_FLOAT ? value : (float)bits;
}

/* A row holds each channel in turn. The library would do this, but version 3.1 muddles four half channels. */
static bool unpack(const exr_decode_pipeline_t *decoder, const int chosen[RGBA], float *corner, size_t pitch)
{
    const exr_chunk_info_t *chunk = &decoder->chunk;
    squall_cursor samples = {.at = decoder->unpacked_buffer, .left = chunk->unpacked_size};
    for (int y = 0; y < chunk->height; y++, corner += pitch) {
        for (int i = 0; i < decoder->channel_count; i++) {
            const exr_coding_channel_info_t *channel = &decoder->channels[i];
            squall_cursor row =
                squall_cursor_take(&samples, (size_t)chunk->width * (size_t)channel->bytes_per_element);
            for (size_t place = 0; place < RGBA; place++)
                for (size_t x = 0; chosen[place] == i && row.left; x++)
                    corner[RGBA * x + place] = read_sample(&row, channel->data_type);
        }
    }
    return !samples.failed;
}

/* Version 3.1 gets these wrong, and says nothing. */
static bool is_misread(int compression)
{
    return compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A;
}

static exr_result_t decode_chunk(exr_const_context_t exr, const exr_chunk_info_t *chunk,
                                 const int chosen[RGBA], squall_raster *raster, int left, int top)
{
    if (is_misread(chunk->compression))
        return EXR_ERR_FEATURE_NOT_IMPLEMENTED;
    if (chunk->width > raster->width - left || chunk->height > raster->height - top ||
        chunk->unpacked_size > MOST_CHUNK_BYTES ||
        (chunk->compression == EXR_COMPRESSION_NONE && chunk->packed_size != chunk->unpacked_size))
        return EXR_ERR_BAD_CHUNK_LEADER;
    exr_decode_pipeline_t decoder = {0};
    exr_result_t result = exr_decoding_initialize(exr, PART, chunk, &decoder);
    result = result ? result : exr_decoding_choose_default_routines(exr, PART, &decoder);
    decoder.unpack_and_convert_fn = NULL;
    result = result ? result : exr_decoding_run(exr, PART, &decoder);
    size_t pitch = RGBA * (size_t)raster->width;
    if (!result &&
        !unpack(&decoder, chosen, raster->floats + pitch * (size_t)top + RGBA * (size_t)left, pitch))
        result = EXR_ERR_BAD_CHUNK_LEADER;
    exr_decoding_destroy(exr, &decoder);
    return result;
}

static exr_result_t decode_chunks(exr_const_context_t exr, int first_row, const int chosen[RGBA],
                                  squall_raster *raster)
{
    int32_t across = raster->width, down = 0;
    exr_storage_t storage = EXR_STORAGE_LAST_TYPE;
    exr_get_storage(exr, PART, &storage);
    bool tiled = storage == EXR_STORAGE_TILED;
    exr_result_t result = tiled ? exr_get_tile_sizes(exr, PART, 0, 0, &across, &down)
                                : exr_get_scanlines_per_chunk(exr, PART, &down);
    if (result || across < 1 || down < 1 || (!tiled && storage != EXR_STORAGE_SCANLINE))
        return EXR_ERR_INVALID_ATTR;
    for (int top = 0; top < raster->height && !result; top += down) {
        for (int left = 0; left < raster->width && !result; left += across) {
            exr_chunk_info_t chunk;
            result = tiled ? exr_read_tile_chunk_info(exr, PART, left / across, top / down, 0, 0, &chunk)
                           : exr_read_scanline_chunk_info(exr, PART, first_row + top, &chunk);
            result = result ? result : decode_chunk(exr, &chunk, chosen, raster, left, top);
        }
    }
    return result;
}

/* The file's colours are premultiplied. */
static void finish_pixels(squall_raster *raster, bool grey)
{
    for (size_t i = 0; (grey || raster->has_alpha) && i < squall_raster_pixels(raster); i++) {
        float *pixel = raster->floats + RGBA * i;
        for (size_t channel = RGB; channel-- > 0;)
            pixel[channel] = pixel[grey ? 0 : channel] / (pixel[ALPHA] > 0 ? pixel[ALPHA] : 1);
    }
}

static squall_status decode_part(exr_const_context_t exr, const squall_host *host, const char *name,
                                 squall_raster *raster, squall_error *error)
{
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *list = NULL;
    if (exr_get_data_window(exr, PART, &window) || exr_get_channels(exr, PART, &list) ||
        list->num_channels < 1)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the OpenEXR header is damaged", name);
    for (int i = 0; i < list->num_channels; i++)
        if (list->entries[i].x_sampling != 1 || list->entries[i].y_sampling != 1)
            return squall_fail(error, SQUALL_BAD_FILE, "%s: subsampled channels are not read; save it as RGB",
                               name);
    squall_status status = squall_raster_make_floats(host, name, (int64_t)window.max.x - window.min.x + 1,
                                                     (int64_t)window.max.y - window.min.y + 1, raster, error);
    if (status != SQUALL_OK)
        return status;
    if ((size_t)list->num_channels * squall_raster_pixels(raster) > MOST_SAMPLES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "%s: %d channels of that size are over the limit of %d values", name,
                           list->num_channels, MOST_SAMPLES);
    int chosen[RGBA];
    choose_channels(list, chosen);
    raster->has_alpha = chosen[ALPHA] >= 0;
    exr_result_t result = decode_chunks(exr, window.min.y, chosen, raster);
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return squall_fail(error, SQUALL_BAD_FILE,
                           "%s: its kind of compression is not read; save it with ZIP or PIZ", name);
    if (result)
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the OpenEXR picture is damaged or cut short", name);
    finish_pixels(raster, chosen[1] < 0);
    return SQUALL_OK;
}

squall_status squall_exr_decode(const squall_host *host, const char *name, const void *bytes, size_t size,
                                squall_raster *raster, squall_error *error)
{
    stream file = {.read = bytes, .size = size};
    exr_context_initializer_t settings = settings_for(&file);
    exr_context_t exr = NULL;
    if (exr_start_read(&exr, "memory", &settings))
        return squall_fail(error, SQUALL_BAD_FILE, "%s: the OpenEXR header is damaged", name);
    squall_status status = decode_part(exr, host, name, raster, error);
    exr_finish(&exr);
    return status;
}

/* ---- Writing ---- */

static bool write_header(exr_context_t exr, int width, int height)
{
    int part = PART;
    bool failed = exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &part) ||
                  exr_initialize_required_attr_simple(exr, PART, width, height, EXR_COMPRESSION_ZIP);
    for (size_t i = 0; i < RGB && !failed; i++)
        failed = exr_add_channel(exr, PART, (char[]){"BGR"[i], '\0'}, EXR_PIXEL_HALF,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    return !failed && !exr_write_header(exr);
}

/* Returns how many rows it took, or 0. */
static int encode_chunk(exr_context_t exr, int width, int top, const float *pixels)
{
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t encoder = {0};
    bool failed = exr_write_scanline_chunk_info(exr, PART, top, &chunk) ||
                  exr_encoding_initialize(exr, PART, &chunk, &encoder);
    const float *corner = pixels + RGB * (size_t)top * (size_t)width;
    for (size_t i = 0; i < RGB && !failed; i++) {
        encoder.channels[i].encode_from_ptr = (const uint8_t *)(corner + RGB - 1 - i);
        encoder.channels[i].user_data_type = EXR_PIXEL_FLOAT;
        encoder.channels[i].user_bytes_per_element = sizeof(float);
        encoder.channels[i].user_pixel_stride = sizeof(float[RGB]);
        encoder.channels[i].user_line_stride = width * (int)sizeof(float[RGB]);
    }
    failed = failed || exr_encoding_choose_default_routines(exr, PART, &encoder) ||
             exr_encoding_run(exr, PART, &encoder);
    exr_encoding_destroy(exr, &encoder);
    return failed ? 0 : chunk.height;
}

squall_status squall_exr_encode(const squall_host *host, int width, int height, const float *pixels,
                                squall_bytes *file, squall_error *error)
{
    stream memory = {.host = host};
    exr_context_initializer_t settings = settings_for(&memory);
    exr_context_t exr = NULL;
    bool going = !exr_start_write(&exr, "memory", EXR_WRITE_FILE_DIRECTLY, &settings) &&
                 write_header(exr, width, height);
    for (int top = 0, rows = 0; top < height && going; top += rows) {
        rows = encode_chunk(exr, width, top, pixels);
        going = rows > 0;
    }
    going = !exr_finish(&exr) && going;
    *file = (squall_bytes){memory.written, memory.size};
    return going ? SQUALL_OK : squall_fail_memory(error);
}
