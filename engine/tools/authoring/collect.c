/* A lone file goes into its kind's subfolder. One that needs others gets a folder of its own there, in which
 * they all lie as they did, so that no file's contents have to change. */
#include "tools/authoring/collect.h"

#include "content/library.h"
#include "image/cube_lut.h"
#include "image/cube_map.h"
#include "image/heightmap.h"
#include "platform/writing.h"
#include "scene/mesh.h"

#include <errno.h>
#include <string.h>

enum { MOST_NAMES_TRIED = 1000, BLOCK_BYTES = 1 << 14 };

static bool is_same_file(const char *a, const char *b)
{
    squall_file_info first = squall_file_stat(a), second = squall_file_stat(b);
    return first.type && memcmp(&first.id, &second.id, sizeof first.id) == 0;
}

static bool has_same_bytes(const char *a, const char *b)
{
    squall_file_info info = squall_file_stat(b);
    if (info.type != SQUALL_IS_FILE || info.size != squall_file_stat(a).size)
        return false;
    FILE *streams[] = {squall_file_open(a, "r"), squall_file_open(b, "r")};
    char blocks[2][BLOCK_BYTES];
    bool same = streams[0] && streams[1];
    for (size_t got = BLOCK_BYTES; same && got == BLOCK_BYTES;) {
        got = fread(blocks[0], 1, BLOCK_BYTES, streams[0]);
        same = fread(blocks[1], 1, BLOCK_BYTES, streams[1]) == got && memcmp(blocks[0], blocks[1], got) == 0;
    }
    for (size_t i = 0; i < SQUALL_COUNT(streams); i++)
        if (streams[i])
            fclose(streams[i]);
    return same;
}

/* What follows `folder` in `path`, or NULL. It may climb out again, as the names in a mesh often do. */
static const char *path_after(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    length -= length && folder[length - 1] == '/';
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

/* A link keeps its own name, and so its neighbours. */
static bool resolve_folder_of(const char *path, char resolved[SQUALL_PATH_BYTES])
{
    char folder[SQUALL_PATH_BYTES], absolute[SQUALL_PATH_BYTES];
    squall_path_folder(folder, path);
    return squall_path_resolve(*folder ? folder : ".", absolute) &&
           squall_path_join(resolved, absolute, squall_path_name(path));
}

/* ---- What a file is, and needs ---- */

static squall_status load_mesh(const squall_host *host, const char *path, squall_error *error)
{
    squall_arena arena = {.host = host};
    squall_status status = squall_mesh_load(&arena, path, &(squall_model){0}, error);
    squall_arena_free(&arena);
    return status;
}

static squall_status load_picture(const squall_host *host, const char *path, squall_error *error)
{
    char faces[SQUALL_CUBE_FACES][SQUALL_PATH_BYTES];
    squall_cube_face_paths(host, path, faces);
    squall_grey_picture grey = {0};
    squall_picture picture = {0};
    bool loaded = !squall_picture_load(host, path, &picture, error) ||
                  !squall_heightmap_load(host, path, 1, &grey, &(squall_error){0});
    squall_free(host, picture.pixels);
    squall_free(host, grey.levels);
    return loaded ? SQUALL_OK : error->status;
}

static squall_status load_lut(const squall_host *host, const char *path, squall_error *error)
{
    squall_cube_lut lut = {0};
    squall_status status = squall_cube_lut_load(host, path, &lut, error);
    squall_free(host, lut.entries);
    return status;
}

static squall_status load_description(squall_recorder *recorder, squall_file_kind kind, const char *path,
                                      squall_error *error)
{
    squall_library library;
    squall_library_init(&library, &recorder->host);
    squall_status status = squall_library_load(&library, kind, "", path)
                               ? SQUALL_OK
                               : squall_problems_report(&library.problems, error);
    squall_library_free(&library);
    for (size_t i = 0; kind != SQUALL_FILE_ZONE && i < recorder->files.count; i++) {
        squall_dependency named = recorder->files.items[i];
        if (named.seen.type == SQUALL_IS_FILE && squall_file_kind_suits(SQUALL_FILE_MESH, named.path))
            load_mesh(&recorder->host, named.path, &(squall_error){0});
    }
    return status;
}

static squall_status record(squall_recorder *recorder, squall_file_kind kind, const char *path,
                            squall_error *error)
{
    recorder->host.file_size(recorder, path);
    return kind <= SQUALL_LAST_DESCRIPTION ? load_description(recorder, kind, path, error)
           : kind == SQUALL_FILE_MESH      ? load_mesh(&recorder->host, path, error)
           : kind == SQUALL_FILE_TEXTURE   ? load_picture(&recorder->host, path, error)
           : kind == SQUALL_FILE_LUT       ? load_lut(&recorder->host, path, error)
                                           : SQUALL_OK;
}

static bool find_kind(squall_collected_file *file)
{
    static const squall_file_kind kinds[] = {SQUALL_FILE_ZONE, SQUALL_FILE_MESH, SQUALL_FILE_TEXTURE,
                                             SQUALL_FILE_SOUND, SQUALL_FILE_LUT};
    size_t place = 0;
    while (place < SQUALL_COUNT(kinds) && !squall_file_kind_suits(kinds[place], file->path))
        place++;
    if (place == SQUALL_COUNT(kinds))
        return false;
    squall_library library;
    squall_library_init(&library, &file->needs.host);
    file->kind =
        kinds[place] == SQUALL_FILE_ZONE ? squall_library_kind_of(&library, file->path) : kinds[place];
    squall_library_free(&library);
    return true;
}

squall_status squall_collect_open(squall_collected_file *file, const squall_host *host, const char *path,
                                  squall_error *error)
{
    *file = (squall_collected_file){0};
    squall_recorder_start(&file->needs, host);
    if (squall_file_stat(path).type != SQUALL_IS_FILE || !resolve_folder_of(path, file->path))
        return squall_fail(error, SQUALL_NOT_FOUND, "%s is not a file", path);
    if (!find_kind(file))
        return squall_fail(error, SQUALL_BAD_FILE, "%s is no mesh, picture, sound, colour table or YAML file",
                           squall_path_name(path));
    return record(&file->needs, file->kind, file->path, error);
}

bool squall_collect_needs(const squall_collected_file *file, const char *path)
{
    bool needed = false;
    for (size_t i = 0; !needed && i < file->needs.files.count; i++)
        needed = file->needs.files.items[i].seen.type && is_same_file(file->needs.files.items[i].path, path);
    return needed && !is_same_file(file->path, path);
}

void squall_collect_close(squall_collected_file *file)
{
    squall_dependencies_free(&file->needs.files);
}

/* ---- Copying ---- */

typedef struct collection {
    squall_collected_file *file;
    squall_host host; /* Records nothing. */
    squall_arena arena;
    char home[SQUALL_PATH_BYTES];   /* The zone's folder. */
    char source[SQUALL_PATH_BYTES]; /* The least folder that holds all of the parts. */
    const char **parts;             /* The file first. */
    size_t part_count;
    struct made_file {
        const char *path;
        struct made_file *next;
    } * made;
} collection;

/* Then its name finds it wherever the zone goes. */
static bool is_on_search_path(const collection *work, const char *path)
{
    char found[SQUALL_PATH_BYTES];
    for (int kind = 0; kind <= SQUALL_FILE_SCRIPT; kind++)
        if (squall_file_kind_suits((squall_file_kind)kind, path) &&
            squall_file_find(&work->host, (squall_file_kind)kind, NULL, squall_path_name(path), found) &&
            is_same_file(found, path))
            return true;
    return false;
}

/* Those that are named by relative paths. What an absolute one names is left to collect_strays(). */
static bool list_parts(collection *work)
{
    const squall_dependencies *needs = &work->file->needs.files;
    char beside[SQUALL_PATH_BYTES], path[SQUALL_PATH_BYTES];
    squall_path_folder(beside, work->file->path);
    memcpy(work->source, beside, sizeof beside);
    work->parts = squall_arena_alloc(&work->arena, needs->count + 1, sizeof *work->parts);
    if (!work->parts)
        return false;
    work->parts[work->part_count++] = work->file->path;
    for (const squall_dependency *need = needs->items; need != needs->items + needs->count; need++) {
        if (need->seen.type != SQUALL_IS_FILE || !path_after(beside, need->path) ||
            !resolve_folder_of(need->path, path) || strcmp(path, work->file->path) == 0 ||
            (is_on_search_path(work, path) && !is_on_search_path(work, work->file->path) &&
             strcmp(path, need->path) != 0))
            continue;
        work->parts[work->part_count++] = squall_arena_text(&work->arena, path, strlen(path));
        while (!path_after(work->source, path) && *squall_path_name(work->source)) {
            char inner[SQUALL_PATH_BYTES];
            squall_path_folder(work->source, memcpy(inner, work->source, sizeof inner));
        }
    }
    return !work->arena.failed;
}

static void make_folders_above(const collection *work, const char *path)
{
    char folder[SQUALL_PATH_BYTES];
    for (const char *slash = path_after(work->home, path); (slash = strchr(slash, '/')); slash++) {
        squall_format(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        squall_folder_make(folder);
    }
}

static squall_status copy_file(collection *work, const char *from, const char *to, squall_error *error)
{
    if (has_same_bytes(from, to))
        return SQUALL_OK;
    struct made_file *made = squall_arena_alloc(&work->arena, 1, sizeof *made);
    const char *kept = squall_arena_text(&work->arena, to, strlen(to));
    if (!made || !kept)
        return squall_fail_memory(error);
    make_folders_above(work, to);
    FILE *in = squall_file_open(from, "r");
    FILE *out = in ? squall_file_open(to, "wx") : NULL;
    bool copied = out != NULL;
    char block[BLOCK_BYTES];
    for (size_t got = BLOCK_BYTES; copied && got == BLOCK_BYTES;) {
        got = fread(block, 1, BLOCK_BYTES, in);
        copied = !ferror(in) && fwrite(block, 1, got, out) == got;
    }
    if (out) {
        *made = (struct made_file){kept, work->made};
        work->made = made;
        work->file->copies++;
        copied &= fclose(out) == 0;
    }
    int cause = errno;
    if (in)
        fclose(in);
    return copied ? SQUALL_OK
                  : squall_fail(error, SQUALL_UNAVAILABLE, "cannot copy %s to %s: %s", squall_path_name(from),
                                to, strerror(cause));
}

static bool place_part(const collection *work, const char *stem, size_t part, char path[SQUALL_PATH_BYTES])
{
    const char *from = work->parts[part];
    const char *inner = work->part_count > 1 ? path_after(work->source, from) : squall_path_extension(from);
    return inner && squall_format(path, SQUALL_PATH_BYTES, "%s/%s/%s%s%s", work->home,
                                  squall_file_kind_folder(work->file->kind), stem,
                                  work->part_count > 1 ? "/" : ".", inner) < SQUALL_PATH_BYTES;
}

static bool is_name_in_use(const collection *work, const char *stem)
{
    char path[SQUALL_PATH_BYTES];
    squall_file_kind kind = work->file->kind;
    bool in_use = squall_file_find(&work->host, kind, work->home, stem, path);
    squall_format(path, sizeof path, "%s/%s.yaml", squall_file_kind_folder(kind), stem);
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++)
        in_use |= squall_same_name(file->path, path);
    return in_use;
}

/* It is free, or holds what an earlier drop of the same files left. */
static bool will_do(const collection *work, const char *stem)
{
    char path[SQUALL_PATH_BYTES];
    size_t same = 0, vacant = 0;
    for (size_t i = 0; i < work->part_count && place_part(work, stem, i, path); i++) {
        same += has_same_bytes(work->parts[i], path);
        vacant += !squall_file_stat(path).type && !squall_path_is_link(path);
    }
    if (same == work->part_count || vacant < work->part_count)
        return same == work->part_count;
    squall_format(path, sizeof path, "%s/%s/%s", work->home, squall_file_kind_folder(work->file->kind), stem);
    return work->part_count > 1 ? !squall_file_stat(path).type : !is_name_in_use(work, stem);
}

/* A mesh looks beside itself for a picture that is not where it says. */
static squall_status collect_strays(collection *work, const char *copy, squall_error *error)
{
    squall_recorder again;
    squall_recorder_start(&again, &work->host);
    record(&again, work->file->kind, copy, &(squall_error){0});
    char beside[SQUALL_PATH_BYTES], to[SQUALL_PATH_BYTES];
    squall_path_folder(beside, copy);
    squall_status status = SQUALL_OK;
    for (size_t i = 0; !status && i < again.files.count; i++) {
        const char *path = again.files.items[i].path;
        if (again.files.items[i].seen.type != SQUALL_IS_FILE || path_after(work->home, path) ||
            is_on_search_path(work, path))
            continue;
        if (work->file->kind == SQUALL_FILE_MESH && squall_path_join(to, beside, squall_path_name(path)) &&
            (!squall_file_stat(to).type || has_same_bytes(path, to)))
            status = copy_file(work, path, to, error);
        else
            squall_format(work->file->stray, sizeof work->file->stray, "%s", path);
    }
    squall_dependencies_free(&again.files);
    return status;
}

static squall_status copy_all(collection *work, char copy[SQUALL_PATH_BYTES], squall_error *error)
{
    char first[SQUALL_PATH_BYTES], stem[SQUALL_PATH_BYTES];
    squall_path_stem(first, sizeof first, work->file->path);
    memcpy(stem, first, sizeof stem);
    for (int number = 2; !will_do(work, stem); number++) {
        if (number > MOST_NAMES_TRIED)
            return squall_fail(error, SQUALL_TOO_BIG, "there is no free name for %s in %s", first,
                               work->home);
        squall_format(stem, sizeof stem, "%s_%d", first, number);
    }
    squall_status status = SQUALL_OK;
    for (size_t i = work->part_count; !status && i-- > 0;) {
        place_part(work, stem, i, copy);
        status = copy_file(work, work->parts[i], copy, error);
    }
    return status ? status : collect_strays(work, copy, error);
}

/* By its stem if that will do. */
static bool name_from_home(const collection *work, const char *path)
{
    char found[SQUALL_PATH_BYTES];
    char *name = work->file->name;
    squall_path_stem(name, SQUALL_PATH_BYTES, path);
    if (squall_file_find(&work->host, work->file->kind, work->home, name, found) &&
        (is_same_file(found, path) ||
         (work->part_count == 1 && !path_after(work->home, path) && has_same_bytes(found, path))))
        return true;
    const char *inner = path_after(work->home, path);
    squall_format(name, SQUALL_PATH_BYTES, "%s", inner ? inner : "");
    return inner != NULL;
}

squall_status squall_collect(squall_collected_file *file, const char *folder, squall_error *error)
{
    collection work = {.file = file, .host = file->needs.host};
    work.host.file_size = squall_host_default().file_size;
    work.arena.host = &work.host;
    char copy[SQUALL_PATH_BYTES] = "";
    squall_status status = SQUALL_OK;
    if (!squall_path_resolve(*folder ? folder : ".", work.home))
        status = squall_fail(error, SQUALL_NOT_FOUND, "%s: %s", folder, strerror(errno));
    else if (!list_parts(&work))
        status = squall_fail_memory(error);
    else if (!name_from_home(&work, file->path) && !(status = copy_all(&work, copy, error)))
        name_from_home(&work, copy);
    for (const struct made_file *made = work.made; status && made; made = made->next)
        squall_file_remove(made->path);
    squall_arena_free(&work.arena);
    return status;
}
