#include "tools/cli/media_check.h"

#include "audio/recording.h"
#include "content/zone.h"
#include "image/cube_lut.h"
#include "image/cube_map.h"
#include "image/heightmap.h"
#include "scene/mesh.h"
#include "tools/script/script.h"
#include "tools/walks/description_walk.h"

#include <string.h>

typedef struct media_check {
    const squall_host *host;
    squall_library *library;
    squall_buffer seen, *whole_sounds; /* Paths, each ended by a zero. */
    const squall_node *at;             /* Where the file in hand is named. */
} media_check;

static bool is_among(const squall_buffer *paths, const char *path)
{
    for (size_t at = 0; at < paths->length; at += strlen(paths->text + at) + 1)
        if (strcmp(paths->text + at, path) == 0)
            return true;
    return false;
}

static bool is_new(media_check *work, const char *path)
{
    if (is_among(&work->seen, path))
        return false;
    squall_buffer_add_bytes(&work->seen, path, strlen(path) + 1);
    return !work->seen.failed;
}

static void add_error(media_check *work, const squall_error *error)
{
    squall_problem_add(&work->library->problems, error->status, work->at, "%.*s",
                       (int)strcspn(error->message, "\n"), error->message);
}

static void check_picture(media_check *work, const squall_texture_source *source)
{
    squall_picture picture;
    squall_error error;
    if (squall_texture_decode(work->host, source, &picture, &error))
        add_error(work, &error);
    squall_free(work->host, picture.pixels);
}

/* A mesh opens without a file that it names, and warns. Here that is an error, and a note is a warning. */
static void add_logged_problem(void *user, squall_log_level level, const char *line)
{
    static const char label[] = ": warning";
    const char *cause = strstr(line, label);
    squall_error error;
    squall_error_set(&error, level == SQUALL_LOG_NOTE ? SQUALL_OK : SQUALL_NOT_FOUND, "%.*s%s",
                     cause ? (int)(cause - line) : 0, line, cause ? cause + strlen(label) : line);
    if (is_new(user, error.message))
        add_error(user, &error);
}

static squall_status check_mesh(media_check *work, const char *path, squall_error *error)
{
    squall_host listening = *work->host; /* Its other callbacks have no use for `user`. */
    listening.user = work;
    listening.log = add_logged_problem;
    squall_arena arena = {.host = &listening};
    squall_model model;
    squall_status status = squall_mesh_load(&arena, path, &model, error);
    for (size_t i = 0; !status && i < model.surface_count; i++) {
        const squall_material *material = model.surfaces[i]->material;
        for (size_t layer = 0; layer < material->layer_count + SQUALL_MAP_COUNT; layer++) {
            const squall_texture_source *source =
                layer < material->layer_count ? &material->layers[layer].texture
                                              : &material->maps[layer - material->layer_count].texture;
            if (source->path && is_new(work, source->path))
                check_picture(work, source);
        }
    }
    squall_arena_free(&arena);
    return status;
}

static squall_status check_sound(media_check *work, const char *path, squall_error *error)
{
    if (is_among(work->whole_sounds, path))
        return SQUALL_OK;
    squall_recording recording = {0};
    squall_status status = squall_recording_load(work->host, path, &recording, error);
    squall_free(work->host, recording.samples);
    if (!status)
        squall_buffer_add_bytes(work->whole_sounds, path, strlen(path) + 1);
    return status;
}

static void check_file(media_check *work, squall_file_kind kind, const char *path)
{
    squall_error error;
    squall_cube_lut lut = {0};
    if (kind == SQUALL_FILE_TEXTURE)
        check_picture(work, &(squall_texture_source){.path = path});
    else if ((kind == SQUALL_FILE_MESH && check_mesh(work, path, &error)) ||
             (kind == SQUALL_FILE_SOUND && check_sound(work, path, &error)) ||
             (kind == SQUALL_FILE_LUT && squall_cube_lut_load(work->host, path, &lut, &error)) ||
             (kind == SQUALL_FILE_SCRIPT && squall_script_check(work->host, path, &error)))
        add_error(work, &error);
    squall_free(work->host, lut.entries);
}

static bool is_authored(const squall_node *node)
{
    return node && node->source->folder;
}

static bool enter_description(void *user, squall_file_kind kind, const squall_header *header)
{
    (void)kind;
    return is_authored(header->node) && (!header->reference || is_new(user, header->reference));
}

static bool begin_asset(media_check *work, const squall_asset *asset)
{
    work->at = asset->node;
    return asset->path && is_authored(asset->node) && is_new(work, asset->path);
}

static void check_asset(void *user, squall_file_kind kind, const squall_asset *asset)
{
    if (begin_asset(user, asset))
        check_file(user, kind, asset->path);
}

/* These may be more than ordinary pictures. */
static void check_spheres_and_heightmaps(media_check *work, const squall_zone *zone)
{
    const squall_asset *spheres[] = {&zone->sky.day, &zone->sky.stars, &zone->sky.clouds,
                                     &zone->sky.storm_clouds};
    squall_error error;
    for (size_t i = 0; i < SQUALL_COUNT(spheres); i++) {
        squall_raster panorama = {0};
        if (begin_asset(work, spheres[i]) &&
            squall_sphere_load(work->host, spheres[i]->path, &panorama, &error))
            add_error(work, &error);
        squall_raster_free(work->host, &panorama);
    }
    for (size_t i = 0; i < zone->terrain.count; i++) {
        const squall_terrain_desc *land = &zone->terrain.items[i];
        squall_grey_picture map = {0};
        if (begin_asset(work, &land->heightmap) &&
            squall_heightmap_load(work->host, land->heightmap.path, land->size.x / land->size.z, &map,
                                  &error))
            add_error(work, &error);
        squall_free(work->host, map.levels);
    }
}

void squall_check_media(const squall_host *host, squall_library *library, squall_file_kind kind,
                        const void *description, squall_buffer *whole_sounds)
{
    media_check work = {.host = host, .library = library, .seen.host = host, .whole_sounds = whole_sounds};
    if (description && kind == SQUALL_FILE_ZONE)
        check_spheres_and_heightmaps(&work, description);
    squall_walk_description(&(squall_description_visitor){enter_description, check_asset, &work}, kind,
                            description);
    squall_buffer_free(&work.seen);
}
