#include "tools/authoring/canvas.h"

#include "image/heightmap.h"

squall_status squall_canvas_make(squall_canvas *canvas, const squall_host *host, int width, int height,
                                 int channels, squall_error *error)
{
    *canvas = (squall_canvas){host, width, height, .channels = channels};
    canvas->levels = squall_alloc(host, squall_canvas_level_count(canvas), sizeof *canvas->levels);
    return canvas->levels ? SQUALL_OK : squall_fail_memory(error);
}

squall_status squall_canvas_load(squall_canvas *canvas, const squall_host *host, const char *path,
                                 int channels, float aspect, squall_error *error)
{
    if (channels == SQUALL_HEIGHT_CHANNELS) {
        squall_grey_picture map;
        squall_status status = squall_heightmap_load(host, path, aspect, &map, error);
        *canvas = (squall_canvas){host, map.width, map.height, channels, .levels = map.levels};
        return status;
    }
    *canvas = (squall_canvas){.host = host};
    squall_picture picture = {0};
    squall_status status = squall_picture_load(host, path, &picture, error);
    if (!status && (picture.width > SQUALL_MAX_HEIGHTMAP_SIDE || picture.height > SQUALL_MAX_HEIGHTMAP_SIDE))
        status = squall_fail(error, SQUALL_TOO_BIG, "%s is over the brushes' limit of %d pixels a side", path,
                             SQUALL_MAX_HEIGHTMAP_SIDE);
    if (!status)
        status = squall_canvas_make(canvas, host, picture.width, picture.height, channels, error);
    for (size_t i = 0, count = status ? 0 : squall_canvas_level_count(canvas); i < count; i++)
        canvas->levels[i] = picture.has_alpha || i % 4 < 3 ? (float)picture.pixels[i] / UINT8_MAX : 0;
    squall_free(host, picture.pixels);
    return status;
}

void squall_canvas_free(squall_canvas *canvas)
{
    if (canvas->levels)
        squall_free(canvas->host, canvas->levels);
    *canvas = (squall_canvas){0};
}

void squall_canvas_touch(squall_canvas *canvas, squall_pixel_area area)
{
    squall_pixel_area *all = &canvas->changed;
    if (!squall_area_pixels(area))
        return;
    if (!squall_area_pixels(*all))
        *all = area;
    all->left = area.left < all->left ? area.left : all->left;
    all->top = area.top < all->top ? area.top : all->top;
    all->right = area.right > all->right ? area.right : all->right;
    all->bottom = area.bottom > all->bottom ? area.bottom : all->bottom;
}
