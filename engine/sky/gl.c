/* The public calls. Each takes over the host's state, runs its passes, and gives the state back. */
#include "base/maths.h"
#include "base/memory.h"
#include "sky/particles.h"
#include "sky/passes.h"

#include <string.h>

static const float NOON_LIGHT = 0.75F; /* On the ground, with exposure 1. */
/* The share of any darkening, in stops, that exposure makes up. By day it is small, so that a storm is dark.
 */
static const float DAY_ADAPTATION = 0.18F;
static const float NIGHT_ADAPTATION = 0.42F;
static const float MOST_EXPOSURE = 3;

struct squall_gl {
    squall_device device;
    squall_textures textures;
    squall_dome dome;
    squall_particle_pass *particles;
};

void squall_gl_desc_init(squall_gl_desc *desc, size_t size)
{
    static const squall_gl_desc usual = {.struct_size = sizeof(squall_gl_desc)};
    squall_desc_fill(desc, size, &usual);
}

void squall_view_init(squall_view *view, size_t size)
{
    static const squall_view usual = {
        .struct_size = sizeof(squall_view),
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .quality = SQUALL_QUALITY_MEDIUM,
    };
    squall_desc_fill(view, size, &usual);
}

squall_gl *squall_gl_create(const squall_gl_desc *desc, squall_error *error)
{
    squall_gl_desc settings = squall_gl_desc_default();
    if (squall_desc_adopt(&settings, desc, error) || squall_host_check(settings.host, error))
        return NULL;
    squall_host host = squall_host_adopt(settings.host);
    squall_gl *gl = squall_alloc(&host, 1, sizeof *gl);
    if (!gl) {
        (void)squall_fail_memory(error);
        return NULL;
    }
    if (squall_device_open(&gl->device, &host, settings.load, error) != SQUALL_OK) {
        squall_free(&host, gl);
        return NULL;
    }
    gl->particles = squall_particle_pass_create(&gl->device);
    if (!gl->particles) {
        (void)squall_fail_memory(error);
        squall_gl_destroy(gl);
        return NULL;
    }
    return gl;
}

void squall_gl_destroy(squall_gl *gl)
{
    if (!gl)
        return;
    squall_particle_pass_destroy(gl->particles, &gl->device);
    squall_dome_free(&gl->dome, &gl->device);
    squall_textures_free(&gl->textures, &gl->device);
    squall_device_close(&gl->device);
    squall_host host = gl->device.host;
    squall_free(&host, gl);
}

void squall_gl_forget_pictures(squall_gl *gl)
{
    squall_textures_free(&gl->textures, &gl->device);
    memset(gl->dome.outlook.pictures, 0, sizeof gl->dome.outlook.pictures);
}

float squall_gl_exposure(const squall_frame *frame)
{
    float light = squall_color_luminance(frame->ambient);
    float direct = squall_color_luminance(frame->default_light);
    for (size_t i = 0; i < frame->sun_count; i++)
        direct += squall_color_luminance(frame->suns[i]->light);
    light += 0.45F * fmaxf(direct, 0);
    float adaptation = squall_mix(NIGHT_ADAPTATION, DAY_ADAPTATION, frame->shown_daylight);
    return squall_clamp(powf(NOON_LIGHT / fmaxf(light, 1e-4F), adaptation), 0.7F, MOST_EXPOSURE);
}

static bool begin(squall_gl *gl, const squall_frame *frame, const squall_view *view, squall_drawing *drawing)
{
    *drawing = (squall_drawing){
        .device = &gl->device, .textures = &gl->textures, .frame = frame, .view = squall_view_default()};
    squall_desc_adopt(&drawing->view, view, NULL);
    if ((unsigned)drawing->view.quality > SQUALL_QUALITY_HIGH || !squall_drawing_set_camera(drawing))
        return false;
    squall_state_take(&gl->device.gl, &drawing->host_state);
    squall_dome_refresh(&gl->dome, drawing);
    return true;
}

static void end(const squall_drawing *drawing)
{
    squall_state_give_back(&drawing->device->gl, &drawing->host_state);
}

void squall_gl_draw_sky(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    squall_drawing drawing;
    if (!begin(gl, frame, view, &drawing))
        return;
    /* Rounding must not push what lies on the far plane beyond it. */
    gl->device.gl.Enable(GL_DEPTH_CLAMP);
    squall_clouds_draw_view(&gl->dome, &drawing);
    squall_backdrop_draw(&gl->dome, &drawing);
    if (!frame->camera.underwater) {
        squall_stars_draw(&gl->dome, &drawing);
        squall_suns_draw(&gl->dome, &drawing);
        squall_shooting_stars_draw(&gl->dome, &drawing);
        squall_aurora_draw(&gl->dome, &drawing);
        squall_skyline_draw(&gl->dome, &drawing);
    }
    end(&drawing);
}

void squall_gl_draw_effects(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    squall_drawing drawing;
    if (!begin(gl, frame, view, &drawing))
        return;
    if (!frame->camera.underwater) {
        squall_heat_haze_draw(&gl->dome, &drawing);
        squall_smog_draw(&gl->dome, &drawing);
        squall_downpour_draw(&gl->dome, &drawing);
        squall_bolt_draw(&gl->dome, &drawing);
        squall_sun_rays_draw(&gl->dome, &drawing);
    }
    squall_drawing_aim(&drawing);
    squall_particle_pass_draw(gl->particles, &drawing);
    if (!frame->camera.underwater)
        squall_flares_draw(&gl->dome, &drawing);
    end(&drawing);
}

const char *squall_gl_snippet(void)
{
    return squall_shader_text(NULL, "common/snippet.glsl");
}

void squall_gl_bind_snippet(squall_gl *gl, const squall_frame *frame, const squall_view *view,
                            unsigned program, int first_unit)
{
    squall_drawing drawing;
    if (!begin(gl, frame, view, &drawing))
        return;
    end(&drawing);
    squall_snippet_bind(&gl->device, &drawing.snippet, program, first_unit);
    gl->device.gl.ActiveTexture((GLenum)drawing.host_state.active_texture);
}
