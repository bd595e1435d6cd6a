/* A new item goes where the camera looks. Scenery cannot stand on a wall, so it backs away from one along
 * the line of sight, which is known to be clear, and drops to whatever is below. */
#include "tools/editor/placing.h"

#include "content/zone.h"
#include "scene/mesh.h"

#include <string.h>

#define REACH_METRES 150.0
#define OPEN_AIR_METRES 8.0F /* When nothing is within that reach. */
#define WATER_DEPTH_METRES 0.1F
#define SHAPE_RADIUS_METRES 0.5F
#define WALL_GAP_METRES 0.25F
#define LEAST_FLOOR_NORMAL_Y 0.7F
#define MOST_RETREAT 0.75 /* Of the way back to the camera. */

static bool cast(const squall_editor *editor, squall_point from, squall_vec3 way, squall_hit *hit)
{
    return squall_scene_cast(editor->file.scene, from, way, REACH_METRES, SQUALL_RAY_SEEN, hit);
}

/* How far a mesh reaches from its origin, along a direction's level part. One that does not load is left
 * for the edit to refuse. */
static float mesh_extent(const squall_editor *editor, const char *name, squall_vec3 way)
{
    const char *folder = editor->file.description->node->source->folder;
    squall_host quiet = *editor->document.inner;
    quiet.log = NULL;
    squall_arena arena = {.host = &quiet};
    char path[SQUALL_PATH_BYTES];
    squall_model model = {0};
    bool loaded = squall_file_find(&quiet, SQUALL_FILE_MESH, folder, name, path) &&
                  !squall_mesh_load(&arena, path, &model, &(squall_error){0});
    squall_arena_free(&arena);
    if (!loaded)
        return 0;
    return fmaxf(model.bounds.min.x * way.x, model.bounds.max.x * way.x) +
           fmaxf(model.bounds.min.z * way.z, model.bounds.max.z * way.z);
}

/* `mesh` is NULL for a shape. With no floor below, the place hangs in the air. */
static squall_hit floor_before(const squall_editor *editor, squall_hit wall, squall_vec3 ahead,
                               const char *mesh)
{
    float extent = mesh ? mesh_extent(editor, mesh, squall_vec3_scale(wall.normal, -1)) : SHAPE_RADIUS_METRES;
    float clearance = fmaxf(extent, 0) + WALL_GAP_METRES;
    double retreat =
        fmin(clearance / fabsf(squall_vec3_dot(ahead, wall.normal)), wall.distance * MOST_RETREAT);
    wall.position = squall_point_add(wall.position, squall_vec3_scale(ahead, (float)-retreat));
    squall_hit below;
    return cast(editor, wall.position, (squall_vec3){0, -1, 0}, &below) ? below : wall;
}

squall_point squall_place_ahead(const squall_editor *editor, const squall_table *table, const char *key,
                                const char *text, bool *on_ground)
{
    const squall_camera *camera = &editor->host.viewport->camera;
    squall_vec3 ahead = squall_direction(camera->heading, camera->pitch);
    squall_point place = squall_point_add(camera->position, squall_vec3_scale(ahead, OPEN_AIR_METRES));
    bool grounded = squall_scene_ground(editor->file.scene, place.x, place.z, &(double){0});
    squall_hit hit;
    if (cast(editor, camera->position, ahead, &hit)) {
        bool is_wall = hit.list != SQUALL_LIST_TERRAIN && hit.normal.y < LEAST_FLOOR_NORMAL_Y;
        if (is_wall && table == &squall_scenery_table)
            hit = floor_before(editor, hit, ahead, key && strcmp(key, "mesh") == 0 ? text : NULL);
        place = hit.position;
        grounded = hit.list == SQUALL_LIST_TERRAIN;
    }
    *on_ground = grounded && squall_table_find(table, "on_ground");
    place.y = grounded ? 0 : place.y;
    place = squall_item_position(editor->file.scene, place, grounded && !*on_ground);
    /* Lights, water and the like would be lost in the surface itself. */
    place.y += key ? 0 : table == &squall_water_table ? WATER_DEPTH_METRES : SQUALL_EYE_HEIGHT;
    return place;
}
