#include "renderer/models.h"

#include "sky/buffer_offset.h"

#include <stdlib.h>

/* As model.vert numbers them. */
enum { POSITION, NORMAL, UVS, COLOR, PLACEMENT, PLACEMENT_VECTORS = 4 };

typedef struct squall_mesh {
    GLuint vertex_array, buffers[2];
    bool borrowed; /* Those belong to an earlier model of the same shape. */
    squall_dressing *dressings;
    unsigned passes; /* Of all its surfaces. */
} squall_mesh;

static void upload(squall_mesh *mesh, const GladGLContext *gl, const squall_model *model)
{
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        [POSITION] = {3, GL_FLOAT, offsetof(squall_vertex, position)},
        [NORMAL] = {3, GL_FLOAT, offsetof(squall_vertex, normal)},
        [UVS] = {4, GL_FLOAT, offsetof(squall_vertex, uv)},
        [COLOR] = {4, GL_UNSIGNED_BYTE, offsetof(squall_vertex, color)},
    };
    gl->GenVertexArrays(1, &mesh->vertex_array);
    gl->BindVertexArray(mesh->vertex_array);
    gl->GenBuffers(2, mesh->buffers);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(model->vertex_count * sizeof *model->vertices),
                   model->vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(model->index_count * sizeof *model->indices),
                   model->indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < PLACEMENT + PLACEMENT_VECTORS; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, i >= PLACEMENT);
        if (i < PLACEMENT)
            gl->VertexAttribPointer(i, attributes[i].size, attributes[i].type, i == COLOR,
                                    sizeof(squall_vertex), squall_buffer_offset(attributes[i].offset));
    }
}

bool squall_models_init(squall_models *models, const squall_device *device, const squall_contents *contents)
{
    *models = (squall_models){.contents = contents, .arena = {.host = &device->host}};
    models->meshes = squall_arena_alloc(&models->arena, contents->model_count, sizeof *models->meshes);
    for (size_t i = 0; i < contents->model_count && !models->arena.failed; i++) {
        const squall_model *model = contents->models[i];
        squall_mesh *mesh = &models->meshes[i];
        size_t twin = 0;
        while (contents->models[twin]->vertices != model->vertices ||
               contents->models[twin]->indices != model->indices)
            twin++;
        if (twin < i)
            *mesh = (squall_mesh){.vertex_array = models->meshes[twin].vertex_array, .borrowed = true};
        else
            upload(mesh, &device->gl, model);
        mesh->dressings = squall_arena_alloc(&models->arena, model->surface_count, sizeof *mesh->dressings);
    }
    device->gl.GenBuffers(1, &models->placements);
    return !models->arena.failed && squall_culling_init(&models->culling, &device->host, contents);
}

void squall_models_free(squall_models *models, const squall_device *device)
{
    for (size_t i = 0; models->meshes && i < models->contents->model_count; i++) {
        if (!models->meshes[i].borrowed) {
            device->gl.DeleteVertexArrays(1, &models->meshes[i].vertex_array);
            device->gl.DeleteBuffers(2, models->meshes[i].buffers);
        }
    }
    device->gl.DeleteBuffers(1, &models->placements);
    squall_culling_free(&models->culling);
    squall_arena_free(&models->arena);
    *models = (squall_models){0};
}

void squall_models_dress(squall_models *models, squall_skins *skins)
{
    for (size_t i = 0; i < models->contents->model_count; i++) {
        const squall_model *model = models->contents->models[i];
        squall_mesh *mesh = &models->meshes[i];
        for (size_t j = 0; j < model->surface_count; j++) {
            if (model->surfaces[j]->role != SQUALL_SURFACE_COLLIDER)
                mesh->dressings[j] = squall_material_dress(model->surfaces[j]->material, skins);
            mesh->passes |= mesh->dressings[j].passes;
        }
    }
}

static void send_placements(squall_models *models, squall_take *take)
{
    const GladGLContext *gl = take->gl;
    squall_culling *culling = &models->culling;
    gl->BindBuffer(GL_ARRAY_BUFFER, models->placements);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(culling->sighting_count * sizeof(squall_placement)), NULL,
                   GL_STREAM_DRAW);
    squall_placement *placements = gl->MapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    if (!placements) {
        (void)squall_fail_memory(&take->error);
        return;
    }
    for (size_t i = 0; i < culling->sighting_count; i++) {
        const squall_sighting *sighting = &culling->sightings[i];
        placements[culling->batches[sighting->batch].first + sighting->rank] = sighting->placement;
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

void squall_models_look(squall_models *models, squall_take *take, const squall_lens *lens)
{
    models->lens = *lens;
    if (!squall_culling_look(&models->culling, lens, take->quality))
        (void)squall_fail_memory(&take->error);
    else if (models->culling.sighting_count)
        send_placements(models, take);
}

static bool shows(const squall_surface *surface, const squall_frame *frame, int detail)
{
    squall_surface_role hidden = frame->lamps_lit ? SQUALL_SURFACE_DAYLIT : SQUALL_SURFACE_LIT;
    return surface->role != hidden && (surface->lod < 0 || surface->lod == detail);
}

static void point_at_placements(const squall_models *models, const GladGLContext *gl,
                                const squall_batch *batch)
{
    gl->BindVertexArray(models->meshes[batch->key.model].vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, models->placements);
    for (GLuint i = 0; i < PLACEMENT_VECTORS; i++)
        gl->VertexAttribPointer(
            PLACEMENT + i, 4, GL_FLOAT, GL_FALSE, sizeof(squall_placement),
            squall_buffer_offset(batch->first * sizeof(squall_placement) + i * sizeof(float[4])));
    gl->FrontFace(batch->key.mirrored ? GL_CW : GL_CCW);
}

/* `lamps` may be NULL. */
static void draw_batch(const squall_models *models, squall_take *take, squall_model_pass pass,
                       const squall_batch *batch, const squall_lamps *lamps)
{
    const GladGLContext *gl = take->gl;
    const squall_model *model = models->contents->models[batch->key.model];
    const squall_mesh *mesh = &models->meshes[batch->key.model];
    if (!(mesh->passes >> pass & 1))
        return;
    point_at_placements(models, gl, batch);
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_surface *surface = model->surfaces[i];
        if (!(mesh->dressings[i].passes >> pass & 1) || !shows(surface, take->frame, batch->key.detail))
            continue;
        GLuint program = squall_material_use(take, &models->lens, pass, model, surface->material,
                                             &mesh->dressings[i], batch->key.fading);
        if (!program)
            return;
        if (lamps)
            squall_lamps_send(lamps, take, program, squall_take_whole_view(take));
        if (pass == SQUALL_PASS_COVER)
            gl->ColorMask(batch->key.catches_rain && squall_material_is_watertight(surface->material),
                          squall_material_is_solid(surface->material),
                          surface->material->blend != SQUALL_BLEND_ALPHA, GL_FALSE);
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)surface->index_count, GL_UNSIGNED_INT,
                                  squall_buffer_offset(surface->first_index * sizeof(uint32_t)),
                                  (GLsizei)batch->count);
        take->triangles += surface->index_count / 3 * batch->count;
    }
}

static void tidy(const GladGLContext *gl)
{
    gl->Disable(GL_CULL_FACE);
    gl->FrontFace(GL_CCW);
}

void squall_models_draw(squall_models *models, squall_take *take, squall_model_pass pass)
{
    for (size_t i = 0; i < models->culling.batch_count; i++)
        draw_batch(models, take, pass, &models->culling.batches[i], NULL);
    tidy(take->gl);
}

static int farthest_first(const void *a, const void *b)
{
    float gap = ((const squall_sighting *)b)->distance - ((const squall_sighting *)a)->distance;
    return (gap > 0) - (gap < 0);
}

void squall_models_draw_blended(squall_models *models, squall_take *take, const squall_lamps *lamps)
{
    squall_culling *culling = &models->culling;
    size_t count = 0;
    for (size_t i = 0; i < culling->sighting_count; i++)
        if (models->meshes[culling->batches[culling->sightings[i].batch].key.model].passes >>
                SQUALL_PASS_BLEND &
            1)
            culling->sightings[count++] = culling->sightings[i];
    if (count)
        qsort(culling->sightings, count, sizeof *culling->sightings, farthest_first);
    for (size_t i = 0; i < count; i++) {
        squall_batch one = culling->batches[culling->sightings[i].batch];
        one.first += culling->sightings[i].rank;
        one.count = 1;
        draw_batch(models, take, SQUALL_PASS_BLEND, &one, lamps);
    }
    culling->sighting_count = culling->batch_count = 0;
    tidy(take->gl);
}
