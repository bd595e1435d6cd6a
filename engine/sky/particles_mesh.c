/* From a particle that is a mesh to its triangles, which are posed and shaded here like any other's. */
#include "sky/particles_billboard.h"

#include "base/geometry.h"

#define LEAST_MESH_PIXELS 4.0F /* Across. A smaller one is a dot. */
#define CLOSED 0.01F           /* A closed mesh's faces cancel out, to within this share of its area. */

void squall_particle_model_take_mesh(squall_particle_model *model, const squall_sky_context *context)
{
    const squall_particle_mesh *mesh = model->batch->mesh;
    squall_vec3 faces = {0};
    squall_color color = {0};
    float area = 0, volume = 0;
    for (const squall_mesh_corner *c = mesh->corners; c < mesh->corners + 3 * mesh->triangle_count; c += 3) {
        squall_vec3 face =
            squall_triangle_normal(&(squall_triangle){c[0].position, c[1].position, c[2].position});
        faces = squall_vec3_add(faces, face);
        area += squall_vec3_length(face);
        volume += squall_vec3_dot(face, c->position);
        color = squall_color_add(color, squall_color_scale(c->color, squall_vec3_length(face)));
    }
    /* In a mirror, the eye sees the faces that are turned away from it. */
    bool mirrored = squall_vec3_dot(squall_vec3_cross(context->right, context->up), context->forward) > 0;
    model->form = SQUALL_FORM_MESH;
    model->texture = (squall_media){0};
    model->dot_color = squall_color_scale(color, area > 0 ? 1 / area : 0);
    model->hides_back = !mirrored && volume > 0 && squall_vec3_length(faces) < CLOSED * area;
}

bool squall_mesh_copy_init(squall_mesh_copy *copy, const squall_particle_model *model,
                           const squall_sky_context *context, size_t index)
{
    const squall_particle_batch *batch = model->batch;
    squall_particle particle = squall_particle_batch_get(batch, index);
    squall_vec3 local = {batch->x[index], batch->y[index], batch->z[index]};
    float distance = squall_vec3_length(squall_vec3_add(model->origin, local));
    float alpha = particle.alpha * squall_particle_fade(model, local, distance);
    if (particle.size < LEAST_MESH_PIXELS * context->pixel_angle * distance || alpha < SQUALL_FAINTEST_ALPHA)
        return false;
    squall_pose pose = squall_particle_batch_pose(batch, index);
    const squall_basis *b = &pose.basis;
    *copy = (squall_mesh_copy){.origin = squall_point_from(pose.position, context->view.eye),
                               .basis = *b,
                               .normal_basis = {squall_vec3_cross(b->y, b->z), squall_vec3_cross(b->z, b->x),
                                                squall_vec3_cross(b->x, b->y)},
                               .color = squall_color_scale(particle.color, batch->look.glow),
                               .alpha = alpha};
    return true;
}

size_t squall_mesh_copy_triangle(const squall_mesh_copy *copy, const squall_particle_model *model,
                                 size_t triangle, squall_particle_vertex *vertices)
{
    const squall_mesh_corner *corners = &model->batch->mesh->corners[3 * triangle];
    squall_vec3 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = squall_vec3_add(copy->origin, squall_basis_apply(&copy->basis, corners[i].position));
    bool back = squall_vec3_dot(squall_triangle_normal(&(squall_triangle){at[0], at[1], at[2]}), at[0]) > 0;
    if (back && model->hides_back)
        return 0;
    for (int i = 0; i < 3; i++) {
        squall_particle_vertex *vertex = &vertices[i];
        *vertex = (squall_particle_vertex){
            at[i], .color = squall_color_multiply(copy->color, corners[i].color), .alpha = copy->alpha};
        if (!model->batch->look.lit)
            continue;
        squall_vec3 normal =
            squall_vec3_normalize(squall_basis_apply(&copy->normal_basis, corners[i].normal));
        vertex->color = squall_color_multiply(
            vertex->color,
            squall_particle_lighting_on(&model->lighting, at[i], squall_vec3_scale(normal, back ? -1 : 1),
                                        vertex->sun_share));
    }
    return 3;
}
