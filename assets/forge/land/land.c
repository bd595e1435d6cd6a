#include "land.h"

#include "noise.h"

#include <stdio.h>
#include <stdlib.h>

/* stb_image_write has this, but does not declare it. */
unsigned char *stbi_zlib_compress(unsigned char *data, int length, int *compressed_length, int quality);

/* Heights are rounded to this many of the 65536 steps: the low bits are noise that will not compress. */
enum { HEIGHT_STEP = 8 };

static void put_number(unsigned char *bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> (24 - 8 * i));
}

static uint32_t add_to_crc(uint32_t crc, const unsigned char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
    }
    return crc;
}

static void write_chunk(FILE *file, const char *type, const unsigned char *data, size_t length)
{
    unsigned char number[4];
    put_number(number, (uint32_t)length);
    fwrite(number, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, length, file);
    put_number(number, ~add_to_crc(add_to_crc(~0U, (const unsigned char *)type, 4), data, length));
    fwrite(number, 1, 4, file);
}

/* stb writes only 8 bits to a channel, which would terrace every hill. */
void forge_land_save_heights(const char *path, forge_plot plot, int samples,
                             float (*height)(float x, float z))
{
    enum { SUBTRACT_LEFT = 1, BITS = 16 };
    int stride = 1 + 2 * samples;
    unsigned char *rows = forge_alloc((size_t)samples, (size_t)stride);
    float cell = plot.width / (float)(samples - 1);
    for (int y = 0; y < samples; y++) {
        unsigned char *row = rows + y * stride;
        long left = 0;
        *row++ = SUBTRACT_LEFT;
        for (int x = 0; x < samples; x++) {
            float share =
                (height((float)x * cell - plot.width / 2, (float)y * cell - plot.width / 2) - plot.bottom) /
                plot.height;
            long value = lroundf(squall_clamp(share, 0, 1) * UINT16_MAX) / HEIGHT_STEP * HEIGHT_STEP;
            *row++ = (unsigned char)((value >> 8) - (left >> 8));
            *row++ = (unsigned char)(value - left);
            left = value;
        }
    }
    int length;
    unsigned char *packed = stbi_zlib_compress(rows, samples * stride, &length, 32);
    unsigned char header[13] = {[8] = BITS};
    put_number(header, (uint32_t)samples);
    put_number(header + 4, (uint32_t)samples);
    FILE *file = fopen(path, "wb");
    if (!file || !packed)
        forge_fail("cannot write %s", path);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    write_chunk(file, "IDAT", packed, (size_t)length);
    write_chunk(file, "IEND", header, 0);
    if (ferror(file) || fclose(file) != 0)
        forge_fail("cannot write %s", path);
    free(packed);
    free(rows);
}

void forge_land_save_map(const char *path, forge_plot plot, int size, forge_pixel (*paint)(float x, float z))
{
    forge_picture map = forge_picture_new(size, size);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            *forge_picture_at(&map, x, y) = paint((((float)x + 0.5F) / (float)size - 0.5F) * plot.width,
                                                  (((float)y + 0.5F) / (float)size - 0.5F) * plot.width);
    forge_picture_save(map, path, 3);
}

float forge_land_noise(float x, float z, float size, int octaves, uint32_t seed)
{
    return forge_fractal((squall_vec3){x / size + 0.37F, z / size + 0.61F, 0}, octaves, seed);
}

float forge_land_ridges(float x, float z, float size, int octaves, uint32_t seed)
{
    float sum = 0;
    float weight = 0.55F;
    for (int octave = 0; octave < octaves; octave++) {
        float crest = 1 - fminf(fabsf(forge_land_noise(x, z, size, 1, seed + (uint32_t)octave)) * 1.2F, 1);
        sum += weight * crest * crest;
        /* Detail gathers on the crests, as if the valleys had silted up. */
        weight *= 0.28F + 0.28F * crest;
        float turned = 1.6F * x + 1.2F * z;
        z = 1.6F * z - 1.2F * x;
        x = turned;
    }
    return sum;
}

float forge_land_mound(float x, float z, float middle_x, float middle_z, float radius)
{
    float distance = hypotf(x - middle_x, z - middle_z) / radius;
    return expf(-3.5F * distance * distance);
}

squall_vec3 forge_land_normal(float (*height)(float x, float z), float x, float z, float step)
{
    float here = height(x, z);
    return squall_vec3_normalize((squall_vec3){here - height(x + step, z), step, here - height(x, z + step)});
}
