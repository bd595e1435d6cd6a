#include "sim/cover/roofs.h"

#include "base/assert.h"

#define ROUNDING 2e-6F /* Of a mesh's distance from its origin: more than turning it can misplace it by. */

/* Returns false for a wall. */
static bool wind(squall_triangle *triangle)
{
    squall_vec3 a = triangle->a, b = triangle->b, c = triangle->c;
    double area = ((double)b.x - a.x) * ((double)c.z - a.z) - ((double)b.z - a.z) * ((double)c.x - a.x);
    if (area < 0)
        *triangle = (squall_triangle){a, c, b};
    return area != 0;
}

bool squall_roofs_turn(const squall_triangle *own, const squall_basis *basis, squall_triangle *turned)
{
    *turned = squall_triangle_transform(own, basis, (squall_vec3){0});
    return wind(turned);
}

/* Along the world's axes, from the instance's position. */
static squall_box turned_bounds(const squall_roof_instance *instance, float *rounding)
{
    squall_box bounds = squall_box_transform(instance->mesh->bounds, &instance->pose.basis, (squall_vec3){0});
    *rounding = ROUNDING * (squall_vec3_length(bounds.min) + squall_vec3_length(bounds.max));
    return squall_box_pad(bounds, (squall_vec3){*rounding, instance->mesh->tilts ? *rounding : 0, *rounding});
}

/* ---- Building ---- */

static bool build_mesh(squall_roofs *roofs, const squall_roof_mesh_desc *desc, squall_roof_mesh *mesh)
{
    SQUALL_ASSERT(!desc->heightfield.columns || !desc->tilts);
    mesh->tilts = desc->tilts;
    if (desc->heightfield.columns) {
        mesh->heightfield = squall_heightfield_copy(&desc->heightfield, &roofs->arena);
        mesh->bounds = squall_heightfield_bounds(&desc->heightfield);
        return !roofs->arena.failed;
    }
    squall_bvh_item *items = squall_alloc(roofs->arena.host, desc->triangle_count, sizeof *items);
    size_t count = 0;
    for (size_t i = desc->first_triangle; items && i < desc->first_triangle + desc->triangle_count; i++)
        if (desc->tilts || wind(&roofs->triangles[i]))
            items[count++] = (squall_bvh_item){squall_triangle_bounds(&roofs->triangles[i]), (uint32_t)i};
    bool built = squall_bvh_build(&mesh->bvh, roofs->arena.host, items, count, SQUALL_BVH_LEAF_SIZE);
    mesh->bounds = squall_bvh_bounds(&mesh->bvh);
    return built;
}

static bool place_instances(squall_roofs *roofs, const squall_cover_roofs *desc)
{
    squall_bvh_item *items = squall_alloc(roofs->arena.host, desc->instance_count, sizeof *items);
    uint32_t count = 0;
    for (size_t i = 0; items && i < desc->instance_count; i++) {
        const squall_roof_mesh *mesh = &roofs->meshes[desc->instances[i].mesh];
        const squall_pose *pose = &desc->instances[i].pose;
        SQUALL_ASSERT(mesh->tilts || squall_basis_is_upright(&pose->basis));
        if (mesh->bounds.min.y > mesh->bounds.max.y)
            continue;
        roofs->instances[count] =
            mesh->tilts
                ? (squall_roof_instance){mesh, *pose, SQUALL_IDENTITY_BASIS, 1}
                : (squall_roof_instance){mesh, *pose, squall_basis_invert(&pose->basis), pose->basis.y.y};
        squall_box bounds = turned_bounds(&roofs->instances[count], &(float){0});
        items[count] = (squall_bvh_item){squall_box_in_world(bounds, pose->position), count};
        count++;
    }
    return squall_bvh_build(&roofs->bvh, roofs->arena.host, items, count, SQUALL_BVH_LEAF_SIZE);
}

bool squall_roofs_build(squall_roofs *roofs, const squall_host *host, const squall_cover_roofs *desc)
{
    squall_roofs built = {.arena.host = host, .triangles = desc->triangles};
    built.meshes = squall_arena_alloc(&built.arena, desc->mesh_count, sizeof *built.meshes);
    built.instances = squall_arena_alloc(&built.arena, desc->instance_count, sizeof *built.instances);
    bool whole = !built.arena.failed;
    for (; whole && built.mesh_count < desc->mesh_count; built.mesh_count++)
        whole = build_mesh(&built, &desc->meshes[built.mesh_count], &built.meshes[built.mesh_count]);
    whole = whole && place_instances(&built, desc);
    squall_roofs_free(whole ? roofs : &built);
    if (whole)
        *roofs = built;
    return whole;
}

void squall_roofs_free(squall_roofs *roofs)
{
    const squall_host *host = roofs->arena.host;
    for (size_t i = 0; i < roofs->mesh_count; i++)
        squall_bvh_free(&roofs->meshes[i].bvh, host);
    squall_bvh_free(&roofs->bvh, host);
    squall_free(host, roofs->triangles);
    squall_arena_free(&roofs->arena);
}

/* ---- Searching ---- */

typedef struct traversal {
    const squall_roofs *roofs;
    squall_cover_search *search;
    squall_box box;

    /* Of the instance that is being searched. */
    const squall_roof_instance *instance;
    squall_cover_piece first_piece;
    squall_box own_box; /* If it is upright. */
    squall_ray own_ray; /* If it tilts: the column, from `top` down. */
    double top;
} traversal;

static float own_floor(const traversal *at)
{
    return (float)((at->search->floor - at->instance->pose.position.y) / at->instance->height_scale);
}

static void visit_upright(void *user, uint32_t triangle)
{
    traversal *at = user;
    at->search->visit(at->search, at->first_piece | triangle);
    at->own_box.min.y = own_floor(at);
}

static void search_upright(traversal *at)
{
    const squall_roof_instance *instance = at->instance;
    const squall_basis *to_own = &instance->to_own;
    squall_column centre = squall_roof_column(instance, at->search->x, at->search->z);
    double across = (fabsf(to_own->x.x) + fabsf(to_own->z.x)) * at->search->half_side;
    double along = (fabsf(to_own->x.z) + fabsf(to_own->z.z)) * at->search->half_side;
    at->own_box = (squall_box){{(float)(centre.x - across), own_floor(at), (float)(centre.z - along)},
                               {(float)(centre.x + across), INFINITY, (float)(centre.z + along)}};
    if (instance->mesh->heightfield.columns)
        squall_heightfield_visit(&instance->mesh->heightfield, &at->own_box, visit_upright, at);
    else
        squall_bvh_visit_box(&instance->mesh->bvh, &at->own_box, visit_upright, at);
}

static void visit_tilted(void *user, uint32_t triangle)
{
    traversal *at = user;
    if (squall_roofs_turn(&at->roofs->triangles[triangle], &at->instance->pose.basis, &(squall_triangle){0}))
        at->search->visit(at->search, at->first_piece | triangle);
    at->own_ray.reach = (float)(at->top - at->search->floor);
}

static void search_tilted(traversal *at)
{
    const squall_pose *pose = &at->instance->pose;
    float rounding = 0;
    at->top = pose->position.y + turned_bounds(at->instance, &rounding).max.y;
    squall_basis to_own = squall_basis_invert(&pose->basis);
    squall_vec3 from =
        squall_point_from((squall_point){at->search->x, at->top, at->search->z}, pose->position);
    at->own_ray = (squall_ray){squall_basis_apply(&to_own, from), squall_vec3_scale(to_own.y, -1),
                               (float)(at->top - at->search->floor)};
    float half = (float)at->search->half_side + rounding;
    squall_box square = {{-half, -rounding, -half}, {half, rounding, half}};
    squall_bvh_visit_ray(&at->instance->mesh->bvh, &at->own_ray,
                         squall_box_transform(square, &to_own, (squall_vec3){0}).max, visit_tilted, at);
}

static void visit_instance(void *user, uint32_t instance)
{
    traversal *at = user;
    at->instance = &at->roofs->instances[instance];
    at->first_piece = (squall_cover_piece)instance << 32;
    if (at->instance->mesh->tilts)
        search_tilted(at);
    else
        search_upright(at);
    at->box.min.y = (float)at->search->floor;
}

void squall_roofs_search(const squall_roofs *roofs, squall_cover_search *search)
{
    traversal at = {roofs, search, .box = squall_cover_search_box(search)};
    squall_bvh_visit_box(&roofs->bvh, &at.box, visit_instance, &at);
}
