#include "image/mipmaps.h"

#include <string.h>

enum { ALPHA = 3, FULL = 255, FAINT = 32 };
static const float LOW_SKY_DEGREES = 9;

static size_t pixel_count(const squall_picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

static uint8_t *pixel_at(const squall_picture *picture, int x, int y)
{
    return picture->pixels + 4 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

static const uint8_t *strongest_beside(const squall_picture *picture, int x, int y)
{
    const uint8_t *strongest = pixel_at(picture, x, y);
    for (int row = y - (y > 0); row <= y + 1 && row < picture->height; row++)
        for (int column = x - (x > 0); column <= x + 1 && column < picture->width; column++)
            if (pixel_at(picture, column, row)[ALPHA] > strongest[ALPHA])
                strongest = pixel_at(picture, column, row);
    return strongest;
}

/* Filtering reaches one pixel, and each level is bled in its turn. */
void squall_mipmap_bleed(squall_picture *picture)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (pixel_at(picture, x, y)[ALPHA] < FAINT)
                memmove(pixel_at(picture, x, y), strongest_beside(picture, x, y), 3);
}

/* Between stored bytes and 16-bit linear values, whose top 12 bits tell all bytes apart. */
typedef struct encoding {
    uint16_t linear[FULL + 1];
    uint8_t stored[1 << 12];
} encoding;

static void make_encoding(encoding *code, bool srgb)
{
    const unsigned most = 16 * (SQUALL_COUNT(code->stored) - 1) - 8;
    for (unsigned byte = 0; byte <= FULL; byte++) {
        float share = (float)byte / FULL;
        code->linear[byte] = (uint16_t)(8.5F + (float)most * (srgb ? squall_linear_from_srgb(share) : share));
    }
    for (unsigned byte = 0, step = 0; step < SQUALL_COUNT(code->stored); step++) {
        byte += byte < FULL && 32 * step + 16 > (unsigned)code->linear[byte] + code->linear[byte + 1];
        code->stored[step] = (uint8_t)byte;
    }
}

void squall_mipmap_halve(squall_picture *picture, bool srgb, bool by_alpha)
{
    encoding code;
    make_encoding(&code, srgb);
    squall_picture half = *picture;
    half.width = picture->width > 1 ? picture->width / 2 : 1;
    half.height = picture->height > 1 ? picture->height / 2 : 1;
    size_t right = picture->width > 1 ? 4 : 0;
    size_t down = picture->height > 1 ? 4 * (size_t)picture->width : 0;
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            const uint8_t *corner = pixel_at(picture, 2 * x, 2 * y);
            const uint8_t *four[] = {corner, corner + right, corner + down, corner + down + right};
            unsigned sums[4] = {0};
            unsigned total = 0;
            for (int i = 0; i < 4; i++) {
                unsigned weight = by_alpha ? four[i][ALPHA] * 16U + 1 : 1;
                for (int channel = 0; channel < 3; channel++)
                    sums[channel] += code.linear[four[i][channel]] * weight;
                sums[ALPHA] += four[i][ALPHA];
                total += weight;
            }
            uint8_t *result = pixel_at(&half, x, y);
            for (int channel = 0; channel < 3; channel++)
                result[channel] = code.stored[(by_alpha ? sums[channel] / total : sums[channel] / 4) / 16];
            result[ALPHA] = (uint8_t)((sums[ALPHA] + 2) / 4);
        }
    }
    *picture = half;
}

static unsigned least_shown(float cutoff)
{
    return (unsigned)ceilf(cutoff * FULL);
}

float squall_mipmap_coverage(const squall_picture *picture, float cutoff)
{
    size_t shown = 0;
    unsigned least = least_shown(cutoff);
    for (size_t i = 0; i < pixel_count(picture); i++)
        shown += picture->pixels[4 * i + ALPHA] >= least;
    return (float)shown / (float)pixel_count(picture);
}

void squall_mipmap_keep_coverage(squall_picture *picture, float cutoff, float coverage)
{
    size_t counts[FULL + 1] = {0};
    for (size_t i = 0; i < pixel_count(picture); i++)
        counts[picture->pixels[4 * i + ALPHA]]++;
    unsigned faintest = FULL, least = least_shown(cutoff);
    for (size_t shown = counts[FULL]; faintest > 1 && (float)shown < coverage * (float)pixel_count(picture);)
        shown += counts[--faintest];
    if (faintest >= least)
        return;
    for (size_t i = 0; i < pixel_count(picture); i++) {
        unsigned alpha = picture->pixels[4 * i + ALPHA] * least / faintest;
        picture->pixels[4 * i + ALPHA] = (uint8_t)(alpha < FULL ? alpha : FULL);
    }
}

static uint8_t byte_of(float value)
{
    return (uint8_t)squall_clamp(value + 0.5F, 0, FULL);
}

/* Where the middle of one of `count` pixels lies along a side, counted from the middle of its first. */
static float place_in(int side, int pixel, int count)
{
    float place = ((float)pixel + 0.5F) * (float)side / (float)count - 0.5F;
    return place < 0 ? fminf(place + (float)side, (float)side - 0.001F) : place;
}

/* From a picture of the same size, or of one pixel. */
static void copy_channel(const squall_picture *from, int from_channel, squall_picture *to, int to_channel,
                         float factor)
{
    uint8_t scaled[FULL + 1];
    for (int level = 0; level <= FULL; level++)
        scaled[level] = byte_of((float)level * factor);
    const uint8_t *source = from->pixels + from_channel;
    uint8_t *target = to->pixels + to_channel;
    size_t stride = pixel_count(from) == 1 ? 0 : 4;
    for (size_t i = 0, count = pixel_count(to); i < count; i++)
        target[4 * i] = scaled[source[stride * i]];
}

void squall_mipmap_stretch(const squall_picture *from, squall_picture *to, squall_channel_copy copy)
{
    bool plain = pixel_count(from) == 1 || (from->width == to->width && from->height == to->height);
    for (int i = 0; plain && i < copy.count; i++)
        copy_channel(from, copy.from + i, to, copy.to + i, copy.factors[i]);
    for (int y = 0; !plain && y < to->height; y++) {
        float down = place_in(from->height, y, to->height);
        int top = (int)down;
        const uint8_t *rows[] = {pixel_at(from, 0, top) + copy.from,
                                 pixel_at(from, 0, (top + 1) % from->height) + copy.from};
        for (int x = 0; x < to->width; x++) {
            float across = place_in(from->width, x, to->width);
            int left = (int)across;
            int right = left + 1 < from->width ? left + 1 : 0;
            for (int i = 0; i < copy.count; i++) {
                float above = squall_mix(rows[0][4 * left + i], rows[0][4 * right + i], across - (float)left);
                float below = squall_mix(rows[1][4 * left + i], rows[1][4 * right + i], across - (float)left);
                pixel_at(to, x, y)[copy.to + i] =
                    byte_of(squall_mix(above, below, down - (float)top) * copy.factors[i]);
            }
        }
    }
}

static bool row_is_dark(const squall_picture *picture, int y)
{
    const uint8_t *pixel = pixel_at(picture, 0, y);
    for (int x = 0; x < picture->width; x++, pixel += 4)
        if (pixel[ALPHA] && (pixel[0] || pixel[1] || pixel[2]))
            return false;
    return true;
}

squall_picture_summary squall_picture_summarize(const squall_picture *picture)
{
    int margin = 0;
    while (margin < picture->height / 2 && row_is_dark(picture, margin) &&
           row_is_dark(picture, picture->height - 1 - margin))
        margin++;
    const uint8_t *pixel =
        pixel_at(picture, 0, (int)((0.5F - LOW_SKY_DEGREES / 180) * (float)picture->height));
    squall_color sum = {0};
    float alphas = 0, share = 1 / (FULL * (float)picture->width);
    for (int x = 0; x < picture->width; x++, pixel += 4) {
        sum = squall_color_add(sum, (squall_color){pixel[0], pixel[1], pixel[2]});
        alphas += (float)pixel[ALPHA];
    }
    return (squall_picture_summary){picture->has_alpha, 1 - 2 * (float)margin / (float)picture->height,
                                    squall_color_from_srgb(squall_color_scale(sum, share)), alphas * share};
}
