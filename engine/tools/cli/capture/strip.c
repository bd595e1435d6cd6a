#include "tools/cli/capture/strip.h"

#include "base/assert.h"
#include "base/text.h"
#include "tools/common/image2d.h"
#include "tools/common/outfile.h"

#include <string.h>

#define CAPTION_MARGIN 10.0F

static const squall_pen caption_pen = {.color = 0xffffff, .height = 16};

static squall_status add_moment(const squall_strip *strip, int moment, squall_session *session,
                                squall_offscreen *offscreen, const squall_image2d *on, FILE *report,
                                squall_error *error)
{
    double seconds = strip->seconds * (moment + 1) / strip->moments;
    int left = on->size.width * moment / strip->moments;
    int right = on->size.width * (moment + 1) / strip->moments;
    squall_shot shot = strip->shot;
    shot.width = right - left;
    shot.height = on->size.height;
    if (squall_session_run_to(session, seconds, error) ||
        squall_offscreen_shoot(offscreen, session->scene, squall_world_frame(session->world), &shot, error))
        return error->status;
    size_t row_bytes = 3 * (size_t)shot.width;
    for (size_t y = 0; y < (size_t)shot.height; y++)
        memcpy(on->pixels + 3 * (y * (size_t)on->size.width + (size_t)left),
               offscreen->pixels + y * row_bytes, row_bytes);
    if (moment > 0)
        squall_image2d_fill(on, (float)left, 0, (float)left + 1, (float)shot.height, 0x000000, 1);

    char caption[64];
    size_t count = squall_world_particles(session->world, &(squall_particle_filter){0}, NULL, 0);
    squall_format(caption, sizeof caption, "%.2f s: %zu particle%s", seconds, count, count == 1 ? "" : "s");
    squall_image2d_write(on, (float)left + CAPTION_MARGIN, CAPTION_MARGIN + caption_pen.height, caption_pen,
                         caption);
    if (report)
        fprintf(report, "%s\n", caption);
    return SQUALL_OK;
}

squall_status squall_strip_write(const squall_strip *strip, squall_session *session,
                                 squall_offscreen *offscreen, const char *path, FILE *report,
                                 squall_error *error)
{
    SQUALL_ASSERT(strip->moments <= strip->size.width);
    squall_image2d image;
    squall_status status = squall_image2d_open(&image, offscreen->host, strip->size, error);
    for (int moment = 0; moment < strip->moments && !status; moment++)
        status = add_moment(strip, moment, session, offscreen, &image, report, error);
    if (!status)
        status = squall_write_png(path, image.size, image.pixels, error);
    squall_image2d_close(&image);
    return status;
}
