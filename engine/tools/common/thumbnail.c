/* Solid things are drawn by the renderer in a zone made for them, emitters on their stage at their fullest
 * moment, and pictures as they are. */
#include "tools/common/thumbnail.h"

#include "base/geometry.h"
#include "content/emitter.h"
#include "content/library.h"
#include "image/heightmap.h"
#include "image/mipmaps.h"
#include "scene/scene.h"
#include "tools/common/emitter_stage.h"

#include <stdlib.h>
#include <string.h>

#define ASPECT ((float)SQUALL_THUMBNAIL_WIDTH / SQUALL_THUMBNAIL_HEIGHT)
#define FIELD_OF_VIEW 26.0F
#define HEADING 325.0F
#define PITCH (-22.0F)
#define MARGIN 1.15F
#define FLOOR_GAP 0.01F      /* Metres. */
#define KINDLING_SECONDS 1.5 /* For a prefab's emitters. */
#define SUPERSAMPLING 1.5F
#define MESH_METRES 3.0F /* Every mesh is scaled to this diagonal, which the nearest shadow map holds. */
#define MOST_FOOTING                                                                                         \
    0.3F                   /* Of its height: what a thing may have below its origin, to stand in the ground. \
                            */
#define EMITTER_ZOOM 0.72F /* Of the stage's distance. */
#define LEAST_COVER 0.02F  /* Of the picture. With less, the camera goes closer to one particle. */
#define CLOSE_UP 0.25F
#define CLEAR_CONTRAST 130.0F /* Levels of 255, by which an effect differs from the stage. */
#define LEAST_CONTRAST 16.0F
#define MOST_GAIN 5.0F
enum { MOST_CLOSE_UPS = 2, STRONGEST_PIXELS = 60, MOMENTS = 24, CHEQUER_PIXELS = 12 };

static const squall_frame *look_from(const squall_session *session, squall_orbit orbit)
{
    squall_viewpoint eye = squall_orbit_viewpoint(&orbit);
    squall_world_move_camera(session->world, eye.position, eye.heading, eye.pitch);
    return squall_world_frame(session->world);
}

static squall_status shoot(squall_offscreen *offscreen, const squall_scene *scene, const squall_frame *frame,
                           float field_of_view, squall_thumbnail *thumbnail, squall_error *error)
{
    squall_shot shot = {SQUALL_THUMBNAIL_WIDTH, SQUALL_THUMBNAIL_HEIGHT, SQUALL_QUALITY_LOW, field_of_view,
                        .render_scale = SUPERSAMPLING};
    squall_status status = squall_offscreen_shoot(offscreen, scene, frame, &shot, error);
    squall_offscreen_drop_scene(offscreen);
    for (size_t i = 0; !status && i < SQUALL_THUMBNAIL_PIXELS; i++) {
        memcpy(thumbnail->pixels[i], &offscreen->pixels[3 * i], 3);
        thumbnail->pixels[i][3] = UINT8_MAX;
    }
    return status;
}

static squall_world_desc world_desc(const squall_offscreen *offscreen)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = offscreen->host;
    desc.quality = SQUALL_QUALITY_MEDIUM;
    return desc;
}

/* Fails if the file does not load. */
static squall_status describe(const squall_host *host, squall_file_kind kind, const char *reference,
                              squall_thumbnail *thumbnail, squall_error *error)
{
    squall_library library;
    squall_library_init(&library, host);
    const squall_header *file = squall_library_load(&library, kind, "", reference);
    squall_status status = file ? SQUALL_OK : squall_problems_report(&library.problems, error);
    if (file && file->description)
        squall_format(thumbnail->caption, sizeof thumbnail->caption, "%s", file->description);
    squall_library_free(&library);
    return status;
}

/* ---- Solid things ---- */

static squall_status open_studio(const squall_offscreen *offscreen, squall_file_kind kind,
                                 const char *reference, float scale, float floor, const squall_session *last,
                                 squall_session *session, squall_error *error)
{
    bool is_mesh = kind == SQUALL_FILE_MESH;
    squall_buffer zone = {.host = offscreen->host};
    squall_buffer_format(
        &zone,
        "clock: {time: \"12:00\"}\n"
        "sky: {day: none, stars: none, clouds: none}\n"
        "suns: []\n"
        "light: {ambient: \"#b4b6ba\", sunless: {intensity: 1.1, azimuth: 195, elevation: 48}}\n"
        "fog: {near: 5000, far: 9000}\n"
        "terrain: {color: \"#44484f\", position: [0, %f, 0]}\n"
        "%s: {scale: %g, %s: ",
        floor, is_mesh ? "scenery" : "prefabs", scale,
        is_mesh ? "collision: none, catch_rain: false, mesh" : "prefab");
    squall_buffer_add_quoted(&zone, reference);
    squall_buffer_add(&zone, "}\n");
    squall_world_desc desc = world_desc(offscreen);
    desc.zone_text = zone.text;
    squall_status status =
        zone.failed ? squall_fail_memory(error)
                    : squall_session_reopen(session, last, last ? SQUALL_REUSE_MESHES : SQUALL_REUSE_NOTHING,
                                            &desc, NULL, error);
    squall_buffer_free(&zone);
    return status;
}

/* A box around places, along some axes. From an `eye`, its x and y are tangents; otherwise they are metres.
 */
typedef struct survey {
    squall_basis axes;
    const squall_point *eye;
    float floor; /* Whatever is under it counts as on it. */
    squall_box box;
} survey;

static void take_in(survey *so_far, squall_point origin, squall_vec3 offset)
{
    squall_point place = squall_point_add(origin, offset);
    place.y = fmax(place.y, so_far->floor);
    squall_vec3 at = squall_basis_apply_transposed(
        &so_far->axes, squall_point_from(place, so_far->eye ? *so_far->eye : (squall_point){0}));
    so_far->box =
        squall_box_with(so_far->box, so_far->eye ? (squall_vec3){at.x / at.z, at.y / at.z, at.z} : at);
}

static void take_in_model(survey *so_far, const squall_model *model, const squall_pose *pose)
{
    for (size_t part = 0; part < model->surface_count; part++) {
        const squall_surface *surface = model->surfaces[part];
        const uint32_t *indices = model->indices + surface->first_index;
        bool shows = surface->lod <= 0 && surface->role != SQUALL_SURFACE_COLLIDER;
        for (size_t i = 0; shows && i < surface->index_count; i++)
            take_in(so_far, pose->position,
                    squall_basis_apply(&pose->basis, model->vertices[indices[i]].position));
    }
}

static void take_in_block(survey *so_far, squall_point foot, squall_vec3 size)
{
    for (int corner = 0; corner < 8; corner++)
        take_in(so_far, foot,
                (squall_vec3){size.x * (corner & 1 ? 0.5F : -0.5F), corner & 2 ? size.y : 0,
                              size.z * (corner & 4 ? 0.5F : -0.5F)});
}

static squall_box measure(const squall_scene *scene, survey so_far)
{
    static const squall_vec3 usual = {2, 2, 2}; /* Metres, for what has no size of its own. */
    const squall_contents *contents = &scene->contents;
    const squall_zone *zone = scene->zone;
    so_far.box = (squall_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < contents->instance_count; i++)
        take_in_model(&so_far, contents->models[contents->instances[i]->model],
                      &contents->instances[i]->pose);
    for (size_t i = 0; i < zone->water.count; i++)
        take_in_block(&so_far, zone->water.items[i].position,
                      (squall_vec3){zone->water.items[i].size[0], 0, zone->water.items[i].size[1]});
    for (size_t i = 0; i < zone->emitters.count; i++)
        take_in_block(&so_far, zone->emitters.items[i].position, usual);
    for (size_t i = 0; i < contents->scatter_count; i++)
        for (size_t cell = 0; cell < contents->scatters[i]->cell_count; cell++) {
            const squall_scatter_cell *copies = &contents->scatters[i]->cells[cell];
            take_in(&so_far, copies->origin, copies->bounds.min);
            take_in(&so_far, copies->origin, copies->bounds.max);
        }
    if (so_far.box.min.x > so_far.box.max.x)
        take_in_block(&so_far, (squall_point){0}, usual);
    return so_far.box;
}

/* From where all of it is surely ahead, and then closer, as far as perspective allows. */
static squall_orbit frame_scene(const squall_scene *scene, float floor)
{
    squall_vec3 ahead = squall_direction(HEADING, PITCH), right = squall_direction(HEADING + 90, 0);
    squall_basis axes = {right, squall_vec3_cross(right, ahead), ahead};
    squall_box box = measure(scene, (survey){axes, .floor = floor});
    float edge = tanf(squall_radians(FIELD_OF_VIEW / 2));
    squall_orbit orbit = {
        squall_point_add((squall_point){0}, squall_basis_apply(&axes, squall_box_centre(box))), HEADING,
        PITCH, squall_vec3_length(squall_box_size(box)) / 2 / edge};
    squall_point eye = squall_orbit_viewpoint(&orbit).position;
    squall_box seen = measure(scene, (survey){axes, &eye, .floor = floor});
    squall_vec3 off = squall_vec3_scale(squall_box_centre(seen), orbit.distance),
                size = squall_box_size(seen);
    orbit.focus = squall_point_add(orbit.focus, squall_basis_apply(&axes, (squall_vec3){off.x, off.y, 0}));
    orbit.distance =
        fmaxf(orbit.distance * MARGIN * fmaxf(size.y, size.x / ASPECT) / 2 / edge, squall_box_size(box).z);
    return orbit;
}

static squall_status draw_mesh(squall_offscreen *offscreen, const char *path, squall_thumbnail *thumbnail,
                               squall_error *error)
{
    squall_session natural, fitted;
    if (open_studio(offscreen, SQUALL_FILE_MESH, path, 1, 0, NULL, &natural, error))
        return error->status;
    squall_box box = measure(natural.scene, (survey){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .floor = -INFINITY});
    squall_vec3 size = squall_box_size(box);
    squall_format(thumbnail->caption, sizeof thumbnail->caption, "%.3g × %.3g m, and %.3g m high", size.x,
                  size.z, size.y);
    float scale = squall_clamp(MESH_METRES / squall_vec3_length(size), 1e-4F, 1e4F);
    float floor = box.min.y < 0 && -box.min.y < MOST_FOOTING * size.y ? 0 : box.min.y * scale - FLOOR_GAP;
    squall_status status =
        open_studio(offscreen, SQUALL_FILE_MESH, path, scale, floor, &natural, &fitted, error);
    if (!status) {
        status = shoot(offscreen, fitted.scene, look_from(&fitted, frame_scene(fitted.scene, floor)),
                       FIELD_OF_VIEW, thumbnail, error);
        squall_session_close(&fitted);
    }
    squall_session_close(&natural);
    return status;
}

static squall_status draw_prefab(squall_offscreen *offscreen, const char *reference,
                                 squall_thumbnail *thumbnail, squall_error *error)
{
    squall_session session;
    if (describe(offscreen->host, SQUALL_FILE_PREFAB, reference, thumbnail, error) ||
        open_studio(offscreen, SQUALL_FILE_PREFAB, reference, 1, -FLOOR_GAP, NULL, &session, error))
        return error->status;
    bool failed = squall_session_run_to(&session, KINDLING_SECONDS, error) ||
                  shoot(offscreen, session.scene, look_from(&session, frame_scene(session.scene, 0)),
                        FIELD_OF_VIEW, thumbnail, error);
    squall_session_close(&session);
    return failed ? error->status : SQUALL_OK;
}

/* ---- Emitters ---- */

static float fullness(const squall_frame *frame)
{
    float sum = 0;
    for (size_t i = 0; i < frame->batch_count; i++)
        for (size_t index = 0; index < frame->batches[i]->count; index++) {
            squall_particle particle = squall_particle_batch_get(frame->batches[i], index);
            sum += particle.size * particle.alpha * (particle.color.r + particle.color.g + particle.color.b);
        }
    return sum;
}

/* Whether it is a weather's layer whose particles, like raindrops, are too fine to be seen from outside it.
 */
static bool is_fine_layer(const squall_emitter *emitter, const squall_frame *frame, squall_orbit orbit)
{
    float pixel = 2 * orbit.distance * tanf(squall_radians(SQUALL_EMITTER_STAGE_FIELD_OF_VIEW / 2)) /
                  SQUALL_THUMBNAIL_HEIGHT;
    return squall_node_find(emitter->header.node, "layer") && frame->batch_count &&
           frame->batches[0]->count && squall_particle_batch_get(frame->batches[0], 0).size < pixel;
}

/* Strengthens what the particles add to the bare stage, until the strongest of it is clear. Returns the share
 * of the picture that they then mark. */
static float bring_out(squall_thumbnail *thumbnail, const squall_thumbnail *bare)
{
    size_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < SQUALL_THUMBNAIL_PIXELS; i++) {
        int contrast = 0;
        for (int channel = 0; channel < 3; channel++)
            contrast = (int)fmax(contrast, abs(thumbnail->pixels[i][channel] - bare->pixels[i][channel]));
        counts[contrast]++;
    }
    int strongest = UINT8_MAX;
    for (size_t passed = 0; strongest > 1 && (passed += counts[strongest]) < STRONGEST_PIXELS;)
        strongest--;
    float gain = squall_clamp(CLEAR_CONTRAST / (float)strongest, 1, MOST_GAIN);
    for (size_t i = 0; i < SQUALL_THUMBNAIL_PIXELS; i++)
        for (int channel = 0; channel < 3; channel++) {
            float back = bare->pixels[i][channel];
            thumbnail->pixels[i][channel] = (uint8_t)squall_clamp(
                back + gain * ((float)thumbnail->pixels[i][channel] - back), 0, UINT8_MAX);
        }
    size_t marked = 0;
    for (size_t contrast = (size_t)(LEAST_CONTRAST / gain); contrast <= UINT8_MAX; contrast++)
        marked += counts[contrast];
    return (float)marked / SQUALL_THUMBNAIL_PIXELS;
}

static squall_status shoot_particles(squall_offscreen *offscreen, const squall_session *session,
                                     squall_orbit orbit, squall_thumbnail *thumbnail, float *cover,
                                     squall_error *error)
{
    squall_thumbnail bare;
    const squall_frame *frame = look_from(session, orbit);
    squall_frame empty = *frame;
    empty.batch_count = 0;
    if (shoot(offscreen, session->scene, &empty, SQUALL_EMITTER_STAGE_FIELD_OF_VIEW, &bare, error) ||
        shoot(offscreen, session->scene, frame, SQUALL_EMITTER_STAGE_FIELD_OF_VIEW, thumbnail, error))
        return error->status;
    *cover = bring_out(thumbnail, &bare);
    return SQUALL_OK;
}

/* One that is strong, and near to `place`. */
static squall_point particle_near(const squall_frame *frame, squall_point place)
{
    squall_point nearest = place;
    float best = INFINITY;
    for (size_t i = 0; i < frame->batch_count; i++)
        for (size_t index = 0; index < frame->batches[i]->count; index++) {
            squall_particle particle = squall_particle_batch_get(frame->batches[i], index);
            float miss = squall_vec3_length(squall_point_from(particle.position, place)) /
                         (particle.alpha * particle.alpha);
            nearest = miss < best ? particle.position : nearest;
            best = fminf(miss, best);
        }
    return nearest;
}

static squall_status draw_emitter(squall_offscreen *offscreen, const char *reference,
                                  squall_thumbnail *thumbnail, squall_error *error)
{
    squall_emitter_stage stage = {.emitter = reference, .seed = 1};
    squall_session session;
    if (describe(offscreen->host, SQUALL_FILE_EMITTER, reference, thumbnail, error) ||
        squall_emitter_stage_measure(&stage, offscreen->host, error))
        return error->status;
    squall_orbit orbit = squall_emitter_stage_orbit(&stage, ASPECT);
    orbit.distance *= EMITTER_ZOOM;
    squall_viewpoint eye = squall_orbit_viewpoint(&orbit);
    if (squall_emitter_stage_open(&stage, world_desc(offscreen), &eye, &session, NULL, error))
        return error->status;
    double best = 0;
    float fullest = 0;
    for (int moment = 1; moment <= MOMENTS; moment++) {
        squall_session_run_to(&session, squall_emitter_stage_seconds(&stage) * moment / MOMENTS, error);
        float now = fullness(squall_world_frame(session.world));
        best = now >= fullest ? session.seconds : best;
        fullest = fmaxf(now, fullest);
    }
    squall_session_close(&session);
    const squall_emitter *emitter = NULL;
    if (squall_emitter_stage_open(&stage, world_desc(offscreen), &eye, &session, &emitter, error))
        return error->status;
    bool failed = squall_session_run_to(&session, best, error);
    float cover = 0;
    for (int close_ups = is_fine_layer(emitter, squall_world_frame(session.world), orbit);
         !failed && close_ups <= MOST_CLOSE_UPS && cover < LEAST_COVER; close_ups++) {
        if (close_ups) {
            orbit.focus = particle_near(squall_world_frame(session.world), orbit.focus);
            orbit.distance *= CLOSE_UP;
        }
        failed = shoot_particles(offscreen, &session, orbit, thumbnail, &cover, error);
    }
    squall_session_close(&session);
    return failed ? error->status : SQUALL_OK;
}

/* ---- Pictures ---- */

/* Bare heights, which are no picture, are shown as grey. */
static squall_status load_picture(const squall_host *host, const char *path, squall_picture *picture,
                                  squall_error *error)
{
    squall_grey_picture grey = {0};
    if (!squall_picture_load(host, path, picture, error))
        return SQUALL_OK;
    if (!squall_heightmap_load(host, path, 1, &grey, &(squall_error){0})) {
        size_t count = (size_t)grey.width * (size_t)grey.height;
        *picture = (squall_picture){grey.width, grey.height, false, squall_alloc(host, count, 4)};
        for (size_t i = 0; picture->pixels && i < 4 * count; i++)
            picture->pixels[i] =
                (uint8_t)(UINT8_MAX * (i % 4 == 3 ? 1 : squall_clamp(grey.levels[i / 4], 0, 1)));
    }
    squall_free(host, grey.levels);
    return picture->pixels ? SQUALL_OK : error->status;
}

/* An opaque picture fills the thumbnail. Any other is shown whole, over a chequerboard. */
static squall_status draw_picture(const squall_host *host, const char *path, squall_thumbnail *thumbnail,
                                  squall_error *error)
{
    squall_picture picture = {0};
    if (load_picture(host, path, &picture, error))
        return error->status;
    squall_format(thumbnail->caption, sizeof thumbnail->caption, "%d × %d pixels", picture.width,
                  picture.height);
    float step = 0; /* Its pixels to one of ours. */
    for (;; squall_mipmap_halve(&picture, true, picture.has_alpha)) {
        step = (picture.has_alpha ? fmaxf : fminf)((float)picture.width / SQUALL_THUMBNAIL_WIDTH,
                                                   (float)picture.height / SQUALL_THUMBNAIL_HEIGHT);
        if (step < 2)
            break;
    }
    for (int i = 0; i < SQUALL_THUMBNAIL_PIXELS; i++) {
        int x = i % SQUALL_THUMBNAIL_WIDTH, y = i / SQUALL_THUMBNAIL_WIDTH;
        float column = ((float)picture.width + (float)(2 * x + 1 - SQUALL_THUMBNAIL_WIDTH) * step) / 2;
        float row = ((float)picture.height + (float)(2 * y + 1 - SQUALL_THUMBNAIL_HEIGHT) * step) / 2;
        bool inside = column >= 0 && row >= 0 && column < (float)picture.width && row < (float)picture.height;
        const uint8_t *from =
            inside ? &picture.pixels[4 * ((size_t)row * (size_t)picture.width + (size_t)column)]
                   : (const uint8_t[4]){0};
        int back = (x / CHEQUER_PIXELS + y / CHEQUER_PIXELS) % 2 ? 58 : 72;
        for (int channel = 0; channel < 3; channel++)
            thumbnail->pixels[i][channel] = (uint8_t)(back + (from[channel] - back) * from[3] / UINT8_MAX);
        thumbnail->pixels[i][3] = UINT8_MAX;
    }
    squall_free(host, picture.pixels);
    return SQUALL_OK;
}

bool squall_thumbnail_suits(squall_file_kind kind)
{
    return kind == SQUALL_FILE_MESH || kind == SQUALL_FILE_PREFAB || kind == SQUALL_FILE_EMITTER ||
           kind == SQUALL_FILE_TEXTURE;
}

squall_status squall_thumbnail_draw(squall_offscreen *offscreen, squall_file_kind kind, const char *reference,
                                    squall_thumbnail *thumbnail, squall_error *error)
{
    *thumbnail->caption = '\0';
    return kind == SQUALL_FILE_TEXTURE   ? draw_picture(offscreen->host, reference, thumbnail, error)
           : kind == SQUALL_FILE_PREFAB  ? draw_prefab(offscreen, reference, thumbnail, error)
           : kind == SQUALL_FILE_EMITTER ? draw_emitter(offscreen, reference, thumbnail, error)
                                         : draw_mesh(offscreen, reference, thumbnail, error);
}
