/* Procedural clouds are drawn afresh each frame into a map of the view, smaller than the view at the
 * lower qualities. Nothing is carried over from earlier frames, so they never smear or pop. */
#include "sky/passes.h"

#include "base/maths.h"

enum { NOISE_SIDE = 512, SOLID_NOISE_SIDE = 64, SLICES = 7 };

static const struct effort {
    float pixels;     /* The most that the map of the view may have. */
    float coarseness; /* Of the march. */
} efforts[] = {
    [SQUALL_QUALITY_LOW] = {400 * 225, 0},
    [SQUALL_QUALITY_MEDIUM] = {800 * 450, 2},
    [SQUALL_QUALITY_HIGH] = {1280 * 720, 1},
};

void squall_dome_need_noise(squall_dome *dome, const squall_drawing *drawing)
{
    if (!dome->maps[SQUALL_MAP_NOISE].texture)
        squall_dome_paint(dome, drawing, SQUALL_MAP_NOISE,
                          (squall_target_desc){NOISE_SIDE, NOISE_SIDE, GL_RGBA8, true, true},
                          SQUALL_PROGRAM_NOISE);
}

static void make_solid_noise(squall_dome *dome, const squall_drawing *drawing)
{
    const GladGLContext *gl = &drawing->device->gl;
    const int side = SOLID_NOISE_SIDE;
    squall_target slice = {0};
    squall_target_aim(&slice, drawing->device, (squall_target_desc){side, side, GL_RGBA8, false, false});
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, slice.framebuffer);
    gl->GenTextures(1, &dome->billow_noise);
    GLuint program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_SOLID_NOISE);
    gl->BindTexture(GL_TEXTURE_3D, dome->billow_noise);
    gl->TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, side, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (int z = 0; z < side && program; z++) {
        squall_uniform_float(drawing->device, program, "slice", ((float)z + 0.5F) / (float)side);
        squall_device_cover_viewport(drawing->device);
        gl->CopyTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, z, 0, 0, side, side);
    }
    squall_target_free(&slice, drawing->device);
}

/* The view and the panorama take turns as the cloud map, and each keeps its own texture. */
static void draw(squall_dome *dome, const squall_drawing *drawing, squall_target_desc desc, bool as_panorama)
{
    if (!squall_dome_has_clouds(dome))
        return;
    const squall_device *device = drawing->device;
    const struct effort *effort = &efforts[dome->outlook.quality];
    squall_dome_need_noise(dome, drawing);
    if (effort->coarseness > 0 && dome->outlook.cumulus_alpha > 0 && !dome->billow_noise)
        make_solid_noise(dome, drawing);

    dome->cloud_map = as_panorama ? SQUALL_MAP_PANORAMA_CLOUDS : SQUALL_MAP_VIEW_CLOUDS;
    squall_target_aim(&dome->maps[dome->cloud_map], device, desc);
    device->gl.ClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    GLuint program = squall_dome_use(dome, drawing, SQUALL_PROGRAM_CLOUDS);
    if (!program)
        return;
    squall_uniform_int(device, program, "slices", SLICES);
    squall_uniform_int(device, program, "panorama", as_panorama);
    squall_uniform_float(device, program, "coarseness", as_panorama ? 2 : effort->coarseness);
    device->gl.Enable(GL_CLIP_DISTANCE0);
    squall_device_cover_viewport(device);
    device->gl.Disable(GL_CLIP_DISTANCE0);
}

void squall_clouds_draw_panorama(squall_dome *dome, const squall_drawing *drawing, int width, int height)
{
    draw(dome, drawing, (squall_target_desc){width, height, GL_RGBA16F, true, false}, true);
}

void squall_clouds_draw_view(squall_dome *dome, const squall_drawing *drawing)
{
    float width = (float)drawing->view.width;
    float height = (float)drawing->view.height;
    float scale = fminf(sqrtf(efforts[dome->outlook.quality].pixels / (width * height)), 1);
    squall_target_desc desc = {(int)ceilf(width * scale), (int)ceilf(height * scale), GL_RGBA16F, false,
                               false};
    draw(dome, drawing, desc, false);
}
