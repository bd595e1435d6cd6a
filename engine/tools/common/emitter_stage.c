#include "tools/common/emitter_stage.h"

#include "base/memory.h"
#include "base/text.h"
#include "sim/zone_access.h"

#include <stdlib.h>

#define SAMPLE_SECONDS (1.0F / SQUALL_TICKS_PER_SECOND)
/* This share of the particles, at each end of each axis, are outliers that need not be in view. */
#define OUTLIERS 0.02F
/* This share of a falling effect would pass the floor, so that it is seen to land. */
#define UNDER_FLOOR 0.1F
/* Particles are thrown up if, at birth, this share of their speed is upward. */
#define THROWN_UP 0.05F
#define LEAST_RADIUS 0.4F

enum { SAMPLE_STEPS = 6 * SQUALL_TICKS_PER_SECOND, SAMPLES_PER_STEP = 64, GRID_CELLS = 20, PATH_DASHES = 40 };

typedef struct samples {
    float places[3][SAMPLE_STEPS * SAMPLES_PER_STEP];
    size_t count;
    float total_size, life;
    float launch_rise, launch_speed; /* Summed over the newborn. */
} samples;

static squall_status spawn(const squall_emitter_stage *stage, squall_world *world, float height,
                           squall_projectile *projectile, squall_emitter_id *id, squall_error *error)
{
    squall_spawn_desc desc = squall_spawn_desc_default();
    desc.emitter = stage->emitter;
    desc.position.y = height;
    *projectile = stage->projectile;
    squall_status status = squall_world_set_wind(world, &stage->wind, 0);
    status = status ? status : squall_projectile_launch(projectile, world);
    desc.attach = projectile->actor;
    return squall_world_outcome(world, status ? status : squall_world_spawn(world, &desc, id), error);
}

/* Evenly from all of the effect's parts, and others at each step. */
static void take_samples(samples *seen, const squall_frame *frame, size_t step)
{
    size_t total = 0;
    for (size_t i = 0; i < frame->batch_count; i++)
        total += frame->batches[i]->count;
    size_t stride = total / SAMPLES_PER_STEP + 1;
    size_t index = step % stride;
    for (size_t i = 0; i < frame->batch_count; index -= frame->batches[i++]->count)
        for (; index < frame->batches[i]->count; index += stride, seen->count++) {
            squall_particle particle = squall_particle_batch_get(frame->batches[i], index);
            seen->places[0][seen->count] = (float)particle.position.x;
            seen->places[1][seen->count] = (float)particle.position.y;
            seen->places[2][seen->count] = (float)particle.position.z;
            seen->total_size += particle.size;
            seen->life = fmaxf(seen->life, particle.life);
            if (particle.age < 2 * SAMPLE_SECONDS) {
                seen->launch_rise += particle.velocity.y;
                seen->launch_speed += squall_vec3_length(particle.velocity);
            }
        }
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The point below which `share` of the samples lie, on each axis. They must be sorted. */
static squall_vec3 quantile(const samples *seen, float share)
{
    size_t at = (size_t)(share * (float)seen->count);
    return (squall_vec3){seen->places[0][at], seen->places[1][at], seen->places[2][at]};
}

static void drop_samples_under_floor(samples *seen)
{
    size_t kept = 0;
    float mean_size = seen->total_size / (float)seen->count;
    for (size_t i = 0; i < seen->count; i++) {
        bool above = seen->places[1][i] >= 0;
        for (size_t axis = 0; axis < SQUALL_COUNT(seen->places); axis++)
            seen->places[axis][kept] = seen->places[axis][i];
        kept += above;
    }
    seen->count = kept;
    seen->total_size = mean_size * (float)kept;
}

static void fit(squall_emitter_stage *stage, samples *seen)
{
    /* What is thrown up starts from the floor and ends on it, however far it would fall without one. */
    if (seen->launch_rise > THROWN_UP * seen->launch_speed)
        drop_samples_under_floor(seen);
    for (size_t axis = 0; axis < SQUALL_COUNT(seen->places); axis++)
        qsort(seen->places[axis], seen->count, sizeof(float), compare_floats);
    squall_vec3 low = quantile(seen, OUTLIERS);
    squall_vec3 high = quantile(seen, 1 - OUTLIERS);
    stage->lift =
        !stage->projectile.path && high.y < -low.y / 8 ? fmaxf(0, -quantile(seen, UNDER_FLOOR).y) : 0;
    float top = fmaxf(high.y, 0) + stage->lift;
    float half_width = fmaxf(high.x - low.x, high.z - low.z) / 2;
    float particle_radius = seen->count ? seen->total_size / (float)seen->count / 2 : 0;
    stage->focus = (squall_point){(low.x + high.x) / 2, (top + particle_radius) / 2, (low.z + high.z) / 2};
    stage->radius = fmaxf(LEAST_RADIUS, fmaxf(top / 2, half_width) + particle_radius);
    stage->life = seen->life;
}

squall_status squall_emitter_stage_measure(squall_emitter_stage *stage, const squall_host *host,
                                           squall_error *error)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = host;
    desc.zone_text = "terrain: none";
    desc.camera = false;
    squall_world *world = squall_world_create(&desc, error);
    if (!world)
        return error->status;
    squall_scene *scene = squall_scene_create(world, error); /* Which lends any meshes. */
    samples *seen = squall_alloc(host, 1, sizeof *seen);
    squall_projectile projectile;
    squall_status status = !scene ? error->status
                           : seen ? spawn(stage, world, 0, &projectile, NULL, error)
                                  : squall_fail_memory(error);
    for (int step = 0; step < SAMPLE_STEPS && !status; step++) {
        squall_projectile_steer(&projectile, world, (double)step * SAMPLE_SECONDS, SAMPLE_SECONDS);
        status = squall_world_outcome(world, squall_world_simulate(world, SAMPLE_SECONDS), error);
        take_samples(seen, squall_world_frame(world), (size_t)step);
    }
    if (!status)
        fit(stage, seen);
    squall_free(host, seen);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    return status;
}

/* The catch plane shades the east half of the effect, and the pool lies under the west half. */
static squall_point plane_centre(const squall_emitter_stage *stage)
{
    return (squall_point){stage->focus.x + stage->radius * 0.6, stage->focus.y * 0.8, stage->focus.z};
}

static void describe_pool(const squall_emitter_stage *stage, squall_buffer *zone)
{
    double x = stage->focus.x - stage->radius * 0.6;
    double depth = stage->radius * 0.08;
    squall_buffer_format(zone,
                         "water: {position: [%f, %f, %f], size: [%f, %f], depth: %f, color: \"#3f8fb5\"}\n",
                         x, depth, stage->focus.z, stage->radius, stage->radius * 1.6, depth);
    squall_buffer_add(zone, "scenery:\n");
    for (int wall = 0; wall < 4; wall++) {
        double side = wall % 2 ? stage->radius : -stage->radius;
        bool across = wall < 2;
        squall_buffer_format(
            zone, "  - {shape: box, color: \"#8a8d92\", position: [%f, %f, %f], size: [%f, %f, %f]}\n",
            x + (across ? 0 : side / 2), depth * 0.6, stage->focus.z + (across ? side * 0.8 : 0),
            across ? stage->radius + depth / 2 : depth / 2, depth * 1.2,
            across ? depth / 2 : stage->radius * 1.6);
    }
}

static void describe_zone(const squall_emitter_stage *stage, squall_buffer *zone)
{
    squall_buffer_format(zone,
                         "name: Stage\n"
                         "clock: {time: \"%s\"}\n"
                         "sky: {day: none, stars: none, clouds: none}\n"
                         "suns: []\n"
                         "light: {sunless: {intensity: 0.8, elevation: 50}}\n"
                         "fog: {near: 10, far: 1500, color: \"#3a414c\"}\n"
                         "terrain: {color: \"#383b41\", size: [4000, 0, 4000]}\n",
                         stage->night ? "00:00" : "12:00");
    if (stage->catch_plane) {
        squall_point centre = plane_centre(stage);
        squall_buffer_format(zone, "catch_planes: {position: [%f, %f, %f], size: [%f, %f]}\n", centre.x,
                             centre.y, centre.z, stage->radius, stage->radius * 1.6);
    }
    if (stage->pool)
        describe_pool(stage, zone);
}

squall_status squall_emitter_stage_open(const squall_emitter_stage *stage, squall_world_desc desc,
                                        const squall_viewpoint *camera, squall_session *session,
                                        const squall_emitter **shown, squall_error *error)
{
    squall_buffer zone = {.host = desc.host};
    describe_zone(stage, &zone);
    desc.zone = NULL;
    desc.zone_text = zone.text;
    desc.seed = stage->seed;
    squall_status status =
        zone.failed ? squall_fail_memory(error) : squall_session_open(session, &desc, camera, error);
    squall_buffer_free(&zone);
    if (status)
        return status;
    squall_emitter_id id = {0};
    status = spawn(stage, session->world, stage->lift, &session->projectile, &id, error);
    if (status)
        squall_session_close(session);
    else if (shown)
        *shown = squall_world_emitter_description(session->world, id);
    return status;
}

double squall_emitter_stage_seconds(const squall_emitter_stage *stage)
{
    if (stage->projectile.path) /* Just short of where it starts again. */
        return 0.99 * squall_projectile_lap_seconds(&stage->projectile);
    /* Rounded up, so that six moments fall on round times. */
    const double step = 0.3;
    return ceil(squall_clamp(stage->life, 1, 12) / step - 1e-6) * step;
}

float squall_emitter_stage_grid_metres(const squall_emitter_stage *stage)
{
    return stage->radius < 1 ? 0.25F : stage->radius < 8 ? 1 : stage->radius < 40 ? 5 : 25;
}

void squall_emitter_stage_draw(const squall_emitter_stage *stage, squall_debug_draw *debug_draw)
{
    float cell = squall_emitter_stage_grid_metres(stage);
    float side = cell * GRID_CELLS;
    squall_point origin = {0, cell / 200, 0};
    debug_draw->on_top = false;
    debug_draw->color = squall_color_scale((squall_color){0.36F, 0.38F, 0.42F}, stage->night ? 0.6F : 1);
    squall_debug_draw_grid(debug_draw, origin, (float[]){side, side}, cell);
    debug_draw->color = (squall_color){0.8F, 0.4F, 0.38F};
    squall_debug_draw_line(debug_draw, origin, (squall_point){side / 2, origin.y, 0});
    debug_draw->color = (squall_color){0.4F, 0.55F, 0.85F};
    squall_debug_draw_line(debug_draw, origin, (squall_point){0, origin.y, side / 2});
    debug_draw->color = (squall_color){0.55F, 0.85F, 0.65F};
    for (int dash = 0; stage->projectile.path && dash < PATH_DASHES; dash++)
        squall_debug_draw_line(debug_draw,
                               squall_flight_path_at(stage->projectile.path, (double)dash / PATH_DASHES),
                               squall_flight_path_at(stage->projectile.path, (dash + 0.5) / PATH_DASHES));
    if (stage->catch_plane) {
        debug_draw->color = (squall_color){1, 0.62F, 0.2F};
        squall_debug_draw_grid(debug_draw, plane_centre(stage),
                               (float[]){stage->radius, stage->radius * 1.6F}, stage->radius / 5);
    }
}

squall_orbit squall_emitter_stage_orbit(const squall_emitter_stage *stage, float aspect)
{
    float half_view = tanf(squall_radians(SQUALL_EMITTER_STAGE_FIELD_OF_VIEW / 2)) * fminf(aspect, 1);
    return (squall_orbit){stage->focus, .heading = 340, .pitch = -10,
                          .distance = 1.5F * stage->radius / half_view};
}

squall_viewpoint squall_orbit_viewpoint(const squall_orbit *orbit)
{
    squall_vec3 back = squall_vec3_scale(squall_direction(orbit->heading, orbit->pitch), -orbit->distance);
    return (squall_viewpoint){true, squall_point_add(orbit->focus, back), orbit->heading, orbit->pitch, NULL};
}
