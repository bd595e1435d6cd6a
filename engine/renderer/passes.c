/* The lighting is deferred. A software renderer shades pixels eight at a time, so the small triangles
 * of leaves and grass waste most of whatever shader they run. Here they run one that only stores a
 * colour and a normal, and the dear one runs once for each pixel of the screen. */
#include "renderer/passes.h"

#include <time.h>

static bool enter(squall_canvas *canvas, squall_take *take, GLenum format)
{
    return squall_canvas_enter(canvas, take, format, take->view.width, take->view.height);
}

static void attach(const squall_take *take, GLenum place, const squall_canvas *canvas)
{
    take->gl->FramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, canvas->texture, 0);
}

static void send_block(squall_passes *passes, const GladGLContext *gl)
{
    if (!passes->block_buffer)
        gl->GenBuffers(1, &passes->block_buffer);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, passes->block_buffer);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof passes->block, &passes->block, GL_STREAM_DRAW);
}

/* llvmpipe reads through this in half the time of a texelFetch(). */
static void bind_unfiltered(squall_passes *passes, const GladGLContext *gl)
{
    static const squall_unit units[] = {SQUALL_UNIT_ALBEDO, SQUALL_UNIT_NORMAL, SQUALL_UNIT_UNFILTERED};
    if (!passes->unfiltered) {
        gl->GenSamplers(1, &passes->unfiltered);
        gl->SamplerParameteri(passes->unfiltered, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->SamplerParameteri(passes->unfiltered, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        gl->SamplerParameteri(passes->unfiltered, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(passes->unfiltered, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    for (size_t i = 0; i < SQUALL_COUNT(units); i++)
        gl->BindSampler(units[i], passes->unfiltered);
}

static void draw_cover(squall_passes *passes, squall_take *take)
{
    passes->block = squall_frame_block_of(take);
    send_block(passes, take->gl);
    squall_set_dress(&passes->set, take);
    squall_device_bind_texture(take->device, SQUALL_UNIT_NOISE, passes->set.noise);
    squall_cover_map_update(&passes->cover, take, &passes->set, &passes->block);
}

static void draw_shadows(squall_passes *passes, squall_take *take)
{
    squall_lamps_gather(&passes->lamps, take, passes->set.scene);
    squall_lamp_shadows_update(&passes->lamp_shadows, take, &passes->set, &passes->lamps);
    squall_shadows_update(&passes->shadows, take, &passes->set, &passes->block);
    send_block(passes, take->gl);
}

static void enter_buffers(squall_passes *passes, squall_take *take)
{
    enter(&passes->depth, take, GL_DEPTH_COMPONENT24);
    enter(&passes->normal, take, GL_RGBA8);
    if (enter(&passes->light, take, GL_RGBA16F))
        attach(take, GL_DEPTH_ATTACHMENT, &passes->depth);
    if (enter(&passes->albedo, take, GL_RGBA8)) {
        attach(take, GL_COLOR_ATTACHMENT1, &passes->normal);
        attach(take, GL_DEPTH_ATTACHMENT, &passes->depth);
        take->gl->DrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    }
}

/* For passes over the models that go on top of surfaces which are drawn already. */
static void set_layering(const GladGLContext *gl, bool on)
{
    (on ? gl->Enable : gl->Disable)(GL_BLEND);
    (on ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    (on ? gl->Enable : gl->Disable)(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(-0.25F, -2);
}

static void draw_scenery(squall_passes *passes, squall_take *take)
{
    const GladGLContext *gl = take->gl;
    enter_buffers(passes, take);
    gl->DepthMask(GL_TRUE);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_DEPTH_TEST);
    squall_set_draw(&passes->set, take, &take->camera);
    gl->DepthMask(GL_FALSE);

    set_layering(gl, true);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl->ColorMaski(1, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    squall_models_draw(&passes->set.models, take, SQUALL_PASS_OVERLAY);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    set_layering(gl, false);

    squall_canvas_copy(&passes->depth_copy, &passes->depth, take, GL_DEPTH_COMPONENT24);
    squall_device_bind_texture(take->device, SQUALL_UNIT_ALBEDO, passes->albedo.texture);
    squall_device_bind_texture(take->device, SQUALL_UNIT_NORMAL, passes->normal.texture);
    squall_device_bind_texture(take->device, SQUALL_UNIT_DEPTH, passes->depth_copy.texture);
    take->view.depth_texture = passes->depth_copy.texture;
}

/* While it is on, what is drawn on the far plane shows over scenery alone. */
static void set_sparing_sky(const GladGLContext *gl, bool on)
{
    (on ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    gl->DepthFunc(on ? GL_GREATER : GL_LEQUAL);
}

static void draw_occlusion(squall_passes *passes, squall_take *take)
{
    if (take->quality->level == SQUALL_QUALITY_LOW)
        return;
    enter(&passes->occlusion, take, GL_RG8);
    attach(take, GL_DEPTH_ATTACHMENT, &passes->depth);
    take->gl->ClearBufferfv(GL_COLOR, 0, (const float[]){1, 1, 1, 1});
    set_sparing_sky(take->gl, true);
    squall_take_fill(take, SQUALL_PROGRAM_OCCLUSION, 0);
    set_sparing_sky(take->gl, false);
    squall_device_bind_texture(take->device, SQUALL_UNIT_OCCLUSION, passes->occlusion.texture);
}

/* It goes where there is no scenery, and behind what is dissolving in fog. */
static void draw_sky(squall_passes *passes, squall_take *take)
{
    const GladGLContext *gl = take->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, passes->depth.framebuffer);
    set_sparing_sky(gl, true);
    gl->DepthMask(GL_TRUE);
    squall_take_fill(take, SQUALL_PROGRAM_HORIZON, 0);
    gl->DepthMask(GL_FALSE);
    set_sparing_sky(gl, false);

    enter(&passes->light, take, GL_RGBA16F);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    squall_gl_draw_sky(take->environment, take->frame, &take->view);
    squall_canvas_copy(&passes->depth, &passes->depth_copy, take, GL_DEPTH_COMPONENT24);
    enter(&passes->light, take, GL_RGBA16F);
}

static void draw_lighting(squall_passes *passes, squall_take *take)
{
    take->gl->Enable(GL_BLEND);
    take->gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_sparing_sky(take->gl, true);
    squall_lamps_light_tiles(&passes->lamps, take);
    set_sparing_sky(take->gl, false);

    set_layering(take->gl, true);
    squall_models_draw(&passes->set.models, take, SQUALL_PASS_UNLIT);
    squall_models_draw(&passes->set.models, take, SQUALL_PASS_GLOW);
    set_layering(take->gl, false);
}

static void copy_light(squall_passes *passes, squall_take *take)
{
    squall_canvas_copy(&passes->light_copy, &passes->light, take, GL_RGBA16F);
    squall_device_bind_texture(take->device, SQUALL_UNIT_SOURCE, passes->light_copy.texture);
}

static void add_light(squall_take *take, squall_program_kind program, unsigned features)
{
    take->gl->Enable(GL_BLEND);
    take->gl->BlendFunc(GL_ONE, GL_ONE);
    squall_take_fill(take, program, features);
    take->gl->Disable(GL_BLEND);
}

static void draw_water(squall_passes *passes, squall_take *take)
{
    bool puddles = take->lighting_features & SQUALL_WITH_WET && take->quality->level > SQUALL_QUALITY_LOW;
    bool water = squall_water_in_view(take);
    if (puddles || water)
        copy_light(passes, take);
    if (puddles) {
        set_sparing_sky(take->gl, true);
        add_light(take, SQUALL_PROGRAM_PUDDLES,
                  take->lighting_features & (SQUALL_WITH_WET | SQUALL_WITH_SNOW));
        set_sparing_sky(take->gl, false);
    }
    squall_water_draw(take, &passes->lamps, &passes->water_pictures);
    /* So that mist and dust thin out toward the water's surface, as they do toward the land. */
    if (water) {
        squall_canvas_copy(&passes->depth_copy, &passes->depth, take, GL_DEPTH_COMPONENT24);
        enter(&passes->light, take, GL_RGBA16F);
    }
    if (take->frame->camera.underwater)
        add_light(take, SQUALL_PROGRAM_SHAFTS, 0);
}

static void draw_blends(squall_passes *passes, squall_take *take)
{
    take->gl->Enable(GL_DEPTH_TEST);
    squall_lines_draw(&passes->lines, take, false);
    set_layering(take->gl, true);
    squall_models_draw_blended(&passes->set.models, take, &passes->lamps);
    set_layering(take->gl, false);
    squall_lamps_draw_beams(&passes->lamps, take);
}

static void draw_effects(squall_passes *passes, squall_take *take)
{
    if (take->frame->layers[SQUALL_LAYER_HEAT_HAZE] > 0) {
        copy_light(passes, take);
        take->view.color_texture = passes->light_copy.texture;
    }
    squall_gl_draw_effects(take->environment, take->frame, &take->view);
}

static void draw_finish(squall_passes *passes, squall_take *take)
{
    squall_finish_draw(&passes->finish, take, &passes->light, take->shot);
    squall_lines_draw(&passes->lines, take, true);
}

static const struct {
    const char *name;
    void (*draw)(squall_passes *passes, squall_take *take);
} order[SQUALL_RENDERER_PASSES] = {
    {"cover", draw_cover},         {"shadows", draw_shadows}, {"scenery", draw_scenery},
    {"occlusion", draw_occlusion}, {"sky", draw_sky},         {"lighting", draw_lighting},
    {"water", draw_water},         {"blends", draw_blends},   {"effects", draw_effects},
    {"finish", draw_finish},
};

static void run_measured(squall_passes *passes, squall_take *take, int index)
{
    const GladGLContext *gl = take->gl;
    squall_renderer_costs *costs = take->shot->costs;
    if (!passes->timer)
        gl->GenQueries(1, &passes->timer);
    clock_t start = clock();
    gl->BeginQuery(GL_TIME_ELAPSED, passes->timer);
    order[index].draw(passes, take);
    gl->EndQuery(GL_TIME_ELAPSED);
    gl->Finish();
    GLuint64 nanoseconds = 0;
    gl->GetQueryObjectui64v(passes->timer, GL_QUERY_RESULT, &nanoseconds);
    costs->passes[index].name = order[index].name;
    costs->passes[index].cpu_milliseconds = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
    costs->passes[index].gl_milliseconds = (double)nanoseconds / 1e6;
    costs->triangles = take->triangles;
}

void squall_passes_run(squall_passes *passes, squall_take *take)
{
    static const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_SCISSOR_TEST};
    for (size_t i = 0; i < SQUALL_COUNT(switches); i++)
        take->gl->Disable(switches[i]);
    take->gl->DepthFunc(GL_LEQUAL);
    take->gl->DepthMask(GL_FALSE);
    bind_unfiltered(passes, take->gl);
    for (int i = 0; i < SQUALL_RENDERER_PASSES && !take->error.status; i++) {
        if (take->shot->costs)
            run_measured(passes, take, i);
        else
            order[i].draw(passes, take);
    }
}

void squall_passes_forget_maps(squall_passes *passes, const squall_device *device)
{
    squall_depth_maps_free(&passes->shadows.maps, device);
    squall_depth_maps_free(&passes->lamp_shadows.maps, device);
    squall_cover_map_free(&passes->cover, device);
    squall_textures_free(&passes->water_pictures, device);
    passes->water_pictures = (squall_textures){0};
}

void squall_passes_free(squall_passes *passes, const squall_device *device)
{
    squall_canvas *canvases[] = {&passes->albedo, &passes->normal,     &passes->depth,     &passes->occlusion,
                                 &passes->light,  &passes->depth_copy, &passes->light_copy};
    for (size_t i = 0; i < SQUALL_COUNT(canvases); i++)
        squall_canvas_free(canvases[i], device);
    squall_set_free(&passes->set);
    squall_passes_forget_maps(passes, device);
    squall_finish_free(&passes->finish, device);
    squall_lines_free(&passes->lines, device);
    device->gl.DeleteBuffers(1, &passes->block_buffer);
    device->gl.DeleteSamplers(1, &passes->unfiltered);
    device->gl.DeleteQueries(1, &passes->timer);
}
