#include "picture.h"

#include "base/files.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { JPEG_QUALITY = 92 };

forge_picture forge_picture_new(int width, int height)
{
    return (forge_picture){width, height, forge_alloc((size_t)width * (size_t)height, sizeof(forge_pixel))};
}

forge_picture forge_picture_paint(int width, int height, forge_pixel (*paint)(float u, float v))
{
    forge_picture picture = forge_picture_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            picture.pixels[y * width + x] =
                paint(((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)height);
    return picture;
}

forge_pixel *forge_picture_at(const forge_picture *picture, int x, int y)
{
    x = (x % picture->width + picture->width) % picture->width;
    y = (y % picture->height + picture->height) % picture->height;
    return &picture->pixels[y * picture->width + x];
}

void forge_picture_save(forge_picture picture, const char *path, int channels)
{
    int count = picture.width * picture.height;
    unsigned char *bytes = forge_alloc((size_t)count, (size_t)channels);
    for (int i = 0; i < count; i++) {
        forge_pixel pixel = picture.pixels[i];
        const float values[4] = {pixel.r, pixel.g, pixel.b, pixel.a};
        for (int channel = 0; channel < channels && channel < 4; channel++)
            bytes[i * channels + channel] = (unsigned char)lroundf(squall_clamp(values[channel], 0, 1) * 255);
    }
    bool written = strcmp(squall_path_extension(path), "jpg") == 0
                       ? stbi_write_jpg(path, picture.width, picture.height, channels, bytes, JPEG_QUALITY)
                       : stbi_write_png(path, picture.width, picture.height, channels, bytes, 0);
    if (!written)
        forge_fail("cannot write %s", path);
    free(bytes);
    free(picture.pixels);
}
