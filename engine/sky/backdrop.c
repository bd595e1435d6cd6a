/* The smooth part of the sky is worked out in small panoramas, which the view, the fog and
 * reflections then look up. Scattering is the dear part, and is done again only when a sun has moved. */
#include "sky/passes.h"

#include <string.h>

static const struct {
    int width, height;
} panorama_sizes[] = {
    [SQUALL_QUALITY_LOW] = {128, 40},
    [SQUALL_QUALITY_MEDIUM] = {256, 64},
    [SQUALL_QUALITY_HIGH] = {512, 96},
};

static squall_target_desc table(int width, int height)
{
    return (squall_target_desc){width, height, GL_RGBA16F, false, false};
}

static squall_target_desc panorama(int width, int height)
{
    return (squall_target_desc){width, height, GL_RGBA16F, true, false};
}

static void need_air_tables(squall_dome *dome, const squall_drawing *drawing)
{
    if (dome->maps[SQUALL_MAP_TRANSMITTANCE].texture)
        return;
    squall_dome_paint(dome, drawing, SQUALL_MAP_TRANSMITTANCE, table(128, 32), SQUALL_PROGRAM_TRANSMITTANCE);
    squall_dome_paint(dome, drawing, SQUALL_MAP_SCATTERING, table(64, 8), SQUALL_PROGRAM_SCATTERING);
}

static void need_galaxy(squall_dome *dome, const squall_drawing *drawing)
{
    if (dome->maps[SQUALL_MAP_GALAXY].texture)
        return;
    squall_dome_need_noise(dome, drawing);
    squall_dome_paint(dome, drawing, SQUALL_MAP_GALAXY,
                      (squall_target_desc){2048, 400, GL_RGBA8, true, false}, SQUALL_PROGRAM_GALAXY);
}

static void draw_backdrop(squall_dome *dome, const squall_drawing *drawing, bool as_panorama)
{
    GLuint program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_BACKDROP);
    if (!program)
        return;
    squall_uniform_int(drawing->device, program, "panorama", as_panorama);
    squall_device_cover_viewport(drawing->device);
}

/* A host lends the snippet few texture units, so both of its panoramas share one map. */
static void draw_sky_map(squall_dome *dome, const squall_drawing *drawing, int width, int height)
{
    const GladGLContext *gl = &drawing->device->gl;
    squall_target_aim(&dome->maps[SQUALL_MAP_SKY], drawing->device, panorama(width, 2 * height));
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, dome->maps[SQUALL_MAP_HAZE].framebuffer);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->Viewport(0, height, width, height);
    draw_backdrop(dome, drawing, true);
}

/* Byte for byte: at worst, 0 against -0 costs a refresh. */
static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

void squall_dome_refresh(squall_dome *dome, squall_drawing *drawing)
{
    squall_outlook before = dome->outlook;
    const squall_outlook *outlook = &dome->outlook;
    squall_outlook_read(&dome->outlook, drawing);
    int width = panorama_sizes[outlook->quality].width;
    int height = panorama_sizes[outlook->quality].height;
    bool resized = dome->maps[SQUALL_MAP_HAZE].width != width;
    drawing->snippet.values = outlook->snippet;
    drawing->snippet.values.wetness = drawing->frame->wetness;
    drawing->snippet.values.snow_cover = drawing->frame->snow_cover;
    drawing->snippet.values.panorama_margin = 0.5F / (float)height;

    if (resized || differ(&before.lights, &outlook->lights, sizeof before.lights)) {
        need_air_tables(dome, drawing);
        squall_dome_paint(dome, drawing, SQUALL_MAP_AIR, panorama(width * 3 / 4, height), SQUALL_PROGRAM_AIR);
    }
    if (resized || differ(&before, outlook, sizeof before)) {
        if (outlook->pallor > 0)
            squall_dome_need_noise(dome, drawing);
        if (outlook->starlight > 0)
            need_galaxy(dome, drawing);
        squall_dome_paint(dome, drawing, SQUALL_MAP_HAZE, panorama(width, height), SQUALL_PROGRAM_HAZE);
        squall_clouds_draw_panorama(dome, drawing, width, height);
        draw_sky_map(dome, drawing, width, height);
    }
    drawing->snippet.sky_map = dome->maps[SQUALL_MAP_SKY].texture;
    drawing->snippet.shadow_map = dome->maps[SQUALL_MAP_NOISE].texture;
    if (drawing->view.output == SQUALL_OUTPUT_SRGB)
        drawing->snippet.values.exposure = squall_gl_exposure(drawing->frame);
}

void squall_backdrop_draw(squall_dome *dome, const squall_drawing *drawing)
{
    squall_drawing_aim(drawing);
    drawing->device->gl.Disable(GL_BLEND);
    draw_backdrop(dome, drawing, false);
}
