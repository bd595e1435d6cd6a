#include "image/cube_lut.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/encoding.h"

#include <string.h>

enum { MAX_FILE_BYTES = 128 << 20, MAX_CUBE_SIZE = 129, MAX_CURVE_SIZE = 65536, WORD_BYTES = 64 };
static const double LARGEST_VALUE = 1e6;

/* A keyword and up to three numbers, or three numbers alone. */
typedef struct line {
    char keyword[WORD_BYTES];
    float numbers[3];
    size_t count;
    bool has_more; /* Something else stands on it. */
} line;

static line read_line(const char *at, const char *end)
{
    line read = {0};
    for (bool first = true; (at += strspn(at, " \t")) < end && *at != '#'; first = false) {
        char word[WORD_BYTES];
        size_t length = strcspn(at, " \t\r\n#");
        squall_format(word, sizeof word, "%.*s", (int)(length < WORD_BYTES ? length : WORD_BYTES), at);
        at += length;
        double number = 0;
        if (read.count < 3 && squall_parse_number(word, &number) && fabs(number) <= LARGEST_VALUE)
            read.numbers[read.count++] = (float)number;
        else if (first && strchr("+-.0123456789", word[0]) == NULL)
            memcpy(read.keyword, word, sizeof word);
        else
            read.has_more = true;
    }
    return read;
}

static size_t entry_count(const squall_cube_lut *lut)
{
    size_t side = (size_t)lut->cube.size;
    return (size_t)lut->curves.size + side * side * side;
}

/* Each returns what is wrong, or NULL. */
static const char *read_size(const line *from, int most, int *size)
{
    if (from->count != 1 || from->numbers[0] < 2 || from->numbers[0] > (float)most)
        return most == MAX_CUBE_SIZE ? "the size must be from 2 to 129" : "the size must be from 2 to 65536";
    *size = (int)from->numbers[0];
    return NULL;
}

/* Keywords that say nothing about the table, such as TITLE, are passed over. */
static const char *read_keyword(const line *from, squall_cube_lut *lut)
{
    if (squall_same_text(from->keyword, "LUT_3D_SIZE"))
        return read_size(from, MAX_CUBE_SIZE, &lut->cube.size);
    if (squall_same_text(from->keyword, "LUT_1D_SIZE"))
        return read_size(from, MAX_CURVE_SIZE, &lut->curves.size);
    struct squall_lut_stage *ranged = squall_same_text(from->keyword, "LUT_3D_INPUT_RANGE")   ? &lut->cube
                                      : squall_same_text(from->keyword, "LUT_1D_INPUT_RANGE") ? &lut->curves
                                                                                              : NULL;
    bool is_low = squall_same_text(from->keyword, "DOMAIN_MIN");
    bool is_high = squall_same_text(from->keyword, "DOMAIN_MAX");
    if ((ranged && from->count != 2) || ((is_low || is_high) && from->count != 3))
        return ranged ? "a range is two numbers" : "a domain's end is three numbers";
    for (size_t i = 0; i < 3; i++) {
        if (ranged) {
            ranged->low[i] = from->numbers[0];
            ranged->high[i] = from->numbers[1];
        }
        if (is_low)
            lut->curves.low[i] = lut->cube.low[i] = from->numbers[i];
        if (is_high)
            lut->curves.high[i] = lut->cube.high[i] = from->numbers[i];
    }
    return NULL;
}

static const char *read_entry(const squall_host *host, const line *from, squall_cube_lut *lut, size_t *count)
{
    if (from->count != 3 || from->has_more)
        return "an entry is three numbers, with points for decimals";
    if (*count == entry_count(lut))
        return *count ? "there are more entries than the size says"
                      : "LUT_3D_SIZE or LUT_1D_SIZE must come first";
    if (!lut->entries)
        lut->entries = squall_alloc(host, entry_count(lut), sizeof *lut->entries);
    if (!lut->entries)
        return "out of memory";
    lut->entries[(*count)++] = (squall_color){from->numbers[0], from->numbers[1], from->numbers[2]};
    return NULL;
}

static squall_status parse(const squall_host *host, const char *path, const char *text, squall_cube_lut *lut,
                           squall_error *error)
{
    size_t count = 0;
    for (int number = 1; *text; number++) {
        const char *end = text + strcspn(text, "\r\n");
        line read = read_line(text, end);
        const char *fault = *read.keyword
                                ? count ? "a keyword stands among the entries" : read_keyword(&read, lut)
                            : read.count || read.has_more ? read_entry(host, &read, lut, &count)
                                                          : NULL;
        if (fault)
            return squall_fail(error, SQUALL_BAD_FILE, "%s:%d: %s", path, number, fault);
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    }
    if (!entry_count(lut))
        return squall_fail(error, SQUALL_BAD_FILE,
                           "%s: this is no .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE", path);
    if (count < entry_count(lut))
        return squall_fail(error, SQUALL_BAD_FILE, "%s: this is cut short: it has %zu of %zu entries", path,
                           count, entry_count(lut));
    for (size_t i = 0; i < 3; i++)
        if (lut->curves.low[i] >= lut->curves.high[i] || lut->cube.low[i] >= lut->cube.high[i])
            return squall_fail(error, SQUALL_BAD_FILE, "%s: its domain must end above where it starts", path);
    return SQUALL_OK;
}

squall_status squall_cube_lut_load(const squall_host *host, const char *path, squall_cube_lut *lut,
                                   squall_error *error)
{
    *lut = (squall_cube_lut){.curves.high = {1, 1, 1}, .cube.high = {1, 1, 1}};
    squall_bytes file;
    squall_status status = squall_file_read(host, path, MAX_FILE_BYTES, &file, error);
    if (status)
        return status;
    const char *text = (const char *)file.data + squall_byte_order_mark(file.data, file.size);
    char *narrow = NULL;
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0) {
        text = narrow = squall_alloc(host, 2 * file.size, 1);
        if (narrow)
            squall_transcode("UTF-16", file.data, file.size, "UTF-8", narrow, 2 * file.size);
    }
    status = text ? parse(host, path, text, lut, error) : squall_fail_memory(error);
    squall_free(host, narrow);
    squall_free(host, file.data);
    if (status) {
        squall_free(host, lut->entries);
        *lut = (squall_cube_lut){0};
    }
    return status;
}

/* Returns the entry at or below a value, and the share of the way from there to the next. */
static size_t locate(const struct squall_lut_stage *stage, size_t channel, float value, float *share)
{
    float last = (float)(stage->size - 1);
    float at = last * squall_clamp(
                          (value - stage->low[channel]) / (stage->high[channel] - stage->low[channel]), 0, 1);
    float below = squall_min(floorf(at), last - 1);
    *share = at - below;
    return (size_t)below;
}

static squall_color along_curves(const squall_cube_lut *lut, size_t channel, float value)
{
    float share = 0;
    const squall_color *entry = lut->entries + locate(&lut->curves, channel, value, &share);
    return squall_color_mix(entry[0], entry[1], share);
}

squall_color squall_cube_lut_apply(const squall_cube_lut *lut, squall_color color)
{
    if (lut->curves.size)
        color = (squall_color){along_curves(lut, 0, color.r).r, along_curves(lut, 1, color.g).g,
                               along_curves(lut, 2, color.b).b};
    if (!lut->cube.size)
        return color;
    size_t side = (size_t)lut->cube.size;
    float shares[3];
    const squall_color *corner = lut->entries + lut->curves.size +
                                 locate(&lut->cube, 0, color.r, &shares[0]) +
                                 side * locate(&lut->cube, 1, color.g, &shares[1]) +
                                 side * side * locate(&lut->cube, 2, color.b, &shares[2]);
    squall_color faces[2];
    for (size_t i = 0; i < 2; i++) {
        const squall_color *face = corner + i * side * side;
        faces[i] = squall_color_mix(squall_color_mix(face[0], face[1], shares[0]),
                                    squall_color_mix(face[side], face[side + 1], shares[0]), shares[1]);
    }
    return squall_color_mix(faces[0], faces[1], shares[2]);
}
