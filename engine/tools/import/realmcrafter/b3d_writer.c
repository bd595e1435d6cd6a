/* A model as one B3D node, with a brush and two textures for each surface: its picture and its bumps. */
#include "tools/import/realmcrafter/convert.h"

#include "scene/b3d.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie in memory");

static void add_int(squall_buffer *file, size_t number)
{
    squall_buffer_add_bytes(file, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void add_floats(squall_buffer *file, const float *numbers, size_t count)
{
    squall_buffer_add_bytes(file, numbers, count * sizeof *numbers);
}

static void add_string(squall_buffer *file, const char *text)
{
    squall_buffer_add_bytes(file, text, strlen(text) + 1);
}

/* Returns what end_chunk() needs to fill in the length. */
static size_t begin_chunk(squall_buffer *file, const char *tag)
{
    squall_buffer_add(file, tag);
    add_int(file, 0);
    return file->length;
}

static void end_chunk(squall_buffer *file, size_t payload)
{
    for (size_t i = 0; i < 4 && !file->failed; i++)
        file->text[payload - 4 + i] = (char)((file->length - payload) >> (8 * i));
}

static void add_texture(squall_buffer *file, const squall_material_layer *layer, const char *path,
                        size_t blend)
{
    add_string(file, path ? squall_path_name(path) : "");
    add_int(file, 1);
    add_int(file, blend);
    add_floats(file, layer->offset, 2);
    add_floats(file, layer->scale, 2);
    add_floats(file, &layer->rotation, 1);
}

static void add_materials(squall_buffer *file, const squall_model *model)
{
    size_t chunk = begin_chunk(file, "TEXS");
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_material *material = model->surfaces[i]->material;
        const squall_material_layer *first = &material->layers[0];
        add_texture(file, first, material->layer_count ? first->texture.path : NULL,
                    SQUALL_B3D_LAYER_MULTIPLY);
        add_texture(file, first, material->maps[SQUALL_MAP_NORMAL].texture.path, SQUALL_B3D_LAYER_DOT);
    }
    end_chunk(file, chunk);
    chunk = begin_chunk(file, "BRUS");
    add_int(file, 2);
    for (size_t i = 0; i < model->surface_count; i++) {
        const squall_material *material = model->surfaces[i]->material;
        squall_color color = squall_color_to_srgb(material->color);
        add_string(file, "");
        add_floats(file, (float[]){color.r, color.g, color.b, material->alpha, 0}, 5);
        add_int(file, SQUALL_B3D_BLEND_ALPHA);
        add_int(file, material->two_sided ? SQUALL_B3D_TWO_SIDED : 0);
        add_int(file, 2 * i);
        add_int(file, 2 * i + 1);
    }
    end_chunk(file, chunk);
}

static void add_vertices(squall_buffer *file, const squall_model *model)
{
    size_t chunk = begin_chunk(file, "VRTS");
    add_int(file, SQUALL_B3D_HAS_NORMALS);
    add_int(file, 2); /* sets of texture coordinates */
    add_int(file, 2); /* numbers in each */
    for (const squall_vertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count;
         vertex++) {
        add_floats(file, (float[]){vertex->position.x, vertex->position.y, -vertex->position.z}, 3);
        add_floats(file, (float[]){vertex->normal.x, vertex->normal.y, -vertex->normal.z}, 3);
        add_floats(file, vertex->uv, 2);
        add_floats(file, vertex->second_uv, 2);
    }
    end_chunk(file, chunk);
}

static void add_triangles(squall_buffer *file, const squall_model *model, size_t surface)
{
    size_t chunk = begin_chunk(file, "TRIS");
    add_int(file, surface);
    const uint32_t *corners = model->indices + model->surfaces[surface]->first_index;
    for (size_t i = 0; i < model->surfaces[surface]->index_count; i += 3) {
        add_int(file, corners[i]);
        add_int(file, corners[i + 2]);
        add_int(file, corners[i + 1]);
    }
    end_chunk(file, chunk);
}

const char *squall_rc_add_b3d(squall_job *job, const char *name, const squall_model *model)
{
    squall_buffer *file = &(squall_buffer){.host = &job->host};
    size_t whole = begin_chunk(file, "BB3D");
    add_int(file, 1); /* the version */
    add_materials(file, model);
    size_t node = begin_chunk(file, "NODE");
    add_string(file, "");
    add_floats(file, squall_b3d_unmoved, SQUALL_COUNT(squall_b3d_unmoved));
    size_t mesh = begin_chunk(file, "MESH");
    add_int(file, UINT32_MAX); /* no brush for the whole mesh */
    add_vertices(file, model);
    for (size_t i = 0; i < model->surface_count; i++)
        add_triangles(file, model, i);
    end_chunk(file, mesh);
    end_chunk(file, node);
    end_chunk(file, whole);
    return squall_job_add_buffer(job, SQUALL_FILE_MESH, name, file);
}
