/* Bakes the soft shade of corners and eaves into vertex colours, by casting short rays. Only the
 * fronts of faces stop a ray: a wall's vertex that lies inside a beam must not turn the wall black. */
#include "mesh.h"

#include <stdlib.h>

enum { RAYS = 40 };

/* Shade is a little cool, as in a painting. */
static const squall_color DEEPEST = {0.27F, 0.28F, 0.34F};

typedef struct blocker {
    squall_vec3 corner, edge_a, edge_b;
    squall_vec3 centre;
    float radius;
} blocker;

static size_t list_blockers(const forge_part parts[FORGE_STUFFS], blocker *blockers)
{
    size_t count = 0;
    for (int stuff = 0; stuff < FORGE_STUFFS; stuff++) {
        const forge_part *part = &parts[stuff];
        for (size_t i = 0; forge_recipes[stuff].look != FORGE_CUT_OUT && i < part->index_count; i += 3) {
            squall_vec3 corner = part->corners[part->indices[i]].position;
            squall_vec3 a = squall_vec3_subtract(part->corners[part->indices[i + 1]].position, corner);
            squall_vec3 b = squall_vec3_subtract(part->corners[part->indices[i + 2]].position, corner);
            blockers[count++] = (blocker){
                corner, a, b, squall_vec3_add(corner, squall_vec3_scale(squall_vec3_add(a, b), 1 / 3.0F)),
                (squall_vec3_length(a) + squall_vec3_length(b)) * 2 / 3};
        }
    }
    return count;
}

/* After Möller and Trumbore. */
static float distance_to(const blocker *face, squall_vec3 from, squall_vec3 direction)
{
    squall_vec3 p = squall_vec3_cross(direction, face->edge_b);
    float facing = squall_vec3_dot(face->edge_a, p);
    squall_vec3 offset = squall_vec3_subtract(from, face->corner);
    float u = squall_vec3_dot(offset, p);
    if (facing <= 0 || u < 0 || u > facing)
        return INFINITY;
    squall_vec3 q = squall_vec3_cross(offset, face->edge_a);
    float v = squall_vec3_dot(direction, q);
    float distance = squall_vec3_dot(face->edge_b, q) / facing;
    return v < 0 || u + v > facing || distance < 0 ? INFINITY : distance;
}

static float shade_at(const forge_corner *corner, const blocker *blockers, size_t count, float reach)
{
    squall_vec3 from = squall_vec3_add(corner->position, squall_vec3_scale(corner->normal, 0.06F * reach));
    squall_vec3 directions[RAYS];
    float clear[RAYS];
    for (int i = 0; i < RAYS; i++) {
        /* Even points on a ball that rests on the surface are spread as light is. */
        squall_vec3 on_ball =
            squall_direction(137.5F * (float)i, squall_degrees(asinf((2 * (float)i + 1) / RAYS - 1)));
        directions[i] = squall_vec3_normalize(squall_vec3_add(corner->normal, on_ball));
        clear[i] = directions[i].y < 0 ? fminf(reach, fmaxf(from.y, 0) / -directions[i].y) : reach;
    }
    for (const blocker *face = blockers; face < blockers + count; face++) {
        if (squall_vec3_length(squall_vec3_subtract(face->centre, from)) > reach + face->radius)
            continue;
        for (int i = 0; i < RAYS; i++)
            clear[i] = fminf(clear[i], distance_to(face, from, directions[i]));
    }
    float shade = 0;
    for (int i = 0; i < RAYS; i++)
        shade += (1 - clear[i] * clear[i] / (reach * reach)) / RAYS;
    return shade;
}

void forge_mesh_shade(forge_mesh *mesh, int level, float reach)
{
    forge_part *parts = mesh->parts[level][FORGE_ALWAYS];
    blocker *blockers = forge_alloc(FORGE_MOST_INDICES, sizeof *blockers);
    size_t count = list_blockers(parts, blockers);
    for (int stuff = 0; stuff < FORGE_STUFFS; stuff++) {
        for (size_t i = 0; forge_recipes[stuff].look == FORGE_TILING && i < parts[stuff].corner_count; i++) {
            forge_corner *corner = &parts[stuff].corners[i];
            squall_color light =
                squall_color_mix((squall_color){1, 1, 1}, DEEPEST, shade_at(corner, blockers, count, reach));
            corner->color = squall_color_multiply(corner->color, light);
        }
    }
    free(blockers);
}
