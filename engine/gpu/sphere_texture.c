/* A sphere is sampled at its full size. An HDR one also has one mipmap filled, with the smooth part of the
 * sky, from which the fog takes its colour. */
#include "gpu/texture_cache.h"

#include "image/half.h"

enum { WIDEST_BLUR = 128 };

/* The halves take the place of the floats. */
static void write_halves(squall_gpu *gpu, const squall_gpu_texture *texture, int level, squall_raster *raster)
{
    for (size_t i = 0; i < 4 * squall_raster_pixels(raster); i++) {
        uint16_t half = squall_half_from_float(raster->floats[i]);
        memcpy((char *)raster->floats + i * sizeof half, &half, sizeof half);
    }
    squall_gpu_texture_write(gpu, texture, level, 0, raster->floats);
}

static bool write_hdr(squall_gpu *gpu, squall_raster *panorama, squall_cached_texture *cached)
{
    int level = squall_raster_pixels(panorama) > 1;
    while (panorama->width >> level > WIDEST_BLUR)
        level++;
    squall_raster blurred = {.width = panorama->width >> level ? panorama->width >> level : 1,
                             .height = panorama->height >> level ? panorama->height >> level : 1};
    blurred.floats = squall_alloc(&gpu->host, squall_raster_pixels(&blurred), sizeof(float[4]));
    if (!blurred.floats)
        return false;
    cached->light = squall_sky_light_of(panorama);
    cached->blur_level = level;
    cached->summary =
        (squall_picture_summary){.low_sky = cached->light.horizon, .low_sky_alpha = cached->light.cover};
    squall_sky_blur(panorama, cached->light.ceiling, &blurred);
    write_halves(gpu, &cached->texture, level, &blurred);
    write_halves(gpu, &cached->texture, 0, panorama);
    squall_raster_free(&gpu->host, &blurred);
    return true;
}

bool squall_sphere_texture_make(squall_gpu *gpu, squall_raster *panorama, squall_cached_texture *cached)
{
    bool hdr = panorama->floats;
    squall_gpu_texture_make(
        gpu, &cached->texture,
        (squall_gpu_texture_desc){.format = hdr ? SQUALL_FORMAT_RGBA16F : SQUALL_FORMAT_SRGBA8,
                                  panorama->width,
                                  panorama->height,
                                  .filter = hdr ? SQUALL_FILTER_BILINEAR : SQUALL_FILTER_LINEAR,
                                  .repeat_u = true});
    if (hdr)
        return write_hdr(gpu, panorama, cached);
    cached->summary = squall_picture_summarize(
        &(squall_picture){panorama->width, panorama->height, panorama->has_alpha, panorama->bytes});
    squall_gpu_texture_write(gpu, &cached->texture, 0, 0, panorama->bytes);
    return true;
}
