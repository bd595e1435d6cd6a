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
    return squall_box_pad(bounds, (squall_vec3){*rounding, instance->tilts ? *rounding : 0, *rounding});
}

/* ---- Building ---- */

static bool is_wall(const squall_triangle *triangle)
{
    squall_vec3 normal = squall_triangle_normal(triangle);
    squall_triangle wound = *triangle;
    return fabsf(normal.y) <= SQUALL_UPRIGHT_FACE * squall_vec3_length(normal) || !wind(&wound);
}

static bool index_triangles(squall_bvh *bvh, const squall_host *host, squall_triangle *triangles,
                            size_t count, bool walls)
{
    size_t wanted = 0, listed = 0;
    for (size_t i = 0; i < count; i++)
        wanted += is_wall(&triangles[i]) == walls;
    squall_bvh_item *items = squall_alloc(host, wanted, sizeof *items);
    for (size_t i = 0; items && i < count; i++)
        if (is_wall(&triangles[i]) == walls && (walls || wind(&triangles[i])))
            items[listed++] = (squall_bvh_item){squall_triangle_bounds(&triangles[i]), (uint32_t)i};
    return squall_bvh_build(bvh, host, items, listed, SQUALL_BVH_LEAF_SIZE);
}

bool squall_roof_mesh_build(squall_roof_mesh *mesh, const squall_host *host, squall_triangle *first,
                            size_t count)
{
    *mesh = (squall_roof_mesh){.triangles = first};
    bool built = index_triangles(&mesh->walls, host, first, count, true) &&
                 index_triangles(&mesh->bvh, host, first, count, false);
    mesh->bounds = squall_box_join(squall_bvh_bounds(&mesh->bvh), squall_bvh_bounds(&mesh->walls));
    return built;
}

void squall_roof_mesh_free(squall_roof_mesh *mesh, const squall_host *host)
{
    squall_bvh_free(&mesh->bvh, host);
    squall_bvh_free(&mesh->walls, host);
}

static bool build_mesh(squall_roofs *roofs, const squall_roof_mesh_desc *desc, squall_roof_mesh *mesh)
{
    if (!desc->heightfield.columns)
        return squall_roof_mesh_build(mesh, roofs->arena.host,
                                      desc->triangle_count ? roofs->triangles + desc->first_triangle : NULL,
                                      desc->triangle_count);
    mesh->heightfield = squall_heightfield_copy(&desc->heightfield, &roofs->arena);
    mesh->bounds = squall_heightfield_bounds(&desc->heightfield);
    return !roofs->arena.failed;
}

squall_roof_instance squall_roof_instance_of(const squall_roof_mesh *mesh, const squall_pose *pose)
{
    if (squall_basis_is_upright(&pose->basis))
        return (squall_roof_instance){mesh, *pose, squall_basis_invert(&pose->basis), pose->basis.y.y, false};
    SQUALL_ASSERT(!mesh->heightfield.columns);
    return (squall_roof_instance){mesh, *pose, SQUALL_IDENTITY_BASIS, 1, true};
}

squall_box squall_roof_instance_bounds(const squall_roof_instance *instance)
{
    return squall_box_in_world(turned_bounds(instance, &(float){0}), instance->pose.position);
}

static bool place_instances(squall_roofs *roofs, const squall_cover_roofs *desc)
{
    squall_bvh_item *items = squall_alloc(roofs->arena.host, desc->instance_count, sizeof *items);
    uint32_t count = 0;
    for (size_t i = 0; items && i < desc->instance_count; i++) {
        const squall_roof_mesh *mesh = &roofs->meshes[desc->instances[i].mesh];
        if (mesh->bounds.min.y > mesh->bounds.max.y)
            continue;
        roofs->instances[count] = squall_roof_instance_of(mesh, &desc->instances[i].pose);
        items[count] = (squall_bvh_item){squall_roof_instance_bounds(&roofs->instances[count]), count};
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
        squall_roof_mesh_free(&roofs->meshes[i], host);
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
    if (squall_roofs_turn(&at->instance->mesh->triangles[triangle], &at->instance->pose.basis,
                          &(squall_triangle){0}))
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
    squall_vec3 margin = squall_box_transform(square, &to_own, (squall_vec3){0}).max;
    squall_bvh_visit_ray(&at->instance->mesh->bvh, &at->own_ray, margin, visit_tilted, at);
    squall_bvh_visit_ray(&at->instance->mesh->walls, &at->own_ray, margin, visit_tilted, at);
}

static void visit_instance(void *user, uint32_t instance)
{
    traversal *at = user;
    at->instance = &at->roofs->instances[instance];
    at->first_piece = at->roofs->mark | (squall_cover_piece)instance << 32;
    if (at->instance->tilts)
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

/* ---- Walls ---- */

typedef struct wall_search {
    const squall_roofs *roofs;
    squall_point centre;
    float half_side;
    const squall_roof_instance *instance;
    double top;
} wall_search;

static void visit_wall(void *user, uint32_t triangle)
{
    wall_search *at = user;
    float top = squall_triangle_bounds(&at->instance->mesh->triangles[triangle]).max.y;
    at->top = fmax(at->top, at->instance->pose.position.y + at->instance->height_scale * top);
}

static void visit_walls_of(void *user, uint32_t index)
{
    wall_search *at = user;
    const squall_roof_instance *instance = at->instance = &at->roofs->instances[index];
    if (instance->tilts) {
        at->top = fmax(at->top, squall_roof_instance_bounds(instance).max.y);
        return;
    }
    squall_vec3 centre = squall_point_from(at->centre, instance->pose.position);
    squall_box own = squall_box_transform(
        squall_box_pad((squall_box){centre, centre}, (squall_vec3){at->half_side, 0, at->half_side}),
        &instance->to_own, (squall_vec3){0});
    own.min.y = -INFINITY;
    own.max.y = INFINITY;
    squall_bvh_visit_box(&instance->mesh->walls, &own, visit_wall, at);
}

double squall_roofs_wall_top(const squall_roofs *roofs, squall_point centre, float half_side)
{
    wall_search at = {roofs, centre, half_side, .top = -INFINITY};
    squall_box box =
        squall_cover_search_box(&(squall_cover_search){centre.x, centre.z, half_side, -INFINITY, NULL});
    squall_bvh_visit_box(&roofs->bvh, &box, visit_walls_of, &at);
    return at.top;
}

/* ---- Rays ---- */

typedef struct cast {
    const squall_roofs *roofs;
    squall_cover_ray *asked;
    squall_ray in_world, own;
    const squall_roof_mesh *mesh;
    squall_cover_piece first_piece;
    bool at_ground, passed_ground; /* Heightfields come last, when walls have shortened the ray. */
} cast;

static void cast_at_triangle(void *user, uint32_t number)
{
    cast *at = user;
    const squall_roof_mesh *mesh = at->mesh;
    squall_triangle triangle = mesh->heightfield.columns
                                   ? squall_heightfield_triangle(&mesh->heightfield, number)
                                   : mesh->triangles[number];
    if (!squall_ray_stop_at(&at->own, &triangle))
        return;
    at->asked->reach = at->in_world.reach = at->own.reach;
    at->asked->met = true;
    at->asked->piece = at->first_piece | number;
}

/* A grid is searched a short stretch of the ray at a time. */
static void cast_at_heightfield(cast *at)
{
    const float STRETCH_METRES = 4;
    for (int i = 0; (float)i * STRETCH_METRES < at->own.reach; i++) {
        float near = (float)i * STRETCH_METRES, far = squall_min(near + STRETCH_METRES, at->own.reach);
        squall_vec3 first = squall_vec3_add(at->own.from, squall_vec3_scale(at->own.direction, near));
        squall_vec3 last = squall_vec3_add(at->own.from, squall_vec3_scale(at->own.direction, far));
        squall_box box = squall_box_with((squall_box){first, first}, last);
        squall_heightfield_visit(&at->mesh->heightfield, &box, cast_at_triangle, at);
    }
}

static void cast_at_instance(void *user, uint32_t index)
{
    cast *at = user;
    const squall_roof_instance *instance = &at->roofs->instances[index];
    squall_basis to_own = instance->tilts ? squall_basis_invert(&instance->pose.basis) : instance->to_own;
    at->mesh = instance->mesh;
    at->first_piece = at->roofs->mark | (squall_cover_piece)index << 32;
    at->own =
        (squall_ray){squall_basis_apply(&to_own, squall_point_from(at->asked->from, instance->pose.position)),
                     squall_basis_apply(&to_own, at->asked->direction), at->asked->reach};
    if (at->mesh->heightfield.columns)
        cast_at_heightfield(at);
    squall_bvh_visit_ray(&at->mesh->walls, &at->own, (squall_vec3){0}, cast_at_triangle, at);
    squall_bvh_visit_ray(&at->mesh->bvh, &at->own, (squall_vec3){0}, cast_at_triangle, at);
}

static void cast_at_mesh(void *user, uint32_t index)
{
    cast *at = user;
    bool is_ground = at->roofs->instances[index].mesh->heightfield.columns;
    at->passed_ground |= is_ground;
    if (is_ground == at->at_ground)
        cast_at_instance(at, index);
}

void squall_roofs_cast_at(const squall_roofs *roofs, uint32_t instance, squall_cover_ray *ray)
{
    cast_at_instance(&(cast){roofs, .asked = ray}, instance);
}

void squall_roofs_cast(const squall_roofs *roofs, squall_cover_ray *ray)
{
    cast at = {roofs, ray,
               .in_world = {squall_point_from(ray->from, (squall_point){0}), ray->direction, ray->reach}};
    squall_bvh_visit_ray(&roofs->bvh, &at.in_world, (squall_vec3){0}, cast_at_mesh, &at);
    at.at_ground = true;
    if (at.passed_ground)
        squall_bvh_visit_ray(&roofs->bvh, &at.in_world, (squall_vec3){0}, cast_at_mesh, &at);
}
