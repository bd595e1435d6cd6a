#include "sim/particles/meshes.h"

#include "base/geometry.h"
#include "base/text.h"

#include <string.h>

void squall_lent_meshes_free(squall_lent_meshes *meshes)
{
    for (squall_lent_mesh *mesh = meshes->first; mesh; mesh = mesh->next)
        squall_free(mesh->host, (void *)mesh->shown.corners);
    squall_arena_free(&meshes->arena);
}

static squall_status add(squall_lent_meshes *meshes, squall_media media, squall_error *error)
{
    if (meshes->count == SQUALL_MAX_PARTICLE_MESHES)
        return squall_fail(error, SQUALL_TOO_BIG, "a world's emitters can name at most %d meshes",
                           SQUALL_MAX_PARTICLE_MESHES);
    squall_arena *arena = &meshes->arena;
    arena->failed = false;
    squall_lent_mesh *mesh = squall_arena_alloc(arena, 1, sizeof *mesh);
    media.name = squall_arena_format(arena, "%s", media.name);
    media.path = media.path ? squall_arena_format(arena, "%s", media.path) : NULL;
    if (arena->failed)
        return squall_fail_memory(error);
    *mesh = (squall_lent_mesh){meshes->first, arena->host, .shown.media = media};
    meshes->first = mesh;
    meshes->count++;
    return SQUALL_OK;
}

static bool has_path(const squall_lent_mesh *mesh, const char *path)
{
    return path && mesh->shown.media.path && strcmp(mesh->shown.media.path, path) == 0;
}

/* Files of one name in different folders are different meshes, but what a host has lent by name serves all.
 */
static bool stands_for(const squall_lent_mesh *mesh, squall_media media)
{
    const squall_media *own = &mesh->shown.media;
    if (own->path)
        return has_path(mesh, media.path);
    if (media.path && !mesh->shown.triangle_count)
        return false;
    return squall_same_name(own->name, media.name) || (media.path && strcmp(own->name, media.path) == 0);
}

squall_status squall_lent_meshes_find(squall_lent_meshes *meshes, squall_media media, squall_lent_mesh **mesh,
                                      squall_error *error)
{
    *mesh = media.name ? meshes->first : NULL;
    while (*mesh && !stands_for(*mesh, media))
        *mesh = (*mesh)->next;
    if (*mesh || !media.name)
        return SQUALL_OK;
    squall_status status = add(meshes, media, error);
    if (status)
        return status;
    *mesh = meshes->first;
    if (meshes->lender)
        meshes->lender(meshes->lender_user, meshes->world, (*mesh)->shown.media);
    return SQUALL_OK;
}

void squall_lent_meshes_set_lender(squall_lent_meshes *meshes, squall_world *world,
                                   squall_mesh_function lender, void *user)
{
    meshes->world = world;
    meshes->lender = lender;
    meshes->lender_user = user;
    for (const squall_lent_mesh *mesh = meshes->first; lender && mesh; mesh = mesh->next)
        if (!mesh->shown.triangle_count)
            lender(user, world, mesh->shown.media);
}

/* ---- Triangles ---- */

static bool fill(squall_lent_mesh *mesh, const squall_mesh_corner *given, size_t triangle_count)
{
    squall_mesh_corner *corners =
        squall_alloc(mesh->host, triangle_count, 3 * sizeof *corners + sizeof(float));
    if (!corners)
        return false;
    float *areas = (float *)(corners + 3 * triangle_count);
    squall_box box = triangle_count ? (squall_box){given->position, given->position} : (squall_box){0};
    double area = 0;
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        const squall_mesh_corner *first = &given[i - i % 3];
        squall_vec3 face = squall_triangle_normal(
            &(squall_triangle){first[0].position, first[1].position, first[2].position});
        squall_vec3 normal = given[i].normal;
        corners[i] = given[i];
        corners[i].normal = squall_vec3_normalize(squall_vec3_dot(normal, normal) > 0 ? normal : face);
        area += i % 3 ? 0 : squall_vec3_length(face);
        areas[i / 3] = (float)area;
        box = squall_box_with(box, given[i].position);
    }
    squall_free(mesh->host, (void *)mesh->shown.corners);
    mesh->shown = (squall_particle_mesh){mesh->shown.media, corners, triangle_count, box};
    mesh->areas = areas;
    return true;
}

static bool is_sound(const squall_mesh_corner *corner)
{
    return squall_point_in_world(squall_point_add((squall_point){0}, corner->position)) &&
           isfinite(squall_vec3_length(corner->normal) + squall_color_luminance(corner->color));
}

static bool answers_to(const squall_lent_mesh *mesh, const char *name)
{
    return has_path(mesh, name) || squall_same_name(mesh->shown.media.name, name);
}

squall_status squall_lent_meshes_lend(squall_lent_meshes *meshes, const char *name,
                                      const squall_mesh_corner *corners, size_t triangle_count,
                                      squall_error *error)
{
    if (!name || (triangle_count && !corners))
        return squall_fail(error, SQUALL_BAD_VALUE, "a mesh needs a name and its corners");
    if (triangle_count > SQUALL_MAX_MESH_TRIANGLES)
        return squall_fail(error, SQUALL_TOO_BIG,
                           "the mesh \"%.300s\" is over an emitter's limit of %d triangles", name,
                           SQUALL_MAX_MESH_TRIANGLES);
    for (size_t i = 0; i < 3 * triangle_count; i++)
        if (!is_sound(&corners[i]))
            return squall_fail(error, SQUALL_BAD_VALUE, "corner %zu of the mesh \"%.300s\" is out of range",
                               i, name);
    bool known = false;
    for (const squall_lent_mesh *mesh = meshes->first; mesh; mesh = mesh->next)
        known |= answers_to(mesh, name);
    squall_status status = known ? SQUALL_OK : add(meshes, (squall_media){name, NULL}, error);
    for (squall_lent_mesh *mesh = meshes->first; !status && mesh; mesh = mesh->next)
        if (answers_to(mesh, name) && !fill(mesh, corners, triangle_count))
            status = squall_fail_memory(error);
    return status;
}

void squall_lent_mesh_need(squall_lent_mesh *mesh, const char *instead)
{
    if (!mesh || mesh->shown.triangle_count || mesh->warned)
        return;
    mesh->warned = true;
    squall_log(
        mesh->host, SQUALL_LOG_WARNING, "an emitter's mesh \"%.300s\" %s, so %s", mesh->shown.media.name,
        mesh->shown.media.path ? "has not been lent by a scene or the host" : "cannot be found", instead);
}

squall_mesh_corner squall_lent_mesh_draw_spot(const squall_lent_mesh *mesh, squall_random *random)
{
    if (!mesh->shown.triangle_count)
        return (squall_mesh_corner){0};
    size_t low = 0, high = mesh->shown.triangle_count - 1;
    float area = squall_random_unit(random) * mesh->areas[high];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mesh->areas[middle] <= area)
            low = middle + 1;
        else
            high = middle;
    }
    const squall_mesh_corner *c = &mesh->shown.corners[3 * low];
    float out = sqrtf(squall_random_unit(random)), across = squall_random_unit(random);
    return (squall_mesh_corner){
        .position =
            squall_vec3_mix(c[0].position, squall_vec3_mix(c[1].position, c[2].position, across), out),
        .normal = squall_vec3_mix(c[0].normal, squall_vec3_mix(c[1].normal, c[2].normal, across), out)};
}
