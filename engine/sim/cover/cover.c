/* Every answer here is exact: trees and patches only narrow down which pieces to ask. Triangles that
 * share an edge compute the same number for it with opposite signs, so no drop slips between them. */
#include "sim/cover/cover.h"

/* A piece is the index of a roof's triangle, or with one of these bits set, that of a rectangle or of a
 * field's triangle. */
#define RECTANGLE_BIT 0x80000000U
#define FIELD_BIT 0x40000000U

#define NOWHERE ((squall_cover_extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define EVERYWHERE ((squall_cover_extent){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

enum { REMEMBERED_CHANGES = 32 };

struct squall_cover {
    const squall_host *host;
    uint64_t version;
    squall_cover_extent changes[REMEMBERED_CHANGES]; /* What ended each recent version. */
    squall_cover_rectangle *rectangles;
    squall_bounds_tree rectangle_tree;
    squall_point roof_origin;
    squall_vec3 *corners; /* Three to a triangle, wound so that its weights are positive inside. */
    squall_bounds_tree roof_tree;
    squall_cover_fields fields;
};

squall_cover *squall_cover_create(const squall_host *host)
{
    squall_cover *cover = squall_alloc(host, 1, sizeof *cover);
    if (cover)
        *cover = (squall_cover){.host = host, .version = 1};
    return cover;
}

void squall_cover_destroy(squall_cover *cover)
{
    if (!cover)
        return;
    squall_free(cover->host, cover->rectangles);
    squall_free(cover->host, cover->corners);
    squall_bounds_tree_free(&cover->rectangle_tree, cover->host);
    squall_bounds_tree_free(&cover->roof_tree, cover->host);
    squall_arena_free(&cover->fields.arena);
    squall_free(cover->host, cover);
}

uint64_t squall_cover_version(const squall_cover *cover)
{
    return cover->version;
}

double squall_cover_summit(const squall_cover *cover)
{
    float fields = cover->fields.count ? cover->fields.top : -INFINITY;
    return fmax(nextafterf(squall_bounds_tree_top(&cover->rectangle_tree), INFINITY),
                cover->roof_origin.y + fmaxf(squall_bounds_tree_top(&cover->roof_tree), fields));
}

static squall_cover_extent join(squall_cover_extent a, squall_cover_extent b)
{
    return (squall_cover_extent){{fmin(a.min[0], b.min[0]), fmin(a.min[1], b.min[1])},
                                 {fmax(a.max[0], b.max[0]), fmax(a.max[1], b.max[1])}};
}

squall_cover_extent squall_cover_changed_since(const squall_cover *cover, uint64_t version)
{
    if (cover->version - version > REMEMBERED_CHANGES)
        return EVERYWHERE;
    squall_cover_extent changed = NOWHERE;
    for (; version < cover->version; version++)
        changed = join(changed, cover->changes[version % REMEMBERED_CHANGES]);
    return changed;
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

static weights weigh(const squall_vec3 corner[3], double x, double z)
{
    double x0 = corner[0].x - x, x1 = corner[1].x - x, x2 = corner[2].x - x;
    double z0 = corner[0].z - z, z1 = corner[1].z - z, z2 = corner[2].z - z;
    return (weights){{x1 * z2 - z1 * x2, x2 * z0 - z2 * x0, x0 * z1 - z0 * x1}};
}

/* Counted from one corner, so that a level triangle gives just its corners' height. */
static double plane_height(const squall_vec3 corner[3], weights at)
{
    double rise =
        at.of[1] * ((double)corner[1].y - corner[0].y) + at.of[2] * ((double)corner[2].y - corner[0].y);
    return corner[0].y + rise / (at.of[0] + at.of[1] + at.of[2]);
}

static const squall_cover_rectangle *rectangle_of(const squall_cover *cover, uint32_t piece)
{
    return piece & RECTANGLE_BIT ? &cover->rectangles[piece & ~RECTANGLE_BIT] : NULL;
}

/* A field's triangle is put together in `room`. */
static const squall_vec3 *triangle_of(const squall_cover *cover, uint32_t piece, squall_vec3 room[3])
{
    if (!(piece & FIELD_BIT))
        return &cover->corners[(size_t)piece * 3];
    squall_cover_fields_triangle(&cover->fields, piece & ~FIELD_BIT, room);
    return room;
}

static double piece_height(const squall_cover *cover, uint32_t piece, double x, double z)
{
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    if (rectangle) {
        bool inside = fabs(x - rectangle->centre.x) <= rectangle->size[0] / 2 &&
                      fabs(z - rectangle->centre.z) <= rectangle->size[1] / 2;
        return inside ? rectangle->centre.y : -INFINITY;
    }
    squall_vec3 room[3];
    const squall_vec3 *corner = triangle_of(cover, piece, room);
    weights at = weigh(corner, x - cover->roof_origin.x, z - cover->roof_origin.z);
    if (at.of[0] < 0 || at.of[1] < 0 || at.of[2] < 0)
        return -INFINITY;
    return cover->roof_origin.y + plane_height(corner, at);
}

bool squall_cover_is_water(const squall_cover *cover, uint32_t piece)
{
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    return rectangle && rectangle->water;
}

squall_vec3 squall_cover_normal(const squall_cover *cover, uint32_t piece)
{
    if (rectangle_of(cover, piece))
        return (squall_vec3){0, 1, 0};
    squall_vec3 room[3];
    const squall_vec3 *corner = triangle_of(cover, piece, room);
    return squall_vec3_normalize(squall_vec3_cross(squall_vec3_subtract(corner[2], corner[0]),
                                                   squall_vec3_subtract(corner[1], corner[0])));
}

/* ---- Setting ---- */

/* Puts a tree of `items` in the place of `tree`. They are no longer the caller's. */
static bool replant(squall_cover *cover, squall_bounds_tree *tree, squall_bounded *items, size_t count,
                    squall_cover_extent changed)
{
    squall_bounds_tree built;
    if (!squall_bounds_tree_plant(&built, cover->host, items, count))
        return false;
    squall_bounds_tree_free(tree, cover->host);
    *tree = built;
    cover->changes[cover->version++ % REMEMBERED_CHANGES] = changed;
    return true;
}

static squall_cover_extent rectangle_extent(const squall_cover_rectangle *rectangle)
{
    squall_point centre = rectangle->centre;
    double x = rectangle->size[0] / 2, z = rectangle->size[1] / 2;
    return (squall_cover_extent){{centre.x - x, centre.z - z}, {centre.x + x, centre.z + z}};
}

static squall_bounds rectangle_bounds(const squall_cover_rectangle *rectangle)
{
    squall_cover_extent extent = rectangle_extent(rectangle);
    return (squall_bounds){{(float)extent.min[0], (float)extent.min[1]},
                           {(float)extent.max[0], (float)extent.max[1]},
                           (float)rectangle->centre.y};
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
    size_t had = cover->rectangle_tree.count;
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
    if (count >= RECTANGLE_BIT)
        return squall_fail(error, SQUALL_TOO_BIG, "%zu catch planes and waters are too many", count);
    squall_cover_rectangle *copies = squall_alloc(cover->host, count, sizeof *copies);
    squall_bounded *items = copies ? squall_alloc(cover->host, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        copies[i] = rectangles[i];
        items[i] = (squall_bounded){rectangle_bounds(&rectangles[i]), (uint32_t)i | RECTANGLE_BIT};
    }
    if (!items ||
        !replant(cover, &cover->rectangle_tree, items, count, difference(cover, rectangles, count))) {
        squall_free(cover->host, copies);
        return squall_fail_memory(error);
    }
    squall_free(cover->host, cover->rectangles);
    cover->rectangles = copies;
    return SQUALL_OK;
}

static squall_bounds triangle_bounds(const squall_vec3 c[3])
{
    return (squall_bounds){
        {(float)lesser(c[0].x, lesser(c[1].x, c[2].x)), (float)lesser(c[0].z, lesser(c[1].z, c[2].z))},
        {(float)greater(c[0].x, greater(c[1].x, c[2].x)), (float)greater(c[0].z, greater(c[1].z, c[2].z))},
        (float)greater(c[0].y, greater(c[1].y, c[2].y))};
}

/* The two may be the same. Returns false for a wall, which covers nothing. */
static bool copy_wound(squall_vec3 copy[3], const squall_vec3 corner[3])
{
    double area = weigh(corner, corner[0].x, corner[0].z).of[0];
    squall_vec3 second = corner[area > 0 ? 1 : 2], third = corner[area > 0 ? 2 : 1];
    copy[0] = corner[0];
    copy[1] = second;
    copy[2] = third;
    return area != 0;
}

static squall_status check_roofs(const squall_vec3 *corners, size_t triangle_count, squall_error *error)
{
    if (triangle_count >= FIELD_BIT)
        return squall_fail(error, SQUALL_TOO_BIG, "%zu roof triangles are too many", triangle_count);
    for (size_t i = 0; i < triangle_count * 3; i++)
        if (!isfinite(corners[i].x + corners[i].y + corners[i].z))
            return squall_fail(error, SQUALL_BAD_VALUE, "roof triangle %zu has a corner that is not finite",
                               i / 3);
    return SQUALL_OK;
}

/* Takes `roofs->corners`, and fills it from `corners`, which may be the same. */
static squall_status raise_roofs(squall_cover *cover, const squall_cover_roofs *roofs,
                                 const squall_vec3 *corners, squall_error *error)
{
    squall_cover_fields fields;
    bool copied = squall_cover_fields_copy(&fields, cover->host, roofs->fields, roofs->field_count);
    squall_bounded *items = copied ? squall_alloc(cover->host, roofs->triangle_count, sizeof *items) : NULL;
    size_t kept = 0;
    for (size_t i = 0; items && i < roofs->triangle_count; i++) {
        items[kept] = (squall_bounded){triangle_bounds(&corners[i * 3]), (uint32_t)kept};
        kept += copy_wound(&roofs->corners[kept * 3], &corners[i * 3]);
    }
    if (!items || !replant(cover, &cover->roof_tree, items, kept, EVERYWHERE)) {
        squall_arena_free(&fields.arena);
        squall_free(cover->host, roofs->corners);
        return squall_fail_memory(error);
    }
    squall_arena_free(&cover->fields.arena);
    squall_free(cover->host, cover->corners);
    cover->fields = fields;
    cover->corners = roofs->corners;
    cover->roof_origin = roofs->origin;
    return SQUALL_OK;
}

squall_status squall_cover_set_roofs(squall_cover *cover, squall_point origin, const squall_vec3 *corners,
                                     size_t triangle_count, squall_error *error)
{
    squall_status status = check_roofs(corners, triangle_count, error);
    if (status)
        return status;
    squall_cover_roofs roofs = {.origin = origin,
                                .corners = squall_alloc(cover->host, triangle_count, 3 * sizeof *corners),
                                .triangle_count = triangle_count};
    return roofs.corners ? raise_roofs(cover, &roofs, corners, error) : squall_fail_memory(error);
}

squall_status squall_cover_take_roofs(squall_cover *cover, const squall_cover_roofs *roofs,
                                      squall_error *error)
{
    squall_status status = check_roofs(roofs->corners, roofs->triangle_count, error);
    if (status)
        squall_free(cover->host, roofs->corners);
    return status ? status : raise_roofs(cover, roofs, roofs->corners, error);
}

/* ---- Searching ---- */

/* A look through all the pieces for what stands over a square, or over a column if `side` is 0. */
typedef struct search {
    const squall_cover *cover;
    double x, z, side;
    double floor; /* What is lower no longer matters. */
    squall_bounds area;
    double area_base;
} search;

static void raise_floor(search *looking, double height)
{
    looking->floor = greater(looking->floor, height);
    looking->area.top = (float)(looking->floor - looking->area_base);
}

static void search_tree(search *looking, const squall_bounds_tree *tree, squall_point origin,
                        void (*visit)(void *, uint32_t))
{
    double x = looking->x - origin.x, z = looking->z - origin.z;
    looking->area_base = origin.y;
    looking->area = (squall_bounds){{(float)x, (float)z},
                                    {(float)(x + looking->side), (float)(z + looking->side)},
                                    (float)(looking->floor - origin.y)};
    squall_bounds_tree_search(tree, &looking->area, visit, looking);
}

static void search_all(search *looking, void (*visit)(void *, uint32_t))
{
    const squall_cover *cover = looking->cover;
    search_tree(looking, &cover->rectangle_tree, (squall_point){0}, visit);
    search_tree(looking, &cover->roof_tree, cover->roof_origin, visit);
    squall_cover_fields_search(&cover->fields, &looking->area, FIELD_BIT, visit, looking);
}

typedef struct column_search {
    search search;
    double ceiling;
    bool dry;
    squall_cover_hit hit;
} column_search;

static void visit_column(void *user, uint32_t piece)
{
    column_search *column = user;
    const squall_cover *cover = column->search.cover;
    double height = piece_height(cover, piece, column->search.x, column->search.z);
    if (height <= column->search.floor || height > column->ceiling ||
        (column->dry && squall_cover_is_water(cover, piece)))
        return;
    column->hit = (squall_cover_hit){height, piece};
    raise_floor(&column->search, height);
}

static squall_cover_hit highest_between(const squall_cover *cover, double x, double z, double floor,
                                        double ceiling, bool dry)
{
    column_search column = {{.cover = cover, .x = x, .z = z, .floor = floor}, ceiling, dry, {-INFINITY, 0}};
    search_all(&column.search, visit_column);
    return column.hit;
}

double squall_cover_height(const squall_cover *cover, double x, double z)
{
    return highest_between(cover, x, z, -INFINITY, INFINITY, false).height;
}

double squall_cover_roof_height(const squall_cover *cover, double x, double z)
{
    return highest_between(cover, x, z, -INFINITY, INFINITY, true).height;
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
    squall_cover_hit hit = {-INFINITY, 0};
    for (uint32_t i = 0; i < patch->count; i++) {
        double height = piece_height(cover, patch->pieces[i], point.x, point.z);
        if (height > point.y && height > hit.height)
            hit = (squall_cover_hit){height, patch->pieces[i]};
    }
    return hit;
}

/* ---- Patches ---- */

/* Over a square a piece is nowhere above `top`, and everywhere at least as high as `bottom`. */
typedef struct span {
    double bottom, top;
} span;

static span rectangle_span(const squall_cover_rectangle *rectangle, const search *square)
{
    double half = square->side / 2;
    double inset = lesser(rectangle->size[0] / 2 - fabs(square->x + half - rectangle->centre.x),
                          rectangle->size[1] / 2 - fabs(square->z + half - rectangle->centre.z));
    return (span){inset >= half ? rectangle->centre.y : -INFINITY,
                  inset >= -half ? rectangle->centre.y : -INFINITY};
}

static span triangle_span(const squall_vec3 corner[3], squall_point origin, const search *square)
{
    weights at[4];
    int inside[3] = {0};
    for (int i = 0; i < 4; i++) {
        at[i] = weigh(corner, square->x - origin.x + (i & 1 ? square->side : 0),
                      square->z - origin.z + (i & 2 ? square->side : 0));
        for (int edge = 0; edge < 3; edge++)
            inside[edge] += at[i].of[edge] >= 0;
    }
    if (!inside[0] || !inside[1] || !inside[2])
        return (span){-INFINITY, -INFINITY};

    span plane = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        double height = plane_height(corner, at[i]);
        plane = (span){lesser(plane.bottom, height), greater(plane.top, height)};
    }
    bool whole = inside[0] + inside[1] + inside[2] == 12;
    return (span){whole ? origin.y + plane.bottom : -INFINITY,
                  origin.y + lesser(plane.top, triangle_bounds(corner).top)};
}

typedef struct patch_search {
    search search;
    squall_cover_patch *patch;
    double tops[SQUALL_PATCH_PIECES];
    double top;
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

static void visit_patch(void *user, uint32_t piece)
{
    patch_search *survey = user;
    const squall_cover *cover = survey->search.cover;
    const squall_cover_rectangle *rectangle = rectangle_of(cover, piece);
    squall_vec3 room[3];
    span over = rectangle
                    ? rectangle_span(rectangle, &survey->search)
                    : triangle_span(triangle_of(cover, piece, room), cover->roof_origin, &survey->search);
    if (over.top == -INFINITY || over.top < survey->search.floor)
        return;
    survey->top = greater(survey->top, over.top);
    raise_floor(&survey->search, over.bottom);

    squall_cover_patch *patch = survey->patch;
    if (patch->count <= SQUALL_PATCH_PIECES)
        drop_buried_pieces(survey);
    if (patch->count < SQUALL_PATCH_PIECES) {
        survey->tops[patch->count] = over.top;
        patch->pieces[patch->count++] = piece;
    } else {
        patch->count = SQUALL_PATCH_PIECES + 1;
        raise_floor(&survey->search, survey->top);
    }
}

double squall_cover_survey(const squall_cover *cover, double x, double z, double side,
                           squall_cover_patch *patch)
{
    patch->count = 0;
    patch_search survey = {
        {.cover = cover, .x = x, .z = z, .side = side, .floor = -INFINITY}, patch, .top = -INFINITY};
    search_all(&survey.search, visit_patch);
    return survey.top;
}
