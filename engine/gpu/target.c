/* A pass names the textures that it draws into. The framebuffer for each such set is made when it is
 * first needed, and lasts as long as they do. */
#include "base/assert.h"
#include "gpu/driver.h"

#include <string.h>

enum { FIRST_COLOR, SECOND_COLOR, DEPTH, ATTACHMENTS };
enum { BAND_ROWS = 256 }; /* So many are read back at a time. */
static const GLenum attachment_points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT};

typedef struct squall_framebuffer {
    GLuint id, textures[ATTACHMENTS];
    int layer;
} framebuffer;

static void bind_framebuffer(squall_gpu_driver *driver, GLint id)
{
    if (id != driver->now.framebuffer)
        driver->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)id);
    driver->now.framebuffer = id;
}

static void attach(squall_gpu *gpu, const squall_gpu_texture *const textures[ATTACHMENTS], int layer)
{
    const GladGLContext *gl = &gpu->driver->gl;
    for (int i = 0; i < ATTACHMENTS; i++) {
        if (textures[i] && textures[i]->desc.kind == SQUALL_TEXTURE_2D)
            gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment_points[i], GL_TEXTURE_2D, textures[i]->id, 0);
        else if (textures[i])
            gl->FramebufferTextureLayer(GL_FRAMEBUFFER, attachment_points[i], textures[i]->id, 0, layer);
    }
    const GLenum colors[] = {textures[FIRST_COLOR] ? GL_COLOR_ATTACHMENT0 : GL_NONE, GL_COLOR_ATTACHMENT1};
    gl->DrawBuffers(textures[SECOND_COLOR] ? 2 : 1, colors);
    gl->ReadBuffer(colors[0]);
}

/* Returns 0 on failure. It may change both of the framebuffers that are bound. */
static GLuint framebuffer_for(squall_gpu *gpu, const squall_gpu_target *target)
{
    squall_gpu_driver *driver = gpu->driver;
    const squall_gpu_texture *const textures[] = {target->colors[0], target->colors[1], target->depth};
    framebuffer wanted = {.layer = target->layer};
    for (int i = 0; i < ATTACHMENTS; i++)
        wanted.textures[i] = textures[i] ? textures[i]->id : 0;
    for (size_t i = 0; i < driver->framebuffer_count; i++)
        if (driver->framebuffers[i].layer == wanted.layer &&
            memcmp(driver->framebuffers[i].textures, wanted.textures, sizeof wanted.textures) == 0)
            return driver->framebuffers[i].id;

    driver->gl.GenFramebuffers(1, &wanted.id);
    driver->gl.BindFramebuffer(GL_FRAMEBUFFER, wanted.id);
    driver->now.framebuffer = -1;
    attach(gpu, textures, target->layer);
    const squall_gpu_texture *any = textures[FIRST_COLOR] ? textures[FIRST_COLOR] : textures[DEPTH];
    SQUALL_ASSERT(any);
    if (driver->gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        SQUALL_GPU_FAIL(gpu, SQUALL_UNAVAILABLE, "OpenGL cannot draw into a target of %dx%d pixels",
                        any->desc.width, any->desc.height);
    else if (!SQUALL_RESERVE(&gpu->host, driver->framebuffers, driver->framebuffer_capacity,
                             driver->framebuffer_count + 1))
        squall_gpu_fail_memory(gpu);
    else
        return (driver->framebuffers[driver->framebuffer_count++] = wanted).id;
    driver->gl.DeleteFramebuffers(1, &wanted.id);
    return 0;
}

void squall_gpu_drop_framebuffers(squall_gpu *gpu, GLuint texture)
{
    squall_gpu_driver *driver = gpu->driver;
    for (size_t i = driver->framebuffer_count; i-- > 0;) {
        framebuffer *held = &driver->framebuffers[i];
        const GLuint *textures = held->textures;
        if (textures[FIRST_COLOR] != texture && textures[SECOND_COLOR] != texture &&
            textures[DEPTH] != texture)
            continue;
        driver->gl.DeleteFramebuffers(1, &held->id);
        *held = driver->framebuffers[--driver->framebuffer_count];
        driver->now.framebuffer = -1;
    }
}

void squall_gpu_set_target(squall_gpu *gpu, const squall_gpu_target *target)
{
    squall_gpu_driver *driver = gpu->driver;
    const squall_gpu_texture *any = target->colors[0] ? target->colors[0] : target->depth;
    GLint former = driver->now.framebuffer;
    bind_framebuffer(driver, any ? (GLint)framebuffer_for(gpu, target) : driver->host_state.draw_framebuffer);

    squall_rectangle viewport = target->viewport;
    if (any && !viewport.width)
        viewport = (squall_rectangle){0, 0, any->desc.width, any->desc.height};
    bool moved = memcmp(&viewport, &driver->now.viewport, sizeof viewport) != 0;
    gpu->counts.state_changes += (size_t)moved + (former != driver->now.framebuffer);
    if (moved)
        driver->gl.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    driver->now.viewport = viewport;

    /* Of a host's colour buffers, only the first is ours to write. */
    bool second = target->colors[1] != NULL;
    if (second != driver->now.writes_second_color && driver->gl.ColorMaski)
        driver->gl.ColorMaski(1, second, second, second, second);
    driver->now.writes_second_color = second;
    bool encodes = target->encodes_srgb && driver->host_state.encodes_srgb;
    if (encodes != driver->now.encodes_srgb && driver->features.srgb_switch)
        (encodes ? driver->gl.Enable : driver->gl.Disable)(GL_FRAMEBUFFER_SRGB);
    driver->now.encodes_srgb = encodes;
}

bool squall_gpu_host_has_depth(squall_gpu *gpu)
{
    GLint hosts = gpu->driver->host_state.draw_framebuffer, type = GL_NONE;
    bind_framebuffer(gpu->driver, hosts);
    gpu->driver->gl.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER,
                                                        hosts ? GL_DEPTH_ATTACHMENT : GL_DEPTH,
                                                        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    return type != GL_NONE;
}

/* For work that has no program. Returns false after a failure. */
static bool aim(squall_gpu *gpu, const squall_gpu_target *target)
{
    gpu->driver->now.pass = NULL;
    gpu->counts.draws++;
    squall_gpu_set_target(gpu, target);
    squall_gpu_set_state(gpu, &(squall_gpu_state){.depth_write = true});
    return !gpu->error.status;
}

void squall_gpu_clear(squall_gpu *gpu, const squall_gpu_target *target, const float rgba[4])
{
    if (!aim(gpu, target))
        return;
    for (int i = 0; rgba && i < (target->colors[1] ? 2 : 1); i++)
        gpu->driver->gl.ClearBufferfv(GL_COLOR, i, rgba);
    if (target->depth)
        gpu->driver->gl.ClearBufferfv(GL_DEPTH, 0, &(const float){1});
}

static squall_gpu_target part_of(const squall_gpu_texture *texture, int layer, squall_rectangle part)
{
    bool depth = texture->desc.format >= SQUALL_FORMAT_DEPTH16;
    return (squall_gpu_target){{depth ? NULL : texture}, depth ? texture : NULL, layer, .viewport = part};
}

static squall_gpu_target corner_of(const squall_gpu_texture *texture, int width, int height)
{
    return part_of(texture, 0, (squall_rectangle){0, 0, width, height});
}

static void blit(squall_gpu *gpu, squall_gpu_target to, squall_gpu_target from)
{
    const GladGLContext *gl = &gpu->driver->gl;
    GLuint read = framebuffer_for(gpu, &from);
    if (!aim(gpu, &to))
        return;
    const squall_rectangle *a = &from.viewport, *b = &to.viewport;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, read);
    gl->BlitFramebuffer(a->x, a->y, a->x + a->width, a->y + a->height, b->x, b->y, b->x + b->width,
                        b->y + b->height, from.depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void squall_gpu_take_part(squall_gpu *gpu, const squall_gpu_texture *texture, int layer,
                          squall_rectangle part, const squall_gpu_texture *spare)
{
    blit(gpu, corner_of(spare, part.width, part.height), part_of(texture, layer, part));
}

void squall_gpu_put_part(squall_gpu *gpu, const squall_gpu_texture *texture, int layer, squall_rectangle part,
                         const squall_gpu_texture *spare)
{
    blit(gpu, part_of(texture, layer, part), corner_of(spare, part.width, part.height));
}

void squall_gpu_copy(squall_gpu *gpu, const squall_gpu_texture *to, const squall_gpu_texture *from)
{
    squall_gpu_take_part(gpu, from, 0, (squall_rectangle){0, 0, from->desc.width, from->desc.height}, to);
}

const squall_gpu_texture *squall_gpu_duplicate(squall_gpu *gpu, squall_gpu_texture *to,
                                               const squall_gpu_texture *from)
{
    squall_gpu_texture_make(gpu, to, from->desc);
    squall_gpu_copy(gpu, to, from);
    return to;
}

static void drop_alpha(char *rgb, const char *rgba, size_t pixels, size_t channel_bytes)
{
    for (size_t i = 0; i < pixels; i++)
        memcpy(rgb + 3 * channel_bytes * i, rgba + 4 * channel_bytes * i, 3 * channel_bytes);
}

void squall_gpu_read(squall_gpu *gpu, const squall_gpu_texture *texture, void *pixels)
{
    const GladGLContext *gl = &gpu->driver->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_for(gpu, &(squall_gpu_target){.colors = {texture}}));
    if (gpu->error.status)
        return;
    gpu->counts.read_backs++;
    /* ES reads nothing but RGBA. */
    bool floats = texture->desc.format == SQUALL_FORMAT_RGBA32F;
    size_t width = (size_t)texture->desc.width, height = (size_t)texture->desc.height;
    size_t channel = floats ? sizeof(float) : 1, band = height < BAND_ROWS ? height : BAND_ROWS;
    squall_gpu_driver *driver = gpu->driver;
    if (!SQUALL_RESERVE(&gpu->host, driver->read_rows, driver->read_capacity, width * band * 4 * channel)) {
        squall_gpu_fail_memory(gpu);
        return;
    }
    char *rgba = driver->read_rows;
    for (size_t y = 0; y < height; y++) {
        if (y % band == 0)
            gl->ReadPixels(0, (GLint)y, (GLsizei)width, (GLsizei)(height - y < band ? height - y : band),
                           GL_RGBA, floats ? GL_FLOAT : GL_UNSIGNED_BYTE, rgba);
        char *to = (char *)pixels + (height - 1 - y) * width * 3 * channel;
        const char *from = rgba + y % band * width * 4 * channel;
        if (floats)
            drop_alpha(to, from, width, sizeof(float));
        else
            drop_alpha(to, from, width, 1);
    }
}

bool squall_gpu_peek(squall_gpu *gpu, const squall_gpu_texture *texture, void *texels)
{
    SQUALL_ASSERT(gpu->capabilities.cheap_reads);
    const GladGLContext *gl = &gpu->driver->gl;
    squall_gpu_target whole = corner_of(texture, texture->desc.width, texture->desc.height);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_for(gpu, &whole));
    if (!gpu->error.status)
        gl->ReadPixels(0, 0, texture->desc.width, texture->desc.height,
                       whole.depth ? GL_DEPTH_COMPONENT : GL_RGBA, whole.depth ? GL_UNSIGNED_INT : GL_FLOAT,
                       texels);
    return !gpu->error.status;
}
