/* Views: filling one in, checking it, and putting a world's camera where it is. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <cglm/mat4.h>
#include <squall/gl.h>
#include <string.h>

void squall_view_init(squall_view *view, size_t size)
{
    static const squall_view usual = {
        .struct_size = sizeof(squall_view),
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .quality = SQUALL_QUALITY_AUTO,
    };
    squall_desc_fill(view, size, &usual);
}

void squall_view_look(squall_view *view, const squall_camera *camera, float field_of_view)
{
    squall_vec3 right = squall_direction(camera->heading + 90, 0);
    squall_vec3 back = squall_vec3_scale(squall_direction(camera->heading, camera->pitch), -1);
    squall_vec3 up = squall_vec3_cross(back, right);
    float slope = tanf(squall_radians(field_of_view) / 2);
    const float turn[4][4] = {
        {right.x, up.x, back.x}, {right.y, up.y, back.y}, {right.z, up.z, back.z}, {[3] = 1}};
    const float projection[16] = {[0] = 1 / (slope * (float)view->width / (float)view->height),
                                  [5] = 1 / slope,
                                  [10] = -1,
                                  [11] = -1,
                                  [14] = -2 * SQUALL_NEAR_METRES};
    view->eye = camera->position;
    view->reversed_depth = view->zero_to_one = false;
    memcpy(view->view, turn, sizeof turn);
    memcpy(view->projection, projection, sizeof projection);
}

void squall_view_set(squall_view *view, const float *view_matrix, const float *projection, int width,
                     int height)
{
    mat4 from_world, from_eye;
    memcpy(from_world, view_matrix, sizeof from_world);
    glm_mat4_inv(from_world, from_eye);
    view->eye = (squall_point){from_eye[3][0], from_eye[3][1], from_eye[3][2]};
    view->reversed_depth = projection[14] > 0;
    view->width = width;
    view->height = height;
    memmove(view->view, view_matrix, sizeof view->view);
    memmove(view->projection, projection, sizeof view->projection);
}

static bool is_perspective(const float matrix[16])
{
    return matrix[15] == 0 && matrix[11] != 0;
}

/* NULL if there is none. */
static const char *fault_in_matrices(const squall_view *view)
{
    const float *turn = view->view, *lens = view->projection;
    mat4 rotation, projection;
    memcpy(rotation, turn, sizeof rotation);
    memcpy(projection, lens, sizeof projection);
    glm_vec4_copy((vec4){0, 0, 0, 1}, rotation[3]);
    if (is_perspective(turn) && lens[15] != 0)
        return "the view matrix and the projection have changed places";
    if (is_perspective(lens) && fabsf(lens[14]) == 1 && fabsf(lens[11]) != 1)
        return "the projection is row-major: transpose both matrices, since Squall takes them column-major";
    if (fabsf(turn[3]) + fabsf(turn[7]) + fabsf(turn[11]) > 1e-4F)
        return "the view matrix is row-major, or has the projection in it: its translation belongs in "
               "elements 12 to 14";
    if (!is_perspective(lens) || !isnormal(glm_mat4_det(projection)))
        return "the projection must be a perspective, with no view matrix in it";
    return isnormal(glm_mat4_det(rotation)) ? NULL : "the view matrix is no rotation";
}

squall_status squall_view_check(const squall_view *view, squall_error *error)
{
    squall_view adopted = squall_view_default();
    if (squall_desc_adopt(&adopted, view, error))
        return SQUALL_BAD_VALUE;
    if (adopted.width < 1 || adopted.height < 1)
        return SQUALL_OK;
    if ((unsigned)adopted.quality > SQUALL_QUALITY_AUTO)
        return squall_fail(error, SQUALL_BAD_VALUE, "there is no quality %d", (int)adopted.quality);
    const char *fault = fault_in_matrices(&adopted);
    return fault ? squall_fail(error, SQUALL_BAD_VALUE, "%s", fault) : SQUALL_OK;
}

squall_status squall_camera_follow_view(squall_world *world, squall_camera_id camera, const squall_view *view)
{
    if (!view || squall_view_check(view, NULL))
        return SQUALL_BAD_VALUE;
    const float *turn = view->view;
    float ahead = view->projection[11] > 0 ? 1 : -1; /* A left-handed eye looks along +Z. */
    squall_vec3 facing =
        squall_vec3_normalize((squall_vec3){ahead * turn[2], ahead * turn[6], ahead * turn[10]});
    float level = hypotf(facing.x, facing.z);
    /* Straight up or down, it is the top of the picture that tells the heading. */
    squall_vec3 heading =
        level > 1e-3F ? facing : squall_vec3_scale((squall_vec3){turn[1], turn[5], turn[9]}, -facing.y);
    return squall_camera_move(world, camera, view->eye, squall_azimuth(heading),
                              squall_clamp(squall_degrees(atan2f(facing.y, level)), -90, 90));
}
