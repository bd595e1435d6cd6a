#include "renderer/quality.h"

/* No sun step divides another, so that cascades seldom fall due in the same frame. */
static const squall_cascade cascades[][SQUALL_MAX_CASCADES] = {
    {{18, 0.45F}, {90, 1.7F}, {360, 0.62F}},
    {{15, 0.02F}, {55, 0.07F}, {220, 0.23F}, {880, 0.13F}},
    {{12, 0.01F}, {36, 0.023F}, {120, 0.07F}, {500, 0.19F}, {2000, 0.11F}},
};

/* Each list is for low, medium and high. Low is for a software renderer, and high draws four samples to a
 * pixel. */
squall_render_quality squall_render_quality_for(squall_quality level, const squall_gpu_capabilities *driver)
{
    bool low = level == SQUALL_QUALITY_LOW;
    /* A software renderer offers it too, at many times the cost. */
    bool anisotropic = driver->anisotropic && !driver->software;
    return (squall_render_quality){
        .level = level,
        .render_scale = (float[]){1, 1, 2}[level],
        .most_pixels = (int[]){640 * 360, 2560 * 1440, 3840 * 2160}[level],
        .texture_side = (int[]){512, 2048, 4096}[level],
        /* A software renderer filters eight-bit colour much faster, the more so in a window's order. */
        .color_format = low ? SQUALL_FORMAT_RGBA8 : SQUALL_FORMAT_SRGBA8,
        .normal_format = low ? SQUALL_FORMAT_RGBA8 : SQUALL_FORMAT_RGBA16F,
        .tone_mapped_format = low ? SQUALL_FORMAT_BGRA8 : SQUALL_FORMAT_RGB10,
        .mirror_roughness = (float[]){0.5F, 1, 1}[level],
        .environment_side = (int[]){16, 32, 32}[level],
        .normal_maps = !low,
        .ssao = !low,
        .ssr = !low,
        .taa = !low,
        .lod_reach = (float[]){0.45F, 1.6F, 3}[level],
        .murky_detail = (float[]){0.6F, 1, 1}[level],
        .plant_reach = (float[]){0.75F, 1, 1.5F}[level],
        .plant_density = (float[]){0.6F, 1, 1}[level],
        .terrain_error = (float[]){0.022F, 0.004F, 0.0015F}[level],
        .impostor_radii = (float[]){7, 26, SQUALL_MOST_IMPOSTOR_RADII}[level],
        .impostor_gap = (float[]){0.026F, 0.005F, 0.002F}[level],
        .impostor_side = (int[]){64, 128, 128}[level],
        .wooded_error = (float[]){0.012F, 0.003F, 0.0015F}[level],
        .shadow_side = (int[]){768, 1536, 2048}[level],
        .shadowed_suns = (int[]){1, 2, 2}[level],
        .rooms_from_outside = !low,
        .shadowed_lamps = (int[]){3, 3, SQUALL_MAX_SHADOWED_LAMPS}[level],
        .lamp_shadows_on_scenery = !low,
        .faintest_halo = (float[]){0.03F, 0.008F, 0.008F}[level],
        .cascade_count = (int[]){3, 4, 5}[level],
        .mirrored_scenery = !low,
        .mirrors = (int[]){1, 2, SQUALL_MAX_MIRRORS}[level],
        .wave_spokes = (int[]){80, 200, 320}[level],
        .wave_pixels = (float[]){3, 1.5F, 1.5F}[level],
        .cover_side = (int[]){384, 768, 1024}[level],
        .cover_metres = (float[]){96, 160, 192}[level],
        .texture_filter = anisotropic ? SQUALL_FILTER_ANISOTROPIC
                          : low       ? SQUALL_FILTER_BILINEAR
                                      : SQUALL_FILTER_TRILINEAR,
        .flat_uniforms = driver->software && driver->wide_varyings,
        .occlusion_culling = driver->cheap_reads,
        .cascades = cascades[level],
    };
}
