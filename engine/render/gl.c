/* The public calls. Each takes over the host's state, runs its passes, and gives the state back. */
#include "base/maths.h"
#include "base/memory.h"
#include "render/drawing.h"

struct squall_gl {
    squall_device device;
    squall_textures textures;
    squall_program sky;
};

squall_gl_desc squall_gl_desc_default(void)
{
    return (squall_gl_desc){.struct_size = sizeof(squall_gl_desc)};
}

squall_view squall_view_default(void)
{
    return (squall_view){
        .struct_size = sizeof(squall_view),
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .quality = SQUALL_QUALITY_MEDIUM,
    };
}

squall_gl *squall_gl_create(const squall_gl_desc *desc, squall_error *error)
{
    squall_gl_desc settings = squall_gl_desc_default();
    squall_desc_adopt(&settings, desc);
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
    return gl;
}

void squall_gl_destroy(squall_gl *gl)
{
    if (!gl)
        return;
    squall_program_free(&gl->device, &gl->sky);
    squall_textures_free(&gl->textures, &gl->device);
    squall_device_close(&gl->device);
    squall_host host = gl->device.host;
    squall_free(&host, gl);
}

float squall_gl_exposure(const squall_frame *frame)
{
    return squall_mix(4, 1, frame->daylight);
}

static bool begin(squall_gl *gl, const squall_frame *frame, const squall_view *view, squall_drawing *drawing)
{
    *drawing = (squall_drawing){
        .device = &gl->device, .textures = &gl->textures, .frame = frame, .view = squall_view_default()};
    squall_desc_adopt(&drawing->view, view);
    if (!squall_drawing_set_camera(drawing))
        return false;
    squall_state_take(&gl->device.gl, &drawing->host_state);
    drawing->snippet.values = (struct squall_snippet_values){
        .fog_color = frame->fog.color,
        .exposure = drawing->view.output == SQUALL_OUTPUT_SRGB ? squall_gl_exposure(frame) : 0,
        .fog_near = frame->fog.near,
        .fog_per_metre = 1 / fmaxf(frame->fog.far - frame->fog.near, 0.01F),
    };
    squall_drawing_aim(drawing);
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
    if (squall_drawing_use(&drawing, &gl->sky,
                           &(squall_program_desc){"the sky", "sky/far.vert", "sky/sky.frag", NULL, NULL}))
        squall_device_cover_viewport(&gl->device);
    end(&drawing);
}

void squall_gl_draw_effects(squall_gl *gl, const squall_frame *frame, const squall_view *view)
{
    squall_drawing drawing;
    if (!begin(gl, frame, view, &drawing))
        return;
    end(&drawing);
}

const char *squall_gl_snippet(void)
{
    return squall_shader_text(NULL, "snippet.glsl");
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
