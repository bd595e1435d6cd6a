#include "renderer/occlusion.h"

#include <string.h>

enum { TILE_PIXELS = 4 };

/* A box counts as this much nearer, for rounding and for decals: a few steps of a 24-bit depth. */
static const double DEPTH_SLACK = 1e-6;
/* And as this many pixels larger, for TAA's jitter. */
static const float PIXEL_SLACK = 1;

const squall_occluders *squall_occluders_read(squall_occluders *occluders, squall_gpu *gpu,
                                              const squall_gpu_texture *depth)
{
    size_t width = (size_t)depth->desc.width, height = (size_t)depth->desc.height;
    size_t columns = (width - 1) / TILE_PIXELS + 1, tile_count = columns * ((height - 1) / TILE_PIXELS + 1);
    if (!SQUALL_RESERVE(&gpu->host, occluders->depths, occluders->depth_capacity, width * height) ||
        !SQUALL_RESERVE(&gpu->host, occluders->tiles, occluders->tile_capacity, tile_count))
        squall_gpu_fail_memory(gpu);
    if (!squall_gpu_peek(gpu, depth, occluders->depths))
        return NULL;
    memset(occluders->tiles, 0, tile_count * sizeof *occluders->tiles);
    for (size_t y = 0; y < height; y++) {
        const uint32_t *depths = occluders->depths + y * width;
        uint32_t *tile = occluders->tiles + y / TILE_PIXELS * columns;
        for (size_t left = 0; left < width; left += TILE_PIXELS, tile++) {
            uint32_t farthest = *tile;
            for (size_t x = left; x < left + TILE_PIXELS && x < width; x++)
                farthest = depths[x] > farthest ? depths[x] : farthest;
            *tile = farthest;
        }
    }
    occluders->width = (int)width;
    occluders->height = (int)height;
    occluders->columns = (int)columns;
    return occluders;
}

void squall_occluders_free(squall_occluders *occluders, const squall_host *host)
{
    squall_free(host, occluders->tiles);
    squall_free(host, occluders->depths);
    *occluders = (squall_occluders){0};
}

/* Along one of the picture's axes, which runs from -1 to 1. */
static int tile_at(float place, int pixels, float slack)
{
    return (int)squall_clamp((0.5F + 0.5F * place) * (float)pixels + slack, 0, (float)(pixels - 1)) /
           TILE_PIXELS;
}

bool squall_occluders_hide(const squall_occluders *occluders, const float clip[16], squall_box box)
{
    squall_box seen = squall_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        squall_vec3 at = squall_box_corner(box, corner);
        float to[4];
        for (int i = 0; i < 4; i++)
            to[i] = clip[i] * at.x + clip[4 + i] * at.y + clip[8 + i] * at.z + clip[12 + i];
        if (!(to[3] > 0))
            return false;
        seen = squall_box_with(seen, squall_vec3_scale((squall_vec3){to[0], to[1], to[2]}, 1 / to[3]));
    }
    uint32_t nearest = (uint32_t)(fmin(fmax(0.5 + 0.5 * seen.min.z - DEPTH_SLACK, 0), 1) * UINT32_MAX);
    int left = tile_at(seen.min.x, occluders->width, -PIXEL_SLACK),
        right = tile_at(seen.max.x, occluders->width, PIXEL_SLACK),
        bottom = tile_at(seen.min.y, occluders->height, -PIXEL_SLACK);
    /* From the top, where a thing most often shows. */
    for (int row = tile_at(seen.max.y, occluders->height, PIXEL_SLACK); row >= bottom; row--)
        for (int column = left; column <= right; column++)
            if (occluders->tiles[row * occluders->columns + column] >= nearest)
                return false;
    return true;
}
