#include "content/path.h"

static const squall_field point_fields[] = {
    FIELD(POINT, squall_path_point, position, .required = true, .help = "A place that it passes through."),
};

static const squall_table point_table = {TABLE("path point", squall_path_point, point_fields),
                                         .shorthand = "position"};

static const squall_field path_fields[] = {
    FIELD(TEXT, squall_path, name, .help = "A name for messages and the viewer."),
    FIELD(LIST, squall_path, points, .table = &point_table, .required = true, .min = 1,
          .max = SQUALL_MAX_PATH_POINTS,
          .help = "What it passes through. With just one it makes nothing yet."),
    FIELD(BOOL, squall_path, on_ground, GIVEN(squall_path, has_on_ground),
          .help =
              "Whether each y is a height above the terrain. Left out, a road takes y as it is, and a row "
              "stands on the terrain whatever y says."),
    FIELD(BOOL, squall_path, smooth, .initial = "true",
          .help = "Whether it curves. If not, it runs straight from point to point."),
    FIELD(BOOL, squall_path, closed, .help = "Whether it comes back to its first point."),
    FIELD(FLOAT, squall_path, width, .initial = "4", .min = 0.1, .max = 500,
          .help = "Metres across a road or a river. Scatter keeps off that."),
    FIELD(BOOL, squall_path, flatten,
          .help = "Cuts and fills the terrain, so that it lies level from side to side."),
    FIELD(FLOAT, squall_path, shoulder, .initial = "8", .min = 0.1, .max = 500,
          .help = "Metres to each side within which cuttings and banks meet the land."),
    FIELD(TEXT, squall_path, material, .help = "The name of a terrain material to paint it with."),
    FIELD(BOOL, squall_path, river,
          .help =
              "Digs a bed and fills it. Each y is then the water's level, and it runs from the higher end."),
    FIELD(FLOAT, squall_path, depth, .initial = "2", .min = 0.05, .max = 100,
          .help = "Metres of water in the middle of a river."),
    FIELD(FLOAT, squall_path, flow, .initial = "0.8", .max = 20,
          .help = "Metres a second at which a river's ripples go downstream."),
    FIELD(COLOR, squall_path, color, .initial = "\"#ffffff\"", GIVEN(squall_path, has_color),
          .help = "The colour of a river's deep water; or else it multiplies the mesh's own."),
    FIELD(ASSET, squall_path, mesh, .kind = SQUALL_FILE_MESH, .help = "Sets a row of these along it."),
    FIELD(FLOAT, squall_path, spacing, .max = 1e5,
          .help = "Metres from one copy to the next, evened out to fit. With 0 they join end to end, as do "
                  "long thin ones that would overlap."),
    FIELD(FLOAT, squall_path, offset, .min = -1000, .max = 1000,
          .help = "Metres to the right of the curve at which the row stands."),
    FIELD(VEC3, squall_path, rotation,
          .help = "Degrees that each copy is turned by. Unturned, its +X leads."),
    FIELD(FLOAT, squall_path, scale, .initial = "1", .min = 0.001, .max = 1000, .help = "Of each copy."),
    FIELD(CHOICE, squall_path, collision, .initial = "mesh", CHOICES("mesh", "box", "ellipsoid", "none"),
          .help = "What stops a walker at each copy, as for scenery."),
    FIELD(BOOL, squall_path, catch_rain, .initial = "true",
          .help = "Whether the copies keep rain and snow off what is below them."),
    FIELD(BOOL, squall_path, casts_shadows, .initial = "true", .help = "Whether they cast shadows."),
    FIELD(FLOAT, squall_path, draw_range, .max = 1e6,
          .help = "Metres from the camera beyond which they have faded out; 0 for never."),
};

static void check_river(const squall_path *path, const squall_node *node, squall_problems *problems)
{
    if (path->on_ground)
        squall_problem_error(problems, squall_node_of_key(node, "on_ground"),
                             "a river cannot follow the ground: give each point the water's own y");
    if (path->closed)
        squall_problem_error(
            problems, squall_node_of_key(node, "closed"),
            "a river cannot run downhill in a ring; for still water, give a water an `outline`");
    const squall_path_point *points = path->points.items;
    size_t last = path->points.count - 1;
    double downhill = points[0].position.y < points[last].position.y ? -1 : 1;
    for (size_t i = 0; i < last; i++)
        if ((points[i + 1].position.y - points[i].position.y) * downhill > 0) {
            squall_problem_warning(
                problems, squall_node_of_key(node, "points"),
                "the river would climb between points %zu and %zu, so it cuts through on the level", i + 1,
                i + 2);
            return;
        }
}

static void finish_path(void *value, const squall_node *node, squall_problems *problems)
{
    squall_path *path = value;
    if (path->river)
        check_river(path, node, problems);
    if (squall_path_lay_course(path, problems->arena) && path->river && path->course.count)
        squall_path_fill_river(path, problems->arena);
}

const squall_table squall_path_table = {TABLE("path", squall_path, path_fields), NODE(squall_path),
                                        .finish = finish_path};
