#include "renderer/poses.h"

#include <string.h>

/* These three mirror models.glsl. */
enum { ROW_TEXELS = 1024, JOINT_TEXELS = 3, MORPH_TEXELS = 2 };
/* A scatter has this many phases, or as few as keep their texels within this. */
enum { MOST_PHASES = 32, MOST_PHASE_TEXELS = 1 << 15 };

typedef struct posed_vertex {
    squall_vertex vertex;
    float joints[4], shares[4], morphs[2];
} posed_vertex;

const squall_gpu_layout squall_posed_layout = {
    sizeof(posed_vertex),
    {SQUALL_VERTEX_ATTRIBUTES,
     {4, .offset = offsetof(posed_vertex, joints)},
     {4, .offset = offsetof(posed_vertex, shares)},
     {2, .offset = offsetof(posed_vertex, morphs)}},
    .instance_vectors = sizeof(squall_posed_instance) / sizeof(float[4]),
    .index_bytes = sizeof(uint32_t),
};

bool squall_posed_mesh_make(squall_gpu_mesh *mesh, squall_gpu *gpu, const squall_model *model)
{
    posed_vertex *vertices = squall_alloc(&gpu->host, model->vertex_count, sizeof *vertices);
    if (!vertices)
        return false;
    for (size_t i = 0; i < model->vertex_count; i++) {
        const squall_influence *influence = &model->rig->influences[i];
        vertices[i] = (posed_vertex){model->rig->vertices[i], .morphs = {(float)influence->first_morph,
                                                                         (float)influence->morph_count}};
        for (size_t j = 0; j < SQUALL_COUNT(influence->joints); j++) {
            vertices[i].joints[j] = (float)influence->joints[j];
            vertices[i].shares[j] = influence->shares[j];
        }
    }
    squall_gpu_buffer_write(gpu, &mesh->vertices, SQUALL_BUFFER_VERTICES, vertices,
                            model->vertex_count * sizeof *vertices);
    squall_gpu_buffer_write(gpu, &mesh->indices, SQUALL_BUFFER_INDICES, model->indices,
                            model->index_count * sizeof *model->indices);
    squall_free(&gpu->host, vertices);
    return true;
}

static size_t divide_up(size_t count, size_t by)
{
    return (count + by - 1) / by;
}

static bool make_texture(squall_poses *poses, squall_gpu *gpu)
{
    const squall_rig *rig = poses->model->rig;
    size_t rows = poses->pose_rows + divide_up(rig->morph_count * MORPH_TEXELS, ROW_TEXELS);
    float(*texels)[4] = squall_alloc(&gpu->host, rows * ROW_TEXELS, sizeof *texels);
    if (!texels)
        return false;
    for (size_t i = 0; i < rig->morph_count; i++) {
        squall_morph morph = rig->morphs[i];
        const float pair[MORPH_TEXELS][4] = {
            {morph.position.x, morph.position.y, morph.position.z, (float)morph.weight},
            {morph.normal.x, morph.normal.y, morph.normal.z}};
        memcpy(texels[poses->pose_rows * ROW_TEXELS + i * MORPH_TEXELS], pair, sizeof pair);
    }
    squall_gpu_texture_make(
        gpu, &poses->texture,
        (squall_gpu_texture_desc){
            .format = SQUALL_FORMAT_RGBA32F, ROW_TEXELS, (int)rows, .filter = SQUALL_FILTER_NEAREST});
    squall_gpu_texture_write(gpu, &poses->texture, 0, 0, texels);
    squall_free(&gpu->host, texels);
    return true;
}

bool squall_poses_init(squall_poses *poses, squall_gpu *gpu, squall_arena *arena, const squall_model *model,
                       bool scattered)
{
    const squall_rig *rig = model->rig;
    *poses = (squall_poses){.model = model,
                            .phases = 1,
                            .seconds = {NAN, NAN},
                            .pose_texels = rig->joint_count * JOINT_TEXELS + divide_up(rig->weight_count, 4)};
    while (scattered && poses->phases < MOST_PHASES && poses->phases * poses->pose_texels < MOST_PHASE_TEXELS)
        poses->phases++;
    poses->pose_rows = divide_up(SQUALL_POSE_TIMES * poses->phases * poses->pose_texels, ROW_TEXELS);
    poses->texels = squall_arena_alloc(arena, poses->pose_rows * ROW_TEXELS, sizeof(float[4]));
    poses->joints = squall_arena_alloc(arena, rig->joint_count, sizeof *poses->joints);
    return !arena->failed && make_texture(poses, gpu);
}

void squall_poses_update(squall_poses *poses, squall_gpu *gpu, const squall_frame *frame,
                         squall_pose_time time)
{
    const squall_model *model = poses->model;
    double seconds = model->clip->wind > 0 ? frame->wind_run / model->clip->wind : frame->seconds;
    if (seconds == poses->seconds[time])
        return;
    poses->seconds[time] = seconds;
    double step = model->clip->seconds * (model->back_and_forth ? 2.0 : 1.0) / (double)poses->phases;
    for (size_t phase = 0; phase < poses->phases; phase++) {
        float *texels = poses->texels + 4 * (time * poses->phases + phase) * poses->pose_texels;
        squall_model_pose(model, seconds + step * (double)phase, poses->joints,
                          texels + model->rig->joint_count * JOINT_TEXELS * 4);
        for (size_t i = 0; i < model->rig->joint_count; i++) {
            squall_gpu_instance rows =
                squall_gpu_instance_at(&poses->joints[i].basis, poses->joints[i].offset);
            memcpy(texels + i * JOINT_TEXELS * 4, rows.rows, sizeof rows.rows);
        }
    }
    squall_gpu_texture_write_part(gpu, &poses->texture, 0,
                                  (squall_rectangle){0, 0, ROW_TEXELS, (int)poses->pose_rows}, poses->texels);
}

squall_posed_instance squall_poses_instance(const squall_poses *poses, const squall_visible *visible,
                                            bool scattered)
{
    /* Steps of the golden ratio spread even a few copies over the whole clip. */
    const double GOLDEN = 0.6180339887498949;
    size_t first = (size_t)(squall_wrap(scattered ? GOLDEN * visible->copy : 0, 1) * (double)poses->phases) *
                   poses->pose_texels;
    return (squall_posed_instance){visible->instance, (float)first,
                                   (float)(first + poses->model->rig->joint_count * JOINT_TEXELS),
                                   (float)(poses->pose_rows * ROW_TEXELS), 0};
}
