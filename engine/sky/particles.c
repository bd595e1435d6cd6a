/* Particles are culled, lit and shaped on the CPU and streamed as plain triangles, which a software
 * renderer draws twice as fast as instanced quads, and a GPU does not mind.
 *
 * Order matters only under alpha blending. Such particles are sorted one by one, across all batches.
 * Every other batch takes one place in that order: at its centre, or last if it is weather. */
#include "sky/particles.h"

#include "base/memory.h"
#include "base/text.h"
#include "sky/buffer_offset.h"
#include "sky/particles_shape.h"

#include <string.h>

enum {
    STREAM_VERTICES = 24576,
    CULL_BLOCK = 256,
    SQUARES_ACROSS = 16, /* So that a square's number is one byte. */
    GROUPED = 8192,      /* Few enough that their arrays stay in the cache. */
    /* Enough that the flocks and splashes which come and go in a steady scene allocate nothing. */
    FEWEST_MODELS = 64,
    FEWEST_TURNS = 16384,
};

#define WHOLE_BATCH UINT32_MAX

/* A place in the order of drawing, for one particle or a whole batch. */
typedef struct turn {
    uint32_t key; /* Lowest first. */
    uint32_t model, index;
} turn;

enum { PICTURED = 1, SOFT = 2, SCREENED = 4, PROGRAM_COUNT = 8 };

struct squall_particle_pass {
    squall_program programs[PROGRAM_COUNT];
    GLuint vertex_array, buffer;
    squall_particle_model *models;
    turn *turns; /* The second half is room for sorting. */
    size_t model_capacity, turn_capacity;

    /* While drawing. */
    const squall_drawing *drawing;
    struct {
        squall_vec3 normal;
        float offset;
    } sides[4];
    const squall_program *program;
    size_t turn_count, vertex_count;
    turn group[2 * GROUPED]; /* Before sorting, and after. */
    squall_particle_vertex vertices[STREAM_VERTICES];
};

squall_particle_pass *squall_particle_pass_create(const squall_device *device)
{
    return squall_alloc(&device->host, 1, sizeof(squall_particle_pass));
}

void squall_particle_pass_destroy(squall_particle_pass *pass, const squall_device *device)
{
    if (!pass)
        return;
    for (int i = 0; i < PROGRAM_COUNT; i++)
        squall_program_free(device, &pass->programs[i]);
    device->gl.DeleteVertexArrays(1, &pass->vertex_array);
    device->gl.DeleteBuffers(1, &pass->buffer);
    squall_free(&device->host, pass->models);
    squall_free(&device->host, pass->turns);
    squall_free(&device->host, pass);
}

/* ---- Culling ---- */

static void find_sides(squall_particle_pass *pass)
{
    const float *clip = pass->drawing->clip_from_world;
    for (int i = 0; i < 4; i++) {
        const float *row = clip + i / 2, *w = clip + 3;
        float sign = i % 2 ? -1 : 1;
        squall_vec3 normal = {w[0] + sign * row[0], w[4] + sign * row[4], w[8] + sign * row[8]};
        pass->sides[i].normal = squall_vec3_normalize(normal);
        pass->sides[i].offset = (w[12] + sign * row[12]) / squall_vec3_length(normal);
    }
}

/* Lists those of a block of particles that may be in view. Neither loop branches. */
static size_t cull(const squall_particle_pass *pass, const squall_particle_model *model, size_t first,
                   uint32_t kept[CULL_BLOCK])
{
    const squall_particle_batch *batch = model->batch;
    size_t count = batch->count - first < CULL_BLOCK ? batch->count - first : CULL_BLOCK;
    float size = batch->look.largest * fmaxf(batch->look.aspect, 1), stretch = batch->look.stretch;
    float offsets[4];
    for (int side = 0; side < 4; side++)
        offsets[side] =
            pass->sides[side].offset + squall_vec3_dot(pass->sides[side].normal, model->origin) + size;

    uint32_t inside[CULL_BLOCK];
    for (size_t i = 0; i < count; i++) {
        size_t n = first + i;
        squall_vec3 at = {batch->x[n], batch->y[n], batch->z[n]};
        float trail = stretch * (fabsf(batch->velocity_x[n]) + fabsf(batch->velocity_y[n]) +
                                 fabsf(batch->velocity_z[n]));
        inside[i] = 1;
        for (int side = 0; side < 4; side++)
            inside[i] &= squall_vec3_dot(pass->sides[side].normal, at) + offsets[side] + trail > 0;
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
    return batch->look.blend == SQUALL_PARTICLE_ALPHA && batch->look.sort;
}

/* A positive float's bits rise as it does. */
static void add_turn(squall_particle_pass *pass, squall_vec3 from_eye, size_t model, uint32_t index)
{
    float squared = squall_vec3_dot(from_eye, from_eye);
    uint32_t bits = 0;
    memcpy(&bits, &squared, sizeof bits);
    pass->turns[pass->turn_count++] = (turn){~bits, (uint32_t)model, index};
}

static void add_turns(squall_particle_pass *pass, size_t index)
{
    const squall_particle_model *model = &pass->models[index];
    const squall_particle_batch *batch = model->batch;
    if (!is_sorted(batch)) {
        add_turn(pass, batch->layer ? (squall_vec3){0} : squall_vec3_add(model->origin, batch->center), index,
                 WHOLE_BATCH);
        return;
    }
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < batch->count; first += CULL_BLOCK) {
        for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++) {
            squall_vec3 at = {batch->x[kept[i]], batch->y[kept[i]], batch->z[kept[i]]};
            add_turn(pass, squall_vec3_add(model->origin, at), index, kept[i]);
        }
    }
}

static void sort_by_byte(const turn *turns, turn *sorted, size_t count, unsigned shift)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(turns[i].key >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[turns[i].key >> shift & 255]++] = turns[i];
}

/* By radix, there and back twice. */
static void sort_turns(turn *turns, turn *spare, size_t count)
{
    for (unsigned shift = 0; shift < 32; shift += 16) {
        sort_by_byte(turns, spare, count, shift);
        sort_by_byte(spare, turns, count, shift + 8);
    }
}

static bool make_room(squall_particle_pass *pass, const squall_frame *frame, const squall_host *host)
{
    size_t turns = 0;
    for (size_t i = 0; i < frame->batch_count; i++)
        turns += is_sorted(frame->batches[i]) ? frame->batches[i]->capacity : 1;
    size_t models = frame->batch_count > FEWEST_MODELS ? frame->batch_count : FEWEST_MODELS;
    return squall_reserve(host, &pass->models, &pass->model_capacity, models, sizeof *pass->models) &&
           squall_reserve(host, &pass->turns, &pass->turn_capacity,
                          2 * (turns > FEWEST_TURNS ? turns : FEWEST_TURNS), sizeof *pass->turns);
}

static void put_in_order(squall_particle_pass *pass)
{
    const squall_frame *frame = pass->drawing->frame;
    pass->turn_count = 0;
    for (size_t i = 0; i < frame->batch_count; i++) {
        const squall_particle_batch *batch = frame->batches[i];
        if (frame->camera.underwater && batch->layer && batch->stops_at_cover)
            continue;
        squall_particle_model_init(&pass->models[i], pass->drawing, batch);
        add_turns(pass, i);
    }
    sort_turns(pass->turns, pass->turns + pass->turn_count, pass->turn_count);
}

/* ---- Drawing ---- */

static void bind_stream(squall_particle_pass *pass)
{
    static const struct {
        GLint size;
        size_t offset;
    } attributes[] = {
        {3, offsetof(squall_particle_vertex, position)},
        {2, offsetof(squall_particle_vertex, u)},
        {4, offsetof(squall_particle_vertex, color)},
    };
    const GladGLContext *gl = &pass->drawing->device->gl;
    if (!pass->vertex_array) {
        gl->GenVertexArrays(1, &pass->vertex_array);
        gl->GenBuffers(1, &pass->buffer);
    }
    gl->BindVertexArray(pass->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, pass->buffer);
    for (GLuint i = 0; i < SQUALL_COUNT(attributes); i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, attributes[i].size, GL_FLOAT, GL_FALSE, sizeof(squall_particle_vertex),
                                squall_buffer_offset(attributes[i].offset));
    }
}

static bool use_program(squall_particle_pass *pass, int kind)
{
    squall_program *program = &pass->programs[kind];
    if (program == pass->program)
        return true;
    char defines[64];
    squall_format(defines, sizeof defines, "%s%s%s", kind & PICTURED ? "#define PICTURED\n" : "",
                  kind & SOFT ? "#define SOFT\n" : "", kind & SCREENED ? "#define SCREENED\n" : "");
    squall_program_desc desc = {"particles", "sky/particles.vert", "sky/particles.frag", defines, NULL};
    pass->program = squall_drawing_use(pass->drawing, program, &desc) ? program : NULL;
    return pass->program != NULL;
}

static bool use_look(squall_particle_pass *pass, const squall_particle_look *look)
{
    const squall_drawing *drawing = pass->drawing;
    const squall_device *device = drawing->device;
    bool adds = look->blend == SQUALL_PARTICLE_ADD, multiplies = look->blend == SQUALL_PARTICLE_MULTIPLY;
    bool encoded = drawing->view.output == SQUALL_OUTPUT_SRGB;
    int kind = (look->texture.name ? PICTURED : 0) |
               (look->soft > 0 && drawing->view.depth_texture ? SOFT : 0) | (adds && encoded ? SCREENED : 0);
    if (!use_program(pass, kind))
        return false;

    GLuint program = pass->program->id;
    squall_uniform_vec4s(device, program, "look", (float[]){look->fog, !adds, multiplies, encoded && !adds},
                         1);
    if (kind & SOFT)
        squall_uniform_float(device, program, "softness", look->soft);
    if (kind & PICTURED) {
        squall_texture picture = squall_textures_get(drawing->textures, device, look->texture,
                                                     GL_CLAMP_TO_EDGE, SQUALL_STAND_IN_SPOT);
        squall_uniform_texture(device, program, "picture", 0, picture.id);
    }
    if (multiplies)
        device->gl.BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        device->gl.BlendFunc(GL_ONE, kind & SCREENED ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

static void flush(squall_particle_pass *pass, const squall_particle_model *model)
{
    const GladGLContext *gl = &pass->drawing->device->gl;
    if (pass->vertex_count && use_look(pass, &model->batch->look)) {
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pass->vertex_count * sizeof *pass->vertices),
                       pass->vertices, GL_STREAM_DRAW);
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)pass->vertex_count);
    }
    pass->vertex_count = 0;
}

static void stream_particle(squall_particle_pass *pass, const squall_particle_model *model, size_t index)
{
    if (pass->vertex_count + SQUALL_MOST_PARTICLE_VERTICES > STREAM_VERTICES)
        flush(pass, model);
    pass->vertex_count +=
        squall_particle_shape(model, pass->drawing, index, pass->vertices + pass->vertex_count);
}

/* Which square of the screen a particle is in, counted along the rows. */
static uint32_t square_of(const squall_drawing *drawing, squall_vec3 at)
{
    const float *clip = drawing->clip_from_world, half = SQUARES_ACROSS / 2.0F;
    float scale = half / fmaxf(clip[3] * at.x + clip[7] * at.y + clip[11] * at.z + clip[15], 1e-3F);
    float x = (clip[0] * at.x + clip[4] * at.y + clip[8] * at.z + clip[12]) * scale + half;
    float y = (clip[1] * at.x + clip[5] * at.y + clip[9] * at.z + clip[13]) * scale + half;
    return (uint32_t)squall_clamp(y, 0, SQUARES_ACROSS - 1) * SQUARES_ACROSS +
           (uint32_t)squall_clamp(x, 0, SQUARES_ACROSS - 1);
}

/* Among fine streaks order does not show, and a software renderer, which draws a tile at a time, is a
 * fifth faster when each tile's triangles lie together in memory. */
static void stream_by_square(squall_particle_pass *pass, const squall_particle_model *model)
{
    const squall_particle_batch *batch = model->batch;
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < batch->count;) {
        size_t listed = 0;
        for (; first < batch->count && listed + CULL_BLOCK <= GROUPED; first += CULL_BLOCK)
            for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++) {
                squall_vec3 at = {batch->x[kept[i]], batch->y[kept[i]], batch->z[kept[i]]};
                pass->group[listed++] =
                    (turn){square_of(pass->drawing, squall_vec3_add(model->origin, at)), 0, kept[i]};
            }
        sort_by_byte(pass->group, pass->group + GROUPED, listed, 0);
        for (size_t i = 0; i < listed; i++)
            stream_particle(pass, model, pass->group[GROUPED + i].index);
    }
}

static void stream_batch(squall_particle_pass *pass, const squall_particle_model *model)
{
    if (model->batch->look.stretch > 0 && !model->batch->look.texture.name) {
        stream_by_square(pass, model);
        return;
    }
    uint32_t kept[CULL_BLOCK];
    for (size_t first = 0; first < model->batch->count; first += CULL_BLOCK)
        for (size_t i = 0, count = cull(pass, model, first, kept); i < count; i++)
            stream_particle(pass, model, kept[i]);
}

void squall_particle_pass_draw(squall_particle_pass *pass, const squall_drawing *drawing)
{
    if (!make_room(pass, drawing->frame, &drawing->device->host) || !drawing->frame->batch_count)
        return;
    pass->drawing = drawing;
    pass->program = NULL;
    find_sides(pass);
    put_in_order(pass);
    bind_stream(pass);
    for (size_t i = 0; i < pass->turn_count; i++) {
        turn next = pass->turns[i];
        const squall_particle_model *model = &pass->models[next.model];
        if (next.index == WHOLE_BATCH)
            stream_batch(pass, model);
        else
            stream_particle(pass, model, next.index);
        if (i + 1 == pass->turn_count || pass->turns[i + 1].model != next.model)
            flush(pass, model);
    }
    squall_drawing_aim(drawing);
}
