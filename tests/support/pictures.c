#include "support/pictures.h"

#include "base/maths.h"
#include "base/memory.h"

#include <GL/glcorearb.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>

static squall_headless context;

static void stop_gl(void)
{
    squall_headless_close(&context);
}

void start_gl(void)
{
    if (context.context)
        return;
    squall_error error;
    if (squall_headless_open(&context, &error))
        fail_msg("%s", error.message);
    atexit(stop_gl);
}

test_picture new_picture(int width, int height)
{
    static squall_host host;
    static squall_arena pictures = {.host = &host};
    host = squall_host_default();
    test_picture picture = {width, height, squall_arena_alloc(&pictures, (size_t)width * (size_t)height, 3)};
    assert_non_null(picture.pixels);
    return picture;
}

static unsigned char *pixel_at(test_picture picture, int x, int y)
{
    return picture.pixels + 3 * (y * picture.width + x);
}

test_picture read_picture(int width, int height)
{
    PFNGLREADPIXELSPROC read_pixels = (PFNGLREADPIXELSPROC)squall_headless_load("glReadPixels");
    test_picture picture = new_picture(width, height);
    for (int y = 0; y < height; y++)
        read_pixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, pixel_at(picture, 0, y));
    return picture;
}

void save_picture(test_picture picture, const char *name)
{
    assert_true(stbi_write_png(scratch_path(name), picture.width, picture.height, 3, picture.pixels, 0));
}

squall_color mean_color(test_picture picture, test_region region)
{
    double sum[3] = {0};
    double count = 0;
    float width = (float)picture.width;
    float height = (float)picture.height;
    for (int y = (int)(region.top * height); y < (int)ceilf(region.bottom * height); y++)
        for (int x = (int)(region.left * width); x < (int)ceilf(region.right * width); x++, count++)
            for (int channel = 0; channel < 3; channel++)
                sum[channel] += pixel_at(picture, x, y)[channel] / 255.0;
    return (squall_color){(float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count)};
}

float mean_brightness(test_picture picture, test_region region)
{
    return squall_color_luminance(mean_color(picture, region));
}

float mean_difference(test_picture a, test_picture b, test_region region)
{
    assert_true(a.width == b.width && a.height == b.height);
    test_picture difference = new_picture(a.width, a.height);
    for (int i = 0; i < 3 * a.width * a.height; i++)
        difference.pixels[i] = (unsigned char)abs(a.pixels[i] - b.pixels[i]);
    squall_color mean = mean_color(difference, region);
    return (mean.r + mean.g + mean.b) / 3;
}
