/* Overlays show what a picture does not: where rain stops, what is solid, and what was placed where. */

#include "tools/ui/ui.h"
#include "tools/viewer/walk_mode.h"

#define LABEL_METRES 80.0F
#define SOLID_METRES 40.0F
#define MARKER_METRES 0.25F
#define GRID_METRES 2.0F
#define COVER_CELL_METRES 0.5F
#define SUN_PATH_METRES 100.0F

enum { COVER_CELLS = 40, SUN_STEPS_PER_HOUR = 4, SUN_LABEL_HOURS = 2 };

typedef struct overlay_context {
    squall_debug_draw *debug_draw;
    squall_world *world;
    const squall_loaded_file *file;
    const char *list; /* Of the zone's, for an overlay of its items. */
    const squall_frame *frame;
} overlay_context;

static bool is_within(const overlay_context *on, squall_point position, float metres)
{
    return squall_vec3_length(squall_point_from(position, on->frame->camera.position)) < metres;
}

static void draw_object(const overlay_context *on, const squall_object *object)
{
    squall_vec3 size = squall_vec3_subtract(object->max, object->min);
    if (object->size && object->size->type == SQUALL_FIELD_PAIR)
        squall_debug_draw_grid(on->debug_draw, object->origin, (float[]){size.x, size.z}, GRID_METRES);
    else if (object->size && object->size->type == SQUALL_FIELD_VEC3)
        squall_debug_draw_box(on->debug_draw, object->origin, size, object->turn);
    else /* The lights' ranges would fill the view. */
        squall_debug_draw_ball(on->debug_draw, object->origin, object->pitch ? MARKER_METRES : object->max.x);
}

static void draw_items(const overlay_context *on)
{
    squall_object object;
    for (squall_selection each = {squall_file_list(on->file, on->list), 0};
         squall_object_find(on->file, each, &object); each.index++) {
        draw_object(on, &object);
        if (object.name != each.list->table->name && is_within(on, object.origin, LABEL_METRES))
            squall_debug_draw_label(on->debug_draw,
                                    squall_point_add(object.origin, (squall_vec3){0, 2 * MARKER_METRES, 0}),
                                    object.name);
    }
}

static void draw_water(const overlay_context *on)
{
    const squall_zone *zone = (const squall_zone *)on->file->description;
    draw_items(on);
    for (size_t i = 0; i < zone->water.count; i++) {
        const squall_zone_water *water = &zone->water.items[i];
        if (water->has_depth)
            squall_debug_draw_box(
                on->debug_draw, squall_point_add(water->position, (squall_vec3){0, -water->depth / 2, 0}),
                (squall_vec3){water->size[0], water->depth, water->size[1]}, (squall_vec3){0});
    }
}

/* A net around the camera, lying on whatever the rain meets first. It is cut where it would hang. */
static void draw_cover(const overlay_context *on)
{
    squall_point eye = on->frame->camera.position;
    squall_point knots[2 * COVER_CELLS + 1];
    for (int row = 0; row <= 2 * COVER_CELLS; row++)
        for (int column = 0; column <= 2 * COVER_CELLS; column++) {
            squall_point knot = {
                (round(eye.x / COVER_CELL_METRES) + column - COVER_CELLS) * COVER_CELL_METRES, 0,
                (round(eye.z / COVER_CELL_METRES) + row - COVER_CELLS) * COVER_CELL_METRES};
            knot.y = squall_world_cover_height(on->world, knot.x, knot.z) + 0.03;
            if (row > 0 && fabs(knot.y - knots[column].y) < 2 * COVER_CELL_METRES)
                squall_debug_draw_line(on->debug_draw, knots[column], knot);
            if (column > 0 && fabs(knot.y - knots[column - 1].y) < 2 * COVER_CELL_METRES)
                squall_debug_draw_line(on->debug_draw, knots[column - 1], knot);
            knots[column] = knot;
        }
}

static void draw_solid_scenery(const overlay_context *on)
{
    const squall_zone *zone = (const squall_zone *)on->file->description;
    const squall_contents *contents = squall_scene_contents(on->file->scene);
    for (size_t i = 0; i < zone->scenery.count; i++) {
        const squall_instance *instance = contents->instances[i];
        squall_point centre = squall_point_add(
            instance->pose.position, squall_vec3_mix(instance->bounds.min, instance->bounds.max, 0.5F));
        if (zone->scenery.items[i].collision != SQUALL_COLLISION_NONE && is_within(on, centre, SOLID_METRES))
            squall_debug_draw_box(on->debug_draw, centre,
                                  squall_vec3_subtract(instance->bounds.max, instance->bounds.min),
                                  (squall_vec3){0});
    }
}

static void draw_sun_path(const overlay_context *on, size_t sun)
{
    squall_point eye = on->frame->camera.position;
    squall_point last = eye;
    for (int step = 0; step <= 24 * SUN_STEPS_PER_HOUR; step++) {
        squall_vec3 direction = squall_world_sun_direction(on->world, sun, (double)step / SUN_STEPS_PER_HOUR);
        squall_point point = squall_point_add(eye, squall_vec3_scale(direction, SUN_PATH_METRES));
        if (step > 0 && direction.y > 0 && last.y > eye.y)
            squall_debug_draw_line(on->debug_draw, last, point);
        if (step > 0 && direction.y > 0 && step % (SUN_LABEL_HOURS * SUN_STEPS_PER_HOUR) == 0) {
            char hour[16];
            squall_format(hour, sizeof hour, "%02d:00", step / SUN_STEPS_PER_HOUR % 24);
            squall_debug_draw_label(on->debug_draw, point, hour);
        }
        last = point;
    }
}

static void draw_sun_paths(const overlay_context *on)
{
    squall_color sunlight = on->debug_draw->color;
    for (size_t sun = 0; sun < on->frame->sun_count; sun++) {
        on->debug_draw->color = on->frame->suns[sun]->moon ? (squall_color){0.65F, 0.75F, 1} : sunlight;
        draw_sun_path(on, sun);
    }
}

static const struct {
    const char *name;
    void (*draw)(const overlay_context *on);
    squall_color color;
    bool on_top;
    const char *list;
} overlays[] = {
    {"Catch planes", draw_items, {1, 0.62F, 0.2F}, true, "catch_planes"},
    {"Water", draw_water, {0.3F, 0.75F, 1}, true, "water"},
    {"Cover", draw_cover, {0.5F, 1, 0.85F}, false, NULL},
    {"Colliders", draw_items, {1, 0.35F, 0.35F}, true, "colliders"},
    {"Solid scenery", draw_solid_scenery, {1, 0.6F, 0.6F}, false, NULL},
    {"Emitters", draw_items, {1, 0.55F, 1}, true, "emitters"},
    {"Lights", draw_items, {1, 0.95F, 0.6F}, true, "lights"},
    {"Sounds", draw_items, {0.6F, 1, 0.5F}, false, "sounds"},
    {"Portals", draw_items, {0.75F, 0.6F, 1}, true, "portals"},
    {"Regions", draw_items, {0.9F, 0.9F, 0.9F}, true, "regions"},
    {"Sun paths", draw_sun_paths, {1, 0.82F, 0.3F}, true, NULL},
};

_Static_assert(SQUALL_COUNT(overlays) <= SQUALL_MAX_OVERLAYS, "each overlay needs its switch");

void squall_overlays_choose(squall_walk_mode *walk)
{
    for (size_t i = 0; i < SQUALL_COUNT(overlays); i++)
        if (squall_ui_tile(overlays[i].name, walk->overlays[i], i, 3))
            walk->overlays[i] = !walk->overlays[i];
}

void squall_overlays_draw(squall_viewer *viewer)
{
    squall_world *world = viewer->session.world;
    overlay_context on = {&viewer->debug_draw, world, &viewer->editor.file, NULL, squall_world_frame(world)};
    for (size_t i = 0; i < SQUALL_COUNT(overlays); i++)
        if (viewer->walk->overlays[i]) {
            viewer->debug_draw.color = overlays[i].color;
            viewer->debug_draw.on_top = overlays[i].on_top;
            on.list = overlays[i].list;
            overlays[i].draw(&on);
        }
}
