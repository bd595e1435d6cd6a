#include "sim/cover/movers.h"

#include <string.h>

static void free_mover(const squall_host *host, squall_mover *mover)
{
    if (mover)
        squall_roof_mesh_free(&mover->mesh, host);
    squall_free(host, mover);
}

void squall_movers_free(squall_movers *movers)
{
    for (size_t i = 0; i < movers->slot_count; i++)
        free_mover(movers->host, movers->slots[i].mover);
    squall_free(movers->host, movers->slots);
    squall_free(movers->host, movers->roofs.instances);
    squall_bvh_free(&movers->roofs.bvh, movers->host);
}

bool squall_movers_reserve(squall_movers *movers, size_t slot_count)
{
    const squall_host *host = movers->host;
    if (slot_count <= movers->slot_count)
        return true;
    movers->moved = true;
    if (!SQUALL_RESERVE(host, movers->slots, movers->slot_capacity, slot_count) ||
        !SQUALL_RESERVE(host, movers->roofs.instances, movers->instance_capacity, slot_count) ||
        !squall_bvh_build(&movers->roofs.bvh, host, squall_alloc(host, slot_count, sizeof(squall_bvh_item)),
                          slot_count, SQUALL_BVH_LEAF_SIZE))
        return false;
    movers->roofs.mark = SQUALL_MOVER_MARK;
    movers->slot_count = slot_count;
    return true;
}

static squall_status check_triangles(const squall_movers *movers, const squall_vec3 *corners, size_t count,
                                     squall_error *error)
{
    if (!count || !corners)
        return squall_fail(error, SQUALL_BAD_VALUE, "cover needs at least one triangle");
    if (count > SQUALL_MAX_MOVER_TRIANGLES - movers->triangle_count)
        return squall_fail(error, SQUALL_TOO_BIG, "added cover can have at most %d triangles in all",
                           SQUALL_MAX_MOVER_TRIANGLES);
    for (size_t i = 0; i < 3 * count; i++)
        if (!squall_point_in_world(squall_point_add((squall_point){0}, corners[i])))
            return squall_fail(error, SQUALL_BAD_VALUE,
                               "triangle %zu of the cover has a corner outside the world", i / 3);
    return SQUALL_OK;
}

squall_status squall_movers_fill(squall_movers *movers, size_t slot, const squall_vec3 *corners,
                                 size_t triangle_count, squall_error *error)
{
    squall_status status = check_triangles(movers, corners, triangle_count, error);
    if (status)
        return status;
    size_t bytes = triangle_count * sizeof(squall_triangle);
    squall_mover *mover = squall_alloc(movers->host, 1, sizeof *mover + bytes);
    if (!mover ||
        !squall_roof_mesh_build(&mover->mesh, movers->host, memcpy(mover->triangles, corners, bytes),
                                triangle_count) ||
        !squall_movers_reserve(movers, slot + 1)) {
        free_mover(movers->host, mover);
        return squall_fail_memory(error);
    }
    mover->triangle_count = triangle_count;
    movers->triangle_count += triangle_count;
    movers->slots[slot].mover = mover;
    squall_movers_place(movers, slot, (squall_point){0}, (squall_vec3){0});
    return SQUALL_OK;
}

squall_status squall_movers_add(squall_movers *movers, const squall_vec3 *corners, size_t triangle_count,
                                squall_cover_id *id, squall_error *error)
{
    size_t slot = 0;
    while (slot < movers->slot_count &&
           (movers->slots[slot].mover || movers->slots[slot].generation == INT32_MAX))
        slot++;
    if (slot == SQUALL_MAX_MOVERS)
        return squall_fail(error, SQUALL_TOO_BIG, "a world can have at most %d added covers",
                           SQUALL_MAX_MOVERS);
    squall_status status = squall_movers_fill(movers, slot, corners, triangle_count, error);
    if (!status)
        *id = (squall_cover_id){(uint32_t)slot, (uint32_t)++movers->slots[slot].generation};
    return status;
}

const squall_mover *squall_movers_find(const squall_movers *movers, squall_cover_id id)
{
    bool current =
        id.slot < movers->slot_count && (uint32_t)movers->slots[id.slot].generation == id.generation;
    return current ? movers->slots[id.slot].mover : NULL;
}

void squall_movers_place(squall_movers *movers, size_t slot, squall_point position, squall_vec3 rotation)
{
    squall_mover *mover = movers->slots[slot].mover;
    mover->position = position;
    mover->rotation = rotation;
    movers->roofs.instances[slot] =
        squall_roof_instance_of(&mover->mesh, &(squall_pose){position, squall_basis_from_rotation(rotation)});
    mover->bounds = squall_roof_instance_bounds(&movers->roofs.instances[slot]);
    movers->moved = true;
}

void squall_movers_remove(squall_movers *movers, size_t slot)
{
    movers->triangle_count -= movers->slots[slot].mover->triangle_count;
    free_mover(movers->host, movers->slots[slot].mover);
    movers->slots[slot].mover = NULL;
    movers->moved = true;
}

const squall_roofs *squall_movers_roofs(squall_movers *movers)
{
    squall_bvh *bvh = &movers->roofs.bvh;
    if (movers->moved && movers->slot_count) {
        size_t count = 0;
        for (uint32_t i = 0; i < movers->slot_count; i++)
            if (movers->slots[i].mover)
                bvh->items[count++] = (squall_bvh_item){movers->slots[i].mover->bounds, i};
        squall_bvh_restart(bvh, count);
    }
    movers->moved = false;
    return &movers->roofs;
}

/* ---- Hulls ---- */

typedef struct hull_search {
    const squall_roofs *roofs;
    squall_point place;
    double surface;
    bool dry;
} hull_search;

static bool meets(const squall_roofs *roofs, uint32_t hull, squall_point from, squall_vec3 direction)
{
    squall_cover_ray ray = {from, direction, .reach = (float)SQUALL_WORLD_LIMIT};
    squall_roofs_cast_at(roofs, hull, &ray);
    return ray.met;
}

static bool surrounds(const squall_roofs *roofs, uint32_t hull, squall_point place)
{
    enum { SIDES = 8 };
    for (int i = 0; i < SIDES; i++)
        if (!meets(roofs, hull, place, squall_direction(360.0F * (float)i / SIDES, 0)))
            return false;
    return true;
}

static void visit_hull(void *user, uint32_t hull)
{
    hull_search *at = user;
    at->dry =
        at->dry || (meets(at->roofs, hull, at->place, (squall_vec3){0, -1, 0}) &&
                    surrounds(at->roofs, hull, at->place) &&
                    (meets(at->roofs, hull, at->place, (squall_vec3){0, 1, 0}) ||
                     surrounds(at->roofs, hull, (squall_point){at->place.x, at->surface, at->place.z})));
}

bool squall_movers_keep_dry(squall_movers *movers, squall_point place, double surface)
{
    hull_search at = {squall_movers_roofs(movers), place, surface, false};
    squall_vec3 near = squall_point_from(place, (squall_point){0});
    squall_bvh_visit_box(&at.roofs->bvh, &(squall_box){near, near}, visit_hull, &at);
    return at.dry;
}
