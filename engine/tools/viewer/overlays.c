/* Overlays show what a picture does not: where rain stops, what is solid, and what was placed where. */
#include "sim/cover/cover.h"
#include "tools/viewer/ui.h"
#include "tools/viewer/walk_mode.h"
#include <squall/scene.h>

#define LABEL_METRES 80.0F
#define SOLID_METRES 40.0F
#define MARKER_METRES 0.25F
#define GRID_METRES 2.0F
#define COVER_CELL_METRES 0.5F
#define SUN_PATH_METRES 100.0F

enum { COVER_CELLS = 40, SUN_STEPS_PER_HOUR = 4, SUN_LABEL_HOURS = 2 };

typedef struct canvas {
    squall_debug_draw *sketch;
    squall_world *world;
    const squall_zone *zone;
    const squall_scene *scene;
    const squall_frame *frame;
} canvas;

static bool is_within(const canvas *on, squall_point position, float metres)
{
    return squall_vec3_length(squall_point_from(position, on->frame->camera.position)) < metres;
}

static void label(const canvas *on, squall_point position, const char *name, const char *otherwise)
{
    if ((name || otherwise) && is_within(on, position, LABEL_METRES))
        squall_debug_draw_label(on->sketch,
                                squall_point_add(position, (squall_vec3){0, 2 * MARKER_METRES, 0}),
                                name ? name : otherwise);
}

static void mark(const canvas *on, squall_point position, float radius, const char *name,
                 const char *otherwise)
{
    squall_debug_draw_ball(on->sketch, position, radius);
    label(on, position, name, otherwise);
}

static void sketch_catch_planes(const canvas *on)
{
    for (size_t i = 0; i < on->zone->catch_planes.count; i++) {
        const squall_catch_plane_desc *plane = &on->zone->catch_planes.items[i];
        squall_debug_draw_grid(on->sketch, plane->position, plane->size, GRID_METRES);
        label(on, plane->position, plane->name, NULL);
    }
}

static void sketch_water(const canvas *on)
{
    for (size_t i = 0; i < on->zone->water.count; i++) {
        const squall_zone_water *water = &on->zone->water.items[i];
        squall_debug_draw_grid(on->sketch, water->position, water->size, GRID_METRES);
        if (water->has_depth)
            squall_debug_draw_box(
                on->sketch, squall_point_add(water->position, (squall_vec3){0, -water->depth / 2, 0}),
                (squall_vec3){water->size[0], water->depth, water->size[1]}, (squall_vec3){0});
        label(on, water->position, water->name, NULL);
    }
}

/* A net around the camera, lying on whatever the rain meets first. It is cut where it would hang. */
static void sketch_cover(const canvas *on)
{
    const squall_cover *cover = squall_world_cover(on->world);
    squall_point eye = on->frame->camera.position;
    squall_point knots[2 * COVER_CELLS + 1];
    for (int row = 0; row <= 2 * COVER_CELLS; row++)
        for (int column = 0; column <= 2 * COVER_CELLS; column++) {
            squall_point knot = {
                (round(eye.x / COVER_CELL_METRES) + column - COVER_CELLS) * COVER_CELL_METRES, 0,
                (round(eye.z / COVER_CELL_METRES) + row - COVER_CELLS) * COVER_CELL_METRES};
            knot.y = squall_cover_height(cover, knot.x, knot.z) + 0.03;
            if (row > 0 && fabs(knot.y - knots[column].y) < 2 * COVER_CELL_METRES)
                squall_debug_draw_line(on->sketch, knots[column], knot);
            if (column > 0 && fabs(knot.y - knots[column - 1].y) < 2 * COVER_CELL_METRES)
                squall_debug_draw_line(on->sketch, knots[column - 1], knot);
            knots[column] = knot;
        }
}

static void sketch_colliders(const canvas *on)
{
    for (size_t i = 0; i < on->zone->colliders.count; i++) {
        const squall_collider *collider = &on->zone->colliders.items[i];
        squall_debug_draw_box(on->sketch, collider->position, collider->size, collider->rotation);
        label(on, collider->position, collider->name, NULL);
    }
}

static void sketch_solid_scenery(const canvas *on)
{
    const squall_contents *contents = squall_scene_contents(on->scene);
    for (size_t i = 0; i < contents->instance_count; i++) {
        const squall_instance *instance = contents->instances[i];
        squall_point centre = squall_point_add(
            instance->pose.position, squall_vec3_mix(instance->bounds.min, instance->bounds.max, 0.5F));
        if (on->zone->scenery.items[i].collision != SQUALL_COLLISION_NONE &&
            is_within(on, centre, SOLID_METRES))
            squall_debug_draw_box(on->sketch, centre,
                                  squall_vec3_subtract(instance->bounds.max, instance->bounds.min),
                                  (squall_vec3){0});
    }
}

static void sketch_emitters(const canvas *on)
{
    for (size_t i = 0; i < on->zone->emitters.count; i++) {
        const squall_placed_emitter *emitter = &on->zone->emitters.items[i];
        mark(on, squall_item_position(on->scene, emitter->position, emitter->on_ground), MARKER_METRES,
             emitter->name, emitter->emitter.name);
    }
}

static void sketch_lights(const canvas *on)
{
    for (size_t i = 0; i < on->zone->lights.count; i++) {
        const squall_placed_light *light = &on->zone->lights.items[i];
        mark(on, squall_item_position(on->scene, light->position, light->on_ground), MARKER_METRES,
             light->name, NULL);
    }
}

static void sketch_sounds(const canvas *on)
{
    for (size_t i = 0; i < on->zone->sounds.count; i++) {
        const squall_placed_sound *sound = &on->zone->sounds.items[i];
        mark(on, squall_item_position(on->scene, sound->position, sound->on_ground), sound->radius,
             sound->name, sound->sound.name);
    }
}

static void sketch_portals(const canvas *on)
{
    for (size_t i = 0; i < on->zone->portals.count; i++) {
        const squall_portal *portal = &on->zone->portals.items[i];
        mark(on, squall_item_position(on->scene, portal->position, portal->on_ground), portal->radius,
             portal->name, portal->zone.name);
    }
}

static void sketch_regions(const canvas *on)
{
    for (size_t i = 0; i < on->zone->regions.count; i++) {
        const squall_region *region = &on->zone->regions.items[i];
        squall_debug_draw_box(on->sketch, region->position, region->size, (squall_vec3){0});
        label(on, region->position, region->name, region->ambience.name);
    }
}

static void sketch_sun_path(const canvas *on, size_t sun)
{
    squall_point eye = on->frame->camera.position;
    squall_point last = eye;
    for (int step = 0; step <= 24 * SUN_STEPS_PER_HOUR; step++) {
        squall_vec3 direction = squall_world_sun_direction(on->world, sun, (double)step / SUN_STEPS_PER_HOUR);
        squall_point point = squall_point_add(eye, squall_vec3_scale(direction, SUN_PATH_METRES));
        if (step > 0 && direction.y > 0 && last.y > eye.y)
            squall_debug_draw_line(on->sketch, last, point);
        if (step > 0 && direction.y > 0 && step % (SUN_LABEL_HOURS * SUN_STEPS_PER_HOUR) == 0) {
            char hour[16];
            squall_format(hour, sizeof hour, "%02d:00", step / SUN_STEPS_PER_HOUR % 24);
            squall_debug_draw_label(on->sketch, point, hour);
        }
        last = point;
    }
}

static void sketch_sun_paths(const canvas *on)
{
    squall_color sunlight = on->sketch->color;
    for (size_t sun = 0; sun < on->frame->sun_count; sun++) {
        on->sketch->color = on->frame->suns[sun]->moon ? (squall_color){0.65F, 0.75F, 1} : sunlight;
        sketch_sun_path(on, sun);
    }
}

static const struct {
    const char *name;
    void (*sketch)(const canvas *on);
    squall_color color;
    bool on_top;
} overlays[] = {
    {"Catch planes", sketch_catch_planes, {1, 0.62F, 0.2F}, true},
    {"Water", sketch_water, {0.3F, 0.75F, 1}, true},
    {"Cover", sketch_cover, {0.5F, 1, 0.85F}, false},
    {"Colliders", sketch_colliders, {1, 0.35F, 0.35F}, true},
    {"Solid scenery", sketch_solid_scenery, {1, 0.6F, 0.6F}, false},
    {"Emitters", sketch_emitters, {1, 0.55F, 1}, true},
    {"Lights", sketch_lights, {1, 0.95F, 0.6F}, true},
    {"Sounds", sketch_sounds, {0.6F, 1, 0.5F}, false},
    {"Portals", sketch_portals, {0.75F, 0.6F, 1}, true},
    {"Regions", sketch_regions, {0.9F, 0.9F, 0.9F}, true},
    {"Sun paths", sketch_sun_paths, {1, 0.82F, 0.3F}, true},
};

_Static_assert(SQUALL_COUNT(overlays) <= SQUALL_MAX_OVERLAYS, "each overlay needs its switch");

void squall_overlays_choose(squall_walk_mode *visit)
{
    for (size_t i = 0; i < SQUALL_COUNT(overlays); i++)
        if (squall_ui_tile(overlays[i].name, visit->overlays[i], i, 3))
            visit->overlays[i] = !visit->overlays[i];
}

void squall_overlays_draw_lines(squall_viewer *viewer)
{
    squall_world *world = viewer->session.world;
    const canvas on = {&viewer->sketch, world, squall_world_zone(world), viewer->session.scene,
                       squall_world_frame(world)};
    for (size_t i = 0; i < SQUALL_COUNT(overlays); i++)
        if (viewer->visit->overlays[i]) {
            viewer->sketch.color = overlays[i].color;
            viewer->sketch.on_top = overlays[i].on_top;
            overlays[i].sketch(&on);
        }
}
