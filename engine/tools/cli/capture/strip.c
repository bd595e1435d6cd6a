#include "tools/cli/capture/strip.h"

#include "base/assert.h"
#include "base/text.h"
#include "tools/common/image2d.h"
#include "tools/common/outfile.h"
#include "tools/common/overdraw_map.h"

#include <math.h>
#include <string.h>

#define CAPTION_MARGIN 10.0F

static const squall_pen caption_pen = {.color = 0xffffff, .height = 16};

typedef struct panel {
    const squall_image2d *image;
    float left, width;
} panel;

static uint32_t packed(squall_color srgb)
{
    return (uint32_t)(srgb.r * 255) << 16 | (uint32_t)(srgb.g * 255) << 8 | (uint32_t)(srgb.b * 255);
}

static void paint(void *user, float left, float top, float right, float bottom, squall_color srgb,
                  float opacity)
{
    const panel *in = user;
    float height = (float)in->image->size.height;
    squall_image2d_fill(in->image, roundf(in->left + left * in->width), roundf(top * height),
                        roundf(in->left + right * in->width), roundf(bottom * height), packed(srgb), opacity);
}

/* Returns the most layers. */
static float add_overdraw(panel in, const squall_frame *frame, float field_of_view)
{
    float deepest = squall_overdraw_paint(in.image->host, frame, field_of_view,
                                          (squall_size){(int)in.width, in.image->size.height}, paint, &in);
    float x = CAPTION_MARGIN;
    for (size_t i = 0; in.left == 0 && i < SQUALL_OVERDRAW_BANDS; i++) {
        char label[16];
        float y = (float)in.image->size.height - CAPTION_MARGIN;
        squall_format(label, sizeof label, " %g  ", squall_overdraw_bands[i].layers);
        squall_image2d_fill(in.image, x, y - CAPTION_MARGIN, x + CAPTION_MARGIN, y,
                            packed(squall_overdraw_bands[i].srgb), 1);
        x += CAPTION_MARGIN + squall_image2d_write(in.image, x + CAPTION_MARGIN, y, caption_pen, label);
    }
    return deepest;
}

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
    size_t count = squall_world_particles(session->world, NULL, NULL, 0);
    size_t used = squall_format(caption, sizeof caption, "%.2f s: %zu particle%s", seconds, count,
                                count == 1 ? "" : "s");
    if (strip->overdraw)
        squall_format(caption + used, sizeof caption - used, ", %.0f deep",
                      add_overdraw((panel){on, (float)left, (float)shot.width},
                                   squall_world_frame(session->world), shot.field_of_view));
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
