#include "sim/cover/cover_grid.h"

#include <float.h>

enum { FEWEST_CELLS = 16, MOST_CELLS = 176, CACHE_LINE = 64 };

#define STRAY_SHARE 0.04F   /* Of the grid's width: how far the focus may be from its centre. */
#define STRAY_HEIGHT 128.0  /* Metres. */
#define CELL_OVERLAP 1e-3   /* Of a cell: more than rounding can misplace a particle by. */
#define HEIGHT_MARGIN 1e-4F /* Metres, for the same. */
#define WALL_MARGIN 1.0F    /* Metres: what is faster than this in a tick may pass a wall unnoticed. */

#define UNSURVEYED ((squall_cover_top){INFINITY})

static void forget(squall_cover_grid *grid)
{
    for (int i = 0; i < grid->side * grid->side; i++)
        grid->tops[i] = UNSURVEYED;
}

/* Rounded upward, and from the grid's origin. */
static float local_height(const squall_cover_grid *grid, double height)
{
    return nextafterf((float)(height - grid->origin.y) + (grid->walls ? WALL_MARGIN : HEIGHT_MARGIN),
                      INFINITY);
}

static void find_summit(squall_cover_grid *grid)
{
    grid->summit = local_height(
        grid, fmax(squall_cover_summit(grid->cover), squall_indoors_height(&grid->indoors, 0, 0, INFINITY)));
}

static bool is_inner(const squall_cover_grid *grid, int column, int row)
{
    return column > 0 && row > 0 && column < grid->side - 1 && row < grid->side - 1;
}

void squall_cover_grid_init(squall_cover_grid *grid, squall_arena *arena, size_t particles, float reach)
{
    int side = (int)squall_clamp(sqrtf((float)particles), FEWEST_CELLS, MOST_CELLS) / 2 * 2;
    float cell = reach / ((float)side * (0.5F - STRAY_SHARE) - 2);
    *grid = (squall_cover_grid){
        .side = side, .cell = cell, .strips_per_metre = SQUALL_STRIPS / cell, .summit = INFINITY};
    grid->tops = squall_arena_alloc(arena, (size_t)side * (size_t)side, sizeof *grid->tops);
    char *memory = squall_arena_alloc(arena, (size_t)side * (size_t)side + 1, sizeof *grid->patches);
    if (memory) /* So that each patch is one line of the cache. */
        grid->patches = (squall_cover_patch *)(memory + -(uintptr_t)memory % CACHE_LINE);
}

static int line_at(const squall_cover_grid *grid, float metres)
{
    return (int)squall_cover_grid_strip(grid, metres) / SQUALL_STRIPS;
}

static void forget_within(squall_cover_grid *grid, squall_cover_extent extent)
{
    int first[2], last[2];
    float margin = grid->cell + (grid->walls ? WALL_MARGIN : 0);
    for (int axis = 0; axis < 2; axis++) {
        double origin = axis ? grid->origin.z : grid->origin.x;
        first[axis] = line_at(grid, (float)(extent.min[axis] - origin) - margin);
        last[axis] = line_at(grid, (float)(extent.max[axis] - origin) + margin);
    }
    for (int row = first[1]; row <= last[1]; row++)
        for (int column = first[0]; column <= last[0]; column++)
            grid->tops[row * grid->side + column] = UNSURVEYED;
}

void squall_cover_grid_use(squall_cover_grid *grid, const squall_cover *cover)
{
    if (grid->cover != cover)
        forget(grid);
    for (squall_cover_extent changed;
         grid->cover == cover && squall_cover_next_change(cover, &grid->version, &changed);)
        forget_within(grid, changed);
    grid->cover = cover;
    grid->version = squall_cover_version(cover);
    find_summit(grid);
}

/* Each cell takes what the one `columns` and `rows` farther on had, in an order that reads first. */
static void slide(squall_cover_grid *grid, int columns, int rows)
{
    int last = grid->side - 1, offset = rows * grid->side + columns;
    for (int i = 1; i < last; i++) {
        for (int j = 1; j < last; j++) {
            int row = offset > 0 ? i : last - i, column = offset > 0 ? j : last - j;
            int cell = row * grid->side + column;
            bool known = is_inner(grid, column + columns, row + rows);
            grid->tops[cell] = known ? grid->tops[cell + offset] : UNSURVEYED;
            if (known)
                grid->patches[cell] = grid->patches[cell + offset];
        }
    }
}

void squall_cover_grid_follow(squall_cover_grid *grid, squall_point focus)
{
    double columns = round((focus.x - grid->origin.x) / grid->cell);
    double rows = round((focus.z - grid->origin.z) / grid->cell);
    double stray = fmax(fabs(columns), fabs(rows));
    if (stray >= grid->side || fabs(focus.y - grid->origin.y) > STRAY_HEIGHT) {
        grid->origin = focus;
        find_summit(grid);
        forget(grid);
    } else if (stray > (float)grid->side * STRAY_SHARE) {
        grid->origin.x += columns * grid->cell;
        grid->origin.z += rows * grid->cell;
        slide(grid, (int)columns, (int)rows);
    }
}

/* For a plane that reaches so far from `centre`, and a cell that begins at `edge`. If strips are open on both
 * sides, the field opens only the first. */
static uint32_t strip_field(const squall_cover_grid *grid, double edge, double centre, float reach)
{
    const double margin = 2 * CELL_OVERLAP * grid->cell, most = SQUALL_STRIPS - 1;
    double before = fmin(floor((centre - reach - margin - edge) * grid->strips_per_metre), most);
    double after = fmin(most - floor((centre + reach + margin - edge) * grid->strips_per_metre), most);
    return (uint32_t)(before > 0 ? 2 * SQUALL_STRIPS - before : fmax(after, 0));
}

/* It is raised by as much as any fields can take off. */
static squall_cover_top top_of(float height, uint32_t fields)
{
    const uint32_t span = 2 * SQUALL_STRIPS * SQUALL_STRIP_FIELD;
    squall_cover_top top = {height + fabsf(height) * ((float)span * FLT_EPSILON)};
    top.fields = top.fields / span * span + fields;
    return top;
}

static void survey(squall_cover_grid *grid, int column, int row)
{
    double first = -grid->side / 2.0 - CELL_OVERLAP;
    int cell = row * grid->side + column;
    squall_cover_patch *patch = &grid->patches[cell];
    double x = grid->origin.x + (first + column) * grid->cell,
           z = grid->origin.z + (first + row) * grid->cell;
    double side = (1 + 2 * CELL_OVERLAP) * grid->cell;
    squall_point centre = {x + side / 2, 0, z + side / 2};
    double indoors = squall_indoors_height(&grid->indoors, centre.x, centre.z, side / 2);
    double top = fmax(squall_cover_survey(grid->cover, x, z, side, patch), indoors);
    /* A plane must be all that there is to meet. Without that mark, the patch lists its one piece. */
    patch->is_plane &= indoors == -INFINITY && !grid->walls;
    if (grid->walls)
        top = fmax(top, squall_cover_wall_top(grid->cover, centre, (float)side / 2 + WALL_MARGIN));
    const squall_cover_plane *plane = &patch->plane;
    uint32_t fields = 0;
    if (patch->is_plane)
        fields = strip_field(grid, x, plane->x, plane->reach[0]) +
                 strip_field(grid, z, plane->z, plane->reach[1]) * SQUALL_STRIP_FIELD;
    grid->tops[cell] = top_of(local_height(grid, top), fields);
}

static squall_cover_hit exactly_above(const squall_cover_grid *grid, const squall_cover_patch *patch,
                                      squall_point point)
{
    squall_cover_hit hit = squall_cover_above(grid->cover, patch, point);
    /* A roof at the very top of a room, or over it, is still there to land on. */
    if (grid->indoors.region_count && hit.height == -INFINITY &&
        squall_indoors_height(&grid->indoors, point.x, point.z, 0) >= point.y)
        hit.height = INFINITY;
    return hit;
}

squall_cover_hit squall_cover_grid_search(squall_cover_grid *grid, unsigned cell, const squall_vec3 *position)
{
    squall_point point = squall_point_add(grid->origin, *position);
    if (grid->tops[cell].height == INFINITY) {
        int column = (int)cell % grid->side, row = (int)cell / grid->side;
        if (!is_inner(grid, column, row))
            return exactly_above(grid, NULL, point);
        survey(grid, column, row);
    }
    return position->y < grid->tops[cell].height ? exactly_above(grid, &grid->patches[cell], point)
                                                 : SQUALL_NO_HIT;
}

bool squall_cover_grid_clears(squall_cover_grid *grid, squall_vec3 position)
{
    return squall_cover_grid_above(grid, position).height == -INFINITY &&
           !(grid->walls && squall_cover_grid_doubts(grid, position));
}
