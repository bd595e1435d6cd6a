/* A zone names a few dozen pictures at most, so the cache is a list. Failures are kept in it too,
 * which is why each is reported only once. */
#include "sky/textures.h"

#include "base/maths.h"
#include "image/picture.h"

#include <string.h>

enum { STAND_IN_SIDE = 32 };

static const float LOW_SKY_DEGREES = 9;

/* Past this many pixels in all, pictures make way that none of the latest requests was for. */
enum { MOST_PIXELS = 128 << 20, LATEST_REQUESTS = 4096 };

struct squall_texture_entry {
    char *key; /* The path, or the name of a picture that was not found. */
    GLenum wrap;
    size_t pixels;
    uint64_t last_request;
    squall_texture texture; /* Its id is 0 after a failure. */
};

static GLuint upload(const GladGLContext *gl, const squall_picture *picture, GLenum wrap)
{
    GLuint id = 0;
    gl->GenTextures(1, &id);
    gl->BindTexture(GL_TEXTURE_2D, id);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, picture->width, picture->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, picture->pixels);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wrap);
    return id;
}

static GLuint make_stand_in(const GladGLContext *gl, squall_stand_in kind)
{
    uint8_t pixels[STAND_IN_SIDE][STAND_IN_SIDE][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    const float radius = (STAND_IN_SIDE - 1) / 2.0F;
    for (int y = 0; y < STAND_IN_SIDE && kind == SQUALL_STAND_IN_SPOT; y++)
        for (int x = 0; x < STAND_IN_SIDE; x++)
            pixels[y][x][3] =
                (uint8_t)(UINT8_MAX *
                          squall_smoothstep(radius, 0, hypotf((float)x - radius, (float)y - radius)));
    squall_picture picture = {STAND_IN_SIDE, STAND_IN_SIDE, true, &pixels[0][0][0]};
    return upload(gl, &picture, GL_CLAMP_TO_EDGE);
}

static bool row_is_dark(const squall_picture *picture, int row)
{
    const uint8_t *pixel = picture->pixels + 4 * (size_t)row * (size_t)picture->width;
    for (int x = 0; x < picture->width; x++, pixel += 4)
        if (pixel[3] && (pixel[0] || pixel[1] || pixel[2]))
            return false;
    return true;
}

static float lit_height(const squall_picture *picture)
{
    int margin = 0;
    while (margin < picture->height / 2 && row_is_dark(picture, margin) &&
           row_is_dark(picture, picture->height - 1 - margin))
        margin++;
    return 1 - 2 * (float)margin / (float)picture->height;
}

static struct squall_low_sky low_sky(const squall_picture *picture)
{
    size_t row = (size_t)((0.5F - LOW_SKY_DEGREES / 180) * (float)picture->height);
    const uint8_t *pixel = picture->pixels + 4 * row * (size_t)picture->width;
    squall_color sum = {0};
    float alphas = 0;
    for (int x = 0; x < picture->width; x++, pixel += 4) {
        sum = squall_color_add(sum, (squall_color){pixel[0], pixel[1], pixel[2]});
        alphas += (float)pixel[3];
    }
    float share = 1 / (UINT8_MAX * (float)picture->width);
    return (struct squall_low_sky){squall_color_from_srgb(squall_color_scale(sum, share)), alphas * share};
}

static void forget(struct squall_texture_entry *entry, const squall_device *device)
{
    device->gl.DeleteTextures(1, &entry->texture.id);
    squall_free(&device->host, entry->key);
}

static bool make_room(squall_textures *textures, const squall_device *device, size_t pixels)
{
    for (size_t i = 0; i < textures->count; i++)
        pixels += textures->entries[i].pixels;
    for (size_t i = textures->count; i-- > 0 && pixels > MOST_PIXELS;) {
        struct squall_texture_entry *entry = &textures->entries[i];
        if (textures->requests - entry->last_request < LATEST_REQUESTS)
            continue;
        pixels -= entry->pixels;
        forget(entry, device);
        *entry = textures->entries[--textures->count];
    }
    return pixels <= MOST_PIXELS;
}

static squall_status load(squall_textures *textures, const squall_device *device, squall_media media,
                          struct squall_texture_entry *entry, squall_error *error)
{
    if (!media.path)
        return squall_fail(error, SQUALL_NOT_FOUND, "there is no picture called %s", media.name);
    squall_picture picture;
    squall_status status = squall_picture_load(&device->host, media.path, &picture, error);
    if (status != SQUALL_OK)
        return status;
    size_t pixels = (size_t)picture.width * (size_t)picture.height;
    GLint limit = 0;
    device->gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (picture.width > limit || picture.height > limit)
        status = squall_fail(error, SQUALL_TOO_BIG, "%s is over the %d pixels across that OpenGL takes here",
                             media.path, limit);
    else if (!make_room(textures, device, pixels))
        status =
            squall_fail(error, SQUALL_TOO_BIG, "%s takes the pictures in use over the limit of %d pixels",
                        media.path, MOST_PIXELS);
    else
        entry->texture = (squall_texture){upload(&device->gl, &picture, entry->wrap), picture.has_alpha,
                                          false, lit_height(&picture), low_sky(&picture)};
    entry->pixels = status ? 0 : pixels;
    squall_free(&device->host, picture.pixels);
    return status;
}

static squall_texture find_or_load(squall_textures *textures, const squall_device *device, squall_media media,
                                   GLenum wrap)
{
    const char *key = media.path ? media.path : media.name;
    textures->requests++;
    for (size_t i = 0; i < textures->count; i++) {
        struct squall_texture_entry *known = &textures->entries[i];
        if (known->wrap == wrap && strcmp(known->key, key) == 0) {
            known->last_request = textures->requests;
            return known->texture;
        }
    }

    struct squall_texture_entry entry = {.wrap = wrap, .last_request = textures->requests};
    if (squall_reserve(&device->host, &textures->entries, &textures->capacity, textures->count + 1,
                       sizeof entry))
        entry.key = squall_alloc(&device->host, strlen(key) + 1, 1);
    if (!entry.key)
        return entry.texture;
    memcpy(entry.key, key, strlen(key) + 1);
    squall_error error;
    if (load(textures, device, media, &entry, &error) != SQUALL_OK)
        squall_log(&device->host, SQUALL_LOG_WARNING, "%s; drawing a stand-in", error.message);
    textures->entries[textures->count++] = entry;
    return entry.texture;
}

squall_texture squall_textures_get(squall_textures *textures, const squall_device *device, squall_media media,
                                   GLenum wrap, squall_stand_in stand_in)
{
    if (media.name || media.path) {
        squall_texture texture = find_or_load(textures, device, media, wrap);
        if (texture.id)
            return texture;
    }
    if (!textures->stand_ins[stand_in])
        textures->stand_ins[stand_in] = make_stand_in(&device->gl, stand_in);
    return (squall_texture){
        textures->stand_ins[stand_in], stand_in == SQUALL_STAND_IN_SPOT, true, 1, {{1, 1, 1}, 1}};
}

void squall_textures_free(squall_textures *textures, const squall_device *device)
{
    for (size_t i = 0; i < textures->count; i++)
        forget(&textures->entries[i], device);
    device->gl.DeleteTextures(SQUALL_STAND_IN_COUNT, textures->stand_ins);
    squall_free(&device->host, textures->entries);
    *textures = (squall_textures){0};
}
