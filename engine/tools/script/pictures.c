/* Snapshots, and comparing them with stored pictures. Drivers round differently, so a pixel counts as
 * changed only past a threshold. A few may change even so; but the measure is their share, not the mean
 * difference, in which a missing shower of sparks would be lost. */
#include "tools/script/world.h"

#include "image/picture.h"

#include <string.h>

enum { DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 360, MAX_SIDE = 4096, RGB = 3, RGBA = 4 };
static const double DEFAULT_THRESHOLD = 0.04;  /* Of full brightness, in any one channel. */
static const double DEFAULT_TOLERANCE = 0.001; /* Of all the pixels. */

/* The pixels follow it in the same block. */
static squall_snapshot *push_picture(lua_State *lua, int width, int height)
{
    squall_snapshot *picture =
        squall_lua_room(lua, 1, sizeof *picture + (size_t)width * (size_t)height * RGB);
    *picture = (squall_snapshot){width, height, (unsigned char *)(picture + 1)};
    luaL_setmetatable(lua, "picture");
    return picture;
}

static const squall_snapshot *picture_at(lua_State *lua, int index)
{
    const squall_snapshot *picture = luaL_testudata(lua, index, "picture");
    if (!picture)
        squall_lua_fail(lua, "a picture from world:snapshot is needed here, not a %s",
                        luaL_typename(lua, index));
    return picture;
}

static size_t pixel_count(const squall_snapshot *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

/* Only ever a PNG, so that a typo cannot overwrite a zone or a script. */
static void read_path(lua_State *lua, int index, char path[SQUALL_PATH_BYTES])
{
    const char *name = squall_lua_text(lua, index, "the picture's file");
    if (!squall_same_text(squall_path_extension(name), "png"))
        squall_lua_fail(lua, "a picture's file must end in .png, unlike \"%s\"", name);
    if (!squall_path_join(path, squall_vm_of(lua)->folder, name))
        squall_lua_fail(lua, "the picture's path is too long");
}

static void write_picture(lua_State *lua, const char *path, const squall_snapshot *picture)
{
    const squall_script_services *services = &squall_vm_of(lua)->services;
    squall_error error;
    if (services->write(services->user, path, picture, &error) != SQUALL_OK)
        squall_lua_fail(lua, "%s", error.message);
}

static int snapshot(lua_State *lua)
{
    const squall_lua_world *self = squall_lua_self(lua);
    const squall_script_services *services = &squall_vm_of(lua)->services;
    int options_at = lua_istable(lua, 2) ? 2 : 3;
    char path[SQUALL_PATH_BYTES] = "";
    if (options_at == 3 && !lua_isnoneornil(lua, 2))
        read_path(lua, 2, path);
    double size[2] = {DEFAULT_WIDTH, DEFAULT_HEIGHT};
    squall_lua_options(lua, options_at, {"size", .pair = size});
    if (fmin(size[0], size[1]) < 1 || fmax(size[0], size[1]) > MAX_SIDE)
        squall_lua_fail(lua, "each side of a snapshot must be from 1 to %d pixels", MAX_SIDE);
    if (!services->draw)
        squall_lua_fail(lua, "there are no pictures here");

    const squall_snapshot *picture = push_picture(lua, (int)size[0], (int)size[1]);
    squall_error error;
    if (services->draw(services->user, self->world, self->scene, picture, &error) != SQUALL_OK)
        squall_lua_fail(lua, "%s", error.message);
    if (*path)
        write_picture(lua, path, picture);
    return 1;
}

/* ---- Looking at one ---- */

static int size(lua_State *lua)
{
    const squall_snapshot *picture = picture_at(lua, 1);
    lua_pushinteger(lua, picture->width);
    lua_pushinteger(lua, picture->height);
    return 2;
}

static int color(lua_State *lua)
{
    const squall_snapshot *picture = picture_at(lua, 1);
    double min[2] = {0, 0};
    double max[2] = {picture->width, picture->height};
    squall_lua_options(lua, 2, {"min", .pair = min}, {"max", .pair = max});
    if (max[0] > picture->width || max[1] > picture->height || min[0] + 1 > max[0] || min[1] + 1 > max[1])
        squall_lua_fail(lua, "the box must hold at least one pixel, within {0, 0} and {%d, %d}",
                        picture->width, picture->height);
    double sums[RGB] = {0};
    double full = 0;
    for (int y = (int)min[1]; y < (int)max[1]; y++) {
        for (int x = (int)min[0]; x < (int)max[0]; x++) {
            for (int channel = 0; channel < RGB; channel++)
                sums[channel] += picture->pixels[(y * picture->width + x) * RGB + channel];
            full += UINT8_MAX;
        }
    }
    squall_lua_push_point(lua, (squall_point){sums[0] / full, sums[1] / full, sums[2] / full});
    return 1;
}

/* ---- Comparing two ---- */

/* Returns the share of pixels that changed, and pushes a picture of them: red, on a faint grey copy. */
static double compare(lua_State *lua, const squall_snapshot *a, const squall_snapshot *b, double threshold)
{
    unsigned char *diff = push_picture(lua, a->width, a->height)->pixels;
    size_t changed = 0;
    for (size_t i = 0; i < pixel_count(a) * RGB; i += RGB) {
        double most = 0;
        for (size_t channel = i; channel < i + RGB; channel++)
            most = fmax(most, fabs((double)a->pixels[channel] - b->pixels[channel]) / UINT8_MAX);
        memset(diff + i, a->pixels[i + 1] / 3, RGB);
        if (most > threshold) {
            diff[i] = UINT8_MAX;
            changed++;
        }
    }
    return (double)changed / (double)pixel_count(a);
}

static int difference(lua_State *lua)
{
    const squall_snapshot *picture = picture_at(lua, 1);
    const squall_snapshot *other = picture_at(lua, 2);
    double threshold = DEFAULT_THRESHOLD;
    squall_lua_options(lua, 3, {"threshold", .amount = &threshold});
    if (picture->width != other->width || picture->height != other->height)
        squall_lua_fail(lua, "pictures of different sizes cannot be compared");
    lua_pushnumber(lua, compare(lua, picture, other, threshold));
    return 1;
}

/* Pushes the stored picture, or returns NULL with the reason that it will not do for `like`. */
static const squall_snapshot *push_stored(lua_State *lua, const char *path, const squall_snapshot *like,
                                          squall_error *reason)
{
    const squall_vm *vm = squall_vm_of(lua);
    /* The program's host keeps what it reads from being replaced, and an update is asked to replace this. */
    const squall_host plain = squall_host_default();
    const squall_host *host = vm->update_pictures ? &plain : vm->services.host;
    squall_snapshot *stored = push_picture(lua, like->width, like->height);
    squall_picture file;
    if (squall_picture_load(host, path, &file, reason) != SQUALL_OK)
        return NULL;
    bool fits = file.width == like->width && file.height == like->height;
    for (size_t i = 0; fits && i < pixel_count(stored); i++)
        memcpy(stored->pixels + i * RGB, file.pixels + i * RGBA, RGB);
    squall_free(host, file.pixels);
    squall_error_set(reason, SQUALL_BAD_FILE, "one of %dx%d, where that is %dx%d", like->width, like->height,
                     file.width, file.height);
    return fits ? stored : NULL;
}

static const char *write_beside(lua_State *lua, const char *path, const char *suffix,
                                const squall_snapshot *picture)
{
    lua_pushlstring(lua, path, strlen(path) - strlen("png"));
    const char *beside = lua_pushfstring(lua, "%s%s.png", lua_tostring(lua, -1), suffix);
    write_picture(lua, beside, picture);
    return beside;
}

/* Takes a picture, a file and options. Returns nothing when they match; else the reason, and the files
 * of the expected, the actual and, if there is one, the difference. */
static int match(lua_State *lua)
{
    const squall_vm *vm = squall_vm_of(lua);
    const squall_snapshot *picture = picture_at(lua, 1);
    char path[SQUALL_PATH_BYTES];
    read_path(lua, 2, path);
    double tolerance = DEFAULT_TOLERANCE;
    double threshold = DEFAULT_THRESHOLD;
    squall_lua_options(lua, 3, {"tolerance", .amount = &tolerance}, {"threshold", .amount = &threshold});

    squall_error reason;
    const squall_snapshot *stored = push_stored(lua, path, picture, &reason);
    double changed = stored ? compare(lua, stored, picture, threshold) : 1;
    if (stored && changed <= tolerance)
        return 0;
    if (vm->update_pictures) {
        write_picture(lua, path, picture);
        squall_log(vm->services.host, SQUALL_LOG_NOTE, "stored %s", path);
        return 0;
    }
    const char *marked = stored ? write_beside(lua, path, "diff", picture_at(lua, -1)) : NULL;
    if (stored)
        squall_error_set(&reason, SQUALL_BAD_FILE,
                         "%.3g%% of pixels changed, over the %g%% allowed, marked in %s", changed * 100,
                         tolerance * 100, marked);
    const char *actual = write_beside(lua, path, "actual", picture);
    lua_pushstring(lua, reason.message);
    lua_pushstring(lua, path);
    lua_pushstring(lua, actual);
    lua_pushstring(lua, marked);
    return 4;
}

const luaL_Reg squall_lua_picture_methods[] = {{"snapshot", snapshot}, {0}};

void squall_lua_add_pictures(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"size", size}, {"color", color}, {"difference", difference}, {0}};
    squall_lua_define(lua, "picture", methods);
    lua_pop(lua, 1);
    lua_pushcfunction(lua, match);
}
