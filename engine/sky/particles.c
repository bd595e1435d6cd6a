/* Particles are culled, lit and shaped on the CPU and streamed as plain triangles, which a software
 * renderer draws twice as fast as instanced quads, and a GPU does not mind.
 *
 * Order matters only under alpha blending. Such particles are sorted one by one, across all batches.
 * Every other batch, and each batch's ribbons, take one place in that order: at its centre, or last if it is
 * weather. */
#include "sky/passes.h"

#include "sky/particles_billboard.h"

#include <string.h>

enum {
    STREAM_VERTICES = 24576,
    CULL_BLOCK = 256,
    TILE_PIXELS = 64,  /* As llvmpipe has them. */
    TILES_ACROSS = 21, /* Of a wider view, some share a number. */
    GROUPED = 8192,    /* Few enough that their arrays stay in the cache. */
    /* Enough that the flocks and splashes which come and go in a steady scene allocate nothing. */
    FEWEST_MODELS = 64,
    FEWEST_ITEMS = 16384,
    MOST_MESH_TRIANGLES = 1000000, /* In a frame. Further meshes are dots. */
};

#define WHOLE_BATCH UINT32_MAX

/* A place in the order of context, for one particle or a whole batch. */
typedef struct sort_item {
    uint32_t key; /* Lowest first. */
    uint32_t model, index;
} sort_item;

static const squall_gpu_layout LAYOUT = {
    sizeof(squall_particle_vertex),
    .attributes = {{3, .offset = offsetof(squall_particle_vertex, position)},
                   {2, .offset = offsetof(squall_particle_vertex, u)},
                   {4, .offset = offsetof(squall_particle_vertex, color)},
                   {4, offsetof(squall_particle_vertex, sun_share), SQUALL_ATTRIBUTE_UNORM8}}};

typedef struct squall_particle_pass {
    squall_gpu_mesh mesh;
    squall_particle_model *models;
    sort_item *items; /* The second half is room for sorting. */
    size_t model_capacity, item_capacity;

    /* While drawing. */
    const squall_sky_context *context;
    struct {
        squall_vec3 normal;
        float offset;
    } frustum[4];
    size_t item_count, vertex_count, mesh_triangle_count;
    sort_item group[2 * GROUPED]; /* Before sorting, and after. */
    squall_particle_vertex vertices[STREAM_VERTICES];
} squall_particle_pass;

squall_particle_pass *squall_particle_pass_create(const squall_host *host)
{
    return squall_alloc(host, 1, sizeof(squall_particle_pass));
}

void squall_particle_pass_destroy(squall_particle_pass *pass, squall_gpu *gpu)
{
    if (!pass)
        return;
    squall_gpu_mesh_free(gpu, &pass->mesh);
    squall_free(&gpu->host, pass->models);
    squall_free(&gpu->host, pass->items);
    squall_free(&gpu->host, pass);
}

/* ---- Culling ---- */

static void find_frustum(squall_particle_pass *pass)
{
    const float *clip = pass->context->clip_from_world;
    for (int i = 0; i < 4; i++) {
        const float *row = clip + i / 2, *w = clip + 3;
        float sign = i % 2 ? -1 : 1;
        squall_vec3 normal = {w[0] + sign * row[0], w[4] + sign * row[4], w[8] + sign * row[8]};
        pass->frustum[i].normal = squall_vec3_normalize(normal);
        pass->frustum[i].offset = (w[12] + sign * row[12]) / squall_vec3_length(normal);
    }
}

/* Lists those of a block of particles that may be in view. Neither loop branches. */
static size_t cull(const squall_particle_pass *pass, const squall_particle_model *model, size_t first,
                   uint32_t kept[CULL_BLOCK])
{
    const squall_particle_batch *batch = model->batch;
    size_t count = batch->count - first < CULL_BLOCK ? batch->count - first : CULL_BLOCK;
    float size = batch->look.largest * fmaxf(batch->look.aspect, 1), stretch = model->streak_seconds;
    size += stretch * squall_vec3_length(model->viewer);
    float offsets[4];
    for (int side = 0; side < 4; side++)
        offsets[side] =
            pass->frustum[side].offset + squall_vec3_dot(pass->frustum[side].normal, model->origin) + size;

    uint32_t inside[CULL_BLOCK];
    for (size_t i = 0; i < count; i++) {
        size_t n = first + i;
        squall_vec3 at = {batch->x[n], batch->y[n], batch->z[n]};
        float trail = stretch * (fabsf(batch->velocity_x[n]) + fabsf(batch->velocity_y[n]) +
                                 fabsf(batch->velocity_z[n]));
        inside[i] = 1;
        for (int side = 0; side < 4; side++)
            inside[i] &= squall_vec3_dot(pass->frustum[side].normal, at) + offsets[side] + trail > 0;
    }
    size_t kept_count = 0;
    for (size_t i = 0; i < count; i++) {
        kept[kept_count] = (uint32_t)(first + i);
        kept_count += inside[i];
    }
    return kept_count;
}

/* ---- Order ---- */

static bool is_sorted(const squall_particle_batch *batch)
{
    return batch->look.blend == SQUALL_PARTICLE_ALPHA && batch->look.sort && batch->distortion == 0;
}

/* A positive float's bits rise as it does. */
static void add_item(squall_particle_pass *pass, squall_vec3 from_eye, size_t model, uint32_t index)
{
    float squared = squall_vec3_dot(from_eye, from_eye);
    uint32_t bits = 0;
    memcpy(&bits, &squared, sizeof bits);
    pass->items[pass->item_count++] = (sort_item){~bits, (uint32_t)model, index};
}

static void add_items(squall_particle_pass *pass, size_t index)
{
    const squall_particle_model *model = &pass->models[index];
    const squall_particle_batch *batch = model->batch;
    if (!is_sorted(batch) || model->form == SQUALL_FORM_RIBBON) {
        add_item(pass, batch->layer ? (squall_vec3){0} : squall_vec3_add(model->origin, batch->center), index,
                 WHOLE_BATCH);
        return;
    }
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < batch->count; first += CULL_BLOCK) {
        for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++) {
            squall_vec3 at = {batch->x[kept[i]], batch->y[kept[i]], batch->z[kept[i]]};
            add_item(pass, squall_vec3_add(model->origin, at), index, kept[i]);
        }
    }
}

static void sort_by_byte(const sort_item *items, sort_item *sorted, size_t count, unsigned shift)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(items[i].key >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[items[i].key >> shift & 255]++] = items[i];
}

/* By radix, there and back twice. */
static void sort_items(sort_item *items, sort_item *spare, size_t count)
{
    for (unsigned shift = 0; shift < 32; shift += 16) {
        sort_by_byte(items, spare, count, shift);
        sort_by_byte(spare, items, count, shift + 8);
    }
}

static bool make_room(squall_particle_pass *pass, const squall_frame *frame, const squall_host *host)
{
    size_t items = 0;
    for (size_t i = 0; i < frame->batch_count; i++)
        items += 1 + (is_sorted(frame->batches[i]) ? frame->batches[i]->capacity : 1);
    size_t models = 2 * (frame->batch_count > FEWEST_MODELS ? frame->batch_count : FEWEST_MODELS);
    return squall_reserve(host, &pass->models, &pass->model_capacity, models, sizeof *pass->models) &&
           squall_reserve(host, &pass->items, &pass->item_capacity,
                          2 * (items > FEWEST_ITEMS ? items : FEWEST_ITEMS), sizeof *pass->items);
}

static void put_in_order(squall_particle_pass *pass, bool distorting)
{
    const squall_frame *frame = pass->context->frame;
    pass->item_count = 0;
    for (size_t i = 0, count = 0; i < frame->batch_count; i++) {
        const squall_particle_batch *batch = frame->batches[i];
        if ((batch->distortion > 0) != distorting ||
            (frame->camera.underwater && batch->layer && batch->stops_at_cover))
            continue;
        squall_particle_model *model = &pass->models[count];
        squall_particle_model_init(model, pass->context, batch);
        if (batch->ribbon_count && !distorting) {
            model[1] = *model;
            model->form = SQUALL_FORM_RIBBON;
            model->texture = batch->ribbon_texture;
            add_items(pass, count++);
        }
        add_items(pass, count++);
    }
    sort_items(pass->items, pass->items + pass->item_count, pass->item_count);
}

/* ---- Drawing ---- */

/* Bare streaks that need no sorting, and so do not pile up. */
static bool is_rain_like(const squall_particle_model *model)
{
    const squall_particle_batch *batch = model->batch;
    return model->form == SQUALL_FORM_BILLBOARD && batch->look.stretch > 0 && !model->texture.name &&
           !is_sorted(batch);
}

static bool is_shadowed(const squall_particle_model *model)
{
    return model->batch->look.lit && model->lighting.takes_shadows;
}

static squall_gpu_pass coloring_pass(const squall_sky_context *context, const squall_particle_model *model)
{
    const squall_particle_look *look = &model->batch->look;
    bool adds = look->blend == SQUALL_PARTICLE_ADD, multiplies = look->blend == SQUALL_PARTICLE_MULTIPLY;
    bool encoded = context->view.output == SQUALL_OUTPUT_SRGB;
    squall_gpu_pass pass =
        squall_sky_pass(context, "particles", "sky/particles.vert", "sky/particles.frag", SQUALL_SKY_FROXELS);
    pass.variant |= (model->form != SQUALL_FORM_BILLBOARD                 ? SQUALL_SKY_SMOOTH
                     : model->batch->blends_frames && model->texture.name ? SQUALL_SKY_FRAMES_BLEND
                                                                          : 0U) |
                    (adds && encoded ? SQUALL_SKY_SCREENED : 0U) |
                    (look->soft > 0 && context->view.depth_texture ? SQUALL_SKY_SOFT : 0U);
    bool falls = (model->batch->layer && model->batch->stops_at_cover) || is_rain_like(model);
    pass.variant |= look->fog && !adds && !multiplies && !falls ? SQUALL_SKY_IN_FOG : 0U;
    pass.state.blend = multiplies        ? SQUALL_GPU_MULTIPLY
                       : adds && encoded ? SQUALL_GPU_SCREEN
                                         : SQUALL_GPU_PREMULTIPLIED;
    /* So that a mesh hides its own far parts; but not where the depth test is reversed, to draw behind glass.
     */
    pass.state.depth_write = model->form == SQUALL_FORM_MESH && !adds && !multiplies &&
                             pass.state.depth_test != SQUALL_DEPTH_GREATER;
    SQUALL_PASS_ADD(&pass, SQUALL_VALUE("softness", look->soft));
    if (is_shadowed(model)) {
        pass.variant |= SQUALL_SKY_SHADOWED;
        SQUALL_PASS_ADD(&pass, SQUALL_VALUE("shadow_reaches", context->sun_shadows.reaches),
                        SQUALL_VALUE("shadow_rows", context->sun_shadows.rows),
                        SQUALL_VALUE("sun_beyond_shadows", model->lighting.open));
    }
    return pass;
}

static void flush(squall_particle_pass *stream, const squall_particle_model *model)
{
    if (!stream->vertex_count)
        return;
    const squall_sky_context *context = stream->context;
    const squall_particle_look *look = &model->batch->look;
    bool adds = look->blend == SQUALL_PARTICLE_ADD;
    squall_cached_texture sprite = squall_sky_sprite(context, model->texture);
    squall_gpu_pass pass = model->batch->distortion > 0
                               ? squall_sky_pass(context, "heat distortion", "sky/particles_distortion.vert",
                                                 "sky/particles_distortion.frag", 0)
                               : coloring_pass(context, model);
    pass.deferrable = true;
    pass.variant |= model->texture.name ? SQUALL_SKY_PICTURED : 0U;
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("picture", &sprite.texture),
                    SQUALL_FLOATS("atlas", (float)look->columns, (float)look->rows),
                    SQUALL_VALUE("distortion", model->batch->distortion),
                    SQUALL_FLOATS("look", look->fog, !adds, look->blend == SQUALL_PARTICLE_MULTIPLY,
                                  context->view.output == SQUALL_OUTPUT_SRGB && !adds));
    squall_gpu_buffer_write(context->gpu, &stream->mesh.vertices, SQUALL_BUFFER_STREAM, stream->vertices,
                            stream->vertex_count * sizeof *stream->vertices);
    squall_gpu_bind(context->gpu, &pass);
    squall_gpu_draw(context->gpu, &(squall_gpu_geometry){SQUALL_TRIANGLES, &stream->mesh, &LAYOUT,
                                                         .count = stream->vertex_count});
    stream->vertex_count = 0;
}

/* Whether flush() would do the same for both, as it would for the smoke of two chimneys. */
static bool draw_alike(const squall_particle_model *one, const squall_particle_model *other)
{
    if (one == other || !one->texture.path || !other->texture.path || one->batch->layer ||
        other->batch->layer)
        return one == other;
    const squall_particle_look *a = &one->batch->look, *b = &other->batch->look;
    return a->blend == b->blend && a->fog == b->fog && a->soft == b->soft && a->columns == b->columns &&
           a->rows == b->rows && one->form == other->form &&
           one->batch->blends_frames == other->batch->blends_frames &&
           one->batch->distortion == other->batch->distortion && is_shadowed(one) == is_shadowed(other) &&
           (!is_shadowed(one) || one->lighting.open == other->lighting.open) &&
           strcmp(one->texture.path, other->texture.path) == 0;
}

/* Where the next particle's or ribbon's vertices go. */
static squall_particle_vertex *room(squall_particle_pass *pass, const squall_particle_model *model)
{
    if (pass->vertex_count + SQUALL_MOST_PARTICLE_VERTICES > STREAM_VERTICES)
        flush(pass, model);
    return pass->vertices + pass->vertex_count;
}

static bool stream_mesh(squall_particle_pass *pass, const squall_particle_model *model, size_t index)
{
    size_t triangles = model->batch->mesh->triangle_count;
    squall_mesh_copy copy;
    if (pass->mesh_triangle_count + triangles > MOST_MESH_TRIANGLES ||
        !squall_mesh_copy_init(&copy, model, pass->context, index))
        return false;
    pass->mesh_triangle_count += triangles;
    for (size_t i = 0; i < triangles; i++) {
        size_t written = squall_mesh_copy_triangle(&copy, model, i, room(pass, model));
        pass->vertex_count += written;
    }
    return true;
}

static void stream_particle(squall_particle_pass *pass, const squall_particle_model *model, size_t index)
{
    if (model->form == SQUALL_FORM_MESH && stream_mesh(pass, model, index))
        return;
    size_t written = squall_particle_billboard(model, pass->context, index, room(pass, model));
    pass->vertex_count += written;
}

/* Which tile of the screen a particle is in, counted along the rows. It is one byte. */
static uint32_t tile_of(const squall_sky_context *context, squall_vec3 at)
{
    const float *clip = context->clip_from_world, *pixels = context->view_uniforms.screen;
    float scale = 0.5F / squall_max(clip[3] * at.x + clip[7] * at.y + clip[11] * at.z + clip[15], 1e-3F);
    float x = (clip[0] * at.x + clip[4] * at.y + clip[8] * at.z + clip[12]) * scale + 0.5F;
    float y = (clip[1] * at.x + clip[5] * at.y + clip[9] * at.z + clip[13]) * scale + 0.5F;
    int column = (int)(squall_clamp(x, 0, 1) * pixels[0]) / TILE_PIXELS,
        row = (int)(squall_clamp(y, 0, 1) * pixels[1]) / TILE_PIXELS;
    return (uint32_t)(row * TILES_ACROSS + column) % 256;
}

/* Among fine streaks order does not show, and a software renderer, which draws a tile at a time, is a
 * fifth faster when each tile's triangles lie together in memory. */
static void stream_by_tile(squall_particle_pass *pass, const squall_particle_model *model)
{
    const squall_particle_batch *batch = model->batch;
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < batch->count;) {
        size_t listed = 0;
        for (; first < batch->count && listed + CULL_BLOCK <= GROUPED; first += CULL_BLOCK)
            for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++) {
                squall_vec3 at = {batch->x[kept[i]], batch->y[kept[i]], batch->z[kept[i]]};
                pass->group[listed++] =
                    (sort_item){tile_of(pass->context, squall_vec3_add(model->origin, at)), 0, kept[i]};
            }
        sort_by_byte(pass->group, pass->group + GROUPED, listed, 0);
        for (size_t i = 0; i < listed; i++)
            stream_particle(pass, model, pass->group[GROUPED + i].index);
    }
}

static void stream_batch(squall_particle_pass *pass, const squall_particle_model *model)
{
    if (model->form == SQUALL_FORM_RIBBON) {
        for (size_t i = 0; i < model->batch->ribbon_count; i++) {
            size_t written = squall_particle_ribbon(model, pass->context, i, room(pass, model));
            pass->vertex_count += written;
        }
        return;
    }
    if (is_rain_like(model)) {
        stream_by_tile(pass, model);
        return;
    }
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < model->batch->count; first += CULL_BLOCK)
        for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++)
            stream_particle(pass, model, kept[i]);
}

static void draw(squall_sky_context *context, bool distorting)
{
    squall_particle_pass *pass = context->resources->particles;
    if (!make_room(pass, context->frame, &context->gpu->host) || !context->frame->batch_count)
        return;
    pass->context = context;
    find_frustum(pass);
    pass->mesh_triangle_count = 0;
    put_in_order(pass, distorting);
    for (size_t i = 0; i < pass->item_count; i++) {
        sort_item next = pass->items[i];
        const squall_particle_model *model = &pass->models[next.model];
        if (next.index == WHOLE_BATCH)
            stream_batch(pass, model);
        else
            stream_particle(pass, model, next.index);
        if (i + 1 == pass->item_count || !draw_alike(model, &pass->models[pass->items[i + 1].model]))
            flush(pass, model);
    }
}

void squall_particles_draw(squall_sky_context *context)
{
    draw(context, false);
}

bool squall_frame_has_distortion(const squall_frame *frame)
{
    for (size_t i = 0; i < frame->batch_count; i++)
        if (frame->batches[i]->distortion > 0)
            return true;
    return false;
}

void squall_particles_draw_distortion(squall_sky_context *context)
{
    if (context->view.color_texture && squall_frame_has_distortion(context->frame))
        draw(context, true);
}
