#include "renderer/quality.h"

/* Low is for a software renderer, and high draws four samples to a pixel. No sun step divides another,
 * so that cascades seldom fall due in the same frame. */
static const squall_render_quality levels[] = {
    {
        .level = SQUALL_QUALITY_LOW,
        .render_scale = 1,
        .most_pixels = 640 * 360,
        .texture_side = 512,
        .texture_filter = SQUALL_FILTER_BILINEAR,
        /* A software renderer filters eight-bit colour much faster, the more so in a window's order. */
        .tone_mapped_format = SQUALL_FORMAT_BGRA8,
        .lod_reach = 0.45F,
        .plant_reach = 0.75F,
        .plant_density = 0.6F,
        .terrain_error = 0.022F,
        .shadow_side = 768,
        .shadowed_suns = 1,
        .cascade_count = 2,
        .cascades = {{18, 0.45F}, {90, 1.7F}},
        .cover_side = 384,
        .cover_metres = 96,
    },
    {
        .level = SQUALL_QUALITY_MEDIUM,
        .render_scale = 1,
        .most_pixels = 2560 * 1440,
        .texture_side = 2048,
        .texture_filter = SQUALL_FILTER_TRILINEAR,
        .tone_mapped_format = SQUALL_FORMAT_RGB10,
        .normal_maps = true,
        .ssao = true,
        .puddle_ssr = true,
        .taa = true,
        .lod_reach = 1.6F,
        .plant_reach = 1,
        .plant_density = 1,
        .terrain_error = 0.004F,
        .shadow_side = 1536,
        .shadowed_suns = 2,
        .shadowed_lamps = 3,
        .cascade_count = 3,
        .cascades = {{15, 0.02F}, {55, 0.07F}, {220, 0.23F}},
        .cover_side = 768,
        .cover_metres = 160,
    },
    {
        .level = SQUALL_QUALITY_HIGH,
        .render_scale = 2,
        .most_pixels = 3840 * 2160,
        .texture_side = 4096,
        .texture_filter = SQUALL_FILTER_TRILINEAR,
        .tone_mapped_format = SQUALL_FORMAT_RGB10,
        .normal_maps = true,
        .ssao = true,
        .puddle_ssr = true,
        .taa = true,
        .lod_reach = 3,
        .plant_reach = 1.5F,
        .plant_density = 1,
        .terrain_error = 0.0015F,
        .shadow_side = 2048,
        .shadowed_suns = 2,
        .shadowed_lamps = SQUALL_MAX_SHADOWED_LAMPS,
        .cascade_count = 4,
        .cascades = {{12, 0.01F}, {36, 0.023F}, {120, 0.07F}, {500, 0.19F}},
        .cover_side = 1024,
        .cover_metres = 192,
    },
};

squall_render_quality squall_render_quality_for(squall_quality level, const squall_gpu_capabilities *driver)
{
    squall_render_quality quality = levels[level];
    quality.flat_uniforms = driver->software;
    /* A software renderer offers it too, at many times the cost. */
    if (driver->anisotropic && !driver->software)
        quality.texture_filter = SQUALL_FILTER_ANISOTROPIC;
    return quality;
}
