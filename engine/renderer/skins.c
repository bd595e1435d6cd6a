#include "renderer/skins.h"

#include "base/files.h"
#include "renderer/canvas.h"
#include "renderer/mipmaps.h"
#include "renderer/take.h"

#include <string.h>

/* From the extension for anisotropic filtering, which every graphics card has. */
enum { TEXTURE_MAX_ANISOTROPY = 0x84FE, ANISOTROPY = 8 };

/* Once there are this many pixels in all, further pictures are made small. */
enum { MOST_PIXELS = 128 << 20, SMALL_SIDE = 256 };

/* Known by a hash, so that it can outlast the scene that named it. */
typedef struct squall_skin {
    uint64_t key, digest;
    GLuint texture;
    size_t pixels;
    bool doubted;
} skin;

static void warn_once(squall_skins *skins, const char *path, const squall_error *error)
{
    const squall_host *host = &skins->device->host;
    uint64_t key = squall_key_with(0, path, strlen(path));
    for (size_t i = 0; i < skins->failure_count; i++)
        if (skins->failures[i] == key)
            return;
    squall_log(host, SQUALL_LOG_WARNING, "%s; a plain surface stands in", error->message);
    if (squall_reserve(host, &skins->failures, &skins->failure_capacity, skins->failure_count + 1,
                       sizeof *skins->failures))
        skins->failures[skins->failure_count++] = key;
}

static bool decode_whole(squall_skins *skins, const squall_texture_source *source, squall_picture *picture)
{
    squall_error error;
    if (!source->path)
        return false;
    if (squall_texture_decode(&skins->device->host, source, picture, &error)) {
        warn_once(skins, source->path, &error);
        return false;
    }
    return true;
}

uint64_t squall_skins_digest(const squall_skins *skins, const squall_texture_source *source)
{
    if (source->data)
        return squall_key_with(0, source->data, source->size);
    const squall_host *host = &skins->device->host;
    squall_bytes file;
    if (!source->path || squall_file_read(host, source->path, SQUALL_MAX_PICTURE_BYTES, &file, NULL))
        return 0;
    uint64_t digest = squall_key_with(0, file.data, file.size);
    squall_free(host, file.data);
    return digest;
}

static bool too_large(const squall_skins *skins, const squall_picture *picture)
{
    int side = skins->pixels < MOST_PIXELS ? skins->quality->texture_side : SMALL_SIDE;
    return picture->width > side || picture->height > side;
}

bool squall_skins_decode(squall_skins *skins, const squall_texture_source *source, squall_picture *picture)
{
    if (!decode_whole(skins, source, picture))
        return false;
    while (too_large(skins, picture))
        squall_mipmap_halve(picture, false);
    return true;
}

static void upload_level(const GladGLContext *gl, const squall_picture *picture, int level, int layer,
                         int layer_count)
{
    if (layer < 0) {
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, picture->pixels);
        return;
    }
    if (layer == 0)
        gl->TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, picture->width, picture->height, layer_count, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, picture->width, picture->height, 1, GL_RGBA,
                      GL_UNSIGNED_BYTE, picture->pixels);
}

void squall_skins_upload(const squall_skins *skins, squall_picture picture, squall_skin_use use, int layer,
                         int layer_count)
{
    const GladGLContext *gl = &skins->device->gl;
    GLenum kind = layer < 0 ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY;
    bool low = skins->quality->level == SQUALL_QUALITY_LOW;
    squall_texture_set_reading(gl, kind, low ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    if (skins->anisotropic)
        gl->TexParameteri(kind, TEXTURE_MAX_ANISOTROPY, ANISOTROPY);

    bool masked = picture.has_alpha && use != SQUALL_SKIN_NORMALS;
    float coverage = use == SQUALL_SKIN_CUT_OUT ? squall_mipmap_coverage(&picture) : 0;
    for (int level = 0;; squall_mipmap_halve(&picture, masked)) {
        if (too_large(skins, &picture))
            continue;
        if (use == SQUALL_SKIN_CUT_OUT)
            squall_mipmap_keep_coverage(&picture, coverage);
        if (masked)
            squall_mipmap_bleed(&picture);
        upload_level(gl, &picture, level++, layer, layer_count);
        if (picture.width == 1 && picture.height == 1)
            return;
    }
}

static void count_pixels(squall_skins *skins, skin *bound, const char *path)
{
    GLint width = 0, height = 0;
    skins->device->gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    skins->device->gl.GetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &height);
    bool had_room = skins->pixels < MOST_PIXELS;
    bound->pixels = (size_t)width * (size_t)height;
    skins->pixels += bound->pixels;
    if (had_room && skins->pixels >= MOST_PIXELS)
        squall_log(&skins->device->host, SQUALL_LOG_WARNING,
                   "%s takes the scenery's pictures to the limit of %d pixels; any more are made smaller",
                   path, MOST_PIXELS);
}

static void load(squall_skins *skins, skin *item, const squall_texture_source *source, squall_skin_use use)
{
    const GladGLContext *gl = &skins->device->gl;
    uint64_t digest = squall_skins_digest(skins, source);
    item->doubted = false;
    if (item->texture && item->digest == digest)
        return;
    gl->DeleteTextures(1, &item->texture);
    skins->pixels -= item->pixels;
    *item = (skin){.key = item->key, .digest = digest};
    squall_picture picture;
    if (!decode_whole(skins, source, &picture))
        return;
    gl->GenTextures(1, &item->texture);
    squall_device_bind_texture(skins->device, SQUALL_UNIT_FIRST_LAYER, item->texture);
    squall_skins_upload(skins, picture, use, -1, 0);
    count_pixels(skins, item, source->path);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                      source->wrap_u == SQUALL_WRAP_CLAMP ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                      source->wrap_v == SQUALL_WRAP_CLAMP ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    squall_free(&skins->device->host, picture.pixels);
}

GLuint squall_skins_get(squall_skins *skins, const squall_texture_source *source, squall_skin_use use)
{
    if (!source->path)
        return 0;
    const int manner[] = {(int)use, (int)source->alpha, (int)source->wrap_u, (int)source->wrap_v};
    uint64_t key =
        squall_key_with(squall_key_with(0, manner, sizeof manner), source->path, strlen(source->path));
    size_t i = 0;
    while (i < skins->count && skins->items[i].key != key)
        i++;
    if (!squall_reserve(&skins->device->host, &skins->items, &skins->capacity, i + 1, sizeof(skin)))
        return 0;
    if (i == skins->count)
        skins->items[skins->count++] = (skin){.key = key, .doubted = true};
    if (skins->items[i].doubted)
        load(skins, &skins->items[i], source, use);
    return skins->items[i].texture;
}

void squall_skins_doubt(squall_skins *skins)
{
    for (size_t i = 0; i < skins->count; i++)
        skins->items[i].doubted = true;
    skins->failure_count = 0;
}

void squall_skins_unload(squall_skins *skins)
{
    for (size_t i = 0; i < skins->count; i++)
        skins->device->gl.DeleteTextures(1, &skins->items[i].texture);
    skins->count = skins->pixels = 0;
}

void squall_skins_free(squall_skins *skins)
{
    squall_skins_unload(skins);
    squall_free(&skins->device->host, skins->items);
    squall_free(&skins->device->host, skins->failures);
    *skins = (squall_skins){0};
}
