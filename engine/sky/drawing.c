#include "sky/drawing.h"

#include "base/maths.h"

#include <cglm/mat4.h>
#include <string.h>

bool squall_drawing_set_camera(squall_drawing *drawing)
{
    const squall_view *view = &drawing->view;
    mat4 rotation;
    mat4 projection;
    mat4 forward;
    mat4 backward;
    memcpy(rotation, view->view, sizeof rotation);
    memcpy(projection, view->projection, sizeof projection);
    glm_vec4_copy((vec4){0, 0, 0, 1}, rotation[3]);
    glm_mat4_mul(projection, rotation, forward);
    glm_mat4_inv(forward, backward);
    memcpy(drawing->clip_from_world, forward, sizeof forward);
    memcpy(drawing->world_from_clip, backward, sizeof backward);

    drawing->right = (squall_vec3){rotation[0][0], rotation[1][0], rotation[2][0]};
    drawing->up = (squall_vec3){rotation[0][1], rotation[1][1], rotation[2][1]};
    drawing->forward = (squall_vec3){-rotation[0][2], -rotation[1][2], -rotation[2][2]};
    drawing->pixel_angle = 2 / (fabsf(projection[1][1]) * (float)view->height);
    return view->width > 0 && view->height > 0 && isnormal(glm_mat4_det(forward));
}

bool squall_drawing_sees(const squall_drawing *drawing, squall_vec3 direction)
{
    mat4 matrix;
    vec4 clip;
    memcpy(matrix, drawing->clip_from_world, sizeof matrix);
    glm_mat4_mulv(matrix, (vec4){direction.x, direction.y, direction.z, 0}, clip);
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

void squall_drawing_aim(const squall_drawing *drawing)
{
    squall_state_aim(&drawing->device->gl, &drawing->host_state, &drawing->view);
}

static void bind_view(const squall_drawing *drawing, GLuint program)
{
    const squall_device *device = drawing->device;
    const squall_view *view = &drawing->view;
    float lowest = view->zero_to_one ? 0 : -1;
    const float screen[] = {(float)view->width, (float)view->height, drawing->pixel_angle,
                            view->depth_texture != 0};
    squall_uniform_mat4(device, program, "clip_from_world", drawing->clip_from_world);
    squall_uniform_mat4(device, program, "world_from_clip", drawing->world_from_clip);
    squall_uniform_vec4s(device, program, "view_screen", screen, 1);
    squall_uniform_vec2(device, program, "view_corner", (float)view->x, (float)view->y);
    squall_uniform_float(device, program, "far_depth", view->reversed_depth ? lowest : 1);
    squall_uniform_float(device, program, "lowest_depth", lowest);
    squall_uniform_texture(device, program, "scenery_depth", SQUALL_DEPTH_UNIT, view->depth_texture);
}

bool squall_drawing_use(const squall_drawing *drawing, squall_program *program,
                        const squall_program_desc *desc)
{
    if (!squall_program_use(drawing->device, program, desc))
        return false;
    bind_view(drawing, program->id);
    squall_snippet_bind(drawing->device, &drawing->snippet, program->id, SQUALL_SNIPPET_UNIT);
    drawing->device->gl.ActiveTexture(GL_TEXTURE0);
    return true;
}

void squall_snippet_bind(const squall_device *device, const squall_snippet *snippet, GLuint program,
                         int first_unit)
{
    squall_uniform_vec4s(device, program, "squall_values", &snippet->values,
                         sizeof snippet->values / sizeof(float[4]));
    squall_uniform_texture(device, program, "squall_sky_map", first_unit, snippet->sky_map);
    squall_uniform_texture(device, program, "squall_shadow_map", first_unit + 1, snippet->shadow_map);
    for (int unit = first_unit; unit < first_unit + SQUALL_GL_SNIPPET_UNITS; unit++)
        device->gl.BindSampler((GLuint)unit, 0);
}
