/* All the work is done at the size at which the world was drawn. The shot's own pixels, which may be
 * three times as many, cost one fetch each. */
#include "renderer/finish.h"

/* Exposed light starts to bloom at this brightness, and does so by half at twice it. */
static const float BLOOM_KNEE_BY_DAY = 1, BLOOM_KNEE_BY_NIGHT = 0.3F;
/* The share of each level of the bloom that comes from the wider ones. */
static const float BLOOM_SPREAD = 0.55F;
static const int SMALLEST_BLOOM_PIXELS = 16;
/* With this many samples to a pixel each way, edges are smooth already. */
static const float SUPERSAMPLED = 1.5F;

static void bloom_step(squall_take *take, GLuint program, const squall_canvas *source, float spacing,
                       float knee)
{
    const float bloom[] = {spacing / (float)source->width, spacing / (float)source->height, knee,
                           BLOOM_SPREAD};
    squall_uniform_vec4s(take->device, program, "bloom", bloom, 1);
    squall_device_bind_texture(take->device, SQUALL_UNIT_SOURCE, source->texture);
    squall_device_cover_viewport(take->device);
}

static void draw_bloom(squall_finish *finish, squall_take *take, const squall_canvas *light)
{
    const GladGLContext *gl = take->gl;
    GLuint program = squall_take_use(take, SQUALL_PROGRAM_BLOOM, 0, NULL);
    if (!program)
        return;
    float knee = squall_mix(BLOOM_KNEE_BY_NIGHT, BLOOM_KNEE_BY_DAY, take->frame->shown_daylight);
    int level = 0;
    const squall_canvas *source = light;
    do {
        int shrink = level ? 2 : 4;
        squall_canvas_enter(&finish->blooms[level], take, GL_RGBA16F, source->width / shrink + 1,
                            source->height / shrink + 1);
        bloom_step(take, program, source, 1, level ? 0 : knee);
        source = &finish->blooms[level++];
    } while (level < SQUALL_MAX_BLOOM_LEVELS && source->height > SMALLEST_BLOOM_PIXELS);

    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    while (--level) {
        squall_canvas *larger = &finish->blooms[level - 1];
        squall_canvas_enter(larger, take, GL_RGBA16F, larger->width, larger->height);
        bloom_step(take, program, &finish->blooms[level], 0.6F, 0);
    }
    gl->Disable(GL_BLEND);
    squall_device_bind_texture(take->device, SQUALL_UNIT_BLOOM, finish->blooms[0].texture);
}

void squall_finish_draw(squall_finish *finish, squall_take *take, const squall_canvas *light,
                        const squall_shot *shot)
{
    const squall_device *device = take->device;
    /* A software renderer filters eight-bit colour much faster, so low quality dithers early. llvmpipe is
     * faster again when the bytes are in a window's order. */
    GLenum format = take->quality->level == SQUALL_QUALITY_LOW ? GL_BGRA : GL_RGB10_A2;
    draw_bloom(finish, take, light);
    squall_canvas_enter(&finish->toned, take, format, light->width, light->height);
    squall_device_bind_texture(device, SQUALL_UNIT_UNFILTERED, light->texture);
    GLuint program = squall_take_use(take, SQUALL_PROGRAM_TONE, 0, NULL);
    if (!program)
        return;
    squall_uniform_float(device, program, "nightfall", take->outdoors ? 1 - take->frame->shown_daylight : 0);
    squall_device_cover_viewport(device);

    const squall_canvas *picture = &finish->toned;
    float scale = (float)light->height / (float)shot->height;
    program = scale < SUPERSAMPLED ? squall_take_use(take, SQUALL_PROGRAM_SMOOTH, 0, NULL) : 0;
    if (program) {
        picture = &finish->smoothed;
        squall_canvas_enter(&finish->smoothed, take, format, light->width, light->height);
        squall_device_bind_texture(device, SQUALL_UNIT_SOURCE, finish->toned.texture);
        squall_device_bind_texture(device, SQUALL_UNIT_UNFILTERED, finish->toned.texture);
        squall_uniform_float(device, program, "sharpening", squall_clamp(1 / scale - 1, 0, 1));
        squall_device_cover_viewport(device);
    }

    take->gl->BindFramebuffer(GL_FRAMEBUFFER, shot->framebuffer);
    take->gl->Viewport(0, 0, shot->width, shot->height);
    squall_device_bind_texture(device, SQUALL_UNIT_SOURCE, picture->texture);
    squall_take_fill(take, SQUALL_PROGRAM_PRESENT, 0);
}

void squall_finish_free(squall_finish *finish, const squall_device *device)
{
    for (int level = 0; level < SQUALL_MAX_BLOOM_LEVELS; level++)
        squall_canvas_free(&finish->blooms[level], device);
    squall_canvas_free(&finish->toned, device);
    squall_canvas_free(&finish->smoothed, device);
}
