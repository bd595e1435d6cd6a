/* Every answer here is exact: BVHs and patches only narrow down which pieces to ask. Triangles that
 * share an edge compute the same number for it with opposite signs, so no drop slips between them. */
#include "sim/cover/cover.h"

#include <stdatomic.h>
#include <string.h>

/* A piece that has this bit is a rectangle, whose index is its lower half. */
#define RECTANGLE_BIT ((squall_cover_piece)1 << 63)

#define NOWHERE ((squall_cover_extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define EVERYWHERE ((squall_cover_extent){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

enum { REMEMBERED_CHANGES = 1024 };

struct squall_cover {
    const squall_host *host;
    uint64_t version;
    atomic_bool locked;
    squall_cover_extent changes[REMEMBERED_CHANGES]; /* What ended each recent version. */
    squall_cover_rectangle *rectangles;
    squall_bvh rectangle_bvh;
    squall_roofs roofs;
    squall_movers *movers; /* Searching brings them up to date. It points at the next. */
    squall_movers own_movers;
};

squall_cover *squall_cover_create(const squall_host *host)
{
    squall_cover *cover = squall_alloc(host, 1, sizeof *cover);
    if (cover)
        *cover =
            (squall_cover){.host = host, .version = 1, .movers = &cover->own_movers, .own_movers.host = host};
    return cover;
}

void squall_cover_destroy(squall_cover *cover)
{
    if (!cover)
        return;
    squall_free(cover->host, cover->rectangles);
    squall_bvh_free(&cover->rectangle_bvh, cover->host);
    squall_roofs_free(&cover->roofs);
    squall_movers_free(cover->movers);
    squall_free(cover->host, cover);
}

void squall_cover_lock(squall_cover *cover)
{
    while (atomic_exchange(&cover->locked, true)) {
    }
}

void squall_cover_unlock(squall_cover *cover)
{
    atomic_store(&cover->locked, false);
}

uint64_t squall_cover_version(const squall_cover *cover)
{
    return cover->version;
}

double squall_cover_summit(const squall_cover *cover)
{
    return fmaxf(nextafterf(squall_bvh_bounds(&cover->rectangle_bvh).max.y, INFINITY),
                 fmaxf(squall_bvh_bounds(&cover->roofs.bvh).max.y,
                       squall_bvh_bounds(&squall_movers_roofs(cover->movers)->bvh).max.y));
}

static squall_cover_extent join(squall_cover_extent a, squall_cover_extent b)
{
    return (squall_cover_extent){{fmin(a.min[0], b.min[0]), fmin(a.min[1], b.min[1])},
                                 {fmax(a.max[0], b.max[0]), fmax(a.max[1], b.max[1])}};
}

bool squall_cover_next_change(const squall_cover *cover, uint64_t *version, squall_cover_extent *changed)
{
    if (*version == cover->version)
        return false;
    bool forgotten = cover->version - *version > REMEMBERED_CHANGES;
    *changed = forgotten ? EVERYWHERE : cover->changes[*version % REMEMBERED_CHANGES];
    *version = forgotten ? cover->version : *version + 1;
    return true;
}

/* ---- Pieces ---- */

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Each corner's share in a column, times twice the triangle's area as seen from above. */
typedef struct weights {
    double of[3];
} weights;

static weights weigh(const squall_triangle *triangle, squall_column column)
{
    double x0 = triangle->a.x - column.x, x1 = triangle->b.x - column.x, x2 = triangle->c.x - column.x;
    double z0 = triangle->a.z - column.z, z1 = triangle->b.z - column.z, z2 = triangle->c.z - column.z;
    return (weights){{x1 * z2 - z1 * x2, x2 * z0 - z2 * x0, x0 * z1 - z0 * x1}};
}

/* Counted from one corner, so that a level triangle gives just its corners' height. */
static double plane_height(const squall_triangle *triangle, weights at)
{
    double first = triangle->a.y;
    double rise = at.of[1] * (triangle->b.y - first) + at.of[2] * (triangle->c.y - first);
    return first + rise / (at.of[0] + at.of[1] + at.of[2]);
}

static double world_height(const squall_roof_instance *instance, double own_height)
{
    return instance->pose.position.y + instance->height_scale * own_height;
}

static const squall_cover_rectangle *rectangle_of(const squall_cover *cover, squall_cover_piece piece)
{
    return piece & RECTANGLE_BIT ? &cover->rectangles[(uint32_t)piece] : NULL;
}

static float half_fall(const squall_cover_rectangle *rectangle)
{
    return rectangle->shape ? rectangle->shape->half_fall : 0;
}

static const squall_roofs *roofs_of(const squall_cover *cover, squall_cover_piece piece)
{
    return piece & SQUALL_MOVER_MARK ? &cover->movers->roofs : &cover->roofs;
}

static inline double piece_height(const squall_cover *cover, squall_cover_piece piece, double x, double z)
{
    if (piece & RECTANGLE_BIT) {
        const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
        return squall_surface_level(rectangle->centre, rectangle->size, rectangle->shape, x, z);
    }
    squall_triangle room;
    const squall_triangle *triangle = squall_roofs_triangle(roofs_of(cover, piece), piece, &room);
    const squall_roof_instance *instance = squall_roofs_instance(roofs_of(cover, piece), piece);
    weights at = weigh(triangle, squall_roof_column(instance, x, z));
    if (at.of[0] < 0 || at.of[1] < 0 || at.of[2] < 0)
        return -INFINITY;
    return world_height(instance, plane_height(triangle, at));
}

double squall_cover_piece_height(const squall_cover *cover, squall_cover_piece piece, double x, double z)
{
    return piece_height(cover, piece, x, z);
}

squall_box squall_cover_piece_bounds(const squall_cover *cover, squall_cover_piece piece, squall_point origin)
{
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    if (rectangle) {
        squall_vec3 centre = squall_point_from(rectangle->centre, origin);
        return squall_box_pad(
            (squall_box){centre, centre},
            (squall_vec3){rectangle->size[0] / 2, half_fall(rectangle), rectangle->size[1] / 2});
    }
    squall_triangle room;
    const squall_roof_instance *instance = squall_roofs_instance(roofs_of(cover, piece), piece);
    squall_triangle placed =
        squall_triangle_transform(squall_roofs_triangle(roofs_of(cover, piece), piece, &room),
                                  instance->tilts ? &SQUALL_IDENTITY_BASIS : &instance->pose.basis,
                                  squall_point_from(instance->pose.position, origin));
    return squall_triangle_bounds(&placed);
}

bool squall_cover_is_roof(squall_cover_piece piece)
{
    return !(piece & (RECTANGLE_BIT | SQUALL_MOVER_MARK));
}

bool squall_cover_is_water(const squall_cover *cover, squall_cover_piece piece)
{
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    return rectangle && rectangle->water;
}

squall_vec3 squall_cover_normal(const squall_cover *cover, squall_cover_piece piece)
{
    if (rectangle_of(cover, piece))
        return (squall_vec3){0, 1, 0};
    squall_triangle room;
    squall_vec3 down = squall_triangle_normal(squall_roofs_triangle(roofs_of(cover, piece), piece, &room));
    const squall_basis *to_own = &squall_roofs_instance(roofs_of(cover, piece), piece)->to_own;
    return squall_vec3_normalize(squall_basis_apply_transposed(to_own, squall_vec3_scale(down, -1)));
}

/* ---- Setting ---- */

static void note_change(squall_cover *cover, squall_cover_extent changed)
{
    cover->changes[cover->version++ % REMEMBERED_CHANGES] = changed;
}

static squall_cover_extent rectangle_extent(const squall_cover_rectangle *rectangle)
{
    squall_point centre = rectangle->centre;
    double x = rectangle->size[0] / 2, z = rectangle->size[1] / 2;
    return (squall_cover_extent){{centre.x - x, centre.z - z}, {centre.x + x, centre.z + z}};
}

static squall_box rectangle_bounds(const squall_cover_rectangle *rectangle)
{
    squall_cover_extent extent = rectangle_extent(rectangle);
    float y = (float)rectangle->centre.y;
    return (squall_box){{(float)extent.min[0], y - half_fall(rectangle), (float)extent.min[1]},
                        {(float)extent.max[0], y + half_fall(rectangle), (float)extent.max[1]}};
}

static bool same_place(const squall_cover_rectangle *a, const squall_cover_rectangle *b)
{
    return a->centre.x == b->centre.x && a->centre.y == b->centre.y && a->centre.z == b->centre.z &&
           a->size[0] == b->size[0] && a->size[1] == b->size[1];
}

/* So that an umbrella which moves in every frame disturbs only what is near it. */
static squall_cover_extent difference(const squall_cover *cover, const squall_cover_rectangle *rectangles,
                                      size_t count)
{
    size_t had = cover->rectangle_bvh.item_count;
    squall_cover_extent changed = NOWHERE;
    for (size_t i = 0; i < count || i < had; i++) {
        if (i < count && i < had && same_place(&rectangles[i], &cover->rectangles[i]))
            continue;
        changed = join(changed, i < had ? rectangle_extent(&cover->rectangles[i]) : NOWHERE);
        changed = join(changed, i < count ? rectangle_extent(&rectangles[i]) : NOWHERE);
    }
    return changed;
}

squall_status squall_cover_set_rectangles(squall_cover *cover, const squall_cover_rectangle *rectangles,
                                          size_t count, squall_error *error)
{
    squall_cover_rectangle *copies = squall_alloc(cover->host, count, sizeof *copies);
    squall_bvh_item *items = copies ? squall_alloc(cover->host, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        copies[i] = rectangles[i];
        items[i] = (squall_bvh_item){rectangle_bounds(&rectangles[i]), (uint32_t)i};
    }
    squall_cover_extent changed = difference(cover, rectangles, count);
    if (!squall_bvh_build(&cover->rectangle_bvh, cover->host, items, count, SQUALL_BVH_LEAF_SIZE)) {
        squall_free(cover->host, copies);
        return squall_fail_memory(error);
    }
    squall_free(cover->host, cover->rectangles);
    cover->rectangles = copies;
    note_change(cover, changed);
    return SQUALL_OK;
}

squall_status squall_cover_take_roofs(squall_cover *cover, const squall_cover_roofs *roofs,
                                      squall_error *error)
{
    if (!squall_roofs_build(&cover->roofs, cover->host, roofs))
        return squall_fail_memory(error);
    note_change(cover, EVERYWHERE);
    return SQUALL_OK;
}

squall_status squall_cover_set_roofs(squall_cover *cover, squall_point origin, const squall_vec3 *corners,
                                     size_t triangle_count, squall_error *error)
{
    if (triangle_count > SQUALL_MAX_ROOF_MESH_TRIANGLES)
        return squall_fail(error, SQUALL_TOO_BIG, "%zu roof triangles are too many", triangle_count);
    for (size_t i = 0; i < triangle_count * 3; i++)
        if (!isfinite(corners[i].x + corners[i].y + corners[i].z))
            return squall_fail(error, SQUALL_BAD_VALUE, "roof triangle %zu has a corner that is not finite",
                               i / 3);
    squall_cover_roofs roofs = {squall_alloc(cover->host, triangle_count, sizeof(squall_triangle)),
                                &(squall_roof_mesh_desc){.triangle_count = triangle_count},
                                &(squall_roof_instance_desc){.pose = {origin, SQUALL_IDENTITY_BASIS}},
                                triangle_count,
                                1,
                                1};
    if (!roofs.triangles)
        return squall_fail_memory(error);
    if (triangle_count)
        memcpy(roofs.triangles, corners, triangle_count * sizeof *roofs.triangles);
    return squall_cover_take_roofs(cover, &roofs, error);
}

/* ---- Movers ---- */

static void note_change_in(squall_cover *cover, squall_box box)
{
    note_change(cover, (squall_cover_extent){{box.min.x, box.min.z}, {box.max.x, box.max.z}});
}

squall_status squall_cover_add_mover(squall_cover *cover, const squall_vec3 *corners, size_t triangle_count,
                                     squall_cover_id *id, squall_error *error)
{
    squall_status status = squall_movers_add(cover->movers, corners, triangle_count, id, error);
    if (!status)
        note_change_in(cover, squall_movers_find(cover->movers, *id)->bounds);
    return status;
}

bool squall_cover_place_mover(squall_cover *cover, squall_cover_id id, squall_point position,
                              const squall_vec3 *rotation)
{
    const squall_mover *mover = squall_movers_find(cover->movers, id);
    if (!mover)
        return false;
    squall_box left = mover->bounds;
    squall_movers_place(cover->movers, id.slot, position, rotation ? *rotation : mover->rotation);
    bool near = squall_boxes_overlap(&left, &mover->bounds);
    note_change_in(cover, near ? squall_box_join(left, mover->bounds) : left);
    if (!near)
        note_change_in(cover, mover->bounds);
    return true;
}

bool squall_cover_remove_mover(squall_cover *cover, squall_cover_id id)
{
    const squall_mover *mover = squall_movers_find(cover->movers, id);
    if (!mover)
        return false;
    note_change_in(cover, mover->bounds);
    squall_movers_remove(cover->movers, id.slot);
    return true;
}

void squall_cover_take_movers(squall_cover *cover, const squall_movers *movers)
{
    if (cover->movers->triangle_count || movers->triangle_count)
        note_change(cover, EVERYWHERE);
    squall_movers_free(cover->movers);
    *cover->movers = *movers;
}

squall_movers *squall_cover_movers(const squall_cover *cover)
{
    return cover->movers;
}

/* ---- Searching ---- */

typedef struct rectangle_search {
    squall_cover_search *search;
    squall_box box;
} rectangle_search;

static void visit_rectangle(void *user, uint32_t index)
{
    rectangle_search *at = user;
    at->search->visit(at->search, RECTANGLE_BIT | index);
    at->box.min.y = (float)at->search->floor;
}

void squall_cover_visit(const squall_cover *cover, squall_cover_search *search)
{
    rectangle_search at = {search, squall_cover_search_box(search)};
    squall_bvh_visit_box(&cover->rectangle_bvh, &at.box, visit_rectangle, &at);
    squall_roofs_search(&cover->roofs, search);
    if (cover->movers->triangle_count)
        squall_roofs_search(squall_movers_roofs(cover->movers), search);
}

typedef struct column_search {
    squall_cover_search search;
    const squall_cover *cover;
    double ceiling;
    bool any_roof; /* Water does not count, and the first that is found will do. */
    squall_cover_hit hit;
} column_search;

static void visit_column(squall_cover_search *search, squall_cover_piece piece)
{
    column_search *column = (column_search *)search;
    const squall_cover *cover = column->cover;
    double height = piece_height(cover, piece, search->x, search->z);
    if (height <= search->floor || height > column->ceiling ||
        (column->any_roof && squall_cover_is_water(cover, piece)))
        return;
    column->hit = (squall_cover_hit){height, piece};
    search->floor = column->any_roof ? 4 * SQUALL_WORLD_LIMIT : height;
}

static squall_cover_hit highest_between(const squall_cover *cover, double x, double z, double floor,
                                        double ceiling, bool any_roof)
{
    column_search column = {{x, z, 0, floor, visit_column}, cover, ceiling, any_roof, SQUALL_NO_HIT};
    squall_cover_visit(cover, &column.search);
    return column.hit;
}

double squall_cover_height(const squall_cover *cover, double x, double z)
{
    return highest_between(cover, x, z, -INFINITY, INFINITY, false).height;
}

bool squall_cover_is_roofed(const squall_cover *cover, squall_point point)
{
    return highest_between(cover, point.x, point.z, point.y, INFINITY, true).height > -INFINITY;
}

bool squall_cover_is_buried(const squall_cover *cover, squall_point point)
{
    squall_cover_hit above = squall_cover_above(cover, NULL, point);
    return above.height > -INFINITY && squall_cover_is_roof(above.piece) &&
           squall_roofs_instance(&cover->roofs, above.piece)->mesh->heightfield.columns &&
           squall_cover_beneath(cover, point).height == -INFINITY;
}

squall_cover_hit squall_cover_beneath(const squall_cover *cover, squall_point point)
{
    return highest_between(cover, point.x, point.z, -INFINITY, point.y, false);
}

squall_cover_hit squall_cover_above(const squall_cover *cover, const squall_cover_patch *patch,
                                    squall_point point)
{
    if (!patch || patch->count > SQUALL_PATCH_PIECES)
        return highest_between(cover, point.x, point.z, point.y, INFINITY, false);
    if (patch->is_plane)
        return squall_cover_plane_above(&patch->plane, point);
    squall_cover_hit hit = SQUALL_NO_HIT;
    for (uint32_t i = 0; i < patch->count; i++) {
        double height = piece_height(cover, patch->pieces[i], point.x, point.z);
        if (height > point.y && height > hit.height)
            hit = (squall_cover_hit){height, patch->pieces[i]};
    }
    return hit;
}

void squall_cover_cast(const squall_cover *cover, squall_cover_ray *ray)
{
    squall_roofs_cast(&cover->roofs, ray);
    squall_roofs_cast(squall_movers_roofs(cover->movers), ray);
}

double squall_cover_wall_top(const squall_cover *cover, squall_point centre, float half_side)
{
    return fmax(squall_roofs_wall_top(&cover->roofs, centre, half_side),
                squall_roofs_wall_top(squall_movers_roofs(cover->movers), centre, half_side));
}

/* ---- Patches ---- */

/* Over a square a piece is nowhere above `top`, and everywhere at least as high as `bottom`. */
typedef struct span {
    double bottom, top;
    double north_west, east_rise,
        south_rise; /* Its height at that corner, and across the square from there. */
} span;

static span rectangle_span(const squall_cover_rectangle *rectangle, const squall_cover_search *square)
{
    double half = square->half_side;
    double inset = lesser(rectangle->size[0] / 2 - fabs(square->x - rectangle->centre.x),
                          rectangle->size[1] / 2 - fabs(square->z - rectangle->centre.z));
    return (span){inset >= half && !rectangle->shape ? rectangle->centre.y : -INFINITY,
                  inset >= -half ? rectangle->centre.y + half_fall(rectangle) : -INFINITY,
                  .north_west = rectangle->centre.y};
}

static span triangle_span(const squall_roofs *roofs, squall_cover_piece piece,
                          const squall_cover_search *square)
{
    squall_triangle room;
    const squall_triangle *triangle = squall_roofs_triangle(roofs, piece, &room);
    const squall_roof_instance *instance = squall_roofs_instance(roofs, piece);
    double half = square->half_side;
    weights at[4];
    int inside[3] = {0};
    for (int i = 0; i < 4; i++) {
        at[i] = weigh(triangle, squall_roof_column(instance, square->x + (i & 1 ? half : -half),
                                                   square->z + (i & 2 ? half : -half)));
        for (int edge = 0; edge < 3; edge++)
            inside[edge] += at[i].of[edge] >= 0;
    }
    if (!inside[0] || !inside[1] || !inside[2])
        return (span){-INFINITY, .top = -INFINITY};

    double north_west = plane_height(triangle, at[0]);
    double east = plane_height(triangle, at[1]) - north_west,
           south = plane_height(triangle, at[2]) - north_west;
    double bottom = north_west + lesser(east, 0) + lesser(south, 0);
    double top =
        lesser(north_west + greater(east, 0) + greater(south, 0), squall_triangle_bounds(triangle).max.y);
    bool whole = inside[0] + inside[1] + inside[2] == 12;
    return (span){whole ? world_height(instance, bottom) : -INFINITY, world_height(instance, top),
                  world_height(instance, north_west), east * instance->height_scale,
                  south * instance->height_scale};
}

typedef struct patch_search {
    squall_cover_search search;
    const squall_cover *cover;
    squall_cover_patch *patch;
    double tops[SQUALL_PATCH_PIECES];
    double top;
    span highest_whole; /* Of those that cover all of the square. */
} patch_search;

static void drop_buried_pieces(patch_search *survey)
{
    squall_cover_patch *patch = survey->patch;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        patch->pieces[kept] = patch->pieces[i];
        survey->tops[kept] = survey->tops[i];
        kept += survey->tops[i] >= survey->search.floor;
    }
    patch->count = kept;
}

static void visit_patch(squall_cover_search *search, squall_cover_piece piece)
{
    patch_search *survey = (patch_search *)search;
    const squall_cover *cover = survey->cover;
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    span over =
        rectangle ? rectangle_span(rectangle, search) : triangle_span(roofs_of(cover, piece), piece, search);
    if (over.top == -INFINITY || over.top < search->floor)
        return;
    survey->top = greater(survey->top, over.top);
    if (over.bottom > search->floor) {
        search->floor = over.bottom;
        survey->highest_whole = over;
    }

    squall_cover_patch *patch = survey->patch;
    if (patch->count <= SQUALL_PATCH_PIECES)
        drop_buried_pieces(survey);
    if (patch->count < SQUALL_PATCH_PIECES) {
        survey->tops[patch->count] = over.top;
        patch->pieces[patch->count++] = piece;
    } else {
        patch->count = SQUALL_PATCH_PIECES + 1;
        search->floor = survey->top;
    }
}

/* For a patch of one piece. Returns false if no plane describes it. */
static bool find_plane(const patch_search *survey, double x, double z, double side, squall_cover_plane *plane)
{
    squall_cover_piece piece = survey->patch->pieces[0];
    const squall_cover_rectangle *level = rectangle_of(survey->cover, piece);
    const span *whole = &survey->highest_whole;
    if (level && !level->shape)
        *plane = (squall_cover_plane){piece, level->centre.x, level->centre.z, level->centre.y,
                                      .reach = {level->size[0] / 2, level->size[1] / 2}};
    else if (survey->search.floor > -INFINITY && side > 0)
        *plane = (squall_cover_plane){piece,
                                      x,
                                      z,
                                      whole->north_west,
                                      whole->east_rise / side,
                                      whole->south_rise / side,
                                      {INFINITY, INFINITY}};
    else
        return false;
    return true;
}

double squall_cover_survey(const squall_cover *cover, double x, double z, double side,
                           squall_cover_patch *patch)
{
    patch->count = 0;
    patch_search survey = {
        {x + side / 2, z + side / 2, side / 2, -INFINITY, visit_patch}, cover, patch, .top = -INFINITY};
    squall_cover_visit(cover, &survey.search);
    patch->is_plane = patch->count == 1 && find_plane(&survey, x, z, side, &patch->plane);
    return survey.top;
}
